"""Moves a screenplay's rows by rewriting their numbers, and nothing else."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.lua.script import Script
from viewer.files.lua.values import Number
from viewer.files.lua.writer import rewritten
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.poses import QUATERNION_DECIMALS, RowPose, new_turn, pose_in
from viewer.games.swg.formats.screenplay import Role, Spawn
from viewer.games.swg.frames import yaw_of
from viewer.games.swg.housing import RoomOf, rooms_after
from viewer.geometry.arrays import ORIGIN, Floats, Ints
from viewer.geometry.rotation import as_quaternion
from viewer.rows.placements import NO_PARENT
from viewer.rows.writer import RowWriter

_DECIMALS = 3
_RADIAN_DECIMALS = 5


class ScreenplayWriter(RowWriter):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._placements = scene, scene.placements

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        """A heading that is random or not written stays so, and it is an error only to ask for nothing else."""
        is_turned = not np.allclose(rotation, self._placements.rotation[rows], atol=1e-6)
        is_in_place = np.allclose(position, self._placements.position[rows], rtol=0, atol=1e-6)
        if is_turned and is_in_place and not any(self._written(row)[0].turn for row in rows.tolist()):
            raise InputError("its heading is random or not written, so it cannot be turned here")
        for index, row in enumerate(rows.tolist()):
            yield from self._posing(row, int(self._placements.parent[row]), (position[index], rotation[index]))

    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        rooms, position = rooms_after(self._scene, rows, position)
        cells = {at: cell for at, room in rooms.items() if (cell := self._cell_for(int(rows[at]), room)) is not None}
        splices: list[Splice] = []
        for at, row in enumerate(rows.tolist()) if cells else ():
            splices += self._posing(row, cells.get(at, int(self._placements.parent[row])), (position[at], rotation[at]))
        return splices

    def move_into(self, row: int, cell: int) -> Iterator[Splice]:
        """Put a row in a cell. It keeps its world pose."""
        if self._scene.assembly.rows.objid[cell] <= 0 or not self._takes_cell(row):
            raise InputError("a screenplay can name only a cell that has a positive id")
        return self._posing(row, cell, (self._placements.position[row], self._placements.rotation[row]))

    def _cell_for(self, row: int, room: RoomOf | None) -> int | None:
        """`NO_PARENT` for outdoors, and None if the row cannot name that room."""
        if not self._takes_cell(row) or self._scene.is_elsewhere[row]:
            return None
        cell = NO_PARENT if room is None else self._scene.cell_of(*room)
        return cell if cell is None or cell == NO_PARENT or self._scene.assembly.rows.objid[cell] > 0 else None

    def _takes_cell(self, row: int) -> bool:
        spawn, _ = self._written(row)
        return spawn.role is not Role.AREA and isinstance(spawn.values.get("cell"), Number)

    def _posing(self, row: int, cell: int, pose_world: RowPose) -> Iterator[Splice]:
        (spawn, script), written = self._written(row), self._scene.assembly.rows
        position, rotation = pose_in(self._placements, cell, ORIGIN, pose_world)
        for number, value in zip(spawn.place, position.tolist(), strict=True):
            yield from rewritten(script, number, value, _DECIMALS)
        if cell != self._placements.parent[row] and isinstance(cell_id := spawn.values["cell"], Number):
            yield from rewritten(script, cell_id, 0 if cell == NO_PARENT else int(written.objid[cell]), 0)
        if (turn := new_turn(rotation, written.quat_wxyz[row])) is not None:
            yield from _turning(script, spawn, turn)

    def _written(self, row: int) -> tuple[Spawn, Script]:
        spawn, screenplay = self._scene.assembly.spawn_of(row), self._scene.assembly.copy_of(row).sheet.screenplay
        assert spawn is not None
        assert screenplay is not None
        return spawn, screenplay.script


def _turning(script: Script, spawn: Spawn, turn: Floats) -> Iterator[Splice]:
    if len(spawn.turn) > 1:
        for number, value in zip(spawn.turn, as_quaternion(turn, "wxyz").tolist(), strict=True):
            yield from rewritten(script, number, value, QUATERNION_DECIMALS)
    elif spawn.turn and "radians" in spawn.values:
        # In math.rad( ) the degrees are what is written.
        is_bare = type(spawn.turn[0]) is Number
        yield from rewritten(
            script, spawn.turn[0], math.radians(yaw_of(turn)), _RADIAN_DECIMALS if is_bare else _DECIMALS
        )
    elif spawn.turn:
        yield from rewritten(script, spawn.turn[0], yaw_of(turn), _DECIMALS)
