"""Several rows at once: choosing them, and what is then done to them as one."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.driving import CTRL, SHIFT
from tests.games.swg.checkout import HILL, ROWS, lay_out
from tests.games.swg.tables import CHAIR, row
from viewer.ui.shell.application import settle

TENT = "object/tangible/tent.iff"
# The inn faces east, so its stools stand at x 107, z 193 and 191 of the world.
STOOLS = (row(6, 2, CHAIR, 1, (7, 1, 7)), row(7, 2, CHAIR, 1, (9, 1, 7)))
CAMP = (row(11, 0, TENT, 0, (140, 5, 240)), row(12, 0, TENT, 0, (160, 5.5, 240)), row(13, 0, TENT, 0, (180, 5, 240)))


@pytest.fixture(autouse=True)
def table(user, tmp_path):
    folder = lay_out(tmp_path, [*ROWS[:2], *STOOLS, *ROWS[2:], *CAMP])
    user.open(folder)
    settle(user.window)
    user.map.frame((140, 220, 0), 130)
    user.map.setFocus()
    return folder / "moon_5_5.tab"


def selected(user):
    return sorted(user.snapshot.document.rows.id[user.snapshot.selection.array].tolist())


def lines(user, table, *ids):
    """The container, the position and the quaternion that the file's text gives these rows."""
    cells = {line.split("\t")[0]: line.split("\t") for line in user.snapshot.document.texts[table].text.splitlines()}
    return np.array([[cells[str(id_)][1], *cells[str(id_)][4:11]] for id_ in ids], float)


def select_the_camp(user):
    user.box((130, 250, 0), (190, 230, 0))


def test_ctrl_click_adds_a_row_and_takes_it_out_again(user):
    user.click((140, 240, 0))
    user.ctrl_click((180, 240, 0))
    user.ctrl_click((160, 240, 0))
    assert (selected(user), user.window.desk.inspector.title.text()) == ([11, 12, 13], "3 rows selected")
    user.ctrl_click((180, 240, 0))
    assert selected(user) == [11, 12]


def test_a_band_replaces_the_selection_adds_with_shift_and_ends_with_esc(user):
    user.click((180, 240, 0))
    user.box((130, 250, 0), (150, 230, 0))
    assert selected(user) == [11]
    user.box((155, 250, 0), (165, 230, 0), CTRL | SHIFT)
    assert selected(user) == [11, 12]
    user.box((130, 250, 0), (190, 230, 0), lets_go=False)
    user.keys("Esc")
    user.release()
    assert selected(user) == [11, 12]


def test_a_band_takes_a_building_only_with_all_that_is_in_it(user):
    user.box((95, 205, 0), (112, 192, 0))
    assert selected(user) == [6]
    user.box((95, 205, 0), (112, 185, 0))
    assert selected(user) == [1]


def test_a_right_click_on_one_of_several_keeps_them_all(user):
    select_the_camp(user)
    user.click_on(user.map.viewport(), user.map.pixel_of((140, 240, 0)), Qt.MouseButton.RightButton)
    QApplication.activePopupWidget().close()
    assert selected(user) == [11, 12, 13]


def test_enter_in_the_search_selects_its_hits_which_the_map_marks(user):
    beside = (140 + 5 / user.map.pixels_from_compass.scale, 240, 0)
    assert not user.shows_colour("#ffe14d", beside, 1)
    user.keys("Ctrl+F")
    user.type_into(QApplication.focusWidget(), "tent")
    assert selected(user) == [11, 12, 13]
    user.tab.select(None)
    user.map.frame((140, 220, 0), 130)
    assert user.shows_colour("#ffe14d", beside, 1)


def test_the_outline_selects_a_run_of_rows_with_shift(user):
    user.click((140, 240, 0))
    settle(user.window)
    tree = user.panel.outline.tree
    last = tree.indexBelow(tree.indexBelow(tree.currentIndex()))
    user.click_on(tree.viewport(), tree.visualRect(last).center().toTuple(), modifiers=SHIFT)
    assert selected(user) == [11, 12, 13]


def test_dragging_any_one_of_them_moves_them_all_in_one_step(user, table):
    select_the_camp(user)
    user.keys("M")
    user.drag((180, 240, 0), (185, 230, 0))
    assert lines(user, table, 11, 12, 13)[:, 1:4].tolist() == [[145, 5, 230], [165, 5.5, 230], [185, 5, 230]]
    user.keys("Ctrl+Z")
    assert not user.tab.unsaved


def test_they_turn_about_a_spot_that_is_ctrl_clicked(user, table):
    select_the_camp(user)
    user.ctrl_click((140, 220, 0))
    (x, z), about = user.snapshot.probe.position[:2], (140, 220)
    assert (x, z) == pytest.approx(about, abs=0.3)
    user.will_type("90")
    user.keys("Ctrl+T")
    # A quarter turn clockwise takes north to east, and east to south.
    expected = [
        [0, x + 240 - z, y, z - (east - x), 0.7071, 0, 0.7071, 0] for east, y in ((140, 5), (160, 5.5), (180, 5))
    ]
    assert lines(user, table, 11, 12, 13) == pytest.approx(np.array(expected), abs=1e-3)


def test_a_paste_keeps_their_shape_and_their_height_over_the_ground(user, table):
    select_the_camp(user)
    user.keys("Ctrl+C")
    assert QGuiApplication.clipboard().text() == "".join(CAMP).rstrip("\n")
    user.go_to(f"{HILL[0]} {HILL[1] + 40}")
    user.map.setFocus()
    user.keys("Ctrl+V")
    assert selected(user) == [-3, -2, -1]
    assert lines(user, table, -1, -2, -3)[:, 1:4].tolist() == [[480, 45, 540], [500, 45.5, 540], [520, 45, 540]]
    user.keys("Ctrl+Z")
    assert not user.tab.unsaved


def test_what_is_cut_from_a_room_is_pasted_as_square_to_the_world_as_it_was_to_the_room(user, table):
    user.box((104, 196, 0), (110, 188, 0))
    user.keys("Ctrl+X")
    assert not {6, 7} & {*user.snapshot.document.rows.id.tolist()}
    user.click((150, 200, 0))
    user.keys("Ctrl+V")
    pasted = lines(user, table, *selected(user))
    assert (np.ptp(pasted[:, 1]), 150 in pasted[:, 1]) == (2, True)
    assert pasted[:, [0, 2, 3, 4]] == pytest.approx(np.array([[0, 5, 200, 1]] * 2), abs=1e-3)


def test_a_field_is_written_to_them_all_and_a_bad_value_stays_to_be_mended(user, table):
    select_the_camp(user)
    user.unfold("Edit fields")
    fields = user.window.desk.inspector.fields
    user.type_into(fields.fields["scripts"], "camp.fire")
    assert user.snapshot.document.texts[table].text.count("\tcamp.fire\t") == 3
    user.type_into(objvars := fields.fields["objvars"], "size|0")
    assert (objvars.text(), fields.refusal.isVisible(), user.tab.undo_stack.count()) == ("size|0", True, 1)
    user.qtbot.keyClick(objvars, Qt.Key.Key_Escape)
    assert objvars.text() == "$|"


def test_a_large_document_is_edited_on_a_worker_and_so_is_its_undo(user, monkeypatch):
    monkeypatch.setattr("viewer.model.tab._MOST_ROWS_READ_AT_ONCE", 1)
    on_main_thread, reread = [], type(user.snapshot.document).reread

    def watched(*arguments):
        on_main_thread.append(threading.current_thread() is threading.main_thread())
        return reread(*arguments)

    monkeypatch.setattr(type(user.snapshot.document), "reread", watched)
    select_the_camp(user)
    for keys, is_there in (("Del", False), ("Ctrl+Z", True), ("Ctrl+Shift+Z", False)):
        user.keys(keys)
        settle(user.window)
        assert (12 in user.snapshot.document.rows.id) == is_there
    assert on_main_thread == [False] * 3


def test_an_edit_that_another_overtakes_on_the_worker_is_refused(user, monkeypatch):
    monkeypatch.setattr("viewer.model.tab._MOST_ROWS_READ_AT_ONCE", 1)
    user.click((140, 240, 0))
    for _ in range(2):
        user.window.commands.rows.delete.trigger()
    settle(user.window)
    assert "changed meanwhile" in user.message()
    assert {11, 12, 13} & set(user.snapshot.document.rows.id) == {12, 13}
