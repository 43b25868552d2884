"""The picture: a scene from above, or one building in its own frame."""

from collections.abc import Sequence
from functools import lru_cache

from viewer.games.swg.document import Scene
from viewer.games.swg.drawing import map_contents, plan_storeys
from viewer.games.swg.drawing.map_contents import entered_building
from viewer.games.swg.row_frames import row_frame
from viewer.games.swg.settings import SwgSettings, SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import NORTH_UP
from viewer.model.tab import Tab
from viewer.rows.table import RowTable
from viewer.ui.canvas.furniture import draw_grid, draw_ground
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.swg import buildings, ground, overlays
from viewer.ui.rows.row_map import RowMap
from viewer.ui.widgets.theme import Theme, building_colours

_OUTDOORS_CLOSE_UP = 220
_INDOORS_CLOSE_UP = 30


def _is_other_scene(scene: Scene, earlier: Scene) -> bool:
    return scene is not earlier and not scene.rows.has_rows_of(earlier.rows)


def _map_table(scene: Scene, building: int | None, visit: buildings.Visit | None) -> RowTable:
    table = map_contents.map_table(scene, building)
    return table if visit is None else table.faded(plan_storeys.far_rows(scene, *visit))


class SceneMap(RowMap):
    def __init__(self, tab: Tab[Scene, SwgSettings]) -> None:
        super().__init__(tab, "Map of the scene")
        self._map_table = lru_cache(1)(_map_table)
        self._visit = lru_cache(1)(lambda snapshot: plan_storeys.visited(snapshot, entered_building(snapshot)))
        self.extent, self.legend = self._extent, self._legend

    @property
    def building(self) -> int | None:
        """The building whose plan it shows."""
        return entered_building(self.tab.snapshot)

    def table(self, snapshot: SwgSnapshot) -> RowTable:
        building = entered_building(snapshot)
        return self._map_table(snapshot.document, building, None if building is None else self._visit(snapshot))

    def display(self, snapshot: SwgSnapshot, previous: SwgSnapshot | None) -> None:
        """Turn to the building that is entered. A move of that building shows against the plan as it was."""
        building, before = entered_building(snapshot), previous and entered_building(previous)
        is_outdoors = self.plane_from_compass is NORTH_UP
        self.close_up = _OUTDOORS_CLOSE_UP if building is None else _INDOORS_CLOSE_UP
        self.caption = map_contents.caption(snapshot.document, building)
        if building is None:
            if not is_outdoors:
                self.set_plane(NORTH_UP)
                self.frame(snapshot.probe.position, 2 * _OUTDOORS_CLOSE_UP)
        elif previous is None or building != before or _is_other_scene(snapshot.document, previous.document):
            self.set_plane(map_contents.plan_from_compass(snapshot, building))
            # An edit may give the same building another row number.
            if is_outdoors or (previous is not None and previous.document is snapshot.document):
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

    def draw_under(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        scene, visit = snapshot.document, self._visit(snapshot)
        subject = scene.site, visit, snapshot.hidden_layers, snapshot.settings
        if self.building is None:
            if scene.site is None:
                ground.draw_blank_land(sketch, snapshot)
            else:
                self.backdrop.draw(sketch, subject)
                buildings.name_rooms(sketch, snapshot, visit)
            (ground.draw_tiles if scene.assembly.is_planet else ground.draw_areas)(sketch, snapshot)
        elif visit is None:
            draw_ground(sketch)
            overlays.draw_doorways(sketch, snapshot, self.building)
        else:
            self.backdrop.draw(sketch, subject)
            draw_grid(sketch, over_ground=True)
            buildings.name_plan(sketch, snapshot, visit)
        overlays.draw_radii(sketch, snapshot, self.rows_in_shown_layers().shown)

    def draw_backdrop(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        site, visit = snapshot.document.site, self._visit(snapshot)
        if visit is not None and self.building is not None:
            sketch.fill(sketch.theme.land)
            buildings.draw_plan(sketch, *visit)
            return
        if site is not None and site.surface.terrain is not None:
            super().draw_backdrop(sketch)
        else:
            ground.draw_blank_land(sketch, snapshot)
        if not self.backdrop.is_hasty:
            buildings.draw_buildings(sketch, snapshot, visit)

    def draw_over(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        if self.building is None:
            overlays.draw_places(sketch, snapshot)
        overlays.draw_chain(sketch, snapshot)
        overlays.draw_meant_place(sketch, self.tab.problem)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        scene = self.tab.snapshot.document
        if self.building is not None and self._visit(self.tab.snapshot):
            return [(building_colours(theme).wall, "wall"), (building_colours(theme).door, "door")]
        if self.building is not None:
            return [(theme.text, "doorway")] if scene.rooms_of(self.building) else self.rows.legend(theme)
        return self.rows.legend(theme)

    def _extent(self) -> Floats:
        if self.building is None:
            return map_contents.scene_extent(self.tab.snapshot.document)
        return map_contents.plan_extent(self.tab.snapshot, self.building)
