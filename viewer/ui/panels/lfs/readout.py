"""A line of text that changes with every frame."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

#: Pieces of text, each with its colour first.
Words = Sequence[tuple[str, str]]


class Readout(QWidget):
    """A label would have the window laid out and its neighbours painted again at each change."""

    def __init__(self, widest: str = "") -> None:
        """Given the `widest` text that it will show, it keeps that width. Otherwise it takes what is spare."""
        super().__init__()
        self._widest = widest
        self._words: Words = ()
        self.setSizePolicy(QSizePolicy.Policy.Fixed if widest else QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return "".join(text for _, text in self._words).strip()

    def show_words(self, words: Words) -> None:
        if words != self._words:
            self._words = words
            self.update()

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self._widest or " ")

    def paintEvent(self, event: QPaintEvent) -> None:
        area, metrics = self.rect(), self.fontMetrics()
        with QPainter(self) as painter:
            for colour, text in self._words:
                painter.setPen(QColor(colour))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
                area.setLeft(area.left() + metrics.horizontalAdvance(text))
