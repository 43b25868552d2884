"""The tree of rules that gives a planet its shape and its materials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from viewer.games.swg.terrain.affectors import Affector
from viewer.games.swg.terrain.blending import Singles, ease
from viewer.games.swg.terrain.boundaries import Boundary
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.filters import Filter
from viewer.games.swg.terrain.posts import Patch, Posts


@dataclass(eq=False)
class Layer:
    """Affectors and sublayers, which apply inside any of the boundaries and under all of the filters."""

    boundaries: Sequence[Boundary]
    filters: Sequence[Filter]
    affectors: Sequence[Affector]
    layers: Sequence[Layer]
    invert_boundaries: bool
    invert_filters: bool
    #: Outside this it does nothing.
    box: Box = field(init=False)
    shapes_ground: bool = field(init=False)

    def __post_init__(self) -> None:
        contents: list[Affector | Layer] = [*self.affectors, *self.layers]
        self.shapes_ground = any(item.shapes_ground for item in contents)
        self.box = Box.around(item.box for item in contents)
        if self.boundaries and not self.invert_boundaries:
            self.box = self.box.cut_to(Box.around(boundary.box for boundary in self.boundaries))

    def run(self, posts: Posts, patch: Patch, inherited: Singles) -> None:
        if not self.box.covers(patch.box):
            if not len(places := patch.inside(self.box)):
                return
            patch, inherited = patch.only(places), inherited[places]
        patch, share, inherited = _where_any(patch, self._bounded(patch), inherited)
        for condition in self.filters:
            if not len(patch):
                return
            share = np.minimum(share, ease(condition.share(posts, patch), condition.curve))
            if not self.invert_filters:
                patch, share, inherited = _where_any(patch, share, inherited)
        # Inverted filters bring back what the filters shut out, but not what the boundaries did.
        patch, amount, _ = _where_any(patch, (1 - share if self.invert_filters else share) * inherited, inherited)
        if len(patch):
            for affector in self.affectors:
                affector.apply(posts, patch, amount)
            run_layers(self.layers, posts, patch, amount)

    def _bounded(self, patch: Patch) -> Singles:
        share = np.full(len(patch), not self.boundaries, np.float32)
        for boundary in self.boundaries:
            if boundary.box.meets(patch.box) and len(places := patch.inside(boundary.box)):
                share[places] = np.maximum(share[places], ease(boundary.share(patch.only(places)), boundary.curve))
        return 1 - share if self.invert_boundaries else share


def run_layers(layers: Iterable[Layer], posts: Posts, patch: Patch, amount: Singles | None = None) -> None:
    """Apply layers in turn. Callers silence numpy, since a rule divides by zero in branches that it then drops."""
    amount = np.ones_like(patch.x) if amount is None else amount
    for layer in layers:
        if len(patch) and layer.box.meets(patch.box) and (posts.steepness or layer.shapes_ground):
            layer.run(posts, patch, amount)


def _where_any(patch: Patch, share: Singles, inherited: Singles) -> tuple[Patch, Singles, Singles]:
    """A patch and its columns, without the posts that have no share."""
    places = (share > 0).nonzero()[0]
    if len(places) == len(patch):
        return patch, share, inherited
    return patch.only(places), share[places], inherited[places]
