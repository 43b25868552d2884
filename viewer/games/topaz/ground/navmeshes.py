"""A checkout's navmeshes, read as they are needed."""

import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TypeVar

import numpy as np

from viewer.files.disk import read_bytes
from viewer.files.errors import InputError
from viewer.games.topaz.formats.navmesh_file import SEARCH_REACH, check_tiles, read_navmesh
from viewer.games.topaz.formats.navmesh_folder import NavmeshFolder
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import measured
from viewer.geometry.triangle_surface import TriangleSurface

T = TypeVar("T")

_MOST_KEPT = 3


def gap_text(gap: float) -> str:
    """A gap of NaN is one beyond the search."""
    return f"{f'over {SEARCH_REACH:g} yalms' if np.isnan(gap) else measured(gap, 'yalm', 2)} from the navmesh"


class Navmeshes:
    """Threads share it. Only the meshes last shown stay in memory; of the others it keeps what the checks asked."""

    def __init__(self, folders: Sequence[NavmeshFolder]) -> None:
        self.folders = folders
        self._files = {file: _MeshFile(file) for folder in folders for file in folder.stamps}
        self._kept = lru_cache(_MOST_KEPT)(_MeshFile.mesh)

    def file_of(self, zone_name: str) -> Path | None:
        """From the first folder that has one."""
        return next(filter(None, (folder.file_of(zone_name) for folder in self.folders)), None)

    def to_show(self, file: Path) -> TriangleSurface | None:
        """The same object while it is on show, or None if the file cannot be read."""
        return self._kept(self._files[file])

    def nearest(self, file: Path, points: Floats) -> tuple[Floats, Floats] | None:
        """`TriangleSurface.nearest`, or None if the file cannot be read. To ask the same again costs nothing."""
        return self._files[file].nearest(points)

    def fault_of(self, file: Path) -> str:
        """Why a file could not be read, if it was tried."""
        return self._files[file].fault


class _MeshFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.fault = ""
        self._reading = Lock()
        self._in_use: Callable[[], TriangleSurface | None] = lambda: None
        self._last_answer: tuple[Floats, tuple[Floats, Floats]] | None = None

    def mesh(self) -> TriangleSurface | None:
        with self._reading:
            if (mesh := self._in_use()) is None and (mesh := self._read(read_navmesh)) is not None:
                self._in_use = weakref.ref(mesh)
            return mesh

    def nearest(self, points: Floats) -> tuple[Floats, Floats] | None:
        if (last := self._last_answer) is None or not np.array_equal(last[0], points):
            if not len(points):
                # With nothing to ask of it, it is enough to see that the file is whole.
                self._read(check_tiles)
                last = points, (points, np.empty(0))
            elif (mesh := self.mesh()) is not None:
                last = points, mesh.nearest(points, SEARCH_REACH)
            self._last_answer = last
        return None if self.fault or last is None else last[1]

    def _read(self, reader: Callable[[bytes, Path], T]) -> T | None:
        try:
            return None if self.fault else reader(read_bytes(self._path), self._path)
        except InputError as error:
            self.fault = error.cause
            return None
