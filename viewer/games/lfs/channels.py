"""What can be plotted."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from viewer.games.lfs.lap import Lap, Samples
from viewer.games.lfs.motion import GRAVITY_M_S2, felt_g, in_car_axes, lengths
from viewer.games.lfs.timing import intervals_ms
from viewer.geometry.arrays import Floats

_G_G_HISTORY_S, _G_G_POINTS = 8.0, 200
_G_G_REACH = (1.5, 5.0)
_ONE = (("", ""),)
_WORLD_AXES = (("x", "x"), ("y", "y"), ("z", "z"))
_CAR_AXES = (("x", "x right"), ("y", "y forward"), ("z", "z up"))
_ANGLES = (("z", "heading (z)"), ("x", "pitch (x)"), ("y", "roll (y)"))


@dataclass(frozen=True, eq=False)
class Channel:
    """What one plot shows. `curves` has the (axis, name) of each column that `values` gives for rows of a lap."""

    unit: str
    curves: tuple[tuple[str, str], ...]
    values: Callable[[Lap, slice], Floats]


def _of_samples(unit: str, curves: tuple[tuple[str, str], ...], values: Callable[[Samples], Floats]) -> Channel:
    return Channel(unit, curves, lambda lap, rows: values(lap.samples[rows]))


def _as_sent(field: str, unit: str) -> Channel:
    return _of_samples(unit, _WORLD_AXES, lambda samples: np.asarray(samples[field]))


def _turned(field: str, unit: str) -> Channel:
    return _of_samples(unit, _CAR_AXES, lambda samples: in_car_axes(samples["angles"], samples[field]))


INTERVAL = Channel("ms", (("z", "by arrival"), ("", "by Time")), intervals_ms)
# Scenes hold these names.
CHANNELS = {
    "Pos": _as_sent("position", "m"),
    "Vel, world axes": _as_sent("velocity", "m/s"),
    "Vel, car axes": _turned("velocity", "m/s"),
    "Speed": _of_samples("km/h", _ONE, lambda s: 3.6 * lengths(s["velocity"])[:, np.newaxis]),
    "Accel, world axes": _as_sent("acceleration", "m/s²"),
    "Accel, car axes": _turned("acceleration", "m/s²"),
    "Felt, with gravity": _of_samples("g", _CAR_AXES, lambda s: felt_g(s["angles"], s["acceleration"])),
    "Heading, pitch, roll": _of_samples("degrees", _ANGLES, lambda s: np.degrees(s["angles"])),
    "Pitch, roll": _of_samples("degrees", _ANGLES[1:], lambda s: np.degrees(s["angles"][:, 1:])),
    "AngVel, as sent": _as_sent("angular_velocity", "rad/s"),
    "AngVel, car axes (assumed)": _turned("angular_velocity", "rad/s"),
    "Packet interval": INTERVAL,
}
#: It can be plotted too while there is a ghost.
TIME_GAINED = "Time gained"


def g_g(lap: Lap, time_s: float) -> Floats:
    """Acceleration to the right and forward, in g: at this time, and then back through the last few seconds."""
    samples = lap.between(time_s - _G_G_HISTORY_S, time_s)
    samples = samples[:: -(len(samples) // _G_G_POINTS + 1)]
    return in_car_axes(samples["angles"], samples["acceleration"])[:, :2] / GRAVITY_M_S2


def g_g_reach(points: Floats) -> float:
    """How many g the plot spans each way. It goes by halves, so that it seldom changes."""
    return float(np.clip(np.ceil(2 * np.abs(points).max()) / 2, *_G_G_REACH))
