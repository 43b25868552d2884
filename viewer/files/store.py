"""The files and folders that readers and locators see."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from viewer.files.disk import read_bytes

#: A folder, the names of its folders, and those of its files.
Level = tuple[Path, list[str], list[str]]


class Store:
    """The disk as it is. A git revision is a subclass, which goes by the same paths."""

    def read(self, path: Path) -> bytes:
        """The content of a file, or an `InputError` if it is missing, empty or past the limit."""
        return read_bytes(path)

    def is_file(self, path: Path) -> bool:
        return path.is_file()

    def is_dir(self, path: Path) -> bool:
        return path.is_dir()

    def exists(self, path: Path) -> bool:
        return path.exists()

    def size(self, path: Path) -> int:
        """A file's length in bytes, or an `OSError`."""
        return path.stat().st_size

    def head(self, path: Path, count: int) -> bytes:
        """The first bytes of a file, or an `OSError`."""
        with path.open("rb") as stream:
            return stream.read(count)

    def children(self, folder: Path) -> list[Path]:
        """What a folder holds, in order of name, or an `OSError`."""
        return [folder / name for name in sorted(os.listdir(folder), key=os.path.normcase)]  # noqa: PTH208 - quicker

    def walk(self, folder: Path, on_error: Callable[[OSError], object] | None = None) -> Iterator[Level]:
        """Each folder from the top down, as `os.walk` gives them: taking a name off the list keeps it out of that."""
        return ((Path(parent), folders, files) for parent, folders, files in os.walk(folder, onerror=on_error))


DISK = Store()


class StandIn(Store):
    """The disk, with another file or folder in one `place`. A copy is thus read with what surrounds its original."""

    def __init__(self, place: Path, copy: Path) -> None:
        self._place, self._copy = place.resolve(), copy

    def actual(self, path: Path) -> Path:
        """Where on the disk a path leads."""
        real = path.resolve()
        return self._copy / real.relative_to(self._place) if real.is_relative_to(self._place) else path

    def read(self, path: Path) -> bytes:
        return DISK.read(self.actual(path))

    def is_file(self, path: Path) -> bool:
        return DISK.is_file(self.actual(path))

    def is_dir(self, path: Path) -> bool:
        return DISK.is_dir(self.actual(path))

    def exists(self, path: Path) -> bool:
        return DISK.exists(self.actual(path))

    def size(self, path: Path) -> int:
        return DISK.size(self.actual(path))

    def head(self, path: Path, count: int) -> bytes:
        return DISK.head(self.actual(path), count)

    def children(self, folder: Path) -> list[Path]:
        return [folder / child.name for child in DISK.children(self.actual(folder))]

    def walk(self, folder: Path, on_error: Callable[[OSError], object] | None = None) -> Iterator[Level]:
        top = self.actual(folder)
        levels = DISK.walk(top, on_error)
        return ((folder / parent.relative_to(top), folders, files) for parent, folders, files in levels)
