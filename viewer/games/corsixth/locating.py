"""Finds the maps and levels under a folder."""

import os
from collections.abc import Sequence
from os.path import isdir
from pathlib import Path

from viewer.files.errors import InputError
from viewer.games.corsixth.formats.level_file import ORIGINAL_MAP
from viewer.games.corsixth.formats.map_file import LAYOUT, MOST_PLAYERS, RNC
from viewer.games.locating import Locator

MOST_SEARCHED = 200_000


class CorsixThLocator(Locator):
    def claims(self, path: Path) -> bool:
        return super().claims(path) or bool(ORIGINAL_MAP.fullmatch(path.name))

    def claims_deeper(self, folder: Path) -> bool:
        return not all(map(isdir, _files_under(folder)))

    def parts(self, path: Path) -> Sequence[Path]:
        return (_files_under(path) if path.is_dir() else ()) or super().parts(path)


def is_level(path: Path) -> bool:
    return path.suffix.lower() == ".level"


def _files_under(folder: Path) -> list[Path]:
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


def _is_map(path: Path, *, is_nested: bool) -> bool:
    """Whether a file is a map. Deep in a checkout a .map may be a linker's, and Theme Hospital's own are packed."""
    if path.suffix.lower() == ".map":
        return not is_nested or _may_start_a_map(path, RNC)
    return bool(ORIGINAL_MAP.fullmatch(path.name)) and _may_start_a_map(path)


def _may_start_a_map(path: Path, *signatures: bytes) -> bool:
    """Whether its size or first bytes fit. So does a file that cannot be read, so that opening it says why."""
    try:
        if path.stat().st_size in (0, LAYOUT.itemsize):
            return True
        with path.open("rb") as stream:
            head = stream.read(len(RNC))
    except OSError:
        return True
    return head[0] <= MOST_PLAYERS or head in signatures
