"""Whether indoor rows are on the floors of the rooms that they name."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.surface import NO_PART
from viewer.geometry.triangle_surface import TriangleSurface, least_of_each

# Floors stop short of walls, and tighter limits than these flag hundreds of shipped rows.
_BESIDE_M = 0.5
_ON_FLOOR_M = 1.0
_ON_OTHER_FLOOR_M = 0.5
_ABOVE_M = 3.0
# For what stands, and for the rest: lamps, pictures and smoke are off the floor on purpose.
_OUTSIDE_M = (1.0, 10.0)
_UNDER_M = (1.0, 3.0)


@dataclass(frozen=True, eq=False)
class RoomVerdicts:
    """One entry a row. `finding` is a problem's code or empty, and `suggested_room` is `NO_PART` but for `wrong-room`.

    The rest is about the named room, and NaN where that has no floor: how far the row is from the floor in plan, its
    height over the floor, and the floor's y.
    """

    finding: NDArray[np.str_]
    suggested_room: Ints
    plan_distance: Floats
    height: Floats
    floor_y: Floats


def stands_on_floor(template: str) -> bool:
    """Whether a row is a creature or makes one. A spawn table names a creature, not a file."""
    is_creature = not template.endswith(".iff") and not template.startswith("crc ")
    return is_creature or template.startswith(("object/mobile/", "object/tangible/npc/")) or "spawn" in template


def judge_rooms(rooms: TriangleSurface, points: Floats, named_rooms: Ints, stands: Bools) -> RoomVerdicts:
    """For (n, 3) points in the building's frame, each with the number of its container's cell."""
    spots, y = points[:, ::2], points[:, 1]
    floors = rooms.floors(spots)
    apart = np.abs(floors.y - y[floors.spot])
    is_own = floors.part == named_rooms[floors.spot]

    distance, floor_y, lowest_y = np.zeros(len(y)), np.full(len(y), np.nan), np.full(len(y), np.nan)
    own = np.flatnonzero(is_own)
    nearest = own[least_of_each(floors.spot[own], apart[own])]
    floor_y[floors.spot[nearest]] = floors.y[nearest]
    beside = np.isnan(floor_y)
    on_edge, distance[beside] = rooms.nearest_edge(spots[beside], named_rooms[beside])
    floor_y[beside] = lowest_y[beside] = on_edge[:, 1]
    np.fmin.at(lowest_y, floors.spot[own], floors.y[own])

    other_room = np.full(len(y), NO_PART)
    others = np.flatnonzero(~is_own & (apart <= _ON_OTHER_FLOOR_M))
    best = others[least_of_each(floors.spot[others], apart[others], floors.part[others])]
    other_room[floors.spot[best]] = floors.part[best]

    height, is_over = y - floor_y, distance <= _BESIDE_M
    first_that_applies = {
        "": ~np.isfinite(height) | (is_over & (np.abs(height) <= _ON_FLOOR_M)),
        "wrong-room": other_room != NO_PART,
        "outside-room": distance > np.where(stands, *_OUTSIDE_M),
        "under-floor": is_over & (lowest_y - y > np.where(stands, *_UNDER_M)),
        "above-floor": stands & is_over & (height > _ABOVE_M),
    }
    finding = np.select(list(first_that_applies.values()), list(first_that_applies), "")
    return RoomVerdicts(finding, np.where(finding == "wrong-room", other_room, NO_PART), distance, height, floor_y)
