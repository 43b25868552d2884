"""The wiki's sum, Pos + Vel × dt, set against what the car really did."""

from dataclasses import dataclass

import numpy as np

from viewer.games.lfs.lap import Lap
from viewer.geometry.arrays import Floats


@dataclass(frozen=True)
class Prediction:
    """Where position + velocity × dt lands, and where the car really was by then."""

    dt_s: float
    predicted: Floats
    real: Floats
    looks_back: bool

    @property
    def miss_m(self) -> float:
        return float(np.linalg.norm(self.real - self.predicted))


def predict(lap: Lap, index: int, ahead_s: float) -> Prediction | None:
    """A sample's prediction of the one nearest to `ahead_s` later, and at least the next. None across a restart.

    The newest sample has no later one, so there the prediction is from an earlier sample, aimed at this.
    """
    time_s, last = lap.times_s[index], len(lap) - 1
    if looks_back := index == last:
        first, second = max(min(lap.index_at(time_s - ahead_s), last - 1), 0), last
    else:
        first, second = index, max(lap.index_at(time_s + ahead_s), index + 1)
    start, end = lap.samples[first], lap.samples[second]
    dt_s = float(end["time_s"] - start["time_s"])
    if dt_s <= 0 or end["run"] != start["run"]:
        return None
    return Prediction(dt_s, start["position"] + start["velocity"] * dt_s, end["position"], looks_back)
