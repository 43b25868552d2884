"""A column of text, for tables of up to millions of rows."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class TextColumn:
    """Text that repeats, stored once: row i holds `values[codes[i]]`. Codes have 32 bits, so a product may overflow."""

    codes: Ints
    values: Sequence[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> TextColumn:
        numbering = dict(zip(dict.fromkeys(texts), itertools.count()))
        return cls(np.fromiter(map(numbering.__getitem__, texts), np.int32, len(texts)), list(numbering))

    @classmethod
    def repeated(cls, text: str, count: int) -> TextColumn:
        return cls(np.zeros(count, np.int32), [text])

    @classmethod
    def chain(cls, columns: Iterable[TextColumn]) -> TextColumn:
        numbering: dict[str, int] = {}
        codes = [np.empty(0, np.int32)]
        for column in columns:
            renumbered = [numbering.setdefault(value, len(numbering)) for value in column.values]
            codes.append(np.array(renumbered, np.int32)[column.codes])
        return cls(np.concatenate(codes), list(numbering))

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def where(self, test: Callable[[str], bool]) -> Bools:
        return np.array([test(value) for value in self.values], dtype=bool)[self.codes]

    def mapped(self, change: Callable[[str], str]) -> TextColumn:
        return TextColumn(self.codes, [change(value) for value in self.values])

    def at(self, rows: Ints) -> TextColumn:
        return TextColumn(self.codes[rows], self.values)
