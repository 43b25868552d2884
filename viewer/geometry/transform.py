"""The affine map between two named frames."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import IDENTITY, ORIGIN, Floats, affine, frozen, triples


class FrameError(ValueError):
    """Frames were named or combined in a way that has no meaning."""


@dataclass(frozen=True, eq=False, init=False)
class Transform:
    """An affine map, `target = linear @ source + offset`. Mirrors, scales and shears are legal."""

    target: str
    source: str
    linear: Floats
    offset: Floats

    def __init__(self, target: str, source: str, linear: ArrayLike = IDENTITY, offset: ArrayLike = ORIGIN) -> None:
        self.__dict__.update(target=target, source=source, linear=frozen(linear), offset=frozen(triples(offset)))
        if self.linear.shape != (3, 3):
            raise ValueError(f"{target} from {source} needs a 3x3 matrix, got shape {self.linear.shape}")

    def __matmul__(self, first: Transform) -> Transform:
        if first.target != self.source:
            raise FrameError(
                f"cannot chain ({self.target} from {self.source}) @ ({first.target} from {first.source}): "
                f"{self.source} is not {first.target}. Is the order reversed, or an inverse missing?"
            )
        linear = self.linear
        return Transform(self.target, first.source, linear.dot(first.linear), linear.dot(first.offset) + self.offset)

    def inverse(self) -> Transform:
        return self._inverse

    def points(self, points: ArrayLike) -> Floats:
        return triples(points) @ self.linear.T + self.offset

    def directions(self, directions: ArrayLike) -> Floats:
        """Differences of points, such as velocities: scaled and turned, never shifted."""
        return triples(directions) @ self.linear.T

    def is_like(self, other: Transform) -> bool:
        """Whether it has the same numbers, whatever the frames' names."""
        return bool(np.abs(self.matrix - other.matrix).max() < 1e-9)

    @property
    def matrix(self) -> Floats:
        """The same map as a 4x4 matrix."""
        return affine(self.linear, self.offset)

    @property
    def mirrors(self) -> bool:
        return bool(np.linalg.det(self.linear) < 0)

    @cached_property
    def scale(self) -> float:
        """Target units to one source unit; the geometric mean where the axes differ."""
        return float(np.cbrt(abs(np.linalg.det(self.linear))))

    @cached_property
    def keeps_angles(self) -> bool:
        squares = self.linear @ self.linear.T
        return bool(np.abs(squares - squares[0, 0] * IDENTITY).max() <= 0.05 * squares[0, 0])

    @cached_property
    def _inverse(self) -> Transform:
        try:
            linear = np.linalg.inv(self.linear)
            return Transform(self.source, self.target, linear, -linear @ self.offset)
        except np.linalg.LinAlgError:
            raise FrameError(f"{self.target} from {self.source} flattens space, so it has no inverse") from None
