"""The dial against the wiki's rule: a rotation counts 256ths of a turn, clockwise from east."""

import numpy as np
import pytest

from tests.games.topaz.dumps import MOBS_YAML, REGIONS_YAML, write
from tests.ui.looking import coloured, lies_on
from tests.ui.panels.test_topaz import AT_A, AT_B
from viewer.ui.shell.application import settle
from viewer.ui.widgets.theme import LIGHT, mixed


@pytest.fixture
def first_tab():
    return "topaz"


def out_from(user, centre, steps, radius_px):
    turns = np.asarray(steps) * 2 * np.pi / 256
    return user.map.pixel_of(centre) + radius_px * np.stack([np.cos(turns), np.sin(turns)], axis=-1)


def test_each_arrow_points_along_its_rotation_and_the_turn_leads_from_a_s_to_b(user):
    pixels, ring_px = user.pixels(), user.map.ring_px
    pink, blue = coloured(pixels, LIGHT.probe, 60), coloured(pixels, LIGHT.accent, 60)
    assert lies_on(pink, out_from(user, AT_A, [8, 4, 12], 0.7 * ring_px)) == [True, False, False]
    assert lies_on(blue, out_from(user, AT_B, [56, 36, 76], 25)) == [True, False, False]
    assert all(
        lies_on(pink, out_from(user, AT_A, [60, 100], 7), 0) + lies_on(blue, out_from(user, AT_B, [0, 128], 7), 0)
    )
    # B is at 164, which is 100 steps to the left of 8.
    assert lies_on(pink, out_from(user, AT_A, [250, 210, 175, 150, 60], 0.36 * ring_px)) == [True] * 3 + [False] * 2


def test_the_world_angle_is_marked_on_the_ring_and_joins_the_two(user):
    pixels, ring_px = user.pixels(), user.map.ring_px
    assert lies_on(coloured(pixels, LIGHT.text), out_from(user, AT_A, [164, 36, 92], ring_px), 0) == [
        True,
        False,
        False,
    ]
    assert all(lies_on(coloured(pixels, LIGHT.text, 90), user.map.pixel_of((AT_A + AT_B) / 2), 1))
    assert all(lies_on(pixels.max(axis=-1) < 205, out_from(user, AT_A, range(0, 256, 64), ring_px - 8), 1))


def test_the_arcs_part_at_32_and_96_steps_and_that_which_holds_b_is_strong(user):
    pixels, arcs = user.pixels(), {"front": (3, 0.11), "beside": (0, 0.11), "behind": (2, 0.3)}
    for offset, name in (
        (30, "front"),
        (34, "beside"),
        (94, "beside"),
        (98, "behind"),
        (-30, "front"),
        (-34, "beside"),
    ):
        tint = coloured(pixels, mixed(LIGHT.land, LIGHT.category(arcs[name][0]), arcs[name][1]), 5)
        assert all(lies_on(tint, out_from(user, AT_A, 8 + offset, 0.9 * user.map.ring_px), 1)), offset


def test_a_region_is_tinted_up_to_its_outline_and_not_in_its_hole(user, tmp_path):
    write(tmp_path, MOBS_YAML, "mobs.yaml")
    write(tmp_path, REGIONS_YAML, "regions.yaml")
    user.open(tmp_path)
    user.map.frame((30, 30, 0), 40)
    is_tinted = ~coloured(user.pixels(), LIGHT.land, 12)
    inside = [(20.4, 39.5), (39.5, 20.4), (27.6, 24.4), (34.4, 24.4)]
    outside = [(19.5, 38.5), (40.4, 21.5), (28.4, 24.4), (33.6, 26.6)]
    assert lies_on(is_tinted, user.map.pixel_of(inside + outside), 0) == [True] * 4 + [False] * 4


def test_the_side_view_s_line_goes_across_the_map_through_the_probe(user):
    user.panel.control.configure(on_map=True)
    user.map.setFocus()
    user.keys("V")
    user.click_pixel(user.map.size_px / 3)
    settle(user.window)
    red, green, _ = np.moveaxis(user.pixels(), -1, 0)
    assert (red - green > 25).sum(axis=1).argmax() == pytest.approx(
        user.map.pixel_of(user.snapshot.probe.position)[1], abs=1.5
    )


def test_on_the_zone_map_a_and_b_are_tied_to_their_places(user):
    user.panel.control.configure(on_map=True)
    user.map.frame((AT_A + AT_B) / 2, 20)
    user.click(AT_A + 5)
    blue = coloured(user.pixels(), LIGHT.accent, 60)
    along_its_line = user.map.pixel_of(AT_B) + np.array([(1, -1), (8, -8), (25, -25), (-8, 8)])
    assert lies_on(blue, along_its_line, 1) == [True, True, True, False]
