"""The engine's axes, its yaw, and the two ways of cutting a planet into tiles."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, IDENTITY, NORTH, UP, Floats
from viewer.geometry.frames import COMPASS, Frame, GridCell
from viewer.geometry.headings import HeadingScale
from viewer.geometry.rotation import quaternion_formula, straightened
from viewer.geometry.transform import Transform

WORLD = Frame("swg.world", Transform("swg.world", COMPASS, (EAST, UP, NORTH)), "world")
YAW = HeadingScale("swg.yaw", "yaw", 0, clockwise=True, per_turn=360, unit="degrees", signed=True)

TILES_A_SIDE = 8
MAP_HALF_WIDTH = 8000
# In the shipped data sound rows lie within 417 m of their building, and faulty ones start at 827 m.
FARTHEST_INDOORS = 500
# The highest sound row is at 1,079 m.
HIGHEST = 5000

Tile = tuple[int, int]

_FORWARD_SECOND = np.array([EAST, UP, NORTH])


@dataclass(frozen=True)
class Grid:
    """8 x 8 tiles about the world's origin, counted from 1_1 in the south-west."""

    prefix: str
    label: str
    size: float

    @property
    def half_width(self) -> float:
        return self.size * TILES_A_SIDE / 2

    @cached_property
    def tiles(self) -> list[Tile]:
        return list(product(range(1, TILES_A_SIDE + 1), range(1, TILES_A_SIDE + 1)))

    def corner(self, tile: Tile) -> Floats:
        """A tile's south-west corner, in `swg.world`."""
        i, j = tile
        return np.array([(i - 1) * self.size - self.half_width, 0.0, (j - 1) * self.size - self.half_width])

    @cached_property
    def corners(self) -> Floats:
        """The corners of `tiles`, in turn."""
        return np.array([self.corner(tile) for tile in self.tiles])

    def tile_at(self, point_world: Floats) -> Tile | None:
        i, j = (int((point_world[axis] + self.half_width) // self.size) + 1 for axis in (0, 2))
        return (i, j) if 1 <= i <= TILES_A_SIDE and 1 <= j <= TILES_A_SIDE else None

    def frame_name(self, tile: Tile) -> str:
        return f"{self.prefix}.{tile_name(tile)}"

    def frames(self) -> list[Frame]:
        return [
            WORLD.child(
                self.frame_name((i, j)),
                f"{self.label} {tile_name((i, j))}",
                corner,
                cell=GridCell(self.size, (i - 1, j - 1), (0, 2)),
            )
            for (i, j), corner in zip(self.tiles, self.corners, strict=True)
        ]


ENGINE_GRID = Grid("swg.tile", "tile", 2048)
# The community wiki's: the 16000 m map less a 320 m border on each side. The engine does not use it.
WIKI_GRID = Grid("swg.wiki-tile", "wiki tile", 1920)


def tile_name(tile: Tile) -> str:
    return "{}_{}".format(*tile)


def engine_matrix(quats_wxyz: ArrayLike) -> Floats:
    """The loader's matrix: not normalised, and the identity whenever w is 1 or more as a float32."""
    quats = np.asarray(quats_wxyz, dtype=np.float64)
    matrices = quaternion_formula(quats, "wxyz")
    matrices[quats[..., 0].astype(np.float32) >= 1] = IDENTITY
    return matrices


def upright(matrix: Floats) -> Floats:
    """The true rotation that faces as an engine matrix does."""
    return np.asarray(_FORWARD_SECOND @ straightened(_FORWARD_SECOND @ matrix @ _FORWARD_SECOND) @ _FORWARD_SECOND)


def yaw_quaternions(yaws_deg: ArrayLike) -> Floats:
    half = np.radians(np.asarray(yaws_deg, dtype=np.float64)) / 2
    return np.stack([np.cos(half), 0 * half, np.sin(half), 0 * half], axis=-1)


def yaw_of(matrix: Floats) -> float:
    return float(np.degrees(np.arctan2(matrix[0, 2], matrix[2, 2])))


COORDINATES = Coordinates(
    "swg",
    "Star Wars Galaxies",
    (WORLD, *ENGINE_GRID.frames(), *WIKI_GRID.frames()),
    WORLD.name,
    YAW,
    quaternion="wxyz",
    rotation_form="wxyz",
    euler_order="YXZ",
)
