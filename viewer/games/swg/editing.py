"""Edits to a server buildout, as changes to its lines. A cell whose value stays keeps its text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from viewer.files.edits import Edit, Splice
from viewer.files.errors import InputError
from viewer.games.swg.assembly import Copy
from viewer.games.swg.frames import FARTHEST_INDOORS, engine_matrix
from viewer.games.swg.rows import Form
from viewer.games.swg.scene import Scene
from viewer.games.swg.sheets import POSITION, QUATERNION
from viewer.games.swg.tab_file import Header
from viewer.geometry.arrays import EAST, IDENTITY, NORTH, ORIGIN, UP, Floats
from viewer.geometry.numbers import counted, trimmed
from viewer.geometry.rotation import as_quaternion, straightened
from viewer.rows.placements import NO_PARENT

# A float32 holds about this much at a tile's far edge.
_POSITION_DECIMALS = 4
# Fewer would round a small turn's w up to 1, which the engine reads as no turn.
_QUATERNION_DECIMALS = 7
_FORWARD_SECOND = np.array([EAST, UP, NORTH])


def is_editable(scene: Scene, row: int) -> bool:
    sheet = scene.assembly.copy_of(row).sheet
    return sheet.form is Form.BUILDOUT and sheet.header is not None


def set_cells(scene: Scene, row: int, label: str, changes: Mapping[str, str]) -> Edit:
    file, line = scene.placements.source(row)
    rewritten = _header(scene, row).rewritten(scene.texts[file].lines[line - 1], changes)
    return Edit(label, (Splice(file, line, 1, (rewritten,)),), (file, line))


def move(scene: Scene, row: int, position_world: Floats, rotation_world: Floats | None, label: str = "Move") -> Edit:
    """A rotation of None leaves the quaternion alone."""
    assembly = scene.assembly
    corner = assembly.copy_of(row).corner if assembly.rows.cell_index[row] == 0 else ORIGIN
    parent = int(scene.placements.parent[row])
    return set_cells(scene, row, label, _pose_cells(scene, row, parent, corner, position_world, rotation_world))


def delete(scene: Scene, row: int) -> Edit:
    """With all that it contains."""
    file, _ = scene.placements.source(row)
    parent = int(scene.placements.parent[row])
    focus = None if parent == NO_PARENT else scene.placements.source(parent)
    return Edit("Delete", _removals(file, _lines(scene, _block(scene, row))), focus)


def delete_repeats(scene: Scene, rows: Sequence[int]) -> Edit:
    """The edit that deletes these rows of one file, and nothing that they contain."""
    label = "Delete the repeat" if len(rows) == 1 else f"Delete the {len(rows):,} repeated rows"
    return Edit(label, _removals(_header(scene, rows[0]).path, _lines(scene, rows)))


def move_below(scene: Scene, rows: Sequence[int], container: int) -> Edit:
    """The edit that moves these rows, unchanged, to just below a container in the same file."""
    file, after, old_lines = _header(scene, container).path, _lines(scene, [container])[0], sorted(_lines(scene, rows))
    text = scene.texts[file]
    lines = [text.lines[line - 1].rstrip("\r\n") + text.newline for line in old_lines]
    label = f"Move {counted(len(rows), 'row')} below line {after}"
    return _within_file(scene, file, old_lines, after, lines, label)


def duplicate(scene: Scene, row: int) -> Edit:
    """With all that it contains, in the same place, under new ids."""
    if scene.assembly.is_cell[row]:
        raise InputError("a building has one cell for each room; duplicate the building, or what is in the cell")
    copy, block = scene.assembly.copy_of(row), _block(scene, row)
    after = max(_lines(scene, block))
    lines = _written_for(scene, block, copy, {}, renumber=True)
    return Edit("Duplicate", (_insertion(scene, copy.sheet.path, after, lines),), (copy.sheet.path, after + 1))


def move_into(scene: Scene, row: int, cell: int, *, keep_numbers: bool = False) -> Edit:
    """Into a cell, in whichever file that is. It keeps its world pose, or else its numbers."""
    placements, assembly = scene.placements, scene.assembly
    if not is_editable(scene, cell):
        raise InputError("that cell's file is read-only")
    if assembly.is_cell[placements.with_contents(row)].any():
        raise InputError("a building or a cell cannot go into a cell: the server stops with a fatal error")
    changes = {
        "container": str(assembly.rows.objid[cell]),
        "cell_index": str(assembly.rows.cell_index[cell] or 1),
    }
    if not keep_numbers:
        changes |= _pose_cells(scene, row, cell, ORIGIN, placements.position[row], placements.rotation[row])
    moving = set(_block(scene, row))
    after = max(_lines(scene, [held for held in _block(scene, cell) if held not in moving]))
    return _relocate(scene, row, assembly.copy_of(cell), after, changes, f"Move into {scene.name_of(cell)}")


def move_outdoors(scene: Scene, row: int, target: Copy | None = None) -> Edit:
    """To the top level of its own file or of another, keeping its world pose."""
    placements = scene.placements
    if scene.assembly.is_cell[row]:
        raise InputError("a cell has to stay in its building")
    if target is None:
        target, label = scene.assembly.copy_of(row), "Move outdoors"
        after = max(_lines(scene, _block(scene, scene.outermost(row))))
    else:
        after, label = len(scene.texts[target.sheet.path].lines), f"Move to {target.sheet.path.name}"
    changes = _pose_cells(scene, row, NO_PARENT, target.corner, placements.position[row], placements.rotation[row])
    return _relocate(scene, row, target, after, changes | {"container": "0", "cell_index": "0"}, label)


def cells_near(scene: Scene, row: int) -> list[int]:
    """The cells that a row could be moved into, those of the nearest building first."""
    assembly, position = scene.assembly, scene.placements.position
    cells = np.flatnonzero(assembly.is_cell & assembly.of_form(Form.BUILDOUT))
    distances = np.linalg.norm(position[cells] - position[row], axis=1)
    near = (distances <= FARTHEST_INDOORS) & (cells != scene.placements.parent[row])
    ordered: list[int] = cells[near][np.argsort(distances[near], kind="stable")].tolist()
    return ordered


def unused_ids(copy: Copy) -> Iterator[str]:
    """Negative ids are private to one file, so they cannot clash with any other."""
    used = {*copy.sheet.rows.objid.tolist(), *copy.sheet.rows.container.tolist()}
    return (str(objid) for objid in count(-1, -1) if objid not in used)


def upright(matrix: Floats) -> Floats:
    """The true rotation that faces as an engine matrix does."""
    return np.asarray(_FORWARD_SECOND @ straightened(_FORWARD_SECOND @ matrix @ _FORWARD_SECOND) @ _FORWARD_SECOND)


def _pose_cells(
    scene: Scene, row: int, parent: int, corner: Floats, position_world: Floats, rotation_world: Floats | None
) -> dict[str, str]:
    placements, rows = scene.placements, scene.assembly.rows
    outdoors = parent == NO_PARENT
    turn, origin = (IDENTITY, ORIGIN) if outdoors else (placements.rotation[parent], placements.position[parent])
    if not np.isfinite([*position_world, *origin]).all():
        raise InputError("the game gives this row or its container no place, so there is no pose to keep")
    if abs(np.linalg.det(turn)) < 1e-6:
        raise InputError("its container's quaternion flattens space; mend that first")
    local = np.linalg.solve(turn, position_world - origin) - corner
    changes = {
        name: trimmed(new, _POSITION_DECIMALS)
        for name, new, old in zip(POSITION, local, rows.position[row], strict=True)
        if abs(new - old) >= 0.5 * 10**-_POSITION_DECIMALS
    }
    if rotation_world is not None:
        old_quat, wanted = rows.quat_wxyz[row], upright(np.linalg.solve(turn, rotation_world))
        if np.abs(wanted - upright(engine_matrix(old_quat))).max() > 1e-6:
            quat = as_quaternion(wanted, "wxyz")
            for name, new, old in zip(QUATERNION, quat, old_quat, strict=True):
                if abs(new - old) >= 0.5 * 10**-_QUATERNION_DECIMALS:
                    changes[name] = trimmed(new, _QUATERNION_DECIMALS)
    return changes


def _relocate(scene: Scene, row: int, target: Copy, after: int, changes: Mapping[str, str], label: str) -> Edit:
    source, block = scene.assembly.copy_of(row).sheet.path, _block(scene, row)
    file, old_lines = target.sheet.path, _lines(scene, block)
    ids = scene.assembly.rows.objid[block]
    clash = source != file and bool((ids == 0).any() or np.isin(ids, target.sheet.rows.objid).any())
    lines = _written_for(scene, block, target, changes, renumber=clash)
    if source != file:
        return Edit(label, (_insertion(scene, file, after, lines), *_removals(source, old_lines)), (file, after + 1))
    return _within_file(scene, file, old_lines, after, lines, label)


def _within_file(
    scene: Scene, file: Path, old_lines: Sequence[int], after: int, lines: Sequence[str], label: str
) -> Edit:
    """The edit that takes lines out and puts others in, below what is now line `after`."""
    insertion = _insertion(scene, file, after, lines)
    shifted = [line + len(lines) * (line > after) for line in old_lines]
    return Edit(label, (insertion, *_removals(file, shifted)), (file, after + 1 - sum(n <= after for n in old_lines)))


def _written_for(
    scene: Scene, block: Sequence[int], target: Copy, changes: Mapping[str, str], *, renumber: bool
) -> list[str]:
    """The block's lines in the target file's columns, with `changes` made to the first."""
    source, header = _header(scene, block[0]), target.sheet.header
    assert header is not None
    if not target.sheet.has_ids and not scene.assembly.is_cell[block[1:2]].all():
        raise InputError(f"{target.sheet.path.name} has no ids, so it cannot hold a container that is not a building")
    fresh = dict(zip(block, unused_ids(target), strict=False))
    lines = []
    for row in block:
        line = (scene.line_of(row) or "").rstrip("\r\n")
        if source.names != header.names:
            line = header.rewritten("", {"container": "0"} | source.cells_of(line))
        cells = {"objid": fresh[row]} if renumber else {}
        if renumber and (parent := int(scene.placements.parent[row])) in fresh:
            cells["container"] = fresh[parent]
        cells |= changes if row == block[0] else {}
        lines.append(header.rewritten(line, cells) + scene.texts[target.sheet.path].newline)
    return lines


def _insertion(scene: Scene, file: Path, after: int, lines: Sequence[str]) -> Splice:
    text = scene.texts[file]
    if (above := text.lines[after - 1]).endswith(("\n", "\r")):
        return Splice(file, after + 1, 0, tuple(lines))
    return Splice(file, after, 1, (above + text.newline, *lines))


def _removals(file: Path, lines: Sequence[int]) -> tuple[Splice, ...]:
    return tuple(Splice(file, line, 1, ()) for line in sorted(lines, reverse=True))


def _block(scene: Scene, row: int) -> list[int]:
    """The row, then its contents in file order. Spawn tables' rows are in other files, and stay."""
    _header(scene, row)
    rows = scene.placements.with_contents(row)[1:]
    return [row, *sorted(rows[scene.assembly.copy_index[rows] == scene.assembly.copy_index[row]].tolist())]


def _lines(scene: Scene, rows: Sequence[int]) -> list[int]:
    return [int(scene.placements.line[row]) for row in rows]


def _header(scene: Scene, row: int) -> Header:
    sheet = scene.assembly.copy_of(row).sheet
    if sheet.header is None or sheet.form is not Form.BUILDOUT:
        raise InputError(f"{sheet.path.name} is opened read-only: only a server buildout's .tab can be edited")
    return sheet.header
