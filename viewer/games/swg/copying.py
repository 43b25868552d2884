"""The probe as the game's own text: a .tab row, /waypoint, and Core3's spawn calls."""

import re
from collections.abc import Iterator

from viewer.games.swg import waypoints
from viewer.games.swg.frames import WORLD, yaw_of
from viewer.games.swg.row_frames import area_frame, frames_around, probe_holder, row_frame
from viewer.games.swg.settings import SwgSnapshot
from viewer.games.swg.templates import short_name
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.rotation import as_quaternion
from viewer.rows.placements import NO_PARENT


def copies(snapshot: SwgSnapshot) -> dict[str, str]:
    scene, row, tree = snapshot.document, snapshot.row, snapshot.tree
    world = snapshot.probe_in(WORLD.name)
    containers = scene.placements.containers(row) if row is not None and row_frame(row) in tree else []
    cell = next((held for held in reversed(containers) if scene.assembly.is_cell[held]), None)
    if (holder := probe_holder(snapshot)) is not None:
        cell = None if holder == NO_PARENT else holder
    frame = WORLD.name if cell is None else row_frame(cell)
    # The server makes the cells that have no row, and their ids are not known.
    cell = cell if cell is None or scene.assembly.is_cell[cell] else None
    turn = tree.rotation_in(frame, snapshot.probe)
    assert turn is not None
    position, yaw, quat = joined(snapshot.probe_in(frame)), yaw_of(turn), as_quaternion(turn, "wxyz")
    cell_id = "0" if frame == WORLD.name else str((cell is not None and scene.rows.id_of(cell)) or "cellId")
    template = scene.placements.name[row] if row is not None else "object/tangible/TEMPLATE.iff"
    zone, mobile = _lua(scene.name), _lua(short_name(template))
    return {
        **dict(_tab_rows(snapshot, cell, template)),
        "/waypoint": waypoints.command(scene, world),
        "spawnMobile": f"spawnMobile({zone}, {mobile}, 60, {position}, {trimmed(yaw)}, {cell_id})",
        "spawnSceneObject": f"spawnSceneObject({zone}, {_lua(template)}, {position}, {cell_id}, {joined(quat, 6)})",
    }


def _tab_rows(snapshot: SwgSnapshot, cell: int | None, template: str) -> Iterator[tuple[str, str]]:
    scene = snapshot.document
    if (row := snapshot.inspected.current) is not None and scene.assembly.copy_of(row).sheet.header:
        yield ".tab row", (scene.line_of(row) or "").rstrip("\r\n")
        return
    outdoors = frames_around(snapshot, snapshot.probe_in(WORLD.name), indoors=False)[0]
    area = "" if snapshot.row is None else area_frame(scene, snapshot.row)
    frame = row_frame(cell) if cell is not None else area if area in snapshot.tree else outdoors
    turn = snapshot.tree.rotation_in(frame, snapshot.probe)
    assert turn is not None
    quat = as_quaternion(turn, "wxyz")
    rows = scene.assembly.rows
    container, index = (0, 0) if cell is None else (rows.objid[cell], rows.cell_index[cell])
    numbers = joined(snapshot.probe_in(frame), 4, "\t") + "\t" + joined(quat, 6, "\t")
    objid = min(int(rows.objid.min(initial=0)), 0) % -(2**31) - 1
    yield (
        f".tab row, for {snapshot.tree[frame].label}",
        f"{objid}\t{container}\t{template}\t{index}\t{numbers}\t\t$|",
    )


def _lua(text: str) -> str:
    """A Lua string that stays a string, whatever the file held."""
    return '"' + re.sub(r'[\x00-\x1f"\\]', lambda match: f"\\{ord(match[0]):03d}", text) + '"'
