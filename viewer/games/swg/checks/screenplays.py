"""Faults in Core3's screenplays. Most go by the written numbers, and so need no scene."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.formats.screenplay import Misfit, Screenplay
from viewer.games.swg.formats.screenplay_sheet import PLANET
from viewer.games.swg.frames import ENGINE_GRID, FARTHEST_INDOORS
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Ints
from viewer.geometry.numbers import joined
from viewer.geometry.outliers import spike, strays
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem

_HIGHEST_M = 1000
_UNIT_WITHIN = 0.02
_CENTRE_M, _NEAR_CENTRE_M = 100, 500
_STRAY_M, _FEWEST_IN_CITY = 500, 10
_OFF_ROUTE_M = 200


def shapes(scene: Scene) -> Iterator[Problem]:
    for screenplay, rows in _screenplays(scene):
        row_of = {spawn.source: row for row, spawn in zip(rows.tolist(), screenplay.spawns, strict=True)}
        for misfit in screenplay.misfits:
            script, severity = screenplay.script, ERROR if misfit.shifts else NOTE
            place = script.file.path, script.line_of(misfit.row)
            yield Problem(severity, "row-shape", _misfit_text(misfit), *place, row_of.get(misfit.row))


def _misfit_text(misfit: Misfit) -> str:
    slot, layout = misfit.slot.replace("_", " "), ", ".join(misfit.layout.slots).replace("_", " ")
    if misfit.shifts:
        return f"its {slot} holds the wrong kind of value, so a value is missing or extra. Write {layout}."
    if slot == "flag":
        return "its flag is not true or false, and Lua takes anything else for true. Write one of those."
    return f"its {slot} is not a number, and reads as 0. Write {layout}."


def numbers(scene: Scene) -> Iterator[Problem]:
    written, is_scripted = scene.assembly.rows, scene.assembly.of_form(Form.SCREENPLAY)
    if not is_scripted.any():
        return
    reach, is_indoors = np.abs(written.position[:, ::2]).max(axis=1), written.container != 0
    is_off = reach > ENGINE_GRID.half_width
    for row in flagged(scene, is_scripted & is_off):
        message = (
            f"at ({joined(written.position[row, ::2], 1)}) it is beyond the planet's edge at "
            f"{ENGINE_GRID.half_width:g}. Look for a lost decimal point."
        )
        yield problem(scene, row, ERROR, "off-planet", message)
    for row in flagged(scene, is_scripted & is_indoors & (reach > FARTHEST_INDOORS) & ~is_off):
        yield _far_indoors(scene, row)
    for row in flagged(scene, is_scripted & (np.abs(written.position[:, 1]) > _HIGHEST_M)):
        message = f"its height is {written.position[row, 1]:,.0f} m. The order is east, height, north: look for a swap."
        yield problem(scene, row, ERROR, "absurd-height", message)
    lengths = np.linalg.norm(written.quat_wxyz.clip(-1e9, 1e9), axis=1)
    for row in flagged(scene, is_scripted & (lengths > 0) & (np.abs(lengths - 1) > _UNIT_WITHIN)):
        message = f"its quaternion has length {lengths[row]:.3f}, so it may be skewed. Type the yaw that was meant."
        yield problem(scene, row, NOTE, "quaternion-not-unit", message)


def _far_indoors(scene: Scene, row: int) -> Problem:
    written, cell = scene.assembly.rows.position[row], int(scene.placements.parent[row])
    message = f"it names a cell, but ({joined(written[::2], 1)}) is far outside any building. "
    if cell == NO_PARENT or np.linalg.norm(written - scene.placements.position[cell]) > FARTHEST_INDOORS:
        message += "Give its position in the building's frame, or cell 0 if these are world coordinates."
        return problem(scene, row, ERROR, "far-from-building", message)
    fix = partial(commands.move, scene, row, written, None, "Convert from world coordinates")
    message += "The numbers look like world coordinates; convert them to the building's frame."
    return problem(scene, row, ERROR, "far-from-building", message, fix, written)


def cells(scene: Scene) -> Iterator[Problem]:
    written, parents = scene.assembly.rows, scene.placements.parent
    names_cell = scene.assembly.of_form(Form.SCREENPLAY) & (written.container != 0)
    for row in flagged(scene, names_cell & ~written.dropped & (parents == NO_PARENT)):
        holder = scene.row_with_id(objid := int(written.container[row]))
        assert holder is not None
        message = (
            f"{objid} is the id of {scene.described(holder)}, which is no room, so the server takes the numbers for "
            "the world's. Give the id of a cell, or 0."
        )
        yield problem(scene, row, ERROR, "not-a-cell", message)
    for row in flagged(scene, names_cell & (parents != NO_PARENT)):
        if (planet := scene.table.fields[PLANET][row]) not in ("", scene.name):
            message = f"it names {planet}, but its cell is on {scene.name}, and the cell decides. Mend one of the two."
            yield problem(scene, row, WARNING, "cell-other-planet", message)
    said = set[int]()
    for row in flagged(scene, scene.lacks_rooms) if not scene.has_only_screenplays else ():
        if place := scene.ids_elsewhere.get(objid := int(written.container[row])):
            message = (
                f"its cell {objid} is in another scene, at {place}, and the cell decides. Mend the cell or planet."
            )
            yield problem(scene, row, WARNING, "cell-other-planet", message)
        elif (file := int(scene.placements.file[row])) not in said:
            said.add(file)
            message = (
                f"no open file has cell {objid}, so this row and any like it are not drawn. Core3's world is older "
                "than the buildouts: open its snapshot in their place to see them."
            )
            yield problem(scene, row, NOTE, "unknown-cell", message)


def outliers(scene: Scene) -> Iterator[Problem]:
    written = scene.assembly.rows
    for screenplay, rows in _screenplays(scene):
        rows = rows[written.container[rows] == 0]
        reach = np.abs(written.position[rows, ::2]).max(axis=1)
        if not ((reach > _CENTRE_M) & (reach <= _NEAR_CENTRE_M)).any():
            for row in rows[reach <= _CENTRE_M].tolist():
                message = (
                    f"with cell 0, ({joined(written.position[row, ::2], 1)}) is at the planet's centre, far from the "
                    "rest of this file. The numbers look like a room's: give its cell's id."
                )
                yield problem(scene, row, WARNING, "cell-missing", message)
        rows = rows[scene.assembly.kind[rows] != ObjectKind.ROUTE_POINT]
        if screenplay.is_city and len(rows) >= _FEWEST_IN_CITY:
            for index, metres in strays(written.position[rows, ::2], _STRAY_M):
                message = f"it is {metres:,.0f} m from everything else in this city. Look for a lost sign or digit."
                yield problem(scene, int(rows[index]), WARNING, "stray", message)


def routes(scene: Scene) -> Iterator[Problem]:
    assembly, written = scene.assembly, scene.assembly.rows
    circuits = {key: np.array(rows) for key, rows in assembly.spawners.circuits.items()}
    outdoors = {key: rows[written.container[rows] == 0] for key, rows in circuits.items()}
    for (_, name), rows in outdoors.items():
        if found := spike(written.position[rows, ::2]):
            index, metres = found
            message = f"this point is {metres:,.0f} m from the rest of route {name}. Look for a lost sign or digit."
            yield problem(scene, int(rows[index]), WARNING, "route-spike", message)
    for row, spawn in assembly.spawns.items():
        if spawn.form != "patrolMobiles" or not (name := spawn.text("route")):
            continue
        if (points := outdoors.get((int(assembly.copy_index[row]), name))) is None:
            message = f"patrolPoints has no route {name}, so it has nowhere to walk. Add the route, or name another."
            yield problem(scene, row, WARNING, "far-from-route", message)
        elif len(points) and not spawn.cell_id:
            metres = float(np.linalg.norm((written.position[points] - written.position[row])[:, ::2], axis=1).min())
            if metres > _OFF_ROUTE_M:
                message = f"it starts {metres:,.0f} m from its route {name}. Look for a lost sign, or the wrong route."
                yield problem(scene, row, WARNING, "far-from-route", message, None, written.position[points[0]])


def _screenplays(scene: Scene) -> Iterator[tuple[Screenplay, Ints]]:
    for copy, start in zip(scene.assembly.copies, scene.assembly.starts.tolist(), strict=True):
        if copy.sheet.screenplay:
            yield copy.sheet.screenplay, start + np.arange(len(copy.sheet.rows))


CHECKS: tuple[Check, ...] = (shapes, numbers, cells, outliers, routes)
