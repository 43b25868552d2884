"""Keeps unsaved edits on the disk while the window runs, and offers those that an earlier run left behind."""

import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from viewer.files.disk import make_folder
from viewer.files.errors import InputError
from viewer.files.recovery import UnsavedWork
from viewer.files.text import TextFile
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.files.opening import Opener
from viewer.ui.widgets.dialogs import ask, tell

# A run of nudges is written once.
_KEEP_DELAY_MS = 300


class Recovery(QObject):
    """Each run has a file for each edited tab, and a lock by which another run knows that it is still going."""

    def __init__(self, window: QWidget, model: Model, opener: Opener, folder: Path) -> None:
        super().__init__(window)
        self._window, self._model, self._opener, self._folder = window, model, opener, folder
        self._run = uuid.uuid4().hex
        self._lock = self._lock_of(self._run)
        self._kept: dict[AnyTab, list[TextFile]] = {}
        self._keep_soon = QTimer(self, interval=_KEEP_DELAY_MS, singleShot=True)
        self._keep_soon.timeout.connect(self.keep)
        for tab in model.tabs.values():
            tab.undo_stack.indexChanged.connect(partial(self._notice, tab))
            tab.undo_stack.cleanChanged.connect(partial(self._notice, tab))

    def keep(self) -> None:
        for tab, kept in self._kept.items():
            if (unsaved := tab.unsaved) == kept:
                continue
            try:
                self._write(tab, unsaved)
                self._kept[tab] = unsaved
            except InputError as error:
                tab.said.emit(f"Unsaved edits would not survive a crash: {error}")

    def shut_down(self) -> None:
        """The user has saved or discarded everything."""
        for tab in self._kept:
            self._write(tab, [])
        self._kept.clear()
        self._lock.unlock()

    def offer(self) -> None:
        for file in sorted(self._folder.glob("*.json")):
            if self._lock_of(file.name.partition("-")[0]).tryLock(0):
                try:
                    self._offer(file, UnsavedWork.read(file))
                except InputError as error:
                    tell(self._window, "Not restored", str(error))

    def _offer(self, file: Path, work: UnsavedWork) -> None:
        def take_over() -> None:
            self._notice(tab)
            self.keep()
            if self._kept[tab]:
                _remove(file)

        if (found := self._model.tabs.get(work.game)) is None:
            return
        tab, names = found, ", ".join(text.path.name for text in work.texts)
        question = f"Coordscope ended with unsaved edits to {names}. Cancel keeps them for the next start."
        answer = ask(self._window, "Unsaved edits", question, ("Restore", "Discard"))
        if answer == "Restore":
            self._opener.restore(tab, work.paths, work.texts, take_over)
        elif answer == "Discard":
            _remove(file)

    def _notice(self, tab: AnyTab, *_: object) -> None:
        self._kept.setdefault(tab, [])
        self._keep_soon.start()

    def _write(self, tab: AnyTab, unsaved: list[TextFile]) -> None:
        file = self._folder / f"{self._run}-{tab.key}.json"
        if unsaved:
            make_folder(self._folder)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            UnsavedWork(tab.key, tab.open_paths, tuple(unsaved)).write(file)
        else:
            _remove(file)

    def _lock_of(self, run: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{run}.lock"))
        lock.setStaleLockTime(0)  # Only its process ending makes it stale.
        return lock


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
