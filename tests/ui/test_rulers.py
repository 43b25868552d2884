"""The rulers' numbers, the choice of their frame, and views that are linked."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from tests.games.swg.tables import HOUSE, HOUSE_ROWS, row, write
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme


def numbers(view):
    """For the bottom ruler and then the right one, each number that is written and the pixel of its tick."""
    view.viewport().grab()
    found = []
    for index, ruler in enumerate((view.rulers.bottom, view.rulers.right)):
        start, end = ruler.range
        along = {text: (value - start) / (end - start) * ruler.width() for value, text in ruler._tickLevels[0] if text}
        found.append({text: ruler.mapToScene(QPointF(px, 0)).toTuple()[index] for text, px in along.items()})
    return found


def crossing(view, across, down):
    """The pixel where two numbers of the rulers meet."""
    bottom, right = numbers(view)
    return pytest.approx((bottom[across], right[down]), abs=0.01)


def letters(view):
    view.viewport().grab()
    return "".join(scale.axis for scale in view.rulers.scales)


def offered(user, view):
    view.viewport().grab()
    user.click_pixel(view.rulers.corner.center().toTuple(), view)
    assert view.rulers.menu.isVisible()
    view.rulers.menu.close()
    return {entry.text().split(" (")[0]: entry for entry in view.rulers.menu.actions()}


def choose(user, label, view=None):
    offered(user, view or user.map)[label].trigger()


def test_the_rulers_start_in_world_numbers_and_follow_the_chosen_tile_to_the_next(user):
    user.go_to("100 200")
    user.map.frame((100, 200, 0), 500)
    assert (letters(user.map), user.map.pixel_of((100, 200, 0))) == ("xz", crossing(user.map, "100", "200"))
    choose(user, "tile 5_5")
    user.go_to("-1948 2248")
    user.map.frame((-1948, 2248, 0), 500)
    assert user.map.pixel_of((-1948, 2248, 0)) == crossing(user.map, "100", "200")
    assert [label for label, entry in offered(user, user.map).items() if entry.isChecked()] == ["tile 4_6"]


def test_a_plan_is_ruled_in_its_turned_building(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.tab.select(0)
    user.panel.enter.trigger()
    user.map.frame((110, 200, 0), 30)
    assert letters(user.map) == "zx"
    assert user.map.pixel_of((110, 200, 0)) == crossing(user.map, "200", "110")
    choose(user, "building")
    assert (letters(user.map), user.map.pixel_of((110, 200, 0))) == ("xz", crossing(user.map, "0", "10"))


def test_a_plan_that_is_askew_to_the_world_offers_only_its_building(user, tmp_path):
    user.open(write(tmp_path, [row(1, 0, HOUSE, 0, (100, 5, 200), (0.96, 0, 0.28, 0)), *HOUSE_ROWS[1:]]))
    user.tab.select(0)
    user.panel.enter.trigger()
    assert list(offered(user, user.map)) == ["building"]
    assert user.map.pixel_of((100, 200, 0)) == crossing(user.map, "0", "0")


@pytest.mark.parametrize("first_tab", ["corsixth"])
def test_an_axis_that_runs_down_the_screen_is_numbered_downwards(user):
    isometric, above = user.panel.maps
    assert (list(offered(user, isometric)), list(offered(user, above))) == (
        ["screen", "window"],
        ["C++ world", "Lua world"],
    )
    isometric.frame((12.5, -12.5, 0), 500)
    assert isometric.pixel_of((12.5, -12.5, 0)) == crossing(isometric, "0", "400")
    above.frame((10, -20, 0), 10)
    assert above.pixel_of((9, -19, 0)) == crossing(above, "10", "20")
    choose(user, "C++ world", above)
    assert above.pixel_of((10, -20, 0)) == crossing(above, "10", "20")


@pytest.mark.parametrize("first_tab", ["topaz"])
def test_the_dial_is_ruled_about_wherever_a_stands(user):
    user.go_to("-70 0 80")
    assert (letters(user.map), user.map.pixel_of((-70, 80, 0))) == ("xz", crossing(user.map, "-70", "80"))
    user.press(Qt.Key.Key_N)
    user.map.rulers.menu.actions()[1].trigger()
    user.map.rulers.menu.close()
    assert letters(user.map) == "xy"


@pytest.mark.parametrize("first_tab", ["lfs"])
def test_long_numbers_are_written_in_full_and_apart(user):
    choose(user, "raw")
    for across_m in (300, 400, 500, 700):
        user.map.frame((20_000_000 / 65536, 0, 0), across_m)
        bottom, _ = numbers(user.map)
        assert bottom["20000000"] == pytest.approx(user.map.size_px[0] / 2)
        assert np.diff(sorted(bottom.values())).min() > user.map.rulers._metrics.horizontalAdvance("20000000")


@pytest.mark.parametrize("x", [1e6, 1e12, 3e38])
def test_far_out_and_zoomed_in_the_numbers_still_differ_and_are_true(user, x):
    user.map.centre_on((x, 0, 0))
    for _ in range(80):
        user.map.zoom(2)
    bottom, _ = numbers(user.map)
    assert len(bottom) >= 2
    assert [user.map.pixel_of((float(text), 0, 0))[0] for text in bottom] == pytest.approx([*bottom.values()], abs=0.1)


@pytest.mark.parametrize("first_tab", ["lfs"])
def test_the_grid_falls_on_the_ticks_that_are_drawn(user):
    user.map.frame((5003, 5007, 0), 333)
    choose(user, "raw")
    pixels, (width, height) = user.pixels(), user.map.picture_size.toTuple()
    land, tick = (QColor(colour).getRgb()[:3] for colour in (current_theme().land, current_theme().dim))
    for ground, ruler in (
        (pixels[100:-60, :width], pixels[height + 1, :width]),
        (pixels[:height, 130:-100].swapaxes(0, 1), pixels[:height, width + 1]),
    ):
        lines = np.flatnonzero((ground != land).any(axis=-1).all(axis=0))
        assert len(lines) > 2
        assert lines.tolist() == np.flatnonzero((ruler == tick).all(axis=-1)).tolist()


@pytest.mark.parametrize("tool", ["I", "M", "R"])
def test_the_pointer_on_a_ruler_does_nothing_to_the_probe(user, tool):
    user.keys(tool)
    width, height = user.map.size_px
    for pixel in ((200, height + 4), (width + 4, 200)):
        user.map.pan(*(pixel - user.map.pixel_of(user.snapshot.probe.position)))
        settle(user.window)
        before = user.snapshot
        user.hover(before.probe.position)
        assert user.tab.cursor is None
        user.click_pixel(pixel)
        user.drag_pixels(pixel, (150, 150))
        assert user.snapshot is before


def test_a_map_leaves_a_dropped_file_to_the_window(user):
    assert not user.map.acceptDrops() and not user.map.viewport().acceptDrops()


@pytest.mark.parametrize("first_tab", ["fuel"])
@pytest.mark.parametrize("pair", ["views", "uv_views"])
@pytest.mark.parametrize("moved", [0, 1])
def test_linked_views_pan_and_zoom_together(user, pair, moved):
    views, points = getattr(user.panel, pair)[:2], [(0, 0, 0), (1, 1, 0)]
    assert [view.rulers for view in views] == [None, None]
    before = views[1 - moved].pixel_of(points)
    views[moved].pan(30, -10)
    user.wheel((100, 80), 2, views[moved])
    expected = (before + np.array([30, -10]) - (100, 80)) * 1.3**2 + (100, 80)
    assert views[1 - moved].pixel_of(points) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("first_tab", ["fuel"])
def test_the_model_orbits_about_what_was_panned_to_the_middle(user):
    view, camera = user.map, user.panel.camera
    point = view.plane_from_compass.inverse().points((40, 25, 0))
    middle = view.pixel_of(view.plane_from_compass.inverse().offset)
    view.pan(*(middle - view.pixel_of(point)))
    camera.drag(90, 40)
    assert view.pixel_of(point) == pytest.approx(middle)
