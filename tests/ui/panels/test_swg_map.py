"""What the map draws of the example's terrain and buildings. A point is (east, north, up)."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from tests.games.swg.tables import HOUSE_ROWS, row, write
from viewer.model import moving
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import LIGHT, building_colours, mixed

SEA, DUNES = (-7700, 1000, 0), (7000, -5000, 0)
HOUSE, MUSIC_TERMINAL = 7000042, 7000034
COLOURS = building_colours(LIGHT)


def colour_at(user, point):
    settle(user.window)
    x, y = np.round(user.map.pixel_of(point)).astype(int)
    return np.median(user.pixels(user.map.viewport())[y - 1 : y + 2, x - 1 : x + 2], axis=(0, 1))


def is_coloured(user, point, colour):
    return np.abs(colour_at(user, point) - QColor(colour).getRgb()[:3]).max() < 4


def select(user, objid):
    user.tab.select(user.snapshot.document.row_with_id(objid))


def in_cantina(x, z):
    """It stands at (3557.22, -4673.36) with yaw 125."""
    sin, cos = np.sin(np.radians(125)), np.cos(np.radians(125))
    return 3557.22 + x * cos + z * sin, -4673.36 - x * sin + z * cos, 12.6


def test_the_sea_is_blue_and_the_dunes_are_not_in_either_theme(user):
    for theme, is_pale in (("light", True), ("dark", False)):
        user.window.appearance.choose(theme)
        (sea_red, _, sea_blue), (red, _, blue) = colour_at(user, SEA), colour_at(user, DUNES)
        assert (sea_blue > sea_red + 20, red > blue, red > 128) == (True, True, is_pale)


def test_no_terrain_is_left_under_the_next_planet(user, tmp_path):
    settle(user.window)
    write(tmp_path, [row(-1)], "moon_1_1.tab")
    user.open(write(tmp_path, HOUSE_ROWS).parent)
    assert is_coloured(user, SEA, LIGHT.land)


def test_a_moved_building_is_drawn_only_where_it_now_is(user):
    select(user, HOUSE)
    start = user.snapshot.probe
    user.map.frame(start.position, 70)
    before, after = np.add(start.position, [(-4, -3, 0), (-24, 17, 0)])
    assert [is_coloured(user, point, COLOURS.floor) for point in (before, after)] == [True, False]
    user.keys("M")
    user.tab.place(start.shifted((-20, 20, 0)))
    assert [is_coloured(user, point, COLOURS.floor) for point in (before, after)] == [False, True]


def test_a_plan_shows_floors_furniture_and_doors(user):
    select(user, MUSIC_TERMINAL)
    user.panel.enter.trigger()
    assert is_coloured(user, in_cantina(-7, 8), mixed(COLOURS.floor, LIGHT.category(1), 0.13))
    assert is_coloured(user, in_cantina(-2.3, 3.7), COLOURS.mass)
    assert user.shows_colour(COLOURS.door, in_cantina(-7.5, -1), within_px=2)


@pytest.mark.parametrize(("climbed", "cell", "faded"), [(0, 3, "card_table"), (1, 5, "terminal_music")])
def test_a_plan_shows_the_probes_storey_and_fades_the_rows_of_the_other(user, climbed, cell, faded):
    select(user, MUSIC_TERMINAL)
    user.panel.enter.trigger()
    if climbed:
        moving.climb(user.tab, climbed)
    assert is_coloured(user, in_cantina(11.2, -12.3), mixed(COLOURS.floor, LIGHT.category(cell), 0.13))
    table = user.map.table(user.snapshot)
    faint = {table.label[row] for row in np.flatnonzero(table.shown).tolist() if table.kind_of(row).fade}
    assert faint & {"card_table", "terminal_music", "bar"} == {faded}


def test_a_building_with_no_rows_inside_can_be_entered(user):
    select(user, 7000151)
    user.panel.enter.trigger()
    assert user.snapshot.settings.entered


def test_the_building_that_a_click_landed_in_can_be_entered(user):
    user.map.frame(spot := in_cantina(-7, 8), 70)
    user.click(spot)
    user.keys("B")
    assert user.snapshot.document.name_of(user.map.building) == "cantina"
    assert user.numbers("building") == pytest.approx([-7, 0.6, 8], abs=0.01)


def test_a_rooms_file_alone_gives_doorways(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    rooms = ["object/building/shared_house.iff\t1\thall\t[[0,[-2,0,4],[2,4,4]]]\n"]
    user.open(write(tmp_path, rooms, "building_cells.sdb", "building\tindex\tname\tneighbors\n"))
    user.tab.select(2)
    user.panel.enter.trigger()
    # The house is at (100, 200), facing east.
    assert user.shows_colour(LIGHT.text, (104, 201, 5))
