"""The Help menu's two pages."""

from importlib.metadata import PackageNotFoundError, version

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from viewer.ui.controls import column, label, row
from viewer.ui.facts_view import FactsView

_IN_THE_PICTURE = (
    ("Click", "inspect; again for the next of a stack"),
    ("Right click", "copy"),
    ("Drag", "pan, or orbit a 3D view"),
    ("Shift or middle drag", "pan"),
    ("Drag the probe's ring", "move it"),
    ("Drag the probe's arrow", "turn it"),
    ("Wheel, + and -", "zoom"),
    ("Arrows", "nudge; ten times as far with Shift"),
    ("Ctrl+Arrows", "pan"),
    ("[ and ]", "turn"),
    ("Enter", "click where the probe is"),
    ("Esc", "clear the selection and the tape"),
)


def show_keys(window: QWidget) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    commands = {
        action.shortcut().toString(native): action.text().replace("&", "").rstrip("…")
        for action in window.findChildren(QAction)
        if not action.shortcut().isEmpty()
    }
    pages = []
    for title, rows in (("In the picture", _IN_THE_PICTURE), ("Commands", tuple(commands.items()))):
        view = FactsView()
        view.setMinimumWidth(340)
        view.display(rows)
        pages.append(column(label(title, "heading"), view, stretch=1))
    show_page(window, "Keys and mouse", row(*pages))


def show_about(window: QWidget) -> None:
    try:
        release = version("coordscope")
    except PackageNotFoundError:
        release = "(not installed)"
    about = label("See, learn and debug game coordinates in the games' own files.", wrap=False)
    show_page(window, "About Coordscope", column(label(f"Coordscope {release}", "title"), about))


def show_page(window: QWidget, title: str, content: QLayout) -> QDialog:
    """A page to read beside the window."""
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = column(content, buttons, stretch=0)
    layout.setContentsMargins(14, 10, 14, 12)
    dialog.setLayout(layout)
    dialog.show()
    return dialog
