"""Keeps unsaved edits on the disk while the window runs, and offers those that an earlier run left behind."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import RLock

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from viewer.files.disk import make_folder
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.recovery import UnsavedWork
from viewer.files.text import TextFile
from viewer.model.loading import Loader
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
        #: What each tab's file has, or is about to have. None after a failure.
        self._kept: dict[AnyTab, list[TextFile] | None] = {}
        self._keep_soon = QTimer(self, interval=_KEEP_DELAY_MS, singleShot=True)
        self._keep_soon.timeout.connect(self._keep_on_a_worker)
        self._loader = Loader(self)
        # A signal's handler may come to write while its own thread is doing so.
        self._writing = RLock()
        for tab in model.tabs.values():
            tab.undo_stack.indexChanged.connect(partial(self._notice, tab))
            tab.undo_stack.cleanChanged.connect(partial(self._notice, tab))

    def keep(self) -> list[AnyTab]:
        """Write everything now, in place of what a worker has yet to. Returns the tabs for which that worked."""
        self._loader.cancel()
        done = []
        for tab in self._kept:
            try:
                self._writer(tab, tab.unsaved)(Progress())
                done.append(tab)
            except InputError as error:
                self._warn(tab, str(error))
        return done

    def shut_down(self) -> None:
        """The user has saved or discarded everything."""
        self._loader.shut_down()
        for tab in self._kept:
            self._writer(tab, [])(Progress())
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
            if tab in self.keep() and tab.unsaved:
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

    def _keep_on_a_worker(self) -> None:
        """A disk may take long to say that it has a file."""
        for tab in [tab for tab, kept in self._kept.items() if tab.unsaved != kept]:
            self._loader.run("", self._writer(tab, tab.unsaved), lambda _: None, partial(self._warn, tab))

    def _writer(self, tab: AnyTab, unsaved: list[TextFile]) -> Callable[[Progress], None]:
        """Work for any thread."""
        file, work = self._folder / f"{self._run}-{tab.key}.json", UnsavedWork(tab.key, tab.open_paths, (*unsaved,))
        self._kept[tab] = unsaved

        def write(progress: Progress) -> None:
            with self._writing:
                if progress.cancelled:
                    return
                if unsaved:
                    make_folder(self._folder)
                    if not self._lock.isLocked():
                        self._lock.tryLock(0)
                    work.write(file)
                else:
                    _remove(file)

        return write

    def _warn(self, tab: AnyTab, cause: str) -> None:
        self._kept[tab] = None
        tab.said.emit(f"Unsaved edits would not survive a crash: {cause}")

    def _lock_of(self, run: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{run}.lock"))
        lock.setStaleLockTime(0)  # Only its process ending makes it stale.
        return lock


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
