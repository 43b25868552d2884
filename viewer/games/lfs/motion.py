"""A car's attitude and its rates. Angles are (heading, pitch, roll) in radians; car axes are right, forward, up."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats, unit

GRAVITY_M_S2 = 9.81


def world_from_car(angles_rad: ArrayLike) -> Floats:
    """Rz(heading) Rx(pitch) Ry(roll), for one set of angles or an array of them."""
    angles = np.asarray(angles_rad, np.float64).T
    (sh, sp, sr), (ch, cp, cr) = np.sin(angles), np.cos(angles)
    cells = [
        *(ch * cr - sh * sp * sr, -sh * cp, ch * sr + sh * sp * cr),
        *(sh * cr + ch * sp * sr, ch * cp, sh * sr - ch * sp * cr),
        *(-cp * sr, sp, cp * cr),
    ]
    return np.array(cells).T.reshape(*np.shape(sh), 3, 3)


def level_axes(headings_rad: Floats) -> Floats:
    """The rotations of things that only have a heading. One of NaN faces north."""
    return world_from_car(np.nan_to_num(headings_rad)[:, np.newaxis] * (1, 0, 0))


def angles_of(right_world: Floats, forward_world: Floats) -> Floats:
    right, forward = unit(right_world), unit(forward_world)
    heading = np.arctan2(-forward[..., 0], forward[..., 1])
    roll = np.arctan2(-right[..., 2], np.cross(right, forward)[..., 2])
    return np.stack([heading, np.arcsin(forward[..., 2].clip(-1, 1)), roll], axis=-1)


def in_car_axes(angles_rad: ArrayLike, vectors_world: ArrayLike) -> Floats:
    return np.asarray(np.einsum("...ji,...j->...i", world_from_car(angles_rad), np.asarray(vectors_world)))


def felt_g(angles_rad: ArrayLike, acceleration_world: ArrayLike) -> Floats:
    """What an accelerometer in the car reads. OutSim's Accel leaves gravity out, so it is put back."""
    return in_car_axes(angles_rad, np.add(acceleration_world, (0, 0, GRAVITY_M_S2))) / GRAVITY_M_S2


def lengths(vectors: Floats) -> Floats:
    """The length of each row: several times quicker than `np.linalg.norm`."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def rate_of(values: Floats, step_s: float, reach: int = 1) -> Floats:
    """The slope between the samples `reach` before and after each one, or as far as there are any."""
    index = np.arange(len(values))
    before, after = np.maximum(index - reach, 0), np.minimum(index + reach, len(values) - 1)
    seconds = np.maximum(after - before, 1) * step_s
    return np.asarray(((values[after] - values[before]).T / seconds).T)


def angular_velocity_of(angles_rad: Floats, step_s: float, reach: int = 1) -> Floats:
    """AngVel in world axes, from the matrices: differences of Euler angles are no vector, and jump at pi."""
    rotation = world_from_car(angles_rad)
    return np.asarray(np.cross(rotation, rate_of(rotation, step_s, reach), axis=1).sum(axis=2) / 2)
