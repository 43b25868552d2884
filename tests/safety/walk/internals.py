"""All that the walk knows of the program's insides. Apart from making the window, it only looks."""

import numpy as np
from PySide6.QtCore import QPointF

from tests.safety.walk.meanings import entry_lines
from viewer.games.lfs import demo
from viewer.games.lfs.packet import encode
from viewer.model import editing
from viewer.model.loading import Loader
from viewer.rows.matching import UNPAIRED
from viewer.rows.selection import selection_of
from viewer.ui.canvas.view import View
from viewer.ui.inspector.fields import Fields
from viewer.ui.learn.practice_card import PracticeCard
from viewer.ui.panels.base import Panel
from viewer.ui.rows.layers import Layers
from viewer.ui.rows.row_map import RowMap
from viewer.ui.shell.application import prepare
from viewer.ui.shell.window import Window
from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences

__all__ = ["Fields", "Layers", "NumberField", "Panel", "RowMap", "Section", "View", "prepare"]

_lines_by_text = {}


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


def practice_card(window):
    """The lesson or drill that is under way, if any."""
    return card if isinstance(card := window.coach.card, PracticeCard) else None


def last_said(window):
    return window.status.message.text()


def is_presenting(window):
    return window.presenter.is_presenting


def recovery_folder(window):
    return window.preferences.folder / "unsaved"


def hidden_selection(tab):
    """The selected rows whose layer is hidden."""
    snapshot = tab.snapshot
    return [row for row in snapshot.selection.rows if snapshot.document.rows.layer[row] in snapshot.hidden_layers]


def hidden_layers(tab):
    return tab.snapshot.hidden_layers


def unsaved_bytes(tab):
    return {text.path: text.encoded() for text in tab.unsaved}


def is_loading(window):
    return window.desk.opener.loader.busy


def is_working(window):
    return any(loader.busy for loader in window.findChildren(Loader))


def when_changed(tab, call):
    tab.changed.connect(call)


def is_example(tab):
    return tab.is_example


def texts(tab):
    """The lines of each file that can be edited, by path, with those that other worlds have edited."""
    return {path: _lines_of(text) for path, text in _text_files(tab).items()}


def world(tab):
    return tab.world


def notes(tab):
    return tab.notes


def settings(tab):
    return tab.snapshot.settings


def change_count(tab):
    """None while nothing is compared."""
    return None if tab.comparison is None else len(tab.comparison.changes)


def changed_lines(tab):
    """Those of the comparison's current change with its contents: as they are now, and how many there were."""
    if tab.comparison is None or (index := tab.comparison.current) is None:
        return set(), 0
    changes = tab.comparison.changes
    now, was = (
        _lines(document, document.placements.with_contents([row])) if UNPAIRED != row < len(document.rows) else set()
        for document, row in ((changes.new, changes.new_rows[index]), (changes.old, changes.old_rows[index]))
    )
    return now, len(was)


def game_packets(count):
    """What the game would send."""
    return [encode(demo.lap().packet_values(index)) for index in range(count)]


def bytes_to_save(tab):
    """By path, what gives them, since encoding every file at every change would be slow."""
    return {path: text.encoded for path, text in _text_files(tab).items()}


def probe(tab):
    pose = tab.snapshot.probe
    return [*pose.position.tolist(), pose.bearing_deg or 0.0]


def selected_lines(tab, *, with_contents=False):
    """Each as (path, line number)."""
    rows = tab.snapshot.selection.rows
    if not (rows and _text_files(tab)):
        return set()
    document = tab.snapshot.document
    return _lines(document, document.placements.with_contents(rows) if with_contents else rows)


def lines_naming_the_region(tab):
    """A region's new name is also written where mobs refer to it."""
    name = editing.fields_of(tab.snapshot).get("name")
    lines = ((path, *each) for path, lines in texts(tab).items() for each in enumerate(lines, 1))
    return {(path, number) for path, number, line in lines if name and "region:" in line and name in line}


def selection(tab):
    return tab.snapshot.selection


def lines_under(tab, view, pixel):
    if not (_text_files(tab) and hasattr(view, "pick")):
        return set()
    rows = [row for picked in view.pick(view.pixel_at(QPointF(*pixel))) for row in selection_of(picked).rows]
    return _lines(tab.snapshot.document, rows)


def offered_fix(tab):
    """The chosen problem's fix, as (path, slice of the text, new text)."""
    fix = tab.problem and tab.problem.fix
    return [(splice.file, slice(splice.start, splice.stop), splice.text) for splice in fix.splices] if fix else []


def row_pixels(tab, view):
    """Of the rows that are in view."""
    snapshot = tab.snapshot
    poses = (snapshot.pose_of(selection_of(row)) for row in range(len(snapshot.document.placements)))
    return _pixels(view, [pose.position for pose in poses if pose is not None])


def places_of_rows(tab, suffix=""):
    """What Go to takes for each row that stands somewhere, in files of a kind."""
    placements = tab.snapshot.document.placements
    sources = map(placements.source, np.flatnonzero(placements.placed).tolist())
    return [f"{path.name}:{line}" for path, line in sources if line and path.name.endswith(suffix)]


def places_of_shapes(tab):
    document = tab.snapshot.document
    return [f"{path.name}:{line}" for path, line in map(document.placements.source, document.rows.shapes)]


def corner_pixels(tab, view):
    """Of the selected row's shape."""
    snapshot = tab.snapshot
    shape = snapshot.document.rows.shapes.get(snapshot.row)
    return _pixels(view, snapshot.compass_from_world.points(np.vstack(shape.rings))) if shape else []


def footprint_pixels(view):
    return [_on_screen(view, view.pixel_in(grid, entry)) for grid in view.grids for entry in grid.places]


def handle_pixels(view):
    return _pixels(view, [handle.point for handle in view.handles()])


def texts_to_paste(tab):
    return [tab.game.go_to.hint, *tab.game.inspector.copies(tab.snapshot).values()]


def _text_files(tab):
    return {**tab.checkout.aside, **tab.snapshot.document.texts}


def _lines(document, rows):
    sources = [document.placements.source(row) for row in rows]
    files = {path: _lines_of(text) for path, text in document.texts.items()}
    return {(path, n) for path, first in sources if path in files for n in entry_lines(path, files[path], first)}


def _lines_of(text):
    if text.text not in _lines_by_text:
        _lines_by_text[text.text] = tuple(text.lines())
    return _lines_by_text[text.text]


def _pixels(view, points):
    return [_on_screen(view, view.pixel_of(point)) for point in points if view.sees(point, 2)]


def _on_screen(view, pixel):
    """A view's own pixels grow with the text size."""
    return (pixel * view.box.scale()).round().tolist()
