"""Icons that follow the theme. Their fonts are slow to load, so they arrive after the first picture."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton

from viewer.ui.theme import current_theme, mixed

_PROPERTY = "iconName"
_loaded = False


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """`name` is that of a Material Design icon, such as "folder-open-outline"."""
    target.setProperty(_PROPERTY, name)
    target.setIcon(_icon(name))


def paint_icons(root: QObject) -> None:
    """Give everything under `root` its icon, in the colours of the theme."""
    global _loaded
    _loaded = True
    targets: list[QAction | QAbstractButton] = [
        *root.findChildren(QAction),
        *root.findChildren(QAbstractButton),
    ]
    for target in targets:
        if name := target.property(_PROPERTY):
            target.setIcon(_icon(name))


def _icon(name: str) -> QIcon:
    if not _loaded:
        blank = QPixmap(32, 32)
        blank.fill(Qt.GlobalColor.transparent)
        return QIcon(blank)
    import qtawesome

    theme = current_theme()
    colour, disabled = mixed(theme.text, theme.dim, 0.5), mixed(theme.dim, theme.window, 0.55)
    icon: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=disabled)
    return icon
