"""A searchable tree of a tab's rows, in step with the selection."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QTreeView, QWidget

from viewer.geometry.numbers import counted
from viewer.model.tab import AnyTab
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import RowTable
from viewer.ui.rows.outline_model import OutlineModel
from viewer.ui.widgets.controls import column, described, label

_SEARCH_DELAY_MS = 150
# Unfolding a large group takes a while, and the inspector should not wait for it.
_FOLLOW_DELAY_MS = 30
_MOST_UNFOLDED = 150


class Outline(QWidget):
    def __init__(self, tab: AnyTab, search_hint: str = "name or id") -> None:
        super().__init__()
        self._tab = tab
        self._model: OutlineModel | None = None
        self._hidden_layers = frozenset[str]()
        self.search = described(QLineEdit(clearButtonEnabled=True), "Search", f"Search by {search_hint}")
        self.search.setPlaceholderText("Search")
        self.found = label(role="dim")
        self.tree = QTreeView(headerHidden=True, uniformRowHeights=True, indentation=11)
        described(self.tree, "Outline", "Everything in the open files; click to go to it")
        # Long names mostly differ at their ends.
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setMinimumHeight(90)
        self.tree.clicked.connect(self._choose)
        self.setLayout(column(self.search, self.found, self.tree, stretch=2))
        self.found.hide()
        self._search_soon = QTimer(self, interval=_SEARCH_DELAY_MS, singleShot=True)
        self._search_soon.timeout.connect(self._rebuild)
        self.search.textChanged.connect(lambda: self._search_soon.start())
        self.search.editingFinished.connect(lambda: self.search.setModified(False))
        self._follow_soon = QTimer(self, interval=_FOLLOW_DELAY_MS, singleShot=True)
        self._follow_soon.timeout.connect(self.follow)
        tab.changed.connect(self._follow_soon.start)
        tab.opened.connect(self.search.clear)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()
        # The tree has its height only once the panel is laid out.
        QTimer.singleShot(0, self, self._centre)

    def follow(self) -> None:
        """Catch up with the tab."""
        if not self.isVisible():
            return
        snapshot, model = self._tab.snapshot, self._model
        if model is None or not self._lists(snapshot.document.rows) or snapshot.hidden_layers != self._hidden_layers:
            self._rebuild()
            return
        model.table = snapshot.document.rows
        index = model.index_of(NO_PARENT if snapshot.row is None else snapshot.row)
        if index != self.tree.currentIndex() and (index.isValid() or model.node(self.tree.currentIndex()) >= 0):
            self.tree.selectionModel().currentChanged.disconnect(self._choose)
            self.tree.setCurrentIndex(index)
            self._centre()
            self.tree.selectionModel().currentChanged.connect(self._choose)

    def _centre(self) -> None:
        self.tree.scrollTo(self.tree.currentIndex(), QTreeView.ScrollHint.PositionAtCenter)

    def _lists(self, table: RowTable) -> bool:
        """Whether the tree is of these rows. A move leaves it so."""
        if self._model is None or self._model.table is table:
            return self._model is not None
        known = self._model.table
        same_groups = known.group.values == table.group.values and np.array_equal(known.group.codes, table.group.codes)
        return same_groups and known.has_rows_of(table)

    def _rebuild(self) -> None:
        snapshot, text = self._tab.snapshot, self.search.text().strip()
        table, self._hidden_layers = snapshot.document.rows, snapshot.hidden_layers
        listed = ~table.layer.where(snapshot.hidden_layers.__contains__)
        self.found.setVisible(bool(text))
        if text:
            rows = np.flatnonzero(listed := listed & table.search(text))
            self.found.setText(f"{counted(len(rows), 'row')} found")
            while len(rows := np.setdiff1d(table.placements.parent[rows], NO_PARENT)):
                listed[rows] = True
        unfolded = {group.data() for group in self._groups() if self.tree.isExpanded(group)}
        scrolled = self.tree.verticalScrollBar().value()
        old, self._model = (self._model, self.tree.selectionModel()), OutlineModel(self, table, listed)
        self.tree.setModel(self._model)
        self.tree.setRootIsDecorated(self._model.is_grouped or bool(table.placements.depth.any()))
        self.tree.selectionModel().currentChanged.connect(self._choose)
        for replaced in filter(None, old):
            replaced.deleteLater()
        for group in self._groups():
            self.tree.setExpanded(group, group.data() in unfolded)
        if text and np.count_nonzero(listed) <= _MOST_UNFOLDED:
            self.tree.expandAll()
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scrolled)
        self.follow()

    def _groups(self) -> list[QModelIndex]:
        model = self._model
        return [model.index(row, 0) for row in range(model.rowCount())] if model and model.is_grouped else []

    def _choose(self, index: QModelIndex) -> None:
        # Just after an edit, the tree's rows may be those of the document before.
        if self._model is None or not self._lists(self._tab.snapshot.document.rows):
            return
        if (row := self._model.node(index)) >= 0:
            self._tab.select(row)
            if self._tab.snapshot.selected_pose is not None:
                self._tab.reveal()
