"""A building's plan as shapes to draw, in its own frame: made once for a layout, and placed by a transform."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.in_plan import edges_of, plan_areas
from viewer.geometry.raster import doubled_areas
from viewer.geometry.triangle_surface import TriangleSurface

#: Floors closer in height than this are of one storey.
STOREY_GAP_M = 2.2
MOST_KEPT_PLANS = 256
# Rooms that only brush one another in plan, as at a stair's foot, are not stacked.
_STACKED_SHARE = 0.1
_WELD_DECIMALS = 3


@dataclass(frozen=True, eq=False)
class RoomShape:
    """`rings` of (x, z) give its floor by the winding rule. It `is_stacked` if it lies over or under another storey."""

    cell: int
    rings: list[Floats]
    walls: Floats
    doors: Floats
    lowest: float
    highest: float
    area: float
    is_stacked: bool

    def is_at(self, level: float) -> bool:
        return self.lowest - STOREY_GAP_M < level < self.highest + STOREY_GAP_M


@lru_cache(MOST_KEPT_PLANS)
def room_shapes(plan: BuildingPlan) -> list[RoomShape]:
    """From the lowest to the highest."""
    rooms = plan.rooms
    middles, areas = rooms.triangles.mean(axis=1), plan_areas(rooms.triangles)
    floors = rooms.floors(middles[:, ::2])
    is_stacked = np.zeros(len(middles), bool)
    is_stacked[floors.spot[np.abs(floors.y - middles[floors.spot, 1]) > STOREY_GAP_M]] = True
    shapes = []
    for cell in rooms.floored_parts:
        own = rooms.parts == cell
        ys, area = rooms.triangles[own, :, 1], float(areas[own].sum())
        walls, doors = (lines.ends[lines.part == cell] for lines in (rooms.walls, rooms.doors))
        stacked = bool(areas[own & is_stacked].sum() > _STACKED_SHARE * area)
        shapes.append(RoomShape(cell, _rings(rooms.triangles[own]), walls, doors, ys.min(), ys.max(), area, stacked))
    return sorted(shapes, key=lambda shape: shape.lowest)


@lru_cache(MOST_KEPT_PLANS)
def entrance_level(plan: BuildingPlan) -> float:
    """The y of the ground floor: that of the door which is nearest the height of the building's origin."""
    doors = plan.outside.doors if plan.outside and len(plan.outside.doors) else plan.rooms.doors.ends
    return float(min(doors[..., 1].ravel(), key=abs, default=0.0))


@lru_cache(MOST_KEPT_PLANS)
def yard_rings(plan: BuildingPlan) -> list[Floats]:
    """Round all that is walked on outside the rooms. Within the footprint, that is a yard or a terrace."""
    return _rings(plan.outside.triangles) if plan.outside else []


def is_dug_in(plan: BuildingPlan) -> bool:
    """Whether its outline is only that of rooms which run underground, so that it is no solid thing on the land."""
    lowest, _ = plan.rooms.height_range() or (0.0, 0.0)
    return not (plan.outside and len(plan.outside.walls)) and lowest < -2 * STOREY_GAP_M


def on_other_storeys(rooms: TriangleSurface, points: Floats, level: float) -> Bools:
    """Whether each point stands over or under the floor that a plan of the storey at `level` shows at its spot."""
    shown, own = (rooms.under(at)[0] for at in (np.insert(points[:, ::2], 1, level + 1, axis=1), points))
    return np.asarray(np.abs(shown - own) > STOREY_GAP_M)


def _rings(triangles: Floats) -> list[Floats]:
    """The border of some triangles. Filled one by one they would show seams, and be slow."""
    is_reversed = doubled_areas(triangles[..., 0].T, triangles[..., 2].T) < 0
    edges = edges_of(np.where(is_reversed[:, None, None], triangles[:, ::-1], triangles))[..., ::2]
    ends = (edges.round(_WELD_DECIMALS) @ (1, 1j)).reshape(-1, 2).tolist()
    onward: dict[complex, list[complex]] = defaultdict(list)
    for start, end in (Counter((a, b) for a, b in ends) - Counter((b, a) for a, b in ends)).elements():
        onward[start].append(end)
    rings = []
    for start in list(onward):
        ring = [start]
        while onward[ring[-1]]:
            ring.append(onward[ring[-1]].pop())
        if len(ring) > 1:
            rings.append(np.array(ring).view(np.float64).reshape(-1, 2))
    return rings
