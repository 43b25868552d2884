"""One zone from above: its entities with their facing, its regions and its paths."""

import numpy as np

from viewer.games.topaz.angles import STEP_DEG
from viewer.games.topaz.frames import COMPASS_FROM_WORLD
from viewer.games.topaz.pair import pose_of
from viewer.games.topaz.settings import TopazSnapshot, zone_shown
from viewer.games.topaz.sheets import Kind, Shape
from viewer.games.topaz.spawns import Spawns
from viewer.geometry.arrays import Floats
from viewer.ui.canvas.furniture import draw_ground
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.point_layer import HIDDEN, PointLayer
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.topaz.dial_drawing import draw_body
from viewer.ui.panels.topaz.pair_control import TopazTab
from viewer.ui.widgets.theme import Theme, translucent

_PLACEHOLDER = len(Kind) + 1
_PICK_PX = 8
# A pin's letter stands off its spawn, which would otherwise be hidden.
_PIN_OFFSETS_PX = {"A": (-20, 20), "B": (20, -20)}


def _colours(theme: Theme) -> list[str]:
    """For each `Kind`, and then placeholders."""
    return [*map(theme.category, (6, 5, 2, 1, 0)), theme.dim]


class ZoneMap(MapView):
    def __init__(self, tab: TopazTab) -> None:
        super().__init__(tab, "Map of the zone")
        # Rows without a rotation have a layer of their own, so that no facing is drawn for them.
        self._facing, self._plain = PointLayer(self, _colours), PointLayer(self, _colours)
        self._plain.ticks = False
        self._facing.name_of = self._plain.name_of = lambda row: self._spawns.label(row)
        self.layers = [draw_ground, self._draw_shapes, self._plain, self._facing, self._draw_pins]
        self.pick = self._pick
        self.extent = self._extent
        self.legend = self._legend
        self.close_up = 60
        self.turn_step_deg = STEP_DEG
        self.zone: int | None = None
        self._shown: tuple[object, ...] = ()
        self._present: list[int] = []
        self._regions: list[Shape] = []
        self._walks: dict[int, Shape] = {}

    @property
    def _spawns(self) -> Spawns:
        spawns: Spawns = self.tab.snapshot.document
        return spawns

    def display(self, snapshot: TopazSnapshot) -> None:
        spawns, zone = snapshot.document, zone_shown(snapshot)
        if (shown := (spawns, spawns.revision, zone)) == self._shown:
            return
        is_other_zone, self._shown, self.zone = zone != self.zone, shown, zone
        styles = np.where(spawns.is_placeholder, _PLACEHOLDER, spawns.kind).astype(np.uint8)
        styles[(spawns.zone != zone) | ~spawns.placements.placed] = HIDDEN
        self._facing.display(spawns.placements, COMPASS_FROM_WORLD, styles * spawns.has_rotation)
        self._plain.display(spawns.placements, COMPASS_FROM_WORLD, styles * ~spawns.has_rotation)
        self._present = np.flatnonzero(np.bincount(styles)).tolist()
        self._regions = [] if zone is None else list(spawns.regions.get(zone, {}).values())
        self._walks = {row: path for row, path in spawns.walks.items() if spawns.zone[row] == zone}
        is_empty = not (styles.any() or self._regions or self._walks)
        self.caption = "No rows" if zone is None else spawns.zones.title(zone) + (": nothing placed" * is_empty)
        if is_other_zone:
            self.fit()

    def fit(self) -> None:
        """With room for the outermost rows' names, clear of the caption and the legend."""
        self.frame(self.extent(), self.close_up, padding=0.13)

    def _pick(self, pixel: Floats) -> list[int]:
        walkers = [
            row
            for row, path in self._walks.items()
            if np.linalg.norm(self.pixel_of(COMPASS_FROM_WORLD.points(path.rings[0])) - pixel, axis=1).min() <= _PICK_PX
        ]
        return [*self._facing.pick(pixel), *self._plain.pick(pixel), *walkers]

    def _extent(self) -> Floats:
        spawns = self._spawns
        rings = (shape.rings[0] for shape in (*self._regions, *self._walks.values()))
        return COMPASS_FROM_WORLD.points(np.vstack([spawns.placements.position[spawns.zone == self.zone], *rings]))

    def _draw_shapes(self, sketch: Sketch) -> None:
        theme, world, row = sketch.theme, sketch.within(COMPASS_FROM_WORLD), self.tab.snapshot.selection
        chosen = [] if row is None else self._spawns.shapes_of(row)
        for region in self._regions:
            colour = theme.probe if region in chosen else theme.category(3)
            world.polygon(region.pierced, translucent(colour, 0.12))
            for index, ring in enumerate(region.rings):
                world.polygon(ring, outline=colour, dashed=index > 0)
            world.label(region.rings[0].mean(axis=0), region.name, colour, priority=-2, size_px=10)
        for path in self._walks.values():
            colour, points = theme.probe if path in chosen else theme.category(7), path.rings[0]
            world.path(np.vstack([points, points[:1]]) if path.closed else points, colour, 1.4)
            world.dots(points, colour, 2.2)
            world.label(points[0], path.name, colour, side="beside", priority=-1, size_px=10)

    def _draw_pins(self, sketch: Sketch) -> None:
        settings, theme = self.tab.snapshot.settings, sketch.theme
        for letter, pin, colour in (("A", settings.pin_a, theme.probe), ("B", settings.pin_b, theme.accent)):
            if pin and pin.zone == self.zone:
                pixel = sketch.pixels(pose_of(pin.entity).position)
                sketch.screen.lines(pixel, pixel + _PIN_OFFSETS_PX[letter], colour, 1.5)
                draw_body(sketch.screen, pixel + _PIN_OFFSETS_PX[letter], letter, colour)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        names = [*(kind.label for kind in Kind), "placeholder"]
        styles = enumerate(zip(_colours(theme), names, strict=True), 1)
        shapes = ((theme.category(3), "region", self._regions), (theme.category(7), "path", self._walks))
        return [entry for style, entry in styles if style in self._present] + [
            (colour, name) for colour, name, any_here in shapes if any_here
        ]
