"""Finds the maps and levels under a folder, and the map that a level names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from viewer.files.errors import InputError
from viewer.games.corsixth.map_file import LAYOUT, MOST_PLAYERS, RNC

#: Theme Hospital's own maps are LEVEL.L1, LEVEL.L2 and so on.
ORIGINAL_MAP = re.compile(r"level\.l\d+", re.IGNORECASE)
MOST_SEARCHED = 200_000

_SHARED_FOLDERS = ("Campaigns", "Levels")


def is_level(path: Path) -> bool:
    return path.suffix.lower() == ".level"


def files_under(folder: Path) -> list[Path]:
    """The maps at any depth, then the levels, then the folders that cannot be searched."""
    maps, levels, closed = list[Path](), list[Path](), list[OSError]()
    searched = 0
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        if (searched := searched + len(folders) + len(names)) > MOST_SEARCHED:
            raise InputError(f"this folder holds over {MOST_SEARCHED:,} files; name a smaller one in it", folder)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if is_level(path):
                levels.append(path)
            elif _is_map(path, is_nested=path.parent != folder):
                maps.append(path)
    return [*maps, *levels, *(Path(error.filename) for error in closed)]


def find_map(level: Path, name: PureWindowsPath) -> Path | None:
    """The map beside a level, or else in the game's other folders of levels. It may be spelt in another case."""
    way_down = () if name.anchor or ".." in name.parts or "\0" in str(name) else name.parts[:-1]
    for home in _homes(level):
        for folder in (home.joinpath(*way_down), home):
            names = next(os.walk(folder), ("", [], list[str]()))[2]
            if alike := sorted(found for found in names if found.casefold() == name.name.casefold()):
                return folder / (name.name if name.name in alike else alike[0])
    return None


def _homes(level: Path) -> Iterator[Path]:
    yield level.parent
    for height, folder in enumerate(level.absolute().parents, 1):
        if folder.name in _SHARED_FOLDERS:
            # Spelt from the level's own path, so that a map has one name however it was reached.
            root = level.parent.joinpath(*[os.pardir] * height)
            yield from (Path(os.path.normpath(root / name)) for name in _SHARED_FOLDERS)
            return


def _is_map(path: Path, *, is_nested: bool) -> bool:
    """Deep in a checkout a .map may be a linker's or a script's, and Theme Hospital's own are packed."""
    if path.suffix.lower() == ".map":
        return not is_nested or _may_start_a_map(path, RNC)
    return bool(ORIGINAL_MAP.fullmatch(path.name)) and _may_start_a_map(path)


def _may_start_a_map(path: Path, *signatures: bytes) -> bool:
    """True of a file that cannot be read too, so that opening it says why."""
    try:
        if path.stat().st_size in (0, LAYOUT.itemsize):
            return True
        with path.open("rb") as stream:
            head = stream.read(len(RNC))
    except OSError:
        return True
    return head[0] <= MOST_PLAYERS or head in signatures
