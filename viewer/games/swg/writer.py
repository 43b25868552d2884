"""Edits to server buildouts, as changes to their lines. A value that stays keeps its text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.swg.assembly import Copy
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.rows import PlacementSheet
from viewer.games.swg.formats.sheets import POSITION, QUATERNION
from viewer.games.swg.formats.tab_file import Header
from viewer.games.swg.frames import engine_matrix, upright
from viewer.games.swg.housing import containers_after
from viewer.geometry.arrays import IDENTITY, ORIGIN, Floats, Ints
from viewer.geometry.numbers import trimmed
from viewer.geometry.rotation import as_quaternion
from viewer.rows.placements import NO_PARENT
from viewer.rows.writer import RowWriter

# A float32 holds about this much at a tile's far edge.
_POSITION_DECIMALS = 4
# Fewer would round a small turn's w up to 1, which the engine reads as no turn.
_QUATERNION_DECIMALS = 7

#: New text for some of a line's columns, by their names.
Changes = Mapping[str, str]


class _ArrivingIds:
    """The ids of the rows that one edit brings into other files."""

    def __init__(self, moving: Sequence[int]) -> None:
        self._moving, self._arrived = moving, {0}
        self._spare: dict[Path, Iterator[str]] = {}

    def instead_of(self, ids: Sequence[int], target: PlacementSheet) -> Iterator[str] | None:
        """New ids for a block whose own would clash in a file."""
        clashes = not self._arrived.isdisjoint(ids) or bool(np.isin(ids, target.rows.objid).any())
        self._arrived.update(ids)
        return self._spare.setdefault(target.path, unused_ids(target, self._moving)) if clashes else None


class BuildoutWriter(RowWriter):
    """Writes rows of any of a scene's server buildouts. The line of a file that is placed often is written once."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._assembly, self._placements, self._texts = scene.assembly, scene.placements, scene.texts

    def refusal(self, rows: Ints) -> str:
        sheets = (self._assembly.copies[copy].sheet for copy in set(self._assembly.copy_index[rows].tolist()))
        return next((_read_only(sheet) for sheet in sheets if not sheet.is_editable), "")

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        for index in self._once(rows):
            yield self.posing(int(rows[index]), position[index], rotation[index])

    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        once = self._once(rows)
        rows, position, rotation = rows[once], position[once], rotation[once]
        containers = containers_after(self._scene, rows, position)
        if (stays := containers == self._placements.parent[rows]).all():
            return ()
        splices, ids = list(self.set_pose(rows[stays], position[stays], rotation[stays])), self._ids_for(rows[~stays])
        # Cells come first: in a table without ids, what follows an outdoor row is outdoors too.
        for cell in np.unique(containers[~stays])[::-1].tolist():
            some = ~stays & (containers == cell)
            if cell == NO_PARENT:
                splices += self._to_outdoors(rows[some], position[some], rotation[some], None, ids)
            else:
                poses = self._poses_in(rows[some], cell, ORIGIN, position[some], rotation[some])
                splices += self._to_cell(rows[some], cell, poses, ids)
        return splices

    def posing(self, row: int, position_world: Floats, rotation_world: Floats | None) -> Splice:
        """The splice that gives one row a pose. A rotation of None leaves the quaternion alone."""
        assembly = self._assembly
        if assembly.in_inventory[row]:
            raise InputError("it is in an inventory, which ignores its contents' coordinates")
        corner = ORIGIN if assembly.rows.cell_index[row] else assembly.corners[assembly.copy_index[row]]
        parent = int(self._placements.parent[row])
        return self.rewriting(row, self._pose_in(row, parent, corner, position_world, rotation_world))

    def set_field(self, rows: Ints, name: str, value: str) -> Iterator[Splice]:
        """Write any column, by its name in lower case."""
        if any(separator in value for separator in "\t\r\n"):
            raise InputError(f"{name} cannot hold a tab or a line break")
        for row in dict.fromkeys(map(self._in_first_copy, rows.tolist())):
            if name not in _header(sheet := self._assembly.copy_of(row).sheet).places:
                raise InputError(f"{sheet.path.name} has no column {name}")
            yield self.rewriting(row, {name: value})

    def insert(self, rows: Ints) -> Iterator[Splice]:
        if self._assembly.is_cell[rows].any():
            raise InputError("a building has one cell for each room; duplicate the building, or what is in the cell")
        spare_ids: dict[Path, Iterator[str]] = {}
        for row in rows[self._once(rows)].tolist():
            sheet, block = self._sheet(row), self._block(row)
            if sheet.path not in spare_ids:
                spare_ids[sheet.path] = unused_ids(sheet)
            lines = self._written_for(sheet, block, {}, spare_ids[sheet.path])
            yield self._texts[sheet.path].inserting_after(self._line(max(block)), lines)

    def remove(self, rows: Ints) -> Iterator[Splice]:
        return self.remove_lines(held for row in rows[self._once(rows)].tolist() for held in self._block(row))

    def remove_lines(self, rows: Iterable[int]) -> Iterator[Splice]:
        """Take out these rows, and nothing that they contain."""
        for row in rows:
            yield self._texts[self._sheet(row).path].replacing_line(self._line(row))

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
        kept = self._poses_in(rows, cell, ORIGIN, self._placements.position[rows], self._placements.rotation[rows])
        return self._to_cell(rows, cell, [{}] * len(rows) if keep_numbers else kept, self._ids_for(rows))

    def move_outdoors(self, rows: Ints, target: Copy | None = None) -> Iterator[Splice]:
        """Put rows at the top level of their own files, or at the end of another. They keep their world poses."""
        placements, rows = self._placements, rows[self._once(rows)]
        if self._assembly.is_cell[rows].any():
            raise InputError("a cell has to stay in its building")
        return self._to_outdoors(
            rows, placements.position[rows], placements.rotation[rows], target, self._ids_for(rows)
        )

    def _to_cell(self, rows: Ints, cell: int, poses: Iterable[Changes], ids: _ArrivingIds) -> Iterator[Splice]:
        written = self._assembly.rows
        link = {"container": str(written.objid[cell]), "cell_index": str(written.cell_index[cell] or 1)}
        return self._relocate(rows, [{**pose, **link} for pose in poses], self._sheet(cell), self._block(cell), ids)

    def _to_outdoors(
        self, rows: Ints, position: Floats, rotation: Floats, target: Copy | None, ids: _ArrivingIds
    ) -> Iterator[Splice]:
        tops = self._assembly.outermost(rows)
        for top in dict.fromkeys(tops.tolist()):
            held, copy = tops == top, target or self._assembly.copy_of(top)
            poses = self._poses_in(rows[held], NO_PARENT, copy.corner, position[held], rotation[held])
            changes = [{**pose, "container": "0", "cell_index": "0"} for pose in poses]
            yield from self._relocate(rows[held], changes, copy.sheet, [] if target else self._block(top), ids)

    def _ids_for(self, rows: Ints) -> _ArrivingIds:
        moving = [held for row in rows.tolist() for held in self._block(row)]
        return _ArrivingIds(self._assembly.rows.objid[moving].tolist())

    def _relocate(
        self, rows: Ints, changes: Sequence[Changes], target: PlacementSheet, above: Sequence[int], ids: _ArrivingIds
    ) -> Iterator[Splice]:
        """Put rows and their contents below the rows `above`, or else last. Ids stay unless they would clash."""
        blocks, objid = [self._block(row) for row in rows.tolist()], self._assembly.rows.objid
        moving, lines = {row for block in blocks for row in block}, []
        for block, change in zip(blocks, changes, strict=True):
            spare_ids = None if self._sheet(block[0]) is target else ids.instead_of(objid[block].tolist(), target)
            lines += self._written_for(target, block, change, spare_ids)
        text, staying = self._texts[target.path], [row for row in above if row not in moving]
        leaving = {self._line(row) for row in moving if self._sheet(row) is target}
        after = self._line(max(staying)) if staying else text.line_count
        while after in leaving:
            after -= 1
        yield text.inserting_after(after, lines)
        yield from self.remove_lines(sorted(moving))

    def _written_for(
        self, target: PlacementSheet, block: Sequence[int], changes: Changes, spare_ids: Iterator[str] | None
    ) -> list[str]:
        """A block's lines in the target's columns, with `changes` made to the first, and any new ids."""
        source, header = _header(self._sheet(block[0])), _header(target)
        if not target.has_ids and not self._assembly.is_cell[block[1:2]].all():
            raise InputError(f"{target.path.name} has no ids, so it cannot hold a container that is not a building")
        fresh, lines = dict(zip(block, spare_ids or (), strict=False)), []
        for row in block:
            line = self._text_of(row)
            if source.names != header.names:
                line = header.rewritten("", {"container": "0"} | source.cells_of(line))
            links = (("objid", row), ("container", int(self._placements.parent[row])))
            ids = {name: fresh[linked] for name, linked in links if linked in fresh}
            lines.append(header.rewritten(line, {**ids, **changes} if row == block[0] else ids))
        return lines

    def _poses_in(
        self, rows: Ints, parent: int, corner: Floats, position: Floats, rotation: Floats
    ) -> Iterator[Changes]:
        for index, row in enumerate(rows.tolist()):
            yield self._pose_in(row, parent, corner, position[index], rotation[index])

    def _pose_in(
        self, row: int, parent: int, corner: Floats, position_world: Floats, rotation_world: Floats | None
    ) -> Changes:
        """The numbers that must change for a row to have a pose in a container."""
        placements, written = self._placements, self._assembly.rows
        position = position_world if parent == NO_PARENT else position_world - placements.position[parent]
        if not np.isfinite(position).all():
            raise InputError("the game gives this row or its container no place, so there is no pose to keep")
        back = IDENTITY if parent == NO_PARENT else self._inverse_turn(parent)
        changes = _differing(POSITION, back @ position - corner, written.position[row], _POSITION_DECIMALS)
        if rotation_world is None or np.abs(back @ rotation_world - placements.local_rotation[row]).max() < 1e-9:
            return changes
        quat, wanted = written.quat_wxyz[row], upright(back @ rotation_world)
        if np.abs(wanted - upright(engine_matrix(quat))).max() <= 1e-6:
            return changes
        return changes | _differing(QUATERNION, as_quaternion(wanted, "wxyz"), quat, _QUATERNION_DECIMALS)

    def _inverse_turn(self, container: int) -> Floats:
        if abs(np.linalg.det(turn := self._placements.rotation[container])) < 1e-6:
            raise InputError("its container's quaternion flattens space; mend that first")
        return np.asarray(np.linalg.inv(turn))

    def rewriting(self, row: int, changes: Changes) -> Splice:
        """The splice that writes new text in some columns of one row."""
        sheet = self._sheet(row)
        text = self._texts[sheet.path]
        start, stop = text.span_of(self._line(row))
        return Splice(sheet.path, start, stop, _header(sheet).rewritten(text.text[start:stop], changes))

    def _in_first_copy(self, row: int) -> int:
        """The row that the same line gives where its file is first placed."""
        assembly, copy = self._assembly, self._assembly.copy_index[row]
        first = assembly.copies_of[assembly.copies[copy].sheet.path][0]
        return row if first == copy else int(row - assembly.starts[copy] + assembly.starts[first])

    def _once(self, rows: Ints) -> list[int]:
        """Which of the rows to write: the last one of each line, unless it goes along with another line."""
        last = {self._in_first_copy(row): index for index, row in enumerate(rows.tolist())}
        return [index for row, index in last.items() if last.keys().isdisjoint(self._placements.containers(row))]

    def _block(self, row: int) -> list[int]:
        """The row, then its contents in file order. Spawn tables' rows are in other files, and stay."""
        rows, copy_index = self._placements.with_contents(row)[1:], self._assembly.copy_index
        return [row, *sorted(rows[copy_index[rows] == copy_index[row]].tolist())]

    def _sheet(self, row: int) -> PlacementSheet:
        if not (sheet := self._assembly.copy_of(row).sheet).is_editable:
            raise InputError(_read_only(sheet))
        return sheet

    def _line(self, row: int) -> int:
        return int(self._placements.line[row])

    def _text_of(self, row: int) -> str:
        return self._texts[self._sheet(row).path].line(self._line(row)).rstrip("\r\n")


def unused_ids(sheet: PlacementSheet, others: Iterable[int] = ()) -> Iterator[str]:
    """Ids that neither a file nor `others` has. They are negative, and so cannot clash with any other file's."""
    used = {*sheet.rows.objid.tolist(), *sheet.rows.container.tolist(), *others}
    yield from (str(objid) for objid in count(-1, -1) if objid not in used)


def _differing(names: Sequence[str], numbers: Floats, before: Floats, decimals: int) -> dict[str, str]:
    changes = zip(names, numbers.tolist(), before.tolist(), strict=True)
    return {name: trimmed(new, decimals) for name, new, old in changes if abs(new - old) >= 0.5 * 10**-decimals}


def _header(sheet: PlacementSheet) -> Header:
    if sheet.header is None or not sheet.is_editable:
        raise InputError(_read_only(sheet))
    return sheet.header


def _read_only(sheet: PlacementSheet) -> str:
    return f"{sheet.path.name} is opened read-only: only a server buildout's .tab can be edited"
