"""The card above the inspector that a lesson, a drill or Diagnose fills."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from viewer.games.marks import Mark
from viewer.learn.cases import Case
from viewer.ui.desk.desk import Desk
from viewer.ui.widgets.controls import ElidedLabel, column, icon_button, row


class Card(QFrame):
    finished = Signal()
    needs_changed = Signal()

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.desk = desk
        #: Controls that its task cannot be done without. The side panels that hold them are shown.
        self.needs: Sequence[QWidget] = ()
        self.heading = ElidedLabel("heading")
        self.heading.setText(title)

    def arrange(self, *parts: QWidget | QLayout) -> None:
        close = icon_button("close", "Close", "Close this card", self.finished.emit)
        self.setLayout(column(row(self.heading, close, stretch=0), *parts, margins_px=(10, 2, 8, 8), gap_px=5))

    def begin(self) -> None:
        """Starts its work, once it is on show."""

    def end(self) -> None:
        """Takes back whatever it added to the desk."""
        self.point_out(())

    def point_out(self, marks: Sequence[Mark]) -> None:
        for tab in self.desk.model.tabs.values():
            if tab.marks or (marks and tab is self.desk.tab):
                tab.point_out(marks if tab is self.desk.tab else ())

    def show_case(self, case: Case) -> None:
        """Brings the right answer and its ghost into view."""
        self.point_out(case.marks)
        points = np.array([mark.pose.position for mark in case.marks])
        if not self.desk.panel.maps or not self.desk.panel.maps[0].sees(points):
            self.desk.tab.reveal(points)
