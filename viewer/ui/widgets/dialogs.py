"""Questions and messages. Their text is plain, since much of it comes from files."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QListWidget, QMessageBox, QWidget

from viewer.ui.widgets.controls import column, described, label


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
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    listed = described(QListWidget(), title, question)
    listed.addItems(list(options))
    listed.setCurrentRow(0)
    listed.itemActivated.connect(dialog.accept)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(label(question), listed, buttons, margins_px=(12, 12, 12, 12)))
    dialog.resize(460, 300)
    index = listed.currentRow() if dialog.exec() else None
    dialog.deleteLater()
    return index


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
