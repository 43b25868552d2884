"""A lap's trail on the ground, at no more detail than a picture can show."""

import numpy as np

from viewer.games.lfs.lap import Lap
from viewer.games.lfs.motion import world_from_car
from viewer.geometry.arrays import Bools, Floats, Ints, unit
from viewer.geometry.picking import near

_MOST_CELLS_A_SIDE = 2048


class LapTrail:
    """The line that samples leave. It breaks at restarts and jumps."""

    def __init__(self, lap: Lap) -> None:
        self._samples, self._driven_m = lap.samples, lap.odometer.driven_m
        self._xs, self._ys = np.ascontiguousarray(lap.samples["position"].T[:2])
        self._starts_anew = np.zeros(len(lap), bool)
        self._starts_anew[0] = self._starts_anew[lap.odometer.breaks] = True
        self._is_end = self._starts_anew | np.roll(self._starts_anew, -1)

    def segments(self, lowest: Floats, highest: Floats, spacing_m: float) -> tuple[Floats, Floats]:
        """Starts and ends of the pieces that touch a rectangle. Laps that repeat one another are given once."""
        kept = np.flatnonzero(self._every(spacing_m) | self._is_end)
        misses = self._starts_anew[kept[1:]]
        for beyond in self._beyond_sides(kept, lowest, highest):
            misses |= beyond[:-1] & beyond[1:]
        wanted = np.flatnonzero(~misses)
        # The first piece after a break may be short, and must not take the square of the next.
        firsts, others = wanted[self._starts_anew[kept[wanted]]], wanted[~self._starts_anew[kept[wanted]]]
        wanted = np.append(firsts, others[self._one_a_cell(kept[others], lowest, highest, spacing_m / 3)])
        return self._samples["position"][kept[wanted]], self._samples["position"][kept[wanted + 1]]

    def ticks(self, lowest: Floats, highest: Floats, spacing_m: float) -> tuple[Floats, Floats]:
        """Points along the trail within a rectangle, and the level direction of the car's nose at each."""
        kept = np.flatnonzero(self._every(spacing_m))
        kept = kept[~np.any(self._beyond_sides(kept, lowest, highest), axis=0)]
        chosen = self._samples[kept[self._one_a_cell(kept, lowest, highest, spacing_m * 0.7)]]
        return chosen["position"], unit(world_from_car(chosen["angles"])[:, :, 1] * (1, 1, 0))

    def _every(self, spacing_m: float) -> Bools:
        steps = np.floor(self._driven_m / spacing_m)
        return np.concatenate([[True], steps[1:] != steps[:-1]])

    def _beyond_sides(self, indices: Ints, lowest: Floats, highest: Floats) -> list[Bools]:
        xs, ys = self._xs[indices], self._ys[indices]
        return [xs < lowest[0], xs > highest[0], ys < lowest[1], ys > highest[1]]

    def _one_a_cell(self, indices: Ints, lowest: Floats, highest: Floats, cell_m: float) -> Ints:
        """Which of some samples are the first in their square of a grid. All outside the rectangle are."""
        cell_m = max(cell_m, float((highest - lowest)[:2].max()) / _MOST_CELLS_A_SIDE)
        first, last = np.floor(lowest[:2] / cell_m), np.floor(highest[:2] / cell_m)
        columns, rows = np.floor(self._xs[indices] / cell_m) - first[0], np.floor(self._ys[indices] / cell_m) - first[1]
        width, height = (last - first + 1).astype(np.int64)
        is_inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        inside, taken = np.flatnonzero(is_inside)[::-1], np.full(width * height, -1, np.int32)
        taken[(columns * height + rows)[inside].astype(np.int64)] = inside
        return np.concatenate([taken[taken >= 0], np.flatnonzero(~is_inside)])


def sample_near(lap: Lap, point: Floats, radius_m: float, current: int) -> int | None:
    """The sample nearest a point. Where the car passed several times, it is of the pass nearest to `current`."""
    xs, ys, _ = lap.samples["position"].T
    found = near(xs, ys, point[0], point[1], radius_m)
    if not len(found):
        return None
    in_order = np.sort(found)
    passes = np.split(in_order, np.flatnonzero(np.diff(in_order) > 1) + 1)
    chosen = min(passes, key=lambda indices: np.abs(indices - current).min())
    return int(found[(found >= chosen[0]) & (found <= chosen[-1])][0])
