"""Which of many drawn points a click means."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Floats, Ints

T = TypeVar("T")


def near(xs: NDArray[np.floating], ys: NDArray[np.floating], x: float, y: float, radius: float) -> Ints:
    """Indices of the points within `radius`, nearest first.

    One pass over a million points takes about a millisecond, and unlike a search tree it needs no
    rebuilding when a point moves.
    """
    column = np.flatnonzero((xs >= float(x - radius)) & (xs <= float(x + radius)))
    distances = np.hypot(xs[column] - x, ys[column] - y)
    inside = distances <= radius
    return column[inside][np.argsort(distances[inside], kind="stable")]


def near_segments(ends: Floats, point: Floats, radius: float) -> Ints:
    """Indices of the (n, 2, 2) segments that come within `radius` of a point, nearest first."""
    starts, steps = ends[:, 0] - point, ends[:, 1] - ends[:, 0]
    shares = (-(starts * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-12)).clip(0, 1)
    xs, ys = (starts + shares[:, None] * steps).T
    return near(xs, ys, 0, 0, radius)


def thinned(pixels: Floats, size: Floats, cell_px: float) -> Floats:
    """Of the pixels that lie in a picture, one for each square cell that has any."""
    pixels = pixels[((pixels >= 0) & (pixels <= size)).all(axis=1)]
    columns, rows = (pixels // cell_px).astype(np.int64).T
    taken = np.full((size // cell_px + 1).astype(np.int64), -1)
    taken[columns, rows] = np.arange(len(pixels))
    return np.asarray(pixels[taken[taken >= 0]])


def next_in_stack(stack: Sequence[T], current: T) -> T:
    """The one after `current`, going round; the first if `current` is not in the stack."""
    return stack[(stack.index(current) + 1) % len(stack)] if current in stack else stack[0]


def least_distance(points: Floats, point: Floats) -> float:
    """How far a point is from the nearest of some others."""
    return float(np.linalg.norm(points - point, axis=-1).min())
