"""Opens files and folders as one document."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.topaz import checkout
from viewer.games.topaz.checks.modules import overrides
from viewer.games.topaz.checks.spawns import check
from viewer.games.topaz.document import Spawns, assembled
from viewer.games.topaz.editing.writer import SpawnWriter
from viewer.games.topaz.formats.naming import is_named_dump, is_sql
from viewer.games.topaz.formats.reading import read_file
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.rows.problems import Problem, Severity

_NOTHING = "no mob_spawn_points, npc_list, nm_spawn_points or zonelines rows in SQL, and no LandSandBoat zone YAML"
# Every zone of a checkout opens the same dumps, which are not read again while one zone has them open.
_SHARED_DUMPS = WeakValueDictionary[Path, SpawnFile]()


def open_spawns(paths: Sequence[Path], source: Source) -> Spawns:
    """Read all the files under the paths. One asked for by name must be readable; any other becomes a problem.

    Dumps that are opened with one zone's folder give only that zone's rows.
    """
    store = source.store
    folders = [path for path in paths if store.is_dir(path)]
    asked = [file for path in paths for file in (checkout.files_under(path, store) if path in folders else [path])]
    home = folders[0].resolve() if len(folders) == 1 and folders[0].resolve().parent.name == "zones" else None
    distinct: dict[Path, Path] = {}
    for path in (*asked, *(file for opened in paths for file in checkout.companions(opened, store))):
        distinct.setdefault(path.resolve(), path)
    files, failures = list[SpawnFile](), list[InputError]()
    for index, path in enumerate(distinct.values()):
        source.progress.report(index / len(distinct), f"Reading {path.parent.name}/{path.name}")
        try:
            file = _read(path, source)
            if home and is_sql(path):
                _SHARED_DUMPS[path] = file
        except InputError as error:
            if path in paths and not home:
                raise
            failures.append(error)
            continue
        if file.is_relevant:
            files.append(file)
        elif path in paths and not home:
            raise InputError(f"this file holds {_NOTHING}", path)
        elif is_named_dump(path):
            failures.append(InputError(f"this file holds no {path.stem} table, so it may be empty or cut short", path))
    if {file.path for file in files}.isdisjoint(asked):
        raise failures[0] if failures else InputError(f"this folder holds {_NOTHING}", paths[0])
    problems = [
        Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. The file is left out.", error.file, error.line)
        for error in failures
        if error.file
    ]
    spawns = assembled(tuple(paths), files, [*problems, *overrides(files, source)], home.name if home else "")
    return replace(spawns, check=check, make_writer=SpawnWriter)


def _read(path: Path, source: Source) -> SpawnFile:
    if path.parent.name == "zones" and source.store.is_dir(path):
        raise InputError("this zone's folder cannot be read: permission denied", path)
    try:
        content = source.text(path)
    except InputError as error:
        if is_sql(path) and "not a text file" in error.cause:
            raise InputError(f"{error.cause}. If mysqldump wrote it, dump again with --hex-blob", path) from error
        raise
    file = _SHARED_DUMPS.get(path)
    if file is None or (file.text, file.content.saved, file.content.encoding) != (
        content.text,
        content.saved,
        content.encoding,
    ):
        file = read_file(content, source.progress)
    return file
