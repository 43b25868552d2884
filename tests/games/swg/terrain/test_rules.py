"""Each rule on a small planet of its own, against values worked out by hand. Spots with even numbers are posts."""

from concurrent.futures import ThreadPoolExecutor
from math import nan, pi

import numpy as np
import pytest
from pytest import approx

from tests.examples import terrain as t
from tests.games.swg.terrain.ground import FOLDER, heights, materials, planet, under
from viewer.games.swg.terrain.flattening import Flattening
from viewer.games.swg.terrain.lay_file import read_flattening
from viewer.geometry.surface import NO_PART

SAND, ROCK, MUD = map(t.Material, ["sand", "rock", "mud"])
SQUARE = [(0, 0), (40, 0), (40, 40), (0, 40)]
# From x = 0 to 100, the height is x.
RAMP = t.layer(t.strip([(100, -500), (100, 500)], 100, 1, t.LINEAR), t.height(100))
HILLS = t.layer(t.noise(t.Fractal(7, 40, 3), 50))


@pytest.mark.parametrize(
    ("boundary", "shares"),
    [
        (t.circle(0, 0, 20, 0.5, t.LINEAR), {(10, 0): 1, (0, 16): 0.48, (20, 2): 0}),
        (t.circle(0, 0, 20), {(20, 0): 1, (16, 14): 0}),
        (t.rectangle(40, 80, 0, 0, 0.5, t.LINEAR), {(4, 40): 0.4, (20, 78): 0.2, (20, 20): 1, (42, 40): 0}),
        (t.rectangle(0, 0, 40, 80, 0.5, t.SQUARED), {(4, 40): 0.16}),
        (t.rectangle(0, 0, 40, 80, 0.5, t.ROOT), {(4, 40): 0.4**0.5}),
        (t.rectangle(0, 0, 40, 80, 0.5, t.SMOOTH), {(4, 40): 0.352}),
        (t.rectangle(0, 0, 40, 80), {(0, 0): 1, (40, 80): 1, (-2, 0): 0}),
        (t.polygon(SQUARE, 10, t.LINEAR), {(4, 20): 0.4, (20, 20): 1, (-2, 20): 0}),
        (t.polygon(SQUARE), {(0, 0): 1, (40, 20): 0, (20, 40): 0}),
        (t.polygon([]), {(0, 0): 0}),
        (t.strip([(0, 0), (0, 0), (40, 0)], 20, 0.5, t.LINEAR), {(20, -8): 1, (20, 16): 0.4, (56, 0): 0.4, (0, 20): 0}),
    ],
)
def test_a_boundary_fades_at_its_edge(boundary, shares):
    assert heights(planet(t.layer(boundary, t.height(1))), *shares) == approx(list(shares.values()), abs=1e-6)


@pytest.mark.parametrize(("operation", "expected"), [(t.REPLACE, 7), (t.ADD, 12), (t.SUBTRACT, 8), (t.MULTIPLY, 25)])
def test_an_operation_applies_by_the_amount(operation, expected):
    half = t.layer(t.rectangle(-10, -20, 30, 20, 1, t.LINEAR), t.height(4, operation))
    assert heights(planet(t.layer(t.height(10)), half), (0, 0)) == [expected]


def test_terraces_flatten_the_foot_of_each_step_also_below_zero():
    terrain = planet(RAMP, t.layer(t.height(40, t.SUBTRACT), t.terraces(20, 0.5), t.terraces(0, 0.5)))
    assert heights(terrain, (4, 0), (16, 0), (48, 0), (56, 0)) == approx([-40, -28, 0, 12], abs=1e-4)


def test_affectors_precede_sublayers_and_filters_see_the_height_before_both():
    mixed = t.layer(t.layer(t.height(3, t.MULTIPLY)), t.height(5), t.where_height(-1, 1))
    assert heights(planet(mixed), (0, 0)) == [15]


def test_inverted_filters_do_not_reach_outside_the_boundaries():
    items = t.rectangle(0, -9, 60, 9), t.where_height(15, 35), t.where_height(25, 45), t.height(-1)
    terrain = planet(RAMP, t.layer(*items, invert_filters=True))
    assert heights(terrain, (10, 0), (20, 0), (30, 0), (40, 0), (70, 0)) == approx([-1, -1, 30, -1, 70], abs=1e-4)


def test_inverted_boundaries_apply_outside():
    terrain = planet(t.layer(t.circle(0, 0, 9), t.height(1), invert_boundaries=True))
    assert heights(terrain, (0, 0), (8000, 0)) == [0, 1]


@pytest.mark.parametrize(("active", "expected"), [(False, 5), (True, 0)])
def test_a_layer_of_only_layers_ignores_its_invert_flags(active, expected):
    plants = t.item("AFSC", "0004", active=active)
    assert heights(planet(t.layer(plants, t.layer(t.height(5)), invert_boundaries=True)), (0, 0)) == [expected]


def test_an_inactive_layer_is_dropped_with_its_water():
    terrain = planet(t.layer(t.layer(t.rectangle(-9, -9, 9, 9, water=3), t.height(5)), active=False))
    assert heights(terrain, (0, 0)) == [0]
    assert np.isnan(terrain.water(np.zeros((1, 2)))).all()


def test_fractal_rules_reshape_the_same_noise():
    def values(rule):
        return np.array(
            heights(planet(t.layer(t.noise(t.Fractal(3, 7, 1, rule), 1))), *np.arange(0, 80, 2).reshape(-1, 2))
        )

    noise = 2 * values(t.PLAIN) - 1
    assert noise.min() < -0.1 < 0.1 < noise.max()
    shapes = [1 - abs(noise), abs(noise), 1 - noise.clip(0), noise.clip(0)]
    for rule, expected in zip([t.RIDGES, t.BILLOWS, t.CLAMPED_RIDGES, t.CLAMPED_BILLOWS], shapes, strict=True):
        assert values(rule) == approx(expected, abs=1e-6)


@pytest.mark.parametrize("top_row_first", [False, True])
def test_a_bitmap_is_stretched_over_its_layers_boundaries(top_row_first):
    rows = [[0, 102], [204, 255]]
    picture = t.tga(rows[::-1] if top_row_first else rows, top_row_first)
    layer = t.layer(t.rectangle(0, 0, 40, 80), t.where_bitmap("terrain\\Hill.tga", lift=0.1), t.height(100))
    terrain = planet(layer, files={"hill.tga": picture})
    assert heights(terrain, (0, 0), (10, 0), (30, 0), (0, 20), (40, 80)) == approx([10, 30, 50, 50, 99.999], abs=1e-3)


@pytest.mark.parametrize(("fixed", "verge"), [(False, 5), (True, 10)])
@pytest.mark.parametrize("line", [[(0, 10, 0), (0, 30, 100)], [(0, 30, 100), (0, 10, 0)]])
def test_a_road_climbs_between_its_points(line, fixed, verge):
    terrain = planet(t.layer(t.road(line, 32, ROCK, 0.5, 0.5, t.LINEAR, fixed)))
    assert heights(terrain, (4, 50), (12, 50), (16, 50), (0, -4), (0, 104)) == approx([20, verge, 0, 10, 30])
    assert materials(terrain, (8, 50), (10, 50)) == ["rock", ""]


def test_a_river_has_a_bed_and_banks_within_its_wandering_width():
    # 137 m from its start it has 0.431374 of its width.
    terrain = planet(t.layer(t.river([(-137, 0, 0), (-50, 0, 0), (90, 0, 0)], 200, 6, SAND, MUD, 0.5)))
    spots = (0, 20), (0, 30), (0, 44)
    assert heights(terrain, *spots) == approx([-6, -6 + 6 * (30 / 43.1374) ** 2, 0], abs=1e-3)
    assert materials(terrain, *spots) == ["mud", "sand", ""]


def test_the_ground_is_triangles_that_meet_at_the_centre_of_a_square():
    terrain = planet(t.layer(t.circle(2, 2, 0.5), t.height(8)), t.layer(t.circle(4, 4, 0.5), t.height(4)))
    assert heights(terrain, (2, 2), (3, 2), (3, 2.5), (3, 3), (2.5, 3.5), (1, 1.5)) == [8, 4, 5, 6, 3, 4]


def test_a_hole_takes_the_square_north_east_of_its_post():
    terrain = planet(t.layer(t.circle(0, 0, 2.5), t.hole()))
    spots = np.array([(0.1, 0.1), (3.9, 3.9), (-0.1, 1), (4.1, 1)])
    assert heights(terrain, *spots) == approx([nan, nan, 0, 0], nan_ok=True)
    assert terrain.floors(spots).spot.tolist() == [2, 3]


def test_there_is_nothing_off_the_map():
    terrain, spots = planet(width=4096, sea=2), np.array([(2048, -2048), (2049, 0), (nan, 0), (0, 1e300)])
    assert under(terrain, spots)[1].tolist() == [0, NO_PART, NO_PART, NO_PART]
    assert terrain.water(spots) == approx([2, nan, nan, nan], nan_ok=True)
    relief = terrain.relief(np.array([-3000.0, 0, 3000]), np.array([0.0]))
    assert relief.part.tolist() == [[NO_PART, 0, NO_PART]]
    assert relief.water[0] == approx([nan, 2, nan], nan_ok=True)
    assert [corner.tolist() for corner in terrain.bounds] == [[-2048, -2048], [2048, 2048]]
    assert heights(terrain) == []


def test_water_is_the_highest_table_whatever_its_layer_says():
    pools = t.layer(t.rectangle(0, 0, 20, 20, water=5), t.polygon(SQUARE, water=3, lava=True))
    terrain = planet(t.layer(t.circle(900, 900, 1), pools), sea=-1)
    spots = np.array([(10.0, 10), (30, 30), (50, 50)])
    assert terrain.water(spots).tolist() == [5, 3, -1]
    assert terrain.is_lava(spots).tolist() == [False, True, False]


def test_materials_go_by_threshold_slope_and_what_is_there():
    terrain = planet(
        RAMP,
        t.layer(t.paint(SAND)),
        t.layer(t.where_slope(40, 50), t.paint(ROCK)),
        t.layer(t.rectangle(-100, 100, 100, 300, 1, t.LINEAR), t.paint(MUD, 0.4, over=ROCK)),
        t.layer(t.where_material(MUD), t.circle(80, 200, 50), t.paint(SAND)),
    )
    spots = (-50, 0), (20, 0), (20, 120), (20, 200), (-20, 200), (50, 200)
    assert materials(terrain, *spots) == ["sand", "rock", "rock", "mud", "sand", "sand"]
    for xs in (np.arange(-20.0, 21, 10), np.arange(-20, 20.1, 0.5)):
        part = terrain.relief(xs, np.array([0.0, 0.5])).part
        assert [terrain.part_name(each) for each in part[0, [0, -1]]] == ["sand", "rock"]


def test_a_close_relief_is_the_ground_itself():
    terrain = planet(HILLS, t.layer(t.circle(0, 0, 1), t.hole()))
    xs, zs = np.arange(-6, 8.1, 0.5), np.arange(-5.3, 6, 0.7)
    expected = under(terrain, np.stack(np.meshgrid(xs, zs), axis=-1))[0]
    assert np.isnan(expected).any()
    assert terrain.relief(xs, zs).y.ravel() == approx(expected, abs=1e-4, nan_ok=True)


def test_a_relief_leaves_out_what_is_above_a_ceiling():
    relief = planet(RAMP).relief(np.array([20.0, 40]), np.array([0.0]), ceiling=30)
    assert relief.y[0] == approx([20, nan], nan_ok=True)


def test_threads_share_a_terrain():
    terrain, grids = planet(HILLS), [np.arange(start, start + 400.0, 4) for start in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda grid: terrain.relief(grid, grid).y, grids))
    assert np.array_equal(together, [terrain.relief(grid, grid).y for grid in grids])


def building(boundary, x, z, yaw_rad=0):
    data = t.lay(t.layer(boundary, t.height(999), t.paint(MUD)))
    return Flattening(read_flattening(data, FOLDER / "test.lay", None), x, z, yaw_rad)


def test_a_building_levels_the_ground_as_earlier_ones_left_it():
    bare, yard = planet(RAMP, t.layer(t.paint(SAND)), t.layer(t.circle(0, 0, 1), t.paint(ROCK))), t.circle(70, 70, 11)
    terrain = bare.flattened([building(yard, 31, 0), building(yard, nan, 0), building(yard, 40, 0)])
    assert heights(terrain, (22, 0), (50, 0), (52, 0)) == approx([31, 31, 52], abs=1e-4)
    assert materials(terrain, (30, 0)) == ["sand"]
    assert heights(bare.flattened([]), (22, 0)) == approx([22], abs=1e-4)


def test_a_rectangle_turns_with_its_building():
    terrain = planet(RAMP).flattened([building(t.rectangle(-3, 0, 3, 30), 50, 0, pi / 4)])
    assert heights(terrain, (60, 10), (40, 10), (60, -10), (40, -10)) == approx([50, 40, 60, 40], abs=1e-4)


def test_a_building_spreads_the_doubt_at_its_origin():
    bare = planet(t.layer(t.rectangle(0, 0, 40, 40), t.where_bitmap("terrain/gone.tga"), t.height(9)))
    spots = np.array([(60.0, 20), (90, 20)])
    assert not bare.in_doubt(spots).any()
    assert bare.flattened([building(t.circle(0, 0, 32), 38, 20)]).in_doubt(spots).tolist() == [True, False]
