"""A position and an orientation in `compass`."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import IDENTITY, ORIGIN, UP, Floats, frozen, triples
from viewer.geometry.headings import bearing_of
from viewer.geometry.rotation import turn_about


@dataclass(frozen=True, eq=False, init=False)
class Pose:
    """A position and a rotation, whose columns are the thing's right, forward and up: the identity faces north."""

    position: Floats
    rotation: Floats

    def __init__(self, position: ArrayLike = ORIGIN, rotation: ArrayLike = IDENTITY) -> None:
        self.__dict__.update(position=frozen(triples(position)), rotation=frozen(rotation))

    @property
    def forward(self) -> Floats:
        return self.rotation[:, 1]

    @property
    def bearing_deg(self) -> float | None:
        """Degrees clockwise from north; None when it faces straight up or down."""
        bearing = float(bearing_of(self.forward))
        return None if np.isnan(bearing) else bearing

    def at(self, position: ArrayLike) -> Pose:
        return Pose(position, self.rotation)

    def over(self, point: ArrayLike) -> Pose:
        """The pose moved along the ground to a point, at the height it had."""
        east, north, _ = triples(point)
        return self.at((east, north, self.position[2]))

    def shifted(self, offset: ArrayLike) -> Pose:
        return self.at(self.position + triples(offset))

    def turned(self, clockwise_deg: float) -> Pose:
        return Pose(self.position, turn_about(UP, -clockwise_deg) @ self.rotation)

    def turned_about(self, pivot: ArrayLike, clockwise_deg: float) -> Pose:
        turn, pivot = turn_about(UP, -clockwise_deg), triples(pivot)
        return Pose(pivot + turn @ (self.position - pivot), turn @ self.rotation)

    def facing(self, bearing_deg: float) -> Pose:
        """The pose turned about the vertical to this bearing, keeping its tilt."""
        return self.turned(bearing_deg - (self.bearing_deg or 0.0))

    def looking_at(self, point: ArrayLike) -> Pose:
        bearing = float(bearing_of(triples(point) - self.position))
        return self if np.isnan(bearing) else self.facing(bearing)

    def coincides(self, other: Pose) -> bool:
        return bool(np.abs(self.position - other.position).max() < 1e-6)
