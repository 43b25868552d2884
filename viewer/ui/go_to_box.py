"""The field that takes a pasted position."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.model.tab import AnyTab
from viewer.ui.controls import described, label
from viewer.ui.dialogs import choose

_ANSWER_MS = 7000
_ANSWER_PX = 520


class GoToBox(QLineEdit):
    """Says over the picture how it read the text, or why it could not."""

    tab_wanted = Signal(object)

    def __init__(self, pictures: QWidget, current_tab: Callable[[], AnyTab]) -> None:
        super().__init__(clearButtonEnabled=True)
        described(self, "Go to", "Paste numbers, a table row, a chat command or a line of script, then press Enter")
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

    def go(self, text: str, *, ask: bool = True) -> str:
        """Returns how the text was read. Without `ask`, the first of several readings is taken."""
        current = self._current_tab()
        snapshot, readings = understand(text, current.model.snapshots(current))
        index: int | None = 0
        if ask and len(readings) > 1:
            question = "That could mean more than one place. Read it as:"
            index = choose(self, "Go to", question, [reading.explanation for reading in readings])
        if index is None:
            return ""
        tab = current.model.tabs[snapshot.game.key]
        self.tab_wanted.emit(tab)
        tab.go_to(readings[index])
        return f"Read as {readings[index].explanation}"

    def _submit(self) -> None:
        try:
            self._show_answer(self.go(self.text()))
        except InputError as error:
            self._show_answer(f"Not understood: {error}")

    def _show_answer(self, text: str) -> None:
        self.answer.setText(text)
        # At the top right of the picture, which is near the box and leaves the inspector clear.
        width = min(_ANSWER_PX, self._pictures.width() - 16)
        self.answer.setGeometry(self._pictures.width() - width - 8, 3, width, self.answer.heightForWidth(width))
        self.answer.setVisible(bool(text))
        self.answer.raise_()
        self._fade.start()
