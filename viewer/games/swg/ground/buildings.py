"""A building's plan in its place in the world."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.in_plan import inside_ring
from viewer.geometry.triangle_surface import TriangleSurface


@dataclass(frozen=True, eq=False)
class PlacedBuilding:
    """A point p of the plan is at `turn @ p + origin` in `swg.world`. `turn` has an inverse."""

    row: int
    name: str
    plan: BuildingPlan
    origin: Floats
    turn: Floats

    def in_world(self, points_building: Floats) -> Floats:
        return np.asarray(points_building @ self.turn.T + self.origin)

    def in_building(self, points_world: Floats) -> Floats:
        return np.asarray((points_world - self.origin) @ np.linalg.inv(self.turn).T)

    @cached_property
    def rooms_world(self) -> TriangleSurface:
        """Its floors where they lie, so that a plumb line meets them rightly however the building leans."""
        return TriangleSurface(self.in_world(self.plan.rooms.triangles), self.plan.rooms.parts)

    def cell_name(self, cell: int) -> str:
        """Such as "cell 3 bar"."""
        return f"cell {cell} {self.plan.rooms.part_name(cell)}".rstrip()

    def covers(self, spots_world: Floats) -> Bools:
        """Which of some (n, 2) spots are inside its outer walls."""
        covered = np.zeros(len(spots_world), bool)
        for ring in self.plan.footprint:
            covered |= inside_ring(self.in_world(np.insert(ring, 1, 0.0, axis=1))[:, ::2], spots_world)
        return covered

    def is_open_air(self, points_world: Floats, reach: float) -> Bools:
        """Which of some (n, 3) points are within `reach` of the outside's floor, such as that of a courtyard."""
        if self.plan.outside is None:
            return np.zeros(len(points_world), bool)
        triangles = self.in_world(self.plan.outside.triangles)
        floor_y, _ = TriangleSurface(triangles, np.zeros(len(triangles), np.int64)).under(points_world)
        return np.asarray(np.abs(points_world[:, 1] - floor_y) < reach)


def box_corners(plan: BuildingPlan) -> Floats:
    """The (8, 3) corners of the box round a plan's rooms."""
    xs, zs = np.transpose(plan.rooms.bounds)
    return np.array(list(product(xs, plan.rooms.height_range() or (0.0, 0.0), zs)))
