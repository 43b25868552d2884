"""A camera that circles a point, for 3D drawn without OpenGL."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import EAST, UP, Floats
from viewer.geometry.frames import COMPASS
from viewer.geometry.rotation import turn_about
from viewer.geometry.transform import Transform

# What a view draws: x to the right, y up the screen, z towards the viewer.
PLANE = "plane"
NORTH_UP = Transform(PLANE, COMPASS)

#: An arrow key orbits as a drag of this length would.
KEY_DRAG_PX = 25

_DEGREES_PER_PIXEL = 0.4


@dataclass(frozen=True)
class Orbit:
    """A way of looking: along `bearing_deg`, and down by `elevation_deg`. (0, 90) is a north-up map."""

    bearing_deg: float = -30.0
    elevation_deg: float = 25.0

    @property
    def plane_from_compass(self) -> Transform:
        linear = turn_about(EAST, self.elevation_deg - 90) @ turn_about(UP, self.bearing_deg)
        return Transform(PLANE, COMPASS, linear)

    def plane_about(self, centre: Floats, scale: float) -> Transform:
        """`plane_from_compass`, enlarged and with a point at its origin."""
        linear = scale * self.plane_from_compass.linear
        return Transform(PLANE, COMPASS, linear, -linear @ centre)

    def dragged(self, right_px: float, down_px: float) -> Orbit:
        elevation_deg = self.elevation_deg + down_px * _DEGREES_PER_PIXEL
        return Orbit(self.bearing_deg + right_px * _DEGREES_PER_PIXEL, max(-90.0, min(90.0, elevation_deg)))


def fitted(points: Floats, radius: float) -> tuple[Floats, float]:
    """The middle of some points, and the scale that brings them within a radius of it from whatever side."""
    lowest, highest = points.min(axis=0), points.max(axis=0)
    return (lowest + highest) / 2, radius / max(float(np.linalg.norm(highest - lowest)) / 2, 1e-9)
