"""A remark that lies over the top of the picture for a while, and takes neither clicks nor keys."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from viewer.ui.widgets.text_size import scaled

_WIDEST_PX = 440
# Clear of the compass.
_FROM_RIGHT_PX, _MARGIN_PX = 104, 6
_LEAST_MS, _MS_A_CHARACTER = 4000, 60


class Banner(QLabel):
    def __init__(self, parent: QWidget, picture: Callable[[], QWidget]) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._parent, self._picture = parent, picture
        self.setProperty("role", "notice")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        self.setText(text)
        picture = self._picture()
        right = picture.mapTo(self._parent, QPoint(picture.width() - scaled(_FROM_RIGHT_PX), _MARGIN_PX))
        width = min(self.fontMetrics().horizontalAdvance(text) + 4 * _MARGIN_PX, scaled(_WIDEST_PX), right.x())
        self.setGeometry(right.x() - width, right.y(), width, self.heightForWidth(width))
        self.setVisible(bool(text))
        self.raise_()
        self._fade.start(_LEAST_MS + _MS_A_CHARACTER * len(text))
