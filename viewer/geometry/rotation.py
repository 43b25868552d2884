"""Rotation matrices to and from their other forms. No form has a default order.

scipy is imported on first use, because `coordscope convert` loads this module and needs none of it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import EAST, IDENTITY, NORTH, UP, Floats, blocks, unit
from viewer.geometry.transform import FrameError

if TYPE_CHECKING:
    from scipy.spatial.transform import Rotation

QuaternionOrder = Literal["wxyz", "xyzw"]
RotationForm = Literal[QuaternionOrder, "axis-angle", "euler", "matrix"]
# Named as matrix products: "ZXY" is Rz @ Rx @ Ry, so the last letter acts first.
EulerOrder = Literal["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]


def quaternion_formula(quaternions: ArrayLike, order: QuaternionOrder) -> Floats:
    """The textbook matrix of each quaternion, not normalised: only a unit quaternion gives a rotation."""
    given = np.asarray(quaternions, dtype=np.float64)
    flat = given.reshape(-1, 4)
    # Each of the nine cells is stored as a column of its own, which numpy fills and multiplies fastest.
    cells = np.empty((3, 3, len(flat)))
    for block in blocks(0, len(flat)):
        w, x, y, z = (flat[block, order.index(letter)].copy() for letter in "wxyz")
        x2, y2, z2 = x + x, y + y, z + z
        xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x2, y * y2, z * z2, x * y2, x * z2, y * z2, w * x2, w * y2, w * z2
        cells[0, :, block] = 1 - yy - zz, xy - wz, xz + wy
        cells[1, :, block] = xy + wz, 1 - xx - zz, yz - wx
        cells[2, :, block] = xz - wy, yz + wx, 1 - xx - yy
    return cells.transpose(2, 0, 1).reshape(*given.shape[:-1], 3, 3)


def from_quaternion(quaternion: ArrayLike, order: QuaternionOrder) -> Floats:
    if not np.any(quaternion, axis=-1).all():
        raise FrameError("a quaternion of four zeros is no rotation; the identity has w = 1")
    return quaternion_formula(unit(quaternion), order)


def as_quaternion(matrix: ArrayLike, order: QuaternionOrder) -> Floats:
    """A matrix's quaternion: of q and -q, the one whose first part that is not 0, from w on, is positive.

    It undoes `quaternion_formula` without scipy, which the window would otherwise wait for as it starts.
    """
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(np.asarray(matrix, dtype=np.float64), (-2, -1), (0, 1))
    # Each row is the quaternion times four times one of its parts, so the largest part gives the most exact row.
    rows = [
        [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
        [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
        [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
        [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
    ]
    table = np.moveaxis(np.array(rows), (0, 1), (-2, -1))
    best = table.diagonal(axis1=-2, axis2=-1).argmax(axis=-1)[..., None, None]
    wxyz = unit(np.take_along_axis(table, best, axis=-2)[..., 0, :])
    leading = np.take_along_axis(wxyz, (np.abs(wxyz) > 1e-15).argmax(axis=-1)[..., None], axis=-1)
    return np.asarray((wxyz * np.sign(leading))[..., ["wxyz".index(letter) for letter in order]] + 0.0)


def turn_about(axis: ArrayLike, angle_deg: float) -> Floats:
    """The matrix of an axis and an angle: +90 about z takes +x to +y."""
    if not np.any(axis):
        raise ValueError("an axis of three zeros has no direction")
    half = np.radians(angle_deg) / 2
    return quaternion_formula([np.cos(half), *(np.sin(half) * unit(axis))], "wxyz")


def as_axis_angle(matrix: ArrayLike) -> tuple[Floats, float]:
    """A unit axis and 0 to 180 degrees. The identity's axis is given as +x."""
    vector = _of_matrix(matrix).as_rotvec(degrees=True)
    angle_deg = float(np.linalg.norm(vector))
    return (unit(vector), angle_deg) if angle_deg > 1e-9 else (EAST, 0.0)


def from_euler(angles_deg: ArrayLike, order: EulerOrder) -> Floats:
    """The matrix of Euler angles, which come in the order of the letters."""
    return np.asarray(_scipy().from_euler(order, np.array(angles_deg, np.float64), degrees=True).as_matrix())


def as_euler(matrix: ArrayLike, order: EulerOrder) -> Floats:
    """A matrix's Euler angles. At gimbal lock the third is 0."""
    rotation = _of_matrix(matrix)
    return np.asarray(rotation.as_euler(order, degrees=True, suppress_warnings=True))


def from_matrix(matrix: ArrayLike) -> Floats:
    """The rotation nearest to a typed matrix, which may be rounded."""
    array = np.asarray(matrix, dtype=np.float64)
    if np.abs(array @ array.swapaxes(-1, -2) - IDENTITY).max(initial=0) > 0.02:
        raise FrameError("that matrix is no rotation: its rows must have length 1 and be at right angles")
    if (np.linalg.det(array) < 0).any():
        raise FrameError("that matrix is a mirror, not a rotation: its determinant is negative")
    left, _, right = np.linalg.svd(array)
    return np.asarray(left @ right)


def straightened(matrix: Floats) -> Floats:
    """A true rotation with the same forward direction (second column) as a scaled or skewed matrix."""
    forward = unit(matrix[:, 1]) if matrix[:, 1].any() else NORTH
    ups = (up - (up @ forward) * forward for up in (matrix[:, 2], UP, NORTH))
    up = unit(next(up for up in ups if up @ up > 1e-18))
    right = forward[[1, 2, 0]] * up[[2, 0, 1]] - forward[[2, 0, 1]] * up[[1, 2, 0]]
    return np.column_stack([right, forward, up])


def _of_matrix(matrix: ArrayLike) -> Rotation:
    return _scipy().from_matrix(np.array(matrix, dtype=np.float64), assume_valid=True)


def _scipy() -> type[Rotation]:
    from scipy.spatial.transform import Rotation

    return Rotation
