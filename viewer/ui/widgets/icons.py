"""Icons that follow the theme."""

import qtawesome
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from viewer.ui.widgets.theme import current_theme, mixed

_PROPERTY = "iconName"


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """Give it the Material Design icon of a name, such as "folder-open-outline"."""
    theme = current_theme()
    colour, disabled = mixed(theme.text, theme.dim, 0.5), mixed(theme.dim, theme.window, 0.55)
    target.setProperty(_PROPERTY, name)
    target.setIcon(qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=disabled))


def paint_icons(root: QObject) -> None:
    """Give everything under `root` its icon again, in the colours of a new theme."""
    targets: list[QAction | QAbstractButton] = [*root.findChildren(QAction), *root.findChildren(QAbstractButton)]
    for target in targets:
        if name := target.property(_PROPERTY):
            set_icon(target, name)
