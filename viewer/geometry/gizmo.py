"""Moving a pose by arrows and rings that are seen in a flat picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import UP, Floats, unit
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import turn_about

# Nearer to end-on or edge-on than this, a pixel of the mouse would fling the pose away.
_LEAST_SHOWN = 0.15
_AROUND = np.linspace(0, 2 * np.pi, 33)[:, None]


def onto_plane(point: Floats, line_of_sight: Floats, normal: Floats = UP) -> Floats | None:
    """Where the line of sight through a point meets a plane through the origin; None if that is seen edge-on."""
    slant = float(unit(line_of_sight) @ normal)
    return None if abs(slant) < _LEAST_SHOWN else point - unit(line_of_sight) * (point @ normal) / slant


def axis_marks(axes_px: Floats, centre: Floats, length_px: float) -> Iterator[tuple[int, Floats | None, Floats, bool]]:
    """For each of three axes in pixels, from the back: its index, its tip, its letter's place, and if it comes out.

    One that is seen end-on has no tip, and its letter stands away from the other two.
    """
    directions = unit(axes_px)
    for index in directions[:, 2].argsort().tolist():
        flat, comes_out = directions[index, :2], bool(directions[index, 2] > 0)
        if np.hypot(*flat) > 0.2:
            tip = centre + length_px * flat
            yield index, tip, tip + 10 * unit(flat), comes_out
        else:
            yield index, None, centre - 20 * unit(np.delete(directions, index, axis=0)[:, :2].sum(axis=0)), comes_out


@dataclass(frozen=True, eq=False)
class Gizmo:
    """A pose's handles, in `compass`. The rows of `unturned_axes` are a frame's x, y and z; they turn with it."""

    pose: Pose
    unturned_axes: Floats
    line_of_sight: Floats

    def axis(self, index: int) -> Floats:
        return self.pose.rotation @ unit(self.unturned_axes[index])

    def shaft(self, index: int, start: float, end: float) -> Floats | None:
        """Points along an arrow; None when it is seen end-on."""
        if np.linalg.norm(self._flattened(self.axis(index))) < _LEAST_SHOWN:
            return None
        return np.asarray(self.pose.position + np.linspace(start, end, 12)[:, None] * self.axis(index))

    def ring(self, index: int, radius: float) -> Floats | None:
        """Points round an axis; None when they are seen edge-on."""
        if abs(self.axis(index) @ unit(self.line_of_sight)) < _LEAST_SHOWN:
            return None
        circle = np.cos(_AROUND) * self.axis(index - 1) + np.sin(_AROUND) * self.axis(index - 2)
        return np.asarray(self.pose.position + radius * circle)

    def slid(self, index: int, grip: Floats, to: Floats) -> Pose:
        seen = self._flattened(self.axis(index))
        return self.pose.shifted(self.axis(index) * ((to - grip) @ seen) / (seen @ seen))

    def swung(self, index: int, grip: Floats, to: Floats) -> Pose:
        axis, centre = self.axis(index), self.pose.position
        before, after = (onto_plane(point - centre, self.line_of_sight, axis) for point in (grip, to))
        if before is None or after is None:
            return self.pose
        angle_deg = np.degrees(np.arctan2(np.cross(before, after) @ axis, before @ after))
        return Pose(centre, turn_about(axis, float(angle_deg)) @ self.pose.rotation)

    def _flattened(self, direction: Floats) -> Floats:
        sight = unit(self.line_of_sight)
        return np.asarray(direction - (direction @ sight) * sight)
