"""Edits that any .tab takes, as changes to its lines. A value that stays keeps its text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.fields import cell_for, field_columns
from viewer.games.swg.editing.parcels import Parcel, header_of, unused_ids
from viewer.games.swg.editing.poses import Changes, RowPose, pose_changes, pose_in
from viewer.games.swg.formats.rows import PlacementSheet
from viewer.games.swg.formats.values import unquoted
from viewer.geometry.arrays import ORIGIN, Floats, Ints
from viewer.rows.matching import UNPAIRED, match
from viewer.rows.placements import NO_PARENT
from viewer.rows.writer import RowWriter

_HEADER_LINES = 2


class TableWriter(RowWriter):
    """Writes rows of a scene's tables. The line of a file that is placed often is written once."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._assembly, self._placements, self._texts = scene.assembly, scene.placements, scene.texts

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        for index in self._once(rows):
            yield self.rewriting(int(rows[index]), self._posed(int(rows[index]), (position[index], rotation[index])))

    def fields_of(self, row: int) -> dict[str, str]:
        sheet = self._sheet(row)
        cells = header_of(sheet).cells_of(self._text_of(row))
        return {field: unquoted(cells[column]) for field, column in field_columns(sheet).items()}

    def set_field(self, rows: Ints, name: str, value: str) -> Iterator[Splice]:
        """Any other column goes by its name in lower case."""
        for row in dict.fromkeys(map(self._assembly.in_first_copy, rows.tolist())):
            column, cell = cell_for(self._scene, row, name, value)
            # Otherwise it would be found only on saving.
            replace(self._texts[self._sheet(row).path], text=cell).encoded()
            yield self.rewriting(row, {column: cell})

    def insert(self, rows: Ints) -> Iterator[Splice]:
        if self._assembly.is_cell[rows].any():
            raise InputError("a building has one cell for each room; duplicate the building, or what is in the cell")
        spare_ids: dict[Path, Iterator[str]] = {}
        for row in rows[self._once(rows)].tolist():
            sheet = self._sheet(row)
            lines = Parcel.of(self._scene, row).lines_for(
                sheet, {}, spare_ids.setdefault(sheet.path, unused_ids(sheet))
            )
            yield self._texts[sheet.path].inserting_after(self._last_line(row), lines)

    def remove(self, rows: Ints) -> Iterator[Splice]:
        return self.remove_lines(held for row in rows[self._once(rows)].tolist() for held in self._assembly.block(row))

    def remove_lines(self, rows: Iterable[int]) -> Iterator[Splice]:
        """Take out these rows, and nothing that they contain."""
        for row in rows:
            yield self._texts[self._sheet(row).path].replacing_line(self._line(row))

    def restore(self, earlier: Scene, rows: Ints) -> Iterator[Splice]:
        then = earlier.assembly
        rows = np.unique([then.in_first_copy(row) for row in rows.tolist()])
        files = {earlier.placements.source(row)[0] for row in rows.tolist()}
        if gone := files - self._texts.keys():
            raise InputError(f"{min(gone).name} is no longer there; bring the file back first")
        # The rows themselves may still be there, in another state, and are no guide to where they go.
        others = earlier.placements.in_files(files) & then.first_copy
        others[earlier.placements.with_contents(rows)] = False
        among = others, self._placements.in_files(files) & self._assembly.first_copy
        successor = match(earlier.rows, self._scene.rows, among).successor
        spare_ids = {file: unused_ids(self._assembly.sheets[file]) for file in files}
        for row in rows.tolist():
            sheet = self._assembly.sheets[earlier.placements.source(row)[0]]
            after, changes = self._old_place(earlier, row, successor)
            ids = None if then.copy_of(row).sheet.has_ids else spare_ids[sheet.path]
            yield self._texts[sheet.path].inserting_after(after, Parcel.of(earlier, row).lines_for(sheet, changes, ids))

    def rewriting(self, row: int, changes: Changes) -> Splice:
        """The splice that writes new text in some columns of one row."""
        sheet = self._sheet(row)
        text = self._texts[sheet.path]
        start, stop = text.span_of(self._line(row))
        return Splice(sheet.path, start, stop, header_of(sheet).rewritten(text.text[start:stop], changes))

    def _posed(self, row: int, pose_world: RowPose) -> Changes:
        """The numbers that must change for a row to have a pose, in the container that it has."""
        assembly, written = self._assembly, self._assembly.rows
        if assembly.in_inventory[row]:
            raise InputError("it is in an inventory, which ignores its contents' coordinates")
        corner = ORIGIN if written.cell_index[row] else assembly.corners[assembly.copy_index[row]]
        pose = pose_in(self._placements, int(written.parent[row]), corner, pose_world)
        cells = header_of(self._sheet(row)).cells_of(self._text_of(row))
        return pose_changes(cells, written.position[row], written.quat_wxyz[row], pose)

    def _old_place(self, earlier: Scene, row: int, successor: Ints) -> tuple[int, Changes]:
        """The line that an earlier row goes after: below what stood above it, as far as its container allows."""
        then, now = earlier.assembly, self._assembly
        start, old_parent = int(then.starts[then.copy_index[row]]), int(then.rows.parent[row])
        survivors = successor[start:row][successor[start:row] != UNPAIRED]
        above = int(survivors[-1]) if len(survivors) else None
        if old_parent == NO_PARENT or then.copy_index[old_parent] != then.copy_index[row]:
            tops = [] if above is None else [*self._placements.containers(above), above]
            top = next((top for top in tops if now.copy_index[top] == now.copy_index[tops[-1]]), None)
            return _HEADER_LINES if top is None else self._last_line(top), {}
        if (parent := int(successor[old_parent])) == UNPAIRED:
            raise InputError(f"its container, {earlier.described(old_parent)}, is gone too; put that back first")
        is_by_id = self._sheet(parent).has_ids
        allowed = now.block(self._scene.outermost(parent) if is_by_id else parent)
        after = self._line(above) if above is not None and above in allowed and above >= parent else None
        is_renamed = now.rows.objid[parent] != then.rows.container[row]
        return after or self._last_line(parent), {"container": str(now.rows.objid[parent])} if is_renamed else {}

    def _once(self, rows: Ints) -> list[int]:
        """Which of the rows to write: the last one of each line, unless it goes along with another line."""
        last = {self._assembly.in_first_copy(row): index for index, row in enumerate(rows.tolist())}
        return [index for row, index in last.items() if last.keys().isdisjoint(self._placements.containers(row))]

    def _sheet(self, row: int) -> PlacementSheet:
        header_of(sheet := self._assembly.copy_of(row).sheet)
        return sheet

    def _line(self, row: int) -> int:
        return int(self._placements.line[row])

    def _last_line(self, row: int) -> int:
        """That of the row and its contents."""
        return self._line(max(self._assembly.block(row)))

    def _text_of(self, row: int) -> str:
        return self._texts[self._sheet(row).path].line(self._line(row)).rstrip("\r\n")
