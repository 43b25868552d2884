"""A searchable tree of a tab's rows, in step with the selection."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QTreeView, QWidget

from viewer.geometry.numbers import counted
from viewer.model.tab import AnyTab
from viewer.rows.placements import NO_PARENT
from viewer.rows.selection import Selection
from viewer.rows.table import RowTable
from viewer.ui.rows.outline_model import OutlineModel
from viewer.ui.rows.worlds import HitsElsewhere, WorldChoice
from viewer.ui.widgets.controls import button, column, described, holder, label, row
from viewer.ui.widgets.throttle import Afterwards

_SEARCH_DELAY_MS = 150
# Unfolding a large group takes a while, and the inspector should not wait for it.
_FOLLOW_DELAY_MS = 30
_MOST_UNFOLDED = 150
_MOST_MARKED = 300


class Outline(QWidget):
    def __init__(self, tab: AnyTab, search_hint: str = "name or id") -> None:
        super().__init__()
        self._tab = tab
        self._model: OutlineModel | None = None
        self._filter: object = None
        self._marked: object = None
        self.search = described(QLineEdit(clearButtonEnabled=True), "Search", f"Search by {search_hint}")
        self.search.setPlaceholderText("Search")
        self.found = label(role="dim", wrap=False)
        self.select_found = button("Select all", "Select every row that was found (Enter)", self._select_found)
        self._found_line = holder(row(self.found, self.select_found, stretch=0))
        self.world, self.elsewhere = WorldChoice(self, tab), HitsElsewhere(tab)
        self.tree = QTreeView(headerHidden=True, uniformRowHeights=True, indentation=11)
        described(self.tree, "Outline", "Everything in the open files; click to go to it")
        # Long names mostly differ at their ends.
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setMinimumHeight(90)
        self.tree.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.tree.clicked.connect(self._choose)
        self.setLayout(column(self.world, self.search, self._found_line, self.tree, self.elsewhere, stretch=3))
        self._found_line.hide()
        self._is_following = False
        self._search_soon = QTimer(self, interval=_SEARCH_DELAY_MS, singleShot=True)
        self._search_soon.timeout.connect(self._search)
        self.search.returnPressed.connect(self._select_found)
        self.search.textChanged.connect(lambda: self._search_soon.start())
        self.search.editingFinished.connect(lambda: self.search.setModified(False))
        self._follow_soon = Afterwards(self, self.follow, _FOLLOW_DELAY_MS)
        tab.changed.connect(self._follow_soon.start)
        tab.searched.connect(self._follow_search)
        tab.opened.connect(self._start_over)

    def take_keys(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()
        # The tree has its height only once the panel is laid out.
        QTimer.singleShot(0, self, self._centre)

    def follow(self) -> None:
        """Catch up with the tab."""
        if not self.isVisible():
            return
        snapshot, model = self._tab.snapshot, self._model
        is_filtered_so = self._filter == (snapshot.hidden_layers, self._tab.search_text)
        if model is None or not self._lists(snapshot.document.rows) or not is_filtered_so:
            self._rebuild()
            return
        model.table = snapshot.document.rows
        if self._marked == (model, snapshot.selection):
            return
        self._marked = model, snapshot.selection
        rows, current = snapshot.selection.rows[-_MOST_MARKED:], self.tree.currentIndex()
        is_on_group = model.node(current) < NO_PARENT
        if (snapshot.row == model.node(current) and set(rows) == {*self._marked_rows()}) or (is_on_group and not rows):
            return
        self._is_following = True
        self.tree.setCurrentIndex(index := model.index_of(NO_PARENT if snapshot.row is None else snapshot.row))
        self.tree.selectionModel().select(model.selection_of(rows), QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_following = False
        if index != current:
            self._centre()

    def _marked_rows(self) -> list[int]:
        model = self._model
        return [row for row in map(model.node, self.tree.selectedIndexes()) if row >= 0] if model else []

    def _search(self) -> None:
        self._search_soon.stop()
        self._tab.search(self.search.text().strip())

    def _follow_search(self) -> None:
        if self._tab.search_text != self.search.text().strip():
            self.search.setText(self._tab.search_text)
        self._start_over()

    def _start_over(self) -> None:
        self.tree.collapseAll()
        self.tree.verticalScrollBar().setValue(0)
        self._follow_soon.start()

    def _select_found(self) -> None:
        """Rows of another zone cannot be seen, or moved, with those of this one."""
        self._search()
        tab, table = self._tab, self._tab.snapshot.document.rows
        hits = tab.hits[~table.layer.at(tab.hits).where(tab.snapshot.hidden_layers.__contains__)]
        if len(hits) and not tab.snapshot.rows_here.shown[hits].any():
            tab.select(int(hits[0]))
        if len(here := hits[tab.snapshot.rows_here.shown[hits]]):
            tab.select_rows(here)
            tab.reveal_rows(here)
            left = f"; {len(hits) - len(here):,} more are not on this map" * (len(here) < len(hits))
            tab.said.emit(f"Selected {counted(len(here), 'row')}{left}")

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
        snapshot, text = self._tab.snapshot, self._tab.search_text
        table, self._filter = snapshot.document.rows, (snapshot.hidden_layers, text)
        listed = ~table.layer.where(snapshot.hidden_layers.__contains__)
        self._found_line.setVisible(bool(text))
        if text:
            rows = self._tab.hits[listed[self._tab.hits]]
            self.select_found.setVisible(len(rows) > 1)
            self.found.setText(f"{counted(len(rows), 'row')} found")
            listed = table.placements.with_containers(rows)
        unfolded = {group.data() for group in self._groups() if self.tree.isExpanded(group)}
        scrolled = self.tree.verticalScrollBar().value()
        old, self._model = (self._model, self.tree.selectionModel()), OutlineModel(self, table, listed)
        self.tree.setModel(self._model)
        self.tree.setRootIsDecorated(self._model.is_grouped or bool(table.placements.depth.any()))
        self.tree.selectionModel().selectionChanged.connect(self._choose)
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

    def _choose(self) -> None:
        # Just after an edit, the tree's rows may be those of the document before.
        if self._is_following or self._model is None or not self._lists(self._tab.snapshot.document.rows):
            return
        self._marked = None
        selection, current = Selection(tuple(self._marked_rows())), self._model.node(self.tree.currentIndex())
        if selection.rows:
            self._tab.select(selection.ending_on(current) if current in selection.rows else selection)
            if self._tab.snapshot.selected_pose is not None:
                self._tab.reveal()
