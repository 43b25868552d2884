"""The menu that chooses what to compare the open files with."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from viewer.changes.baseline import SAVED, Baseline, commits_of, described
from viewer.files.errors import InputError
from viewer.files.git import Commit
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import entry
from viewer.ui.widgets.dialogs import choose


class CompareMenu(QMenu):
    chosen = Signal(object, object)  # The tab and the baseline.
    failed = Signal(str)
    open_wanted = Signal(object)  # Paths that open with the document, and are then its counterpart.

    def __init__(self, parent: QWidget, tab: Callable[[], AnyTab]) -> None:
        super().__init__("Co&mpare with", parent)
        self._owner, self._tab = parent, tab
        self._loader = Loader(self)
        self.setToolTipsVisible(True)
        add = partial(entry, self)
        self.saved = add("The &saved files", "See what saving would change", lambda: self.chosen.emit(tab(), SAVED))
        self.commit = add("A git &commit…", "See what has changed since a commit", self._list_commits, "Ctrl+K")
        self.file = add("Another &file…", "Another version of an open file", self._browse_file)
        self.folder = add("Another f&older…", "Another copy of the open folder or checkout", self._browse_folder)
        self.counterpart = add("", "It is open with these files", self._choose_counterpart)

    def enable(self) -> None:
        tab = self._tab()
        for command in (self.saved, self.commit, self.file, self.folder):
            command.setEnabled(bool(tab.open_paths))
        counterpart = tab.snapshot.document.counterpart
        self.counterpart.setVisible(counterpart is not None)
        self.counterpart.setText(counterpart.title.capitalize() if counterpart else "")

    def _choose_counterpart(self) -> None:
        self.chosen.emit(self._tab(), Baseline(self._tab().snapshot.document.counterpart.title, None))

    def _list_commits(self) -> None:
        tab = self._tab()
        document = tab.snapshot.document
        if not self._loader.busy:
            self._loader.run("Asking git", lambda _: commits_of(document), partial(self._ask, tab), self.failed.emit)

    def _ask(self, tab: AnyTab, commits: list[Commit]) -> None:
        document = tab.snapshot.document
        if not commits:
            self.failed.emit(f"No commit has touched {document.title} yet.")
            return
        question = f"These commits touched {document.title}. Show what has changed since:"
        if (index := choose(self._owner, "Compare with a commit", question, [*map(described, commits)])) is not None:
            deliver = partial(self.chosen.emit, tab)
            self._loader.run(
                "Asking git", lambda _: Baseline.commit(document, commits[index]), deliver, self.failed.emit
            )

    def _browse_file(self) -> None:
        tab = self._tab()
        patterns = " ".join(f"*{suffix}" for suffix in tab.game.locator.suffixes)
        filters = f"{tab.coordinates.title} ({patterns});;All files (*)"
        self._take(QFileDialog.getOpenFileName(self._owner, "Compare with a file", self._folder, filters)[0])

    def _browse_folder(self) -> None:
        self._take(QFileDialog.getExistingDirectory(self._owner, "Compare with a folder", self._folder))

    @property
    def _folder(self) -> str:
        return str(self._tab().open_paths[0].parent)

    def _take(self, name: str) -> None:
        tab, path = self._tab(), Path(name)
        if not name:
            return
        locator, document = tab.game.locator, tab.snapshot.document
        is_of_open_kind = path.is_dir() or path.suffix in {file.suffix for file in document.placements.files}
        try:
            if not is_of_open_kind and locator.claims(path) and _joins(tab, path):
                self.open_wanted.emit([path])
            else:
                self.chosen.emit(tab, Baseline.copy(document, path))
        except (InputError, OSError) as error:
            self.failed.emit(str(error))


def _joins(tab: AnyTab, path: Path) -> bool:
    return bool(tab.game.locator.only_adds(tab.open_paths, tab.game.locator.combine(tab.open_paths, path)))
