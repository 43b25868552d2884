"""Finding the ground of what is open, and keeping it up to date."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.progress import Progress
from viewer.files.source import Seen, Source
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab
from viewer.model.watching import Watcher
from viewer.ui.widgets.dialogs import tell
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.throttle import Afterwards


class GroundSeeker(QObject):
    """Lays ground under a tab's rows. It has a worker of its own, so that it holds up no other file."""

    def __init__(self, window: QWidget, tabs: Iterable[AnyTab], preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences
        self._loader = Loader(self)
        self._watchers = {tab: Watcher(self) for tab in tabs}
        self._soon = {tab: Afterwards(self, partial(self.seek, tab)) for tab in self._watchers}
        for tab, watcher in self._watchers.items():
            watcher.changed.connect(lambda _, tab=tab: self.seek(tab))
            tab.ground_wanted.connect(partial(self.seek, tab))

    def folder(self, tab: AnyTab) -> Path | None:
        """The folder that was named for this checkout's ground, or else for the game's."""
        name = self._preferences.text(f"ground/{tab.key}")
        return tab.checkout.ground_folder or (Path(name) if name else None)

    def browse(self, tab: AnyTab) -> None:
        """Ask for a folder. One that serves is remembered, for every later document of that game."""
        if finder := tab.game.ground:
            title = f"Choose {finder.folder_hint}"
            if name := QFileDialog.getExistingDirectory(self._window, title, self._preferences.last_folder):
                self.seek(tab, chosen=name)

    def seek_once_painted(self, tab: AnyTab) -> None:
        """`seek`, after the rows are on the screen: reading the ground would slow their painting."""
        self._soon[tab].start()

    def seek(self, tab: AnyTab, chosen: str = "") -> None:
        if (finder := tab.game.ground) is None or not tab.open_paths:
            return
        document, folder = tab.snapshot.document, Path(chosen) if chosen else self.folder(tab)

        def work(progress: Progress) -> tuple[object, dict[Path, Seen]]:
            source = Source(progress)
            return finder.find(document, source, folder), dict(source.seen)

        def deliver(found: tuple[object, dict[Path, Seen]]) -> None:
            ground, seen = found
            if ground is None and chosen:
                cause = f"{chosen} holds no ground for these files. Choose {finder.folder_hint}."
                tell(self._window, "No ground", cause)
            elif tab.open_paths == document.paths:
                if chosen:
                    self._preferences.set(f"ground/{tab.key}", chosen)
                    tab.checkout.ground_folder = None
                tab.lay_ground(ground)
                self._watchers[tab].watch(seen, is_same_document=False)

        self._loader.run("", work, deliver, tab.said.emit)
