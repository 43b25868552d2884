"""Indoor rows against the floors of their buildings, and buildings against their layouts."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.games.swg.checks.reporting import NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.checks.room_rules import RoomVerdicts, judge_rooms, stands_on_floor
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.formats.values import objvar_in
from viewer.games.swg.frames import FARTHEST_INDOORS
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.numbers import counted, fixed, trimmed
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem

_CRC_OBJVAR = "portalProperty.crc"


def off_floors(scene: Scene) -> Iterator[Problem]:
    if scene.site is None:
        return
    placements, buildings = scene.placements, scene.site.buildings
    rows, rooms = _rows_in_rooms(scene)
    tops, stands = scene.assembly.outermost(rows), placements.name.at(rows).where(stands_on_floor)
    points = placements.position[rows]
    by_plan: dict[BuildingPlan, list[int]] = {}
    for top in buildings.keys() & set(tops.tolist()):
        points[tops == top] = buildings[top].in_building(points[tops == top])
        by_plan.setdefault(buildings[top].plan, []).append(top)
    for plan, its_tops in by_plan.items():
        held = np.flatnonzero(np.isin(tops, its_tops))
        verdicts = judge_rooms(plan.rooms, points[held], rooms[held], stands[held])
        for index in np.flatnonzero(verdicts.finding != "").tolist():
            row, top, room = (int(column[held[index]]) for column in (rows, tops, rooms))
            yield _off_floor(scene, row, buildings[top], room, points[held[index]], verdicts, index)


def _rows_in_rooms(scene: Scene) -> tuple[Ints, Ints]:
    """The rows that name a room, and its number. Those that a graver fault has sent far away are left out."""
    assembly, written = scene.assembly, scene.assembly.rows
    is_near = scene.placements.placed & (np.linalg.norm(written.position, axis=1) <= FARTHEST_INDOORS)
    is_near &= (written.parent != NO_PARENT) & ~assembly.is_cell
    gets_corner = assembly.of_form(Form.BUILDOUT, Form.CLIENT_TABLE) & (written.cell_index == 0)
    in_cells = flagged(scene, is_near & assembly.is_cell[written.parent] & ~gets_corner)
    spawned = flagged(scene, is_near & assembly.of_form(Form.SPAWNS))
    rooms = [*written.cell_index[written.parent[in_cells]].tolist(), *map(scene.room_index, spawned)]
    return np.array([*in_cells, *spawned], np.int64), np.array(rooms, np.int64)


def _off_floor(
    scene: Scene, row: int, building: PlacedBuilding, room: int, point: Floats, verdicts: RoomVerdicts, index: int
) -> Problem:
    code, name, own = str(verdicts.finding[index]), scene.name_of(row), building.cell_name(room)
    fix, meant = None, None
    if code == "wrong-room":
        other = int(verdicts.suggested_room[index])
        message = f"{name} belongs to {own}, but stands on the floor of {building.cell_name(other)}. "
        if scene.assembly.copy_of(row).sheet.form is Form.SPAWNS:
            message += "Name that room, or move it."
        elif (cell := scene.cell_of(building.row, other)) is None:
            message += "The building has no row for that cell: add one for it to go in, or move it."
        else:
            message += "Move it into that cell; its position stays."
            fix = partial(commands.move_into, scene, [row], cell)
    elif code == "outside-room":
        distance = trimmed(verdicts.plan_distance[index], 1)
        message = f"{name} is {distance} m outside {own}, and the game leaves it there. Move it onto that room's floor."
    else:
        height, floor_y = verdicts.height[index], verdicts.floor_y[index]
        message = (
            f"{name} is {trimmed(abs(height), 2)} m {'above' if height > 0 else 'under'} the floor of {own}, which is "
            f"at y {fixed(floor_y, 2)} in the building, and the game leaves it there. Put it on the floor."
        )
        meant = building.in_world(np.array([point[0], floor_y, point[2]]))
        fix = partial(commands.move, scene, row, meant, None, "Put on the floor")
    return problem(scene, row, WARNING, code, message, fix, meant, cause=f"in {scene.described(building.row)}")


def layouts(scene: Scene) -> Iterator[Problem]:
    if scene.site is None:
        return
    written, buildings = scene.assembly.rows, scene.site.buildings
    cell_count = np.zeros(len(written) + 1, np.int64)
    cell_count[list(buildings)] = [len(building.plan.layout.cells) for building in buildings.values()]
    has_plan: Bools = cell_count > 0
    is_past = scene.assembly.is_cell & has_plan[written.parent] & (written.cell_index >= cell_count[written.parent])
    for top, row in {int(written.parent[row]): row for row in reversed(flagged(scene, is_past))}.items():
        plan = buildings[top].plan
        message = (
            f"this is cell {written.cell_index[row]} of {scene.name_of(top)}, whose layout {plan.path.name} has only "
            f"{counted(len(plan.layout.cells) - 1, 'room')}, so the server reads past its list. Delete or renumber it."
        )
        yield problem(scene, row, WARNING, "room-not-in-layout", message)
    for row in flagged(scene, has_plan[:-1]):
        plan, objvars = buildings[row].plan, written.objvars[row]
        crc = objvar_in(objvars, _CRC_OBJVAR)
        if crc and plan.layout.crc is not None and crc not in (str(plan.layout.crc), str(plan.layout.crc % 2**32)):
            message = (
                f"its {_CRC_OBJVAR} is {crc}, and that of {plan.path.name} is {plan.layout.crc}, so it was placed with "
                "another version of the layout. The rooms that are shown and checked may differ from that one's."
            )
            yield problem(scene, row, NOTE, "layout-differs", message, cause=plan.path.name)


CHECKS: tuple[Check, ...] = (off_floors, layouts)
