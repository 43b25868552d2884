"""Finds the boxes that may meet others, in two dimensions."""

from collections.abc import Iterator

import numpy as np

from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.polygons import runs

_ENTRIES_A_BOX = 8
_SPARE_ENTRIES = 1024
_PAIRS_A_BATCH = 50_000


def paired(starts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Each i with every number of the run from `starts[i]`, in order, in batches that bound the memory in use."""
    totals, first = counts.cumsum(), 0
    while first < len(counts):
        last = max(first + 1, int(totals.searchsorted(totals[first] - counts[first] + _PAIRS_A_BATCH, "right")))
        some = counts[first:last]
        yield np.arange(first, last).repeat(some), starts[first:last].repeat(some) + runs(some)
        first = last


class BoxGrid:
    """Boxes, given by their (n, 2) lowest and highest corners, listed under the square cells that they touch.

    The cells grow until the lists are short, so a few giant boxes slow the grid but cannot flood it.
    """

    def __init__(self, lows: Floats, highs: Floats) -> None:
        self._lows, self._highs = lows, highs
        self.low: Floats = lows.min(axis=0) if len(lows) else np.zeros(2)
        self.high: Floats = highs.max(axis=0) if len(lows) else np.zeros(2)
        extent = self.high - self.low
        self._cell_size = max(float(extent.max()) / np.sqrt(len(lows) + 1), 1e-3)
        while True:
            self._firsts = self._cells(lows)
            spans = self._cells(highs) - self._firsts + 1
            counts = spans[:, 0] * spans[:, 1]
            if counts.sum() <= _ENTRIES_A_BOX * len(lows) + _SPARE_ENTRIES:
                break
            self._cell_size *= 1.5
        self._columns, rows = (self._cells(self.high) + 1).tolist()
        box = np.arange(len(lows)).repeat(counts)
        row, column = np.divmod(runs(counts), spans[box, 0])
        cell = (self._firsts[box, 1] + row) * self._columns + self._firsts[box, 0] + column
        order = cell.argsort(kind="stable")
        self._boxes = box[order].astype(np.int32)
        self._starts = cell[order].searchsorted(np.arange(self._columns * rows + 1))

    def near(self, spots: Floats, reach: float) -> Iterator[tuple[Ints, Ints]]:
        """Batches of (spot, box), by spot: each box once that is within `reach` of an (n, 2) spot along both axes."""
        inside = np.flatnonzero(((spots >= self.low - reach) & (spots <= self.high + reach)).all(axis=1))
        lows, highs = spots[inside] - reach, spots[inside] + reach
        firsts = self._cells(lows)
        spans = self._cells(highs) - firsts + 1
        for asker, place in paired(np.zeros_like(inside), spans[:, 0] * spans[:, 1]):
            cells = firsts[asker] + np.column_stack(np.divmod(place, spans[asker, 0])[::-1])
            cell = cells[:, 1] * self._columns + cells[:, 0]
            for visit, entry in paired(self._starts[cell], self._starts[cell + 1] - self._starts[cell]):
                spot, box = asker[visit], self._boxes[entry].astype(np.int64)
                # Of the cells that the two share, only the first reports the pair.
                keep = np.maximum(firsts[spot], self._firsts[box]) == cells[visit]
                keep &= (lows[spot] <= self._highs[box]) & (highs[spot] >= self._lows[box])
                both = keep[:, 0] & keep[:, 1]
                yield inside[spot[both]], box[both]

    def meeting(self, low: Floats, high: Floats) -> Ints:
        """The boxes that meet one box, which may be as large as the grid."""
        meets = (self._lows <= high) & (self._highs >= low)
        return np.flatnonzero(meets[:, 0] & meets[:, 1])

    def _cells(self, spots: Floats) -> Ints:
        return np.asarray((spots.clip(self.low, self.high) - self.low) / self._cell_size, np.int64)
