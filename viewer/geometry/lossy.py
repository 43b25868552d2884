"""Steps that throw information away. They have no inverse, so they are never edges of the frame tree."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats


@dataclass(frozen=True)
class LossyStep:
    """A rounding or packing of numbers. `loses` completes the sentence "This step loses ..."."""

    name: str
    loses: str
    function: Callable[[Floats], Floats]

    def __call__(self, values: ArrayLike) -> Floats:
        return np.asarray(self.function(np.asarray(values, dtype=np.float64)), dtype=np.float64)

    def then(self, later: LossyStep) -> LossyStep:
        return LossyStep(
            f"{self.name}, then {later.name}",
            f"{self.loses}, and {later.loses}",
            lambda values: later(self(values)),
        )


def nearest(values: ArrayLike, step: float = 1.0) -> Floats:
    """The nearest multiple of `step`. Halves go up, as in game code; Python's `round` goes to even."""
    return np.asarray(np.floor(np.asarray(values, dtype=np.float64) / step + 0.5) * step)


def clamp(lowest: float, highest: float) -> LossyStep:
    return LossyStep(
        f"clamp to {lowest:g}..{highest:g}",
        "how far outside the range a value was",
        lambda values: np.clip(values, lowest, highest),
    )


FLOOR = LossyStep("floor", "the fraction", np.floor)
TRUNCATE = LossyStep("cut towards zero", "the fraction", np.trunc)
