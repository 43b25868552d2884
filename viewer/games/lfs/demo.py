"""The example: a circuit of our own with a hill and a banked turn, and a lap computed from it.

A loop is periodic, so Fourier series give smooth curves and exact derivatives. Every vector of the lap is a
derivative of its position or its attitude, which is what makes them agree.
"""

from functools import cache
from pathlib import Path

import numpy as np

from viewer.games.lfs.formats.lyt import CIRCLE, CONTROL, OBJECT, STEPS_PER_METRE, TrackLayout
from viewer.games.lfs.formats.pth import Lane, Track
from viewer.games.lfs.frames import LAYOUT_BYTE
from viewer.games.lfs.lap import SAMPLE, Lap
from viewer.games.lfs.motion import GRAVITY_M_S2, angles_of, angular_velocity_of
from viewer.geometry.arrays import UP, Floats, unit
from viewer.geometry.headings import bearing_of

NAME = "Kestrel Ring"
STEP_S = 0.01
OPENING_TIME_S = 8.6

_CORNERS_M = (
    (-40, -90), (30, -90), (100, -90), (148, -50), (148, 20), (105, 62), (55, 45), (15, 15), (-25, 45),
    (-50, 105), (-105, 118), (-135, 70), (-112, 10), (-130, -50), (-100, -90),
)  # fmt: skip
# Each is (share of the lap at which it peaks, share of the lap that it spreads over, peak).
_HILL_M = (0.63, 0.09, 9.0)
_BANK_RAD = (0.23, 0.085, -0.26)
_GRIP_M_S2, _ENGINE_M_S2, _BRAKES_M_S2 = 8.5, 3.5, 7.0
_POINTS = 1024
_NODE_EVERY = 8
_HALF_ROAD_M, _HALF_VERGE_M = 6.0, 12.0
_CONE = 20


@cache
def lap() -> Lap:
    return _driven("Demo lap", _GRIP_M_S2, _ENGINE_M_S2)


@cache
def rival() -> Lap:
    """A lap for a ghost: a car that gains on the straights, and loses more in the turns."""
    return _driven("Demo rival", 0.84 * _GRIP_M_S2, 1.7 * _ENGINE_M_S2)


def track() -> Track:
    centre = _centre_line()
    forward, sides = unit(_smooth(centre, 0, 1))[::_NODE_EVERY], np.tile([-1.0, 1.0], (_POINTS // _NODE_EVERY, 1))
    lane = Lane("path", centre[::_NODE_EVERY], forward, _HALF_VERGE_M * sides, _HALF_ROAD_M * sides, closed=True)
    return Track(Path(NAME), (lane,), {"finish": 0})


def layout() -> TrackLayout:
    lane = track().lanes[0]
    headings = LAYOUT_BYTE.from_bearing(bearing_of(lane.forward))

    def beside(node: int, right_m: float, index: int, flags: int = 0) -> tuple[int, ...]:
        steps = np.round((lane.centre[node] + right_m * lane.right[node]) * STEPS_PER_METRE)
        return (*map(int, steps), flags, index, 1 if index == CIRCLE else int(headings[node]))

    objects = [beside(52, 0, CONTROL, 9 << 2 | 1), beside(102, 0, CONTROL, 9 << 2 | 2), beside(4, -34, CIRCLE, 12 << 2)]
    objects += [beside(node, 9, _CONE) for node in range(57, 66, 2)]
    return TrackLayout(Path(NAME), np.array(objects, OBJECT))


@cache
def landmarks() -> dict[str, Floats]:
    lane = track().lanes[0]
    nodes = {"hill": round(_HILL_M[0] * len(lane.centre)), "banked turn": round(_BANK_RAD[0] * len(lane.centre))}
    return {name: lane.centre[node] - 22 * lane.right[node] for name, node in nodes.items()}


def _driven(title: str, grip_m_s2: float, engine_m_s2: float) -> Lap:
    centre = _centre_line()
    steps_m = np.linalg.norm(np.roll(centre, -1, axis=0) - centre, axis=1)
    times_s = np.concatenate([[0], np.cumsum(steps_m / _speeds(centre, steps_m, grip_m_s2, engine_m_s2))])
    count = round(times_s[-1] / STEP_S)
    share = np.interp(np.arange(count) / count * times_s[-1], times_s, np.linspace(0, 1, _POINTS + 1))
    rough = np.column_stack([np.interp(share, np.arange(_POINTS) / _POINTS, axis, period=1) for axis in centre.T])
    position, velocity, acceleration = (_smooth(rough, 0.15 / STEP_S, order) / STEP_S**order for order in range(3))
    angles = angles_of(np.cross(velocity, UP), velocity)
    angles[:, 2] = _bump(share, *_BANK_RAD)
    samples = np.zeros(count, SAMPLE)
    samples["game_time_ms"] = np.arange(count) * round(STEP_S * 1000)
    samples["time_s"] = samples["game_time_ms"] / 1000
    samples["position"], samples["velocity"], samples["acceleration"] = position, velocity, acceleration
    samples["angles"], samples["angular_velocity"] = angles, angular_velocity_of(angles, STEP_S)
    return Lap(title, samples, is_demo=True, about=(("", "Computed for Coordscope, not recorded in the game."),))


def _centre_line() -> Floats:
    corners = np.array([*_CORNERS_M, _CORNERS_M[0]], np.float64)
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    share = np.arange(_POINTS) / _POINTS
    ground = [np.interp(share * along[-1], along, axis) for axis in corners.T]
    return _smooth(np.column_stack([*ground, 2 + _bump(share, *_HILL_M)]), _POINTS / 32)


def _speeds(centre: Floats, steps_m: Floats, grip_m_s2: float, engine_m_s2: float) -> Floats:
    """The speed at each point: what grip allows in a turn, and the engine and brakes between turns."""
    first, second = _smooth(centre, 0, 1), _smooth(centre, 0, 2)
    curvature = np.linalg.norm(np.cross(first, second), axis=1) / np.linalg.norm(first, axis=1) ** 3
    grip = grip_m_s2 + GRAVITY_M_S2 * np.abs(np.tan(_bump(np.arange(_POINTS) / _POINTS, *_BANK_RAD)))
    # Three laps on end, so that the middle one starts at the speed that it ends with.
    squares, along_m = np.tile(grip / np.maximum(curvature, 1e-4), 3), np.cumsum(np.tile(steps_m, 3))
    gained, shed = 2 * engine_m_s2 * along_m, 2 * _BRAKES_M_S2 * along_m
    squares = np.minimum.accumulate(squares - gained) + gained
    squares = np.minimum.accumulate((squares + shed)[::-1])[::-1] - shed
    return np.asarray(np.sqrt(squares[_POINTS : 2 * _POINTS]))


def _smooth(loop: Floats, blur_steps: float, derivative: int = 0) -> Floats:
    """A closed curve under a Gaussian blur, or a derivative of that by the step."""
    frequency = 2 * np.pi * np.fft.rfftfreq(len(loop))[:, np.newaxis]
    gain = np.exp(-((frequency * blur_steps) ** 2) / 2) * (1j * frequency) ** derivative
    return np.asarray(np.fft.irfft(np.fft.rfft(loop, axis=0) * gain, len(loop), axis=0))


def _bump(share: Floats, middle: float, spread: float, peak: float) -> Floats:
    return np.asarray(peak * np.exp(-((((share - middle + 0.5) % 1 - 0.5) / spread) ** 2)))
