"""The controls that a checkout of several worlds adds: which is on show, and what a search finds in the others."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from viewer.files.progress import Progress
from viewer.games.locating import World
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import Choice, column, described, label, say

_MOST_LINES = 5


class WorldChoice(Choice[World]):
    """A star marks the worlds with unsaved edits."""

    def __init__(self, parent: QWidget, tab: AnyTab) -> None:
        tip = "The planet or zone on show. Your edits stay when you switch"
        super().__init__("Planet or zone", tip, {}, self._choose)
        self.setParent(parent)
        self.setPlaceholderText("Elsewhere in the checkout")
        self.setMaxVisibleItems(24)
        self._tab = tab
        self._shown: object = None
        tab.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        tab = self._tab
        if self._shown == (state := (tab.checkout, tab.open_paths, tab.unsaved)):
            return
        self._shown, here = state, tab.world
        edited = {*tab.checkout.unsaved_visits(), *([here] if tab.snapshot.document.unsaved else [])}
        self.setHidden(not tab.worlds)
        self.offer({world.name + " *" * (world in edited): world for world in tab.worlds})
        self.show_value(here)

    def _choose(self, world: World) -> None:
        # It goes on naming what is on show until the other has been read, which may fail.
        self.show_value(self._tab.world)
        if world != self._tab.world:
            self._tab.world_wanted.emit(world, lambda: None)


class HitsElsewhere(QWidget):
    """The other worlds that have rows which the search finds. They are listed as they are read."""

    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self._tab = tab
        self._counts: list[tuple[World, int | None]] = []
        self._listed: list[World] = []
        self._loader = Loader(self)
        self.state = label(role="dim")
        self.worlds = described(QListWidget(), "Found elsewhere", "Click one to go there")
        self.worlds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.worlds.itemClicked.connect(self._visit)
        self.worlds.itemActivated.connect(self._visit)
        self.setLayout(column(self.state, self.worlds))
        self._loader.progressed.connect(self._show)
        tab.searched.connect(self._search)
        tab.opened.connect(self._search)
        self.hide()

    def _search(self) -> None:
        tab, counts = self._tab, list[tuple[World, int | None]]()
        self._counts, self._listed = counts, []
        self.worlds.clear()
        self._loader.cancel()
        self.setVisible(bool(tab.search_text and tab.worlds))
        if self.isHidden():
            return
        text, tables = tab.search_text, tab.other_tables()

        def work(progress: Progress) -> None:
            for world, table in tables(progress):
                counts.append((world, None if table is None else int(np.count_nonzero(table.search(text)))))

        self._loader.run("Looking elsewhere", work, lambda _: None, tab.said.emit)

    def _show(self, progress: Progress | None) -> None:
        found = [(world, count) for world, count in self._counts if count != 0]
        for world, count in found[len(self._listed) :]:
            self._listed.append(world)
            self.worlds.addItem(f"{world.name}: {'cannot be read' if count is None else f'{count:,}'}")
            lines = min(len(self._listed), _MOST_LINES)
            self.worlds.setFixedHeight(lines * self.worlds.sizeHintForRow(0) + 2 * self.worlds.frameWidth())
        self.worlds.setVisible(bool(found))
        say(self.state, f"{progress.doing}…" if progress else "Also found in:" if found else "None elsewhere")

    def _visit(self, item: QListWidgetItem) -> None:
        tab = self._tab
        tab.world_wanted.emit(self._listed[self.worlds.row(item)], lambda: tab.reveal_rows(tab.hits))
