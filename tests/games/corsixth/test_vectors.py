import numpy as np
import pytest

from tests.games.corsixth.tables import pair, table
from viewer.files.errors import InputError
from viewer.games.corsixth.frames import CLAMP, CPP, LUA, LUA_TILE, SCREEN, WINDOW
from viewer.games.corsixth.game_window import GameWindow
from viewer.games.corsixth.picking import cpp_from_screen_in_integers
from viewer.games.registry import frame_tree
from viewer.geometry.frames import COMPASS


def close(numbers):
    return pytest.approx(numbers, rel=0, abs=1e-9)


def convert(source, target, numbers, window=None):
    tree = frame_tree().extended([window.frame] if window else [])
    return tuple(tree.transform(target, source).points(numbers)[:2])


def pick(window, frame, numbers):
    """By way of `compass`, as a click goes."""
    return window.pick(frame_tree().extended([window.frame]).transform(COMPASS, frame).points(numbers))


def window_of(row):
    size = pair(row, "win", "wh") if "win_w" in row else (640, 480)
    return GameWindow(size, pair(row, "offset"), float(row.get("zoom", 1)), row.get("limit") != "0")


@pytest.mark.parametrize(
    ("name", "source", "given", "target", "wanted"),
    [
        ("cpp_world_to_screen", CPP, "cpp", SCREEN, "abs"),
        ("cpp_screen_to_world", SCREEN, "abs", CPP, "cpp"),
        ("map_world_to_screen", LUA, "lua", SCREEN, "abs"),
        ("map_screen_to_world", SCREEN, "abs", LUA, "unclamped"),
    ],
)
def test_the_fixed_frames_agree_with_the_engine(reference, name, source, given, target, wanted):
    for row in table(reference, f"vectors/{name}"):
        assert convert(source.name, target.name, pair(row, given)) == close(pair(row, wanted)), row


def test_the_integer_form_goes_wrong_as_the_engines_does(reference):
    for row in table(reference, "vectors/cpp_screen_to_world"):
        assert tuple(cpp_from_screen_in_integers(pair(row, "abs"))) == pair(row, "int_version"), row


@pytest.mark.parametrize("window", [GameWindow(), GameWindow(offset=(-432, 1396), zoom=0.333)])
def test_an_absolute_pixel_picks_the_engines_tile(reference, window):
    for row in table(reference, "vectors/map_screen_to_world"):
        lua = pick(window, SCREEN.name, pair(row, "abs")).lua
        assert tuple(CLAMP(lua)) == close(pair(row, "lua")), row
        assert tuple(LUA_TILE(lua)) == pair(row, "tile"), row


def test_a_window_pixel_picks_the_engines_tile_to_the_last_bit(reference):
    for row in table(reference, "vectors/ui_screen_to_world"):
        lua = pick(window_of(row), WINDOW, pair(row, "win")).lua
        assert tuple(CLAMP(lua)) == pair(row, "lua"), row
        assert tuple(LUA_TILE(lua)) == pair(row, "tile"), row


def test_world_to_window_agrees_with_the_engine(reference):
    for row in table(reference, "vectors/ui_world_to_screen"):
        assert convert(LUA.name, WINDOW, pair(row, "lua"), window_of(row)) == close(pair(row, "win")), row


def test_the_window_starts_where_the_engines_does(reference):
    for row in table(reference, "vectors/ui_start_view"):
        window = GameWindow(pair(row, "win", "wh"), zoom=3).started_on(pair(row, "camera_lua"))
        assert (window.offset, window.zoom) == (pair(row, "offset"), 1), row
        assert window.smallest_zoom == close(float(row["min_zoom"]))


def test_scrolling_agrees_and_is_within_a_pixel_where_the_limit_acts(reference):
    errors = []
    for row in table(reference, "vectors/ui_scroll"):
        after = window_of(row).scrolled(pair(row, "d"))
        errors.append(np.abs(np.subtract(after.offset, pair(row, "new_offset"))).max())
        was_stopped = np.abs(np.add(pair(row, "offset"), pair(row, "d")) - pair(row, "new_offset")).max() > 0.5
        assert errors[-1] <= was_stopped, row
    assert np.count_nonzero(errors) <= 1


def test_zooming_agrees_with_the_engine_and_is_refused_where_it_refuses(reference):
    for row in table(reference, "vectors/ui_set_zoom"):
        arguments = float(row["requested_zoom"]), pair(row, "cursor")
        if row["accepted"] == "0":
            with pytest.raises(InputError, match="refuses"):
                window_of(row).zoomed(*arguments)
        else:
            after = window_of(row).zoomed(*arguments)
            assert (after.zoom, after.offset) == (float(row["new_zoom"]), pair(row, "new_offset")), row


def test_an_edge_goes_to_the_tile_that_the_engines_rounding_gives_it():
    window, tipped = GameWindow(offset=(-320, 160), zoom=1.1), 0
    for x, y in ((352 + 2 * step, step) for step in range(400)):
        down, across = (160 + y / 1.1) / 32 + 1, (-320 + x / 1.1) / 64
        found = pick(window, WINDOW, (x, y))
        assert tuple(LUA_TILE(found.lua)) == ((down + across) // 1, (down - across) // 1)
        # All these pixels lie on the line y = 6.
        assert found.tipped == (down - across < 6)
        tipped += found.tipped
    assert tipped


def test_a_typed_world_position_on_an_edge_stays_in_its_tile():
    for tenth in range(1, 1270, 7):
        assert LUA_TILE(pick(GameWindow(), LUA.name, (1.013 + tenth / 10, 52)).lua)[1] == 52


def test_a_larger_window_raises_the_zoom_to_the_smallest_that_fills_it():
    assert GameWindow(zoom=0.2).resized((1920, 1080)).zoom == close(0.499046875)
    with pytest.raises(InputError, match="100 to 16384"):
        GameWindow().resized((0, 480))
