"""What the checks share."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.problems import Problem, Severity
from viewer.games.swg.assembly import CLIENT
from viewer.games.swg.scene import Scene
from viewer.geometry.arrays import Bools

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
) -> Problem:
    """A fix that the row's file does not allow is left out."""
    file, line = scene.placements.source(row)
    edit = None
    with suppress(InputError):
        edit = fix() if fix else None
    if not line and scene.row_id(row):
        message = f"id {scene.row_id(row)}: {message}"
    return Problem(severity, code, message, file, line or None, row, fix=edit)
