"""The current tab's problems, under the picture."""

import time
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QToolButton, QWidget

from viewer.files.errors import place_text
from viewer.files.problems import Problem, Severity, tally
from viewer.model.tab import AnyTab
from viewer.ui.controls import button, column, described, holder, label, row, toggle, tooltip
from viewer.ui.icons import set_icon
from viewer.ui.theme import current_theme

Index = QModelIndex | QPersistentModelIndex

# Checking follows an edit after a pause, so that a drag never waits for it.
_CHECK_DELAY_MS = 120


class ProblemTable(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.problems: Sequence[Problem] = ()

    def replace(self, problems: Sequence[Problem]) -> None:
        self.beginResetModel()
        self.problems = problems
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.problems)

    def columnCount(self, parent: Index | None = None) -> int:
        return 4

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        problem = self.problems[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            place = place_text(problem.file.name, problem.line)
            return (f"● {problem.severity}", problem.code, place, problem.message)[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(str(problem))
        if role == Qt.ItemDataRole.ForegroundRole and index.column() == 0:
            return QColor(current_theme().severity(problem.severity))
        return None


class ProblemsView(QWidget):
    """A bar with the count, which unfolds into the list and the whole message of the chosen problem."""

    unfolded = Signal(bool)

    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self._tab = tab
        self._listed: Sequence[Problem] | None = None
        self._check = QTimer(self, interval=_CHECK_DELAY_MS, singleShot=True)
        self._check.timeout.connect(self._list_unless_dragging)
        self.heading = described(QToolButton(), "Problems", "Show or hide what is doubtful in the open files")
        self.heading.setProperty("role", "heading")
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.clicked.connect(lambda: self.unfold(not self.is_unfolded))
        self._notes = toggle("Notes", "List notes too: things that are odd, but often meant", lambda _: self._relist())
        self._notes.setChecked(True)
        self._model = ProblemTable(self)
        self.table = self._make_table()
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fix_button = button("Fix", "Make the edit that the message describes; it can be undone", self._fix)
        self._detail = holder(row(self.message, self.fix_button, stretch=0))
        self._body = holder(column(self.table, self._detail, stretch=0))
        bar = row(self.heading)
        bar.addStretch()
        bar.addWidget(self._notes)
        layout = column(bar, self._body, stretch=1)
        layout.setContentsMargins(6, 0, 6, 2)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.unfold(False)

    @property
    def is_unfolded(self) -> bool:
        return not self._body.isHidden()

    def unfold(self, is_open: bool) -> None:
        self._body.setVisible(is_open)
        self._notes.setVisible(is_open)
        set_icon(self.heading, "chevron-down" if is_open else "chevron-right")
        self.setMaximumHeight(10_000 if is_open else self.heading.sizeHint().height() + 4)
        self.unfolded.emit(is_open)

    def display(self, tab: AnyTab) -> None:
        edited = tab is self._tab and tab.undo_stack.count() > 0
        self._tab = tab
        if edited:
            self._check.start()
        else:
            self._list()
        problem = tab.problem
        self._detail.setVisible(problem is not None)
        self.message.setText(problem.message if problem else "")
        self.fix_button.setVisible(problem is not None and problem.fix is not None)
        if problem is None:
            self.table.clearSelection()
        elif problem.fix is not None:
            self.fix_button.setText(problem.fix.label)

    def _make_table(self) -> QTableView:
        table = QTableView(showGrid=False, wordWrap=False)
        table.setTabKeyNavigation(False)
        described(table, "List of problems", "Click a problem to go to it")
        table.setModel(self._model)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setMinimumHeight(48)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = table.horizontalHeader()
        header.hide()
        header.setResizeContentsPrecision(50)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        table.selectionModel().selectionChanged.connect(self._choose)
        table.clicked.connect(self._choose)
        return table

    def _list_unless_dragging(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._list()
        else:
            self._check.start()

    def _list(self) -> None:
        if self._tab.snapshot.problems is not self._listed:
            self._relist()

    def _relist(self) -> None:
        start = time.perf_counter()
        self._listed = problems = self._tab.snapshot.problems
        # The longer a scene takes to check, the longer a pause must be to start it.
        self._check.setInterval(max(_CHECK_DELAY_MS, round(2000 * (time.perf_counter() - start))))
        self.heading.setText(f"Problems: {tally(problems)}")
        self._model.replace([p for p in problems if self._notes.isChecked() or p.severity is not Severity.NOTE])

    def _choose(self) -> None:
        if self._check.isActive():
            # The list is older than the last edit, so its rows and fixes may point at other lines.
            self._check.stop()
            self._list()
        if chosen := self.table.selectionModel().selectedRows():
            self._tab.show_problem(self._model.problems[chosen[0].row()])

    def _fix(self) -> None:
        if (problem := self._tab.problem) is not None and problem.fix is not None:
            self._tab.edit(problem.fix)
            self._tab.reveal()
