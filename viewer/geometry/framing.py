"""Which part of a plane a picture shows."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import PLANE
from viewer.geometry.transform import Transform

PIXELS = "pixels"

_HALF_SIZE_RANGE = (1e-3, 1e7)
# Far from the origin a float64 is coarse, and a smaller view would have edges that are the same number.
_LEAST_SIZE_PER_DISTANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Framing:
    """A rectangle that is shown whole, at one scale for both axes, whatever the picture's size."""

    centre: Floats = field(default_factory=lambda: np.zeros(2))
    half_size: Floats = field(default_factory=lambda: np.ones(2))

    def __post_init__(self) -> None:
        least = _LEAST_SIZE_PER_DISTANCE * np.abs(self.centre).max()
        object.__setattr__(self, "half_size", np.maximum(self.half_size, least))

    @classmethod
    def around(cls, points: Floats, at_least: float, padding: float) -> Framing:
        lowest, highest = points.min(axis=0), points.max(axis=0)
        half_size = np.maximum((highest - lowest) * (0.5 + padding), max(at_least / 2, _HALF_SIZE_RANGE[0]))
        return cls((lowest + highest) / 2, half_size)

    def pixels_per_unit(self, size_px: Floats) -> float:
        return float((size_px / 2 / self.half_size).min())

    def bounds(self, size_px: Floats) -> tuple[Floats, Floats]:
        """The lowest and highest corners of all that is in the picture."""
        half_size = size_px / 2 / self.pixels_per_unit(size_px)
        return self.centre - half_size, self.centre + half_size

    def pixels_from_plane(self, size_px: Floats) -> Transform:
        zoom = self.pixels_per_unit(size_px)
        return Transform(PIXELS, PLANE, np.diag([zoom, -zoom, zoom]), size_px / 2 - self.centre * (zoom, -zoom))

    def centred_on(self, centre: ArrayLike) -> Framing:
        point = np.asarray(centre, dtype=np.float64)
        return Framing(point, self.half_size) if np.isfinite(point).all() else self

    def zoomed(self, factor: float, about: Floats) -> Framing:
        """`about` stays where it is in the picture. Past the limits nothing changes."""
        size = self.half_size.max() / factor
        if size < _HALF_SIZE_RANGE[0] if factor > 1 else size > _HALF_SIZE_RANGE[1]:
            return self
        return Framing(about + (self.centre - about) / factor, self.half_size / factor)
