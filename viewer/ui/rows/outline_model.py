"""A row table as a tree, for Qt: groups, their top-level rows, and what those contain."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QItemSelection, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from viewer.geometry.arrays import Bools
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import RowTable
from viewer.ui.widgets.controls import tooltip
from viewer.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex

_FIRST_GROUP = -2


class OutlineModel(QAbstractItemModel):
    """A node is a number: a row, or -2 and down for the groups. Children are found only when unfolded."""

    def __init__(self, parent: QObject, table: RowTable, listed: Bools) -> None:
        super().__init__(parent)
        self.table = table
        self._listed = listed
        self._top = np.flatnonzero(listed & (table.placements.parent == NO_PARENT))
        self._top = self._top[np.argsort(table.rank[self._top], kind="stable")]
        self.is_grouped = len(table.group.values) > 1
        roots = _FIRST_GROUP - np.unique(table.group.codes[self._top]) if self.is_grouped else self._top
        self._children: dict[int, list[int]] = {NO_PARENT: roots.tolist()}
        self._places: dict[int, int] = {}
        self._parents: dict[int, QModelIndex] = {}
        self._offset = len(table.group.values) - _FIRST_GROUP
        self._has_children = np.zeros(len(listed) + 1, dtype=bool)
        self._has_children[table.placements.parent[listed]] = True

    def node(self, index: Index | None) -> int:
        return index.internalId() - self._offset if index is not None and index.isValid() else NO_PARENT

    def index_of(self, node: int) -> QModelIndex:
        if node == NO_PARENT or (node >= 0 and not self._listed[node]):
            return QModelIndex()
        if node not in self._places:
            self._places[node] = self._nodes_under(self._parent_of(node)).index(node)
        return self.createIndex(self._places[node], 0, node + self._offset)

    def selection_of(self, rows: Iterable[int]) -> QItemSelection:
        """Neighbours make one range, since Qt goes through all the ranges for every line that it paints."""
        places = {(self._parent_of(row), index.row()): index for row in rows if (index := self.index_of(row)).isValid()}
        ordered, selection = sorted(places), QItemSelection()
        firsts = [places[parent, place] for parent, place in ordered if (parent, place - 1) not in places]
        lasts = [places[parent, place] for parent, place in ordered if (parent, place + 1) not in places]
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(first, last)
        return selection

    def index(self, row: int, column: int, parent: Index | None = None) -> QModelIndex:
        nodes = self._nodes_under(self.node(parent))
        return self.createIndex(row, column, nodes[row] + self._offset) if 0 <= row < len(nodes) else QModelIndex()

    def parent(self, index: Index) -> QModelIndex:  # type: ignore[override]
        # Qt asks for those of the selected lines thousands of times in one painting.
        if (key := index.internalId()) not in self._parents:
            self._parents[key] = self.index_of(self._parent_of(self.node(index)))
        return self._parents[key]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._nodes_under(self.node(parent)))

    def hasChildren(self, parent: Index | None = None) -> bool:
        return (node := self.node(parent)) < 0 or bool(self._has_children[node])

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row, table = self.node(index), self.table
        if row < 0:
            return table.group.values[_FIRST_GROUP - row] if role == Qt.ItemDataRole.DisplayRole else None
        kind = table.kind_of(row)
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{table.label[row]} · {table.id[row]}" if kind.is_listed_with_id else table.label[row]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(table.placements.name[row])
        if role == Qt.ItemDataRole.ForegroundRole and (kind.is_placeholder or not table.placements.is_placed(row)):
            return QColor(current_theme().dim)
        if role == Qt.ItemDataRole.FontRole and kind.is_landmark:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def _parent_of(self, node: int) -> int:
        if node < 0:
            return NO_PARENT
        parent = int(self.table.placements.parent[node])
        return _FIRST_GROUP - int(self.table.group.codes[node]) if parent == NO_PARENT and self.is_grouped else parent

    def _nodes_under(self, node: int) -> list[int]:
        if node not in self._children:
            if node < 0:
                rows = self._top[self.table.group.codes[self._top] == _FIRST_GROUP - node]
            else:
                rows = self.table.placements.children(node)
            self._children[node] = rows[self._listed[rows]].tolist()
        return self._children[node]
