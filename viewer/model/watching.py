"""Notices when the files of a document are no longer as they were read."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from os.path import exists, splitext
from pathlib import Path
from typing import Self

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from viewer.files.source import Seen
from viewer.model.loading import Loader

# Editors save in several steps; wait for the last.
_SETTLE_MS = 250
_LOOK_AGAIN_MS = 1000
# Listing what lies beside more files than these would be felt, so it is left to the first survey.
_MOST_LISTED_AT_ONCE = 250

#: The suffixes that are watched in each folder. Names are text: thousands of `Path`s take a felt time to make.
_Kinds = dict[str, set[str]]


class Watcher(QObject):
    """It goes by content, so touching a file is no change. A file of a watched kind that appears beside one is."""

    changed = Signal(object)  # The paths.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._seen: dict[Path, Seen] = {}
        self._kinds: _Kinds = {}
        self._gone: set[str] = set()
        self._loader = Loader(self)
        #: None until they have been listed.
        self._neighbours: set[str] | None = None
        self._settle = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settle.timeout.connect(self._compare)
        # Nothing tells of a folder that comes back after it was removed.
        self._look_again = QTimer(self, interval=_LOOK_AGAIN_MS)
        self._look_again.timeout.connect(self._check_if_back)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)

    def watch(self, seen: Mapping[Path, Seen], *, is_same_document: bool) -> None:
        """Watch just these files. One that the same document has lost is watched for its return."""
        self._loader.cancel()
        lost = {path: Seen() for path in self._seen if is_same_document and not exists(path)}
        self._seen = lost | dict(seen)
        self._kinds = {}
        for path in self._seen:
            self._kinds.setdefault(str(path.parent), set()).add(path.suffix)
        self._neighbours = _neighbours(self._kinds) if len(self._seen) <= _MOST_LISTED_AT_ONCE else None
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        self._compare()

    def check_soon(self) -> None:
        self._settle.start()

    def _compare(self) -> None:
        """On a worker: while another is busy, each of a thousand calls to the system waits its turn."""
        work = partial(_Survey.of, self._seen, self._kinds)
        self._loader.cancel()
        self._loader.run("", lambda _: work(), self._take, lambda _: None)

    def _take(self, survey: "_Survey") -> None:
        # Saving by rename drops a file from the watcher, so its folder is watched too.
        unwatched = sorted(survey.there - {*self._watcher.files(), *self._watcher.directories()})
        watches_more = bool(unwatched) and len(self._watcher.addPaths(unwatched)) < len(unwatched)
        self._gone = self._kinds.keys() - survey.there
        if self._gone:
            self._look_again.start()
        else:
            self._look_again.stop()
        appeared = set() if self._neighbours is None else survey.neighbours - self._neighbours
        self._neighbours = survey.neighbours
        if changed := survey.changed | ({*map(Path, appeared)} - self._seen.keys()):
            self.changed.emit(changed)
        elif watches_more:
            # They may have changed between the survey and now.
            self._compare()

    def _check_if_back(self) -> None:
        if any(map(exists, self._gone)):
            self.check_soon()


@dataclass(frozen=True)
class _Survey:
    """What is on the disk now."""

    there: set[str]
    neighbours: set[str]
    changed: set[Path]

    @classmethod
    def of(cls, seen: Mapping[Path, Seen], kinds: _Kinds) -> Self:
        there = set(filter(exists, (*map(str, seen), *kinds)))
        return cls(there, _neighbours(kinds), {path for path, each in seen.items() if not each.still_holds(path)})


def _neighbours(kinds: _Kinds) -> set[str]:
    found: set[str] = set()
    for folder, suffixes in kinds.items():
        with suppress(OSError), os.scandir(folder) as entries:
            shown = (entry.path for entry in entries if entry.name[0] != ".")
            found.update(path for path in shown if splitext(path)[1] in suffixes)  # noqa: PTH122
    return found
