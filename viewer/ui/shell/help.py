"""The Help menu's two pages."""

from collections.abc import Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLayout, QWidget

from viewer.games.game import AnyGame
from viewer.ui.panels.base import Panel
from viewer.ui.panels.registry import panel_class
from viewer.ui.widgets.controls import column, label, row, scroller
from viewer.ui.widgets.dialogs import show_page
from viewer.ui.widgets.facts_view import FactsView

_LIST_PX = 370
_IN_THE_PICTURE = (
    ("Click", "inspect; again for the next of a stack"),
    ("Ctrl+click", "add a row to the selection, or take it out"),
    ("Ctrl+drag", "select what is in a box; add it with Shift"),
    ("Right click", "copy, add or edit"),
    ("Drag", "pan, or orbit a 3D view"),
    ("Shift or middle drag", "pan"),
    ("Drag the probe's ring", "move it"),
    ("Drag the probe's arrow", "turn it"),
    ("Wheel, + and -", "zoom"),
    ("Arrows", "nudge; ten times as far with Shift"),
    ("Ctrl+Arrows", "pan"),
    ("[ and ]", "turn"),
    ("Page Up, Page Down", "go to the floor over or under"),
    ("N, or click the rulers' corner", "choose whose numbers they show"),
    ("Enter", "click where the probe is"),
    ("Esc", "take back a drag, or clear the selection and the tape"),
)
_GETTING_ABOUT = (
    ("Tab, Shift+Tab", "the next control, the one before"),
    ("Space", "press a button, or open a list"),
    ("Enter, Esc", "in a field: take the number, put it back"),
    ("Menu key", "in the picture: copy"),
)


def show_keys(window: QWidget, games: Sequence[AnyGame]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    in_panels = {action for panel in window.findChildren(Panel) for action in panel.findChildren(QAction)}
    commands = {
        action.shortcut().toString(native): action.text().replace("&", "").rstrip("…")
        for action in window.findChildren(QAction)
        if not action.shortcut().isEmpty() and action not in in_panels
    }
    pages = (
        {"In the picture": _IN_THE_PICTURE, "Getting about": _GETTING_ABOUT},
        {"Commands": tuple(commands.items())},
        {game.coordinates.title: keys for game in games if (keys := panel_class(game.coordinates.key).keys)},
    )
    page = show_page(window, "Keys and mouse", column(scroller(row(*map(_key_lists, pages)))))
    page.resize(len(pages) * _LIST_PX + 70, window.height() - 60)


def _key_lists(lists: Mapping[str, Sequence[tuple[str, str]]]) -> QLayout:
    layout = column()
    for title, keys in lists.items():
        view = FactsView()
        view.display(keys)
        view.setMinimumWidth(_LIST_PX)
        layout.addWidget(label(title, "heading", wrap=False))
        layout.addWidget(view)
    layout.addStretch()
    return layout


def show_about(window: QWidget) -> None:
    try:
        release = version("coordscope")
    except PackageNotFoundError:
        release = "(not installed)"
    about = label("See, learn and debug game coordinates in the games' own files.", wrap=False)
    show_page(window, "About Coordscope", column(label(f"Coordscope {release}", "title"), about))
