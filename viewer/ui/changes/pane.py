"""The list that steps through the changes. It is there only while comparing."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeView, QWidget

from viewer.changes.baseline import Baseline
from viewer.changes.comparison import Blame, Comparison
from viewer.changes.wording import tally_text
from viewer.files.errors import InputError, place_text
from viewer.model.comparing import Comparer
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.rows.problems import Problem, tally, worst_first
from viewer.rows.taking_back import take_back, why_not_taken_back
from viewer.ui.changes.listing import PROBLEMS, ChangeList
from viewer.ui.changes.menu import CompareMenu
from viewer.ui.widgets.controls import ElidedLabel, button, column, described, entry, icon_button, row, tooltip
from viewer.ui.widgets.dialogs import tell

_SHARES = (20, 17, 24, 24, 15)
_MARGINS_PX = 30
_TAKE_BACK_TIP = "Give this row back what it had; it can be undone, and is not saved yet"


class ChangesPane(QWidget):
    def __init__(self, model: Model, tab: AnyTab) -> None:
        super().__init__()
        self._tab = tab
        self._shown: Comparison | None = None
        self._row: int | None = None
        self._is_following = False
        #: The line to step to while no change is current, as after one was taken back.
        self._next_line = 0
        self.comparers = {each: Comparer(self, each) for each in model.tabs.values()}
        self.menu = CompareMenu(self, lambda: self._tab)
        self.menu.addSeparator()
        self._steps = [
            entry(self.menu, "&Next change", "Go to the next change", partial(self._step, 1), "Ctrl+]"),
            entry(self.menu, "&Previous change", "Go to the change before", partial(self._step, -1), "Ctrl+["),
        ]
        self._stop = entry(self.menu, "S&top comparing", "Close the list of changes", lambda: self._comparer.stop())
        self.heading, self.detail = ElidedLabel("heading"), ElidedLabel("dim")
        self.take_back = button("Take back", _TAKE_BACK_TIP, self._take_back)
        self.table = described(QTreeView(), "List of changes", "Click a change to go to it")
        self._list = ChangeList(self)
        self._lay_out()
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.table.clicked.connect(self._choose)
        self.menu.chosen.connect(lambda tab, baseline: self.comparers[tab].start(baseline))
        self.menu.failed.connect(self._refuse)
        for comparer in self.comparers.values():
            comparer.failed.connect(self._refuse)
        self.hide()

    def compare_now(self, tab: AnyTab, revision: str) -> None:
        """Compare a tab with a git revision, and wait for it. It raises `InputError`."""
        self.comparers[tab].start_now(Baseline.revision(tab.snapshot.document, revision))

    def display(self, tab: AnyTab) -> None:
        self._tab, baseline, comparison = tab, self.comparers[tab].baseline, tab.comparison
        self.menu.enable()
        self._stop.setEnabled(baseline is not None)
        for command in self._steps:
            command.setEnabled(bool(comparison and len(comparison.changes)))
        self.setVisible(baseline is not None)
        if comparison is not self._shown:
            self._show(comparison)
        if baseline is not None:
            self.heading.setText(_summary(comparison) if comparison else f"Comparing with {baseline.title}…")
            self._follow_selection()
            self._enable_taking_back()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out_width()

    @property
    def _comparer(self) -> Comparer:
        return self.comparers[self._tab]

    def _lay_out(self) -> None:
        table, header = self.table, self.table.header()
        table.setModel(self._list)
        table.setRootIsDecorated(False)
        table.setUniformRowHeights(True)
        table.setAllColumnsShowFocus(True)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setMinimumHeight(60)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        previous = icon_button("chevron-up", "Previous change", "Go to the change before", self._steps[1].trigger)
        following = icon_button("chevron-down", "Next change", "Go to the next change", self._steps[0].trigger)
        close = icon_button("close", "Stop comparing", "Stop comparing", self._stop.trigger)
        bar = row(self.heading, previous, following, self.take_back, close, stretch=0)
        self.setLayout(column(bar, table, self.detail, stretch=1, gap_px=2, margins_px=(8, 2, 6, 2)))

    def _share_out_width(self) -> None:
        """By fixed shares, since measuring the lines would word them all."""
        shares = [share * (not self.table.isColumnHidden(index)) for index, share in enumerate(_SHARES)]
        for index, share in enumerate(shares):
            self.table.setColumnWidth(index, (self.width() - _MARGINS_PX) * share // sum(shares))

    def _show(self, comparison: Comparison | None) -> None:
        self._shown, self._is_following = comparison, True
        scrolled = self.table.verticalScrollBar().value()
        self._list.display(comparison)
        self.table.doItemsLayout()
        self.table.verticalScrollBar().setValue(scrolled)
        self.table.setColumnHidden(PROBLEMS, not (comparison and {*comparison.brought, *comparison.cured} - {None}))
        self._share_out_width()
        if comparison and comparison.current is not None:
            self._next_line = self._line_of(comparison.current)
            self.table.setCurrentIndex(self._list.index(self._next_line, 0))
        else:
            self._next_line = self._next_line if comparison else 0
            self.table.selectionModel().clear()
        self.table.viewport().update()
        self.detail.setText(_detail(comparison) if comparison else "")
        self._is_following = False

    def _follow_selection(self) -> None:
        """A changed row that is selected elsewhere becomes the current change."""
        row, comparison = self._tab.snapshot.row, self._tab.comparison
        if row != self._row and comparison and self._comparer.is_up_to_date:
            self._row = row
            if row is not None and (index := comparison.index_of(row)) != comparison.current:
                self._tab.show_comparison(replace(comparison, current=index))

    def _enable_taking_back(self) -> None:
        comparison, reason = self._tab.comparison, "choose a change first"
        if comparison and comparison.current is not None and self._comparer.is_up_to_date:
            reason = why_not_taken_back(comparison.changes, comparison.current)
        self.take_back.setVisible(self._tab.snapshot.document.make_writer is not None)
        self.take_back.setEnabled(not reason)
        self.take_back.setToolTip(tooltip(f"Cannot take back: {reason}" if reason else _TAKE_BACK_TIP))

    def _line_of(self, index: int) -> int:
        assert self._shown
        return int(np.searchsorted(self._shown.changes.leading, index))

    def _choose(self, line: QModelIndex) -> None:
        if self._shown and line.isValid() and not self._is_following:
            self._comparer.step_to(int(self._shown.changes.leading[line.row()]))

    def _step(self, by: int) -> None:
        if (comparison := self._shown) and len(leading := comparison.changes.leading):
            line = self._next_line + (min(by, 0) if comparison.current is None else by)
            self._comparer.step_to(int(leading[line % len(leading)]))

    def _take_back(self) -> None:
        tab, comparison = self._tab, self._tab.comparison
        if comparison and comparison.current is not None and self._comparer.is_up_to_date:
            self.table.setFocus()
            try:
                tab.edit(edit := take_back(comparison.changes, comparison.current))
                tab.said.emit(f"{edit.label}: done")
            except InputError as error:
                tell(self, "Not done", f"Not taken back: {error}.")

    def _refuse(self, reason: str) -> None:
        tell(self.window(), "Not compared", reason)


def _summary(comparison: Comparison) -> str:
    parts = [f"{tally_text(comparison.changes.tally(), comparison.changes.is_with_copy).capitalize()}"]
    for verb, blame in ("brings", comparison.brought), ("cures", comparison.cured):
        parts += [f"{verb} {tally(_all(blame))}"] if blame else []
    return f"{' · '.join(parts)} · against {comparison.title}"


def _detail(comparison: Comparison) -> str:
    """The current change's place and problems; with none current, the problems that no one change explains."""
    index = comparison.current
    said = [f"Brings: {each.message}" for each in worst_first(comparison.brought.get(index, ()))[:3]]
    said += [f"Cures: {each.message}" for each in worst_first(comparison.cured.get(index, ()))[:3]]
    if index is None:
        hint = "Click a change to go to it." if len(comparison.changes) else "Edits are listed here as you make them."
        return " ".join(said) or hint
    text = comparison.text(index)
    return f"{place_text(text.file.name, text.line)}: {' '.join(said) or text}"


def _all(blame: Blame) -> list[Problem]:
    return [problem for problems in blame.values() for problem in problems]
