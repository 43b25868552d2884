"""The example's window starts at offset (-320, 192). A point in `compass` is C++ world (x, -y)."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from tests.games.corsixth.building import EXAMPLE, sound_plan
from tests.games.corsixth.tables import pair, table
from viewer.model.tools import Tool
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import current_theme


@pytest.fixture
def first_tab():
    return "corsixth"


@pytest.fixture
def panel(user):
    return user.show("corsixth")


def at_screen(x, y):
    return (y / 32 + x / 64, x / 64 - y / 32, 0)


def inspector_text(user):
    return " ".join(label.text() for label in user.window.desk.inspector.findChildren(QLabel) if label.isVisible())


def choose(user, choice, text):
    user.press(Qt.Key.Key_Home, view=choice)
    for _ in range(choice.findText(text)):
        user.press(Qt.Key.Key_Down, view=choice)


def test_one_click_gives_every_system_the_matrices_and_the_record(user, panel):
    user.click((10.25, -17.5, 0))
    captions = ("C++ world", "Lua world", "screen", "window", "C++ tile", "Lua tile", "tile index")
    assert [user.numbers(caption) for caption in captions] == [
        [10.25, 17.5], [11.25, 18.5], [-232, 444], [88, 252], [10, 17], [11, 18], [2186],
    ]  # fmt: skip
    assert all(f">{number}<" in panel.matrices.text() for number in ("-32", "-1/64", "10.25", "-232", "444"))
    for fact in ("17522 (0x4472)", "00 3a 04 00 00 3e 00 10", "left entrance door, facing north"):
        assert fact in inspector_text(user)


def test_clicks_on_edges_and_corners_pick_the_tile_that_owns_them(user, panel):
    assert user.map.devicePixelRatioF() == float(os.environ.get("QT_SCALE_FACTOR", 1))
    # From the top corner of C++ tile (9, 5): its corners, the middles of its edges, and a pixel outside two of them.
    owners = {
        (0, 0): (9, 5), (32, 16): (10, 5), (0, 32): (10, 6), (-32, 16): (9, 6),
        (16, 8): (9, 5), (-16, 8): (9, 5), (16, 24): (10, 5), (-16, 24): (9, 6),
        (17, 8): (9, 4), (-17, 8): (8, 5),
    }  # fmt: skip
    for notches in (-5, 7, 6):
        user.wheel(user.map.pixel_of(at_screen(128, 240)), notches)
        for (dx, dy), tile in owners.items():
            user.click(at_screen(128 + dx, 224 + dy))
            assert tuple(user.numbers("C++ tile")) == tile, (notches, dx, dy)
    user.go_to("screen 0 0")
    user.click(at_screen(-16, -8))
    assert user.numbers("C++ world") == [-0.5, 0]
    assert (user.numbers("no clamp"), user.numbers("clamped"), user.numbers("Lua tile")) == ([0, 1], [1, 1], [1, 1])
    assert "Off the map" in user.window.desk.inspector.notice.text()


def test_the_same_clicks_are_right_at_a_pixel_ratio_of_2():
    test = f"{__file__}::test_clicks_on_edges_and_corners_pick_the_tile_that_owns_them"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    result = subprocess.run(command, env={**os.environ, "QT_SCALE_FACTOR": "2"}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_clicks_in_a_scrolled_and_zoomed_game_window_pick_as_the_engine(user, panel, reference):
    user.click_pixel((5, 200))
    panel.limit.click()
    for row in [row for row in table(reference, "vectors/ui_screen_to_world") if row["case"] != "random"][::3]:
        user.type_into(panel.window_zoom.fields[0], row["zoom"])
        user.type_into(panel.window_offset.fields[0], f"{row['offset_x']} {row['offset_y']}")
        point = at_screen(*np.add(pair(row, "offset"), np.divide(pair(row, "win"), float(row["zoom"]))))
        user.map.centre_on(np.add(point, (1.7, 0.3, 0)))
        user.click(point)
        assert (tuple(user.numbers("window")), tuple(user.numbers("Lua tile"))) == (pair(row, "win"), pair(row, "tile"))


def test_hover_lights_the_owned_edges_in_both_views(user, panel):
    user.wheel(user.map.pixel_of((8.5, -14.5, 0)), 4)
    accent = current_theme().accent
    assert not user.shows_colour(accent, (8.5, -14, 0))
    user.hover((8.5, -14.5, 0), panel.top_down)
    for view in panel.maps:
        edges = [(8.6, -14, 0), (8, -14.6, 0), (8.6, -15, 0), (9, -14.6, 0)]
        assert [user.shows_colour(accent, edge, 1, view) for edge in edges] == [True, True, False, False]
    assert user.window.status.readout.text().startswith("Lua tile 9, 15 | C++ tile 8, 14 | index 1800")


def test_dragging_the_view_from_above_moves_both_views(user, panel):
    before = user.map.point_at(user.map.size_px / 2)
    user.drag((8, -18, 0), (12, -19, 0), panel.top_down)
    middles = [view.point_at(view.size_px / 2) for view in panel.maps]
    assert middles[0] == pytest.approx(middles[1], abs=0.1)
    assert middles[0] == pytest.approx(before + np.array([-4, 1, 0]), abs=0.2)


def test_labels_are_at_corners_for_positions_and_centres_for_tiles(user, panel, monkeypatch):
    written = {}
    monkeypatch.setattr(Sketch, "label", lambda on, point, text, *_, **__: written.update({text: on.pixels(point)}))
    for system, text, cpp in (
        ("C++ world", "12, 4", (12, 4)),
        ("C++ tile", "12, 4", (12.5, 4.5)),
        ("Lua world", "13, 5", (12, 4)),
        ("Lua tile", "13, 5", (12.5, 4.5)),
        ("absolute screen", "256, 256", (12, 4)),
        ("window (relative screen)", "576, 64", (12, 4)),
        ("tile index", "524", (12.5, 4.5)),
    ):
        choose(user, panel.numbering, system)
        written.clear()
        user.pixels()
        assert written[text] == pytest.approx(user.map.pixel_of((cpp[0], -cpp[1], 0))), system


def test_overlays_colour_the_tiles_that_have_the_flag(user, panel):
    indoors, path, pond, annex = (8.5, -14.5, 0), (11.5, -19.5, 0), (10.5, -2.5, 0), (22.5, -5.5, 0)
    choose(user, panel.numbering, "none")
    for overlay, coloured in {"passable": [1, 1, 0, 1], "hospital": [1, 0, 0, 1], "parcel": [1, 0, 0, 0]}.items():
        choose(user, panel.overlay, overlay)
        colour = user.map.legend(current_theme())[0][0]
        assert [user.shows_colour(colour, point, 0) for point in (indoors, path, pond, annex)] == coloured, overlay


def test_walls_stand_above_their_edge(user, panel):
    def colour(x, y):
        column, row = user.map.pixel_of(at_screen(x, y)).astype(int)
        return user.pixels()[row, column].tolist()

    # The middle of the north edge of C++ tile (14, 7) is at screen (240, 344).
    assert colour(240, 331) != colour(240, 366) == colour(208, 382)
    assert max(colour(240, 331)) - min(colour(240, 331)) < 25


def test_dragging_the_game_window_scrolls_it_up_to_the_limit(user, panel):
    user.drag(at_screen(-320, 300), at_screen(-290, 400))
    assert panel.window_offset.texts == ["-290", "292"]
    assert user.numbers("window") == [290, 140]
    user.drag(at_screen(-290, 400), at_screen(-320, 0))
    assert panel.window_offset.texts == ["-320", "160"]
    panel.limit.click()
    user.drag(at_screen(-320, 300), at_screen(-320, 200))
    user.drag(at_screen(320, 540), at_screen(480, 660))
    assert panel.window_offset.texts + panel.window_size.texts == ["-320", "60", "800", "600"]
    panel.restart.click()
    assert panel.window_offset.texts == ["-400", "132"]


def test_measure_counts_the_tiles_of_a_dragged_area(user, panel):
    user.window.model.hand.take(Tool.MEASURE)
    user.drag((6.2, -7.9, 0), (16.8, -16.1, 0))
    assert user.map.tape.text.startswith("area 11 × 10 = 110 tiles")


def test_go_to_asks_whose_numbers_a_bare_pair_is(user, panel):
    user.will_answer("C++ world")
    assert user.go_to("45 52") == "Read as C++ world (45, 52), in Lua tile (46, 53)"
    assert user.numbers("tile index") == [6701]


def test_the_list_finds_a_marker_whose_tile_is_outlined_in_both_views(user, panel):
    for view in panel.maps:
        assert user.shows_colour(current_theme().category(4), (24, -16, 0), 2, view)
    user.qtbot.keyClicks(panel.outline.search, "25 17")
    user.qtbot.waitUntil(lambda: panel.outline.found.text() == "1 row found")
    user.press(Qt.Key.Key_Return, view=panel.outline.search)
    assert user.window.desk.inspector.title.text() == "heliport (25, 17)"
    assert user.numbers("C++ world") == [24.5, 16.5]


def test_a_problem_shows_its_tiles(user, panel):
    user.tab.show_problem(user.snapshot.document.problems[0])
    assert user.numbers("Lua tile") == [18, 14]
    assert user.shows_colour(current_theme().warning, (17.5, -14.5, 0), 7)


def test_what_is_for_teaching_is_off_on_a_users_map_and_one_click_away(user, panel, tmp_path):
    def shown():
        east = QColor(current_theme().x).getRgb()[:3]
        has_key = (np.abs(user.pixels()[6:80, 6:206] - east).max(axis=-1) < 24).any()
        return [panel.matrices.isVisible(), has_key, panel.top_down.isVisible()]

    assert shown() == [True, True, True]
    user.open(sound_plan().save(tmp_path / "mine.map"))
    assert shown() == [False, False, False]
    panel.teaching.click()
    assert shown() == [True, True, False]
    panel.from_above.click()
    assert shown() == [True, True, True]


def test_a_short_map_leaves_what_is_open(user, panel, tmp_path):
    (tmp_path / "short.map").write_bytes(EXAMPLE.read_bytes()[:1000])
    user.open(tmp_path / "short.map")
    assert "cut short" in user.message()
    assert user.snapshot.document.title == "larkfield.map"


def test_a_probe_from_a_far_larger_world_is_clamped_and_pans_nothing(user, panel):
    before = np.array(user.map.plane_bounds)
    user.type_into(user.rows()["C++ world"].fields[0], "1e15 -1e15")
    assert user.numbers("Lua tile") == [128, 1]
    indoors = next(colour for colour, name in user.map.legend(current_theme()) if name == "indoors")
    assert [user.shows_colour(indoors, point, 0) for point in ((8.5, -14.5, 0), (10.5, -2.5, 0))] == [True, False]
    assert (np.array(user.map.plane_bounds) == before).all()
