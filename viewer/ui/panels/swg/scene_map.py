"""The picture: a scene from above, or one building in its own frame."""

from collections.abc import Sequence

import numpy as np

from viewer.games.swg.frames import ENGINE_GRID, WORLD
from viewer.games.swg.inspecting import entered_building, plan_extent, plan_from_compass, row_frame
from viewer.games.swg.scene import Scene
from viewer.games.swg.settings import Settings, SwgSnapshot
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import NORTH_UP
from viewer.model.tab import Tab
from viewer.ui.canvas.furniture import draw_ground
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.point_layer import PointLayer
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.swg import ground, overlays, styles
from viewer.ui.widgets.theme import Theme

_OUTDOORS_CLOSE_UP = 220
_INDOORS_CLOSE_UP = 30


class SceneMap(MapView):
    def __init__(self, tab: Tab[Scene, Settings]) -> None:
        super().__init__(tab, "Map of the scene")
        self.points = PointLayer(self, styles.colours)
        self.points.landmarks = (Kind.BUILDING,)
        self.points.name_of = self._name_on_map
        self.layers = [self._draw_ground, self.points, self._draw_overlays]
        self.pick = self.points.pick
        self.extent = self._extent
        self.legend = self._legend
        self.building: int | None = None
        self._shown: tuple[object, ...] = ()
        self._revision = 0
        self._present: list[int] = []

    def display(self, snapshot: SwgSnapshot) -> None:
        scene, was_inside = snapshot.document, self.building is not None
        building = entered_building(snapshot)
        shown = (scene.placements, snapshot.settings.hidden_layers, building)
        other_building = building != self.building and (self._shown[:1] == shown[:1] or not was_inside)
        self.building = building
        if shown != self._shown or scene.revision - self._revision > 1 or scene.comparison is not None:
            self._restyle(snapshot, keep_plane=shown == self._shown)
        elif scene.revision != self._revision and scene.moved is not None:
            self.points.update_rows(scene.moved)
        self._shown, self._revision = shown, scene.revision
        if building is None and was_inside:
            self.frame(snapshot.probe.position, 2 * _OUTDOORS_CLOSE_UP)
        elif building is not None and other_building:
            self.fit()

    def ruler_frames(self) -> Sequence[str]:
        """A building's plan offers its frame, which the inspector leaves out while the building itself is shown."""
        own = [] if self.building is None else [row_frame(self.building)]
        return [name for name in dict.fromkeys([*own, *super().ruler_frames()]) if name in self.tab.snapshot.tree]

    def click_ground(self, point: Floats) -> None:
        if self.building is None:
            super().click_ground(point)
        else:
            self.tab.move_probe(self.tab.snapshot.probe.at(point))

    def _restyle(self, snapshot: SwgSnapshot, *, keep_plane: bool) -> None:
        scene, building = snapshot.document, self.building
        if not keep_plane:
            self.set_plane(NORTH_UP if building is None else plan_from_compass(snapshot, building))
        self.close_up = _OUTDOORS_CLOSE_UP if building is None else _INDOORS_CLOSE_UP
        self.caption = _caption(scene, building)
        row_styles = styles.row_styles(snapshot, building)
        self._present = np.flatnonzero(np.bincount(row_styles)).tolist()
        self.points.display(scene.placements, WORLD.link.inverse(), row_styles)

    def _draw_ground(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        if self.building is not None:
            draw_ground(sketch)
            overlays.draw_rooms(sketch, snapshot, self.building)
        elif snapshot.document.is_planet:
            ground.draw_planet(sketch, snapshot)
        else:
            ground.draw_areas(sketch, snapshot)

    def _draw_overlays(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        if self.building is None:
            overlays.draw_differences(sketch, snapshot)
            overlays.draw_places(sketch, snapshot)
        overlays.draw_chain(sketch, snapshot)
        overlays.draw_meant_place(sketch, self.tab.problem)

    def _name_on_map(self, row: int) -> str:
        scene = self.tab.snapshot.document
        return "" if scene.assembly.kind[row] <= Kind.STRUCTURE and self.building is None else scene.name_of(row)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        snapshot = self.tab.snapshot
        if self.building is not None:
            return styles.rooms_legend(theme, snapshot, self.building)
        entries = styles.kinds_legend(theme, self._present)
        if snapshot.document.comparison is not None:
            entries.append((theme.warning, "moved in client"))
        return entries

    def _extent(self) -> Floats:
        snapshot: SwgSnapshot = self.tab.snapshot
        scene = snapshot.document
        if self.building is not None:
            return plan_extent(snapshot, self.building)
        used = [copy.area.outline for copy in scene.assembly.copies if copy.area]
        if scene.is_planet and len({area.tobytes() for area in used}) != 1:
            # The extra room in the south is for the legend.
            return np.vstack([ground.square(ENGINE_GRID.half_width), (0, -1.06 * ENGINE_GRID.half_width, 0)])
        outlines = used or [area.outline for area in scene.areas]
        return WORLD.link.inverse().points(np.vstack(outlines) if outlines else scene.placements.position)


def _caption(scene: Scene, building: int | None) -> str:
    if building is not None:
        return "The building's own frame: x right, z up the screen"
    if (found := scene.comparison) is None:
        return ""
    counts = f"{len(found.moved):,} moved, {len(found.missing):,} missing, {len(found.extra):,} extra"
    return f"Against the client: {found.matched:,} paired; {counts}"
