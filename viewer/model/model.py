"""What all the tabs share."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from viewer.games.base import AnySnapshot
from viewer.games.registry import GAME_CLASSES, frame_tree
from viewer.model.tab import AnyTab, Tab
from viewer.model.tools import Snap, Tool


class Model(QObject):
    """The frame tree, a `Tab` for each game, the tool in hand, and the link that gives them one probe."""

    tool_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.tree = frame_tree()
        self.tabs: dict[str, AnyTab] = {key: Tab(self, key) for key in GAME_CLASSES}
        self.linked = False
        self.tool = Tool.INSPECT
        self.snap = Snap()

    def set_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.tool_changed.emit()

    def share_probe(self, source: AnyTab) -> None:
        if self.linked:
            for tab in self.tabs.values():
                if tab is not source:
                    tab.follow(source.snapshot.probe)

    def carry_probe(self, source: AnyTab, target: AnyTab) -> None:
        """Put one tab's probe in another, and bring it into view there."""
        target.select(None, source.snapshot.probe)
        target.reveal()

    def snapshots(self, first: AnyTab) -> Iterator[AnySnapshot]:
        """Lazily, since a tab's first snapshot reads its example."""
        yield first.snapshot
        yield from (tab.snapshot for tab in self.tabs.values() if tab is not first)
