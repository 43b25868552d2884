"""Where a reader gets its bytes."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from viewer.files.disk import read_bytes
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.store import DISK, Store
from viewer.files.text import TextFile


@dataclass(frozen=True)
class Seen:
    """A file as it was when it was read. A `checksum` of None means that it could not be."""

    checksum: int | None = None
    stamp: tuple[int, ...] | None = None

    @classmethod
    def of(cls, text: TextFile) -> Self:
        return cls(zlib.crc32(text.as_on_disk().encoded()))

    def still_holds(self, path: Path) -> bool:
        """Whether the file has the same bytes now. Touching it changes nothing."""
        if self.stamp is not None and self.stamp == _stamp(path):
            return True
        try:
            return zlib.crc32(read_bytes(path)) == self.checksum
        except InputError:
            return self.checksum is None


class Source:
    """A `store`, with any `unsaved` edits laid over it, for one read. It notes what it gave out.

    A reader asks the store, and never a `Path`, what exists and what a folder holds, since it may be a git revision.
    """

    def __init__(self, progress: Progress | None = None, unsaved: Iterable[TextFile] = (), store: Store = DISK) -> None:
        self.progress = progress or Progress()
        self.store = store
        self.seen: dict[Path, Seen] = {}
        self._unsaved = {text.path: text for text in unsaved}

    def read(self, path: Path) -> bytes:
        # Stamped first, so that a change made during the read is noticed afterwards.
        self.seen[path], stamp = Seen(), _stamp(path) if self.store is DISK else None
        data = self.store.read(path)
        self.seen[path] = Seen(zlib.crc32(data), stamp)
        return data

    def text(self, path: Path) -> TextFile:
        if (text := self._unsaved.get(path)) is None:
            return TextFile.decode(self.read(path), path)
        self.seen[path] = Seen.of(text)
        return text

    def binary(self, path: Path) -> TextFile:
        """A binary file as text with a character for each byte, so that it can be spliced and saved as text is."""
        if path in self._unsaved:
            return self.text(path)
        text = self.read(path).decode("latin-1")
        return TextFile(path, "latin-1", text, text)


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
