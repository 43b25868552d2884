"""Pairs the rows of two tables by what they are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.assignment import nearest_pairs
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import NO_ID, RowTable
from viewer.rows.text_column import TextColumn

UNPAIRED = -1

#: Values that must be equal for two rows to pair, one for each row. A row with `NO_ID` among them does not pair.
Columns = Sequence[Ints | TextColumn]
#: Those of the given rows of a table.
Key = Callable[[RowTable, Ints], Columns]


@dataclass(frozen=True, eq=False)
class Matching:
    """Row `old_rows[i]` of the old table is row `new_rows[i]` of the new. `removed` and `added` have no partner.

    Coordinates within `same_place` of each other are the same, and so are rotations' elements within `same_turn`.
    """

    old: RowTable
    new: RowTable
    old_rows: Ints
    new_rows: Ints
    removed: Ints
    added: Ints
    same_place: float | Floats
    same_turn: float

    @cached_property
    def successor(self) -> Ints:
        """For each old row, its new one or `UNPAIRED`. One more entry at the end serves for `NO_PARENT`."""
        successor = np.full(len(self.old) + 1, UNPAIRED, np.int64)
        successor[self.old_rows] = self.new_rows
        return successor

    def follow(self, rows: Iterable[int]) -> tuple[int, ...]:
        """What old rows have become, leaving out those that are gone."""
        return tuple(int(self.successor[row]) for row in rows if self.successor[row] != UNPAIRED)

    def reversed(self) -> "Matching":
        """The same pairs, with the new table as the old."""
        sides = self.new, self.old, self.new_rows, self.old_rows, self.added, self.removed
        return Matching(*sides, self.same_place, self.same_turn)

    @cached_property
    def rehoused(self) -> Bools:
        """For each pair, whether it is in another container than it was."""
        was_in, is_in = self.old.placements.parent[self.old_rows], self.new.placements.parent[self.new_rows]
        return np.asarray((self.successor[was_in] != is_in) | ((was_in == NO_PARENT) != (is_in == NO_PARENT)))

    def moved(self) -> Bools:
        """For each pair, whether it stands or faces otherwise. Going along with its container does not count."""
        old, new, ours, theirs = self.old.placements, self.new.placements, self.old_rows, self.new_rows
        same_place, same_turn = self.same_place, self.same_turn
        differs = np.zeros(len(old) + 1, bool)
        differs[ours] = _apart(old.position[ours], new.position[theirs], same_place)
        differs[ours] |= _apart(old.rotation[ours], new.rotation[theirs], same_turn)
        own_doing = _apart(old.local_position[ours], new.local_position[theirs], same_place)
        own_doing |= _apart(old.local_rotation[ours], new.local_rotation[theirs], same_turn)
        return np.where(self.rehoused, differs[ours] & (own_doing | ~differs[old.parent[ours]]), own_doing)

    def changed(self) -> Bools:
        """For each pair, whether its file, id, name, container or a field is written otherwise."""
        names = sorted(self.old.fields.keys() & self.new.fields.keys())

        def written(table: RowTable, rows: Ints) -> NDArray[np.uint64]:
            return digest([*_identity(table, rows), *(table.fields[name].at(rows) for name in names)])

        return np.asarray(self.rehoused | (written(self.old, self.old_rows) != written(self.new, self.new_rows)))


@dataclass(frozen=True, eq=False)
class Counterpart:
    """Another copy of a document's rows that is open with them. The copy's are the matching's old rows."""

    title: str
    matching: Matching


class Pairing:
    """A matching in the making. Each step pairs some of what the steps before it left `removed` and `added`."""

    def __init__(self, old: RowTable, new: RowTable, among: tuple[Bools, Bools] | None = None) -> None:
        self.old, self.new = old, new
        self.removed, self.added = map(np.flatnonzero, among or (np.ones(len(old), bool), np.ones(len(new), bool)))
        #: As a `Matching` has it.
        self.successor = np.full(len(old) + 1, UNPAIRED, np.int64)

    def by(self, key: Key) -> Self:
        """Pair rows with equal keys, the first with the first."""
        return self.where(key(self.old, self.removed), key(self.new, self.added))

    def by_nearness(self, key: Key, reach: float) -> Self:
        """Pair rows with equal keys that stand within reach of each other, so that they have moved least."""
        return self.where(key(self.old, self.removed), key(self.new, self.added), reach)

    def where(self, old_key: Columns, new_key: Columns, reach: float | None = None) -> Self:
        """`by`, or with a reach `by_nearness`, given the keys of `removed` and of `added`."""
        if reach is None:
            ours, theirs = _in_order(old_key, new_key)
        else:
            places = self.old.placements.position[self.removed], self.new.placements.position[self.added]
            ours, theirs = _nearest(old_key, new_key, *places, reach)
        self.successor[self.removed[ours]] = self.added[theirs]
        self.removed, self.added = np.delete(self.removed, ours), np.delete(self.added, theirs)
        return self

    def matching(self, same_place: float = 1e-7, same_turn: float = 1e-9) -> Matching:
        ours = np.flatnonzero(self.successor != UNPAIRED)
        return Matching(self.old, self.new, ours, self.successor[ours], self.removed, self.added, same_place, same_turn)


def match(
    old: RowTable, new: RowTable, among: tuple[Bools, Bools] | None = None, keys: Sequence[Key] | None = None
) -> Matching:
    """The quick matching, which follows rows through an edit. It never guesses; `match_versions` does."""
    pairing = Pairing(old, new, among)
    for key in keys or (_unchanged, _same_id, _same_place, _same_name):
        pairing.by(key)
    return pairing.matching()


def by_number(table: RowTable, rows: Ints) -> list[Ints | TextColumn]:
    """The key for two tables that are known to have the same rows in the same order."""
    return [rows]


def rounded(positions: Floats, step: float) -> list[Ints]:
    """Positions as three columns of a key."""
    return list(np.nan_to_num(positions / step).clip(-1e18, 1e18).round().astype(np.int64).T)


def digest(columns: Columns) -> NDArray[np.uint64]:
    """One number for each row's values, since sorting by several columns is many times slower."""
    mixed = np.zeros(1, np.uint64)
    for column in columns:
        if isinstance(column, TextColumn):
            column = np.array([*map(hash, column.values), 0], np.int64)[column.codes]
        mixed = (mixed ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed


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
    _, likeness, counts = np.unique(digest(key), return_inverse=True, return_counts=True)
    return [*key, np.where((table.id[rows] == NO_ID) & (counts[likeness] == 1), 0, NO_ID)]


def _in_order(old_key: Columns, new_key: Columns) -> tuple[Ints, Ints]:
    """The places in each of the rows that pair."""
    (ours, our_keys), (theirs, their_keys) = _sorted(old_key), _sorted(new_key)
    nth = np.arange(len(ours)) - np.searchsorted(our_keys, our_keys)
    wanted = np.searchsorted(their_keys, our_keys) + nth
    found = wanted < np.searchsorted(their_keys, our_keys, side="right")
    return ours[found], theirs[wanted[found]]


def _nearest(old_key: Columns, new_key: Columns, was_at: Floats, is_at: Floats, reach: float) -> tuple[Ints, Ints]:
    """The places in each of the rows that pair. A row that is nowhere is near nothing."""
    ours, our_keys = _sorted([*old_key, np.where(np.isnan(was_at).any(axis=1), NO_ID, 0)])
    theirs, their_keys = _sorted([*new_key, np.where(np.isnan(is_at).any(axis=1), NO_ID, 0)])
    shared = np.intersect1d(our_keys, their_keys)
    edges = [keys.searchsorted(shared, side) for keys in (our_keys, their_keys) for side in ("left", "right")]
    is_lone = (edges[1] - edges[0] == 1) & (edges[3] - edges[2] == 1)
    mine, other = ours[edges[0][is_lone]], theirs[edges[2][is_lone]]
    is_near = np.linalg.norm(was_at[mine] - is_at[other], axis=1) <= reach
    pairs = [(mine[is_near], other[is_near])]
    for start, stop, their_start, their_stop in np.column_stack(edges)[~is_lone].tolist():
        mine, other = ours[start:stop], theirs[their_start:their_stop]
        rows, columns = nearest_pairs(was_at[mine], is_at[other], reach)
        pairs.append((mine[rows], other[columns]))
    return np.concatenate([pair[0] for pair in pairs]), np.concatenate([pair[1] for pair in pairs])


def _sorted(key: Columns) -> tuple[Ints, NDArray[np.uint64]]:
    digests = digest(key)
    is_keyed = np.ones(len(digests), bool)
    for column in key:
        is_keyed &= isinstance(column, TextColumn) or column != NO_ID
    places = np.flatnonzero(is_keyed)
    places = places[np.argsort(digests[places], kind="stable")]
    return places, digests[places]


def _apart(ours: Floats, theirs: Floats, tolerance: float | Floats) -> Bools:
    axes = tuple(range(1, ours.ndim))
    gaps = np.nan_to_num(np.abs(ours - theirs)).max(axis=axes, initial=0)
    return np.asarray((gaps > tolerance) | (np.isnan(ours) != np.isnan(theirs)).any(axis=axes))
