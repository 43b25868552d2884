"""An open document's changes, with all that the list and the maps show of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from viewer.changes.wording import ChangeText
from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import NORTH, Bools, Floats, Ints
from viewer.geometry.frames import COMPASS, FrameTree
from viewer.geometry.transform import Transform
from viewer.rows.changes import Changes
from viewer.rows.consequences import consequences
from viewer.rows.document import Document
from viewer.rows.matching import UNPAIRED
from viewer.rows.problems import Problem
from viewer.rows.selection import selection_of
from viewer.rows.table import RowTable

#: Problems by the change that they came or went with; None has those that no one change explains.
Blame = Mapping[int | None, Sequence[Problem]]


@dataclass(frozen=True, eq=False)
class Stances:
    """Where each change's row stands and faces on one side, in `compass`. NaN where it does not."""

    position: Floats
    forward: Floats

    @classmethod
    def of(cls, document: Document, table: RowTable, rows: Ints, tree: FrameTree) -> Self:
        placements, compass_from_world = table.placements, tree.transform(COMPASS, table.placements.frame)
        position, forward = np.full((2, len(rows), 3), np.nan)
        there = np.flatnonzero(rows != UNPAIRED)
        position[there] = compass_from_world.points(placements.position[rows[there]]) + _shift(document, tree)
        facing = there[np.array([kind.faces for kind in table.kinds])[table.kind[rows[there]]]]
        north = compass_from_world.inverse().directions(NORTH)
        forward[facing] = compass_from_world.directions(placements.rotation[rows[facing]] @ north)
        for index in np.flatnonzero(np.isnan(position[:, 0]) & np.isin(rows, list(table.shapes))).tolist():
            position[index] = compass_from_world.points(table.shapes[int(rows[index])].rings[0][0])
        return cls(position, forward)


@dataclass(frozen=True, eq=False)
class Comparison:
    """A value, made off the GUI thread. `current` is the change that the user has stepped to."""

    title: str
    changes: Changes
    coordinates: Coordinates
    tree: FrameTree
    old: Stances
    new: Stances
    #: For each change, the code of its group in the new table; `UNPAIRED` if the whole group is gone.
    group: Ints
    brought: Blame = field(default_factory=dict)
    cured: Blame = field(default_factory=dict)
    current: int | None = None
    _texts: dict[int, ChangeText] = field(default_factory=dict)

    @classmethod
    def of(cls, title: str, changes: Changes, coordinates: Coordinates, tree: FrameTree) -> Self:
        old, new = changes.matching.old, changes.matching.new
        codes = {name: code for code, name in enumerate(new.group.values)}
        old_groups = np.array([codes.get(name, UNPAIRED) for name in old.group.values], np.int64)[old.group.codes]
        groups = np.append(old_groups, UNPAIRED)[changes.old_rows], np.append(new.group.codes, 0)[changes.new_rows]
        was = Stances.of(changes.old, old, changes.old_rows, tree)
        now = Stances.of(changes.new, new, changes.new_rows, tree)
        changes.followers  # noqa: B018 - it is cached, and this is the thread to work it out on
        return cls(title, changes, coordinates, tree, was, now, np.where(changes.new_rows == UNPAIRED, *groups))

    def checked(self) -> Self:
        """The same, with the problems that the changes brought and cured."""
        changes = self.changes
        if changes.is_with_copy:
            return self
        brought, cured = consequences(changes.old.problems, changes.new.problems, changes)
        return replace(
            self,
            brought=_blamed(brought, changes.new, changes.new_rows, changes.leader),
            cured=_blamed(cured, changes.old, changes.old_rows, changes.leader),
        )

    @property
    def compass_from_world(self) -> Transform:
        return self.tree.transform(COMPASS, self.changes.new.placements.frame)

    def text(self, index: int) -> ChangeText:
        if index not in self._texts:
            self._texts[index] = ChangeText.of(self.changes, index, self.coordinates, self.tree)
        return self._texts[index]

    def points(self, indices: Ints) -> Floats:
        """Where some changes' rows were and are."""
        points = np.vstack([self.new.position[indices], self.old.position[indices]])
        return np.asarray(points[~np.isnan(points).any(axis=1)])

    def in_space_of(self, rows_here: Bools) -> Ints:
        """The leading changes of the groups that some of these new rows are in, such as those of one zone."""
        group, leading = self.changes.new.rows.group, self.changes.leading
        is_here = np.append(np.bincount(group.codes[rows_here], minlength=len(group.values)) > 0, True)
        return np.asarray(leading[is_here[self.group[leading].clip(max=len(group.values))]])

    def index_of(self, new_row: int | None) -> int | None:
        """The change that a row is counted with, if any."""
        found = self.changes.leader[self.changes.new_rows == new_row] if new_row is not None else []
        return int(found[0]) if len(found) else None


def _shift(document: Document, tree: FrameTree) -> Floats:
    """How far from their numbers a game shows its rows, as one that puts them in the middle of a tile does."""
    placements = document.placements
    plain = np.setdiff1d(np.flatnonzero(placements.placed)[-1000:], list(document.rows.shapes))
    if not len(plain) or (pose := document.pose_of(int(plain[-1]), tree)) is None:
        return np.zeros(3)
    return np.asarray(pose.position - tree.transform(COMPASS, placements.frame).points(placements.position[plain[-1]]))


def _blamed(problems: Sequence[Problem], document: Document, rows: Ints, leader: Ints) -> Blame:
    """Each problem goes to the change of its row, or else to that of the nearest container that has one."""
    change_of = dict(zip(rows.tolist(), leader.tolist(), strict=True)) if problems else {}
    blame: dict[int | None, list[Problem]] = {}
    for problem in problems:
        row = selection_of(problem.row).current
        chain = [] if row is None else [row, *reversed(document.placements.containers(row))]
        blame.setdefault(next((change_of[each] for each in chain if each in change_of), None), []).append(problem)
    return blame
