"""A searchable tree of placements, in step with the selection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QLineEdit, QTreeView, QWidget

from viewer.geometry.arrays import Bools, Ints
from viewer.geometry.numbers import counted
from viewer.model.tab import AnyTab
from viewer.rows.placements import NO_PARENT, Placements
from viewer.ui.widgets.controls import column, described, label, tooltip
from viewer.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex

_SEARCH_DELAY_MS = 150
_MOST_UNFOLDED = 150
_WORLD = -2
_FIRST_GROUP = -3


@dataclass(frozen=True)
class Contents:
    """What an outline lists. Top-level rows are sorted into groups, and by `rank`; with no `group` the list is flat."""

    placements: Placements
    listed: Bools
    text_of: Callable[[int], str]
    is_dim: Callable[[int], bool]
    search: Callable[[str], Bools]
    group_names: Sequence[str] = ()
    group: Ints | None = None
    #: If given, the name of one node that holds all the groups.
    world_name: str = ""
    rank: Ints | None = None
    is_bold: Callable[[int], bool] = lambda row: False


class OutlineModel(QAbstractItemModel):
    """A node is a number: a row, the world, or -3 and down for the groups. Children are found only when unfolded."""

    def __init__(self, parent: QObject, contents: Contents, shown: Bools) -> None:
        super().__init__(parent)
        self._contents = contents
        self._shown = shown
        self._top = np.flatnonzero(shown & (contents.placements.parent == NO_PARENT))
        if contents.rank is not None:
            self._top = self._top[np.argsort(contents.rank[self._top], kind="stable")]
        roots = self._top if contents.group is None else _FIRST_GROUP - np.unique(contents.group[self._top])
        self._children: dict[int, Ints] = {NO_PARENT: roots}
        if contents.world_name:
            self._children = {NO_PARENT: np.array([_WORLD]), _WORLD: roots}
        self._offset = len(contents.group_names) - _FIRST_GROUP
        self._has_children = np.zeros(len(shown) + 1, dtype=bool)
        self._has_children[contents.placements.parent[shown]] = True

    def node(self, index: Index) -> int:
        return index.internalId() - self._offset if index.isValid() else NO_PARENT

    def index_of(self, node: int) -> QModelIndex:
        if node == NO_PARENT or (node >= 0 and not self._shown[node]):
            return QModelIndex()
        places = np.flatnonzero(self._nodes_under(self._parent_of(node)) == node)
        return self.createIndex(int(places[0]), 0, node + self._offset) if len(places) else QModelIndex()

    def index(self, row: int, column: int, parent: Index | None = None) -> QModelIndex:
        nodes = self._nodes_under(NO_PARENT if parent is None else self.node(parent))
        return self.createIndex(row, column, int(nodes[row]) + self._offset) if 0 <= row < len(nodes) else QModelIndex()

    def parent(self, index: Index) -> QModelIndex:  # type: ignore[override]
        return self.index_of(self._parent_of(self.node(index)))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._nodes_under(NO_PARENT if parent is None else self.node(parent)))

    def hasChildren(self, parent: Index | None = None) -> bool:
        node = NO_PARENT if parent is None else self.node(parent)
        return node < 0 or bool(self._has_children[node])

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        node, contents = self.node(index), self._contents
        if role == Qt.ItemDataRole.DisplayRole:
            if node >= 0:
                return contents.text_of(node)
            return contents.world_name if node == _WORLD else contents.group_names[_FIRST_GROUP - node]
        if role == Qt.ItemDataRole.ToolTipRole and node >= 0:
            return tooltip(contents.placements.name[node])
        if role == Qt.ItemDataRole.ForegroundRole and node >= 0 and contents.is_dim(node):
            return QColor(current_theme().dim)
        if role == Qt.ItemDataRole.FontRole and node >= 0 and contents.is_bold(node):
            font = QFont()
            font.setBold(True)
            return font
        return None

    def _parent_of(self, node: int) -> int:
        if node < 0:
            return _WORLD if node < _WORLD and self._contents.world_name else NO_PARENT
        parent, group = int(self._contents.placements.parent[node]), self._contents.group
        return _FIRST_GROUP - int(group[node]) if parent == NO_PARENT and group is not None else parent

    def _nodes_under(self, node: int) -> Ints:
        if node not in self._children:
            group = self._contents.group
            if node < 0 and group is not None:
                self._children[node] = self._top[group[self._top] == _FIRST_GROUP - node]
            else:
                rows = self._contents.placements.children(node)
                self._children[node] = rows[self._shown[rows]]
        return self._children[node]


class Outline(QWidget):
    def __init__(self, tab: AnyTab, search_hint: str) -> None:
        super().__init__()
        self._tab = tab
        self._contents: Contents | None = None
        self._model: OutlineModel | None = None
        self.search = described(QLineEdit(clearButtonEnabled=True), "Search", f"Search by {search_hint}")
        self.search.setPlaceholderText("Search")
        self.found = label(role="dim")
        self.tree = QTreeView(headerHidden=True, uniformRowHeights=True, indentation=11)
        described(self.tree, "Outline", "Everything in the open files; click to go to it")
        self.tree.setMinimumHeight(90)
        self.tree.clicked.connect(self._choose)
        self.setLayout(column(self.search, self.found, self.tree, stretch=2))
        self.found.hide()
        self._search_soon = QTimer(self, interval=_SEARCH_DELAY_MS, singleShot=True)
        self._search_soon.timeout.connect(self._rebuild)
        self.search.editingFinished.connect(lambda: self.search.setModified(False))
        self.search.textChanged.connect(lambda: self._search_soon.start())
        # Unfolding a large group takes a while, and the inspector should not wait for it.
        self._follow_soon = QTimer(self, interval=30, singleShot=True)
        self._follow_soon.timeout.connect(self.follow_selection)
        tab.changed.connect(self._follow_soon.start)
        tab.opened.connect(self.search.clear)

    def display(self, contents: Contents) -> None:
        self._contents = contents
        self._rebuild()

    def follow_selection(self) -> None:
        row, model = self._tab.snapshot.selection, self._model
        if (
            model is None
            or self._contents is None
            or self._contents.placements is not self._tab.snapshot.document.placements
        ):
            return
        index = QModelIndex() if row is None or row >= len(self._contents.listed) else model.index_of(row)
        if index != self.tree.currentIndex() and (index.isValid() or model.node(self.tree.currentIndex()) >= 0):
            self.tree.selectionModel().currentChanged.disconnect(self._choose)
            self.tree.setCurrentIndex(index)
            self.tree.scrollTo(index, QTreeView.ScrollHint.PositionAtCenter)
            self.tree.selectionModel().currentChanged.connect(self._choose)

    def _rebuild(self) -> None:
        if (contents := self._contents) is None:
            return
        shown, text = contents.listed, self.search.text().strip()
        self.found.setVisible(bool(text))
        if text:
            shown = shown & contents.search(text)
            rows = np.flatnonzero(shown)
            self.found.setText(f"{counted(len(rows), 'row')} found")
            while len(rows):
                rows = np.unique(contents.placements.parent[rows])
                rows = rows[rows != NO_PARENT]
                shown[rows] = True
        old, self._model = (self._model, self.tree.selectionModel()), OutlineModel(self, contents, shown)
        self.tree.setModel(self._model)
        self.tree.setRootIsDecorated(contents.group is not None or bool(contents.placements.depth.any()))
        self.tree.selectionModel().currentChanged.connect(self._choose)
        for replaced in filter(None, old):
            replaced.deleteLater()
        if text and np.count_nonzero(shown) <= _MOST_UNFOLDED:
            self.tree.expandAll()
        elif contents.world_name:
            self.tree.expand(self._model.index_of(_WORLD))
        self._follow_soon.start()

    def _choose(self, index: QModelIndex) -> None:
        if self._model is not None and (row := self._model.node(index)) >= 0:
            self._tab.select(row)
            if self._tab.snapshot.selected_pose is not None:
                self._tab.reveal()
