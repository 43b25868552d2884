"""A surface cut into square tiles, at scales that double."""

import math
from typing import NamedTuple

import numpy as np

from viewer.geometry.arrays import Floats

TILE_PX = 256
# No ground has detail finer than a few centimetres.
_FINEST_SCALE = -5
# Tiles are stretched a little, unless no more than this many give a pixel for each of the view's.
_FEW_TILES = 36


class Tile(NamedTuple):
    """A pixel of it is 2 to the power of `scale` across. `column` and `row` count tiles along x and z."""

    scale: int
    column: int
    row: int

    @property
    def step(self) -> float:
        return float(2.0**self.scale)

    @property
    def corner(self) -> tuple[float, float]:
        """Its lowest (x, z)."""
        return self.column * TILE_PX * self.step, self.row * TILE_PX * self.step

    @property
    def quarters(self) -> list["Tile"]:
        return [Tile(self.scale - 1, 2 * self.column + x, 2 * self.row + z) for x in (0, 1) for z in (0, 1)]

    def within(self, scale: int) -> "Tile":
        """The tile of a coarser scale that holds it."""
        return Tile(scale, self.column >> (scale - self.scale), self.row >> (scale - self.scale))


def overview_scale(bounds: tuple[Floats, Floats]) -> int:
    """The scale at which a surface takes no more than four tiles."""
    return max(math.ceil(math.log2(max(float((bounds[1] - bounds[0]).max()), 1) / TILE_PX)), _FINEST_SCALE)


def tiles_over(lowest: Floats, highest: Floats, pixels_per_unit: float, bounds: tuple[Floats, Floats]) -> list[Tile]:
    """Those that show a part of a surface sharply enough, from its middle outwards."""
    low, high = np.maximum(lowest, bounds[0]), np.minimum(highest, bounds[1])
    if not (low < high).all():
        return []
    exact = -math.log2(pixels_per_unit)
    for wanted in (math.floor(exact + 0.1), round(exact + 0.1)):
        scale = min(max(wanted, _FINEST_SCALE), overview_scale(bounds))
        side = TILE_PX * 2.0**scale
        columns, rows = (range(math.floor(a / side), math.ceil(b / side)) for a, b in zip(low, high, strict=True))
        if len(columns) * len(rows) <= _FEW_TILES:
            break
    x, z = (lowest + highest) / 2 / side - 0.5
    tiles = (Tile(scale, column, row) for column in columns for row in rows)
    return sorted(tiles, key=lambda tile: math.hypot(tile.column - x, tile.row - z))
