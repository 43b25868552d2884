"""One zone from above: its navmesh, its entities with their facing, its regions, paths and trigger areas."""

from functools import lru_cache

import numpy as np

from viewer.games.topaz.angles import STEP_DEG
from viewer.games.topaz.dial.pair import pose_of
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.frames import COMPASS_FROM_WORLD
from viewer.games.topaz.ground.mesh_view import edges_on_show, on_other_storeys, with_ground_around
from viewer.games.topaz.paths import arrowheads, waits
from viewer.games.topaz.row_table import AREA_SERIES, PATH_SERIES, REGION_SERIES
from viewer.games.topaz.settings import TopazSnapshot, zone_shown
from viewer.geometry.arrays import Floats
from viewer.geometry.triangle_surface import TriangleSurface
from viewer.rows.table import RowTable
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.topaz.dial_drawing import draw_body
from viewer.ui.panels.topaz.pair_control import TopazTab
from viewer.ui.rows.row_map import RowMap
from viewer.ui.widgets.theme import current_theme, translucent

_EDGES_FROM_PX_A_YALM = 4
_WAITS_FROM_PX_A_YALM = 1.2
# A pin's letter stands off its spawn, which would otherwise be hidden.
_PIN_OFFSETS_PX = {"A": (-20, 20), "B": (20, -20)}


class ZoneMap(RowMap):
    def __init__(self, tab: TopazTab) -> None:
        super().__init__(tab, "Map of the zone")
        self._rows_in = lru_cache(1)(Spawns.rows_in)
        self._dimmed = lru_cache(1)(_dimmed)
        self.extent = self._extent
        self.close_up = 60
        self.turn_step_deg = STEP_DEG
        #: The zone that the view is framed on.
        self.zone: int | None = None
        self._fitted_without_mesh: tuple[Floats, Floats] | None = None

    @property
    def _mesh(self) -> TriangleSurface | None:
        snapshot: TopazSnapshot = self.tab.snapshot
        return snapshot.document.mesh_of(zone_shown(snapshot))

    def table(self, snapshot: TopazSnapshot) -> RowTable:
        table, mesh, level = self._rows_in(snapshot.document, zone_shown(snapshot)), self._mesh, snapshot.level
        return table if mesh is None or level is None else self._dimmed(table, mesh, round(level))

    def display(self, snapshot: TopazSnapshot) -> None:
        zone, is_empty = zone_shown(snapshot), not self.legend(current_theme())
        self.caption = (
            "No rows" if zone is None else snapshot.document.zones.title(zone) + ": nothing placed" * is_empty
        )
        # The mesh follows the rows, and is taken in unless the user has moved the view since.
        is_unmoved = self._fitted_without_mesh and np.allclose(self._fitted_without_mesh, self.plane_bounds)
        if zone != self.zone or (is_unmoved and self._mesh is not None):
            self.zone = zone
            self.fit()

    def fit(self) -> None:
        """Show the zone, with room for the outermost rows' names, clear of the caption and the legend."""
        self.frame(self.extent(), self.close_up, padding=0.13)
        self._fitted_without_mesh = self.plane_bounds if self._mesh is None else None

    def draw_under(self, sketch: Sketch) -> None:
        super().draw_under(sketch)
        theme, world, snapshot = sketch.theme, sketch.within(COMPASS_FROM_WORLD), self.tab.snapshot
        spawns: Spawns = snapshot.document
        chosen = {region for row in snapshot.selection.rows for region in (row, *spawns.regions.of_spawn(row))}
        for row in spawns.regions.in_zone(zone_shown(snapshot)).values():
            if spawns.rows.layer[row] not in snapshot.hidden_layers:
                colour, shape = theme.probe if row in chosen else theme.category(REGION_SERIES), spawns.rows.shapes[row]
                world.polygon(shape.pierced, translucent(colour, 0.14))
                for hole in shape.rings[1:]:
                    world.polygon(hole, outline=colour, dashed=True)
        self._draw_scripts(world)

    def _draw_scripts(self, world: Sketch) -> None:
        """The insides of trigger areas, and along paths their arrows and waits."""
        snapshot: TopazSnapshot = self.tab.snapshot
        spawns, table, theme = snapshot.document, self.table(snapshot), world.theme
        is_drawn = table.shown & ~table.layer.where(snapshot.hidden_layers.__contains__)
        ends, owner = table.strokes.ends, table.strokes.owner
        is_path = is_drawn[owner] & (spawns.kind[owner] == SpawnKind.NODE)
        world.screen.lines(*arrowheads(world.pixels(ends[is_path])), theme.category(PATH_SERIES), 1.5)
        for row in np.unique(owner[is_drawn[owner] & spawns.in_script[owner]]).tolist():
            if path := spawns.points[row].within:
                for position, text in waits(path) if world.pixels_per_unit >= _WAITS_FROM_PX_A_YALM else ():
                    world.label(position, text, theme.category(PATH_SERIES), side="beside", priority=-0.5, size_px=10)
            else:
                colour = theme.probe if row in snapshot.selection.rows else theme.category(AREA_SERIES)
                world.polygon(table.shapes[row].outline, translucent(colour, 0.12))

    def draw_backdrop(self, sketch: Sketch) -> None:
        super().draw_backdrop(sketch)
        world = sketch.within(COMPASS_FROM_WORLD)
        if (mesh := self._mesh) is not None and world.pixels_per_unit >= _EDGES_FROM_PX_A_YALM:
            edges = edges_on_show(mesh, *world.bounds(), self.tab.snapshot.level)
            world.lines(edges[:, 0], edges[:, 1], sketch.theme.dim)

    def draw_over(self, sketch: Sketch) -> None:
        settings, theme = self.tab.snapshot.settings, sketch.theme
        for letter, pin, colour in (("A", settings.pin_a, theme.probe), ("B", settings.pin_b, theme.accent)):
            if pin and pin.zone == self.zone:
                pixel = sketch.pixels(pose_of(pin.entity).position)
                sketch.screen.lines(pixel, pixel + _PIN_OFFSETS_PX[letter], colour, 1.5)
                draw_body(sketch.screen, pixel + _PIN_OFFSETS_PX[letter], letter, colour)

    def _extent(self) -> Floats:
        rows = self.rows.extent()
        return rows if (mesh := self._mesh) is None else with_ground_around(mesh, rows)


def _dimmed(table: RowTable, mesh: TriangleSurface, level: float) -> RowTable:
    return table.faded(on_other_storeys(mesh, table, level))
