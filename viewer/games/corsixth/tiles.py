"""The shapes of tiles. Tiles here are C++ tiles, as (x, y)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from viewer.games.corsixth.formats.blocks import KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import TileMap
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


def middle_under(point_compass: Floats) -> Floats:
    """The middle of the tile under a point, in `compass`."""
    return centres_in_compass(tile_under(point_compass))


def corners(tile: ArrayLike) -> Floats:
    """A tile's corners: first the one that it owns, then on along its north edge."""
    x, y = np.asarray(tile)
    return rectangle(x, y, x + 1, y + 1)


def around(middle: ArrayLike, size: float = 1) -> Floats:
    """The corners of a square about a point, in the order of `corners`."""
    x, y = np.asarray(middle)
    return rectangle(x - size / 2, y - size / 2, x + size / 2, y + size / 2)


def tile_step(east: int, south: int) -> Floats:
    """A step of whole tiles, in `compass`."""
    return COMPASS_FROM_CPP.directions((east, south))


def area_between(start_compass: Floats, end_compass: Floats) -> tuple[Floats, Floats]:
    """The lowest and highest C++ world corners of the block of tiles that holds both points."""
    ends = np.array([tile_under(start_compass), tile_under(end_compass)])
    return ends.min(axis=0), ends.max(axis=0) + 1


def outlines_under(points_compass: Floats) -> Floats:
    """The corners of the tile under each point."""
    return np.asarray(FLOOR(CPP.link.points(points_compass))[:, None] + corners((0, 0)))


def visible_kinds(tiles: TileMap) -> NDArray[np.uint8]:
    """The kind of block seen on each tile. Older maps keep hedges and trees in a wall layer, and those count."""
    kinds = KIND_OF_BLOCK[tiles.floor]
    for layer in (KIND_OF_BLOCK[tiles.west], KIND_OF_BLOCK[tiles.north]):
        kinds = np.where(np.isin(layer, (BlockKind.HEDGE, BlockKind.PLANT, BlockKind.LAMP_POST)), layer, kinds)
    return kinds
