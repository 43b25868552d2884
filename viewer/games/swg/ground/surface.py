"""The land and every building's rooms, as one `Surface` in `swg.world`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from viewer.games.swg.formats.building_plan import STEP_UP_M
from viewer.games.swg.formats.portal_layout import MAX_CELLS
from viewer.games.swg.ground.buildings import PlacedBuilding, box_corners
from viewer.games.swg.terrain.surface import Terrain
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.box_grid import BoxGrid
from viewer.geometry.surface import NO_PART, Floors, Relief, Surface
from viewer.geometry.triangle_surface import least_of_each

LAND = 0
#: A floor further under the land than this has room for someone between the two: it is a cellar or a cave.
HEADROOM_M = 2.0
#: A floor higher than this over both the land and its building's origin is upstairs.
STOREY_M = 3.0
_ROCK_M = 5.0


@dataclass(frozen=True, eq=False)
class _Columns:
    """The floors over some spots, and for each how far it is from being the one that a map shows."""

    floors: Floors
    remoteness: Floats


@dataclass(frozen=True, eq=False)
class SceneSurface(Surface):
    """The land is one part, and `room_of` tells the others. Buildings whose rows are `left_out` have no floors."""

    terrain: Terrain | None
    buildings: Sequence[PlacedBuilding]
    boxes: BoxGrid
    left_out: frozenset[int] = frozenset()
    #: For what is in a building: that building, and whether the thing is underground.
    indoors: tuple[PlacedBuilding, bool] | None = None

    @classmethod
    def of(cls, terrain: Terrain | None, buildings: Sequence[PlacedBuilding]) -> SceneSurface:
        corners_of = cache(box_corners)
        corners = np.reshape([each.in_world(corners_of(each.plan)) for each in buildings], (-1, 8, 3))[..., ::2]
        return cls(terrain, buildings, BoxGrid(corners.min(axis=1), corners.max(axis=1)))

    def seen_from(self, building: PlacedBuilding, point: Floats) -> SceneSurface:
        """For a thing in a building, which does not jump to the land when it is moved over a counter or into a wall."""
        land = float(np.nan_to_num(self.land_y(point[None, ::2])[0], nan=building.origin[1]))
        return replace(self, indoors=(building, bool(point[1] < land - HEADROOM_M)))

    def is_walled_in(self, spots: Floats) -> Bools:
        """Where a thing `indoors` is still so, even with no floor: within the outer walls, or in the rock of a cave."""
        if self.indoors is None:
            return np.zeros(len(spots), bool)
        building, is_underground = self.indoors
        low, high = building.rooms_world.bounds
        is_in_rock = is_underground & ((spots > low - _ROCK_M) & (spots < high + _ROCK_M)).all(axis=1)
        return np.asarray(building.covers(spots) | is_in_rock)

    @property
    def pictured(self) -> Surface:
        return self.terrain or self

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        return self.terrain.bounds if self.terrain else (self.boxes.low, self.boxes.high)

    def room_of(self, part: int) -> tuple[PlacedBuilding, int] | None:
        """The building and the cell number of a part that is a room."""
        return (self.buildings[part // MAX_CELLS], part % MAX_CELLS) if part > LAND else None

    def part_name(self, part: int) -> str:
        return f"{room[0].name}, {room[0].cell_name(room[1])}" if (room := self.room_of(part)) else "the ground"

    def is_land(self, part: int) -> bool:
        return part == LAND

    def water(self, spots: Floats) -> Floats:
        return self.terrain.water(spots) if self.terrain else super().water(spots)

    def relief(self, xs: Floats, zs: Floats, ceiling: float | None = None) -> Relief:
        """That of the land alone. Rooms are drawn as plans."""
        shape = len(zs), len(xs)
        if self.terrain is None:
            return Relief(np.full(shape, np.nan, np.float32), np.full(shape, NO_PART, np.int16))
        relief = self.terrain.relief(xs, zs, ceiling)
        return Relief(relief.y, np.minimum(relief.part, LAND), relief.water)

    def floors(self, spots: Floats) -> Floors:
        return self._columns(spots).floors

    def under(self, points: Floats) -> tuple[Floats, Ints]:
        """A point with no y gets the open land, or the room that stands on the land there."""
        columns = self._columns(points[:, ::2])
        floors = columns.floors
        own, land = points[floors.spot, 1], np.full(len(points), np.nan)
        land[floors.spot[floors.part == LAND]] = floors.y[floors.part == LAND]
        is_too_high = floors.y > own + STEP_UP_M
        # What is just under the land is sunk in it, and not at the roof of a cave far below.
        is_too_low = (floors.y < land[floors.spot]) & (own - floors.y > np.maximum(land[floors.spot] - own, STOREY_M))
        order = np.where(np.isnan(own), columns.remoteness, np.where(is_too_high, floors.y, -floors.y))
        chosen = least_of_each(floors.spot, is_too_low, is_too_high, order)
        y, part = np.full(len(points), np.nan), np.full(len(points), NO_PART)
        y[floors.spot[chosen]], part[floors.spot[chosen]] = floors.y[chosen], floors.part[chosen]
        return y, part

    def land_y(self, spots: Floats) -> Floats:
        """The terrain's height at each of (n, 2) spots, whatever is built there; NaN where there is none."""
        return self.terrain.heights(spots) if self.terrain else np.full(len(spots), np.nan)

    def _columns(self, spots: Floats) -> _Columns:
        return _column_at(self, *spots[0].tolist()) if len(spots) == 1 else self._stacked(spots)

    def _stacked(self, spots: Floats) -> _Columns:
        land = self.land_y(spots)
        spot, y, part, base = self._room_floors(spots)
        rise, over_base = y - land[spot], y - np.fmax(land[spot], base)
        is_ground_floor = (rise > -HEADROOM_M) & (over_base < STOREY_M)
        is_open = ~self.is_walled_in(spots)
        is_open[spot] = True
        is_open &= ~np.isnan(land)
        is_open[spot[is_ground_floor & (rise < STOREY_M)]] = False
        # The ground floor comes before the land, and the land before any other floor.
        remoteness = np.where(is_ground_floor, -1 / (1 + np.abs(over_base)), 1 + np.abs(over_base))
        open_spots = np.flatnonzero(is_open)
        spot, y = np.append(spot, open_spots), np.append(y, land[open_spots])
        part, remoteness = np.append(part, LAND + 0 * open_spots), np.append(remoteness, 0 * open_spots)
        order = np.lexsort((y, spot))
        return _Columns(Floors(spot[order], y[order], part[order]), remoteness[order])

    def _room_floors(self, spots: Floats) -> tuple[Ints, Floats, Ints, Floats]:
        """The spot, y and part of each floor, and the y of its building."""
        found = [(np.empty(0, np.int64), np.empty(0), np.empty(0, np.int64), np.empty(0))]
        for near, boxes in self.boxes.near(spots, 0):
            for index in np.unique(boxes).tolist():
                if (building := self.buildings[index]).row not in self.left_out:
                    asked = near[boxes == index]
                    floors = building.rooms_world.floors(spots[asked])
                    base = np.full(len(floors.y), building.origin[1])
                    found.append((asked[floors.spot], floors.y, index * MAX_CELLS + floors.part, base))
        spot, y, part, base = map(np.concatenate, zip(*found, strict=True))
        return spot, y, part, base


@lru_cache(maxsize=4)
def _column_at(surface: SceneSurface, x: float, z: float) -> _Columns:
    """A frame of a drag asks about where it began, and about its own spot twice."""
    return surface._stacked(np.array([(x, z)]))
