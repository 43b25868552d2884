"""What is the same in every tab, tried on the first."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QGraphicsView, QMenu

from tests.games.swg.tables import GAME, HOUSE_ROWS, write
from viewer.model.tools import Tool
from viewer.ui.inspector.copying import fill_copy_menu
from viewer.ui.shell.application import ErrorReporter, settle
from viewer.ui.shell.window import Window
from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.theme import LIGHT

OPEN_GROUND = (-3000, 1000, 0)


def test_the_wheel_zooms_about_the_cursor_and_a_drag_pans(user):
    before, other = user.map.pixel_of([OPEN_GROUND, (0, 0, 0)])
    user.wheel(before, 3)
    assert user.map.pixel_of(OPEN_GROUND) == pytest.approx(before)
    assert user.map.pixel_of((0, 0, 0)) - before == pytest.approx((other - before) * 1.3**3)
    user.drag_pixels((50, 50), (90, 30))
    assert user.map.pixel_of(OPEN_GROUND) == pytest.approx(before + np.array([40, -20]))
    assert user.window.desk.inspector.title.text() == "terminal_space"
    user.window.commands.fit.trigger()
    assert user.map.pixel_of(OPEN_GROUND) == pytest.approx(before)


def test_a_click_draws_the_probe_there_and_hovering_reads_out(user):
    user.click(OPEN_GROUND)
    assert user.shows_colour(LIGHT.probe, OPEN_GROUND, within_px=10)
    user.hover((3000, -5000, 0))
    readout = user.window.status.readout.text()
    assert readout.endswith("on the ground | world x 3000.00, z -5000.00 | tile 6_2 x 952.00, z 1144.00")


def test_typing_in_one_frame_moves_the_probe_and_leaves_untouched_numbers_exact(user):
    user.go_to("1.23456789 0 5")
    user.type_into(user.rows()["tile 5_5"].fields[2], "100,5")
    assert user.snapshot.probe.position == pytest.approx((1.23456789, 100.5, 0), abs=1e-12)
    user.type_into(user.rows()["world"].fields[0], "(7, 8, 9)")
    assert user.numbers("world") == [7, 8, 9]
    user.type_into(user.rows()["world"].fields[0], "seven")
    assert user.rows()["world"].texts[0] == "seven"
    user.qtbot.keyClick(user.rows()["world"].fields[0], Qt.Key.Key_Escape)
    assert user.numbers("world") == [7, 8, 9]


def test_every_rotation_form_follows_any_that_is_typed(user):
    user.unfold("Rotation in every form")
    user.go_to("0 0")
    user.type_into(user.rows()["yaw"].fields[0], "90")
    assert user.numbers("quat wxyz") == [0.7071, 0, 0.7071, 0]
    assert user.numbers("quat xyzw") == [0, 0.7071, 0, 0.7071]
    assert user.numbers("axis-angle") == [0, 1, 0, 90]
    assert user.numbers("matrix") == [0, 0, 1, 0, 1, 0, -1, 0, 0]
    for caption, text, yaw in [
        ("quat wxyz", "0 0 1 0", 180),
        ("axis-angle", "0 -1 0 30", -30),
        ("Euler", "45 0 0", 45),
        ("matrix", "0 0 -1 0 1 0 1 0 0", -90),
    ]:
        user.type_into(user.rows()[caption].fields[0], text)
        assert user.numbers("yaw") == [yaw]


def test_the_probe_is_dragged_turned_and_nudged_without_editing(user):
    user.click(OPEN_GROUND)
    user.type_into(user.rows()["yaw"].fields[0], "0")
    user.drag(OPEN_GROUND, (-1000, 2000, 0))
    centre = user.map.pixel_of((-1000, 2000, 0))
    user.drag_pixels(centre + np.array([0, -36]), centre + np.array([50, 0]))
    user.press(Qt.Key.Key_Up)
    user.press(Qt.Key.Key_BracketLeft)
    assert (user.numbers("world")[::2], user.numbers("yaw")) == ([-1000, 2200], [85])
    assert user.tab.undo_stack.count() == 0


def test_a_probe_out_of_view_shows_on_the_edge_and_a_click_there_goes_to_it(user):
    origin = user.map.pixel_of((0, 0, 0))
    user.type_into(user.rows()["world"].fields[0], "-50000 0 0")
    assert user.map.pixel_of((0, 0, 0)) == pytest.approx(origin)
    user.click_pixel((22, origin[1]))
    assert user.map.sees((-50000, 0, 0))


@pytest.mark.parametrize("by_dragging", [True, False])
def test_measure(user, by_dragging):
    user.window.commands.tools[Tool.MEASURE].trigger()
    start, end = (-7000, -1000, 0), (-4000, -5000, 0)
    if by_dragging:
        user.drag(start, end)
    else:
        user.click(start)
        user.click(end)
    assert user.window.status.message.text() == "5000 m, bearing 143.1° SE, yaw 143.130"
    assert user.shows_colour(LIGHT.accent, (-5500, -3000, 0))


def test_go_to_says_how_it_read_the_text_or_why_not(user):
    assert user.go_to("(10, -20)") == "Read as world x 10.00, z -20.00"
    assert "'home' is not a number" in user.go_to("home")
    assert user.numbers("world")[::2] == [10, -20]


def test_copying(user):
    user.rows()["world"].copy_button.click()
    assert QGuiApplication.clipboard().text() == "3574.904 12.600 -4785.843"
    fill_copy_menu(menu := QMenu(user.window), user.tab)
    next(action for action in menu.actions() if action.text() == "/waypoint").trigger()
    assert QGuiApplication.clipboard().text() == "/waypoint 3574.9 12.6 -4785.8"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("gone.tab", None, "no such file"),
        ("empty.tab", b"", "empty"),
        ("notes.tab", b"Dear diary", "not a datatable"),
        ("a.doc", b"x", "no kind of file"),
    ],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(user, tmp_path, name, data, cause):
    before = user.snapshot
    if data is not None:
        (tmp_path / name).write_bytes(data)
    user.open(tmp_path / name)
    assert cause in user.message()
    assert user.snapshot is before


def test_a_dropped_file_opens_and_joins_the_recent_list(user, tmp_path, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path := write(tmp_path, HOUSE_ROWS))])
    user.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )
    qtbot.waitUntil(lambda: user.window.windowTitle() == "moon_5_5.tab - Coordscope")
    user.window.desk.opener.open_example(user.tab)
    user.window.commands.recent.aboutToShow.emit()
    user.window.commands.recent.actions()[0].trigger()
    qtbot.waitUntil(lambda: user.tab.open_paths == (path,))


def test_a_long_read_shows_progress_and_neither_cancel_nor_quit_waits_for_it(user, tmp_path, qtbot, monkeypatch):
    def deaf(paths, source):
        source.progress.report(0.5, "Reading for ever")
        released.wait()

    released = threading.Event()
    monkeypatch.setattr(GAME, "open", deaf)
    before, status = user.snapshot, user.window.status
    user.window.desk.opener.open([write(tmp_path, HOUSE_ROWS)])
    qtbot.waitUntil(lambda: status.bar.value() == 50)
    qtbot.mouseClick(status.cancel_button, Qt.MouseButton.LeftButton)
    assert status.bar.isHidden()
    assert user.snapshot is before
    user.window.desk.opener.open([write(tmp_path, HOUSE_ROWS)])
    assert user.window.close()
    released.set()


def test_the_layout_is_remembered(application, qtbot, tmp_path):
    def start():
        qtbot.addWidget(window := Window(Preferences(tmp_path / "preferences.ini")))
        window.show()
        return window

    first = start()
    first.resize(780, 600)
    first.desk.problems.unfold(True)
    first.commands.link.trigger()
    first.appearance.choose("light")
    first.desk.tabs.setCurrentIndex(first.desk.tabs.count() - 1)
    first.close()
    second = start()
    assert (second.height(), second.desk.problems.is_unfolded, second.model.linked) == (600, True, True)
    assert (second.appearance.choice, second.desk.tab.game) == ("light", first.desk.tab.game)


def test_an_unexpected_exception_is_shown_once(user, qtbot, capsys):
    report = ErrorReporter(user.window)
    for _ in range(2):
        report(KeyError, KeyError("<b>"), None)
    qtbot.wait(20)
    assert "KeyError('<b>')" in user.message()
    assert capsys.readouterr().err.count("KeyError") == 1


def test_once_warmed_up_a_first_visit_reads_no_example(user, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    prepared = []
    user.window.model.warm_up(prepared.append)
    settle(user.window)
    monkeypatch.setattr(type(user.window.model.tabs["topaz"].game), "example", None)
    user.show("topaz")
    assert len(user.snapshot.document.rows) > 10
    assert prepared == ["swg", "corsixth", "topaz", "fuel", "lfs"]


def test_panels_made_ahead_are_framed_and_sized_as_those_made_on_a_visit(user, monkeypatch):
    def first_visit(window, key):
        window.desk.show_tab(window.model.tabs[key])
        settle(window)
        return window.desk.panel.sizes(), np.ravel(window.desk.panel.maps[0].plane_bounds).tolist()

    monkeypatch.setattr("gc.freeze", lambda: None)
    other = Window(user.window.preferences, (), user.window)
    other.resize(user.window.size())
    other.show()
    other.model.warm_up(str)
    settle(other)
    assert len(other.desk.panels) == 5 > len(user.window.desk.panels)
    for key in ("corsixth", "topaz", "fuel", "lfs"):
        (sizes, bounds), (usual_sizes, usual_bounds) = first_visit(other, key), first_visit(user.window, key)
        assert sizes == usual_sizes and bounds == pytest.approx(usual_bounds)


@pytest.mark.parametrize(("keys", "turn_deg"), [("]", 5), ("Ctrl+Alt+]", 5), ("Ctrl+]", 0), ("Ctrl+[", 0)])
def test_a_disabled_shortcut_does_not_act_as_its_bare_key(user, keys, turn_deg):
    user.go_to("0 0")
    before = user.snapshot.probe.bearing_deg
    user.map.setFocus()
    user.keys(keys)
    assert user.snapshot.probe.bearing_deg == pytest.approx((before + turn_deg) % 360)


@pytest.mark.parametrize("key", ["swg", "corsixth", "topaz", "fuel", "lfs"])
def test_another_theme_recolours_a_hidden_tab_and_leaves_it_as_it_was_arranged(user, key):
    panel = user.show(key)
    for section in panel.findChildren(Section):
        section.set_open(not section.is_open)
    settle(user.window)
    arranged = [section.is_open for section in panel.findChildren(Section)], user.map.plane_bounds
    user.show("topaz" if key == "swg" else "swg")
    user.window.appearance.choose("dark")
    user.show(key)
    settle(user.window)
    assert [section.is_open for section in panel.findChildren(Section)] == arranged[0]
    assert np.allclose(user.map.plane_bounds, arranged[1])
    for picture in filter(QGraphicsView.isVisible, panel.findChildren(QGraphicsView)):
        assert np.median(user.pixels(picture)) < 110, picture.accessibleName()


def test_a_sidebar_keeps_its_width_through_a_run_that_never_showed_it(application, qtbot, tmp_path, monkeypatch):
    def start():
        qtbot.addWidget(window := Window(Preferences(tmp_path / "preferences.ini")))
        window.resize(1280, 720)
        window.show()
        return window

    monkeypatch.setattr("gc.freeze", lambda: None)
    first = start()
    first.desk.tabs.setCurrentIndex(2)
    settle(first)
    first.desk.panel.moveSplitter(310, 1)
    first.desk.tabs.setCurrentIndex(0)
    first.close()
    (second := start()).model.warm_up(str)
    settle(second)
    second.close()
    third, widths = start(), []
    for index in (2, 3):
        third.desk.tabs.setCurrentIndex(index)
        settle(third)
        widths.append(third.desk.panel.sizes()[0])
    assert widths == [310, 236]
