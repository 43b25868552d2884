"""How a problem names its row, and mends it."""

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.editing.writer import SpawnWriter
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.geometry.arrays import Floats
from viewer.rows.problems import Problem, Severity


def row_problem(spawns: Spawns, row: int, severity: Severity, code: str, text: str, cause: str = "") -> Problem:
    kind = SpawnKind(int(spawns.kind[row]))
    subject = f"{kind.label} {spawns.id[row] if kind >= SpawnKind.NM_POINT else spawns.placements.name[row]}"
    if row in spawns.points:
        subject = spawns.rows.label[row]
    return Problem(severity, code, f"{subject} {text}", *spawns.placements.source(row), row, cause=cause)


def putting(spawns: Spawns, row: int, position: Floats, rotation: int, label: str) -> Edit | None:
    """The edit that gives a row a pose, if it can be given one."""
    try:
        splices = SpawnWriter(spawns).put(row, position, rotation)
    except InputError:
        return None
    return Edit(label, tuple(splices), only_poses=True)
