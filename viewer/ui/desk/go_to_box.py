"""The field that takes a pasted position."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QTabWidget

from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import described, label
from viewer.ui.widgets.dialogs import choose

_ANSWER_MS = 7000
_NARROWEST_ANSWER_PX = 240


class GoToBox(QLineEdit):
    """Says over the picture how it read the text, or why it could not."""

    tab_wanted = Signal(object)

    def __init__(self, pictures: QTabWidget, model: Model, current_tab: Callable[[], AnyTab]) -> None:
        super().__init__(clearButtonEnabled=True)
        described(self, "Go to", "Paste numbers, a table row, a chat command or a line of script, then press Enter")
        self._model = model
        self._current_tab = current_tab
        self.answer = label(role="notice")
        self.answer.setParent(pictures)
        self._pictures = pictures
        self.answer.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.answer.hide()
        self._fade = QTimer(self, interval=_ANSWER_MS, singleShot=True)
        self._fade.timeout.connect(self.answer.hide)
        self.textEdited.connect(self.answer.hide)
        self.returnPressed.connect(self._submit)

    def take_keys(self) -> None:
        self.setFocus()
        self.selectAll()

    def go(self, text: str, *, ask: bool = True) -> str:
        """Returns how the text was read. Without `ask`, the first of several readings is taken."""
        snapshot, readings = understand(text, self._model.destinations(self._current_tab()))
        index: int | None = 0
        if ask and len(readings) > 1:
            question = "That could mean more than one place. Read it as:"
            index = choose(self, "Go to", question, [reading.explanation for reading in readings])
        if index is None:
            return ""
        tab = self._model.tabs[snapshot.coordinates.key]
        self.tab_wanted.emit(tab)
        tab.go_to(readings[index])
        return f"Read as {readings[index].explanation}"

    def _submit(self) -> None:
        self.setModified(False)
        try:
            self._show_answer(self.go(self.text()))
        except InputError as error:
            self._show_answer(f"Not understood: {error}")

    def _show_answer(self, text: str) -> None:
        self.answer.setText(text)
        # Between the tabs and their corner, which is near the box and hides neither.
        corner = self._pictures.cornerWidget()
        right = (corner.x() if corner else self._pictures.width()) - 6
        width = max(right - self._pictures.tabBar().sizeHint().width(), _NARROWEST_ANSWER_PX)
        self.answer.setGeometry(right - width, 3, width, self.answer.heightForWidth(width))
        self.answer.setVisible(bool(text))
        self.answer.raise_()
        self._fade.start()
