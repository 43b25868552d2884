"""The edits that only this game has, for its commands and its fixes."""

from collections.abc import Sequence

import numpy as np

from viewer.files.edits import Edit
from viewer.games.swg.copies import Copy
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.buildouts import BuildoutWriter
from viewer.games.swg.editing.poses import QUATERNION_DECIMALS
from viewer.games.swg.editing.screenplays import ScreenplayWriter
from viewer.games.swg.editing.writer import SceneWriter
from viewer.games.swg.formats.columns import QUATERNION
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.frames import FARTHEST_INDOORS
from viewer.games.swg.housing import holder_at
from viewer.geometry.arrays import Floats, unit
from viewer.geometry.ground import Footing
from viewer.geometry.numbers import counted, trimmed


def set_column(scene: Scene, row: int, name: str, value: str, label: str) -> Edit:
    return Edit(label, (BuildoutWriter(scene).rewriting(row, {name: value}),))


def match_cells(scene: Scene, rows: Sequence[int]) -> Edit:
    """The edit that gives rows the `cell_index` of the cells that they are in."""
    written, writer = scene.assembly.rows, BuildoutWriter(scene)
    splices = (writer.rewriting(row, {"cell_index": str(written.cell_index[written.parent[row]])}) for row in rows)
    return Edit(f"Match cell_index to the container in {counted(len(rows), 'row')}", tuple(splices))


def normalise(scene: Scene, row: int) -> Edit:
    cells = (trimmed(number, QUATERNION_DECIMALS) for number in unit(scene.assembly.rows.quat_wxyz[row]).tolist())
    return Edit("Normalise it", (BuildoutWriter(scene).rewriting(row, dict(zip(QUATERNION, cells, strict=True))),))


def move(scene: Scene, row: int, position_world: Floats, rotation_world: Floats | None, label: str = "Move") -> Edit:
    """The edit that gives one row a pose. With no rotation it keeps its own."""
    rotation = scene.placements.rotation[row] if rotation_world is None else rotation_world
    splices = SceneWriter(scene).set_pose(np.array([row]), position_world[None], rotation[None])
    return Edit(label, tuple(splices), only_poses=True)


def delete_repeats(scene: Scene, rows: Sequence[int]) -> Edit:
    """The edit that deletes these rows, and nothing that they contain."""
    label = "Delete the repeat" if len(rows) == 1 else f"Delete the {len(rows):,} repeated rows"
    return Edit(label, tuple(BuildoutWriter(scene).remove_lines(rows)))


def move_below(scene: Scene, rows: Sequence[int], container: int) -> Edit:
    label = f"Move {counted(len(rows), 'row')} below line {scene.placements.line[container]}"
    return Edit(label, tuple(BuildoutWriter(scene).move_below(rows, container)))


def move_into(scene: Scene, rows: Sequence[int], cell: int, *, keep_numbers: bool = False) -> Edit:
    if scene.assembly.spawn_of(rows[0]):
        splices = ScreenplayWriter(scene).move_into(rows[0], cell)
    else:
        splices = BuildoutWriter(scene).move_into(np.array(rows), cell, keep_numbers=keep_numbers)
    return Edit(f"Move into {scene.name_of(cell)}", tuple(splices))


def move_outdoors(scene: Scene, rows: Sequence[int], target: Copy | None = None) -> Edit:
    label = f"Move to {target.sheet.path.name}" if target else "Move outdoors"
    index = next((index for index, copy in enumerate(scene.assembly.copies) if copy is target), None)
    return Edit(label, tuple(BuildoutWriter(scene).move_outdoors(np.array(rows), index)))


def can_change_rooms(scene: Scene, selected: Sequence[int]) -> bool:
    """Whether all of these rows, of which there is at least one, could go into or out of a cell."""
    rows = np.array(selected, np.int64)
    is_free = np.isfinite(scene.placements.position[rows]).all(axis=1) & ~scene.assembly.is_cell[rows]
    is_free &= scene.assembly.of_form(Form.BUILDOUT)[rows]
    return bool(len(rows) and is_free.all()) and not SceneWriter(scene).refusal(rows)


def cells_near(scene: Scene, row: int) -> list[int]:
    """The cells that a row could be moved into: the one that it stands in, then the nearest building's."""
    assembly, position = scene.assembly, scene.placements.position
    cells = np.flatnonzero(assembly.is_cell & assembly.of_form(Form.BUILDOUT))
    distances = np.linalg.norm(position[cells] - position[row], axis=1)
    near = (distances <= FARTHEST_INDOORS) & (cells != scene.placements.parent[row])
    ordered: list[int] = cells[near][np.argsort(distances[near], kind="stable")].tolist()
    here = holder_at(scene, Footing(scene.site.surface, position[row])) if scene.site else None
    return sorted(ordered, key=lambda cell: cell != here)
