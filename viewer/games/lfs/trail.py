"""A lap's trail on the ground, at no more detail than a picture can show."""

import numpy as np

from viewer.games.lfs.lap import Lap
from viewer.games.lfs.motion import world_from_car
from viewer.geometry.arrays import Floats, Ints, unit
from viewer.geometry.picking import near


class LapTrail:
    """The line that samples leave. It breaks at restarts and jumps."""

    def __init__(self, lap: Lap) -> None:
        self._samples, self._driven_m, self._breaks = lap.samples, lap.odometer.driven_m, lap.odometer.breaks
        self._ends = np.concatenate([[0, len(lap) - 1], self._breaks - 1, self._breaks])

    def segments(self, lowest: Floats, highest: Floats, spacing_m: float) -> tuple[Floats, Floats]:
        """Starts and ends of the pieces that touch a rectangle. Laps that repeat one another are given once."""
        kept = np.union1d(self._every(spacing_m), self._ends)
        points = self._samples["position"][kept]
        starts, ends = points[:-1], points[1:]
        touches = (np.maximum(starts, ends) >= lowest)[:, :2] & (np.minimum(starts, ends) <= highest)[:, :2]
        wanted = np.flatnonzero(touches.all(axis=1) & ~np.isin(kept[1:], self._breaks))
        wanted = wanted[_one_a_cell((starts + ends)[wanted] / 2, spacing_m / 3)]
        return starts[wanted], ends[wanted]

    def ticks(self, lowest: Floats, highest: Floats, spacing_m: float) -> tuple[Floats, Floats]:
        """Points along the trail within a rectangle, and the level direction of the car's nose at each."""
        kept = self._every(spacing_m)
        points = self._samples["position"][kept]
        kept = kept[((points >= lowest) & (points <= highest))[:, :2].all(axis=1)]
        chosen = self._samples[kept[_one_a_cell(self._samples["position"][kept], spacing_m * 0.7)]]
        return chosen["position"], unit(world_from_car(chosen["angles"])[:, :, 1] * (1, 1, 0))

    def _every(self, spacing_m: float) -> Ints:
        return np.flatnonzero(np.diff(np.floor(self._driven_m / spacing_m), prepend=-1))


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


def _one_a_cell(points: Floats, cell_m: float) -> Ints:
    cells = np.floor(points[:, :2] / cell_m)
    return np.asarray(np.unique(cells[:, 0] + 1j * cells[:, 1], return_index=True)[1])
