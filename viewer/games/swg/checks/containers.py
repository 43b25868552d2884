"""Faults in what contains what."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from pathlib import Path

import numpy as np

from viewer.files.edits import Edit
from viewer.files.limits import MAX_NESTING
from viewer.games.swg.checks.repeats import advice, is_repeat
from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.rows import Form
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.grouping import repeats
from viewer.geometry.numbers import joined
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem


class _Links:
    """The ids of one file that has dropped rows. Those with one container share one fix."""

    def __init__(self, scene: Scene, copy: int) -> None:
        self._scene = scene
        rows, start = scene.assembly.copies[copy].sheet.rows, int(scene.assembly.starts[copy])
        self.with_id: dict[int, list[int]] = {}
        self._held_by: dict[int, list[int]] = {}
        for row, (objid, container) in enumerate(zip(rows.objid.tolist(), rows.container.tolist(), strict=True), start):
            self.with_id.setdefault(objid, []).append(row)
            self._held_by.setdefault(container, []).append(row)
        self.delete_repeats = cache(self._delete_repeats)
        self.move_below = cache(self._move_below)

    def loaded_twin(self, row: int) -> int | None:
        """The row with the same id that the server does load."""
        rows = self._scene.assembly.rows
        return next((other for other in self.with_id[int(rows.objid[row])] if not rows.dropped[other]), None)

    def _dropped_from(self, container: int) -> list[int]:
        return [row for row in self._held_by.get(container, ()) if self._scene.assembly.rows.dropped[row]]

    def _delete_repeats(self, container: int) -> Edit | None:
        objid = self._scene.assembly.rows.objid
        twins = {row: twin for row in self._dropped_from(container) if (twin := self.loaded_twin(row)) is not None}
        # Contents that stand above the twin load only because the dropped row has made its id known.
        if any(self._held_by.get(int(objid[row]), [twin])[0] < twin for row, twin in twins.items()):
            return None
        return commands.delete_repeats(self._scene, list(twins))

    def _move_below(self, container: int) -> Edit:
        objid, moving = self._scene.assembly.rows.objid, list[int]()
        waiting, seen = [int(objid[container])], set[int]()
        while waiting:
            if (above := waiting.pop()) not in seen:
                seen.add(above)
                held = [row for row in self._dropped_from(above) if self.loaded_twin(row) is None]
                moving += held
                waiting += objid[held].tolist()
        return commands.move_below(self._scene, moving, container)


def dropped_rows(scene: Scene) -> Iterator[Problem]:
    links_of, said = cache(partial(_Links, scene)), set[tuple[Path, str]]()
    for row in flagged(scene, scene.assembly.rows.dropped & _in_buildouts(scene)):
        found = _why_dropped(scene, row, links_of(int(scene.assembly.copy_index[row])))
        # One fix deletes all the repeats of a container.
        if found.code != "dropped-repeat" or (found.file, found.cause) not in said:
            yield found
        said.add((found.file, found.cause if found.code == "dropped-repeat" else ""))


def _why_dropped(scene: Scene, row: int, links: _Links) -> Problem:
    rows, same_file = scene.assembly.rows, links.with_id
    container = int(rows.container[row])
    if not container:
        needs = "building" if scene.assembly.is_cell[row] else "cell"
        message = f"this table links rows by order, and no {needs} stands above this one to hold it. Move it below one."
        return problem(scene, row, ERROR, "missing-container", message)
    holder = same_file.get(container, [None])[0]
    cause = f"in container {container}" if holder is None else f"in {scene.described(holder)}"
    if (twin := links.loaded_twin(row)) is not None:
        message = (
            f"the rows here of container {container} stand above it, so the server drops them, and loads their "
            f"repeats from line {rows.line[twin]}. An edit here would be lost: delete these."
        )
        fix = partial(links.delete_repeats, container)
        return problem(scene, row, NOTE, "dropped-repeat", message, fix, cause=cause)
    if holder is None:
        return _container_elsewhere(scene, row, container)
    above = holder
    for _ in range(MAX_NESTING):
        if above == row:
            message = (
                "its containers lead back to this row, so the server loads none of them. Put one of them outdoors."
            )
            return problem(scene, row, ERROR, "container-cycle", message)
        above = same_file.get(int(rows.container[above]), [above])[0]
    line = int(rows.line[holder])
    if line < rows.line[row]:
        message = (
            f"its container on line {line} is dropped, so this row stops the server with a fatal error. Mend that line."
        )
        return problem(scene, row, ERROR, "dropped-container", message, cause=cause)
    message = f"container {container} comes later in the file, on line {line}, so the server drops this row. "
    move = None if rows.dropped[holder] else partial(links.move_below, holder)
    return _misses_container(scene, row, holder, message, "Move it below that line.", move)


def _container_elsewhere(scene: Scene, row: int, container: int) -> Problem:
    message = f"container {container} is not an earlier row of this file, so the server drops this object. "
    cell = scene.row_with_id(container)
    if cell is None:
        message += "Move the row to the file that holds its building."
        return problem(scene, row, ERROR, "missing-container", message, cause=f"in container {container}")
    remedy = f"It is at {scene.place_of(cell)}; move the row there."
    return _misses_container(scene, row, cell, message, remedy, partial(_into_cell, scene, row, cell))


def _misses_container(
    scene: Scene, row: int, container: int, message: str, remedy: str, fix: Callable[[], Edit | None] | None
) -> Problem:
    """The problem of a row that is cut off from its container. If that holds the same thing already, it can go."""
    placements, names = scene.placements, scene.placements.name.codes
    held = placements.children(container)
    twins = (other for other in held[names[held] == names[row]].tolist() if is_repeat(scene, row, other))
    if (twin := next(twins, None)) is not None:
        remedy = f"{scene.place_of(twin)} has the same thing at the same spot. {advice(scene, row, twin)}"
        fix = partial(commands.delete_repeats, scene, [row])
    cause = f"in {scene.described(scene.outermost(container))}"
    meant = _read_in(scene, row, container)
    return problem(scene, row, ERROR, "missing-container", message + remedy, fix, meant, cause=cause)


def _read_in(scene: Scene, row: int, container: int) -> Floats:
    """Where a row's numbers would put it in a container."""
    origin, turn = scene.placements.position[container], scene.placements.rotation[container]
    return np.asarray(origin + turn @ scene.assembly.rows.position[row])


def _into_cell(scene: Scene, row: int, cell: int) -> Edit | None:
    fit = scene.assembly.is_cell[cell] and scene.placements.is_placed(cell)
    return commands.move_into(scene, [row], cell, keep_numbers=True) if fit else None


def cell_indices(scene: Scene) -> Iterator[Problem]:
    assembly, rows = scene.assembly, scene.assembly.rows
    loaded, contained = _in_buildouts(scene) & ~rows.dropped, rows.parent != NO_PARENT
    for row in flagged(scene, loaded & contained & (rows.cell_index == 0) & ~assembly.in_inventory):
        room = 0 if assembly.is_cell[row] else scene.room_index(row)
        message = (
            f"it is in a container but has cell_index 0, so the game adds the area's corner "
            f"({joined(assembly.copy_of(row).corner[::2])}) inside the building, which can be kilometres. "
            f"Set cell_index to {room or 'the number of its room'}."
        )
        fix = partial(commands.set_column, scene, row, "cell_index", str(room), f"Set cell_index to {room}")
        meant = _read_in(scene, row, int(rows.parent[row]))
        yield problem(scene, row, ERROR, "cell-index-zero", message, fix if room else None, meant)
    for row in flagged(scene, loaded & ~contained & (rows.cell_index != 0) & ~assembly.is_cell):
        is_building = assembly.is_cell[scene.placements.children(row)].any()
        effect = (
            "stops with a fatal error" if is_building else "leaves out the area's corner and never creates it there"
        )
        message = (
            f"it has no container but cell_index {rows.cell_index[row]}, so the server {effect}. Set cell_index to 0."
        )
        fix = partial(commands.set_column, scene, row, "cell_index", "0", "Set cell_index to 0")
        meant = assembly.copy_of(row).corner + rows.position[row]
        yield problem(scene, row, ERROR, "cell-index-outdoors", message, fix, meant)


def differing_indices(scene: Scene) -> Iterator[Problem]:
    """One note a file, since one fix serves all its rows."""
    assembly, rows = scene.assembly, scene.assembly.rows
    in_cell = _in_buildouts(scene) & (rows.parent != NO_PARENT) & assembly.is_cell[rows.parent] & ~assembly.is_cell
    own, cells = rows.cell_index, rows.cell_index[rows.parent]
    for _, group in groupby(flagged(scene, in_cell & (own != 0) & (own != cells)), assembly.copy_index.__getitem__):
        row, *others = differing = list(group)
        message = (
            f"cell_index says room {own[row]}, but the game goes by the container and puts it in room {cells[row]}. "
            f"If room {own[row]} was meant, move it into that cell; otherwise set cell_index to {cells[row]}."
            + " Further rows of this file are like it."
            * bool(others)
        )
        yield problem(scene, row, NOTE, "cell-index-differs", message, partial(commands.match_cells, scene, differing))


def nesting(scene: Scene) -> Iterator[Problem]:
    assembly, rows = scene.assembly, scene.assembly.rows
    loaded, contained, is_cell = _in_buildouts(scene) & ~rows.dropped, rows.parent != NO_PARENT, assembly.is_cell
    in_cell = contained & is_cell[rows.parent]
    has_cells = np.bincount(rows.parent[is_cell & contained], minlength=len(rows)) > 0
    for row in flagged(scene, loaded & is_cell & (~contained | in_cell)):
        message = "a cell is a room, and the server can make one only directly in a building. Set its container to one."
        yield problem(scene, row, ERROR, "cell-outside-building", message)
    for row in flagged(scene, loaded & has_cells & contained & ~is_cell):
        message = (
            "a building with rooms is in a container, which stops the server with a fatal error. Move it outdoors."
        )
        yield problem(scene, row, ERROR, "contained-building", message)
    for row in flagged(scene, loaded & contained & ~in_cell & ~is_cell & ~assembly.in_inventory):
        message = "its container is not a cell, so it is in no room, and no shipped table does this. Use a cell's id."
        yield problem(scene, row, WARNING, "container-not-a-cell", message)

    last_top = np.maximum.accumulate(np.where(~contained & ~rows.dropped, np.arange(len(rows)), 0))
    top = assembly.outermost(np.arange(len(rows)))
    for row in flagged(scene, loaded & contained & (top != last_top)):
        message = (
            f"it is apart from the rows of its building (line {rows.line[top[row]]}). The server creates it with the "
            f"row on line {rows.line[last_top[row]]}, which can be a fatal error. Move it into its building's block."
        )
        yield problem(scene, row, WARNING, "stray-row", message, partial(_into_cell, scene, row, int(rows.parent[row])))


def cell_numbers(scene: Scene) -> Iterator[Problem]:
    rows = scene.assembly.rows
    is_room = _in_buildouts(scene) & scene.assembly.is_cell & (rows.parent != NO_PARENT) & (rows.cell_index != 0)
    cells = np.array(flagged(scene, is_room), np.int64)
    for first, *others in map(np.ndarray.tolist, repeats(cells, rows.cell_index[cells], rows.parent[cells])):
        # With the same id too it is a repeat, which is an error of its own.
        for row in (other for other in others if not rows.objid[other] or rows.objid[other] != rows.objid[first]):
            message = (
                f"its building has a cell number {rows.cell_index[row]} already, at {scene.place_of(first)}, and a "
                "room can have only one. Give it the number of the room that was meant, or delete it."
            )
            cause = f"in {scene.described(int(rows.parent[row]))}"
            yield problem(scene, row, WARNING, "duplicate-cell", message, cause=cause)


def _in_buildouts(scene: Scene) -> Bools:
    return scene.assembly.of_form(Form.BUILDOUT, Form.CLIENT_TABLE)


CHECKS: tuple[Check, ...] = (dropped_rows, cell_indices, differing_indices, cell_numbers, nesting)
