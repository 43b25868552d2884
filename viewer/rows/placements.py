"""Things that stand somewhere, as columns of arrays: there is no Python object for a row."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NESTING, check_placement_count
from viewer.geometry.arrays import BLOCK_ROWS, IDENTITY, Bools, Floats, Ints, triples, with_rows
from viewer.rows.text_column import TextColumn

NO_PARENT = -1


class Placements:
    """Local poses, and the world poses resolved from them, all in the axes of `frame`.

    A local position of NaN means that the row is nowhere, and so is all that it contains.
    Rotations are the matrices that the game uses, which need not be orthonormal. Line 0 means no line.
    Arrays that are passed in are kept, not copied, and nothing changes them.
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
        self.file: Ints = _column(file, (count,), np.int64)
        self.line: Ints = _column(line, (count,), np.int64)
        self.parent: Ints = _column(parent, (count,), np.int64)
        self.local_position: Floats = _column(triples(local_position), (count, 3), np.float64)
        self.local_rotation: Floats = _column(local_rotation, (count, 3, 3), np.float64)
        # Stored a component at a time, as `_compose` wants them.
        self.position = np.empty((3, count)).T
        self.rotation = np.empty((3, 3, count)).transpose(2, 0, 1)
        self.depth = self._depths()
        self._resolve()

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

    def with_containers(self, rows: Ints) -> Bools:
        """Which rows are these, or contain one of them."""
        found = np.zeros(len(self), bool)
        while len(rows):
            found[rows] = True
            rows = (parents := self.parent[rows])[parents != NO_PARENT]
        return found

    def containers(self, row: int) -> list[int]:
        """Outermost first."""
        chain: list[int] = []
        while (row := int(self.parent[row])) != NO_PARENT:
            chain.insert(0, row)
        return chain

    def outermost(self, rows: Ints) -> Ints:
        """Those of the rows that none of the others contains, in the order given."""
        return rows[~np.isin(rows, self.with_contents(self.children(rows)))]

    def moved(self, rows: Ints, local_position: ArrayLike, local_rotation: ArrayLike) -> Placements:
        """The same rows with new local poses for these. Only they and their contents are resolved again."""
        after, moved = copy.copy(self), np.unique(self.with_contents(rows))
        after.local_position = with_rows(self.local_position, rows, local_position)
        after.local_rotation = with_rows(self.local_rotation, rows, local_rotation)
        after.position = self.position.copy("K")
        after.position[moved] = after.local_position[moved]
        # Rotations are three quarters of what there is to copy, and most moves leave them alone.
        if turns := after.local_rotation is not self.local_rotation:
            after.rotation = self.rotation.copy("K")
            after.rotation[moved] = after.local_rotation[moved]
        depths = self.depth[moved]
        for depth in range(1, int(depths.max(initial=0)) + 1):
            after._compose(moved[depths == depth], with_rotations=turns)
        return after

    def in_files(self, files: Iterable[Path]) -> Bools:
        wanted = set(files)
        return np.asarray(np.array([file in wanted for file in self.files] or [False])[self.file])

    @cached_property
    def _by_parent(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.parent, kind="stable")
        return order, self.parent[order]

    def _depths(self) -> Ints:
        depth = np.zeros(len(self), np.int8)
        rows = np.flatnonzero(self.parent != NO_PARENT)
        above = self.parent[rows]
        for _ in range(MAX_NESTING):
            depth[rows] += 1
            above = self.parent[above]
            deeper = np.flatnonzero(above != NO_PARENT)
            rows, above = rows[deeper], above[deeper]
        if len(rows):
            raise InputError(
                f"containers form a cycle here, or nest past the limit of {MAX_NESTING} deep",
                *self.source(int(rows[0])),
            )
        return depth

    def _resolve(self) -> None:
        # Containers nearly always come first in a file, and then each block can be finished while it is at hand.
        in_order = bool((self.parent < np.arange(len(self))).all())
        step = BLOCK_ROWS if in_order else max(len(self), 1)
        for start in range(0, len(self), step):
            block = slice(start, start + step)
            self.position[block], self.rotation[block] = self.local_position[block], self.local_rotation[block]
            depths = self.depth[block]
            for depth in range(1, int(depths.max()) + 1):
                self._compose(np.flatnonzero(depths == depth) + start)

    def _compose(self, rows: Ints, *, with_rotations: bool = True) -> None:
        """Turns rows that hold their local pose into world poses. Their parents are done already."""
        position, rotation, parents = self.position.T, self.rotation.transpose(1, 2, 0), self.parent[rows]
        turn = rotation.take(parents, axis=2)
        offsets = np.einsum("ijn,jn->in", turn, position.take(rows, axis=1))
        position[:, rows] = position.take(parents, axis=1) + offsets
        if with_rotations:
            rotation[:, :, rows] = np.einsum("ijn,jkn->ikn", turn, rotation.take(rows, axis=2))


def _column(values: ArrayLike, shape: tuple[int, ...], kind: type[np.generic]) -> NDArray[Any]:
    """A whole column is taken over as it is, since copying a million rows costs as much as resolving them."""
    array = np.asarray(values, kind)
    return array if array.shape == shape and array.flags.writeable else np.full(shape, array)
