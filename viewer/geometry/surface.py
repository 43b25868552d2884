"""Ground that things stand on: a planet's terrain, a building's floors, a zone's navmesh."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Floats, Ints

NO_PART = -1
#: A floor this far over another is of a higher storey.
HEADROOM = 2.5


@dataclass(frozen=True, eq=False)
class Floors:
    """Every floor over some spots, one entry a floor: by spot, and then by growing y."""

    spot: Ints
    y: Floats
    part: Ints


@dataclass(frozen=True, eq=False)
class Relief:
    """A surface seen from above, as arrays of (z, x). A `y` of NaN is no ground, and a `water` of NaN none."""

    y: NDArray[np.float32]
    part: NDArray[np.int16]
    water: NDArray[np.float32] | None = None
    #: Where the water is lava, if any is.
    is_lava: NDArray[np.bool_] | None = None


class Surface(ABC):
    """In the numbers of its own frame: a spot is (x, z), and y is the height. It never changes, so threads share it.

    A part is a piece with a name of its own: a room of a building, or a material of a terrain.
    """

    #: -1 where y grows downwards.
    up: int = 1

    @property
    def pictured(self) -> "Surface":
        """The surface whose relief a map shows: itself, unless it is made of several."""
        return self

    @property
    @abstractmethod
    def bounds(self) -> tuple[Floats, Floats]:
        """The lowest and highest (x, z)."""

    @abstractmethod
    def floors(self, spots: Floats) -> Floors:
        """For (n, 2) spots."""

    @abstractmethod
    def under(self, points: Floats) -> tuple[Floats, Ints]:
        """The y and part of the floor that a thing at each of (n, 3) points stands on, by the game's own rule.

        A point whose y is NaN gets the top floor. Where there is none the y is NaN, and the part `NO_PART`.
        """

    @abstractmethod
    def relief(self, xs: Floats, zs: Floats, ceiling: float | None = None) -> Relief:
        """The top floor at each crossing of evenly spaced, growing `xs` and `zs`, of those not above a `ceiling` y."""

    def water(self, spots: Floats) -> Floats:
        """The y of the water at each of (n, 2) spots, or NaN. It may lie under the ground."""
        return np.full(len(spots), np.nan)

    @property
    def caveats(self) -> list[str]:
        """Why some of its heights may not be the game's, if so."""
        return []

    def part_name(self, part: int) -> str:
        return ""

    @property
    def usual_heights(self) -> tuple[float, float] | None:
        """The range of y that most of it lies in, if that is known."""
        return None

    def is_land(self, part: int) -> bool:
        """Whether a part is open land, with earth under it all the way down."""
        return False
