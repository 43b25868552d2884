"""A car's samples through time, wherever they came from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.games.lfs.frames import RAW_PER_METRE
from viewer.games.lfs.motion import lengths, world_from_car
from viewer.games.lfs.packet import LIMITS, Packet
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.pose import Pose

# Vectors are in world axes and SI units. `time_s` never goes back, as the game's clock does on a restart;
# `run` counts the restarts. `waited_s` is how long after the one before the packet arrived, or 0 if that is unknown.
SAMPLE = np.dtype(
    [
        *((name, np.float64) for name in ("run", "time_s", "game_time_ms")),
        *((name, np.float64, 3) for name in ("position", "angles", "velocity", "acceleration", "angular_velocity")),
        ("waited_s", np.float64),
    ]
)
SAMPLE_WIDTH = SAMPLE.itemsize // 8
Samples = NDArray[np.void]
FactRows = tuple[tuple[str, str], ...]

CLOCK_WRAP_MS = 2**32
TRIPLE_LIMITS = np.repeat(list(LIMITS.values()), 3)
_JUMP_SLACK_M = 5.0
_STEPS_COMPARED = 2000


@dataclass(frozen=True, eq=False)
class Odometer:
    """The metres driven up to each sample, and the `breaks`: the samples that follow a restart or a jump."""

    driven_m: Floats
    breaks: Ints

    @classmethod
    def of(cls, samples: Samples) -> "Odometer":
        steps_m, speeds = lengths(np.diff(samples["position"], axis=0)), lengths(samples["velocity"])
        reach_m = _JUMP_SLACK_M + 2 * np.maximum(speeds[1:], speeds[:-1]) * np.diff(samples["time_s"])
        was_driven = (np.diff(samples["run"]) == 0) & (steps_m <= reach_m)
        return cls(np.concatenate([[0], np.cumsum(steps_m * was_driven)]), np.flatnonzero(~was_driven) + 1)

    def followed_by(self, later: "Odometer") -> "Odometer":
        """`later` starts at this one's last sample."""
        driven_m = np.concatenate([self.driven_m[:-1], later.driven_m + self.driven_m[-1]])
        return Odometer(driven_m, np.concatenate([self.breaks, later.breaks + len(self.driven_m) - 1]))


@dataclass(frozen=True, eq=False)
class Lap:
    """A car's samples, at least one. `stored` gives what else its source holds for a sample, as (label, text)."""

    title: str
    samples: Samples
    is_demo: bool = False
    about: FactRows = ()
    stored: Callable[[int], FactRows] = lambda index: ()
    #: The start of a lap that is still growing: the same object for many samples, so work on it can be kept.
    settled: "Lap | None" = None

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def times_s(self) -> Floats:
        return np.asarray(self.samples["time_s"])

    @cached_property
    def odometer(self) -> Odometer:
        if self.settled is None:
            return Odometer.of(self.samples)
        return self.settled.odometer.followed_by(Odometer.of(self.samples[len(self.settled) - 1 :]))

    @cached_property
    def usual_step_s(self) -> float:
        """The median time between the latest samples; 0 for a single sample."""
        steps_s = np.diff(self.times_s[-_STEPS_COMPARED:])
        return float(np.median(steps_s)) if len(steps_s) else 0.0

    def index_at(self, time_s: float) -> int:
        """The sample nearest in time."""
        return nearest(self.times_s, time_s)

    def between(self, start_s: float, end_s: float) -> Samples:
        return self.samples[self.index_at(start_s) : self.index_at(end_s) + 1]

    def pose(self, index: int) -> Pose:
        return Pose(self.samples["position"][index], world_from_car(self.samples["angles"][index]))

    def packet_values(self, index: int) -> dict[str, Any]:
        """The sample as OutSim would send it, for `encode`."""
        sample = self.samples[index]
        raw = np.round(sample["position"] * RAW_PER_METRE).clip(-(2**31), 2**31 - 1)
        return {
            "time_ms": int(sample["game_time_ms"]) % CLOCK_WRAP_MS,
            "position_raw": tuple(map(int, raw)),
            **dict(zip(("heading", "pitch", "roll"), sample["angles"].tolist(), strict=True)),
            **{key: tuple(sample[key].tolist()) for key in ("velocity", "acceleration", "angular_velocity")},
        }


def nearest(ascending: Floats, value: float) -> int:
    after = min(int(ascending.searchsorted(value)), len(ascending) - 1)
    return after - 1 if after and value - ascending[after - 1] < ascending[after] - value else after


def from_table(table: Floats) -> Samples:
    """Rows of `SAMPLE_WIDTH` numbers as samples, sharing their memory."""
    return np.ascontiguousarray(table).view(SAMPLE)[:, 0]


def motion_in(packet: Packet) -> list[float]:
    """A packet's five triples in the order of `SAMPLE`. Raises `InputError` if no car could have sent them."""
    values = packet.values
    if "position_raw" not in values:
        raise InputError(f"{packet.format.name} leaves out the main block (8), so there is no car in it")
    numbers = [
        *(raw / RAW_PER_METRE for raw in values["position_raw"]),
        *(values["heading"], values["pitch"], values["roll"]),
        *values["velocity"],
        *values["acceleration"],
        *values["angular_velocity"],
    ]
    if not (possible := np.abs(numbers) <= TRIPLE_LIMITS).all():
        first = int(possible.argmin())
        name = list(LIMITS)[first // 3]
        if np.isfinite(numbers[first]):
            raise InputError(f"{name} is impossibly large: wrong Opts, or not OutSim")
        raise InputError(f"NaN or infinity in {name}")
    return numbers


def lap_of_one(packet: Packet) -> Lap:
    row = [0, 0, packet.values.get("time_ms", 0), *motion_in(packet), 0]
    return Lap("Pasted packet", from_table(np.array([row], np.float64)))
