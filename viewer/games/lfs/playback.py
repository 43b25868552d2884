"""A lap played against the clock: the moment that it has reached, and when each of its packets is due."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from viewer.games.lfs.lap import CLOCK_WRAP_MS, Lap
from viewer.games.lfs.packet import CLASSIC, encode

_SHORTEST_LOOP_S = 0.01


@dataclass(frozen=True, eq=False)
class Playback:
    """It starts from the lap's time `from_s` when the clock says `began_s`. The clock is `time.perf_counter`."""

    lap: Lap
    from_s: float
    speed: float = 1.0
    loops: bool = False
    began_s: float = field(default_factory=perf_counter)

    def time_at(self, clock_s: float) -> float:
        """The lap's time. Without a loop it runs on past the lap's end."""
        time_s, first_s = self.from_s + max(clock_s - self.began_s, 0) * self.speed, float(self.lap.times_s[0])
        return first_s + (time_s - first_s) % self._period_s if self.loops else time_s

    def last_due_s(self, clock_s: float) -> float:
        """The lap's time of the last sample that is due by then."""
        times_s = self.lap.times_s
        return float(times_s[max(int(times_s.searchsorted(self.time_at(clock_s), "right")) - 1, 0)])

    def packets(self, opts: int = CLASSIC) -> Iterator[tuple[float, bytes]]:
        """A packet for each sample, with the clock's time for it. In a loop, Time goes on as on a further lap."""
        times_s, game_times_ms = self.lap.times_s, self.lap.samples["game_time_ms"]
        last_step_ms = round(1000 * (self._period_s - (times_s[-1] - times_s[0])))
        period_ms = max(int(game_times_ms[-1] - game_times_ms[0]) + last_step_ms, 0)
        for turn in count() if self.loops else (0,):
            for index in range(0 if turn else int(times_s.searchsorted(self.from_s)), len(times_s)):
                values = self.lap.packet_values(index)
                values["time_ms"] = (values["time_ms"] + turn * period_ms) % CLOCK_WRAP_MS
                played_s = float(times_s[index]) + turn * self._period_s - self.from_s
                yield self.began_s + played_s / self.speed, encode(values, opts)

    @property
    def _period_s(self) -> float:
        return max(float(self.lap.times_s[-1] - self.lap.times_s[0]) + self.lap.usual_step_s, _SHORTEST_LOOP_S)
