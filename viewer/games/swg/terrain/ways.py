"""Roads and rivers: affectors that follow a line, and apply in full wherever their layer applies at all."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.games.swg.terrain.affectors import Affector
from viewer.games.swg.terrain.blending import Single, Singles, ease, mix
from viewer.games.swg.terrain.boundaries import fade
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.fractals import wander
from viewer.games.swg.terrain.polyline import Nearest, Polyline
from viewer.games.swg.terrain.posts import Patch, Posts


@dataclass(frozen=True, eq=False)
class Way(Affector):
    """Its `profile` has (x, y, z) samples for each segment of the line."""

    line: Polyline
    profile: Sequence[Singles]
    feather: Single

    @property
    def box(self) -> Box:
        return self.line.box

    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        near = self.line.nearest(patch)
        if len(near.places):
            self._build(posts, patch.only(near.places), near)

    @abstractmethod
    def _build(self, posts: Posts, patch: Patch, near: Nearest) -> None:
        """Change the posts of a patch, all of which are within reach."""

    def _profile_height(self, near: Nearest, otherwise: Singles) -> Singles:
        y, last = otherwise.copy(), len(self.line.steps) - 1
        for vertex in np.unique(near.vertex):
            segment = min(vertex, last)
            if not len(samples := self.profile[segment]):
                continue
            here = near.vertex == vertex
            span = samples[-1] - samples[0]
            axis = 0 if abs(span[0]) >= abs(span[2]) else 1
            along = self.line.vertices[segment, axis] + near.share[here] * self.line.steps[segment, axis]
            rising = samples[::-1] if span[2 * axis] < 0 else samples
            between = np.interp(along, rising[:, 2 * axis], rising[:, 1])
            y[here] = np.where(near.at_vertex[here], samples[-1 if vertex > last else 0, 1], between)
        return y


@dataclass(frozen=True, eq=False)
class Road(Way):
    material: int
    material_feather: Single

    def _build(self, posts: Posts, patch: Patch, near: Nearest) -> None:
        posts.y[patch.index] = self._graded(posts.y[patch.index], patch, near)
        posts.material[patch.index[near.distance <= self.line.reach * (1 - self.material_feather)]] = self.material

    def _graded(self, y: Singles, patch: Patch, near: Nearest) -> Singles:
        road, reach = self._profile_height(near, y), self.line.reach
        # The engine's verge does not start from the road's height, so there is a step at its edge.
        return np.where(near.distance <= reach * (1 - self.feather), road, mix(road, y, near.distance / reach))


@dataclass(frozen=True, eq=False)
class FixedRoad(Road):
    """A road that runs straight between a height at each vertex, and ignores its profile."""

    levels: Singles
    curve: int

    def _graded(self, y: Singles, patch: Patch, near: Nearest) -> Singles:
        following = np.minimum(near.vertex + 1, len(self.line.vertices) - 1)
        start_x, start_z = self.line.vertices[near.vertex].T
        step_x, step_z = (self.line.vertices[following] - self.line.vertices[near.vertex]).T
        share = ((patch.x - start_x) * step_x + (patch.z - start_z) * step_z) / (step_x * step_x + step_z * step_z)
        road = mix(self.levels[near.vertex], self.levels[following], np.where((share >= 0) & (share <= 1), share, 0))
        return mix(
            y, road, ease(fade(near.distance, self.line.reach * (1 - self.feather), self.line.reach), self.curve)
        )


@dataclass(frozen=True, eq=False)
class River(Way):
    depth: Single
    bank_material: int
    bed_material: int

    def _build(self, posts: Posts, patch: Patch, near: Nearest) -> None:
        lengths = np.pad(np.hypot(*self.line.steps.T), 1)
        reach = self.line.reach * wander(lengths.cumsum()[near.vertex] + near.share * lengths[near.vertex + 1])
        in_bed, in_banks = near.distance <= reach * (1 - self.feather), near.distance <= reach
        y = posts.y[patch.index]
        bed = self._profile_height(near, y) - self.depth
        posts.y[patch.index] = np.select([in_bed, in_banks], [bed, mix(bed, y, np.square(near.distance / reach))], y)
        posts.material[patch.index[in_banks]] = self.bank_material
        posts.material[patch.index[in_bed]] = self.bed_material
