"""Opens paths as a scene: tables, with their areas, spawn tables, rooms and the client's copies."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from viewer.files.errors import InputError, NothingToShowError, unreadable
from viewer.files.limits import check_placement_count
from viewer.files.lua.signs import is_script
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.files.store import DISK, Store
from viewer.files.text import TextFile
from viewer.games.swg import locating
from viewer.games.swg.assembly import Assembly
from viewer.games.swg.checks import find_problems
from viewer.games.swg.checks.identity import shared_ids
from viewer.games.swg.copies import SpawnLinks
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.writer import SceneWriter
from viewer.games.swg.formats.areas import Area, read_areas
from viewer.games.swg.formats.game_tree import GameTree
from viewer.games.swg.formats.iff import read_compiled_table, template_crc
from viewer.games.swg.formats.rooms import Rooms, read_rooms
from viewer.games.swg.formats.rows import Form, PlacementSheet
from viewer.games.swg.formats.screenplay_sheet import planets_of, read_screenplay_sheet
from viewer.games.swg.formats.sheets import read_sheet
from viewer.games.swg.formats.tab_file import read_tab
from viewer.games.swg.formats.world_snapshot import read_world_snapshot
from viewer.games.swg.listing import row_table
from viewer.games.swg.templates import shared_template
from viewer.rows.problems import Problem, Severity
from viewer.rows.script_problems import no_placements

_AHEAD_BYTES = 8 * 2**20


def open_scene(paths: Sequence[Path], source: Source) -> Scene:
    try:
        return _SceneReader(source).scene(paths)
    except OSError as error:
        raise unreadable(error, paths[0]) from error


def ids_of_other_scenes(scene_folder: Path, progress: Progress) -> dict[int, str]:
    """Where the scenes beside this one use each positive id."""
    beside = locating.scenes_under(scene_folder.parent, DISK)
    if not (others := [folder for folder in beside if folder not in (scene_folder, scene_folder.parent)]):
        raise InputError("no other scene's folder lies beside this one", scene_folder)
    ids: dict[int, str] = {}
    for index, folder in enumerate(others):
        progress.report(index / len(others), f"Reading {folder.name}")
        ids |= open_scene([folder], Source()).positive_ids
    return ids


class _SceneReader:
    """Gathers the files of one scene."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._sheets: list[PlacementSheet] = []
        self._texts: dict[Path, TextFile] = {}
        self._areas: list[Area] | None = None
        self._rooms: Rooms = {}
        self._problems: list[Problem] = []
        self._read: set[object] = set()
        self._refusals: list[InputError] = []
        self._row_count = 0
        self._decoded: dict[Path, TextFile] = {}

    def scene(self, paths: Sequence[Path]) -> Scene:
        store = self._source.store
        folders = [path for path in paths if store.is_dir(path)]
        given = [path for path in paths if path not in folders]
        if len(paths) == 1 and (folder := locating.scene_folder_of(paths[0], store)):
            folders = [folder]
        found = [
            file for each in folders for file in locating.tables_in(each, store) or locating.screenplays_in(each, store)
        ]
        # Compiled tables come last, so that the others' template names are there for their CRCs.
        files = sorted([*found, *given], key=lambda path: path.suffix.lower() == ".iff")
        self._decode_ahead(found)
        for index, path in enumerate(files):
            self._source.progress.report(0.9 * index / len(files), f"Reading {path.name}")
            (self._take if path in given else self._take_if_sound)(path)
        if not self._sheets and self._areas is None:
            raise self._why_empty(paths[0], files)

        home = next((sheet.path.resolve().parent for sheet in self._sheets if sheet.form.has_corner), None)
        if home and self._areas is None and (areas_table := locating.areas_table_of(home, store)):
            self._take_if_sound(areas_table)
        tree = GameTree.around(home, store) if home else None
        links = self._take_spawn_tables(tree) if tree else SpawnLinks()
        self._source.progress.report(0.9, "Placing the rows")
        assembly = Assembly(self._sheets, self._areas, links=links)
        names = [p.resolve().name for p in locating.rooms_last(paths)]
        return Scene(
            title=" + ".join(names[:3]) + (" + …" if len(names) > 3 else ""),
            name=self._scene_name(home, paths),
            paths=tuple(paths),
            texts=self._texts,
            assembly=assembly,
            placements=assembly.placements,
            rooms=self._rooms,
            tree=tree,
            table=row_table(assembly, self._rooms),
            read_problems=self._problems,
            check=find_problems,
            check_ids=shared_ids,
            make_writer=SceneWriter,
        )

    def _why_empty(self, path: Path, files: Sequence[Path]) -> InputError:
        if self._refusals:
            return self._refusals[0]
        if any(map(is_script, files)):
            cause = "no screenplay here has placements that Coordscope can read"
            return no_placements(path) if is_script(path) else NothingToShowError("no-placements", cause, path)
        return InputError(
            "room names need a scene: open a buildout first" if self._rooms else "it holds no table", path
        )

    def _take_spawn_tables(self, tree: GameTree) -> SpawnLinks:
        """Read the tables that the buildings name, in their rows or in their templates."""
        buildouts = [sheet for sheet in self._sheets if sheet.form is Form.BUILDOUT]
        links = SpawnLinks(tree.spawn_tables({name for sheet in buildouts for name in sheet.rows.template.values}))
        count = len(self._sheets)
        for objvar in dict.fromkeys(name for sheet in buildouts for name in sorted(links.named_in(sheet).values())):
            if table := tree.datatable(objvar):
                self._take_if_sound(table)
        return replace(links, found=frozenset(sheet.path for sheet in self._sheets[count:]))

    def _decode_ahead(self, tables: Sequence[Path]) -> None:
        """Decode the first tables. Many small files decode twice as fast in one run as between spells of parsing."""
        room = _AHEAD_BYTES
        for path in tables:
            if path.suffix.lower() == ".iff" or (room := room - self._source.store.size(path)) < 0:
                return
            with suppress(InputError):  # It is read again, and reported, in its turn.
                self._decoded[path] = self._source.text(path)

    def _take_if_sound(self, path: Path) -> None:
        """Read a file that was not asked for by name. A bad one is a problem, and the rest still open."""
        try:
            self._take(path)
        except InputError as error:
            self._refusals.append(error)
            problem = Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. It is left out.", path, error.line)
            self._problems.append(problem)
        check_placement_count(self._row_count, path.parent)

    def _take(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if (identity := _identity(path, self._source.store)) in self._read:
            return
        self._read.add(identity)
        if suffix == ".ws":
            self._sheets.append(read_world_snapshot(path, self._source))
        elif is_script(path):
            self._take_screenplay(self._text(path))
        elif suffix == ".sdb":
            self._rooms, problems = read_rooms(self._source.text(path))
            self._problems += problems
        else:
            self._take_table(path, None if suffix == ".iff" else self._text(path))

    def _text(self, path: Path) -> TextFile:
        return self._decoded.pop(path) if path in self._decoded else self._source.text(path)

    def _take_screenplay(self, text: TextFile) -> None:
        """Most scripts place nothing, and are let go."""
        sheet = read_screenplay_sheet(text)
        if len(sheet.rows) or sheet.problems or (sheet.screenplay and sheet.screenplay.misfits):
            self._sheets.append(sheet)
            self._texts[text.path] = text
            self._row_count += len(sheet.rows)

    def _take_table(self, path: Path, text: TextFile | None) -> None:
        table, header = (
            read_tab(text, self._source.progress) if text else (read_compiled_table(path, self._source), None)
        )
        if table.has("area", "x1"):
            self._areas = read_areas(table)
            self._problems += [problem.without_fix() for problem in table.problems]
            return
        self._sheets.append(read_sheet(table, header, None if text else self._known_templates()))
        self._texts |= {path: text} if text else {}
        self._row_count += len(table)

    def _known_templates(self) -> dict[int, str]:
        names = {name for sheet in self._sheets if sheet.header for name in sheet.rows.template.values}
        return {template_crc(name): name for name in names | set(map(shared_template, names))}

    def _scene_name(self, home: Path | None, paths: Sequence[Path]) -> str:
        """The planet's name, as /waypoint and Core3 want it."""
        if home and (self._areas is not None or any(path.resolve() == home for path in paths)):
            return home.name
        buildouts = [sheet.path for sheet in self._sheets if sheet.form.has_corner or sheet.form is Form.SNAPSHOT]
        if not buildouts and (planets := planets_of(self._sheets)):
            return planets[0]
        first = [*buildouts, *locating.rooms_last(paths)][0]
        stem = first.stem.removeprefix("areas_").removesuffix("_ws")
        return stem[:-4] if stem[-4:-3] == "_" and stem[-3:].replace("_", "").isdigit() else stem


def _identity(path: Path, store: Store) -> object:
    """What tells one file from another. Two paths can lead to one file, and resolving each is slow."""
    if store is not DISK:
        return path.resolve()
    try:
        status = path.stat()
    except OSError:
        return path  # Reading it will say what is wrong.
    return (status.st_dev, status.st_ino) if status.st_ino else path
