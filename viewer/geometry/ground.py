"""A surface in its place in the world, and what it means for one point."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import fixed, measured
from viewer.geometry.surface import HEADROOM, Floors, Surface
from viewer.geometry.transform import Transform

# Closer than this, a thing is said to be on the ground.
_TOUCHING = 0.005


@dataclass(frozen=True, eq=False)
class Footing:
    """What is under and over one point, given in the surface's own numbers."""

    surface: Surface
    point: Floats

    @cached_property
    def column(self) -> Floors:
        """Every floor there, from the lowest up."""
        floors, order = self.surface.floors(self.point[None, ::2]), slice(None, None, self.surface.up)
        return Floors(floors.spot, floors.y[order], floors.part[order])

    @cached_property
    def storey(self) -> int | None:
        """The place in `column` of the floor that the point stands on."""
        if len(self.column.y) < 2:
            return 0 if len(self.column.y) else None
        return int(np.abs(self.column.y - self.surface.under(self.point[None])[0]).argmin())

    @property
    def floor_y(self) -> float | None:
        return None if self.storey is None else float(self.column.y[self.storey])

    @property
    def is_on_land(self) -> bool:
        """Open land may rise or fall by any amount from here to the next spot, and a cave under it is not meant."""
        return self.storey is not None and self.surface.is_land(int(self.column.part[self.storey]))

    @property
    def clearance(self) -> float | None:
        """How far the point is above its floor."""
        return None if self.floor_y is None else self.surface.up * (float(self.point[1]) - self.floor_y)

    @property
    def touches(self) -> bool:
        return self.clearance is not None and abs(self.clearance) < _TOUCHING

    @property
    def level(self) -> float | None:
        """The y of its floor, where there is more than one to choose from."""
        return self.floor_y if len(self.column.y) > 1 else None

    @cached_property
    def water_y(self) -> float | None:
        """That of any water that lies over its floor."""
        y = float(self.surface.water(self.point[None, ::2])[0])
        return y if self.floor_y is not None and self.surface.up * (y - self.floor_y) > 0 else None

    def floor_name(self, storey: int) -> str:
        return self.surface.part_name(int(self.column.part[storey])) or "the ground"

    def words(self, unit: str) -> str:
        """Such as "0.6 m above the ground, which is at y 12.00"."""
        if self.storey is None or (clearance := self.clearance) is None:
            return "There is no floor under it here."
        way = f"{measured(abs(clearance), unit, 2)} {'above' if clearance > 0 else 'below'}"
        water = "" if self.water_y is None else f" Water is at y {fixed(self.water_y, 2)}."
        floor = f"{self.floor_name(self.storey)}, which is at y {fixed(self.column.y[self.storey], 2)}"
        return f"{'On' if self.touches else way} {floor}.{water}"


@dataclass(frozen=True, eq=False)
class Ground:
    """A surface whose frame is the game's world. It takes and gives points in `compass`."""

    surface: Surface
    world_from_compass: Transform

    def footing(self, point: Floats) -> Footing:
        return Footing(self.surface, self.world_from_compass.points(point))

    def at_height(self, point: Floats, y: float | None) -> Floats:
        """Straight over or under a point. With no y, or NaN, it is the point itself."""
        if y is None or np.isnan(y):
            return point
        x, _, z = self.world_from_compass.points(point)
        return self.world_from_compass.inverse().points((x, y, z))

    def landed(self, point: Floats, level: float | None) -> Floats:
        """On the floor that a map shows there, while it shows the storey at `level`."""
        x, _, z = self.world_from_compass.points(point)
        y, _ = self.surface.under(np.array([(x, np.nan if level is None else level, z)]))
        if level is not None and not self.surface.pictured.is_land(0):
            # As `shaded` has it: the highest floor that does not roof that storey over, or else the top one.
            ys = self.footing(point).column.y
            y = np.concatenate([y, ys, ys[self.surface.up * (ys - level) <= HEADROOM]])[-1:]
        return self.at_height(point, float(y[0]))

    def walked(self, start: Floats, point: Floats) -> Floats:
        """A point, put as high above its floor as `start` is above its own. It keeps to the storey of `start`.

        Where there is no floor, it has the height of `start`.
        """
        before = self.footing(start)
        if before.floor_y is None:
            return point
        x, _, z = self.world_from_compass.points(point)
        y, _ = self.surface.under(np.array([(x, np.nan if before.is_on_land else before.floor_y, z)]))
        return self.at_height(point, float(before.point[1] + np.nan_to_num(y[0] - before.floor_y)))
