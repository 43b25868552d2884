"""Pairs two sets of points so that they have moved as little as may be."""

import numpy as np

from viewer.geometry.arrays import Floats, Ints

# The cost of an exact answer grows with the cube of this.
_MOST_AT_ONCE = 1000


def nearest_pairs(ours: Floats, theirs: Floats, reach: float) -> tuple[Ints, Ints]:
    """The places in each of the points that pair, with the least sum of squared distances and none beyond `reach`.

    Taking the nearest first would not do: of a fence that was shifted along itself, each post would take the next.
    """
    if not (len(ours) and len(theirs)):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    if len(ours) * len(theirs) > _MOST_AT_ONCE**2:
        return _in_halves(ours, theirs, reach)
    squares = sum((mine[:, None] - other) ** 2 for mine, other in zip(ours.T, theirs.T, strict=True))
    is_near = np.asarray(squares <= reach**2)
    rows, costs = np.flatnonzero(is_near.any(axis=1)), np.where(is_near, squares, reach**2)
    columns = costs[rows].argmin(axis=1)
    if len(np.unique(columns)) < len(columns):
        from scipy.optimize import linear_sum_assignment  # Late: it is slow to import, and seldom needed.

        chosen, columns = linear_sum_assignment(costs[rows])
        rows = rows[chosen]
    kept = is_near[rows, columns]
    return rows[kept], columns[kept]


def _in_halves(ours: Floats, theirs: Floats, reach: float) -> tuple[Ints, Ints]:
    """Each half of the points alone, and then what is left along the cut if that is few."""
    both = np.vstack([ours, theirs])
    axis = int(np.ptp(both, axis=0).argmax())
    # Where many coincide, each set gives the same share of them to each half.
    shares = np.concatenate([np.linspace(0, 1, len(ours)), np.linspace(0, 1, len(theirs))])
    halves = np.array_split(np.lexsort([shares, both[:, axis]]), 2)
    partner = np.full(len(ours), -1)

    def pair(mine: Ints, other: Ints) -> None:
        rows, columns = nearest_pairs(ours[mine], theirs[other], reach)
        partner[mine[rows]] = other[columns]

    for half in halves:
        pair(half[half < len(ours)], half[half >= len(ours)] - len(ours))
    left = np.flatnonzero(partner < 0), np.setdiff1d(np.arange(len(theirs)), partner)
    if len(left[0]) * len(left[1]) <= _MOST_AT_ONCE**2:
        pair(*left)
    return np.flatnonzero(partner >= 0), partner[partner >= 0]
