"""Finds a scene's files. In a dsrc checkout the tables lie under sys.server and their areas under sys.shared."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from viewer.files.limits import MAX_FILE_BYTES
from viewer.games.locating import Locator

_TABLE_SUFFIXES = (".tab", ".iff")

_WAY_DOWN = ("dsrc", "sku.0", "sys.server", "compiled", "game", "datatables", "buildout")


class SceneLocator(Locator):
    """A folder of tables is a scene, and a checkout holds many."""

    def claims(self, path: Path) -> bool:
        return bool(scenes_under(path)) if path.is_dir() else super().claims(path)

    def parts(self, path: Path) -> Sequence[Path]:
        return scenes_under(path) if path.is_dir() else (path,)

    def combine(self, open_paths: Sequence[Path], path: Path) -> list[Path]:
        """What belongs with the open scene joins it; anything else starts a new one. Room names are always kept."""
        rooms = [old for old in open_paths if is_rooms_file(old)]
        others = [old for old in open_paths if old not in rooms and old != path]
        if is_rooms_file(path):
            return [*others, path]
        together = any(_belongs_with(path, old) or _belongs_with(old, path) for old in others)
        return [*others, *rooms, path] if together else [*rooms, path]

    def only_adds(self, open_paths: Sequence[Path], paths: Sequence[Path]) -> bool:
        """Room names do, and so does the client's copy of the server's tables."""
        kept, new = ([p for p in some if not is_rooms_file(p)] for some in (open_paths, set(paths) - set(open_paths)))
        if not kept or not set(kept) <= set(paths) or set(paths) == set(open_paths):
            return False
        return not new or (all(map(_is_clients, new)) and not all(map(_is_clients, kept)))


def _is_clients(path: Path) -> bool:
    return path.suffix.lower() in (".ws", ".iff") and not is_areas_table(path)


def is_areas_table(path: Path) -> bool:
    return path.stem.lower().startswith("areas_")


def is_rooms_file(path: Path) -> bool:
    return path.suffix.lower() == ".sdb"


def rooms_last(paths: Sequence[Path]) -> list[Path]:
    """The paths with any rooms file last, since a scene is never named after that."""
    return sorted(paths, key=is_rooms_file)


def tables_in(folder: Path) -> list[Path]:
    """The .tab files, or in the client's tree the .iff files."""
    files = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())
    tables = [path for path in files if not is_areas_table(path) and path.stem != "buildout_scenes"]
    by_suffix = ([path for path in tables if path.suffix.lower() == suffix] for suffix in _TABLE_SUFFIXES)
    return next(filter(None, by_suffix), [])


def scenes_under(folder: Path) -> list[Path]:
    """The folder itself if it holds tables; otherwise the scenes of the checkout that it is part of."""
    for step in _WAY_DOWN:
        if (folder / step).is_dir():
            folder = folder / step
    if folder.name != "buildout" and tables_in(folder):
        return [folder]
    has_areas = folder.resolve().name == "buildout" or any(map(is_areas_table, folder.iterdir()))
    scenes = [child for child in sorted(folder.iterdir()) if has_areas and _may_be_scene(child)]
    return scenes or ([folder] if tables_in(folder) else [])


def _may_be_scene(folder: Path) -> bool:
    """Whether a folder holds tables. One that cannot be read may, and opening it will say why it cannot."""
    try:
        return folder.is_dir() and bool(tables_in(folder))
    except OSError:
        return True


def areas_table_of(scene_folder: Path) -> Path | None:
    scene = scene_folder.resolve()
    folders = (*_twins(scene.parent, "sys.server", "sys.shared"), scene)
    candidates = (folder / f"areas_{scene.name}{suffix}" for folder in folders for suffix in _TABLE_SUFFIXES)
    return next(filter(Path.is_file, candidates), None)


def scene_folder_of(areas_table: Path) -> Path | None:
    scene = areas_table.stem[len("areas_") :]
    candidates = (folder / scene for folder in _twins(areas_table.resolve().parent, "sys.shared", "sys.server"))
    return next(filter(Path.is_dir, candidates), None)


def spawn_table_beside(buildout: Path, objvar: str) -> Path | None:
    """The source of a table that an objvar names as datatables/....iff, in the same checkout."""
    root = next((folder for folder in buildout.resolve().parents if folder.name == "datatables"), None)
    if root is None or ".." in objvar or not objvar.startswith("datatables/") or "\0" in objvar or len(objvar) > 200:
        return None
    path = root.parent / f"{objvar.removesuffix('.iff')}.tab"
    return path if path.is_file() else None


def _belongs_with(path: Path, scene: Path) -> bool:
    """Whether the path is the client copy, the areas, the spawns or a neighbour of `scene`, a folder or a table."""
    if path.is_dir() or not scene.exists() or not (scene.is_dir() or scene.suffix.lower() in _TABLE_SUFFIXES):
        return False
    folder = scene.resolve() if scene.is_dir() else scene.resolve().parent
    tables = tables_in(scene) if scene.is_dir() else [scene]
    suffix = path.suffix.lower()
    if is_areas_table(path):
        name = path.stem[len("areas_") :]
        return name == folder.name or areas_table_of(folder) is None
    if suffix == ".ws":
        return path.stem == folder.name or any(table.stem.startswith(path.stem) for table in tables)
    if tables and suffix != tables[0].suffix.lower():
        return path.stem in {table.stem for table in tables}
    if path.resolve().parent == folder:
        return scene.is_file()
    named = f"/{path.stem}.iff|".encode(errors="replace")
    return any(named in table.read_bytes() for table in tables if table.stat().st_size <= MAX_FILE_BYTES)


def _twins(folder: Path, tree: str, other_tree: str) -> Iterator[Path]:
    if tree in folder.parts:
        yield Path(*(other_tree if part == tree else part for part in folder.parts))
    yield folder
