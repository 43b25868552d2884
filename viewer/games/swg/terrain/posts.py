"""The points at which the layers are being run, and what they have come to so far."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles
from viewer.games.swg.terrain.box import NOWHERE, Box, Numbers
from viewer.geometry.arrays import Ints

#: From the heights of all posts, the squared gradient at those with some indices.
Steepness = Callable[[Singles, Ints], Singles]


class Posts:
    """The working state of one run. Nothing else is written to, which is what lets threads share a terrain."""

    def __init__(self, count: int, steepness: Steepness | None = None) -> None:
        """Only materials depend on `steepness`. Without it they are not wanted, and their layers are passed over."""
        self.y = np.zeros(count, np.float32)
        self.material = np.zeros(count, np.int16)
        self.hole = np.zeros(count, np.bool_)
        self.steepness = steepness


class Patch:
    """Some of the posts, from south to north, so that those in a box are found by bisection."""

    def __init__(self, index: Ints, x: Singles, z: Singles) -> None:
        self.index, self.x, self.z = index, x, z
        self.box = Box(float(x.min()), float(z[0]), float(x.max()), float(z[-1])) if len(index) else NOWHERE

    @classmethod
    def of(cls, x: Numbers, z: Numbers, box: Box) -> Patch:
        """Those of any points that lie in a box."""
        index = np.flatnonzero(box.holds(x, z))
        index = index[np.argsort(z[index], kind="stable")]
        return cls(index, x[index].astype(np.float32), z[index].astype(np.float32))

    def __len__(self) -> int:
        return len(self.index)

    def inside(self, box: Box) -> Ints:
        """The places in this patch of the posts that lie in a box."""
        first, end = self.z.searchsorted(Single(box.south)), self.z.searchsorted(Single(box.north), "right")
        x = self.x[first:end]
        return ((box.west <= x) & (x <= box.east)).nonzero()[0] + first

    def only(self, places: Ints) -> Patch:
        """The posts at some growing places in this patch."""
        return self if len(places) == len(self) else Patch(self.index[places], self.x[places], self.z[places])
