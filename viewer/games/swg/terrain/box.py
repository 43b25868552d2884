"""Rectangles on the map, by which most rules are ruled out before any arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Bools

Numbers = NDArray[np.floating[Any]]


class Box(NamedTuple):
    """A rectangle along the axes. Its edges are inside."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def of_points(cls, points: Numbers) -> Box:
        return cls(*points.min(axis=0, initial=inf).tolist(), *points.max(axis=0, initial=-inf).tolist())

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        wests, souths, easts, norths = zip(NOWHERE, *boxes, strict=True)
        return cls(min(wests), min(souths), max(easts), max(norths))

    def grown(self, margin: float) -> Box:
        return Box(self.west - margin, self.south - margin, self.east + margin, self.north + margin)

    def cut_to(self, other: Box) -> Box:
        if not self.meets(other):
            return NOWHERE
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def meets(self, other: Box) -> bool:
        return (
            self.west <= other.east
            and other.west <= self.east
            and self.south <= other.north
            and other.south <= self.north
        )

    def covers(self, other: Box) -> bool:
        return (
            self.west <= other.west
            and other.east <= self.east
            and self.south <= other.south
            and other.north <= self.north
        )

    def holds(self, x: Numbers, z: Numbers) -> Bools:
        return ((self.west <= x) & (x <= self.east)) & ((self.south <= z) & (z <= self.north))


EVERYWHERE = Box(-inf, -inf, inf, inf)
NOWHERE = Box(inf, inf, -inf, -inf)
