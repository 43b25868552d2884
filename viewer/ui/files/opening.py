"""Opening files and reloading them, with the questions that go with it."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.errors import InputError
from viewer.games.registry import game_for, games, unreadable
from viewer.model.loading import Loader
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.model.watching import Watcher
from viewer.rows.document import Document
from viewer.ui.files.saving import Saver
from viewer.ui.widgets.dialogs import choose
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.unfinished import finish_input


class Opener(QObject):
    """Whatever fails leaves what is open untouched."""

    opened = Signal(object)  # The tab.
    failed = Signal(str)

    def __init__(self, window: QWidget, model: Model, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._model = model
        self._preferences = preferences
        self.loader = Loader(self)
        self.saver = Saver(window)
        self.saver.saved.connect(self._saved)
        self._behind_the_disk: set[AnyTab] = set()
        self.saver.copied.connect(lambda tab, paths: self._load(tab, paths, ask_first=False))
        self._watchers = {tab: Watcher(self) for tab in model.tabs.values()}
        for tab, watcher in self._watchers.items():
            watcher.changed.connect(partial(self._changed_on_disk, tab))
            tab.work_requested.connect(self.loader.run)

    def browse_files(self) -> None:
        patterns = {game.title: " ".join(f"*{suffix}" for suffix in game.suffixes) for game in games()}
        filters = [
            f"Game files ({' '.join(patterns.values())})",
            *(f"{k} ({v})" for k, v in patterns.items()),
        ]
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open", self._folder, ";;".join(filters))
        self.open(map(Path, names))

    def browse_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder", self._folder):
            self.open([Path(name)])

    def open(self, paths: Iterable[Path]) -> None:
        wanted: dict[AnyTab, Sequence[Path]] = {}
        for path in paths:
            try:
                game = game_for(path)
                part = self._choose_part(path, game.parts(path.resolve()))
            except (InputError, OSError) as error:
                self.failed.emit(str(unreadable(error, path) if isinstance(error, OSError) else error))
                continue
            if part is not None:
                tab = self._model.tabs[game.key]
                wanted[tab] = game.combine(wanted.get(tab, tab.open_paths), part)
        for tab, combined in wanted.items():
            self._load(tab, combined)

    def open_example(self, tab: AnyTab) -> None:
        if self.saver.may_discard(tab):
            tab.open(tab.game.example(), is_example=True)
            self._watch(tab)

    def reload(self, tab: AnyTab) -> None:
        if tab.open_paths and self.saver.may_discard(tab):
            self._reload(tab)

    @property
    def _folder(self) -> str:
        return next((str(path.parent) for path in self._preferences.recent), "")

    def _choose_part(self, path: Path, parts: Sequence[Path]) -> Path | None:
        if len(parts) == 1:
            return parts[0]
        folder = path.resolve()
        # Names can repeat in different subfolders; what all the paths share says nothing.
        shared = Path(os.path.commonpath(parts))
        names = [str(part.relative_to(shared)) for part in parts]
        index = choose(self._window, "Open", f"{folder.name} holds several. Which one?", names)
        return None if index is None else parts[index]

    def _load(self, tab: AnyTab, paths: Sequence[Path], *, ask_first: bool = True) -> None:
        def deliver(document: Document) -> None:
            finish_input()
            # Asked only now, so that a file that fails to open costs no edits.
            if ask_first and not tab.undo_stack.isClean():
                if not self.saver.may_discard(tab):
                    return
                if tab.undo_stack.isClean() and set(document.sources) & set(tab.snapshot.document.sources):
                    # The edits have just been saved into files that were read without them.
                    self._load(tab, paths)
                    return
            self._preferences.add_recent(paths[-1])
            tab.open(document)
            self._watch(tab)
            self.opened.emit(tab)
            contents = tab.game.contents(document)
            tab.said.emit(f"Opened {document.title}" + (f": {contents}" if contents else ""))

        self.loader.load(tab.game, paths, deliver, self.failed.emit)

    def _changed_on_disk(self, tab: AnyTab) -> None:
        if tab.undo_stack.isClean():
            self._reload(tab)
        else:
            self._behind_the_disk.add(tab)
            tab.said.emit("A file changed on disk. Your edits are kept; File > Reload drops them for the new file.")

    def _saved(self, tab: AnyTab) -> None:
        """A change to another file, put off for the sake of the edits, can be taken in now."""
        self._watch(tab)
        if tab in self._behind_the_disk and tab.undo_stack.isClean():
            self._behind_the_disk.remove(tab)
            if any(text.changed_on_disk() for text in tab.snapshot.document.texts.values()):
                self._reload(tab)

    def _reload(self, tab: AnyTab) -> None:
        before, edits = tab.snapshot.document, tab.edit_count

        def deliver(document: Document) -> None:
            finish_input()
            if tab.snapshot.document is before and tab.edit_count == edits:
                tab.reload(document)
                self._watch(tab)
                tab.said.emit(f"Reloaded {document.title}")

        # No dialog: the user is in their editor, and the file may be only half written.
        self.loader.load(tab.game, before.paths, deliver, lambda cause: tab.said.emit(f"Not reloaded: {cause}"))

    def _watch(self, tab: AnyTab) -> None:
        self._watchers[tab].watch(() if tab.is_example else tab.snapshot.document.sources)
