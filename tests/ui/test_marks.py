"""What a map points out is drawn at its place, tried on the first tab."""

import numpy as np
import pytest
from scipy.ndimage import binary_opening

from tests.games.swg.tables import HOUSE_ROWS, row
from tests.ui.looking import bearing_deg, box_of, box_round, changed_by, coloured, lies_on
from tests.ui.test_drawing import PLACE, look_at, terminal
from viewer.games.marks import Mark, Note
from viewer.geometry.pose import Pose
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import LIGHT, mixed

SPOT = np.array([120.0, 170, 0])
SPAWNS = "fltRadius|2|25|$|"


@pytest.fixture(autouse=True)
def bare_land(user, tmp_path):
    spawner = row(-2, template="object/tangible/ground_spawning/area_spawner.iff", at=(180, 0, 120), objvars=SPAWNS)
    look_at(user, tmp_path, [terminal(-1, 1000, 1000), spawner])


def test_a_hint_rings_its_place_or_points_its_way(user):
    ring = changed_by(user, lambda: user.tab.point_out([Mark(Pose(SPOT), "")]))
    assert box_of(ring & coloured(user.pixels(), LIGHT.warning)) == pytest.approx(
        box_round(user.map.pixel_of(SPOT), 14), abs=1.5
    )
    user.tab.point_out([Mark(Pose(SPOT).looking_at(PLACE), "", "good", is_heading=True)])
    arrow = np.argwhere(coloured(user.pixels(), LIGHT.good))[:, ::-1] - user.map.pixel_of(SPOT)
    # PLACE is 30 m east and 20 m south.
    assert bearing_deg(arrow.mean(axis=0)) == pytest.approx(123.7, abs=2)


def test_a_note_is_pinned_at_its_place(user):
    user.tab.annotate([Note("here", SPOT)], are_saved=True)
    assert box_of(coloured(user.pixels(), LIGHT.warning, 10))[:2] == pytest.approx(user.map.pixel_of(SPOT) - 4, abs=2)


def test_a_rubber_band_lies_between_its_corners(user):
    band = changed_by(user, lambda: user.box(SPOT, PLACE, lets_go=False))
    assert box_of(band) == pytest.approx(box_round(user.map.pixel_of([SPOT, PLACE])), abs=2)
    user.release()


def test_a_spawner_s_ring_has_its_radius(user):
    red, green, blue = np.moveaxis(user.pixels(), -1, 0)
    turns = np.radians([30, 120, 210, 300])
    for radius_m, is_drawn in ((25, True), (22, False), (28, False)):
        points = np.column_stack([180 + radius_m * np.cos(turns), 120 + radius_m * np.sin(turns)])
        assert lies_on((blue - green > 20) & (red > green), user.map.pixel_of(points), 1) == [is_drawn] * 4


def test_a_planet_is_ruled_every_2048_metres_and_the_probe_s_tile_is_tinted(user):
    user.map.frame((1024, 1024, 0), 5000)
    settle(user.window)
    pixels = user.pixels()
    tint = coloured(pixels, mixed(LIGHT.land, LIGHT.accent, 0.07), 3)
    assert box_of(binary_opening(tint, np.ones((5, 5)))) == pytest.approx(
        box_round(user.map.pixel_of([(0, 0), (2048, 2048)])), abs=2
    )
    rules = coloured(pixels, mixed(LIGHT.border, LIGHT.dim, 0.3), 4)
    places = user.map.pixel_of([(2048, -700), (-700, 2048), (1920, -700), (-700, 1920)])
    assert lies_on(rules, places, 1) == [True, True, False, False]


def test_a_row_in_a_building_shows_that_building_s_axes(user, tmp_path):
    """The house at (100, 200) faces east, so its z points east and its x south."""
    look_at(user, tmp_path / "inn", HOUSE_ROWS)
    user.tab.select(2)
    pixels, origin = user.pixels(), user.map.pixel_of((100, 200))
    assert lies_on(coloured(pixels, LIGHT.x, 60), origin + np.array([(0, 40), (0, -40)])) == [True, False]
    assert lies_on(coloured(pixels, LIGHT.z, 60), origin + np.array([(42, 0), (0, -40)])) == [True, False]
