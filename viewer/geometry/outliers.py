"""Spots that lie far from all the others, as a mistyped number leaves one. Spots are (n, 2), in plan."""

from collections.abc import Iterator

import numpy as np

from viewer.geometry.arrays import Floats

_SPIKE_GAP, _SPIKE_SPANS = 100, 3


def strays(spots: Floats, reach: float) -> Iterator[tuple[int, float]]:
    """Each of two or more spots that has no other within reach, with how far the nearest is."""
    spots = spots.clip(-1e15, 1e15)
    # Two spots in one square of this grid are within reach of each other.
    squares = np.floor(spots / (reach / np.sqrt(2))) @ (1, 1j)
    _, firsts, counts = np.unique(squares, return_index=True, return_counts=True)
    for index in np.sort(firsts[counts == 1]).tolist() if len(spots) > 1 else ():
        if (gap := float(np.hypot(*(np.delete(spots, index, axis=0) - spots[index]).T).min())) > reach:
            yield index, gap


def spike(spots: Floats) -> tuple[int, float] | None:
    """The point of a route that is far from the nearest other, and several times further than the rest span."""
    if len(spots) < 3 or np.hypot(*np.ptp(spots := spots.clip(-1e15, 1e15), axis=0)) <= _SPIKE_GAP:
        return None
    index = int(np.hypot(*(spots - np.median(spots, axis=0)).T).argmax())
    rest = np.delete(spots, index, axis=0)
    gap = float(np.hypot(*(rest - spots[index]).T).min())
    return (index, gap) if gap > max(_SPIKE_GAP, _SPIKE_SPANS * np.hypot(*np.ptp(rest, axis=0))) else None
