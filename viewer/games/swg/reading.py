"""Opens paths as a scene: tables, with their areas, spawn tables, rooms and the client's copies."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.limits import check_placement_count
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.swg import locating
from viewer.games.swg.areas import read_areas
from viewer.games.swg.assembly import spawn_tables_named
from viewer.games.swg.checks import find_problems
from viewer.games.swg.checks.identity import positive_ids
from viewer.games.swg.iff import read_compiled_table, template_crc
from viewer.games.swg.rooms import read_rooms
from viewer.games.swg.scene import Contents, Scene
from viewer.games.swg.sheets import read_sheet
from viewer.games.swg.tab_file import read_header, read_tab
from viewer.games.swg.templates import shared_template
from viewer.games.swg.world_snapshot import read_world_snapshot
from viewer.rows.problems import Problem, Severity

_AHEAD_BYTES = 8 * 2**20


def open_scene(paths: Sequence[Path], progress: Progress) -> Scene:
    try:
        return _Reader(progress).scene(paths)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Path(error.filename or paths[0])) from error


def ids_of_other_scenes(scene_folder: Path, progress: Progress) -> dict[int, str]:
    """Where the scenes beside this one use each positive id."""
    beside = locating.scenes_under(scene_folder.parent)
    if not (others := [folder for folder in beside if folder not in (scene_folder, scene_folder.parent)]):
        raise InputError("no other scene's folder lies beside this one", scene_folder)
    ids: dict[int, str] = {}
    for index, folder in enumerate(others):
        progress.report(index / len(others), f"Reading {folder.name}")
        ids |= positive_ids(open_scene([folder], Progress()))
    return ids


class _Reader:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._contents = Contents()
        self._read: set[object] = set()
        self._refusals: list[InputError] = []
        self._row_count = 0
        self._decoded: dict[Path, TextFile] = {}

    def scene(self, paths: Sequence[Path]) -> Scene:
        contents = self._contents
        folders = [path for path in paths if path.is_dir()]
        if len(paths) == 1 and locating.is_areas_table(paths[0]) and (folder := locating.scene_folder_of(paths[0])):
            folders = [folder]
        found = [table for folder in folders for table in locating.tables_in(folder)]
        given = [path for path in paths if not path.is_dir()]
        # Compiled tables come last, so that the others' template names are there for their CRCs.
        files = sorted([*found, *given], key=lambda path: path.suffix.lower() == ".iff")
        self._decode_ahead(found)
        for index, path in enumerate(files):
            self._progress.report(0.9 * index / len(files), f"Reading {path.name}")
            (self._take if path in given else self._take_if_sound)(path)
        if not contents.sheets and contents.areas is None:
            cause = "room names need a scene: open a buildout first" if contents.rooms else "it holds no table"
            raise self._refusals[0] if self._refusals else InputError(cause, paths[0])

        home = next((sheet.path.resolve().parent for sheet in contents.sheets if sheet.form.has_corner), None)
        if home and contents.areas is None and (areas_table := locating.areas_table_of(home)):
            self._take_if_sound(areas_table)
        for sheet in list(contents.sheets):
            for objvar in sorted(set(spawn_tables_named(sheet).values())):
                if table := locating.spawn_table_beside(sheet.path, objvar):
                    self._take_if_sound(table)
        self._progress.report(0.9, "Placing the rows")
        scene = Scene(_scene_name(home, paths, contents), paths, contents, find_problems)
        self._progress.report(0.95, "Checking")
        self._progress.report(1.0, f"{len(scene.problems):,} problems")
        return scene

    def _decode_ahead(self, tables: Sequence[Path]) -> None:
        """Many small files decode twice as fast in one run as between spells of parsing."""
        room = _AHEAD_BYTES
        for path in tables:
            if path.suffix.lower() != ".tab" or (room := room - path.stat().st_size) < 0:
                return
            with suppress(InputError):  # It is read again, and reported, in its turn.
                self._decoded[path] = TextFile(path)

    def _take_if_sound(self, path: Path) -> None:
        """One bad file of many is a problem, and the rest still open."""
        try:
            self._take(path)
        except InputError as error:
            self._refusals.append(error)
            problem = Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. It is left out.", path, error.line)
            self._contents.problems.append(problem)
        check_placement_count(self._row_count, path.parent)

    def _take(self, path: Path) -> None:
        contents, suffix = self._contents, path.suffix.lower()
        if (identity := _identity(path)) in self._read:
            return
        self._read.add(identity)
        contents.sources.append(path)
        if suffix == ".ws":
            contents.sheets.append(read_world_snapshot(path, self._progress))
        elif suffix == ".sdb":
            contents.rooms, problems = read_rooms(TextFile(path))
            contents.problems += problems
        else:
            self._take_table(path, None if suffix == ".iff" else self._decoded.pop(path, None) or TextFile(path))

    def _take_table(self, path: Path, text: TextFile | None) -> None:
        contents = self._contents
        header = read_header(text) if text else None
        table = read_tab(text, header, self._progress) if text and header else read_compiled_table(path, self._progress)
        if table.has("area", "x1"):
            contents.areas = read_areas(table)
            contents.problems += [problem.without_fix() for problem in table.problems]
            return
        contents.sheets.append(read_sheet(table, header, None if text else self._known_templates()))
        contents.texts += [text] if text else []
        self._row_count += len(table)

    def _known_templates(self) -> dict[int, str]:
        names = {name for sheet in self._contents.sheets if sheet.header for name in sheet.rows.template.values}
        return {template_crc(name): name for name in names | set(map(shared_template, names))}


def _identity(path: Path) -> object:
    """Two paths can lead to one file, and resolving each is slow."""
    try:
        status = path.stat()
    except OSError:
        return path  # Reading it will say what is wrong.
    return (status.st_dev, status.st_ino) if status.st_ino else path


def _scene_name(home: Path | None, paths: Sequence[Path], contents: Contents) -> str:
    """The planet's name, as /waypoint and Core3 want it."""
    if home and (contents.areas is not None or any(path.is_dir() for path in paths)):
        return home.name
    buildouts = [sheet.path for sheet in contents.sheets if sheet.form.has_corner]
    first = [*buildouts, *locating.rooms_last(paths)][0]
    stem = first.stem.removeprefix("areas_").removesuffix("_ws")
    return stem[:-4] if stem[-4:-3] == "_" and stem[-3:].replace("_", "").isdigit() else stem
