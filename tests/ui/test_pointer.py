"""What only a pointer and a keyboard that act on the whole window can show: leaving, focus, and input under way."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QToolTip

from tests.driving import NONE, PLAIN
from tests.games.swg.tables import HOUSE_ROWS, row, write
from viewer.games.registry import GAME_KEYS
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme

CRATE = row(-1, at=(150, 0, 150), template="object/tangible/crate.iff")


@pytest.fixture
def path(user, tmp_path):
    """A house and a crate, with the Move tool on the crate."""
    user.open(path := write(tmp_path, [*HOUSE_ROWS, CRATE]))
    user.go_to("moon_5_5.tab:6")
    user.map.setFocus()
    user.keys("M")
    settle(user.window)
    return path


def text(user):
    return next(iter(user.snapshot.document.texts.values())).text


def start_dragging_the_crate(user):
    user.point_over((150, 150, 0))
    user.hold()
    user.point_over((170, 140, 0))


def test_each_tab_shows_its_own_panel_when_it_is_reached_with_the_pointer_on_a_map(user):
    for number, key in [*enumerate(GAME_KEYS, 1)][::-1]:
        user.click_on(user.map.viewport(), (60, 200))
        user.keys(f"Ctrl+{number}")
        settle(user.window)
        assert (user.tab.key, user.panel.isVisible()) == (key, True)
        assert user.panel.parent() is user.window.desk.tabs.currentWidget()


def test_a_number_half_typed_is_saved(user, path):
    user.half_type(user.rows()["world"].fields[0], "160")
    user.keys("Ctrl+S")
    assert "160\t0\t150" in path.read_text()


def test_a_number_half_typed_is_asked_about_on_closing(user, path):
    user.half_type(user.rows()["world"].fields[0], "160")
    user.will_answer("Save")
    assert user.window.close()
    assert "160\t0\t150" in path.read_text()


@pytest.mark.parametrize("keys", ["Ctrl+2", "Ctrl+G", "Ctrl+D"])
def test_a_number_half_typed_goes_to_its_own_row_whatever_comes_next(user, path, keys):
    user.half_type(user.rows()["world"].fields[0], "160")
    user.keys(keys)
    user.show("swg")
    assert text(user).startswith(path.read_text().replace("150\t0\t150", "160\t0\t150"))


def test_undo_works_from_a_field_that_has_nothing_to_take_back(user, path):
    user.half_type(user.rows()["world"].fields[0], "160")
    user.keys("Return", "Ctrl+Z")
    assert text(user) == path.read_text()


def test_undo_after_a_fix_undoes_the_fix(user):
    problems = user.window.desk.problems
    problems.unfold(True)
    user.go_to("1 2")
    user.tab.show_problem(next(problem for problem in user.snapshot.problems if problem.code == "cell-index-zero"))
    settle(user.window)
    user.click_on(problems.fix_button)
    assert user.tab.undo_stack.index() == 1
    user.keys("Ctrl+Z")
    assert (user.tab.undo_stack.index(), user.window.desk.go_to.text(), user.map.hasFocus()) == (0, "1 2", True)


def test_a_drag_shows_where_the_row_would_land_and_escape_takes_it_back(user, path):
    start_dragging_the_crate(user)
    assert user.numbers("world") == pytest.approx([170, 0, 140], abs=1)
    assert user.shows_colour(current_theme().accent, (170, 140, 0), within_px=2)
    user.keys("Esc")
    user.point_over((120, 120, 0))
    user.release()
    assert (text(user), user.numbers("world"), user.tab.undo_stack.count()) == (path.read_text(), [150, 0, 150], 0)


def test_undo_during_a_drag_ends_it_and_moves_no_other_row(user, path):
    user.tab.select(0)
    user.type_into(user.rows()["world"].fields[1], "9")
    start_dragging_the_crate(user)
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.point_over((120, 120, 0))
    user.release()
    assert text(user) == path.read_text()


def test_delete_during_a_drag_takes_that_row_and_moves_no_other(user, path):
    user.point_over((110, 200, 0))
    user.hold()
    user.point_over((130, 190, 0))
    user.keys("Del")
    user.point_over((120, 120, 0))
    user.release()
    assert text(user) == path.read_text().replace(HOUSE_ROWS[2], "")


def test_opening_a_file_selects_nothing_for_delete_to_take(user, path):
    user.open(other := write(path.parent / "other", HOUSE_ROWS))
    user.map.setFocus()
    user.keys("Del")
    assert text(user) == other.read_text()


@pytest.mark.parametrize("first_tab", ["corsixth"])
def test_the_move_tool_says_why_a_row_stays_where_it_is(user):
    user.window.desk.tab.select(2)  # A door.
    user.keys("M", "Left")
    assert "map editor" in user.window.status.message.text()
    assert "map editor" in user.window.desk.inspector.notice.text()


@pytest.mark.parametrize("first_tab", GAME_KEYS)
def test_the_wheel_changes_no_choice_that_it_passes_over(user):
    user.unfold("Rotation in every form")
    choices = [choice for choice in user.window.findChildren(QComboBox) if choice.isVisible()]
    before = [choice.currentIndex() for choice in choices]
    for choice in choices:
        at, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(choice, QWheelEvent(at, at, QPoint(), QPoint(0, -120), NONE, PLAIN, phase, False))
    assert [choice.currentIndex() for choice in choices] == before != []


@pytest.mark.parametrize("from_corner", [(-40, -12), (-45, 45), (30, -14)], ids=["legend", "compass", "scale"])
def test_a_click_on_the_furniture_does_nothing(user, from_corner):
    settle(user.window)
    before, size = user.snapshot, user.map.picture_size
    user.click_on(user.map.viewport(), (from_corner[0] % size.width(), from_corner[1] % size.height()))
    assert user.snapshot is before


def test_a_reload_waits_for_a_number_that_is_half_typed(user, path, qtbot):
    user.half_type(field := user.rows()["world"].fields[0], "16")
    write(path.parent, [], "moon_6_5.tab")
    qtbot.waitUntil(lambda: user.window.desk.opener.loader.busy)
    qtbot.wait(150)
    qtbot.keyClicks(field, "00\r")
    qtbot.waitUntil(lambda: "Reloaded" in user.window.status.message.text())
    assert "1600\t0\t150" in text(user)


def test_a_mistyped_number_stops_the_command_that_follows_it(user, path):
    user.type_into(user.rows()["world"].fields[0], "180")
    user.half_type(user.rows()["world"].fields[1], "12o")
    user.keys("Ctrl+S")
    assert ("180" in path.read_text(), QToolTip.text()) == (False, "<qt>&#x27;12o&#x27; is not a number</qt>")
