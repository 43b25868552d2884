"""The car as it is drawn: its body, its vectors, and the arcs that show which way each angle counts."""

from collections.abc import Iterator

import numpy as np

from viewer.games.lfs.motion import world_from_car
from viewer.geometry.arrays import EAST, NORTH, UP, Floats, frozen, unit
from viewer.geometry.headings import bearing_of
from viewer.geometry.numbers import fixed
from viewer.geometry.pose import Pose
from viewer.geometry.shapes import arc

#: On the map it is never shorter than this.
LENGTH_PX = 24

_LENGTH_M = 4.2
_OUTLINE = frozen([(0, 2.1, 0), (0.9, 1.2, 0), (0.9, -2.1, 0), (-0.9, -2.1, 0), (-0.9, 1.2, 0)])
_PX_PER_M_S, _PX_PER_M_S2, _LONGEST_ARROW_PX = 3.0, 6.5, 170
_TURN_ARC_S = 3.0
_WIDEST_TURN_ARC_DEG = 330
# A convex side view, as (y, z), so that leaving out the faces that look away hides all that it should.
_PROFILE = ((-2.1, 0), (2.1, 0), (2.1, 0.4), (0.1, 1.25), (-1.3, 1.25), (-2.1, 0.7))
_LOOP_TURNS = np.radians(np.arange(0, 301, 20))
_LOOP = np.column_stack([np.cos(_LOOP_TURNS), np.sin(_LOOP_TURNS)])


def _faces() -> list[Floats]:
    right, left = (np.array([(x, y, z) for y, z in _PROFILE]) for x in (0.9, -0.9))
    around = [np.array([right[i - 1], left[i - 1], left[i], right[i]]) for i in range(len(_PROFILE))]
    return [right, left[::-1], *around]


_FACES = _faces()
_NORMALS = unit([np.cross(face[1] - face[0], face[2] - face[1]) for face in _FACES])


def faces_in_sight(angles_rad: Floats, towards_viewer: Floats) -> list[tuple[Floats, float]]:
    """The corners in the world of each face that is seen, with the cosine of its angle to the viewer."""
    rotation = world_from_car(angles_rad)
    cosines = (_NORMALS @ rotation.T @ towards_viewer).tolist()
    return [(face @ rotation.T, cosine) for face, cosine in zip(_FACES, cosines, strict=True) if cosine > 0]


def outline(car: Pose, pixels_per_m: float) -> Floats:
    """The body from above, in the world. From far away it is larger than life."""
    return np.asarray(car.position + max(1.0, LENGTH_PX / pixels_per_m / _LENGTH_M) * _OUTLINE @ car.rotation.T)


def vector_arrows(sample: np.void, pixels_per_m: float) -> Iterator[tuple[str, Floats, str]]:
    """For Vel and Accel, unless too short to see: the name, the arrow's tip in the world, and its text."""
    for name, vector, per, scale in (
        ("Vel", sample["velocity"], "m/s", _PX_PER_M_S),
        ("Accel", sample["acceleration"], "m/s²", _PX_PER_M_S2),
    ):
        if (length_px := min(np.hypot(*vector[:2]) * scale, _LONGEST_ARROW_PX)) > 2:
            tip = sample["position"] + length_px / pixels_per_m * unit(vector * (1, 1, 0))
            yield name, tip, f"{name} {fixed(float(np.linalg.norm(vector)), 1)} {per}"


def angle_texts(angles_rad: Floats) -> list[str]:
    degrees = zip(("heading", "pitch", "roll"), np.degrees(angles_rad), strict=True)
    return [f"{name} {fixed(angle, 1)}°" for name, angle in degrees]


def sense_arcs(angles_rad: Floats, radius: float) -> list[tuple[str, Floats, Floats]]:
    """For heading, pitch and roll: the axis's letter, its direction in the world, and a loop in the positive sense.

    Each turns about the axis as the turns before it have left it.
    """
    _, ahead, _ = world_from_car((angles_rad[0], 0, 0)).T
    right, forward, up = world_from_car((angles_rad[0], angles_rad[1], 0)).T
    # Each axis, then the direction that its loop starts in, and the one a quarter turn on.
    turns = (("z", UP, EAST, NORTH), ("x", right, UP, -ahead), ("y", forward, up, right))
    return [(letter, axis, radius * _LOOP @ (start, quarter)) for letter, axis, start, quarter in turns]


def turn_rate_arc(forward: Floats, yaw_rate_rad_s: float, radius: float) -> Floats:
    """An arc around the origin, from the nose, through the angle that three seconds at this rate would turn."""
    sweep_deg = np.clip(np.degrees(yaw_rate_rad_s) * _TURN_ARC_S, -_WIDEST_TURN_ARC_DEG, _WIDEST_TURN_ARC_DEG)
    return arc((0, 0, 0), radius, float(np.nan_to_num(bearing_of(forward))), -float(sweep_deg))
