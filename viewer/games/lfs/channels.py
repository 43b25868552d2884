"""What can be plotted against time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from viewer.games.lfs.lap import Lap, Samples
from viewer.games.lfs.motion import GRAVITY_M_S2, felt_g, in_car_axes
from viewer.geometry.arrays import Floats

_G_G_HISTORY_S, _G_G_POINTS = 8.0, 200
_G_G_REACH = (1.5, 5.0)
_MOST_POINTS = 1000
_WORLD_AXES = (("x", "x"), ("y", "y"), ("z", "z"))
_CAR_AXES = (("x", "x right"), ("y", "y forward"), ("z", "z up"))
_ANGLES = (("z", "heading (z)"), ("x", "pitch (x)"), ("y", "roll (y)"))


@dataclass(frozen=True)
class Channel:
    """What one plot shows. `curves` has the (axis, name) of each column that `values` gives."""

    unit: str
    curves: tuple[tuple[str, str], ...]
    values: Callable[[Samples], Floats]


def _as_sent(field: str, unit: str) -> Channel:
    return Channel(unit, _WORLD_AXES, lambda samples: np.asarray(samples[field]))


def _turned(field: str, unit: str) -> Channel:
    return Channel(unit, _CAR_AXES, lambda samples: in_car_axes(samples["angles"], samples[field]))


CHANNELS = {
    "Pos": _as_sent("position", "m"),
    "Vel, world axes": _as_sent("velocity", "m/s"),
    "Vel, car axes": _turned("velocity", "m/s"),
    "Speed": Channel("km/h", (("", ""),), lambda s: 3.6 * np.linalg.norm(s["velocity"], axis=1, keepdims=True)),
    "Accel, world axes": _as_sent("acceleration", "m/s²"),
    "Accel, car axes": _turned("acceleration", "m/s²"),
    "Felt, with gravity": Channel("g", _CAR_AXES, lambda s: felt_g(s["angles"], s["acceleration"])),
    "Heading, pitch, roll": Channel("degrees", _ANGLES, lambda s: np.degrees(s["angles"])),
    "Pitch, roll": Channel("degrees", _ANGLES[1:], lambda s: np.degrees(s["angles"][:, 1:])),
    "AngVel, as sent": _as_sent("angular_velocity", "rad/s"),
    "AngVel, car axes (assumed)": _turned("angular_velocity", "rad/s"),
}


def g_g(lap: Lap, time_s: float) -> Floats:
    """Acceleration to the right and forward, in g: at this time, and then back through the last few seconds."""
    samples = lap.between(time_s - _G_G_HISTORY_S, time_s)
    samples = samples[:: -(len(samples) // _G_G_POINTS + 1)]
    return in_car_axes(samples["angles"], samples["acceleration"])[:, :2] / GRAVITY_M_S2


def g_g_reach(points: Floats) -> float:
    """How many g the plot spans each way. It goes by halves, so that it seldom changes."""
    return float(np.clip(np.ceil(2 * np.abs(points).max()) / 2, *_G_G_REACH))


def plotted(lap: Lap, channel: Channel, range_s: tuple[float, float]) -> tuple[Floats, Floats, tuple[float, float]]:
    """The times and values of a channel's curves, and a range of values that holds them."""
    samples = lap.between(*range_s)
    times_s, values = envelope(samples["time_s"], channel.values(samples), _MOST_POINTS)
    margin = max(float(np.ptp(values)) * 0.1, 0.01)
    return times_s, values, (values.min() - margin, values.max() + margin)


def envelope(times_s: Floats, values: Floats, most_points: int) -> tuple[Floats, Floats]:
    """Fewer points that keep every peak: the lowest and highest of each stretch, in the order that they slope."""
    if len(times_s) <= most_points:
        return times_s, values
    starts = np.linspace(0, len(times_s), most_points // 2, endpoint=False).astype(np.int64)
    ends = np.append(starts[1:], len(times_s)) - 1
    lows, highs = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
    rising = values[ends] >= values[starts]
    pairs = np.stack([np.where(rising, lows, highs), np.where(rising, highs, lows)], axis=1)
    return np.column_stack([times_s[starts], times_s[ends]]).ravel(), pairs.reshape(-1, values.shape[1])
