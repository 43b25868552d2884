"""How posts become ground: a square has nine posts, and eight triangles that meet at its centre."""

import numpy as np
from numpy.typing import NDArray

from viewer.games.swg.terrain.blending import Singles
from viewer.geometry.arrays import Floats, Ints


class Triangles:
    """The triangle under each of some points, whose x and z are counted in the gaps between posts.

    `columns` and `rows` number four posts for each point, along their first axis: the centre of its square, the
    middle of the nearest side, the nearest corner, and the south-west corner, which says if the square is a hole.
    """

    def __init__(self, x: Floats, z: Floats) -> None:
        column, row = 2 * np.floor(x / 2) + 1, 2 * np.floor(z / 2) + 1
        east, north = np.where(x < column, -1, 1), np.where(z < row, -1, 1)
        across, along = np.abs(x - column), np.abs(z - row)
        sideways = across >= along
        self._outward, self._cornerward = np.maximum(across, along), np.minimum(across, along)
        self.columns = _stacked(column, column + east * sideways, column + east, column - 1)
        self.rows = _stacked(row, row + north * ~sideways, row + north, row - 1)

    def ground(self, y: Singles, hole: NDArray[np.bool_]) -> Floats:
        """The height at each point, from the values at its four posts."""
        centre, side, corner = y[:3].astype(np.float64)
        return np.where(hole[3], np.nan, centre + self._outward * (side - centre) + self._cornerward * (corner - side))

    def nearest(self, values: NDArray[np.int16]) -> NDArray[np.int16]:
        """The value at the post that is nearest to each point."""
        return np.asarray(np.select([self._outward < 0.5, self._cornerward < 0.5], [values[0], values[1]], values[2]))


def _stacked(*numbers: Floats) -> Ints:
    return np.array(np.broadcast_arrays(*numbers), np.int64)
