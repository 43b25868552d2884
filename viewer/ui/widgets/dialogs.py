"""Questions and messages. Their text is plain, since much of it comes from files."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QLineEdit, QListWidget, QMessageBox, QWidget

from viewer.ui.widgets.controls import column, described, label, say

_MOST_UNSEARCHED = 12
_MOST_LISTED = 500


def tell(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    """Show a message. It does not wait, so nothing runs inside it."""
    box = _box(parent, QMessageBox.Icon.Warning, title, text)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(parent: QWidget, title: str, text: str, answers: Sequence[str]) -> str | None:
    """The answer that was chosen, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, title, text)
    for answer in answers:
        box.addButton(answer, QMessageBox.ButtonRole.AcceptRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    chosen = box.clickedButton().text() if box.clickedButton() else None
    box.deleteLater()
    return chosen if chosen in answers else None


def choose(parent: QWidget, title: str, question: str, options: Sequence[str]) -> int | None:
    """The index of the option that was chosen, or None for Cancel."""
    chooser = _Chooser(title, question, options)
    size = (720, 420) if len(options) > _MOST_UNSEARCHED else (460, 300)
    return chooser.chosen if is_accepted(parent, title, column(chooser), size) else None


def is_accepted(parent: QWidget, title: str, content: QLayout, size_px: tuple[int, int]) -> bool:
    """Show controls over OK and Cancel, and wait. They can be read until the next event."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(content, buttons, stretch=0, gap_px=8, margins_px=(12, 12, 12, 12)))
    dialog.resize(*size_px)
    for chooser in dialog.findChildren(_Chooser):
        chooser.listed.itemActivated.connect(dialog.accept)
        chooser.found.connect(buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled)
    answer = dialog.exec()
    dialog.deleteLater()
    return bool(answer)


class _Chooser(QWidget):
    """A list of options. A long one is searched by words, and the arrow keys work it from the search field."""

    found = Signal(bool)

    def __init__(self, title: str, question: str, options: Sequence[str]) -> None:
        super().__init__()
        self._options, self._folded = options, [option.casefold() for option in options]
        self._shown: list[int] = []
        self.search = described(QLineEdit(placeholderText="Search"), "Search", "Type any words of what you want")
        self.listed = described(QListWidget(), title, question)
        self.listed.setUniformItemSizes(True)
        self.listed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._count = label(role="dim")
        self.setLayout(column(label(question), self.search, self.listed, self._count, stretch=2))
        self.search.setHidden(len(options) <= _MOST_UNSEARCHED)
        self.search.textChanged.connect(self._filter)
        self._filter("")

    @property
    def chosen(self) -> int | None:
        return self._shown[self.listed.currentRow()] if self._shown else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.listed.keyPressEvent(event)
        else:
            event.ignore()

    def _filter(self, text: str) -> None:
        matches: Sequence[int] = range(len(self._options))
        for word in text.casefold().split():
            matches = [index for index in matches if word in self._folded[index]]
        self._shown = list(matches[:_MOST_LISTED])
        self.listed.clear()
        self.listed.addItems([self._options[index] for index in self._shown])
        self.listed.setCurrentRow(0)
        more = f"The first {_MOST_LISTED} of {len(matches):,}. Type more to find the rest."
        say(self._count, more if len(matches) > _MOST_LISTED else "" if matches else "Nothing has all those words.")
        self.found.emit(bool(matches))


def _box(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def show_page(window: QWidget, title: str, content: QLayout) -> QDialog:
    """A page to read beside the window."""
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(content, buttons, stretch=0, margins_px=(14, 10, 14, 12)))
    dialog.show()
    return dialog
