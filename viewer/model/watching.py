"""Notices when another program changes an open file."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

# Editors save in several steps; wait for the last.
_SETTLE_MS = 250


class Watcher(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._settle = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settle.timeout.connect(self._compare)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._wait)
        self._watcher.directoryChanged.connect(self._wait)

    def watch(self, files: Iterable[Path]) -> None:
        """Watch just these files, taking them as they are now to be unchanged."""
        self._stamps = {file: _stamp(file) for file in files}
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        # Saving by rename drops a file from the watcher, so its folder is watched too.
        paths = {str(path) for file in self._stamps for path in (file, file.parent) if path.exists()}
        if paths:
            self._watcher.addPaths(sorted(paths))

    def _wait(self) -> None:
        self._settle.start()

    def _compare(self) -> None:
        before = self._stamps
        self.watch(before)
        if self._stamps != before:
            self.changed.emit()


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
