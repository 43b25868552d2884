"""Walls and doors as upright panels in absolute screen pixels, in the order that they hide one another."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from viewer.games.corsixth.formats.blocks import KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import LEFT_DOOR, RIGHT_DOOR, TileMap
from viewer.games.corsixth.frames import SCREEN
from viewer.geometry.arrays import Bools, Floats, Ints

# Lower than a tile's 32, so that a wall hides little and never hides a parallel one.
_HEIGHT_PX = 26


class WallFace(IntEnum):
    NORTH_WALL = 0
    WEST_WALL = 1
    DOOR = 2


@dataclass(frozen=True, eq=False)
class Walls:
    """Straight runs along tile edges, the farthest first. `starts` and `ends` are in C++ world."""

    starts: Floats
    ends: Floats
    face: Ints

    @property
    def panels(self) -> Floats:
        """Four corners a run, in absolute screen pixels."""
        starts, ends, rise = SCREEN.link.points(self.starts), SCREEN.link.points(self.ends), (0, _HEIGHT_PX, 0)
        return np.stack([starts, ends, ends - rise, starts - rise], axis=1)[..., :2]


def walls_of(tiles: TileMap) -> Walls:
    doors = np.isin(tiles.object, (LEFT_DOOR, RIGHT_DOOR))
    north_doors, west_doors = doors & ~tiles.faces_west, doors & tiles.faces_west
    north = (KIND_OF_BLOCK[tiles.north] == BlockKind.WALL) & ~north_doors
    west = (KIND_OF_BLOCK[tiles.west] == BlockKind.WALL) & ~west_doors
    every_corner = np.ones_like(doors)
    # A run is cut wherever another meets it, since it is behind that one on one side and before it on the other.
    runs = (
        (WallFace.NORTH_WALL, _runs(north, _touched_corners((west | west_doors).T).T)),
        (WallFace.WEST_WALL, _runs(west.T, _touched_corners(north | north_doors).T)[..., ::-1]),
        (WallFace.DOOR, _runs(north_doors, every_corner)),
        (WallFace.DOOR, _runs(west_doors.T, every_corner)[..., ::-1]),
    )
    starts, ends = np.concatenate([found for _, found in runs], axis=1)
    faces = np.concatenate([np.full(found.shape[1], face) for face, found in runs])
    order = np.argsort(starts.sum(axis=1), kind="stable")
    return Walls(starts[order], ends[order], faces[order])


def _touched_corners(edges: Bools) -> Bools:
    """The corners at either end of edges that run along the rows."""
    return edges | np.pad(edges, ((0, 0), (1, 0)))[:, :-1]


def _runs(edges: Bools, cuts: Bools) -> Floats:
    """The starts and the ends, as (column, row), of the stretches of edges along the rows."""
    joined = edges[:, :-1] & edges[:, 1:] & ~cuts[:, 1:]
    starts = np.argwhere(edges & ~np.pad(joined, ((0, 0), (1, 0))))
    ends = np.argwhere(edges & ~np.pad(joined, ((0, 0), (0, 1)))) + np.array([0, 1])
    return np.array([starts, ends], dtype=np.float64)[..., ::-1]
