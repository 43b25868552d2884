import numpy as np
import pytest

from viewer.geometry.transform import FrameError, Transform

QUARTER_TURN = [[0, -1, 0], [1, 0, 0], [0, 0, 1]]


def test_a_product_applies_the_right_hand_map_first():
    c_from_a = Transform("c", "b", QUARTER_TURN, (10, 0, 0)) @ Transform("b", "a", offset=(1, 2, 3))
    assert (c_from_a.target, c_from_a.source) == ("c", "a")
    assert c_from_a.points([(0, 0, 0), (1, 0, 0)]).tolist() == [[8, 1, 3], [8, 2, 3]]


def test_a_mismatched_product_is_refused_with_both_names():
    with pytest.raises(FrameError, match="a is not c"):
        Transform("b", "a") @ Transform("c", "b")


def test_points_and_directions_differ_under_a_mirrored_scale():
    stretch = Transform("b", "a", np.diag([-2, 1, 1]), (5, 5, 5))
    assert stretch.mirrors
    assert stretch.points((1, 1, 0)).tolist() == [3, 6, 5]
    assert stretch.directions((1, 1, 0)).tolist() == [-2, 1, 0]
    assert stretch.inverse().points((3, 6, 5)).tolist() == [1, 1, 0]


def test_a_flat_map_has_no_inverse():
    with pytest.raises(FrameError, match="flattens"):
        Transform("b", "a", np.diag([1, 1, 0])).inverse()


def test_it_cannot_be_changed_even_through_the_array_it_was_made_from():
    offset = np.zeros(3)
    transform = Transform("b", "a", offset=offset)
    offset[0] = 1
    assert transform.offset[0] == 0
    with pytest.raises(ValueError, match="read-only"):
        transform.offset[0] = 1
