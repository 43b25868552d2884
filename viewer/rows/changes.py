"""What differs between two versions of a document."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from viewer.geometry.arrays import Bools, Floats, Ints, unit
from viewer.rows.document import Document
from viewer.rows.matching import UNPAIRED, Matching, digest
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import NO_ID, RowTable, Shape
from viewer.rows.text_column import TextColumn
from viewer.rows.versions import SAME_PLACE, Version, match_versions

FILE, ID, NAME, CONTAINER, SHAPE = "file", "id", "name", "container", "shape"

_NUMBER = re.compile(r"(?<![\w.])([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)(?![\w.])", re.ASCII)


class ChangeKind(StrEnum):
    MOVED = "moved"
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


@dataclass(frozen=True)
class Change:
    """What became of one row. `distance` and `turn_deg` are None unless it stands somewhere in both versions."""

    kind: ChangeKind
    old_row: int | None
    new_row: int | None
    distance: float | None = None
    turn_deg: float | None = None
    #: What else differs.
    fields: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Changes:
    """The rows that differ, as columns: `old_rows` and `new_rows` have `UNPAIRED` for a side that lacks the row.

    They are rows of the matching's tables, which start with the documents' own. They come in the order of the files.
    """

    old: Document
    new: Document
    matching: Matching
    old_rows: Ints
    new_rows: Ints
    is_moved: Bools
    #: For each name of something besides the pose, the changes in which it differs.
    differs: Mapping[str, Bools]

    @classmethod
    def between(
        cls,
        old: Document,
        new: Document,
        aliases: Mapping[Path, Path] | None = None,
        files: tuple[set[Path], set[Path]] | None = None,
    ) -> Self:
        """`aliases` gives the new names of old files, and `files` those of each side whose rows are compared."""
        was = _version(old, new, files and files[0], aliases or {})
        now = _version(new, old, files and files[1], {})
        matching = match_versions(was, now)
        ours, theirs, moved = matching.old_rows, matching.new_rows, matching.moved()
        differs = {
            FILE: was.file[ours] != now.file[theirs],
            ID: was.id[ours] != now.id[theirs],
            NAME: was.name[ours] != now.name[theirs],
            CONTAINER: matching.rehoused,
            SHAPE: _reshaped(matching, moved),
        }
        for name in dict.fromkeys([*now.table.fields, *was.table.fields]):
            before, after = field_of(was.table, name).at(ours), field_of(now.table, name).at(theirs)
            reworded = _reworded(before, after, is_new_column=(name in was.table.fields) != (name in now.table.fields))
            differs[name] = reworded | differs.get(name, False)
        return cls._of(old, new, matching, moved, differs)

    @classmethod
    def of_poses(cls, document: Document, matching: Matching) -> Self:
        """Between two sets of one document's rows, which are not expected to agree in anything but where they are."""
        return cls._of(document, document, matching, matching.moved(), {})

    @classmethod
    def _of(cls, old: Document, new: Document, matching: Matching, moved: Bools, differs: dict[str, Bools]) -> Self:
        pairs, removed, added = np.flatnonzero(np.any([moved, *differs.values()], 0)), matching.removed, matching.added
        old_rows = np.concatenate([matching.old_rows[pairs], removed, np.full(len(added), UNPAIRED)])
        new_rows = np.concatenate([matching.new_rows[pairs], np.full(len(removed), UNPAIRED), added])
        # A removed row is listed after what the row before it has become.
        kept = np.maximum.accumulate(np.where(matching.successor == UNPAIRED, -1, np.arange(len(matching.successor))))
        order = np.argsort(np.where(new_rows == UNPAIRED, matching.successor[kept[old_rows]], new_rows), kind="stable")
        if old is new:
            # A copy may have thousands of rows of its own, which would bury the few that disagree.
            order = np.r_[: len(pairs), len(pairs) + len(removed) : len(order), len(pairs) : len(pairs) + len(removed)]

        def column(of_pairs: Bools) -> Bools:
            return np.concatenate([of_pairs[pairs], np.zeros(len(removed) + len(added), bool)])[order]

        differing = {name: column(each) for name, each in differs.items() if each.any()}
        return cls(old, new, matching, old_rows[order], new_rows[order], column(moved), differing)

    @property
    def is_with_copy(self) -> bool:
        """Whether the two sides are one document's rows and their counterpart, rather than two versions."""
        return self.old is self.new

    def __len__(self) -> int:
        return len(self.old_rows)

    def __iter__(self) -> Iterator[Change]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Change:
        old_row, new_row = int(self.old_rows[index]), int(self.new_rows[index])
        if new_row == UNPAIRED:
            return Change(ChangeKind.REMOVED, old_row, None)
        if old_row == UNPAIRED:
            return Change(ChangeKind.ADDED, None, new_row)
        old, new = self.matching.old.placements, self.matching.new.placements
        fields = tuple(name for name, differs in self.differs.items() if differs[index])
        kind = ChangeKind.MOVED if self.is_moved[index] else ChangeKind.CHANGED
        if not (old.is_placed(old_row) and new.is_placed(new_row)):
            return Change(kind, old_row, new_row, fields=fields)
        if kind is ChangeKind.CHANGED:
            return Change(kind, old_row, new_row, 0.0, 0.0, fields)
        distance = float(np.linalg.norm(new.position[new_row] - old.position[old_row]))
        return Change(kind, old_row, new_row, distance, _turn_deg(old.rotation[old_row], new.rotation[new_row]), fields)

    @cached_property
    def kinds(self) -> Mapping[ChangeKind, Bools]:
        """The changes of each kind."""
        added, removed = self.old_rows == UNPAIRED, self.new_rows == UNPAIRED
        changed = ~(added | removed | self.is_moved)
        return dict(zip(ChangeKind, (self.is_moved, added, removed, changed), strict=True))

    @cached_property
    def leader(self) -> Ints:
        """For each change, the one that a person would count it with, which is mostly itself.

        Contents come and go with their container, a line that the game places several times is edited once, and so
        is the name of a file.
        """
        leader = np.arange(len(self))
        sort = digest([each.astype(np.int64) for each in (*self.kinds.values(), *self.differs.values())]).view(np.int64)
        only_file = ~np.any([self.is_moved, *(d for name, d in self.differs.items() if name != FILE)], axis=0)
        lines = [sort]
        for table, rows in (self.matching.old, self.old_rows), (self.matching.new, self.new_rows):
            index_of = np.full(len(table) + 1, UNPAIRED)
            index_of[rows] = np.where(rows == UNPAIRED, UNPAIRED, np.arange(len(self)))
            container = index_of[np.append(table.placements.parent, NO_PARENT)[rows]]
            follows = only_file & (container != UNPAIRED) & (sort[container] == sort)
            leader[follows] = container[follows]
            lines.append(np.append(_line_numbers(table), 0)[rows])
        _, first, twin = np.unique(digest(lines), return_index=True, return_inverse=True)
        leader = first[twin][leader]
        for renamed in self._by_renamed_file(only_file & self.kinds[ChangeKind.CHANGED]):
            leader[renamed] = renamed[0]
        while not np.array_equal(leader, leader[leader]):
            leader = leader[leader]
        return leader

    def _by_renamed_file(self, among: Bools) -> Iterator[Ints]:
        """Some of the changes, in groups that went from a file that is gone to one that is new."""
        old, new, indices = self.matching.old.placements, self.matching.new.placements, np.flatnonzero(among)
        files = np.column_stack([old.file[self.old_rows[indices]], new.file[self.new_rows[indices]]])
        for was, now in np.unique(files, axis=0).tolist():
            if old.files[was] not in new.files and new.files[now] not in old.files:
                yield indices[(files == (was, now)).all(axis=1)]

    @cached_property
    def leading(self) -> Ints:
        """The changes that a person would count."""
        return np.flatnonzero(self.leader == np.arange(len(self)))

    @cached_property
    def followers(self) -> Ints:
        """How many others go with each change."""
        return np.bincount(self.leader, minlength=len(self)) - 1

    def tally(self) -> dict[ChangeKind, int]:
        return {kind: count for kind, are in self.kinds.items() if (count := int(are[self.leading].sum()))}


def field_of(table: RowTable, name: str) -> TextColumn:
    """A table that lacks a field has it blank."""
    return table.fields.get(name) or TextColumn.repeated("", len(table))


def plain(text: str) -> tuple[str | Decimal, ...]:
    """A text as its words and the values of its numbers, so that 1.50 is 1.5."""
    return tuple(Decimal(piece) if odd % 2 else piece for odd, piece in enumerate(_NUMBER.split(text.strip())))


def _version(document: Document, other: Document, files: set[Path] | None, aliases: Mapping[Path, Path]) -> Version:
    table = document.compared_with(other)
    among = np.ones(len(table), bool) if files is None else table.placements.in_files(files)
    numbers = np.arange(len(table))
    return Version(table, among, np.isin(numbers, document.all_rows) | (numbers >= len(document.rows)), aliases)


def _reworded(old: TextColumn, new: TextColumn, *, is_new_column: bool) -> Bools:
    """For each pair, whether a field says something else. Zero in a column that the other side lacks says nothing."""
    blank = "0" if is_new_column else ""
    differs = digest([old]) != digest([new])
    suspects = np.flatnonzero(differs)
    pairs, sort = np.unique(np.column_stack([old.codes, new.codes])[suspects], axis=0, return_inverse=True)
    verdicts = [plain(old.values[was] or blank) != plain(new.values[now] or blank) for was, now in pairs.tolist()]
    differs[suspects] = np.array(verdicts, bool)[sort.ravel()]
    return np.asarray(differs)


def _reshaped(matching: Matching, moved: Bools) -> Bools:
    """For each pair, whether the shape that it is written with differs, other than by going along with it."""
    old, new = matching.old, matching.new
    old_shapes, new_shapes = ({row: s for row, s in each.shapes.items() if not s.is_derived} for each in (old, new))
    differs = np.isin(matching.old_rows, list(old_shapes)) | np.isin(matching.new_rows, list(new_shapes))
    for pair in np.flatnonzero(differs).tolist():
        ours, theirs = int(matching.old_rows[pair]), int(matching.new_rows[pair])
        was, now = old_shapes.get(ours), new_shapes.get(theirs)
        if was and now and [*map(len, was.rings)] == [*map(len, now.rings)]:
            guesses = [_corners(was)]
            if moved[pair]:
                offsets = guesses[0] - old.placements.position[ours]
                turn = new.placements.rotation[theirs] @ old.placements.rotation[ours].T
                guesses += [new.placements.position[theirs] + each for each in (offsets, offsets @ turn.T)]
            differs[pair] = not any((np.abs(guess - _corners(now)) <= SAME_PLACE).all() for guess in guesses)
    return differs


def _corners(shape: Shape) -> Floats:
    return np.vstack(shape.rings)


def _line_numbers(table: RowTable) -> Ints:
    """A number for each row that its other placings share: its file, its line, and its place on the line."""
    placements, rows = table.placements, np.arange(len(table))
    line = digest([placements.file, np.where(placements.line > 0, placements.line, -1 - rows)]).view(np.int64)
    line_start = np.maximum.accumulate(np.where(np.diff(line, prepend=NO_ID) != 0, rows, 0))
    return digest([line, rows - line_start, placements.name]).view(np.int64)


def _turn_deg(old: Floats, new: Floats) -> float:
    """The angle between two rotations. A game's matrices may be scaled, so their axes are compared at length 1."""
    chord = float(np.linalg.norm(unit(old.T) - unit(new.T)))
    return float(np.degrees(2 * np.arcsin(min(chord / np.sqrt(8), 1.0))))
