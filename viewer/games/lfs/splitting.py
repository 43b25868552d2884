"""A recording cut into laps, at the path's finish line and wherever the car was restarted or moved."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from viewer.games.lfs.formats.pth import Lane, Track
from viewer.games.lfs.lap import Lap, Samples
from viewer.geometry.arrays import UP, Bools, Floats, unit

# A .raf starts and ends about at the line, but need not cross it.
_NEARLY_S = 0.3
_VERGE_M, _HEADROOM_M = 5.0, 6.0
_SHORTEST_RUN_M = 20.0


@dataclass(frozen=True, eq=False)
class TimedLap:
    """The samples `rows` of a recording. Where it starts or ends at the line, its time lies between two samples."""

    recording: Lap
    rows: slice
    start_s: float
    end_s: float
    from_line: bool
    to_line: bool
    name: str
    #: Whether there was a finish line to split at. If not, it is a run, and may go round many times.
    is_split: bool

    @property
    def is_whole(self) -> bool:
        return self.from_line and self.to_line

    @property
    def time_s(self) -> float:
        return self.end_s - self.start_s

    @property
    def caption(self) -> str:
        return self.captioned(self.name)

    def captioned(self, name: str) -> str:
        """A name for it, followed by its time if it has one."""
        minutes, hundredths = divmod(round(100 * self.time_s), 6000)
        if self.is_whole:
            return f"{name}, {minutes}:{hundredths / 100:05.2f}"
        return f"{name}, unfinished" if self.from_line else name

    @cached_property
    def lap(self) -> Lap:
        """Its samples alone."""
        whole = self.recording
        return Lap(f"{whole.title}, {self.name.lower()}", whole.samples[self.rows], whole.is_demo)

    @cached_property
    def along_m(self) -> Floats:
        """The distance driven from its start to each of its samples."""
        driven_m = self.recording.odometer.driven_m[self.rows]
        return np.asarray(driven_m - driven_m[0])

    @property
    def length_m(self) -> float:
        return float(self.along_m[-1])

    def index_of(self, index: int) -> int:
        """Which of its samples is nearest to one of the recording's."""
        return int(min(max(index, self.rows.start), self.rows.stop - 1) - self.rows.start)


class _Cut(NamedTuple):
    """The first sample after a boundary between laps, the boundary's time, and whether it is the finish line."""

    sample: int
    time_s: float
    is_line: bool


@dataclass(frozen=True)
class _Finish:
    """The line across a loop's finish node, as wide as the outer limits, which take in the pit lane."""

    lane: Lane
    node: int

    def metres_past(self, points: Floats) -> Floats:
        forward = self._forward
        return np.asarray(points @ forward - self.lane.centre[self.node] @ forward)

    def spans(self, points: Floats) -> Bools:
        offsets, (left_m, right_m) = points - self.lane.centre[self.node], self.lane.outer_limits[self.node]
        across_m = offsets @ self.lane.right[self.node]
        beside = (left_m - _VERGE_M <= across_m) & (across_m <= right_m + _VERGE_M)
        return np.asarray(beside & (np.abs(offsets[..., 2]) < _HEADROOM_M))

    def crossings(self, samples: Samples, first: int = 0) -> list[_Cut]:
        """Each time that the car drives forwards over the line, from the sample `first` on."""
        points, times_s = samples["position"][first:], samples["time_s"][first:]
        past_m = self.metres_past(points)
        before = np.flatnonzero((past_m[:-1] < 0) & (past_m[1:] >= 0))
        before = before[self.spans(points[before])]
        share = past_m[before] / (past_m[before] - past_m[before + 1])
        crossed_s = times_s[before] + share * (times_s[before + 1] - times_s[before])
        return [_Cut(*each, True) for each in zip((before + first + 1).tolist(), crossed_s.tolist(), strict=True)]

    def nearly_crossed(self, sample: np.void) -> float | None:
        """When a car that is a moment from the line was or will be on it."""
        past_m, speed = float(self.metres_past(sample["position"])), float(sample["velocity"] @ self._forward)
        is_near = abs(past_m) < _NEARLY_S * speed and self.spans(sample["position"])
        return float(sample["time_s"]) - past_m / speed if is_near else None

    @cached_property
    def _forward(self) -> Floats:
        return unit(np.cross(UP, self.lane.right[self.node]))


def split(recording: Lap, track: Track | None) -> tuple[TimedLap, ...]:
    """The laps in order, at least one. Without a loop that has a finish line, they are the runs between restarts."""
    finish = _Finish(track.lanes[0], track.lines["finish"]) if track and has_laps(track) else None
    crossings, driven_m = _crossings(recording, finish) if finish else [], recording.odometer.driven_m
    bounds = np.concatenate([[0], recording.odometer.breaks, [len(recording)]])
    is_driven = driven_m[bounds[1:] - 1] - driven_m[bounds[:-1]] >= _SHORTEST_RUN_M
    laps, counts = [], Counter[str]()
    for first, stop in np.column_stack([bounds[:-1], bounds[1:]])[is_driven].tolist() or [[0, len(recording)]]:
        for start, end in pairwise(_cuts(recording, first, stop, finish, crossings)):
            kind = "Lap" if start.is_line else "Out lap" if finish else "Run"
            counts[kind] += 1
            name = f"{kind} {counts[kind]}"
            timing = start.time_s, end.time_s, start.is_line, end.is_line
            laps.append(TimedLap(recording, slice(start.sample, end.sample), *timing, name, bool(finish)))
    return tuple(laps)


def has_laps(track: Track) -> bool:
    return track.lanes[0].closed and "finish" in track.lines


def lap_at(laps: Sequence[TimedLap], index: int) -> TimedLap:
    """The lap that holds a sample, or else the one before it."""
    return laps[max(bisect_right(laps, index, key=lambda lap: lap.rows.start) - 1, 0)]


def fastest(laps: Sequence[TimedLap]) -> TimedLap | None:
    return min((lap for lap in laps if lap.is_whole), key=lambda lap: lap.time_s, default=None)


def _crossings(recording: Lap, finish: _Finish) -> list[_Cut]:
    if (settled := recording.settled) is None:
        return finish.crossings(recording.samples)
    return _settled_crossings(settled, finish) + finish.crossings(recording.samples, len(settled) - 1)


@lru_cache(1)
def _settled_crossings(settled: Lap, finish: _Finish) -> list[_Cut]:
    return finish.crossings(settled.samples)


def _cuts(recording: Lap, first: int, stop: int, finish: _Finish | None, crossings: Sequence[_Cut]) -> list[_Cut]:
    """The boundaries of the laps in a run: its two ends, and between them the crossings that end a lap."""
    times_s, driven_m = recording.times_s, recording.odometer.driven_m
    cuts, end = [_Cut(first, float(times_s[first]), False)], _Cut(stop, float(times_s[stop - 1]), False)
    if finish is None:
        return [*cuts, end]

    def ends_a_lap(cut: _Cut) -> bool:
        """Spinning on the line, or reversing over it and setting off again, does not."""
        return not cuts[-1].is_line or driven_m[cut.sample - 1] - driven_m[cuts[-1].sample] > finish.lane.length_m / 2

    if (start_s := finish.nearly_crossed(recording.samples[first])) is not None:
        cuts = [_Cut(first, start_s, True)]
    for crossing in crossings:
        if first < crossing.sample < stop and ends_a_lap(crossing):
            cuts.append(crossing)
    is_growing = recording.settled is not None and stop == len(recording)
    if not is_growing and (end_s := finish.nearly_crossed(recording.samples[stop - 1])) is not None:
        if ends_a_lap(end):
            end = _Cut(stop, end_s, True)
        elif len(cuts) > 1 and end.time_s - cuts[-1].time_s < 2 * _NEARLY_S:
            end = cuts.pop()._replace(sample=stop)
    return [*cuts, end]
