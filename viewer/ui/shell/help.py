"""The Help menu's two pages."""

from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, version

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLayout, QMainWindow, QMenu, QWidget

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

#: A title, with keys and what they do.
_KeyList = tuple[str, Sequence[tuple[str, str]]]


def show_keys(window: QMainWindow, games: Sequence[AnyGame]) -> None:
    in_panels = {action for panel in window.findChildren(Panel) for action in panel.findChildren(QAction)}
    menus = [(_name(menu), list(_shortcuts(menu, in_panels))) for menu in window.menuBar().actions()]
    in_tabs = [(game.coordinates.title, panel_class(game.coordinates.key).keys) for game in games]
    pages: tuple[Sequence[_KeyList], ...] = (
        [("In the picture", _IN_THE_PICTURE), ("Getting about", _GETTING_ABOUT), *menus[3:]],
        menus[:2],
        [menus[2], *in_tabs],
    )
    page = show_page(window, "Keys and mouse", column(scroller(row(*map(_key_lists, pages)))))
    page.resize(len(pages) * _LIST_PX + 70, window.height() - 60)


def _shortcuts(command: QAction, left_out: set[QAction], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The keys and names of what a menu holds."""
    menu = command.menu()
    for action in menu.actions() if isinstance(menu, QMenu) else ():
        yield from _shortcuts(action, left_out, f"{_name(action)}: ")
        if not action.shortcut().isEmpty() and action not in left_out:
            yield action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), prefix + _name(action)


def _name(action: QAction) -> str:
    return action.text().replace("&", "").rstrip("…")


def _key_lists(lists: Sequence[_KeyList]) -> QLayout:
    layout = column()
    for title, keys in filter(all, lists):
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
