"""A git revision, seen through the paths of the working tree."""

import errno
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from os.path import lexists, realpath
from pathlib import Path
from typing import Self
from unicodedata import normalize

from viewer.files.errors import InputError
from viewer.files.git import ObjectReader, Repository
from viewer.files.limits import MAX_NESTING
from viewer.files.store import DISK, Level, Store

_FOLDER, _LINK, _SUBMODULE = b"40000", b"120000", b"160000"


@dataclass(frozen=True)
class _Entry:
    """A line of a git tree. `parts` lead to it from the top of the repository whose `objects` have it."""

    objects: ObjectReader
    parts: tuple[str, ...]
    mode: bytes
    id: str

    @property
    def is_folder(self) -> bool:
        return self.mode in (_FOLDER, _SUBMODULE)

    def content(self) -> bytes:
        return self.objects.read(self.id, "/".join(self.parts) or ".")


class Revision(Store):
    """The files as a checkout of one commit would have them, submodules included.

    Outside the repository it is the disk. `name` is what the user called it.
    """

    def __init__(self, repository: Repository, name: str) -> None:
        self.repository = repository
        self.name = name
        self.commit = repository.commit_named(name)
        self._top = _Entry(ObjectReader(repository), (), _FOLDER, f"{self.commit}^{{tree}}")
        self._listings: dict[_Entry, dict[str, _Entry]] = {}
        self._real_folder = cache(lambda folder: Path(realpath(folder)))

    @classmethod
    def of(cls, path: Path, name: str) -> Self:
        """A revision of the repository that a path lies in."""
        return cls(Repository.holding(path), name)

    def read(self, path: Path) -> bytes:
        found = self._find(path)
        if isinstance(found, Path):
            return DISK.read(found)
        if found is None or found.is_folder:
            raise InputError(f"{self.name} has no such file", path)
        if not (data := found.content()):
            raise InputError("the file is empty", path)
        return data

    def is_file(self, path: Path) -> bool:
        found = self._find(path)
        return DISK.is_file(found) if isinstance(found, Path) else found is not None and not found.is_folder

    def is_dir(self, path: Path) -> bool:
        found = self._find(path)
        return DISK.is_dir(found) if isinstance(found, Path) else found is not None and found.is_folder

    def exists(self, path: Path) -> bool:
        return self.is_file(path) or self.is_dir(path)

    def size(self, path: Path) -> int:
        found = self._get(path)
        return DISK.size(found) if isinstance(found, Path) else len(found.content())

    def head(self, path: Path, count: int) -> bytes:
        found = self._get(path)
        return DISK.head(found, count) if isinstance(found, Path) else found.content()[:count]

    def children(self, folder: Path) -> list[Path]:
        found = self._get(folder)
        if isinstance(found, Path):
            return [folder / child.name for child in DISK.children(found)]
        if not found.is_folder:
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
        names = (entry.parts[-1] for entry in self._listing(found, Path(realpath(folder))).values())
        return [folder / name for name in sorted(names, key=os.path.normcase)]

    def walk(self, folder: Path, on_error: Callable[[OSError], object] | None = None) -> Iterator[Level]:
        found = self._find(folder)
        if isinstance(found, Path):
            yield from DISK.walk(folder, on_error)
        elif found and found.is_folder:
            entries = self._listing(found, Path(realpath(folder))).values()
            folders = [entry.parts[-1] for entry in entries if entry.is_folder]
            yield folder, folders, [entry.parts[-1] for entry in entries if not entry.is_folder]
            for name in folders:
                yield from self.walk(folder / name, on_error)

    def _get(self, path: Path) -> _Entry | Path:
        if (found := self._find(path)) is None:
            raise FileNotFoundError(errno.ENOENT, f"{self.name} has no such file or folder", str(path))
        return found

    def _find(self, path: Path, links_left: int = MAX_NESTING) -> _Entry | Path | None:
        """What the commit has at a path, if anything; or the path itself, if it leads out of the repository."""
        is_plain = path.name not in ("", os.pardir) and not path.is_symlink()
        real = self._real_folder(path.parent) / path.name if is_plain else Path(realpath(path))
        root = self.repository.root
        if not real.is_relative_to(root):
            return path
        entry, parts = self._top, real.parts[len(root.parts) :]
        for depth, part in enumerate(parts):
            if not entry.is_folder:
                return None
            listing = self._listings.get(entry) or self._listing(entry, root.joinpath(*parts[:depth]))
            if (child := listing.get(normalize("NFC", part))) is None:
                return None
            if child.mode == _LINK:
                target = root.joinpath(*parts[:depth], os.fsdecode(child.content()), *parts[depth + 1 :])
                return self._find(target, links_left - 1) if links_left else None
            entry = child
        return entry

    def _listing(self, folder: _Entry, place: Path) -> dict[str, _Entry]:
        """By composed names, since macOS may spell an accent otherwise than git does."""
        if folder not in self._listings:
            self._listings[folder] = {normalize("NFC", each.parts[-1]): each for each in _entries(folder, place)}
        return self._listings[folder]


def _entries(folder: _Entry, place: Path) -> Iterator[_Entry]:
    id_bytes = len(folder.id.removesuffix("^{tree}")) // 2
    if folder.mode == _SUBMODULE:
        if not lexists(place / ".git"):
            return  # It is not checked out, so the disk has nothing there either.
        inner = Repository(place)
        folder = _Entry(ObjectReader(inner), (), _FOLDER, f"{inner.commit_named(folder.id)}^{{tree}}")
    for mode, name, object_id in re.findall(rb"(?s)(\d+) ([^\0]+)\0(.{%d})" % id_bytes, folder.content()):
        yield _Entry(folder.objects, (*folder.parts, os.fsdecode(name)), mode, object_id.hex())
