"""One probe in five tabs. The expected numbers are written out from the frames' definitions."""

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton

from viewer.games.registry import GAME_KEYS
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme

# The inspector's rows in each tab, from east, north and up.
ROWS = {
    "swg": lambda e, n, u: {"world": [e, u, n]},
    "corsixth": lambda e, n, u: {"C++ world": [e, -n], "Lua world": [e + 1, 1 - n]},
    "topaz": lambda e, n, u: {"server": [e, -u, n], "add-on": [e, n, -u]},
    "fuel": lambda e, n, u: {"Blender": [e, n, u], "FUEL": [e, u, -n], "Direct3D 9": [e, u, n]},
    "lfs": lambda e, n, u: {"world": [e, n, u], "raw": [65536 * e, 65536 * n, 65536 * u]},
}


def click_somewhere(user):
    """Returns the `compass` point that was under the mouse."""
    settle(user.window)
    size = user.map.picture_size
    pixels = (np.array([share * size.width(), 0.8 * size.height()]) for share in (0.12, 0.2, 0.3))
    pixel = next(pixel for pixel in pixels if not list(user.map.pick(pixel)))
    point = user.map.point_under(pixel)
    assert np.linalg.norm(point - user.snapshot.probe.position) > 0.5
    user.click_pixel(pixel)
    return point


def in_each_tab(user, look):
    return {key: (user.show(key), look())[1] for key in GAME_KEYS}


def test_a_click_in_any_tab_is_found_in_the_others_and_pans_none(user):
    def views():
        seen = in_each_tab(user, lambda: [view.pixel_of([(0, 0, 0), (9, 9, 9)]).tolist() for view in user.panel.maps])
        # The dial is no map: it is drawn round A, wherever that is.
        return seen | {"topaz": None}

    user.window.commands.link.trigger()
    before = views()
    for clicked in GAME_KEYS:
        user.show(clicked)
        point = click_somewhere(user)
        for key in GAME_KEYS:
            user.show(key)
            for caption, numbers in ROWS[key](*point).items():
                assert user.numbers(caption) == pytest.approx(numbers, abs=0.51 if caption == "raw" else 0.001)
            probe_colour = QColor(current_theme().probe).getRgb()[:3]
            assert (np.abs(user.pixels() - probe_colour).max(axis=-1) < 40).any(), f"{key} draws no probe"
    assert views() == before
    assert all(tab.undo_stack.count() == 0 for tab in user.window.model.tabs.values())


def test_the_topaz_zone_map_stays_where_it_is_too(user):
    user.window.commands.link.trigger()
    user.show("topaz").views.setCurrentIndex(1)
    user.show("topaz")
    origin = user.map.pixel_of((0, 0, 0))
    user.show("swg")
    click_somewhere(user)
    user.show("topaz")
    assert user.map.pixel_of((0, 0, 0)) == pytest.approx(origin)


def test_facing_north_east_in_swg_reads_224_on_the_topaz_dial(user):
    user.window.commands.link.trigger()
    centre = user.map.pixel_of(user.snapshot.probe.position)
    knob = user.map.pixel_of(user.map.probe.handles()[1].point)
    user.drag_pixels(knob, centre + np.array([60, -60]))
    assert user.numbers("yaw") == [45]
    user.show("topaz")
    assert user.numbers("rotation") == [224]
    assert user.panel.control.a.rotation == 224
    user.show("lfs")
    assert user.numbers("heading") == pytest.approx([-np.pi / 4], abs=1e-4)


def test_each_tab_keeps_its_own_probe_until_link_tabs_gives_them_the_current_one(user):
    points = in_each_tab(user, lambda: click_somewhere(user))
    for key, position in in_each_tab(user, lambda: user.snapshot.probe.position).items():
        assert position == pytest.approx(points[key])
    user.window.commands.link.trigger()
    for position in in_each_tab(user, lambda: user.snapshot.probe.position).values():
        assert position == pytest.approx(points["lfs"])


def test_until_it_is_first_moved_each_tab_has_it_on_its_own_example(user):
    for _ in range(2):
        titles = in_each_tab(user, user.window.desk.inspector.title.text)
        assert [title.split()[0] for title in titles.values()] == ["terminal_space", "camera", "A:", "Face", "Car"]
        assert all(in_each_tab(user, lambda: user.map.sees(user.snapshot.probe.position)).values())


@pytest.mark.parametrize("key", [key for key in GAME_KEYS if key != "swg"])
def test_a_row_of_the_other_games_leads_to_that_tab_with_the_probe_in_view(user, key):
    user.go_to("300 7 -200")
    user.unfold("In the other games")
    settle(user.window)
    user.click_on(user.window.desk.inspector.other_games.rows[key].link)
    assert user.tab.key == key
    for caption, numbers in ROWS[key](300, -200, 7).items():
        assert user.numbers(caption) == pytest.approx(numbers)
    assert user.map.sees((300, -200, 7))


def test_the_welcome_card_offers_another_game_first(user):
    user.window.coach.welcome()
    menu = user.window.coach.card.findChild(QPushButton).menu()
    menu.aboutToShow.emit()
    next(entry for entry in menu.actions() if entry.text() == "Topaz").trigger()
    assert user.numbers("server") == [3574.904, -12.6, -4785.843]
