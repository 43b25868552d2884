"""Euler angles as one system lists them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats
from viewer.geometry.rotation import EulerOrder, as_euler, from_euler


@dataclass(frozen=True)
class EulerFields:
    """A system's three angles, in degrees: their `names` as it lists them, and the signed axis that each turns about.

    `order` is the matrix product. Unreal's are pitch, yaw and roll about -y, +z and -x, in the order ZYX.
    """

    order: EulerOrder
    names: tuple[str, ...] = ("x", "y", "z")
    axes: tuple[str, ...] = ("+x", "+y", "+z")

    @property
    def outermost_first(self) -> list[int]:
        """The fields' indices, from the turn that acts last to the one that acts first."""
        return [[axis[1] for axis in self.axes].index(letter) for letter in self.order.lower()]

    @property
    def product(self) -> str:
        """Its matrix in words, such as "Rz(yaw) Ry(-pitch) Rx(-roll)"."""
        turns = ((self.axes[index], self.names[index]) for index in self.outermost_first)
        return " ".join(f"R{axis[1]}({axis[0].strip('+')}{name})" for axis, name in turns)

    def matrix(self, angles_deg: ArrayLike) -> Floats:
        return from_euler((np.asarray(angles_deg) * self._signs)[..., self.outermost_first], self.order)

    def angles(self, matrix: ArrayLike) -> Floats:
        """A matrix's angles, from over -180 to 180. At gimbal lock the one that acts first is 0."""
        angles = as_euler(matrix, self.order)[..., np.argsort(self.outermost_first)] * self._signs
        return np.where(angles < 1e-9 - 180, 180, angles) + 0.0

    @property
    def _signs(self) -> Floats:
        return np.array([-1.0 if axis[0] == "-" else 1.0 for axis in self.axes])
