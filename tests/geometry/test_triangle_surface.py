import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from viewer.geometry.box_grid import BoxGrid
from viewer.geometry.in_plan import outer_rings
from viewer.geometry.surface import NO_PART
from viewer.geometry.triangle_surface import Segments, TriangleSurface

NAN = np.nan


def slab(low_x, high_x, y, east_y=None):
    """Two triangles, wound opposite ways, from z = 0 to 10."""
    east_y = y if east_y is None else east_y
    a, b, c, d = (low_x, y, 0), (high_x, east_y, 0), (high_x, east_y, 10), (low_x, y, 10)
    return [[a, b, c], [a, d, c]]


def house(**rules):
    """Part 1 at y = 0 with part 2 over it at 6, and to their east part 3, a ramp from 0 to 6."""
    triangles = np.array(slab(0, 10, 6) + slab(0, 10, 0) + slab(10, 22, 0, 6), float)
    return TriangleSurface(triangles, np.array([2, 2, 1, 1, 3, 3]), **rules)


def sides(*spots):
    points = np.insert(np.array(spots, float), 1, 0, axis=1)
    return np.stack([points[:-1], points[1:]], axis=1)


def test_floors_come_by_spot_and_height_and_once_on_a_shared_edge():
    floors = house().floors(np.array([[16, 2], [30, 5], [5, 5], [22, 10]], float))
    assert (floors.spot.tolist(), floors.part.tolist()) == ([0, 2, 2, 3], [3, 1, 2, 3])
    assert_allclose(floors.y, [3, 0, 6, 6])


@pytest.mark.parametrize(
    ("rules", "parts"),
    [({}, [1, 1, 2, 2, 2, 2]), ({"up": -1}, [1, 1, 2, 2, 2, 1]), ({"step_up": 0.5}, [1, 1, 1, 2, 2, 2])],
)
def test_a_thing_stands_on_the_floor_that_the_rule_gives(rules, parts):
    points = np.array([(3, y, 4) for y in (-9, 2.9, 5.4, 5.6, 1e300, NAN)])
    y, part = house(**rules).under(points)
    assert part.tolist() == parts
    assert_allclose(y, [0 if each == 1 else 6 for each in parts])


@pytest.mark.parametrize("wild", [NAN, np.inf, -1e308, 1e30])
def test_nothing_is_at_a_wild_place(wild):
    surface, points = house(), np.array([[wild, 0, 5], [5, wild, wild]])
    assert surface.under(points)[1].tolist() == [NO_PART] * 2
    assert np.isnan(surface.nearest(points, 30)[1]).all()
    assert not (surface.nearest_edge(points[:, ::2], np.array([1, 1]))[1] < 1e29).any()
    assert not len(surface.storeys(points[0, ::2], 10))


def test_a_surface_without_triangles_answers_everything_with_nothing():
    surface, points = TriangleSurface(np.empty((0, 3, 3)), np.empty(0, np.int64)), np.zeros((1, 3))
    assert np.isnan([surface.under(points)[0], surface.nearest(points, 30)[1]]).all()
    assert np.isnan(surface.relief(np.arange(-2.0, 2), np.arange(-2.0, 2), 1).y).all()
    assert (surface.label_point(1), surface.height_range(), surface.floored_parts) == (None, None, [])


def test_the_nearest_point_is_a_floor_or_an_edge_within_reach():
    nearest, gaps = house().nearest(np.array([[5, 4, 2], [-3, 10, 5], [-29, 0, 5], [-25, -25, 5]], float), 30)
    assert_allclose(nearest, [[5, 6, 2], [0, 6, 5], [0, 0, 5], [NAN] * 3])
    assert_allclose(gaps, [2, 5, 29, NAN])


def test_the_nearest_edge_is_that_of_the_part_asked_for():
    nearest, distances = house().nearest_edge(np.array([[16, 13]] * 3, float), np.array([3, 2, 7]))
    assert_allclose(nearest, [[16, 3, 10], [10, 6, 10], [NAN] * 3])
    assert_allclose(distances, [3, 45**0.5, NAN])


def test_a_label_is_in_the_middle_of_a_plain_room():
    walls = Segments.of_parts([(3, sides((10, 0), (22, 0), (22, 10), (10, 10), (10, 0)))])
    assert_allclose(house(walls=walls).label_point(3), [16, 3, 5], atol=0.2)
    assert [house().height_range(part) for part in (2, 3, None)] == [(6, 6), (0, 6), (0, 6)]


def test_storeys_run_upwards_and_a_ramp_is_none():
    assert house().storeys(np.array([5.0, 5]), 30).tolist() == pytest.approx([0, 6])
    assert house(up=-1).storeys(np.array([5.0, 5]), 30).tolist() == pytest.approx([6, 0])


@pytest.mark.parametrize(("up", "ceiling"), [(1, None), (-1, None), (1, 1.0), (-1, -2.0)])
@pytest.mark.parametrize("width", [120, 0.5])
def test_a_relief_shows_the_top_floor_that_is_not_above_the_ceiling(up, ceiling, width):
    random = np.random.default_rng(1)
    triangles = random.uniform(-1, 1, (400, 1, 3)) * (width / 3 + 8, 5, width / 3 + 8) + random.uniform(
        -12, 12, (400, 3, 3)
    )
    surface = TriangleSurface(triangles, np.arange(400), up=up)
    xs, zs = np.linspace(-width / 2, width / 2, 50), np.linspace(-width / 3, width / 2, 31)
    floors = surface.floors(np.stack(np.meshgrid(xs, zs), axis=-1).reshape(-1, 2))
    y, part = np.full(50 * 31, NAN), np.full(50 * 31, NO_PART)
    for spot, floor_y, floor_part in list(zip(floors.spot, floors.y, floors.part, strict=True))[::up]:
        if ceiling is None or up * floor_y <= up * ceiling:
            y[spot], part[spot] = floor_y, floor_part
    relief = surface.relief(xs, zs, ceiling)
    assert (part != NO_PART).mean() > 0.3
    assert_array_equal(relief.part.ravel(), part)
    assert_allclose(relief.y.ravel(), y, atol=1e-4)


def test_a_floor_exactly_at_the_ceiling_is_shown():
    assert house().relief(np.array([5.0]), np.array([2.0]), 6).part.tolist() == [[2]]


def test_giant_triangles_flood_neither_the_index_nor_a_relief():
    triangles = np.tile(np.array(slab(-1, 1, 0), float) * (9e4, 1, 9e3), (10_000, 1, 1))
    tracemalloc.start()
    surface = TriangleSurface(triangles, np.zeros(len(triangles), np.int64))
    ys, relief = surface.under(np.ones((3, 3)))[0], surface.relief(np.arange(256.0), np.arange(1.0, 257))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not (ys.any() or relief.y.any())
    assert peak < 64 * 2**20


@pytest.mark.parametrize("reach", [0, 3, 200])
def test_the_grid_finds_each_near_box_once(reach):
    random = np.random.default_rng(2)
    lows, spots = random.uniform(0, 100, (500, 2)), random.uniform(-10, 110, (300, 2))
    highs = lows + random.exponential(4, lows.shape)
    found = np.concatenate([np.column_stack(batch) for batch in BoxGrid(lows, highs).near(spots, reach)])
    is_near = ((spots[:, None] >= lows - reach) & (spots[:, None] <= highs + reach)).all(axis=2)
    assert sorted(found.tolist()) == np.argwhere(is_near).tolist()


def test_a_ring_goes_round_the_outside_and_leaves_out_loose_ends():
    square, inner_wall = sides((0, 0), (0, 4), (4, 4), (4, 0), (0, 0)), sides((0, 0), (2, 1), (4, 4))
    rings = outer_rings(np.concatenate([square, inner_wall, sides((4, 4), (6, 6)), sides((8, 0), (9, 0), (9, 1))]))
    assert [ring.tolist() for ring in rings] == [[[0, 0], [4, 0], [4, 4], [0, 4]]]
