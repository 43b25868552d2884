"""Pairs the rows of two tables by what they are, and says what differs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.table import NO_ID, RowTable
from viewer.rows.text_column import TextColumn

UNPAIRED = -1

#: What must be equal for two rows to pair, for the given rows of a table. A row with `NO_ID` in it does not pair.
Key = Callable[[RowTable, Ints], Sequence[Ints | TextColumn]]


@dataclass(frozen=True, eq=False)
class Matching:
    """Row `old_rows[i]` of the old table is row `new_rows[i]` of the new. `removed` and `added` have no partner."""

    old: RowTable
    new: RowTable
    old_rows: Ints
    new_rows: Ints
    removed: Ints
    added: Ints

    @cached_property
    def successor(self) -> Ints:
        """For each old row, its new one or `UNPAIRED`. One more entry at the end serves for `NO_PARENT`."""
        successor = np.full(len(self.old) + 1, UNPAIRED, np.int64)
        successor[self.old_rows] = self.new_rows
        return successor

    def follow(self, rows: Iterable[int]) -> tuple[int, ...]:
        """What old rows have become, leaving out those that are gone."""
        return tuple(int(self.successor[row]) for row in rows if self.successor[row] != UNPAIRED)

    def moved(self, same_place: float = 1e-7, same_turn: float = 1e-9) -> Bools:
        """For each pair, whether it stands or faces otherwise. Going along with its container does not count."""
        old, new, ours, theirs = self.old.placements, self.new.placements, self.old_rows, self.new_rows
        differs = np.zeros(len(old) + 1, bool)
        differs[ours] = _apart(old.position[ours], new.position[theirs], same_place)
        differs[ours] |= _apart(old.rotation[ours], new.rotation[theirs], same_turn)
        own_doing = _apart(old.local_position[ours], new.local_position[theirs], same_place)
        own_doing |= _apart(old.local_rotation[ours], new.local_rotation[theirs], same_turn)
        return np.asarray(differs[ours] & (own_doing | ~differs[old.parent[ours]]))

    def changed(self) -> Bools:
        """For each pair, whether its file, id, name, container or a field differs."""
        names = sorted(self.old.fields.keys() & self.new.fields.keys())

        def digest(table: RowTable, rows: Ints) -> NDArray[np.uint64]:
            return _digest([*_identity(table, rows), *(table.fields[name].at(rows) for name in names)])

        rehoused = (
            self.successor[self.old.placements.parent[self.old_rows]] != self.new.placements.parent[self.new_rows]
        )
        return np.asarray(rehoused | (digest(self.old, self.old_rows) != digest(self.new, self.new_rows)))


@dataclass(frozen=True, eq=False)
class Counterpart:
    """Another copy of a document's rows that is open with them. The copy's are the matching's old rows."""

    title: str
    matching: Matching


def match(
    old: RowTable, new: RowTable, among: tuple[Bools, Bools] | None = None, keys: Sequence[Key] | None = None
) -> Matching:
    """Each key in turn pairs what the ones before it left. Of rows with equal keys, the first pairs with the first."""
    removed, added = map(np.flatnonzero, among or (np.ones(len(old), bool), np.ones(len(new), bool)))
    old_rows, new_rows = [removed[:0]], [added[:0]]
    for key in keys or (_unchanged, _same_id, _same_place, _same_name):
        ours, theirs = _pair(key(old, removed), key(new, added))
        old_rows.append(removed[ours])
        new_rows.append(added[theirs])
        removed, added = np.delete(removed, ours), np.delete(added, theirs)
    order = np.argsort(paired := np.concatenate(old_rows))
    return Matching(old, new, paired[order], np.concatenate(new_rows)[order], removed, added)


def by_number(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    """The key for two tables that are known to have the same rows in the same order."""
    return [rows]


def rounded(positions: Floats, step: float) -> list[Ints]:
    """Positions as three columns of a key."""
    return list(np.nan_to_num(positions / step).clip(-1e18, 1e18).round().astype(np.int64).T)


def _file(table: RowTable, rows: Ints) -> TextColumn:
    return TextColumn(table.placements.file[rows], [str(file) for file in table.placements.files])


def _identity(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    # Having no id is one more thing to have in common.
    return [_file(table, rows), np.maximum(table.id[rows], NO_ID + 1), table.placements.name.at(rows)]


def _unchanged(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    return [*_identity(table, rows), *rounded(table.placements.position[rows], 1e-4)]


def _same_id(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    return [_file(table, rows), table.id[rows]]


def _same_place(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    return [table.placements.name.at(rows), *rounded(table.placements.position[rows], 0.1)]


def _same_name(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    """The last resort, for rows that have no id. Where several are alike it would only be a guess."""
    key: list[Ints | TextColumn] = [_file(table, rows), table.placements.name.at(rows)]
    _, likeness, counts = np.unique(_digest(key), return_inverse=True, return_counts=True)
    return [*key, np.where((table.id[rows] == NO_ID) & (counts[likeness] == 1), 0, NO_ID)]


def _pair(old_key: Sequence[Ints | TextColumn], new_key: Sequence[Ints | TextColumn]) -> tuple[Ints, Ints]:
    """The places in each of the rows that pair."""
    (ours, our_keys), (theirs, their_keys) = _sorted(old_key), _sorted(new_key)
    nth = np.arange(len(ours)) - np.searchsorted(our_keys, our_keys)
    wanted = np.searchsorted(their_keys, our_keys) + nth
    found = wanted < np.searchsorted(their_keys, our_keys, side="right")
    return ours[found], theirs[wanted[found]]


def _sorted(key: Sequence[Ints | TextColumn]) -> tuple[Ints, NDArray[np.uint64]]:
    digests = _digest(key)
    is_keyed = np.ones(len(digests), bool)
    for column in key:
        is_keyed &= isinstance(column, TextColumn) or column != NO_ID
    places = np.flatnonzero(is_keyed)
    places = places[np.argsort(digests[places], kind="stable")]
    return places, digests[places]


def _digest(columns: Sequence[Ints | TextColumn]) -> NDArray[np.uint64]:
    """One number for each row's values, since sorting by several columns is many times slower."""
    digest = np.zeros(1, np.uint64)
    for column in columns:
        if isinstance(column, TextColumn):
            column = np.array([*map(hash, column.values), 0], np.int64)[column.codes]
        digest = (digest ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        digest ^= digest >> np.uint64(29)
    return digest


def _apart(ours: Floats, theirs: Floats, tolerance: float) -> Bools:
    differs = (np.abs(ours - theirs) > tolerance) | (np.isnan(ours) != np.isnan(theirs))
    return np.asarray(differs.any(axis=tuple(range(1, ours.ndim))))
