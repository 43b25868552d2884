import numpy as np
import pytest

from viewer.geometry.polygons import coarsened, weights_in
from viewer.geometry.raster import NOTHING, rasterise


def test_the_depth_buffer_agrees_with_testing_every_sample():
    triangles = np.random.default_rng(1).uniform(-20, 80, (30, 3, 3))
    coverage = rasterise(triangles.transpose(2, 1, 0), (60, 50), 1, 1e9)
    for pixel in np.argwhere(np.ones((60, 50)))[::7] + 0.5:
        weights = weights_in(triangles[..., :2], pixel)
        nearness = np.where((weights >= 0).all(axis=1), (weights * triangles[..., 2]).sum(axis=1), -np.inf)
        assert coverage.at(pixel) == (nearness.argmax() if np.isfinite(nearness.max()) else NOTHING)


def test_a_coarsened_sheet_has_few_triangles_and_much_the_same_area():
    points = np.column_stack([np.argwhere(np.ones((101, 101))), np.zeros(101 * 101)])
    first = (np.arange(100)[:, None] * 101 + np.arange(100)).reshape(-1, 1)
    kept, joined = coarsened(points, np.vstack([first + np.array([0, 101, 1]), first + np.array([1, 101, 102])]), 2000)
    a, b, c = points[joined.T]
    assert 250 < len(kept) <= 2000
    assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(100 * 100, rel=0.1)
