"""Opens files and folders as one document."""

from collections.abc import Sequence
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.topaz import locating
from viewer.games.topaz.modules import overrides
from viewer.games.topaz.sheets import Sheet
from viewer.games.topaz.spawns import Spawns
from viewer.games.topaz.sql_reader import read_sql
from viewer.games.topaz.zones import Zones
from viewer.rows.problems import Problem, Severity

_NOTHING = "no mob_spawn_points, npc_list, nm_spawn_points or zonelines rows in SQL, and no LandSandBoat zone YAML"


def open_spawns(paths: Sequence[Path], progress: Progress) -> Spawns:
    """A file that was asked for by name must be readable. Any other that is not becomes a problem."""
    asked = [file for path in paths for file in (locating.files_under(path) if path.is_dir() else [path])]
    files: dict[Path, Path] = {}
    for file in (*asked, *(file for path in paths for file in locating.companions(path))):
        files.setdefault(file.resolve(), file)
    zones, sheets, failures = Zones(), list[Sheet](), list[InputError]()
    for index, file in enumerate(files.values()):
        progress.report(index / len(files), f"Reading {file.parent.name}/{file.name}")
        try:
            sheet = _read(file, zones, progress)
        except InputError as error:
            if file in paths:
                raise
            failures.append(error)
            continue
        if sheet.is_relevant:
            sheets.append(sheet)
        elif file in paths:
            raise InputError(f"this file holds {_NOTHING}", file)
        elif locating.is_named_dump(file):
            failures.append(InputError(f"this file holds no {file.stem} table, so it may be empty or cut short", file))
    if not any(sheet.file.path in asked for sheet in sheets):
        raise failures[0] if failures else InputError(f"this folder holds {_NOTHING}", paths[0])
    problems = [
        Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. The file is left out.", error.file, error.line)
        for error in failures
        if error.file
    ]
    return Spawns(paths, sheets, zones, [*problems, *overrides(sheets)], files.values())


def _read(path: Path, zones: Zones, progress: Progress) -> Sheet:
    try:
        sheet = Sheet(TextFile(path))
    except InputError as error:
        if locating.is_sql(path) and "not a text file" in error.cause:
            raise InputError(f"{error.cause}. If mysqldump wrote it, dump again with --hex-blob", path) from error
        raise
    if locating.is_sql(path):
        read_sql(sheet, zones, progress)
    else:
        from viewer.games.topaz.yaml_reader import read_yaml  # PyYAML is slow to import.

        read_yaml(sheet, zones, progress)
    return sheet
