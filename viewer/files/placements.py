"""Things that stand somewhere, as columns of arrays: there is no Python object for a row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NESTING, check_placement_count
from viewer.geometry.arrays import IDENTITY, Bools, Floats, Ints, triples

NO_PARENT = -1
# Small enough that a block's matrices stay in the processor's cache.
_BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class TextColumn:
    """Text that repeats, stored once: row i holds `values[codes[i]]`."""

    codes: Ints
    values: Sequence[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> TextColumn:
        numbering = {text: code for code, text in enumerate(dict.fromkeys(texts))}
        return cls(np.fromiter(map(numbering.__getitem__, texts), np.int64, len(texts)), list(numbering))

    @classmethod
    def repeated(cls, text: str, count: int) -> TextColumn:
        return cls(np.zeros(count, np.int64), [text])

    @classmethod
    def chain(cls, columns: Iterable[TextColumn]) -> TextColumn:
        numbering: dict[str, int] = {}
        codes = [np.empty(0, np.int64)]
        for column in columns:
            renumbered = [numbering.setdefault(value, len(numbering)) for value in column.values]
            codes.append(np.array(renumbered, np.int64)[column.codes])
        return cls(np.concatenate(codes), list(numbering))

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def where(self, test: Callable[[str], bool]) -> Bools:
        return np.array([test(value) for value in self.values], dtype=bool)[self.codes]


class Placements:
    """Local poses, and the world poses resolved from them, all in the axes of `frame`.

    A local position of NaN means that the row is nowhere, and so is all that it contains.
    Rotations are the matrices that the game uses, which need not be orthonormal. Line 0 means no line.
    """

    def __init__(
        self,
        frame: str,
        files: Sequence[Path],
        name: TextColumn,
        local_position: ArrayLike,
        local_rotation: ArrayLike = IDENTITY,
        *,
        file: ArrayLike = 0,
        line: ArrayLike = 0,
        parent: ArrayLike = NO_PARENT,
    ) -> None:
        count = len(name.codes)
        if files:
            check_placement_count(count, files[0])
        self.frame = frame
        self.files = tuple(files)
        self.name = name
        self.file: Ints = np.full(count, file, np.int64)
        self.line: Ints = np.full(count, line, np.int64)
        self.parent: Ints = np.full(count, parent, np.int64)
        self.local_position: Floats = np.full((count, 3), triples(local_position))
        self.local_rotation: Floats = np.full((count, 3, 3), local_rotation, np.float64)
        self.position = self.local_position.copy()
        self.rotation = self.local_rotation.copy()
        self.depth = self._depths()
        for depth in range(1, int(self.depth.max(initial=0)) + 1):
            self._compose(np.flatnonzero(self.depth == depth))

    @classmethod
    def none(cls, frame: str) -> Placements:
        return cls(frame, (), TextColumn.of(()), np.empty((0, 3)))

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def placed(self) -> Bools:
        return np.asarray(np.isfinite(self.position.sum(axis=1)))

    def is_placed(self, row: int) -> bool:
        return bool(np.isfinite(self.position[row]).all())

    def source(self, row: int) -> tuple[Path, int]:
        return self.files[int(self.file[row])], int(self.line[row])

    def rows_at(self, file: Path, line: int) -> Ints:
        """The rows that one line of a file gives: several, where the game places the file more than once."""
        if file not in self.files:
            return np.empty(0, np.int64)
        return np.flatnonzero((self.line == line) & (self.file == self.files.index(file)))

    def children(self, rows: ArrayLike) -> Ints:
        """Those of each row in turn, in file order. The children of `NO_PARENT` are the top-level rows."""
        order, parents = self._by_parent
        wanted = np.atleast_1d(np.asarray(rows, np.int64))
        first = np.searchsorted(parents, wanted)
        counts = np.searchsorted(parents, wanted, side="right") - first
        return np.asarray(order[np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())])

    def with_contents(self, rows: ArrayLike) -> Ints:
        """The rows and all that they contain, containers first."""
        levels = [np.atleast_1d(np.asarray(rows, np.int64))]
        while len(levels[-1]):
            levels.append(self.children(levels[-1]))
        return np.concatenate(levels)

    def containers(self, row: int) -> list[int]:
        """Outermost first."""
        chain: list[int] = []
        while (row := int(self.parent[row])) != NO_PARENT:
            chain.insert(0, row)
        return chain

    def move(self, rows: Ints, local_position: ArrayLike, local_rotation: ArrayLike) -> Ints:
        """Set local poses and return every row that moved. The cost follows their contents alone."""
        self.position[rows] = self.local_position[rows] = local_position
        self.rotation[rows] = self.local_rotation[rows] = local_rotation
        moved = self.with_contents(rows)
        for depth in np.unique(self.depth[moved]):
            if depth:
                self._compose(moved[self.depth[moved] == depth])
        return moved

    @cached_property
    def _by_parent(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.parent, kind="stable")
        return order, self.parent[order]

    def _depths(self) -> Ints:
        depth = np.zeros(len(self), np.int64)
        rows = np.flatnonzero(self.parent != NO_PARENT)
        above = self.parent[rows]
        for _ in range(MAX_NESTING):
            depth[rows] += 1
            above = self.parent[above]
            rows, above = rows[above != NO_PARENT], above[above != NO_PARENT]
        if len(rows):
            raise InputError(
                f"containers form a cycle here, or nest past the limit of {MAX_NESTING} deep",
                *self.source(int(rows[0])),
            )
        return depth

    def _compose(self, rows: Ints) -> None:
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = rows[start : start + _BLOCK_ROWS]
            parents = self.parent[block]
            turn = self.rotation.take(parents, axis=0)
            offsets = np.einsum("nij,nj->ni", turn, self.local_position.take(block, axis=0))
            self.position[block] = self.position.take(parents, axis=0) + offsets
            self.rotation[block] = turn @ self.local_rotation.take(block, axis=0)
