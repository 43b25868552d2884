from functools import reduce
from typing import get_args

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from viewer.geometry import rotation

AXES = dict(zip("XYZ", np.eye(3), strict=True))


def test_the_quaternion_formula_agrees_with_scipy_in_both_orders():
    turns = Rotation.random(50, rng=1)
    assert rotation.quaternion_formula(turns.as_quat(), "xyzw") == pytest.approx(turns.as_matrix())
    assert rotation.quaternion_formula(turns.as_quat(scalar_first=True), "wxyz") == pytest.approx(turns.as_matrix())


def test_one_turn_in_every_form():
    matrix = rotation.turn_about((0, 0, 2), 90)
    assert matrix @ (1, 0, 0) == pytest.approx((0, 1, 0))
    assert rotation.as_quaternion(matrix, "wxyz") == pytest.approx((0.5**0.5, 0, 0, 0.5**0.5))
    assert rotation.as_quaternion(matrix, "xyzw") == pytest.approx((0, 0, 0.5**0.5, 0.5**0.5))
    assert np.append(*rotation.as_axis_angle(matrix)) == pytest.approx((0, 0, 1, 90))


@pytest.mark.parametrize("order", get_args(rotation.EulerOrder))
@pytest.mark.parametrize("angles", [(10, 20, 30), (10, 90, 30)], ids=["plain", "gimbal lock"])
def test_an_euler_order_names_the_matrix_product(order, angles):
    product = reduce(
        np.matmul, (rotation.turn_about(AXES[axis], angle) for axis, angle in zip(order, angles, strict=True))
    )
    assert rotation.from_euler(angles, order) == pytest.approx(product)
    assert rotation.from_euler(rotation.as_euler(product, order), order) == pytest.approx(product, abs=1e-7)


@pytest.mark.parametrize(("matrix", "cause"), [(np.diag([1, 1, -1]), "mirror"), (2 * np.eye(3), "length 1")])
def test_a_typed_matrix_must_be_a_rotation(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        rotation.from_matrix(matrix)


@pytest.mark.parametrize("matrix", [[[1, 3, 0], [0, 4, 1], [0, 0, 2]], [[0, 3, 0], [0, 4, 0], [0, 0, 0]]])
def test_straightening_keeps_the_forward_direction(matrix):
    straight = rotation.straightened(np.array(matrix, float))
    assert straight[:, 1] == pytest.approx((0.6, 0.8, 0))
    assert straight @ straight.T == pytest.approx(np.eye(3))
    assert np.linalg.det(straight) == pytest.approx(1)


def test_quaternions_are_scipys_in_sign_too():
    for turns in (Rotation.random(200, rng=1), Rotation.create_group("O")):
        matrices = turns.as_matrix().round(14)
        expected = Rotation.from_matrix(matrices).as_quat(canonical=True)
        assert rotation.as_quaternion(matrices, "xyzw") == pytest.approx(expected)
