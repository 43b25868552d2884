"""Which of many drawn points a click means."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Ints


def near(xs: NDArray[np.floating], ys: NDArray[np.floating], x: float, y: float, radius: float) -> Ints:
    """Indices of the points within `radius`, nearest first.

    One pass over a million points takes about a millisecond, and unlike a search tree it needs no
    rebuilding when a point moves.
    """
    column = np.flatnonzero((xs >= float(x - radius)) & (xs <= float(x + radius)))
    distances = np.hypot(xs[column] - x, ys[column] - y)
    inside = distances <= radius
    return column[inside][np.argsort(distances[inside], kind="stable")]


def next_in_stack(stack: Sequence[int], current: int | None) -> int:
    """The one after `current`, going round; the first if `current` is not in the stack."""
    return stack[(stack.index(current) + 1) % len(stack)] if current in stack else stack[0]
