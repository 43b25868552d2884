"""A line of text that takes effect when it is finished."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from viewer.ui.widgets.unfinished import HoldsInput


class TextField(QLineEdit, HoldsInput):
    """`commit` gets only text that the user changed, and may raise `ValueError` to refuse it.

    Text that is refused on Enter stays, to be mended. Esc, or leaving the field, puts back what was shown.
    """

    def __init__(self, commit: Callable[[str], None]) -> None:
        super().__init__()
        self._commit = commit
        self._shown = ""
        self.setMaxLength(2**24)

    def show_text(self, text: str) -> None:
        self._shown = text
        if not self.isModified() and text != self.text():
            self.revert()

    def revert(self) -> None:
        self.setText(self._shown)

    @property
    def has_input(self) -> bool:
        return self.isModified()

    def finish_input(self) -> bool:
        if not self.isModified():
            return True
        is_taken = self._offer()
        self.revert()
        return is_taken

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.isModified():
            if self._offer():
                self.revert()
            else:
                self.setModified(True)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Its own menu takes the focus too.
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish_input()
        super().focusOutEvent(event)

    def _offer(self) -> bool:
        self.setModified(False)
        try:
            self._commit(self.text())
        except ValueError:
            return False
        return True
