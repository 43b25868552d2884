"""How evenly a lap's packets came: their intervals, the packets that were lost, and the gaps."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from viewer.games.lfs.lap import Lap, Samples
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import counted

# A gap is at least this long, and this many usual steps.
_GAP_S, _GAP_STEPS = 0.1, 5


@dataclass(frozen=True, eq=False)
class Mishaps:
    """The samples that follow a loss, with how many packets each was, and the samples that follow a gap.

    A loss is a short skip in the packets' Time. In a gap the game may have sent nothing, so it counts no packets.
    """

    after_loss: Ints
    lost: Ints
    after_gap: Ints

    @property
    def lost_text(self) -> str:
        return f"{int(self.lost.sum()):,} lost"

    @property
    def gaps_text(self) -> str:
        return counted(len(self.after_gap), "gap")


def intervals_ms(lap: Lap, rows: slice) -> Floats:
    """The time before each sample, by its arrival and by the packets' Time. It is NaN where it is not known."""
    samples = lap.samples[rows]
    before = lap.samples[max(rows.start - 1, 0) :][:1]
    steps_s = np.diff(samples["time_s"], prepend=before["time_s"]) * (
        np.diff(samples["run"], prepend=before["run"]) == 0
    )
    both_s = np.column_stack([samples["waited_s"], steps_s])
    return np.where(both_s > 0, 1000 * both_s, np.nan)


@lru_cache(2)
def mishaps(lap: Lap) -> Mishaps:
    if lap.settled is None:
        return _found_in(lap.samples, lap.usual_step_s, 0)
    first = len(lap.settled) - 1
    early, late = mishaps(lap.settled), _found_in(lap.samples[first:], lap.usual_step_s, first)
    return Mishaps(*map(np.concatenate, zip(vars(early).values(), vars(late).values(), strict=True)))


def _found_in(samples: Samples, usual_s: float, first: int) -> Mishaps:
    steps_s, waits_s, goes_on = np.diff(samples["time_s"]), samples["waited_s"][1:], np.diff(samples["run"]) == 0
    is_gap = goes_on & (np.maximum(steps_s, waits_s) > max(_GAP_S, _GAP_STEPS * usual_s))
    # Packets without Time are timed by arrival, in no whole milliseconds. Lateness is then no sign of a loss.
    by_arrival = (np.abs(steps_s - waits_s) < 2e-6) & (np.abs(steps_s - steps_s.round(3)) > 1e-7)
    is_loss = goes_on & ~is_gap & ~by_arrival & (steps_s > 1.5 * usual_s) & (usual_s > 0)
    lost = np.round(steps_s[is_loss] / usual_s).astype(np.int64) - 1
    return Mishaps(np.flatnonzero(is_loss) + first + 1, lost, np.flatnonzero(is_gap) + first + 1)
