"""A car's samples through time, wherever they came from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.games.lfs.frames import RAW_PER_METRE
from viewer.games.lfs.motion import world_from_car
from viewer.games.lfs.packet import Packet
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.pose import Pose

# Vectors are in world axes and SI units. `time_s` never goes back, as the game's clock does on a restart;
# `run` counts the restarts.
SAMPLE = np.dtype(
    [
        *((name, np.float64) for name in ("run", "time_s", "game_time_ms")),
        *((name, np.float64, 3) for name in ("position", "angles", "velocity", "acceleration", "angular_velocity")),
    ]
)
SAMPLE_WIDTH = SAMPLE.itemsize // 8
Samples = NDArray[np.void]
FactRows = tuple[tuple[str, str], ...]

CLOCK_WRAP_MS = 2**32
# The most that each of the five triples can be in a real packet. Junk of the right size exceeds them.
LIMITS = {"Pos": 32768.0, "an angle": 7.0, "Vel": 1e4, "Accel": 1e7, "AngVel": 1e4}
TRIPLE_LIMITS = np.repeat(list(LIMITS.values()), 3)
_JUMP_SLACK_M = 5.0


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

    def index_at(self, time_s: float) -> int:
        """The sample nearest in time."""
        times = self.times_s
        after = min(int(times.searchsorted(time_s)), len(times) - 1)
        return after - 1 if after and time_s - times[after - 1] < times[after] - time_s else after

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


@dataclass(frozen=True)
class Ghost:
    """Where position + velocity × dt lands, and where the car really was by then."""

    dt_s: float
    predicted: Floats
    real: Floats
    looks_back: bool

    @property
    def miss_m(self) -> float:
        return float(np.linalg.norm(self.real - self.predicted))


def ghost(lap: Lap, index: int, ahead_s: float) -> Ghost | None:
    """A sample's ghost, against the sample nearest to `ahead_s` later and at least the next. None across a restart.

    The newest sample has no later one, so there the ghost is of an earlier sample, aimed at this.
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
    return Ghost(dt_s, start["position"] + start["velocity"] * dt_s, end["position"], looks_back)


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
    row = [0, 0, packet.values.get("time_ms", 0), *motion_in(packet)]
    return Lap("Pasted packet", from_table(np.array([row], np.float64)))


def joined_steps(samples: Samples) -> Bools:
    """For each step to the next sample: whether the car drove it, rather than restarting or being put there."""
    steps = np.diff(samples["position"], axis=0)
    speeds = np.sqrt(np.einsum("ij,ij->i", samples["velocity"], samples["velocity"]))
    reach_m = _JUMP_SLACK_M + 2 * np.maximum(speeds[1:], speeds[:-1]) * np.diff(samples["time_s"])
    return np.asarray((np.diff(samples["run"]) == 0) & (np.einsum("ij,ij->i", steps, steps) <= reach_m**2))
