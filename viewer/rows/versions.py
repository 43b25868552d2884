"""Pairs the rows of two versions of a document, between which anything may have been done to the files."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.geometry.arrays import Bools, Ints
from viewer.rows.matching import UNPAIRED, Columns, Matching, Pairing, digest, rounded
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import NO_ID, RowTable
from viewer.rows.text_column import TextColumn

#: Under the last digit that any of the formats is written with, and over the error of a float32 within a tile.
SAME_PLACE = 5e-4
#: Numbers that count from another origin are rounded anew, to six digits at worst.
SAME_PLACE_IN_ANOTHER_FILE = 0.011
SAME_TURN = 1e-4
#: How far a row without an id is followed when nothing else speaks for it.
REACH = 100.0
_ANYWHERE = 1e7
_FEWEST_RENUMBERED = 3


class Version:
    """One side of a comparison: a table, with the columns that its rows are told by.

    Only rows `among` take part. `aliases` gives the files that go by the names of the other side's.
    """

    def __init__(self, table: RowTable, among: Bools, is_listed: Bools, aliases: Mapping[Path, Path]) -> None:
        placements = table.placements
        self.table, self.among, self.id, self.parent = table, among, table.id, placements.parent
        self.file = _numbers([TextColumn(placements.file, [str(aliases.get(file, file)) for file in placements.files])])
        self.name = _numbers([placements.name])
        #: A row that the game has stopped loading is as good as removed, so it pairs only with its like.
        self.is_listed = is_listed.astype(np.int64)
        self.place = _numbers(rounded(placements.local_position, SAME_PLACE))
        self.turn = _numbers(rounded(placements.local_rotation.reshape(-1, 9), 10 * SAME_TURN))
        self.values = _numbers([self.name, *(table.fields[name] for name in sorted(table.fields))])
        #: The container's row in the new version; `NO_ID` until that is paired.
        self.home = np.where(self.parent == NO_PARENT, NO_PARENT, NO_ID)
        #: 0 for a row whose id says nothing of which it is, and otherwise `NO_ID`.
        self.if_nameless = np.where(self.id == NO_ID, 0, NO_ID)

    @property
    def any_id(self) -> Ints:
        """Having no id is one more thing to have in common."""
        return np.maximum(self.id, NO_ID + 1)

    @property
    def if_housed(self) -> Ints:
        return np.where(self.home == NO_ID, NO_ID, 0)

    @property
    def shared_id(self) -> Ints:
        """A negative id is private to its file."""
        return np.where(self.id > 0, self.id, NO_ID)

    @property
    def if_alone(self) -> Ints:
        """0 for the only row of its name in its file."""
        _, sort, counts = np.unique(digest([self.file, self.name]), return_inverse=True, return_counts=True)
        return np.where(counts[sort] == 1, 0, NO_ID)


def match_versions(old: Version, new: Version) -> Matching:
    """Rows pair by the strongest evidence first: containers, and then their contents, a level at a time."""
    matcher = _Matcher(old, new)
    while matcher.pair_level():
        pass
    # What was taken out of a container that is gone.
    matcher.pair(lambda v: [v.file, v.name, v.id], _ANYWHERE)
    matcher.pair(lambda v: [v.name, v.shared_id], _ANYWHERE)
    matching = matcher.pairing.matching(SAME_PLACE, SAME_TURN)
    is_recounted = matching.rehoused | (old.file[matching.old_rows] != new.file[matching.new_rows])
    return replace(matching, same_place=np.where(is_recounted, SAME_PLACE_IN_ANOTHER_FILE, SAME_PLACE))


class _Matcher:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self.pairing = Pairing(old.table, new.table, (old.among, new.among))

    def pair_level(self) -> bool:
        """Pair rows whose containers are paired. Returns whether that gave others a paired container."""
        pair = self.pair
        # Each key lists what two rows must share; with a reach, the nearest such rows pair. First, those left alone.
        pair(lambda v: [v.home, v.file, v.any_id, v.place, v.turn, v.values])
        pair(lambda v: [v.home, v.file, v.name, v.id, v.place])
        # Rows that changed places keep their ids between them, and rows that were renumbered do not.
        pair(lambda v: [v.if_housed, v.file, v.name, v.id, self._ids_left_of_its_name(v)], _ANYWHERE)
        # Those that stand where they stood, with another id or in another file.
        pair(lambda v: [v.home, v.file, v.place, v.turn, v.values])
        pair(lambda v: [v.home, v.file, v.name, v.place, self._if_somewhere(v)])
        pair(lambda v: [v.home, v.any_id, v.place, v.turn, v.values])
        pair(lambda v: [v.if_housed, v.values], SAME_PLACE_IN_ANOTHER_FILE * 2)
        pair(lambda v: [v.if_housed, v.name], SAME_PLACE_IN_ANOTHER_FILE * 2)
        # Those that moved: by id, and without one by nearness, by their line, or as the only one of their name.
        self._distrust_renumbered()
        for reach in (_ANYWHERE, None):
            pair(lambda v: [v.if_housed, v.file, v.name, v.id], reach)
            pair(lambda v: [v.if_housed, v.name, v.shared_id], reach)
        for likeness in (lambda v: v.values), (lambda v: v.name):
            pair(lambda v, like=likeness: [v.home, v.file, v.if_nameless, like(v)], REACH)  # type: ignore[misc]
        pair(lambda v: [v.if_housed, v.file, v.name, v.if_nameless, self._row_above(v)])
        pair(lambda v: [v.if_housed, v.file, v.name, v.if_nameless, v.if_alone])
        pair(lambda v: [v.if_housed, v.name, v.if_nameless, v.values], REACH)
        # Those that have another name: by id, or by their line and place.
        pair(lambda v: [v.if_housed, v.file, np.where(v.if_nameless == NO_ID, v.id, NO_ID)])
        pair(lambda v: [v.home, v.file, v.if_nameless, v.place, v.turn, self._row_above(v)])
        return self._house()

    def pair(self, key: Callable[[Version], list[Ints]], reach: float | None = None) -> None:
        pairing = self.pairing
        if len(pairing.removed) and len(pairing.added):
            old_key, new_key = ([c[self._left(v)] for c in (*key(v), v.is_listed)] for v in (self._old, self._new))
            pairing.where(old_key, new_key, reach)

    def _left(self, version: Version) -> Ints:
        return self.pairing.removed if version is self._old else self.pairing.added

    def _partners(self, version: Version) -> Ints:
        """Each row's number in the new version, if it is paired, and one more `UNPAIRED` for `NO_PARENT`."""
        successor = self.pairing.successor
        if version is self._old:
            return successor
        numbers = np.full(len(version.id) + 1, UNPAIRED)
        numbers[successor] = successor
        return numbers

    def _house(self) -> bool:
        is_news = False
        for version in self._old, self._new:
            container = self._partners(version)[version.parent]
            home = np.where(container == UNPAIRED, version.home, container)
            # The contents of what takes no part, such as another file's building, stand by themselves.
            home[(version.parent != NO_PARENT) & ~version.among[version.parent]] = NO_PARENT
            is_news |= not np.array_equal(home[self._left(version)], version.home[self._left(version)])
            version.home = home
        return is_news

    def _ids_left_of_its_name(self, version: Version) -> Ints:
        """A number that stands for the ids of the unpaired rows of each row's file and name."""
        left, sums = self._left(version), np.zeros(len(version.id), np.int64)
        _, sort = np.unique(digest([version.file[left], version.name[left]]), return_inverse=True)
        totals = np.zeros(len(left), np.int64)
        np.add.at(totals, sort, _numbers([version.id[left]]))
        sums[left] = totals[sort]
        return sums

    def _if_somewhere(self, version: Version) -> Ints:
        """0 unless a row has an id and no place, since any number of rows are nowhere."""
        return np.where(version.table.placements.placed, 0, version.if_nameless)

    def _row_above(self, version: Version) -> Ints:
        """The nearest paired row before each in its file: a line that was edited where it stands keeps that."""
        partners = self._partners(version)
        above = np.maximum.accumulate(np.where(partners[:-1] == UNPAIRED, -1, np.arange(len(version.id))))
        return np.where(version.file[above] == version.file, partners[above], UNPAIRED)

    def _distrust_renumbered(self) -> None:
        """Let rows pair by nearness in a file where more were renumbered in place than are left to pair."""
        old, new, successor = self._old, self._new, self.pairing.successor
        paired = np.flatnonzero(successor != UNPAIRED)
        renumbered = new.file[successor[paired]][old.id[paired] != new.id[successor[paired]]]
        for file, count in zip(*np.unique(renumbered, return_counts=True), strict=True):
            left = (new.file[self.pairing.added] == file) & (new.home[self.pairing.added] != NO_ID)
            if count >= max(_FEWEST_RENUMBERED, left.sum()):
                for version in old, new:
                    version.if_nameless[version.file == file] = 0


def _numbers(columns: Columns) -> Ints:
    return digest(columns).view(np.int64)
