"""All that the walk knows of the program's insides. Apart from making the window, it only looks."""

import numpy as np

from tests.safety.walk.meanings import entry_lines
from viewer.ui.canvas.view import View
from viewer.ui.panels.base import Panel
from viewer.ui.shell.application import prepare
from viewer.ui.shell.window import Window
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences

__all__ = ["NumberField", "Panel", "View", "prepare"]


def new_window(folder):
    return Window(Preferences(folder / "preferences.ini"))


def tabs(window):
    """In the order of the tab bar."""
    return list(window.model.tabs.values())


def tab_widget(window):
    return window.tabs


def tab_of(panel):
    return panel.tab


def go_to_box(window):
    return window.go_to


def problem_list(window):
    return window.problems.tree


def fix_button(window):
    return window.problems.fix_button


def is_loading(window):
    return window.opener.loader.busy


def when_changed(tab, call):
    tab.changed.connect(call)


def is_example(tab):
    return tab.is_example


def texts(tab):
    """The lines of each file that can be edited, by path."""
    return {path: tuple(text.lines) for path, text in _text_files(tab).items()}


def bytes_to_save(tab):
    return {path: text.encoded() for path, text in _text_files(tab).items()}


def probe(tab):
    pose = tab.snapshot.probe
    return [*pose.position.tolist(), pose.bearing_deg or 0.0]


def selected_lines(tab, *, with_contents=False):
    """Each as (path, line number)."""
    row = tab.snapshot.selection
    if row is None or not _text_files(tab):
        return set()
    return _lines(tab, tab.snapshot.document.placements.with_contents(row) if with_contents else [row])


def selection(tab):
    return tab.snapshot.selection


def lines_under(tab, view, pixel):
    return _lines(tab, view.pick(np.array(pixel, float))) if _text_files(tab) and hasattr(view, "pick") else set()


def offered_fix(tab):
    """The chosen problem's fix, as (path, slice of lines, new lines) to be applied in turn."""
    fix = tab.problem and tab.problem.fix
    return [(splice.file, splice.span, splice.lines) for splice in fix.splices] if fix else []


def row_pixels(tab, view):
    """Of the rows that are in view."""
    snapshot = tab.snapshot
    poses = (snapshot.game.pose_of(snapshot, row) for row in range(len(snapshot.document.placements)))
    return _pixels(view, [pose.position for pose in poses if pose is not None])


def handle_pixels(view):
    return _pixels(view, [handle.point for handle in view.handles()])


def texts_to_paste(tab):
    return [tab.game.go_to_hint, *tab.game.copies(tab.snapshot).values()]


def _text_files(tab):
    return getattr(tab.snapshot.document, "texts", {})


def _lines(tab, rows):
    sources, files = map(tab.snapshot.document.placements.source, rows), texts(tab)
    return {(path, number) for path, first in sources for number in entry_lines(path, files.get(path, ()), first)}


def _pixels(view, points):
    return [view.pixel_of(point).round().tolist() for point in points if view.sees(point, 2)]
