"""The lines that roads, rivers and outlines follow."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.posts import Patch
from viewer.geometry.arrays import Bools, Ints

_PAIRS_AT_ONCE = 2**18


class Nearest(NamedTuple):
    """The posts within reach of a line, by their `places` in a patch, and the point of the line nearest to each.

    That point is a `share` of the way from a `vertex` to the next, or else the vertex itself.
    """

    places: Ints
    distance: Singles
    vertex: Ints
    share: Singles
    at_vertex: Bools


class Polyline:
    """Straight segments through (n, 2) vertices, and all that is within `reach` of them."""

    def __init__(self, vertices: Singles, reach: Single) -> None:
        self.vertices, self.reach = vertices, reach
        self.steps = np.diff(vertices, axis=0)
        self.box = Box.of_points(vertices).grown(abs(float(reach)))
        # The pieces are the vertices, as segments that go nowhere, and then the segments: of equals, the first wins.
        starts = np.concatenate([vertices, vertices[:-1]])
        steps = np.concatenate([np.zeros_like(vertices), self.steps])
        squares = np.concatenate([np.ones(len(vertices), np.float32), (self.steps * self.steps).sum(axis=1)])
        self._pieces = np.vstack([starts.T, steps.T, squares])
        self._west, self._south = (np.minimum(starts, starts + steps) - abs(reach)).T
        self._east, self._north = (np.maximum(starts, starts + steps) + abs(reach)).T

    def nearest(self, patch: Patch) -> Nearest:
        least = np.full(len(patch), self.reach * self.reach)
        winner, winning_share = np.full(len(patch), -1), np.zeros_like(least)
        for piece, place in self._near_pairs(patch):
            start_x, start_z, step_x, step_z, square = self._pieces.take(piece, axis=1)
            x, z = patch.x[place], patch.z[place]
            share = ((x - start_x) * step_x + (z - start_z) * step_z) / square
            dx, dz = x - (start_x + share * step_x), z - (start_z + share * step_z)
            gap = dx * dx + dz * dz
            better = ((share >= 0) & (share <= 1) & (gap < least[place])).nonzero()[0]
            np.minimum.at(least, place[better], gap[better])
            # Backwards, since the last of several assignments to one place holds.
            best = better[gap[better] == least[place[better]]][::-1]
            winner[place[best]], winning_share[place[best]] = piece[best], share[best]
        places = (winner >= 0).nonzero()[0]
        winner, count = winner[places], len(self.vertices)
        return Nearest(places, np.sqrt(least[places]), winner % count, winning_share[places], winner < count)

    def encloses(self, patch: Patch) -> Bools:
        """Whether each post is inside this line, which must end where it starts."""
        (from_x, from_z), (to_x, to_z) = self.vertices[1:].T, self.vertices[:-1].T
        first, end = patch.z.searchsorted(np.minimum(from_z, to_z)), patch.z.searchsorted(np.maximum(from_z, to_z))
        run, rise = to_x - from_x, to_z - from_z
        crossings = np.zeros(len(patch), np.int64)
        for edge, place in _pairs(first, end):
            crossed = patch.x[place] < run[edge] * (patch.z[place] - from_z[edge]) / rise[edge] + from_x[edge]
            crossings += np.bincount(place[crossed], minlength=len(patch))
        return (crossings & 1).astype(np.bool_)

    def _near_pairs(self, patch: Patch) -> Iterator[tuple[Ints, Ints]]:
        """Each piece, with each post in the box of its reach."""
        first, end = patch.z.searchsorted(self._south), patch.z.searchsorted(self._north, "right")
        abreast = (self._west <= patch.box.east) & (patch.box.west <= self._east)
        for piece, place in _pairs(first, np.where(abreast, end, first)):
            x = patch.x[place]
            near = (self._west[piece] <= x) & (x <= self._east[piece])
            yield piece[near], place[near]


def _pairs(first: Ints, end: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Each index i with each number from `first[i]` up to `end[i]`, in batches that keep memory small."""
    owners = (end > first).nonzero()[0]
    if not len(owners):
        return
    counts = (end - first)[owners]
    batch = counts.cumsum() // _PAIRS_AT_ONCE
    for start, stop in pairwise([0, *(batch[1:] != batch[:-1]).nonzero()[0] + 1, len(owners)]):
        owner, count = owners[start:stop], counts[start:stop]
        totals = count.cumsum()
        yield owner.repeat(count), np.arange(totals[-1]) + (end[owner] - totals).repeat(count)
