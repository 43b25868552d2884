"""A row and its contents on their way into a table, from any scene or from none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.poses import Changes, RowPose, pose_changes
from viewer.games.swg.formats.columns import POSITION, QUATERNION, TEMPLATE
from viewer.games.swg.formats.rows import PlacementSheet
from viewer.games.swg.formats.tab_file import Header
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.rows.placements import NO_PARENT

_UNTURNED = np.array([1.0, 0.0, 0.0, 0.0])


@dataclass(frozen=True, eq=False)
class Parcel:
    """Lines under a `header`, without their ends. `parents` index them, and the pose is that of the first."""

    header: Header
    lines: Sequence[str]
    position: Floats
    quat_wxyz: Floats
    ids: Sequence[int] = (0,)
    parents: Sequence[int] = (NO_PARENT,)
    #: Whether it holds more than a building's cells and what stands in them, which row order alone cannot say.
    needs_ids: bool = False

    @classmethod
    def of(cls, scene: Scene, row: int) -> Self:
        assembly, block = scene.assembly, scene.assembly.block(row)
        sheet, written = assembly.copy_of(row).sheet, assembly.rows
        header, text = header_of(sheet), scene.texts[sheet.path]
        lines = [text.line(line).rstrip("\r\n") for line in written.line[block].tolist()]
        index = {held: place for place, held in enumerate(block)}
        parents = [NO_PARENT, *(index[parent] for parent in written.parent[block[1:]].tolist())]
        is_cell, holders = assembly.is_cell, written.parent[block[1:]]
        is_plain = np.where(is_cell[block[1:]], holders == row, is_cell[holders])
        pose = written.position[row], written.quat_wxyz[row]
        return cls(header, lines, *pose, written.objid[block].tolist(), parents, not is_plain.all())

    @classmethod
    def new(cls, target: PlacementSheet, template: str) -> Self:
        """A bare row for a buildout."""
        header = header_of(target)
        cells = dict.fromkeys((*POSITION, *QUATERNION), "0") | {TEMPLATE: template, "qw": "1", "objvars": "$|"}
        return cls(header, [header.rewritten("\t" * (len(header.names) - 1), cells)], ORIGIN, _UNTURNED)

    def posed(self, pose: RowPose) -> Changes:
        return pose_changes(self.header.cells_of(self.lines[0]), self.position, self.quat_wxyz, pose)

    def lines_for(self, target: PlacementSheet, changes: Changes, spare_ids: Iterator[str] | None) -> list[str]:
        """Its lines in the target's columns, with `changes` made to the first, and any new ids."""
        header = header_of(target)
        if self.needs_ids and not target.has_ids:
            raise InputError(f"{target.path.name} has no ids, so it cannot hold a container that is not a building")
        fresh, lines = dict(zip(range(len(self.lines)), spare_ids or (), strict=False)), []
        for index in range(len(self.lines)) if target.has_ids else self._depth_first():
            line = self.lines[index]
            if self.header.names != header.names:
                blank = "\t" * (len(header.names) - 1)
                line = header.rewritten(blank, {"container": "0"} | self.header.cells_of(line))
            links = (("objid", index), ("container", self.parents[index]))
            ids = {name: fresh[linked] for name, linked in links if linked in fresh}
            lines.append(header.rewritten(line, ids if index else {**ids, **changes}))
        return lines

    def _depth_first(self) -> list[int]:
        """Each cell followed by what stands in it."""
        return sorted(
            range(len(self.lines)), key=lambda index: index if self.parents[index] <= 0 else self.parents[index]
        )


def unused_ids(sheet: PlacementSheet, others: Iterable[int] = ()) -> Iterator[str]:
    """Ids that neither a file nor `others` has. They are negative, and so cannot clash with any other file's."""
    used = {*sheet.rows.objid.tolist(), *sheet.rows.container.tolist(), *others}
    yield from (str(objid) for objid in count(-1, -1) if objid not in used)


def header_of(sheet: PlacementSheet) -> Header:
    if sheet.header is None or not sheet.is_editable:
        raise InputError(read_only(sheet))
    return sheet.header


def read_only(sheet: PlacementSheet) -> str:
    if sheet.screenplay:
        return f"{sheet.path.name} is a script, so its rows can only be moved and turned here"
    return f"{sheet.path.name} is opened read-only: only the server's .tab files and screenplays can be edited"
