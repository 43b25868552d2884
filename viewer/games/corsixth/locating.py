"""Finds the maps, levels and objects under a folder. A map and objects open together."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.lua.signs import ScriptSigns, is_script
from viewer.files.store import Store
from viewer.games.corsixth.formats.level_file import ORIGINAL_LEVEL, ORIGINAL_MAP
from viewer.games.corsixth.formats.map_file import LAYOUT, MOST_PLAYERS, RNC
from viewer.games.locating import Locator

MOST_SEARCHED = 200_000

_SIGNS = ScriptSigns("Lua/objects", r"\bobject\.(?:orientations|thob)\b|\bonly_passable\b")
_NAMES_A_MAP = re.compile(rb"(?:Map|Level)File", re.IGNORECASE)
_LONGEST_LEVEL = 2**20


class CorsixThLocator(Locator):
    script_signs = _SIGNS

    def claims(self, path: Path) -> bool:
        is_objects_folder = _is_objects_folder(path.resolve()) and self.store.is_dir(path)
        return super().claims(path) or bool(ORIGINAL_MAP.fullmatch(path.name)) or is_objects_folder

    def claims_deeper(self, folder: Path) -> bool:
        objects, maps, _ = _search(folder, self.store)
        return bool(objects or maps)

    def parts(self, path: Path) -> Sequence[Path]:
        found = _search(path, self.store) if self.store.is_dir(path) else ()
        return [part for parts in found for part in parts] or super().parts(path)

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """A map takes the place of the open map. Object files gather, while a folder of them stands alone."""
        if not self.holds_objects(path):
            return (*filter(self.holds_objects, open_paths), path)
        kept = (
            other for other in open_paths if not self.holds_objects(other) or (is_script(other) and is_script(path))
        )
        return (*(other for other in kept if other != path), path)

    def only_adds(self, open_paths: Sequence[Path], paths: Sequence[Path]) -> bool:
        """A map does to objects, and objects to a map."""
        before, after = (set(map(self.holds_objects, some)) for some in (open_paths, paths))
        return set(open_paths) < set(paths) and (len(before), len(after)) == (1, 2)

    def holds_objects(self, path: Path) -> bool:
        return is_script(path) or self.store.is_dir(path)


def is_level(path: Path) -> bool:
    return path.suffix.lower() == ".level"


def scripts_under(folder: Path, store: Store) -> list[Path]:
    closed: list[OSError] = []
    scripts = [path for _, files in _walk(folder, store, closed) for path in files if is_script(path)]
    if closed:
        raise InputError("this folder cannot be searched; check its permissions", Path(closed[0].filename))
    return scripts


def _is_objects_folder(folder: Path) -> bool:
    return (folder.parent.name.lower(), folder.name.lower()) == ("lua", "objects")


def _walk(top: Path, store: Store, closed: list[OSError]) -> Iterator[tuple[Path, list[Path]]]:
    searched = 0
    for folder, folders, names in store.walk(top, closed.append):
        if (searched := searched + len(folders) + len(names)) > MOST_SEARCHED:
            raise InputError(f"this folder holds over {MOST_SEARCHED:,} files; name a smaller one in it", top)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield folder, [folder / name for name in sorted(names) if not name.startswith(".")]


def _search(top: Path, store: Store) -> tuple[list[Path], list[Path], list[Path]]:
    """The folders of objects; the maps at any depth and then the levels; and the folders that cannot be searched."""
    objects, maps, levels, closed = list[Path](), list[Path](), list[Path](), list[OSError]()
    for folder, files in _walk(top, store, closed):
        if _is_objects_folder(folder.resolve() if folder == top else folder):
            objects.append(folder)
        levels += [path for path in files if is_level(path)]
        maps += [path for path in files if _is_map(path, store, is_nested=folder != top)]
    if not objects and _SIGNS.fits_folder(top, store):
        objects.append(top)
    levels = [level for level in levels if not (maps and _only_adjusts(level, store))]
    return objects, maps + levels, [Path(error.filename) for error in closed]


def _only_adjusts(level: Path, store: Store) -> bool:
    """Whether a level adjusts one of Theme Hospital's own and names no map, so that it has nothing to show or check."""
    with suppress(OSError):
        return bool(ORIGINAL_LEVEL.fullmatch(level.stem)) and not _NAMES_A_MAP.search(store.head(level, _LONGEST_LEVEL))
    return False


def _is_map(path: Path, store: Store, *, is_nested: bool) -> bool:
    """Whether a file is a map. Deep in a checkout a .map may be a linker's, and Theme Hospital's own are packed."""
    if path.suffix.lower() == ".map":
        return not is_nested or _may_start_a_map(path, store, RNC)
    return bool(ORIGINAL_MAP.fullmatch(path.name)) and _may_start_a_map(path, store)


def _may_start_a_map(path: Path, store: Store, *signatures: bytes) -> bool:
    """Whether its size or first bytes fit. So does a file that cannot be read, so that opening it says why."""
    try:
        if store.size(path) in (0, LAYOUT.itemsize):
            return True
        head = store.head(path, len(RNC))
    except OSError:
        return True
    return head[0] <= MOST_PLAYERS or head in signatures
