"""Ways of numbering a direction on the ground."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats, triples
from viewer.geometry.lossy import nearest
from viewer.geometry.numbers import fixed

COMPASS_POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_CARDINALS = {0: "north", 90: "east", 180: "south", 270: "west"}
# Files hold six digits, so an axis meant to be vertical leans by about this much.
_VERTICAL_LEAN = 1e-4


@dataclass(frozen=True)
class HeadingScale:
    """A way of numbering headings: from 0 up to a turn, or if `signed` in (-half a turn, half a turn]."""

    name: str
    label: str
    zero_bearing_deg: float
    clockwise: bool
    per_turn: float
    unit: str
    signed: bool = False
    whole: bool = False
    decimals: int = 3

    def to_bearing(self, values: ArrayLike) -> Floats:
        degrees = np.asarray(values, dtype=np.float64) % self.per_turn * (360 / self.per_turn)
        return np.asarray((self.zero_bearing_deg + self._sense * degrees) % 360)

    def from_bearing(self, bearings_deg: ArrayLike) -> Floats:
        """The heading of a bearing: in range, and at the nearest step if the scale is whole."""
        degrees = self._sense * (np.asarray(bearings_deg, dtype=np.float64) - self.zero_bearing_deg)
        # Rounding first keeps a hair short of a full turn from reading as 360.
        degrees = np.round(degrees, 11) % 360
        if self.signed:
            degrees = np.where(degrees > 180, degrees - 360, degrees)
        values = np.asarray(degrees / 360 * self.per_turn)
        return np.asarray(nearest(values) % self.per_turn) if self.whole else values

    def text(self, bearing_deg: float) -> str:
        return fixed(float(self.from_bearing(bearing_deg)), 0 if self.whole else self.decimals)

    @property
    def description(self) -> str:
        zero = _CARDINALS.get(int(self.zero_bearing_deg), f"bearing {self.zero_bearing_deg:g}")
        return f"{self.unit} {'clockwise' if self.clockwise else 'anticlockwise'} from {zero}"

    @property
    def brief(self) -> str:
        """The description, for a narrow place."""
        unit = {"degrees": "deg", "radians": "rad"}.get(self.unit, self.unit)
        return f"{unit} {'cw' if self.clockwise else 'ccw'} from {compass_point(self.zero_bearing_deg)}"

    @property
    def range_text(self) -> str:
        if self.signed:
            return f"{-self.per_turn / 2:.5g} to {self.per_turn / 2:.5g}"
        return f"0 to {self.per_turn - self.whole:.5g}"

    @property
    def _sense(self) -> int:
        return 1 if self.clockwise else -1


BEARING = HeadingScale("compass", "bearing", 0, clockwise=True, per_turn=360, unit="degrees")
MATH = HeadingScale("math", "maths angle", 90, clockwise=False, per_turn=math.tau, unit="radians", decimals=4)


def bearing_of(directions: ArrayLike) -> Floats:
    """Degrees clockwise from north of `compass` directions; NaN for a vertical or zero one."""
    east, north, up = np.moveaxis(triples(directions), -1, 0)
    level = np.hypot(east, north) > _VERTICAL_LEAN * np.abs(up)
    return np.where(level, np.degrees(np.arctan2(east, north)) % 360, np.nan)


def direction_of(bearings_deg: ArrayLike) -> Floats:
    """Level unit vectors in `compass`."""
    radians = np.radians(np.asarray(bearings_deg, dtype=np.float64))
    return np.stack([np.sin(radians), np.cos(radians), np.zeros_like(radians)], axis=-1)


def compass_point(bearing_deg: float) -> str:
    return COMPASS_POINTS[int(nearest(bearing_deg / 45)) % 8]
