"""The card above the inspector that a lesson, a drill or Diagnose fills."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from viewer.games.marks import Mark
from viewer.learn.cases import Case
from viewer.ui.widgets.controls import ElidedLabel, Role, column, icon_button, row

if TYPE_CHECKING:
    from viewer.ui.shell.window import Window


class Card(QFrame):
    finished = Signal()

    def __init__(self, window: Window, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.host = window
        self.heading = ElidedLabel("heading")
        self.heading.setText(title)

    def arrange(self, *parts: QWidget | QLayout) -> None:
        close = icon_button("close", "Close", "Close this card", self.finished.emit)
        layout = column(row(self.heading, close, stretch=0), *parts)
        layout.setContentsMargins(10, 2, 8, 8)
        layout.setSpacing(5)
        self.setLayout(layout)

    def begin(self) -> None:
        """It is on show."""

    def end(self) -> None:
        """Take back whatever it added to the window."""
        self.point_out(())

    def point_out(self, marks: Sequence[Mark]) -> None:
        for tab in self.host.model.tabs.values():
            if tab.marks or (marks and tab is self.host.tab):
                tab.point_out(marks if tab is self.host.tab else ())

    def show_case(self, case: Case) -> None:
        """The right answer and its ghost, both in view."""
        self.point_out(case.marks)
        points = np.array([mark.pose.position for mark in case.marks])
        if not self.host.panel.maps or not self.host.panel.maps[0].sees(points):
            self.host.tab.reveal(points)


def say(label: QLabel, text: str, role: Role) -> None:
    label.setText(text)
    label.setVisible(bool(text))
    if label.property("role") != role:
        label.setProperty("role", role)
        label.style().polish(label)
