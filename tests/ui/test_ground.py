"""Ground under the rows, on a game of the tests' own: a slope with a deck over part of it."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFileDialog

from tests import sixth_game
from viewer.games.ground import GroundFinder
from viewer.games.inspector import Inspector
from viewer.games.surroundings import at_this_spot
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.ground import Ground
from viewer.geometry.transform import Transform
from viewer.geometry.triangle_surface import TriangleSurface
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme

WORLD = Frame("camp.world", Transform("camp.world", COMPASS, [[1, 0, 0], [0, 0, 1], [0, 1, 0]]), "world")


def quad(west, east, height_of):
    corners = [(x, height_of(x), z) for x, z in ((west, -50), (east, -50), (east, 50), (west, 50))]
    return [corners[:3], [corners[0], *corners[2:]]]


# The slope is at y = x / 10, and from x = 60 to 80 there is a deck over it at y = 20.
TRIANGLES = np.array([*quad(0, 100, lambda x: x / 10), *quad(60, 80, lambda x: 20)], float)
SURFACE = TriangleSurface(TRIANGLES, np.array([0, 0, 1, 1]), names=("the slope", "the deck"))


class Finder(GroundFinder):
    gain, folder_hint, suffixes = "the slope", "the folder named ground", ()

    def find(self, document, source, folder):
        return SURFACE if folder and folder.name == "ground" else None

    def surface_in(self, file, source):
        return SURFACE


class Grounded(Inspector):
    def surface(self, snapshot):
        return snapshot.document.ground


@pytest.fixture
def first_tab():
    return "camp"


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Its files give x and the height, so its rows stand along z = 0."""
    monkeypatch.setattr(sixth_game, "WORLD", WORLD)
    (example := tmp_path / "example.camp").write_text("7 tent 0 0\n")
    game = sixth_game.Camping(example)
    game.coordinates, game.ground, game.inspector = replace(game.coordinates, frames=(WORLD,)), Finder(), Grounded()
    return [game]


@pytest.fixture
def path(user, tmp_path, monkeypatch):
    (path := tmp_path / "my.camp").write_text("1 lamp 10 3\n2 flag 90 9\n")
    user.open(path)
    settle(user.window)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "ground"))
    assert user.window.desk.problems.find_ground.text() == "No ground found. Show the slope…"
    user.click_on(user.window.desk.problems.find_ground)
    user.map.frame([(-20, -60, 0), (120, 60, 0)])
    user.map.setFocus()
    settle(user.window)
    return path


def text(user):
    return next(iter(user.snapshot.document.texts.values())).text


def test_the_ground_is_drawn_where_it_is_and_nowhere_else(user, path):
    assert user.shows_colour(current_theme().canvas, (-10, 31, 0), within_px=0)
    assert not user.shows_colour(current_theme().canvas, (41, 31, 0), within_px=0)


def test_its_folder_is_asked_for_only_once(user, path):
    user.open(path)
    settle(user.window)
    assert user.snapshot.ground is not None
    assert not user.window.desk.problems.find_ground.isVisible()


def test_a_click_lands_on_the_ground_and_the_cursor_reads_it_out(user, path):
    user.click((40, 30, 0))
    assert user.numbers("world") == [40, 4, 30]
    user.hover((70, 30, 0))
    assert user.window.status.readout.text().startswith("y 20.00 on the deck")


def test_storeys_are_stepped_through_and_clicks_keep_to_the_one_on_show(user, path):
    user.click((70, 30, 0))
    user.keys("PgDown")
    assert user.numbers("world") == [70, 7, 30]
    user.click((64, -30, 0))
    assert user.numbers("world") == [64, 6.4, -30]
    user.window.desk.inspector.footing.up.click()
    assert user.numbers("world") == [64, 20, -30]


def test_a_drag_keeps_the_height_above_the_ground_also_under_a_deck(user, path):
    user.click((10, 0, 0))
    assert "2 m above the slope, which is at y 1.00" in user.window.desk.inspector.footing.words.text()
    user.keys("M")
    user.drag((10, 0, 0), (70, 0, 0))
    assert text(user) == "1 lamp 70 9\n2 flag 90 9\n"


def test_put_on_the_ground_is_one_step(user, path):
    user.click((10, 0, 0))
    user.keys("G")
    assert (text(user), user.tab.undo_stack.count()) == ("1 lamp 10 1\n2 flag 90 9\n", 1)


def test_at_this_spot_lists_floors_and_near_rows_from_the_top_down(user, path):
    user.go_to("13 1.3 0")
    assert at_this_spot(user.snapshot).rows == (("y 3.00", "lamp, 3 m away"), ("y 1.30", "the slope"))


def test_the_side_view_cuts_along_the_tape_and_a_click_there_selects_a_row(user, path):
    user.keys("V", "R")
    settle(user.window)
    user.drag((5, 0, 0), (95, 0, 0))
    settle(user.window)
    side = user.window.desk.side_view
    picture = user.pixels(side.viewport())

    def has(colour, distance, y):
        column, line = map(round, side.pixel_of((distance, y)).toTuple())
        return (np.abs(picture[line - 1 : line + 2, column] - QColor(colour).getRgb()[:3]).max(axis=1) < 40).any()

    floor = current_theme().text
    assert [has(floor, 35, 4), has(floor, 65, 7), has(floor, 65, 20), has(floor, 35, 20)] == [True, True, True, False]
    assert has(current_theme().category(0), 85, 9)
    user.click_on(side.viewport(), side.pixel_of((85, 9)).toTuple())
    assert user.window.desk.inspector.title.text() == "flag"


def test_where_every_floor_is_over_the_storey_on_show_a_click_takes_the_one_that_is_drawn():
    ground = Ground(SURFACE, WORLD.link)
    assert ground.landed(np.array([70.0, 0, 0]), level=1).tolist() == [70, 0, 20]
    assert ground.landed(np.array([70.0, 0, 0]), level=16) == pytest.approx([70, 0, 7])


def test_a_drag_that_ends_off_the_ground_keeps_the_height_that_it_began_with(user, path):
    user.keys("M")
    user.drag((10, 0, 0), (110, 0, 0))
    assert text(user) == "1 lamp 110 3\n2 flag 90 9\n"


def test_a_wrong_folder_leaves_the_right_one_in_use(user, path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path.parent))
    user.window.commands.choose_ground.trigger()
    settle(user.window)
    assert "holds no ground" in user.message()
    user.open(path)
    settle(user.window)
    assert user.snapshot.ground is not None


def test_ground_is_read_again_when_its_file_changes(user, path, qtbot, monkeypatch):
    def find(document, source, folder):
        return SURFACE if source.read(file) == b"whole" else None

    (file := path.with_name("slope.bin")).write_bytes(b"cut")
    monkeypatch.setattr(user.tab.game.ground, "find", find)
    user.open(path)
    settle(user.window)
    assert user.snapshot.ground is None
    file.write_bytes(b"whole")
    qtbot.waitUntil(lambda: user.snapshot.ground is not None)
