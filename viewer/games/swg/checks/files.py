"""Faults of whole files, and those that the readers met."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from viewer.files.errors import quoted
from viewer.games.swg.checks.reporting import ERROR, WARNING, Check, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.rows import Form
from viewer.geometry.numbers import counted
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem


def reading_faults(scene: Scene) -> Iterator[Problem]:
    yield from scene.read_problems
    for sheet in scene.assembly.sheets.values():
        for fault in sheet.problems:
            row = scene.row_at(sheet.path, fault.line)
            if not sheet.is_editable:
                yield replace(fault, row=row, fix=None)
            elif fault.code == "empty-line" and sheet.form is Form.BUILDOUT:
                message = "an empty line is a row with no template, and the server stops on it. Delete it."
                yield replace(fault, severity=ERROR, message=message)
            else:
                yield replace(fault, row=row)


def unplaced_files(scene: Scene) -> Iterator[Problem]:
    listed_areas = scene.assembly.listed_areas
    listed = {area.name.lower() for area in listed_areas or ()}
    for copy, start in zip(scene.assembly.copies, scene.assembly.starts.tolist(), strict=True):
        sheet = copy.sheet
        row = start if len(sheet.rows) else None
        if sheet.form is Form.BUILDOUT and listed_areas is not None and sheet.path.stem.lower() not in listed:
            message = (
                f"no row of the areas table names this file, so the server never loads its "
                f"{counted(len(sheet.rows), 'row')}. Add an area for it, or delete it."
            )
            yield Problem(WARNING, "unlisted-file", message, sheet.path, 1, row)
        elif copy.lacks_area and scene.assembly.given_corner is None:
            message = (
                "the origin is unknown: no areas table lists this file, and its name is not <planet>_i_j. Positions "
                "count from its own corner. Open its areas table too, or type the corner beside the map."
            )
            yield Problem(WARNING, "unknown-origin", message, sheet.path, 1 if sheet.header else None, row)


def unknown_rooms(scene: Scene) -> Iterator[Problem]:
    placements, room = scene.placements, scene.assembly.rows.room
    spawned = scene.assembly.of_form(Form.SPAWNS) & (placements.parent != NO_PARENT) & scene.assembly.first_copy
    for row in np.flatnonzero(spawned & placements.placed).tolist() if scene.known_rooms else ():
        rooms = scene.rooms_of(building := int(placements.parent[row]))
        if rooms and room[row] not in {known.name for known in rooms.values()}:
            where = "its layout" if scene.site and building in scene.site.buildings else "the rooms file"
            message = (
                f"{scene.name_of(building)} has no room {quoted(room[row])} in {where}. The game logs an "
                "unknown room and skips the spawn. Use one of the building's room names."
            )
            yield problem(scene, row, WARNING, "unknown-room", message, cause=f"room {quoted(room[row])}")


CHECKS: tuple[Check, ...] = (reading_faults, unplaced_files, unknown_rooms)
