"""What lies over the example map. Its window shows 640 by 480 pixels from (-320, 192)."""

import numpy as np
import pytest

from tests.games.corsixth.building import EXAMPLE
from tests.ui.looking import changed_by, coloured, lies_on
from tests.ui.panels.test_corsixth import at_screen
from tests.ui.panels.test_corsixth_objects import middle
from viewer.model.tools import Tool
from viewer.rows.problems import Problem, Severity
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import LIGHT, mixed

SOLID, STANDING = (LIGHT.dim, 0.55), (LIGHT.category(1), 0.28)


@pytest.fixture
def first_tab():
    return "corsixth"


def at_cpp(user, *places, view=None):
    return (view or user.map).pixel_of([(x, -y, 0) for x, y in places])


def test_the_game_window_and_the_origin_are_where_the_screen_has_them(user):
    pixels = user.pixels()
    on_frame = [(-320, 250), (320, 620), (-200, 672), (250, 192)]
    places = user.map.pixel_of([at_screen(*pixel) for pixel in (*on_frame, (-300, 250), (250, 212))])
    assert lies_on(coloured(pixels, LIGHT.category(2)), places, 1) == [True] * 4 + [False] * 2
    for colour, place in ((LIGHT.text, (0, 0)), (LIGHT.x, (0.7, 0)), (LIGHT.y, (0, 0.7))):
        assert all(lies_on(coloured(pixels, colour, 50), at_cpp(user, place), 1))


def test_a_tile_s_number_has_its_dot_in_the_middle_of_that_tile(user):
    dots = coloured(user.pixels(), LIGHT.text, 70)
    assert all(lies_on(dots, user.map.pixel_of([middle(5, 1), middle(17, 1), middle(9, 21)]), 1))


def test_tiles_are_ruled_along_whole_numbers(user):
    user.map.frame((3, -3, 0), 200)
    settle(user.window)
    pixels = user.pixels()
    x, y = at_cpp(user, (2.8, 2.2)).astype(int)[0]
    is_not_ground = np.abs(pixels - pixels[y, x]).max(axis=-1) > 10
    places = at_cpp(user, (3, 2.2), (2.8, 2), (2.85, 2.15), (3.15, 1.85))
    assert lies_on(is_not_ground, places, 1) == [True, True, False, False]


def test_from_above_a_door_lies_on_the_north_edge_of_its_tiles(user):
    """The example's entrance is Lua tiles (11, 18) and (12, 18), facing north."""
    user.map.frame((11, -17, 0), 150)
    settle(user.window)
    doors = coloured(user.pixels((view := user.panel.top_down).viewport()), LIGHT.category(1))
    places = at_cpp(user, (10.2, 17), (11.8, 17), (10.2, 18), (12.5, 17), view=view)
    assert lies_on(doors, places, 1) == [True, True, False, False]


def test_a_problem_outlines_its_tile_and_the_tape_tints_the_tiles_that_it_spans(user):
    user.map.frame((4, -4, 0), 300)
    user.click(middle(7, 7))
    user.tab.problem = Problem(Severity.ERROR, "made-up", "", EXAMPLE, points=np.array([middle(4, 3)]))
    sides = at_cpp(user, (3.5, 2), (4, 2.5), (3.5, 3), (3, 2.5), (4.5, 2))
    assert lies_on(coloured(user.pixels(), LIGHT.error), sides) == [True] * 4 + [False]
    user.tab.hand.take(Tool.MEASURE)
    tinted = changed_by(user, lambda: user.drag(middle(2, 3), middle(4, 6)))
    places = at_cpp(user, (3.9, 2.1), (1.1, 5.9), (1.1, 3.5), (4.2, 2.1), (0.8, 5.9), (2, 1.8))
    assert lies_on(tinted, places, 0) == [True] * 3 + [False] * 3


def test_the_sheet_fills_each_written_tile_and_marks_what_is_clicked(user):
    user.open(EXAMPLE.with_name("mood_mender.lua"))
    sheet = user.panel.sheet
    grid = next(grid for grid in sheet.grids if grid.title == "north, as written")
    place = {entry: sheet.pixel_in(grid, entry) for entry in grid.places}
    tiles = {entry.numbers: entry for entry in grid.footprint.tiles}
    # A step of one tile is half a diamond's width and half its height.
    right, down = place[tiles[0, 0]] - place[tiles[-1, 0]]
    corners = np.array([(right, 0), (-right, 0), (0, down), (0, -down)])
    pixels = user.pixels()
    for tile in (tile for tile in tiles.values() if {"only_side", "optional"}.isdisjoint(tile.marks)):
        fill = mixed(LIGHT.canvas, mixed(LIGHT.land, *(SOLID if tile.is_solid else STANDING)), 0.92)
        assert all(lies_on(coloured(pixels, fill, 4), place[tile] + 0.6 * corners, 0)), tile.numbers
    assert all(lies_on(coloured(pixels, LIGHT.text), place[tiles[0, 0]] + corners))
    use = next(entry for entry in grid.places if entry.field == "use_position")
    assert all(lies_on(coloured(pixels, LIGHT.text), place[use] + [(5.5, 0), (-5.5, 0)], 0))
    user.click_pixel(place[tiles[-1, 0]] + 0.6 * corners[0])
    assert all(lies_on(coloured(user.pixels(), LIGHT.probe), place[tiles[-1, 0]] + corners))
