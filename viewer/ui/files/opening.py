"""Opening files and reloading them, with the questions that go with it."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.errors import InputError, unreadable
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.files.text import TextFile
from viewer.games.locating import World
from viewer.games.registry import game_for
from viewer.model.loading import Loader
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.model.watching import Watcher
from viewer.rows.document import Document
from viewer.ui.files.ground_seeking import GroundSeeker
from viewer.ui.files.saving import Saver
from viewer.ui.widgets.dialogs import choose
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.unfinished import is_input_under_way


class Opener(QObject):
    """Whatever fails leaves what is open untouched."""

    opened = Signal(object)  # The tab.
    failed = Signal(str)

    def __init__(self, window: QWidget, model: Model, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._model = model
        self._preferences = preferences
        # A document must not change under a number that is half typed, or under a drag.
        self.loader = Loader(self, is_input_under_way)
        self.ground = GroundSeeker(window, model.tabs.values(), preferences)
        #: What opens files that are no game's, such as a saved scene, by their suffix.
        self.delegates: dict[str, Callable[[Path], None]] = {}
        self.saver = Saver(window)
        self.saver.saved.connect(self._watch)
        self.saver.copied.connect(lambda tab, paths: self._load(tab, paths, ask_first=False))
        self._watchers = {tab: Watcher(self) for tab in model.tabs.values()}
        for tab, watcher in self._watchers.items():
            watcher.changed.connect(partial(self._changed_on_disk, tab))
            # Undoing the edits ends a conflict, and the other program's change can then be shown.
            tab.undo_stack.indexChanged.connect(watcher.check_soon)
            tab.work_requested.connect(self.loader.run)
            tab.world_wanted.connect(partial(self.switch, tab))

    def browse_files(self) -> None:
        patterns = {g.coordinates.title: " ".join(f"*{end}" for end in g.locator.suffixes) for g in self._model.games}
        every = dict.fromkeys([*" ".join(patterns.values()).split(), *(f"*{suffix}" for suffix in self.delegates)])
        filters = [
            f"Game files ({' '.join(every)})",
            *(f"{k} ({v})" for k, v in patterns.items()),
        ]
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open", self._preferences.last_folder, ";;".join(filters))
        self.open(map(Path, names))

    def browse_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder", self._preferences.last_folder):
            self.open([Path(name)])

    def open(self, paths: Iterable[Path]) -> None:
        wanted: dict[AnyTab, Sequence[Path]] = {}
        for path in paths:
            if delegate := self.delegates.get(path.suffix.lower()):
                delegate(path)
                continue
            try:
                game = game_for(path, self._model.games)
                tab = self._model.tabs[game.coordinates.key]
                part = self._choose_part(tab, path.resolve())
            except (InputError, OSError) as error:
                self.failed.emit(str(unreadable(error, path) if isinstance(error, OSError) else error))
                continue
            if part:
                wanted[tab] = (*game.locator.combine(wanted.get(tab, tab.open_paths), part[0]), *part[1:])
        for tab, combined in wanted.items():
            if tab.game.locator.only_adds(tab.open_paths, combined):
                self._reload(tab, combined, self.failed.emit)
                self.opened.emit(tab)
            elif tab.checkout.world_of(combined) not in (None, tab.world):
                self._switch(tab, combined, lambda: None)
            else:
                self._load(tab, combined)

    def switch(self, tab: AnyTab, world: World, then: Callable[[], object]) -> None:
        """Show another world of the open checkout. No edit is lost, so nothing is asked."""
        first, *rest = world.paths
        visit = tab.checkout.visits.get(world)
        self._switch(tab, visit.paths if visit else (*tab.game.locator.combine(tab.open_paths, first), *rest), then)

    def _switch(self, tab: AnyTab, paths: Sequence[Path], then: Callable[[], object]) -> None:
        checkout, unsaved = tab.checkout, tab.unsaved

        def deliver(document: Document) -> None:
            if tab.checkout is not checkout:
                return
            if tab.unsaved != unsaved:
                self._switch(tab, paths, then)
                return
            if tab.world != checkout.world_of(paths):
                tab.switch(document)
                self._announce(tab)
            then()

        self._read(tab, paths, unsaved, deliver, self.failed.emit)

    def restore(self, tab: AnyTab, paths: Sequence[Path], texts: Sequence[TextFile], then: Callable[[], None]) -> None:
        """Open paths, or with none the example, with unsaved edits laid over them."""

        def deliver(document: Document) -> None:
            if self.saver.may_discard(tab):
                tab.open(document, is_example=not paths, unsaved=texts)
                self._announce(tab)
                then()

        self._read(tab, paths, texts, deliver, self.failed.emit)

    def adopt(self, tab: AnyTab, document: Document, *, is_example: bool, ground_folder: Path | None) -> None:
        """Show a document that was read elsewhere with its ground, under the settings of a first start."""
        tab.open(document, is_example=is_example, afresh=True)
        tab.checkout.ground_folder = ground_folder
        self._watch(tab, is_same_document=False)

    def may_replace(self, tab: AnyTab, document: Document, read_again: Callable[[], object]) -> bool:
        """Whether a document may take the place of a tab's. If edits are saved into its files, it is read again."""
        edited = {text.path for text in tab.unsaved}
        if not self.saver.may_discard(tab):
            return False
        is_current = all(seen.still_holds(path) for path, seen in document.seen.items() if path in edited)
        if not is_current:
            read_again()
        return is_current

    def open_example(self, tab: AnyTab) -> None:
        if self.saver.may_discard(tab):
            tab.open_example()
            self._watch(tab, is_same_document=False)

    def reload(self, tab: AnyTab) -> None:
        if tab.open_paths and self.saver.may_discard(tab):
            self._reload(tab, tab.open_paths, self.failed.emit, keeps_edits=False)

    def _choose_part(self, tab: AnyTab, path: Path) -> Sequence[Path]:
        """What opens of a path. A checkout starts on the world that was last open."""
        held = [world for world in tab.game.locator.worlds(path) if world.paths[0].is_relative_to(path)]
        if len(held) > 1 or (held and held[0].paths[0] == path):
            last = self._preferences.text(f"world/{tab.key}")
            return next((world for world in held if world.name == last), held[0]).paths
        if len(parts := tab.game.locator.parts(path)) == 1:
            return parts
        # Names can repeat in different subfolders; what all the paths share says nothing.
        shared = Path(os.path.commonpath(parts))
        names = [str(part.relative_to(shared)) for part in parts]
        index = choose(self._window, "Open", f"{path.name} holds several. Which one?", names)
        return () if index is None else (parts[index],)

    def _load(self, tab: AnyTab, paths: Sequence[Path], *, ask_first: bool = True) -> None:
        def deliver(document: Document) -> None:
            # Asked only now, so that a file that fails to open costs no edits.
            if ask_first and not self.may_replace(tab, document, lambda: self._load(tab, paths)):
                return
            self._preferences.add_recent(paths[-1])
            tab.open(document)
            self._announce(tab)

        self._read(tab, paths, (), deliver, self.failed.emit)

    def _announce(self, tab: AnyTab) -> None:
        document = tab.snapshot.document
        if tab.world:
            self._preferences.set(f"world/{tab.key}", tab.world.name)
        self._watch(tab, is_same_document=False)
        self.opened.emit(tab)
        tab.said.emit(f"Opened {document.title}" + (f": {document.summary}" if document.summary else ""))
        self.ground.seek_once_painted(tab)

    def _changed_on_disk(self, tab: AnyTab, files: set[Path]) -> None:
        if any(text.path in files for text in tab.snapshot.document.unsaved):
            tab.said.emit("A file changed on disk. Your edits are kept; File > Reload drops them for the new file.")
        elif gone := [file.name for file in files & tab.files_in_history if not os.path.exists(file)]:
            # As in a switch of branch. Were it to come back as it was, its edits could still be undone.
            tab.said.emit(f"Not reloaded: {gone[0]} is gone. File > Reload leaves it out.")
        elif tab.open_paths:
            # No dialog: the user is in their editor, and the file may be only half written.
            self._reload(tab, tab.open_paths, lambda cause: tab.said.emit(f"Not reloaded: {cause}"))

    def _reload(
        self, tab: AnyTab, paths: Sequence[Path], refuse: Callable[[str], object], *, keeps_edits: bool = True
    ) -> None:
        before, kept = tab.snapshot.document, tab.unsaved if keeps_edits else []

        def deliver(document: Document) -> None:
            now = tab.snapshot.document
            if lost := [text for text in kept if text.path in before.texts and text.path not in document.texts]:
                refuse(f"{lost[0].path}: this file has unsaved edits, and is no longer among those that open")
            elif now.texts is before.texts:
                if not keeps_edits:
                    tab.discard_elsewhere()
                tab.revise(document.resumed(now))
                # The old ground serves until the new is read.
                if now.ground is not None:
                    tab.lay_ground(now.ground)
                self.ground.seek(tab)
                self._watch(tab)
                tab.said.emit(f"{'Reloaded' if document.paths == before.paths else 'Opened'} {document.title}")
            elif now.paths == before.paths:
                # It was edited meanwhile.
                self._reload(tab, paths, refuse)

        self._read(tab, paths, kept, deliver, refuse)

    def _read(
        self,
        tab: AnyTab,
        paths: Sequence[Path],
        unsaved: Sequence[TextFile],
        deliver: Callable[[Document], None],
        refuse: Callable[[str], object],
    ) -> None:
        game = tab.game

        def work(progress: Progress) -> Document:
            document: Document = game.load(paths, Source(progress, unsaved))
            return document

        self.loader.run(f"Opening {paths[-1].name if paths else 'the example'}", work, deliver, refuse)

    def _watch(self, tab: AnyTab, *, is_same_document: bool = True) -> None:
        seen = {} if tab.is_example else tab.snapshot.document.seen
        self._watchers[tab].watch(seen, is_same_document=is_same_document)
