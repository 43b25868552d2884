"""What the checks share."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.swg.copies import CLIENT
from viewer.games.swg.document import Scene
from viewer.games.swg.frames import WORLD
from viewer.geometry.arrays import Bools, Floats
from viewer.rows.problems import Problem, Severity

Check = Callable[[Scene], Iterator[Problem]]

ERROR, WARNING, NOTE = Severity


def flagged(scene: Scene, faulty: Bools) -> list[int]:
    """The faulty rows, once a line. A client's copy that is open for comparison is not itself checked."""
    assembly = scene.assembly
    if not faulty.any():
        return []
    rows: list[int] = np.flatnonzero(faulty & assembly.first_copy & ~assembly.in_layers([CLIENT])).tolist()
    return rows


def problem(
    scene: Scene,
    row: int,
    severity: Severity,
    code: str,
    message: str,
    fix: Callable[[], Edit | None] | None = None,
    meant_world: Floats | None = None,
    *,
    cause: str = "",
) -> Problem:
    """A problem of a row, with the points where it is and was meant. A fix that its file does not allow is left out."""
    file, line = scene.placements.source(row)
    edit = None
    with suppress(InputError):
        edit = fix() if fix else None
    if not line and scene.table.id_of(row):
        message = f"id {scene.table.id_of(row)}: {message}"
    points = None
    if meant_world is not None and np.isfinite(meant_world).all():
        actual = [scene.placements.position[row]] if scene.placements.is_placed(row) else []
        points = WORLD.link.inverse().points([*actual, meant_world])
    return Problem(severity, code, message, file, line or None, row, points, edit, cause)
