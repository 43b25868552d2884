"""A channel as the lines of a plot: against time, or beside a ghost against distance."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from viewer.games.lfs.channels import INTERVAL, Channel
from viewer.games.lfs.ghost import Ghost
from viewer.games.lfs.lap import Lap, nearest
from viewer.games.lfs.splitting import TimedLap
from viewer.games.lfs.timing import mishaps
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.shapes import round_length

_MOST_POINTS, _GAINED_POINTS = 700, 240
_MOST_MARKS = 200
_MOST_SLACK, _AXIS_STEPS = 3, 16
_MOST_STEPS_PLOTTED = 5
_NUMBER_PX = 12

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Trace:
    """A column of `values` for each curve, and where on the same axis packets were lost and gaps end."""

    places: Floats
    values: Floats
    losses: tuple[float, ...] = ()
    gaps: tuple[float, ...] = ()


def against_time(lap: Lap, channel: Channel, range_s: Range) -> Trace:
    rows = slice(lap.index_at(range_s[0]), lap.index_at(range_s[1]) + 1)
    return _trace(lap, channel, rows, lap.times_s[rows])


def against_distance(timed: TimedLap, channel: Channel, range_m: Range) -> Trace:
    first, last = (nearest(timed.along_m, end_m) for end_m in range_m)
    rows = slice(timed.rows.start + first, timed.rows.start + last + 1)
    return _trace(timed.recording, channel, rows, timed.along_m[first : last + 1])


def time_gained(ghost: Ghost, range_m: Range) -> Trace:
    along_m = ghost.own.along_m
    indices = along_m.searchsorted(np.linspace(*range_m, _GAINED_POINTS)).clip(0, len(along_m) - 1)
    return Trace(along_m[indices], ghost.gained_s(indices)[:, np.newaxis])


def level_with_ghost(range_m: Range) -> Trace:
    return Trace(np.array(range_m), np.zeros((2, 1)))


def of_ghost(ghost: Ghost, channel: Channel, range_m: Range) -> Trace:
    """The ghost's values, each at the distance at which the car passed the same place."""
    own_m, ghosts_m = ghost.distances_m
    shift_m = np.interp(range_m, own_m, ghosts_m - own_m)
    trace = _against_ghosts_distance(ghost.other, channel, _widened(range_m + shift_m, ghost.other.length_m))
    return Trace(trace.places + np.interp(trace.places, ghosts_m, own_m - ghosts_m), trace.values)


_against_ghosts_distance = lru_cache(2)(against_distance)


def value_range(*traces: Trace) -> Range:
    """Round numbers that hold the values, so that the axis seldom changes."""
    values = np.concatenate([trace.values.ravel() for trace in traces])
    values = values[np.isfinite(values)]
    lowest, highest = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    step = round_length(max(highest - lowest, abs(highest) / 10, 0.2) / 4)
    return step * math.floor(lowest / step - 0.1), step * math.ceil(highest / step + 0.1)


def tick_step(shown: Range, height_px: float) -> float:
    """The finest round step at which the numbers of an upright axis stay apart."""
    # The next round number down is never less than two fifths.
    return round_length(2.5 * (shown[1] - shown[0]) * _NUMBER_PX / max(height_px, _NUMBER_PX))


def steadied(shown: Range, needed: Range) -> Range:
    """A range that holds `needed`, and is `shown` or a widening of it unless that would be mostly empty."""
    lowest, highest = min(shown[0], needed[0]), max(shown[1], needed[1])
    return (lowest, highest) if highest - lowest < _MOST_SLACK * (needed[1] - needed[0]) else needed


def lap_axis_m(ghost: Ghost) -> float:
    """A length that holds both laps. It goes by steps, so that laps which differ a little share it."""
    step_m = max(ghost.other.length_m, 1) / _AXIS_STEPS
    return step_m * max(math.ceil(ghost.own.length_m / step_m - 0.5), _AXIS_STEPS) + step_m / 2


def _widened(range_m: Floats, length_m: float) -> Range:
    """A range a little wider, in round numbers, so that most laps ask the ghost for the same one."""
    step = round_length(max(float(np.ptp(range_m)), 1) / 4)
    return max(step * math.floor(range_m[0] / step), 0), min(step * math.ceil(range_m[1] / step), length_m)


def _trace(lap: Lap, channel: Channel, rows: slice, places: Floats) -> Trace:
    xs, values = envelope(places, channel.values(lap, rows), _MOST_POINTS)
    if channel is not INTERVAL:
        return Trace(xs, values)

    def placed(indices: Ints) -> tuple[float, ...]:
        within = indices[(rows.start <= indices) & (indices < rows.stop)]
        return tuple(places[within[:: len(within) // _MOST_MARKS + 1] - rows.start].tolist())

    # One long gap would flatten all the rest.
    values = np.minimum(values, 1000 * _MOST_STEPS_PLOTTED * lap.usual_step_s)
    return Trace(xs, values, placed(mishaps(lap).after_loss), placed(mishaps(lap).after_gap))


def envelope(places: Floats, values: Floats, most_points: int) -> tuple[Floats, Floats]:
    """Fewer points that keep every peak: the lowest and highest of each stretch, in the order that they slope."""
    if len(places) <= most_points:
        return places, values
    starts = np.linspace(0, len(places), most_points // 2, endpoint=False).astype(np.int64)
    ends = np.append(starts[1:], len(places)) - 1
    lows, highs = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
    rising = values[ends] >= values[starts]
    pairs = np.stack([np.where(rising, lows, highs), np.where(rising, highs, lows)], axis=1)
    return np.column_stack([places[starts], places[ends]]).ravel(), pairs.reshape(-1, values.shape[1])
