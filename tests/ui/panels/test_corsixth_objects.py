"""The example's object. Facing north, the engine takes (-1, -1) from its written numbers."""

import shutil

import pytest
from PySide6.QtCore import Qt

from tests.games.corsixth.building import EXAMPLE, sound_plan
from tests.ui.panels.test_corsixth import inspector_text
from viewer.model.tools import Tool

OBJECT = EXAMPLE.with_name("mood_mender.lua")


@pytest.fixture
def first_tab():
    return "corsixth"


@pytest.fixture
def path(user, tmp_path):
    user.open(copy := tmp_path.joinpath(shutil.copy(OBJECT, tmp_path)))
    return copy


def pixel(user, title, field, numbers):
    """Where an entry is in the grid with this title."""
    sheet = user.panel.sheet
    grid = next(grid for grid in sheet.grids if grid.title == title)
    return sheet.pixel_in(grid, next(e for e in grid.places if (e.field, e.numbers) == (field, numbers)))


def middle(lua_x, lua_y):
    return lua_x - 0.5, 0.5 - lua_y, 0


def test_a_click_in_any_grid_shows_the_shift(user, path):
    user.click_pixel(pixel(user, "east, as used", "use_position_secondary", (-1, 1)))
    assert (user.numbers("as written"), user.numbers("as used")) == ([-1, 1], [0, 2])
    assert "(-1, 1) − (-1, -1) = (0, 2)" in inspector_text(user)
    user.click_pixel(pixel(user, "north, as written", "handyman_position", (1, 1)))
    assert (user.numbers("as written"), user.numbers("as used")) == ([1, 1], [1, 1])
    assert "does not shift handyman_position" in inspector_text(user)


def test_positions_are_dragged_and_nudged_by_tiles_and_saved(user, path):
    user.window.model.hand.take(Tool.MOVE)
    start = pixel(user, "east, as used", "use_position", (0, -1))
    user.drag_pixels(start, pixel(user, "east, as used", "footprint", (0, 0)) + 4)
    assert (user.numbers("as written"), user.numbers("as used")) == ([0, 0], [1, 0])
    user.press(Qt.Key.Key_Left)
    assert "position-solid" in [problem.code for problem in user.snapshot.document.problems]
    user.keys("Ctrl+S")
    assert path.read_text() == OBJECT.read_text().replace("use_position = {0, -1}", "use_position = {-1, 0}")


def test_a_map_joins_the_object_which_is_dragged_over_it(user, path, tmp_path):
    user.open(sound_plan().save(tmp_path / "mine.map"))
    assert user.panel.objects.tile.texts == ["11", "15"]
    user.drag(middle(12, 15), middle(8, 14))
    assert user.panel.objects.tile.texts == ["7", "14"]
    user.drag(middle(7, 14), middle(6, 14))
    user.click_pixel(pixel(user, "north, as used", "use_position", (-1, 0)), user.panel.sheet)
    assert user.numbers("Lua world") == [6.5, 15.5]
    assert all(fact in inspector_text(user) for fact in ("(6, 14) (7, 14)", "(6, 14) is not buildable"))
    (red, green, _), (their_red, their_green, _) = (
        user.pixels()[tuple(user.map.pixel_of((x + 0.25, -13.75, 0))[::-1].astype(int))] for x in (5, 6)
    )
    assert red - green > 25 > their_red - their_green


def test_the_heliport_is_dragged_and_only_its_bytes_are_saved(user, tmp_path):
    plan = sound_plan()
    user.open(path := plan.save(tmp_path / "mine.map"))
    assert user.map.sees([(0, -128, 0), (128, 0, 0)])
    user.go_to("lua tile 25 17")
    user.window.model.hand.take(Tool.MOVE)
    user.drag(middle(25, 17), middle(22, 19))
    user.press(Qt.Key.Key_Down)
    user.keys("Ctrl+S")
    plan.heliports[0] = 19 * 128 + 21
    assert path.read_bytes() == plan.to_bytes()
