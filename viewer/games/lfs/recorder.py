"""Turns arriving datagrams into ordered samples, in bounded memory, and counts those that it cannot use."""

from collections import Counter, deque

import numpy as np

from viewer.files.errors import InputError
from viewer.games.lfs.lap import CLOCK_WRAP_MS, SAMPLE_WIDTH, Lap, from_table, motion_in
from viewer.games.lfs.packet import Packet, decode

MAX_SAMPLES = 500_000

LATE = "late: a newer packet came first"
REPEATED = "the same Time as the packet before"
OTHER_SENDER = "another OutSim ID: two senders share this port"
_OTHER_REASONS = "other reasons"
_MOST_REASONS = 12

# What the game does to Time on a restart or a rewind is not documented, so these are choices.
_LATEST_MS = 1000
_MOST_LATE_IN_A_ROW = 25
_SILENCE_S = 1.0
_LEAP_S = 60.0
_BETWEEN_RUNS_S = 0.5
_RATE_WINDOW_S = 2.0
_SETTLE_SAMPLES = 1000


class Recorder:
    """The live samples. They are only appended, so a `Lap` handed out never changes. When full, a fifth goes."""

    def __init__(self, capacity: int = MAX_SAMPLES) -> None:
        self.opts: int | None = None
        self._capacity = capacity
        self.clear()

    def clear(self) -> None:
        self.received = 0
        self.refused: Counter[str] = Counter()
        self.last_datagram: bytes | None = None
        self._arrivals_s: deque[float] = deque(maxlen=10_000)
        self._forget_samples()

    def _forget_samples(self) -> None:
        self.restarts = self.forgotten = self.saved = self._count = self._late_in_a_row = 0
        self.last_packet: Packet | None = None
        self._table = np.empty((self._capacity, SAMPLE_WIDTH))
        self._time_s = self._last_arrival_s = 0.0
        self._is_demo = False
        self._settled: Lap | None = None

    def __len__(self) -> int:
        return self._count

    @property
    def total(self) -> int:
        """Samples taken in so far, with those forgotten since. `saved` is what it was at the last save."""
        return self.forgotten + self._count

    @property
    def is_real(self) -> bool:
        """Whether it holds samples that are not the demo's."""
        return self._count > 0 and not self._is_demo

    @property
    def unsaved(self) -> int:
        return min(self.total - self.saved, self._count) if self.is_real else 0

    @property
    def lap(self) -> Lap | None:
        samples = from_table(self._table[: self._count])
        return Lap("Live", samples, self._is_demo, settled=self._settled) if self._count else None

    def rate_hz(self, now_s: float) -> float:
        recent = [arrival for arrival in self._arrivals_s if now_s - arrival < _RATE_WINDOW_S]
        return (len(recent) - 1) / (now_s - recent[0]) if recent and now_s > recent[0] else 0.0

    def receive(self, data: bytes, arrival_s: float, *, is_demo: bool = False) -> None:
        """Take a datagram. The demo is passed over during a real recording, and forgotten when one starts."""
        if is_demo and self.is_real:
            return
        self.received += 1
        self.last_datagram = data
        self._arrivals_s.append(arrival_s)
        try:
            packet = decode(data, self.opts)
            motion = motion_in(packet)
            if self._is_demo and not is_demo:
                self._forget_samples()
            step_s = self._step_to(packet, arrival_s)
        except InputError as error:
            known = error.cause in self.refused or len(self.refused) < _MOST_REASONS
            self.refused[error.cause if known else _OTHER_REASONS] += 1
            return
        waited_s = 0.0
        if self.last_packet is None:
            self._is_demo = is_demo
        else:
            waited_s = 0.0 if step_s is None else max(arrival_s - self._last_arrival_s, 1e-6)
            self.restarts += step_s is None
            self._time_s = round(self._time_s + (_BETWEEN_RUNS_S if step_s is None else step_s), 6)
        self.last_packet, self._last_arrival_s, self._late_in_a_row = packet, arrival_s, 0
        time_ms = packet.values.get("time_ms", round(self._time_s * 1000))
        self._append([self.restarts, self._time_s, time_ms, *motion, waited_s])

    def _step_to(self, packet: Packet, arrival_s: float) -> float | None:
        """Seconds since the last sample, or None if the packet starts a run. Raises if it is out of order."""
        if self.last_packet is None:
            return None
        now, before, waited_s = packet.values, self.last_packet.values, arrival_s - self._last_arrival_s
        if packet.format is self.last_packet.format and now.get("id") != before.get("id"):
            if waited_s < _SILENCE_S:
                raise InputError(OTHER_SENDER)
            return None
        if "time_ms" not in now or "time_ms" not in before:
            return max(waited_s, 1e-6)
        step_ms: int = (now["time_ms"] - before["time_ms"] + CLOCK_WRAP_MS // 2) % CLOCK_WRAP_MS - CLOCK_WRAP_MS // 2
        if step_ms == 0:
            raise InputError(REPEATED)
        if -_LATEST_MS < step_ms < 0 and waited_s < _SILENCE_S and self._late_in_a_row < _MOST_LATE_IN_A_ROW:
            self._late_in_a_row += 1
            raise InputError(LATE)
        return step_ms / 1000 if 0 < step_ms / 1000 < waited_s + _LEAP_S else None

    def _append(self, row: list[float]) -> None:
        if self._count == self._capacity:
            kept = self._table[self._capacity // 5 :]
            self._table = np.empty_like(self._table)
            self._table[: len(kept)] = kept
            self.forgotten += self._count - len(kept)
            self._count, self._settled = len(kept), None
        self._table[self._count] = row
        self._count += 1
        if self._settled is None or self._count - len(self._settled) == _SETTLE_SAMPLES:
            self._settled = Lap("Live", from_table(self._table[: self._count]))
