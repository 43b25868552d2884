"""Edits that take rows into a buildout's cells, outdoors or into another file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.swg.editing.parcels import Parcel, unused_ids
from viewer.games.swg.editing.poses import Changes, RowPose, pose_in
from viewer.games.swg.editing.tables import TableWriter
from viewer.games.swg.formats.rows import PlacementSheet
from viewer.games.swg.housing import RoomOf, rooms_after
from viewer.geometry.arrays import ORIGIN, Floats, Ints
from viewer.rows.placements import NO_PARENT

_CELL_TEMPLATE = "object/cell/cell.iff"


@dataclass(frozen=True)
class Home:
    """Where rows go in one `copy` of a file: into the cell `holder`, or outdoors.

    With a `new_room`, the holder is a building that has no row for that cell yet. Outdoors they follow the block of
    the row `below`, or else come last.
    """

    copy: int
    holder: int = NO_PARENT
    new_room: int = 0
    below: int = NO_PARENT


@dataclass(frozen=True)
class Arrival:
    """A parcel, its new home and its world pose there; with no pose its numbers stay. It `was` a row, or is new."""

    parcel: Parcel
    home: Home
    pose: RowPose | None
    was: int | None = None


class _ArrivingIds:
    """The ids of the rows that one edit brings into files."""

    def __init__(self, moving: Sequence[int]) -> None:
        self._moving, self._arrived = moving, {0}
        self._spare: dict[Path, Iterator[str]] = {}

    def spare(self, target: PlacementSheet) -> Iterator[str]:
        return self._spare.setdefault(target.path, unused_ids(target, self._moving))

    def instead_of(self, ids: Sequence[int], target: PlacementSheet) -> Iterator[str] | None:
        """New ids for a block whose own would clash in a file."""
        clashes = not self._arrived.isdisjoint(ids) or bool(np.isin(ids, target.rows.objid).any())
        self._arrived.update(ids)
        return self.spare(target) if clashes else None


class BuildoutWriter(TableWriter):
    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        once = self._once(rows)
        rows, rotation = rows[once], rotation[once]
        rooms, position = rooms_after(self._scene, rows, position[once])
        homes = {index: home for index, room in rooms.items() if (home := self._home_after(int(rows[index]), room))}
        if not homes:
            return ()
        stays = np.setdiff1d(np.arange(len(rows)), list(homes))
        arrivals = [self._moving(int(rows[at]), home, (position[at], rotation[at])) for at, home in homes.items()]
        return [*self.set_pose(rows[stays], position[stays], rotation[stays]), *self.deliver(arrivals)]

    def home_in(self, room: RoomOf) -> Home:
        copy, cell = int(self._assembly.copy_index[room.building]), self._scene.cell_of(*room)
        return Home(copy, room.building, room.number) if cell is None else Home(copy, cell)

    def move_below(self, rows: Sequence[int], container: int) -> Iterator[Splice]:
        """Put these rows, unchanged, just below a container in the same file."""
        lines = [self._text_of(row) for row in sorted(rows)]
        yield self._texts[self._sheet(container).path].inserting_after(self._line(container), lines)
        yield from self.remove_lines(rows)

    def move_into(self, rows: Ints, cell: int, *, keep_numbers: bool = False) -> Iterator[Splice]:
        """Put rows in a cell, in whichever file that is. They keep their world poses, or else their numbers."""
        assembly, rows = self._assembly, rows[self._once(rows)]
        if assembly.is_cell[self._placements.with_contents(rows)].any():
            raise InputError("a building or a cell cannot go into a cell: the server stops with a fatal error")
        home = Home(int(assembly.copy_index[cell]), cell)
        return self.deliver(
            [self._moving(row, home, None if keep_numbers else self._pose(row)) for row in rows.tolist()]
        )

    def move_outdoors(self, rows: Ints, target: int | None = None) -> Iterator[Splice]:
        """Put rows at the top level of their own files, or at the end of another copy. They keep their world poses."""
        if self._assembly.is_cell[rows := rows[self._once(rows)]].any():
            raise InputError("a cell has to stay in its building")
        homes = {row: self._outside(row) if target is None else Home(target) for row in rows.tolist()}
        return self.deliver([self._moving(row, home, self._pose(row)) for row, home in homes.items()])

    def deliver(self, arrivals: Sequence[Arrival]) -> Iterator[Splice]:
        """Write parcels into their homes, and take out the rows that they were. Those keep ids that do not clash."""
        leaving = {row for each in arrivals if each.was is not None for row in self._assembly.block(each.was)}
        ids = _ArrivingIds(self._assembly.rows.objid[list(leaving)].tolist())
        by_home: dict[Home, list[Arrival]] = {}
        for arrival in arrivals:
            by_home.setdefault(arrival.home, []).append(arrival)
        # Homes can end on one line, and what follows a new cell or an outdoor row is no longer in the cell above.
        for home in sorted(
            by_home, key=lambda home: (home.holder == NO_PARENT, home.new_room, home.below == NO_PARENT)
        ):
            yield self._insertion(home, by_home[home], leaving, ids)
        yield from self.remove_lines(sorted(leaving))

    def _insertion(self, home: Home, arrivals: Iterable[Arrival], leaving: set[int], ids: _ArrivingIds) -> Splice:
        copy, lines = self._assembly.copies[home.copy], []
        target, corner = copy.sheet, copy.corner if home.holder == NO_PARENT else ORIGIN
        link = self._link_to(home.holder)
        if home.new_room:
            cell = {"objid": next(ids.spare(target)), "container": link["container"], "cell_index": str(home.new_room)}
            lines += Parcel.new(target, _CELL_TEMPLATE).lines_for(target, cell, None)
            link = {"container": cell["objid"], "cell_index": cell["cell_index"]}
        for each in arrivals:
            pose = each.parcel.posed(pose_in(self._placements, home.holder, corner, each.pose)) if each.pose else {}
            if each.was is None:
                spare_ids: Iterator[str] | None = ids.spare(target)
            else:
                spare_ids = None if self._sheet(each.was) is target else ids.instead_of(each.parcel.ids, target)
            lines += each.parcel.lines_for(target, {**pose, **link}, spare_ids)
        text, above = self._texts[target.path], max(home.holder, home.below)
        staying = [] if above == NO_PARENT else [row for row in self._assembly.block(above) if row not in leaving]
        after = self._line(max(staying)) if staying else text.line_count
        vacated = {self._line(row) for row in leaving if self._sheet(row) is target}
        while after in vacated:
            after -= 1
        return text.inserting_after(after, lines)

    def _link_to(self, holder: int) -> Changes:
        if holder == NO_PARENT:
            return {"container": "0", "cell_index": "0"}
        written = self._assembly.rows
        return {"container": str(written.objid[holder]), "cell_index": str(written.cell_index[holder] or 1)}

    def _home_after(self, row: int, room: RoomOf | None) -> Home | None:
        """None if it keeps its container: a row of an event stays out of a building that is not, and the reverse."""
        if room is None:
            return self._outside(row)
        theirs, ours = self._assembly.copy_of(room.building), self._assembly.copy_of(row)
        return self.home_in(room) if theirs.sheet.is_editable and theirs.layer == ours.layer else None

    def _outside(self, row: int) -> Home:
        return Home(int(self._assembly.copy_index[row]), below=self._scene.outermost(row))

    def _moving(self, row: int, home: Home, pose: RowPose | None) -> Arrival:
        return Arrival(Parcel.of(self._scene, row), home, pose, row)

    def _pose(self, row: int) -> RowPose:
        return self._placements.position[row], self._placements.rotation[row]
