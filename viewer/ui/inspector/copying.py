"""The "Copy as" menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from viewer.geometry.numbers import joined
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import entry


def fill_copy_menu(menu: QMenu, tab: AnyTab, prefix: str = "") -> None:
    """The game's own forms first, then the bare numbers in each frame."""
    snapshot = tab.snapshot
    numbers = {}
    for name in snapshot.inspection.frames:
        frame = snapshot.tree[name]
        numbers[f"{frame.label} numbers"] = joined(snapshot.probe_in(name)[: len(frame.axes)], frame.decimals, " ")
    menu.clear()
    menu.setToolTipsVisible(True)
    for forms in (tab.game.inspector.copies(snapshot), numbers):
        for name, text in forms.items():
            entry(menu, prefix + name.replace("&", "&&"), text[:300], partial(_copy, tab, text))
        menu.addSeparator()


def _copy(tab: AnyTab, text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    tab.said.emit(f"Copied {text}")
