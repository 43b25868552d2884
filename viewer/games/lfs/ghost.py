"""A second lap set against the one that is shown: where its car is, and the time gained on it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from viewer.games.lfs.motion import lengths
from viewer.games.lfs.splitting import TimedLap
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import fixed
from viewer.geometry.pose import Pose

_STATIONS, _REFINEMENTS = 200, 2
# The direction of travel is taken over this much of the line each way, which is steady when the car stands.
_REACH_M = 2.0
# In finding a place on the ghost's line, going the opposite way counts as twice this many metres away,
_DIRECTION_M = 15.0
# and being a whole lap further on as this many. They tell apart crossings, hairpins, and a lap's two ends.
_PROGRESS_M = 60.0
# Further than this beside the ghost's line, or beyond its ends, the ghost never passed.
_WIDEST_M, _BEYOND_M = 40.0, 10.0
_SLOWEST_M_S = 1.0
# A run that starts at rest is timed from when it has moved this far.
_UNDER_WAY_M = 3.0
_MOST_RUN_RATIO = 1.5


@dataclass(frozen=True, eq=False)
class Ghost:
    """The lap `other`, started together with `own`. Indices count from the first sample of `own`."""

    own: TimedLap
    other: TimedLap

    @cached_property
    def trouble(self) -> str:
        """Why the two cannot be compared, if they cannot."""
        shorter_m, longer_m = sorted((self.own.length_m, self.other.length_m))
        if longer_m > _MOST_RUN_RATIO * shorter_m and not (self.own.is_split or self.other.is_split):
            return "One run is far longer than the other. Open the track's .pth to split them into laps."
        return "" if len(self._meetings[0]) else "The ghost passes nowhere near this lap."

    def pose_at(self, time_s: float) -> Pose:
        """Where the ghost is when the car's own time is `time_s`. It waits at the ends of its lap."""
        return self.other.lap.pose(self.other.lap.index_at(time_s + self._lead_s))

    @cached_property
    def distances_m(self) -> tuple[Floats, Floats]:
        """How far the car and the ghost had each driven at places that both passed, in ascending order."""
        indices, found, _ = self._meetings
        return self.own.along_m[indices], np.sort(self.other.along_m[found])

    def gained_s(self, indices: Ints) -> Floats:
        """How much sooner than the ghost the car reached each of its samples; NaN where the ghost never passed."""
        return np.asarray(self.matched(indices)[1] - self.own.lap.times_s[indices] - self._lead_s)

    def gained_at(self, index: int) -> float:
        return _beside(self, index)[1] - float(self.own.lap.times_s[index]) - self._lead_s

    def passed_at(self, index: int) -> int | None:
        """The ghost's sample at the place of one of the car's, if it passed there."""
        found, time_s = _beside(self, index)
        return None if np.isnan(time_s) else found

    @cached_property
    def _lead_s(self) -> float:
        """The ghost's time less the car's, where the two start level: at the line, or else where they first meet."""
        own, other = self.own, self.other
        if own.from_line and other.from_line:
            return other.start_s - own.start_s
        indices, _, times_s = self._meetings
        return float(times_s[0] - own.lap.times_s[indices[0]])

    @cached_property
    def _meetings(self) -> tuple[Ints, Ints, Floats]:
        """Of samples spread along the car's lap, those whose place the ghost passed, with what `matched` gives."""
        indices = _indices_at(self.own, np.linspace(_UNDER_WAY_M, self.own.length_m, _STATIONS // 2))
        found, times_s = self.matched(indices)
        is_met = np.isfinite(times_s)
        return indices[is_met], found[is_met], times_s[is_met]

    def matched(self, indices: Ints) -> tuple[Ints, Floats]:
        """The ghost's sample beside each of the car's, and the very time at which it passed that place."""
        own, other = self.own, self.other
        points, (stations, station_marks) = own.lap.samples["position"][indices], _stations(other)
        # An out lap shares only its end with another lap.
        shares_end = own.to_line and other.to_line and not (own.from_line and other.from_line)
        ahead_m = other.length_m - own.length_m if shares_end else 0.0
        expected_m = own.along_m[indices] + ahead_m
        marks = _marks(own, indices, expected_m / max(other.length_m, 1))
        found = stations[(np.square(station_marks).sum(axis=1) - 2 * marks @ station_marks.T).argmin(axis=1)]
        for refinement in range(_REFINEMENTS + 1):
            forward, speed = _travel(other, found)
            offsets = points - other.lap.samples["position"][found]
            past_m = np.einsum("ij,ij->i", offsets, forward)
            if refinement < _REFINEMENTS:
                found = _indices_at(other, other.along_m[found] + past_m)
        is_passed = (np.abs(past_m) < _BEYOND_M) & (lengths(offsets) < _WIDEST_M)
        if shares_end or (own.from_line and other.from_line):
            # One lap's start lies at the other's end, and is not the same place in the race.
            is_passed &= np.abs(other.along_m[found] - expected_m) < max(own.length_m, other.length_m) / 2
        return found, np.where(is_passed, other.lap.times_s[found] + past_m / np.maximum(speed, _SLOWEST_M_S), np.nan)


def gained_text(gained_s: float) -> str:
    if np.isnan(gained_s):
        return "not compared here"
    return f"{fixed(abs(gained_s), 2)} s {'lost' if round(gained_s, 2) < 0 else 'gained'}"


@lru_cache(1)
def _beside(ghost: Ghost, index: int) -> tuple[int, float]:
    """`matched` for the sample at the cursor, which several views ask about."""
    found, times_s = ghost.matched(np.array([index]))
    return int(found[0]), float(times_s[0])


@lru_cache(1)
def _stations(lap: TimedLap) -> tuple[Ints, Floats]:
    """Samples spread evenly along a lap, with their marks."""
    indices = _indices_at(lap, np.linspace(0, lap.length_m, _STATIONS))
    return indices, _marks(lap, indices, lap.along_m[indices] / max(lap.length_m, 1))


def _marks(lap: TimedLap, indices: Ints, progress: Floats) -> Floats:
    """Place, direction and progress as one vector, in which the nearest sample of another lap is the right one."""
    points = lap.lap.samples["position"][indices]
    return np.column_stack([points, _DIRECTION_M * _travel(lap, indices)[0], _PROGRESS_M * progress])


def _travel(lap: TimedLap, indices: Ints) -> tuple[Floats, Floats]:
    """The direction and the speed of travel at samples, from their positions."""
    positions, times_s, along_m = lap.lap.samples["position"], lap.lap.times_s, lap.along_m[indices]
    before = lap.along_m.searchsorted(np.maximum(along_m - _REACH_M, 0), "right") - 1
    after = _indices_at(lap, along_m + _REACH_M)
    chords = positions[after] - positions[before]
    lengths_m = np.maximum(lengths(chords), 1e-9)
    return chords / lengths_m[:, np.newaxis], lengths_m / np.maximum(times_s[after] - times_s[before], 1e-9)


def _indices_at(lap: TimedLap, along_m: Floats) -> Ints:
    return lap.along_m.searchsorted(np.minimum(along_m, lap.length_m))
