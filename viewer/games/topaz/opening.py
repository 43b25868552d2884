"""Opens files and folders as one document."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from viewer.files.errors import InputError, NothingToShowError
from viewer.files.lua.signs import is_script
from viewer.files.source import Source
from viewer.games.topaz import checkout
from viewer.games.topaz.assembling import assembled
from viewer.games.topaz.checks.modules import overrides
from viewer.games.topaz.checks.spawns import check
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.editing.writer import SpawnWriter
from viewer.games.topaz.formats.lua.reader import read_heading
from viewer.games.topaz.formats.naming import ZONE_SCRIPT, is_named_dump, is_sql, script_home, zone_scripts_over
from viewer.games.topaz.formats.reading import read_file
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.games.topaz.scripts import scripts_of_zone, scripts_under, zone_scripts
from viewer.games.topaz.zones import Zones
from viewer.rows.problems import Problem, Severity
from viewer.rows.script_problems import no_placements

_NOTHING = "no mob_spawn_points, npc_list, nm_spawn_points or zonelines rows in SQL, and no LandSandBoat zone YAML"
# Every zone of a checkout opens the same dumps and names, which are not read again while one zone has them open.
_SHARED = WeakValueDictionary[Path, SpawnFile]()


def open_spawns(paths: Sequence[Path], source: Source) -> Spawns:
    """Read all the files under the paths. One asked for by name must be readable; any other becomes a problem.

    Dumps and scripts that are opened after one zone's folder of YAML give only that zone's rows.
    """
    store = source.store
    folders = [path for path in paths if store.is_dir(path)]
    tabled = [folder for folder in folders if not zone_scripts_over(folder)]
    is_zone = len(tabled) == 1 and tabled[0] == folders[0] and tabled[0].resolve().parent.name == "zones"
    home = tabled[0].resolve().name if is_zone else ""
    reading = _Reading(source, () if home else paths, is_shared=bool(home))
    asked = [file for path in paths for file in (checkout.files_under(path, store) if path in folders else [path])]
    reading.add([*asked, *(file for opened in paths for file in checkout.companions(opened, store))])
    for folder in folders:
        if home and folder != folders[0]:
            zones = Zones([file.clues for file in reading.files])
            scripts = scripts_of_zone(home, zones, folder, store, source.progress)
        else:
            scripts = scripts_under(folder, store, source.progress)
        asked += scripts
        reading.add(scripts)
    files, failures = reading.files, reading.failures
    if {file.path for file in files}.isdisjoint(asked):
        raise failures[0] if failures else _nothing_in(paths[0], source)
    problems = [
        Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. The file is left out.", error.file, error.line)
        for error in failures
        if error.file
    ]
    files = [*files, *_headings(files, source)]
    spawns = assembled(tuple(paths), files, [*problems, *overrides(files, source)], home)
    return replace(spawns, check=check, make_writer=SpawnWriter)


class _Reading:
    """The `files` that hold something, and the `failures`. The failure of one that is `needed` is raised."""

    def __init__(self, source: Source, needed: Sequence[Path], *, is_shared: bool) -> None:
        self._source, self._needed, self._is_shared = source, set(needed), is_shared
        self._known: set[Path] = set()
        self._real_folders: dict[Path, Path] = {}
        self.files: list[SpawnFile] = []
        self.failures: list[InputError] = []

    def add(self, paths: Sequence[Path]) -> None:
        for index, path in enumerate(paths):
            self._source.progress.report(index / len(paths), f"Reading {path.parent.name}/{path.name}")
            if (real := self._real(path)) not in self._known:
                self._known.add(real)
                try:
                    self._add(path)
                except InputError as error:
                    if path in self._needed:
                        raise
                    self.failures.append(error)

    def _real(self, path: Path) -> Path:
        if (folder := path.parent) not in self._real_folders:
            self._real_folders[folder] = folder.resolve()
        return self._real_folders[folder] / path.name

    def _add(self, path: Path) -> None:
        if (file := self._read(path)).is_relevant:
            self.files.append(file)
        elif path in self._needed:
            raise no_placements(path) if is_script(path) else InputError(f"this file holds {_NOTHING}", path)
        elif is_named_dump(path):
            raise InputError(f"this file holds no {path.stem} table, so it may be empty or cut short", path)

    def _read(self, path: Path) -> SpawnFile:
        if path.parent.name == "zones" and self._source.store.is_dir(path):
            raise InputError("this zone's folder cannot be read: permission denied", path)
        try:
            content = self._source.text(path)
        except InputError as error:
            if is_sql(path) and "not a text file" in error.cause:
                raise InputError(f"{error.cause}. If mysqldump wrote it, dump again with --hex-blob", path) from error
            raise
        file = _SHARED.get(path)
        known = file and (file.text, file.content.saved, file.content.encoding)
        if file is None or known != (content.text, content.saved, content.encoding):
            file = read_file(content, self._source.progress)
        if self._is_shared and (is_sql(path) or file.clues.numbered):
            _SHARED[path] = file
        return file


def _headings(files: Sequence[SpawnFile], source: Source) -> Iterator[SpawnFile]:
    """The Zone.lua of each script's zone, where no open file numbers the zones."""
    if not any(file.clues.numbered for file in files):
        scripts = [file.path for file in files if is_script(file.path)]
        numbered = {script_home(path) for path in scripts if path.name == ZONE_SCRIPT}
        for path in sorted(home / ZONE_SCRIPT for home in {*map(script_home, scripts)} - numbered):
            with suppress(InputError, OSError):
                yield from [read_heading(source.text(path))] if source.store.is_file(path) else ()


def _nothing_in(folder: Path, source: Source) -> InputError:
    if zone_scripts(folder, source.store) or not checkout.has_tables(folder, source.store):
        return NothingToShowError("no-placements", "this folder has no placements that Coordscope can read", folder)
    return InputError(f"this folder holds {_NOTHING}", folder)
