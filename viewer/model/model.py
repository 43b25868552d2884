"""What all the tabs share."""

import gc
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games import registry
from viewer.games.game import AnyGame
from viewer.games.go_to import Destination
from viewer.geometry.arrays import IDENTITY
from viewer.geometry.frames import FrameTree
from viewer.geometry.rotation import as_euler
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab, Tab
from viewer.model.tools import Hand
from viewer.rows.document import Document


class Model(QObject):
    """A `Tab` for each game on one frame tree, the tool in hand, and the link that gives them one probe."""

    warmed_up = Signal()

    def __init__(self, games: Sequence[AnyGame] = (), parent: QObject | None = None) -> None:
        """With no `games` it has the program's own, each of which is imported when it is first needed."""
        super().__init__(parent)
        self.hand = Hand(self)
        self.linked = False
        self._warmer = Loader(self)
        given = {game.coordinates.key: game for game in games}
        known = [game.coordinates for game in games] or [*map(registry.coordinates, registry.GAME_KEYS)]
        game_named = given.__getitem__ if games else registry.game_named
        tree = FrameTree(frame for each in known for frame in each.frames)
        self.tabs: dict[str, AnyTab] = {
            each.key: Tab(self, each, partial(game_named, each.key), tree, self.hand) for each in known
        }
        for tab in self.tabs.values():
            tab.probe_moved.connect(partial(self.share_probe, tab))

    @property
    def games(self) -> Sequence[AnyGame]:
        return [tab.game for tab in self.tabs.values()]

    def warm_up(self, prepare: Callable[[str], object]) -> None:
        """Have a worker import each game, read its example and `prepare` its key, ahead of the first visit."""

        def work(progress: Progress) -> list[Document]:
            as_euler(IDENTITY, "XYZ")  # Its first call imports scipy.
            for key in self.tabs:
                prepare(key)
            return [game.load((), Source()) for game in self.games]

        def deliver(examples: list[Document]) -> None:
            for tab, example in zip(self.tabs.values(), examples, strict=True):
                tab.first_example = example
            # What is loaded by now stays for good, and a collection that looked through it would be felt as a pause.
            gc.freeze()
            self.warmed_up.emit()

        self._warmer.run("", work, deliver, lambda cause: None)

    def share_probe(self, source: AnyTab) -> None:
        if self.linked:
            for tab in self.tabs.values():
                if tab is not source:
                    tab.follow(source.snapshot.probe)

    def destinations(self, first: AnyTab) -> Iterator[Destination]:
        """Lazily, since a tab's first snapshot reads its example."""
        for tab in sorted(self.tabs.values(), key=lambda tab: tab is not first):
            yield tab.game.go_to, tab.snapshot
