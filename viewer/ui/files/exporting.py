"""Saving a picture of the window or of a part of it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.ui.panels.base import AnyPanel
from viewer.ui.widgets.dialogs import tell


def export_view(panel: AnyPanel) -> None:
    name, _ = QFileDialog.getSaveFileName(panel, "Export view", f"{panel.tab.key}.png", "PNG picture (*.png)")
    if name:
        try:
            save_picture(panel.picture, Path(name))
        except InputError as error:
            tell(panel, "Not exported", str(error))
        else:
            panel.tab.said.emit(f"Exported {name}")


def save_picture(widget: QWidget, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    widget.grab().save(buffer, "PNG")
    write_safely(path, bytes(buffer.data().data()))
