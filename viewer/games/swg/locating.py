"""Finds a scene's files. In a dsrc checkout the tables lie under sys.server and their areas under sys.shared."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from viewer.files.limits import MAX_FILE_BYTES
from viewer.files.lua.signs import ScriptSigns, is_script
from viewer.files.store import Store
from viewer.games.locating import Locator, World
from viewer.games.swg.planets import CLASSIC, names_of

_TABLE_SUFFIXES = (".tab", ".iff")

_WAY_DOWN = ("dsrc", "sku.0", "sys.server", "compiled", "game", "datatables", "buildout")
_OTHER_FOLDERS = ("spawning", "interior_buildouts", "space_zones/buildout")
_HEADER_BYTES = 2048
_DEEPEST_SCREENPLAYS = 6
_WAY_TO_SCREENPLAYS = ("Core3", "MMOCoreORB", "bin", "scripts", "screenplays")
SCREENPLAY_SIGNS = ScriptSigns(
    _WAY_TO_SCREENPLAYS[-1],
    r"ScreenPlay\b|ThemeParkLogic|\bspawn(?:Mobile|SceneObject|ActiveArea|ChildCreature|ChildSceneObject)\b|\bcellID\b",
)


class SceneLocator(Locator):
    """A folder of tables is a scene, and a checkout holds many. Screenplays open alone, or over a scene."""

    script_signs = SCREENPLAY_SIGNS

    def claims(self, path: Path) -> bool:
        if not self.store.is_dir(path):
            return super().claims(path)
        return bool(scenes_under(path, self.store) or screenplay_folder(path, self.store))

    def claims_deeper(self, folder: Path) -> bool:
        return SCREENPLAY_SIGNS.fits_folder(folder, self.store)

    def parts(self, path: Path) -> Sequence[Path]:
        return (self.store.is_dir(path) and scenes_under(path, self.store)) or (path,)

    def further(self, folder: Path) -> Sequence[Path]:
        datatables = _furthest_down(folder, _WAY_DOWN[:-1], self.store)
        tables = list(_other_tables(datatables, self.store)) if datatables.resolve().name == "datatables" else []
        screenplays = screenplay_folder(folder, self.store)
        return [*tables, screenplays] if screenplays and scenes_under(folder, self.store) else tables

    def concerned(self, part: Path, touched: Sequence[Path]) -> Sequence[Path]:
        """A scene's areas table lies in another tree."""
        areas = f"areas_{part.resolve().name}".lower()
        return (part,) if any(file.stem.lower() == areas for file in touched) else super().concerned(part, touched)

    def worlds(self, path: Path) -> Sequence[World]:
        """The classic planets come first, in their usual order."""
        order = {name: index for index, name in enumerate(CLASSIC)}
        scenes = sorted(_scenes_around(path.resolve(), self.store), key=lambda scene: order.get(scene.name, len(order)))
        return [World(scene.name, (scene,), names_of(scene.name)[1:]) for scene in scenes]

    def combine(self, open_paths: Sequence[Path], path: Path) -> list[Path]:
        """What belongs with the open scene joins it; anything else starts a new one.

        Room names are always kept, and so are screenplays, unless they are single files over the scene that goes.
        """
        rooms, kept = [old for old in open_paths if is_rooms_file(old)], [old for old in open_paths if old != path]
        if is_rooms_file(path):
            return [*(old for old in kept if old not in rooms), path]
        if self._is_screenplays(path):
            return [*kept, path]
        scripts = list(filter(self._is_screenplays, kept))
        others = [old for old in kept if old not in (*rooms, *scripts)]
        if any(_belongs_with(path, old, self.store) or _belongs_with(old, path, self.store) for old in others):
            return [*others, *scripts, *rooms, path]
        return [*(old for old in scripts if not (others and is_script(old))), *rooms, path]

    def only_adds(self, open_paths: Sequence[Path], paths: Sequence[Path]) -> bool:
        """Room names do, and so do screenplays and the client's copy over the server's tables."""
        kept, new = ([p for p in some if not is_rooms_file(p)] for some in (open_paths, set(paths) - set(open_paths)))
        if not kept or not set(kept) <= set(paths) or set(paths) == set(open_paths):
            return False
        if all(map(self._is_screenplays, new)):
            return not new or not all(map(self._is_screenplays, kept))
        return all(map(_is_clients, new)) and not all(_is_clients(p) or self._is_screenplays(p) for p in kept)

    def _is_screenplays(self, path: Path) -> bool:
        return not scenes_under(path, self.store) if self.store.is_dir(path) else is_script(path)


def _is_clients(path: Path) -> bool:
    return path.suffix.lower() in (".ws", ".iff") and not is_areas_table(path)


def is_areas_table(path: Path) -> bool:
    return path.stem.lower().startswith("areas_")


def is_rooms_file(path: Path) -> bool:
    return path.suffix.lower() == ".sdb"


def rooms_last(paths: Sequence[Path]) -> list[Path]:
    """The paths with any rooms file last, since a scene is never named after that."""
    return sorted(paths, key=is_rooms_file)


def tables_in(folder: Path, store: Store) -> list[Path]:
    """The .tab files, or in the client's tree the .iff files."""
    tables = [path for path in store.children(folder) if _is_table(path, store)]
    by_suffix = ([path for path in tables if path.suffix.lower() == suffix] for suffix in _TABLE_SUFFIXES)
    return next(filter(None, by_suffix), [])


def _is_table(path: Path, store: Store) -> bool:
    is_named_so = path.suffix.lower() in _TABLE_SUFFIXES and not path.name.startswith(".")
    return is_named_so and not is_areas_table(path) and path.stem != "buildout_scenes" and store.is_file(path)


def scenes_under(folder: Path, store: Store) -> list[Path]:
    """The folder itself if it holds tables; otherwise the scenes of the checkout that it is part of."""
    folder = _furthest_down(folder, _WAY_DOWN, store)
    if folder.name != "buildout" and tables_in(folder, store):
        return [folder]
    has_areas = folder.resolve().name == "buildout" or any(map(is_areas_table, store.children(folder)))
    scenes = [child for child in store.children(folder) if has_areas and _may_be_scene(child, store)]
    return scenes or ([folder] if tables_in(folder, store) else [])


def screenplay_folder(folder: Path, store: Store) -> Path | None:
    """The screenplays of the Core3 checkout that a folder is part of; the folder itself if it is among them."""
    found = _furthest_down(folder, _WAY_TO_SCREENPLAYS, store)
    return found if SCREENPLAY_SIGNS.folder in found.resolve().parts[-_DEEPEST_SCREENPLAYS:] else None


def screenplays_in(folder: Path, store: Store) -> list[Path]:
    found = []
    for parent, folders, files in store.walk(screenplay_folder(folder, store) or folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [parent / name for name in files if not name.startswith(".")]
    return sorted(filter(is_script, found))


def _furthest_down(folder: Path, steps: Sequence[str], store: Store) -> Path:
    for step in steps:
        if store.is_dir(folder / step):
            folder = folder / step
    return folder


def _scenes_around(path: Path, store: Store) -> list[Path]:
    """The scenes of the checkout that a path holds or lies in. A loose folder of tables is in none."""
    is_folder = store.is_dir(path)
    if is_folder and (below := scenes_under(path, store)) and below != [path] and below[0].parent.name == "buildout":
        return below
    home = path if is_folder else path.parent
    tops = [top for folder in (home, *home.parents) for top in _twins(folder, "sys.shared", "sys.server")]
    candidates = (top if top.name == "buildout" else top / "buildout" for top in tops if top.name in _WAY_DOWN[-2:])
    beside = [folder for folder in (home, home.parent) if any(map(is_areas_table, store.children(folder)))]
    found = (scenes_under(folder, store) for folder in chain(filter(store.is_dir, candidates), beside))
    return next((scenes for scenes in found if scenes and scenes != [home]), [])


def _may_be_scene(folder: Path, store: Store) -> bool:
    """Whether a folder holds tables. One that cannot be read may, and opening it will say why it cannot."""
    try:
        return store.is_dir(folder) and any(_is_table(path, store) for path in store.children(folder))
    except OSError:
        return True


def areas_table_of(scene_folder: Path, store: Store) -> Path | None:
    scene = scene_folder.resolve()
    folders = (*_twins(scene.parent, "sys.server", "sys.shared"), scene)
    candidates = (folder / f"areas_{scene.name}{suffix}" for folder in folders for suffix in _TABLE_SUFFIXES)
    return next(filter(store.is_file, candidates), None)


def scene_folder_of(areas_table: Path, store: Store) -> Path | None:
    """The folder of the scene that a file is the areas table of, if it is one."""
    if not is_areas_table(areas_table):
        return None
    scene = areas_table.stem[len("areas_") :]
    candidates = (folder / scene for folder in _twins(areas_table.resolve().parent, "sys.shared", "sys.server"))
    return next(filter(store.is_dir, candidates), None)


def _other_tables(datatables: Path, store: Store) -> Iterator[Path]:
    """The spawn tables and the space and interior buildouts. Most tables beside them place nothing."""
    for name in _OTHER_FOLDERS:
        for folder, _, files in sorted(store.walk(datatables / name)):
            tables = (folder / file for file in sorted(files) if file.lower().endswith(".tab"))
            yield from (table for table in tables if _may_place(table, store))


def _may_place(table: Path, store: Store) -> bool:
    try:
        names = store.head(table, _HEADER_BYTES).lower().replace(b"\0", b"").partition(b"\n")[0]
    except OSError:
        return True  # Opening it will say why it cannot be read.
    return b"fltpx" in names or (b"loc_x" in names and b"room" in names and (b"spawns" in names or b"object" in names))


def _belongs_with(path: Path, scene: Path, store: Store) -> bool:
    """Whether the path is the client copy, the areas, the spawns or a neighbour of `scene`, a folder or a table."""
    is_folder = store.is_dir(scene)
    if store.is_dir(path) or not store.exists(scene) or not (is_folder or scene.suffix.lower() in _TABLE_SUFFIXES):
        return False
    folder = scene.resolve() if is_folder else scene.resolve().parent
    tables = tables_in(scene, store) if is_folder else [scene]
    suffix = path.suffix.lower()
    if is_areas_table(path):
        name = path.stem[len("areas_") :]
        return name == folder.name or areas_table_of(folder, store) is None
    if suffix == ".ws":
        return path.stem == folder.name or any(table.stem.startswith(path.stem) for table in tables)
    if tables and suffix != tables[0].suffix.lower():
        return path.stem in {table.stem for table in tables}
    if path.resolve().parent == folder:
        return not is_folder
    named = f"/{path.stem}.iff|".encode(errors="replace")
    return any(named in store.head(table, size) for table in tables if (size := store.size(table)) <= MAX_FILE_BYTES)


def _twins(folder: Path, tree: str, other_tree: str) -> Iterator[Path]:
    if tree in folder.parts:
        yield Path(*(other_tree if part == tree else part for part in folder.parts))
    yield folder
