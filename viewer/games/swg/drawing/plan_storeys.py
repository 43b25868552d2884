"""Which buildings a map has in view, and which storey of each it shows."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.drawing.plan_shapes import (
    MOST_KEPT_PLANS,
    RoomShape,
    entrance_level,
    on_other_storeys,
    room_shapes,
)
from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.frames import WORLD
from viewer.games.swg.ground.buildings import PlacedBuilding, box_corners
from viewer.games.swg.ground.site import Site
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.transform import Transform


@dataclass(frozen=True, eq=False)
class Storey:
    """A plan at one `level`. Rooms off it dim if stacked, or if underground and not seen from `inside`."""

    plan: BuildingPlan
    level: float
    inside: bool

    @cached_property
    def rooms(self) -> list[RoomShape]:
        """Those nearest the level come last, to lie on top."""
        near = filter(self._shows, room_shapes(self.plan))
        return sorted(near, key=lambda room: -abs((room.lowest + room.highest) / 2 - self.level))

    @cached_property
    def dimmed(self) -> list[RoomShape]:
        return [room for room in room_shapes(self.plan) if room not in self.rooms]

    @cached_property
    def walls(self) -> tuple[Floats, Floats]:
        """Those of its rooms that are on this storey, and those that are not, as of a balcony."""
        return self._split([room.walls for room in self.rooms])

    @cached_property
    def doors(self) -> Floats:
        return self._split([room.doors for room in self.rooms])[0]

    @cached_property
    def dimmed_walls(self) -> Floats:
        return np.concatenate([self.walls[1], *(room.walls for room in self.dimmed)])

    def _shows(self, room: RoomShape) -> bool:
        return room.is_at(self.level) or (not room.is_stacked and (self.inside or room.lowest > self.level))

    def _split(self, lines: list[Floats]) -> tuple[Floats, Floats]:
        ends = np.concatenate([np.empty((0, 2, 3)), *lines])
        is_hidden = on_other_storeys(self.plan.rooms, ends.mean(axis=1), self.level)
        return ends[~is_hidden], ends[is_hidden]


@lru_cache(MOST_KEPT_PLANS)
def _storey(plan: BuildingPlan, level: float, inside: bool) -> Storey:
    return Storey(plan, level, inside)


def ground_floor(plan: BuildingPlan) -> Storey:
    return _storey(plan, entrance_level(plan), False)


def visited(snapshot: SwgSnapshot, entered: int | None) -> tuple[PlacedBuilding, Storey] | None:
    """The building that is entered, or else the one that the probe is in, with the storey that the probe is on."""
    site, footing = snapshot.document.site, snapshot.footing
    if site is None or footing is None:
        return None
    room = None if footing.storey is None else site.surface.room_of(int(footing.column.part[footing.storey]))
    building = room and room[0] if entered is None else site.buildings.get(entered)
    if building is None:
        return None
    if room is None or room[0] is not building or footing.floor_y is None:
        return building, _storey(building.plan, entrance_level(building.plan), True)
    x, _, z = footing.point
    return building, _storey(
        building.plan, round(building.in_building(np.array([x, footing.floor_y, z]))[1] * 2) / 2, True
    )


def far_rows(scene: Scene, building: PlacedBuilding, storey: Storey) -> Bools:
    """For each row of the scene, whether it is in this building but on another storey."""
    rows = scene.placements.with_contents(building.row)[1:]
    points = building.in_building(scene.placements.position[rows])
    _, cells = storey.plan.rooms.under(points)
    is_far = np.zeros(len(scene.placements), bool)
    is_far[rows] = np.isin(cells, [room.cell for room in storey.dimmed])
    is_far[rows] |= on_other_storeys(storey.plan.rooms, points, storey.level)
    return is_far


def buildings_between(snapshot: SwgSnapshot, lowest: Floats, highest: Floats) -> list[PlacedBuilding]:
    """Those in a shown layer that may reach into a box of the world."""
    if (site := snapshot.document.site) is None:
        return []
    buildings, spots, reach = _spread(site)
    meets = ((spots + reach >= lowest[::2]) & (spots - reach <= highest[::2])).all(axis=1)
    layer, near = snapshot.document.rows.layer, (buildings[index] for index in np.flatnonzero(meets).tolist())
    return [building for building in near if layer[building.row] not in snapshot.hidden_layers]


@lru_cache(MOST_KEPT_PLANS)
def compass_from_building(building: PlacedBuilding) -> Transform:
    return WORLD.link.inverse() @ Transform(WORLD.name, "building", building.turn, building.origin)


@lru_cache(MOST_KEPT_PLANS)
def extent(plan: BuildingPlan) -> Floats:
    """Points that take in a plan's rooms and its outline."""
    return np.vstack([box_corners(plan) if len(plan.rooms.parts) else np.zeros(3), plan.outline.reshape(-1, 3)])


@lru_cache(1)
def _spread(site: Site) -> tuple[list[PlacedBuilding], Floats, Floats]:
    buildings = list(site.buildings.values())
    reach = {plan: np.linalg.norm(extent(plan), axis=1).max() for plan in {each.plan for each in buildings}}
    spots = np.reshape([each.origin[::2] for each in buildings], (-1, 2))
    return buildings, spots, np.array([reach[each.plan] for each in buildings])[:, None]
