"""What all the tabs share."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject

from viewer.games.game import AnyGame
from viewer.games.go_to import Destination
from viewer.geometry.frames import FrameTree
from viewer.model.tab import AnyTab, Tab
from viewer.model.tools import Hand


class Model(QObject):
    """A `Tab` for each game on one frame tree, the tool in hand, and the link that gives them one probe."""

    def __init__(self, games: Sequence[AnyGame], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.games = games
        self.hand = Hand(self)
        self.linked = False
        tree = FrameTree(frame for game in games for frame in game.coordinates.frames)
        self.tabs: dict[str, AnyTab] = {game.coordinates.key: Tab(self, game, tree, self.hand) for game in games}
        for tab in self.tabs.values():
            tab.probe_moved.connect(partial(self.share_probe, tab))

    def share_probe(self, source: AnyTab) -> None:
        if self.linked:
            for tab in self.tabs.values():
                if tab is not source:
                    tab.follow(source.snapshot.probe)

    def destinations(self, first: AnyTab) -> Iterator[Destination]:
        """Lazily, since a tab's first snapshot reads its example."""
        for tab in sorted(self.tabs.values(), key=lambda tab: tab is not first):
            yield tab.game.go_to, tab.snapshot
