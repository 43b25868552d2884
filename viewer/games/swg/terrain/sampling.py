"""Running the layers at scattered points or over a grid. Each gives heights (NaN in a hole) and materials."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from viewer.games.swg.terrain.blending import Singles
from viewer.games.swg.terrain.box import EVERYWHERE
from viewer.games.swg.terrain.layers import Layer, run_layers
from viewer.games.swg.terrain.posts import Patch, Posts
from viewer.games.swg.terrain.triangles import Triangles
from viewer.geometry.arrays import Bools, Floats, Ints

Materials = NDArray[np.int16]

# Even, so that no square lies in two chunks.
_CHUNK_GAPS = 24


def ground_at(layers: Sequence[Layer], gap: float, x: Floats, z: Floats, *, bare: bool) -> tuple[Floats, Materials]:
    """The ground at some points, where the game's posts are a `gap` apart. If `bare`, its materials mean nothing."""

    def steepness(y: Singles, index: Ints) -> Singles:
        centre, side, corner = y.reshape(4, -1)[:3, index % len(x)]
        return np.asarray((np.square(side - centre) + np.square(corner - side)) / gap**2)

    triangles = Triangles(x / gap, z / gap)
    posts = Posts(4 * len(x), None if bare else steepness)
    run_layers(layers, posts, Patch.of(triangles.columns.ravel() * gap, triangles.rows.ravel() * gap, EVERYWHERE))
    y = triangles.ground(posts.y.reshape(4, -1), posts.hole.reshape(4, -1))
    return y, triangles.nearest(posts.material.reshape(4, -1))


def height_at(layers: tuple[Layer, ...], gap: float, x: Floats, z: Floats) -> Floats:
    """The height at one point. The next is likely to be near, and a chunk of posts costs little more than four."""
    triangles = Triangles(x / gap, z / gap)
    column, row = (int(each[3, 0]) // _CHUNK_GAPS * _CHUNK_GAPS for each in (triangles.columns, triangles.rows))
    posts = _chunk(layers, gap, column, row)
    index = (triangles.rows - row) * (_CHUNK_GAPS + 1) + triangles.columns - column
    return triangles.ground(posts.y[index], posts.hole[index])


@lru_cache(maxsize=8)
def _chunk(layers: tuple[Layer, ...], gap: float, column: int, row: int) -> Posts:
    patch = grid_patch(*((first + np.arange(_CHUNK_GAPS + 1.0)) * gap for first in (column, row)))
    run_layers(layers, posts := Posts(len(patch)), patch)
    return posts


def posts_over(layers: Sequence[Layer], xs: Floats, zs: Floats, steps: tuple[float, float]) -> tuple[Floats, Materials]:
    """A post at each crossing of a grid, which is near enough to the ground for a picture from afar."""
    y, material, hole = _grid(layers, xs, zs, steps)
    return np.where(hole, np.nan, y), material


def ground_over(layers: Sequence[Layer], gap: float, xs: Floats, zs: Floats) -> tuple[Floats, Materials]:
    """The ground at each crossing of a grid that is finer than the game's posts.

    Posts of its own would cost more, and their rounding would show as steps in the shading.
    """
    columns, rows = (np.arange(2 * (each[0] // (2 * gap)), 2 * (each[-1] // (2 * gap)) + 3) for each in (xs, zs))
    y, material, hole = _grid(layers, columns * gap, rows * gap, (gap, gap))
    x, z = xs / gap - columns[0], zs[:, None] / gap - rows[0]
    triangles = Triangles(x, z)
    index = triangles.rows * len(columns) + triangles.columns
    return triangles.ground(y.take(index, mode="clip"), hole.take(index, mode="clip")), _enlarged(material, x, z)


def grid_patch(xs: Floats, zs: Floats) -> Patch:
    return Patch(
        np.arange(len(xs) * len(zs)), np.tile(xs.astype(np.float32), len(zs)), zs.astype(np.float32).repeat(len(xs))
    )


def _grid(
    layers: Sequence[Layer], xs: Floats, zs: Floats, steps: tuple[float, float]
) -> tuple[Singles, Materials, Bools]:
    # A border gives the outermost posts their neighbours, so that grids side by side have no seam.
    xs, zs = (np.r_[each[0] - step, each, each[-1] + step] for each, step in zip((xs, zs), steps, strict=True))

    def steepness(y: Singles, index: Ints) -> Singles:
        eastward, northward = (
            (y.take(index + stride, mode="clip") - y.take(index - stride, mode="clip")) / (2 * step)
            for stride, step in zip((1, len(xs)), steps, strict=True)
        )
        return np.asarray(eastward * eastward + northward * northward)

    posts, shape, inner = Posts(len(xs) * len(zs), steepness), (len(zs), len(xs)), np.s_[1:-1, 1:-1]
    run_layers(layers, posts, grid_patch(xs, zs))
    return posts.y.reshape(shape)[inner], posts.material.reshape(shape)[inner], posts.hole.reshape(shape)[inner]


def _enlarged(material: Materials, x: Floats, z: Floats) -> Materials:
    """At each point, the material with most weight among the four posts round it, which rounds off their corners."""
    (eastward, column), (northward, row) = np.modf(x.astype(np.float32)), np.modf(z.astype(np.float32))
    index = row.astype(np.int64) * material.shape[1] + column.astype(np.int64)
    corners = [material.take(index + up * material.shape[1] + right, mode="clip") for up in (0, 1) for right in (0, 1)]
    weights = [along * across for along in (1 - northward, northward) for across in (1 - eastward, eastward)]
    votes = [
        sum(weight * (other == corner) for other, weight in zip(corners, weights, strict=True)) for corner in corners
    ]
    best, most = corners[0], votes[0]
    for corner, vote in zip(corners[1:], votes[1:], strict=True):
        best, most = np.where(vote > most, corner, best), np.maximum(vote, most)
    return np.asarray(best)
