"""Numbers that are only as exact as their digits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from viewer.files.pasted import last_digit, read_number
from viewer.geometry.arrays import Floats

_FLOAT32 = 2.0**-22


@dataclass(frozen=True, eq=False)
class Written:
    """Some `values`, and what the last digit of each is worth: 1 for 138, and 0.1 for -19.6."""

    values: Floats
    digits: Floats

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        return cls(np.array(list(map(read_number, words))), np.array(list(map(last_digit, words))))

    @property
    def size(self) -> float:
        return float(np.abs(self.values).max())

    @property
    def noise(self) -> float:
        """What a program that works in float32 may be out by."""
        return max(self.size * _FLOAT32, 1e-9)

    @property
    def rounding(self) -> Floats:
        """How far each may be from what it stands for. Of `0 0 1`, that cannot be half of each."""
        return np.minimum(np.where(self.digits < 1, 0.51, 0.5) * self.digits, self.size / 5) + self.noise

    @property
    def is_typed(self) -> bool:
        """Whether they are short enough to have been chosen, rather than rounded by a program."""
        return bool(self.digits.min() > 0.05)
