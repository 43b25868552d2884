"""The shapes of tiles. Tiles here are C++ tiles, as (x, y)."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.corsixth.frames import CPP, MAP_TILES
from viewer.games.corsixth.picking import settled
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.lossy import FLOOR
from viewer.geometry.shapes import rectangle

COMPASS_FROM_CPP = CPP.link.inverse()
MAP_OUTLINE = rectangle(0, 0, MAP_TILES, MAP_TILES)


def tiles_where(mask: Bools) -> Ints:
    """The tiles of a mask, in index order."""
    return np.argwhere(mask)[:, ::-1]


def centres_in_compass(tiles: ArrayLike) -> Floats:
    return COMPASS_FROM_CPP.points(np.add(tiles, 0.5))


def tile_under(point_compass: Floats) -> Floats:
    """The tile under a point, with no clamp, so it may be off the map."""
    return FLOOR(settled(CPP.link.points(point_compass)))


def corners(tile: ArrayLike) -> Floats:
    """A tile's corners: first the one that it owns, then on along its north edge."""
    x, y = np.asarray(tile)
    return rectangle(x, y, x + 1, y + 1)


def area_between(start_compass: Floats, end_compass: Floats) -> tuple[Floats, Floats]:
    """The lowest and highest C++ world corners of the block of tiles that holds both points."""
    ends = np.array([tile_under(start_compass), tile_under(end_compass)])
    return ends.min(axis=0), ends.max(axis=0) + 1
