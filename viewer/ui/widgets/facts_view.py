"""Labelled lines of text. All of it is escaped here, so a file's text stays text."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QTextEdit

from viewer.ui.widgets.theme import current_theme

_LONGEST_FACT = 2000
_BREAK = "\u200b"


class RichLabel(QLabel):
    """Rich text that sets its own height: a layout would lay out every label thrice when any one changes."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(1)
        self._fit_soon = QTimer(self, interval=0, singleShot=True)
        self._fit_soon.timeout.connect(self._fit)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._fit_soon.start()

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self.minimumSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_soon.start()

    def _fit(self) -> None:
        # Qt's answer is never below the minimum height, so that is lifted while asking.
        self.setMinimumHeight(0)
        self.setFixedHeight(max(self.heightForWidth(self.width()), 0))


class RichPage(QTextEdit):
    """Rich text that scrolls, and stays where it was scrolled to when the text changes."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._html = ""

    def show_html(self, html: str) -> None:
        if html != self._html:
            self._html, scrolled = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)


class FactsView(RichLabel):
    def display(self, rows: Iterable[tuple[str, str]]) -> None:
        caption = f"color:{current_theme().dim}; padding-right:8px; white-space:nowrap"
        cells = (
            f'<td style="{caption}">{_wrappable(name)}</td><td width="100%">{_wrappable(text)}</td>'
            if name
            else f'<td colspan="2">{_wrappable(text)}</td>'
            for name, text in rows
        )
        self.setText("<table cellspacing=2>" + "".join(f"<tr>{cell}</tr>" for cell in cells) + "</table>")


def _wrappable(text: str) -> str:
    """Text as HTML that can wrap. Paths and dotted names have no spaces, and would run out of the pane."""
    if len(text) > _LONGEST_FACT:
        text = text[:_LONGEST_FACT] + "…"
    text = re.sub(r"\S{26,}", lambda word: re.sub(r"([^/._|]{20}|[/._|])", rf"\1{_BREAK}", word[0]), text)
    return escape(text).replace("\n", "<br>")
