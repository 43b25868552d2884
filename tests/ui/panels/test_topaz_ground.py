"""The zone map over a floor at y = 0, with a deck 10 yalms over its middle."""

import numpy as np
import pytest

from tests.examples.navmesh import navmesh_bytes
from tests.games.topaz.dumps import mob
from tests.games.topaz.test_ground import checkout, square
from tests.ui.looking import coloured
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import current_theme


@pytest.fixture
def first_tab():
    return "topaz"


@pytest.fixture(autouse=True)
def zone(user, tmp_path):
    rows = mob(1, 5, 5), "(17186818,'Bat',1,-8,-10,-8,0)", mob(3, 30, 0), mob(4097, 6, 6)
    checkout(tmp_path, *rows, mesh=navmesh_bytes([square(0), square(-10, 20)]))
    user.open(tmp_path)
    settle(user.window)
    user.map.setFocus()


def dimmed(user):
    table = user.map.table(user.snapshot)
    return [row for row in range(3) if table.kind_of(row).fade]


def test_the_mesh_is_drawn_and_framed_when_it_comes(user):
    assert user.map.sees([(-50, -50, 0), (50, 50, 0)])
    assert not user.shows_colour(current_theme().canvas, (-41, 33, 0), within_px=0)
    assert user.shows_colour(current_theme().canvas, (-53, 33, 0), within_px=0)


def test_a_click_lands_on_the_storey_on_show_and_page_up_goes_to_a_smaller_y(user):
    user.click((-12, 12, 0))
    assert (user.numbers("server"), dimmed(user)) == ([-12, 0, 12], [1])
    user.keys("PgUp")
    assert (user.numbers("server"), dimmed(user)) == ([-12, -10, 12], [0])
    user.click((-40, 12, 0))
    assert dimmed(user) == []


def test_a_smaller_y_is_above_and_only_the_zones_rows_are_near(user):
    user.go_to("!pos 6 -2 6")
    assert "2 yalms above the navmesh" in user.window.desk.inspector.footing.words.text()
    assert user.snapshot.rows_here.shown.tolist() == [True, True, True, False]


def test_the_dial_has_no_ground(user):
    user.go_to("!pos 6 -2 6")
    user.panel.views.setCurrentIndex(0)
    settle(user.window)
    user.click((8, 7, 0))
    assert (user.snapshot.ground, user.numbers("server")) == (None, [8, -2, 7])


def test_from_nearby_the_mesh_has_a_line_along_its_edge(user):
    user.map.frame((-50, 33, 0), 20)
    settle(user.window)
    line = coloured(user.pixels(), current_theme().dim, 80)
    x, y = user.map.pixel_of((-50, 33)).astype(int)
    assert np.flatnonzero(line[y, x - 60 : x + 60])[[0, -1]] == pytest.approx([60, 60], abs=4)
