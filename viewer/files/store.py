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
