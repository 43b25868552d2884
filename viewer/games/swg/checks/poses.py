"""Rows whose numbers put them somewhere, or turn them some way, that was not meant."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.areas import Area, chunk_overlaps, inside
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.frames import FARTHEST_INDOORS, HIGHEST, engine_matrix, yaw_of
from viewer.geometry.arrays import ORIGIN, Floats, unit
from viewer.geometry.numbers import joined
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem

# A quaternion that is nearer to unit length than this looks right in the game.
_SEEN_DEGREES, _SEEN_LENGTH = 5, 0.05
_NO_BOUNDS = (-np.inf, -np.inf, np.inf, np.inf)


def outside_area(scene: Scene) -> Iterator[Problem]:
    assembly, placements = scene.assembly, scene.placements
    bounds = np.reshape([copy.area.bounds if copy.area else _NO_BOUNDS for copy in assembly.copies], (-1, 4))
    outdoors = (placements.parent == NO_PARENT) & (assembly.rows.cell_index == 0) & placements.placed
    rows = np.flatnonzero(outdoors)
    strayed = np.zeros(len(placements), bool)
    strayed[rows] = ~inside(bounds[assembly.copy_index[rows]], placements.position[rows])
    for row in flagged(scene, strayed):
        if (area := assembly.copy_of(row).area) is not None:
            yield _outside(scene, row, area)


def _outside(scene: Scene, row: int, area: Area) -> Problem:
    assembly, position = scene.assembly, scene.placements.position[row]
    written, copy = assembly.rows.position[row], assembly.copy_of(row)
    created = chunk_overlaps(area, position) or "isControllerObject|" in assembly.rows.objvars[row]
    effect = "is near enough to be created, though only just" if created else "is never created, with no message"
    message = f"at world ({joined(position[::2], 1)}) it lies outside its area {area.name}, and {effect}. "
    fix, meant = None, written if area.holds(written) else None
    if meant is not None:
        message += f"px and pz look like world coordinates: subtract the corner ({joined(area.corner[::2])})."
        fix = partial(commands.move, scene, row, written, None, "Subtract the corner")
    else:
        homes = [c for c in assembly.copies if c.area and c.area.holds(position) and c.layer == copy.layer]
        homes = [home for home in homes if home.sheet.has_ids >= copy.sheet.has_ids and home.sheet is not copy.sheet]
        message += (
            f"Move it back, or move the row to {homes[0].sheet.path.name if homes else 'the file of that place'}."
        )
        fix = partial(commands.move_outdoors, scene, [row], homes[0]) if homes else None
    return problem(
        scene, row, WARNING if created else ERROR, "outside-area", message, fix, meant, cause=copy.sheet.path.name
    )


def far_indoors(scene: Scene) -> Iterator[Problem]:
    assembly, placements, written = scene.assembly, scene.placements, scene.assembly.rows.position
    indoors = (placements.parent != NO_PARENT) & ~assembly.in_inventory & placements.placed
    indoors &= ~assembly.of_form(Form.SCREENPLAY)
    distances = _lengths(written)
    for row in flagged(scene, indoors & (distances > FARTHEST_INDOORS)):
        message = f"it is indoors but {distances[row]:,.0f} m from its building's origin, and the game puts it there. "
        building = placements.position[scene.outermost(row)]
        advice, fix, meant, cause = "Give its position in the building's frame.", None, None, ""
        for name, origin in (("world", ORIGIN), ("tile", assembly.copy_of(row).corner)):
            if np.linalg.norm(written[row] + origin - building) <= FARTHEST_INDOORS:
                advice = f"The numbers look like {name} coordinates; convert them to the building's frame."
                meant, cause = written[row] + origin, f"{name} coordinates indoors"
                fix = partial(commands.move, scene, row, meant, None, f"Convert from {name} coordinates")
                break
        yield problem(scene, row, ERROR, "far-from-building", message + advice, fix, meant, cause=cause)


def absurd_numbers(scene: Scene) -> Iterator[Problem]:
    assembly, heights = scene.assembly, scene.assembly.rows.position[:, 1]
    on_ground = (scene.placements.parent == NO_PARENT) & ~assembly.of_form(Form.SPACE, Form.SCREENPLAY)
    on_ground &= scene.placements.placed
    for row in flagged(scene, on_ground & (np.abs(heights) > HIGHEST)):
        message = (
            f"its height is {heights[row]:,.0f} m, and the game puts it there, out of sight. Type the ground's height."
        )
        yield problem(scene, row, ERROR, "absurd-height", message)
    # In a text file the reader has named the cell already.
    binary = assembly.rows.line == 0
    for row in flagged(scene, binary & ~assembly.is_finite(slice(None))) if binary.any() else ():
        message = "its position or rotation is not a finite number, so it has no place in the world. Rebuild the file."
        yield problem(scene, row, ERROR, "not-finite", message)


def rotations(scene: Scene) -> Iterator[Problem]:
    assembly = scene.assembly
    quats, is_placed = assembly.rows.quat_wxyz, scene.placements.placed & ~assembly.of_form(Form.SCREENPLAY)
    lengths, axis_lengths = _lengths(quats), _lengths(quats[:, 1:])
    ignored = is_placed & (quats[:, 0] >= 1) & (axis_lengths > 0.01)
    turned = is_placed & (axis_lengths > 0)
    for row in flagged(scene, ignored):
        message = (
            "qw is 1 or more, so the game ignores qx, qy and qz and does not turn it. Type a yaw to get a quaternion."
        )
        yield problem(scene, row, WARNING, "rotation-ignored", message)
    for row in flagged(scene, turned & ~ignored & (np.abs(lengths - 1) > 0.01)):
        faces, meant = (yaw_of(engine_matrix(quat)) for quat in (quats[row], unit(quats[row])))
        is_seen = abs((faces - meant + 180) % 360 - 180) > _SEEN_DEGREES or abs(lengths[row] - 1) > _SEEN_LENGTH
        message = (
            f"its quaternion has length {lengths[row]:.3f}, and the game does not normalise it: it is skewed and faces "
            f"{faces:.1f}, where a unit one would face {meant:.1f}. Normalise it, or type the yaw that was meant."
        )
        fix = partial(commands.normalise, scene, row)
        yield problem(scene, row, WARNING if is_seen else NOTE, "quaternion-not-unit", message, fix)
    moved = (turned & (quats[:, 0] < 1)) | (_lengths(assembly.rows.position) > 0)
    for row in flagged(scene, assembly.is_cell & moved):
        message = (
            "this cell has an offset or a turn of its own, and the game applies it to everything in the room. "
            "No shipped cell has one; zero it unless it is meant."
        )
        yield problem(scene, row, NOTE, "moved-cell", message)


def _lengths(vectors: Floats) -> Floats:
    """The length of each, several times quicker than `np.linalg.norm` on a million short rows."""
    return np.asarray(np.sqrt(np.einsum("ni,ni->n", vectors, vectors)))


CHECKS: tuple[Check, ...] = (outside_area, far_indoors, absurd_numbers, rotations)
