"""All that the walk knows of the program's insides. Apart from making the window, it only looks."""

import numpy as np

from tests.safety.walk.meanings import entry_lines
from viewer.rows.selection import selection_of
from viewer.ui.canvas.view import View
from viewer.ui.panels.base import Panel
from viewer.ui.rows.layers import Layers
from viewer.ui.rows.row_map import RowMap
from viewer.ui.shell.application import prepare
from viewer.ui.shell.window import Window
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences

__all__ = ["Layers", "NumberField", "Panel", "RowMap", "View", "prepare"]


def new_window(folder):
    return Window(Preferences(folder / "preferences.ini"))


def tabs(window):
    """In the order of the tab bar."""
    return list(window.model.tabs.values())


def tab_widget(window):
    return window.desk.tabs


def tab_of(panel):
    return panel.tab


def go_to_box(window):
    return window.desk.go_to


def problem_list(window):
    return window.desk.problems.tree


def fix_button(window):
    return window.desk.problems.fix_button


def copy_command(window):
    return window.commands.save_copy


def recovery_folder(window):
    return window.preferences.folder / "unsaved"


def hidden_selection(tab):
    """The selected rows whose layer is hidden."""
    snapshot = tab.snapshot
    return [row for row in snapshot.selection.rows if snapshot.document.rows.layer[row] in snapshot.hidden_layers]


def hidden_layers(tab):
    return tab.snapshot.hidden_layers


def unsaved_bytes(tab):
    return {text.path: text.encoded() for text in tab.snapshot.document.unsaved}


def is_loading(window):
    return window.desk.opener.loader.busy


def when_changed(tab, call):
    tab.changed.connect(call)


def is_example(tab):
    return tab.is_example


def texts(tab):
    """The lines of each file that can be edited, by path."""
    return {path: tuple(text.lines()) for path, text in _text_files(tab).items()}


def bytes_to_save(tab):
    return {path: text.encoded() for path, text in _text_files(tab).items()}


def probe(tab):
    pose = tab.snapshot.probe
    return [*pose.position.tolist(), pose.bearing_deg or 0.0]


def selected_lines(tab, *, with_contents=False):
    """Each as (path, line number)."""
    rows = tab.snapshot.selection.rows
    if not (rows and _text_files(tab)):
        return set()
    return _lines(tab, tab.snapshot.document.placements.with_contents(rows) if with_contents else rows)


def selection(tab):
    return tab.snapshot.selection


def lines_under(tab, view, pixel):
    if not (_text_files(tab) and hasattr(view, "pick")):
        return set()
    return _lines(tab, [row for picked in view.pick(np.array(pixel, float)) for row in selection_of(picked).rows])


def offered_fix(tab):
    """The chosen problem's fix, as (path, slice of the text, new text)."""
    fix = tab.problem and tab.problem.fix
    return [(splice.file, slice(splice.start, splice.stop), splice.text) for splice in fix.splices] if fix else []


def row_pixels(tab, view):
    """Of the rows that are in view."""
    snapshot = tab.snapshot
    poses = (snapshot.pose_of(selection_of(row)) for row in range(len(snapshot.document.placements)))
    return _pixels(view, [pose.position for pose in poses if pose is not None])


def handle_pixels(view):
    return _pixels(view, [handle.point for handle in view.handles()])


def texts_to_paste(tab):
    return [tab.game.go_to.hint, *tab.game.inspector.copies(tab.snapshot).values()]


def _text_files(tab):
    return tab.snapshot.document.texts


def _lines(tab, rows):
    sources, files = map(tab.snapshot.document.placements.source, rows), texts(tab)
    return {(path, number) for path, first in sources for number in entry_lines(path, files.get(path, ()), first)}


def _pixels(view, points):
    return [view.pixel_of(point).round().tolist() for point in points if view.sees(point, 2)]
