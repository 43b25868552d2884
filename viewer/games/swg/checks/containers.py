"""Faults in what contains what."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.files.edits import Edit
from viewer.files.limits import MAX_NESTING
from viewer.files.placements import NO_PARENT
from viewer.files.problems import Problem
from viewer.games.swg import editing
from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.rows import Form
from viewer.games.swg.scene import Scene
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.numbers import joined


def dropped_rows(scene: Scene) -> Iterator[Problem]:
    assembly, rows = scene.assembly, scene.assembly.rows
    by_id: dict[int, dict[int, list[int]]] = {}
    for row in flagged(scene, rows.dropped & _in_buildouts(scene)):
        copy = int(assembly.copy_index[row])
        if copy not in by_id:
            by_id[copy] = {}
            for index, objid in enumerate(assembly.copies[copy].sheet.rows.objid.tolist(), int(assembly.starts[copy])):
                by_id[copy].setdefault(objid, []).append(index)
        yield _why_dropped(scene, row, by_id[copy])


def _why_dropped(scene: Scene, row: int, same_file: dict[int, list[int]]) -> Problem:
    rows = scene.assembly.rows
    container = int(rows.container[row])
    if not container:
        needs = "building" if scene.assembly.is_cell[row] else "cell"
        message = f"this table links rows by order, and no {needs} stands above this one to hold it. Move it below one."
        return problem(scene, row, ERROR, "missing-container", message)
    if repeats := [other for other in same_file[int(rows.objid[row])] if not rows.dropped[other]]:
        message = (
            f"container {container} is not an earlier row, so the server drops this row; that does no harm, since "
            f"line {rows.line[repeats[0]]} repeats it in the right place. Delete this one."
        )
        return problem(scene, row, NOTE, "dropped-repeat", message, partial(editing.delete, scene, row))
    if container not in same_file:
        return _container_elsewhere(scene, row, container)
    above = same_file[container][0]
    for _ in range(MAX_NESTING):
        if above == row:
            message = (
                "its containers lead back to this row, so the server loads none of them. Put one of them outdoors."
            )
            return problem(scene, row, ERROR, "container-cycle", message)
        above = same_file.get(int(rows.container[above]), [above])[0]
    line = int(rows.line[same_file[container][0]])
    if line < rows.line[row]:
        message = (
            f"its container on line {line} is dropped, so this row stops the server with a fatal error. Mend that line."
        )
        return problem(scene, row, ERROR, "dropped-container", message)
    message = (
        f"container {container} comes later in the file, on line {line}, so the server drops this row. "
        "Move it below that line."
    )
    return _misses_cell(scene, row, same_file[container][0], message)


def _container_elsewhere(scene: Scene, row: int, container: int) -> Problem:
    message = f"container {container} is not an earlier row of this file, so the server drops this object. "
    cell = scene.row_with_id(container)
    if cell is None:
        message += "Move the row to the file that holds its building."
        return problem(scene, row, ERROR, "missing-container", message)
    message += f"It is at {scene.place_of(cell)}; move the row there."
    return _misses_cell(scene, row, cell, message)


def _misses_cell(scene: Scene, row: int, cell: int, message: str) -> Problem:
    fix = partial(_into_cell, scene, row, cell)
    return problem(scene, row, ERROR, "missing-container", message, fix, _read_in(scene, row, cell))


def _read_in(scene: Scene, row: int, container: int) -> Floats:
    """Where a row's numbers would put it in a container."""
    origin, turn = scene.placements.position[container], scene.placements.rotation[container]
    return np.asarray(origin + turn @ scene.assembly.rows.position[row])


def _into_cell(scene: Scene, row: int, cell: int) -> Edit | None:
    fit = scene.assembly.is_cell[cell] and scene.placements.is_placed(cell)
    return editing.move_into(scene, row, cell, keep_numbers=True) if fit else None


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
        fix = partial(editing.set_cells, scene, row, f"Set cell_index to {room}", {"cell_index": str(room)})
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
        fix = partial(editing.set_cells, scene, row, "Set cell_index to 0", {"cell_index": "0"})
        meant = assembly.copy_of(row).corner + rows.position[row]
        yield problem(scene, row, ERROR, "cell-index-outdoors", message, fix, meant)
    in_cell = loaded & contained & assembly.is_cell[rows.parent] & ~assembly.is_cell
    for row in flagged(scene, in_cell & (rows.cell_index != 0) & (rows.cell_index != rows.cell_index[rows.parent])):
        message = (
            f"cell_index is {rows.cell_index[row]} and its cell is number {rows.cell_index[rows.parent[row]]}. "
            "The game goes by the container, so this has no effect."
        )
        yield problem(scene, row, NOTE, "cell-index-differs", message)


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
    top = np.arange(len(rows))
    for _ in range(int(scene.placements.depth.max(initial=0))):
        top = np.where(contained[top], rows.parent[top], top)
    for row in flagged(scene, loaded & contained & (top != last_top)):
        message = (
            f"it is apart from the rows of its building (line {rows.line[top[row]]}). The server creates it with the "
            f"row on line {rows.line[last_top[row]]}, which can be a fatal error. Move it into its building's block."
        )
        yield problem(scene, row, WARNING, "stray-row", message, partial(_into_cell, scene, row, int(rows.parent[row])))


def _in_buildouts(scene: Scene) -> Bools:
    return scene.assembly.of_form(Form.BUILDOUT, Form.CLIENT_TABLE)


CHECKS: tuple[Check, ...] = (dropped_rows, cell_indices, nesting)
