"""A datatable as typed columns, whether it came from a .tab or a compiled .iff."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats, Ints
from viewer.rows.problems import Problem
from viewer.rows.text_column import TextColumn

# A float64 holds every int32 exactly, so one type serves all the numbers.
Column = Floats | TextColumn


@dataclass(frozen=True)
class Datatable:
    """A table's columns, by lower-case name. A compiled table has no lines, so its `line` is all zeros."""

    path: Path
    columns: Mapping[str, Column]
    line: Ints
    problems: Sequence[Problem] = ()

    def __len__(self) -> int:
        return len(self.line)

    def has(self, *names: str) -> bool:
        return all(name in self.columns for name in names)

    def floats(self, *names: str) -> Floats:
        """These columns side by side."""
        return np.array([self._numbers(name) for name in names]).T

    def ints(self, name: str, default: int = 0) -> Ints:
        if name not in self.columns:
            return np.full(len(self), default, np.int64)
        return np.where(np.abs(numbers := self._numbers(name)) < 2**62, numbers, 0).astype(np.int64)

    def text(self, name: str) -> TextColumn:
        """All empty if the table has no such column of text."""
        column = self.columns.get(name)
        return column if isinstance(column, TextColumn) else TextColumn.repeated("", len(self))

    def _numbers(self, name: str) -> Floats:
        if name not in self.columns:
            raise InputError(f"the column {name} is missing", self.path, 1)
        column = self.columns[name]
        if isinstance(column, TextColumn):
            raise InputError(f"the column {name} must hold numbers, and its type says text", self.path, 2)
        return column
