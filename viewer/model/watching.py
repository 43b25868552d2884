"""Notices when the files of a document are no longer as they were read."""

import os
from collections.abc import Mapping
from contextlib import suppress
from os.path import exists, splitext
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from viewer.files.source import Seen

# Editors save in several steps; wait for the last.
_SETTLE_MS = 250
_LOOK_AGAIN_MS = 1000


class Watcher(QObject):
    """It goes by content, so touching a file is no change. A file of a watched kind that appears beside one is."""

    changed = Signal(object)  # The paths.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._seen: dict[Path, Seen] = {}
        #: The suffixes that are watched in each folder. Names are text: thousands of `Path`s take a felt time to make.
        self._kinds: dict[str, set[str]] = {}
        self._neighbours: set[str] = set()
        self._settle = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settle.timeout.connect(self._compare)
        # Nothing tells of a folder that comes back after it was removed.
        self._look_again = QTimer(self, interval=_LOOK_AGAIN_MS)
        self._look_again.timeout.connect(self._rewatch)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)

    def watch(self, seen: Mapping[Path, Seen], *, is_same_document: bool) -> None:
        """Watch just these files. One that the same document has lost is watched for its return."""
        lost = {path: Seen() for path in self._seen if is_same_document and not exists(path)}
        self._seen = lost | dict(seen)
        self._kinds = {}
        for path in self._seen:
            self._kinds.setdefault(str(path.parent), set()).add(path.suffix)
        self._neighbours = self._list_neighbours()
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        self.check_soon()

    def check_soon(self) -> None:
        self._settle.start()

    def _compare(self) -> None:
        self._rewatch()
        before, self._neighbours = self._neighbours, self._list_neighbours()
        changed = {path for path, seen in self._seen.items() if not seen.still_holds(path)}
        if changed := changed | ({*map(Path, self._neighbours - before)} - self._seen.keys()):
            self.changed.emit(changed)

    def _rewatch(self) -> None:
        # Saving by rename drops a file from the watcher, so its folder is watched too.
        there = set(filter(exists, (*map(str, self._seen), *self._kinds)))
        if unwatched := there - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(sorted(unwatched))
            if self._look_again.isActive():
                self.check_soon()
        if there.issuperset(self._kinds):
            self._look_again.stop()
        else:
            self._look_again.start()

    def _list_neighbours(self) -> set[str]:
        neighbours: set[str] = set()
        for folder, suffixes in self._kinds.items():
            with suppress(OSError), os.scandir(folder) as entries:
                shown = (entry.path for entry in entries if entry.name[0] != ".")
                neighbours.update(path for path in shown if splitext(path)[1] in suffixes)  # noqa: PTH122
        return neighbours
