"""The level ground that some buildings make for themselves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from viewer.games.swg.terrain.affectors import ConstantHeight
from viewer.games.swg.terrain.blending import Single
from viewer.games.swg.terrain.boundaries import Boundary, Circle, PlacedRectangle, Rectangle
from viewer.games.swg.terrain.box import EVERYWHERE
from viewer.games.swg.terrain.layers import Layer, run_layers
from viewer.games.swg.terrain.posts import Patch, Posts


class Flattening(NamedTuple):
    """The layer of a .lay file, and the building that it lies under. The building's own height plays no part."""

    layer: Layer
    x: float
    z: float
    yaw_rad: float


def placed_layers(flattenings: Sequence[Flattening], ground: Sequence[Layer]) -> list[Layer]:
    """A layer for each building, level with the post at its origin as the ground and the earlier ones leave it."""
    x, z = np.array([(each.x, each.z) for each in flattenings]).reshape(-1, 2).T
    posts, origins = Posts(len(x)), Patch.of(x, z, EVERYWHERE)
    run_layers(ground, posts, origins)
    placed = []
    for number, building in enumerate(flattenings):
        placed.append(_placed(building.layer, building, posts.y[number]))
        run_layers(placed[-1:], posts, origins)
    return placed


def _placed(layer: Layer, building: Flattening, y: Single) -> Layer:
    return replace(
        layer,
        boundaries=[_placed_boundary(boundary, building) for boundary in layer.boundaries],
        affectors=[replace(each, height=y) if isinstance(each, ConstantHeight) else each for each in layer.affectors],
        layers=[_placed(inner, building, y) for inner in layer.layers],
    )


def _placed_boundary(shape: Boundary, building: Flattening) -> Boundary:
    x, z = Single(building.x), Single(building.z)
    if isinstance(shape, Circle):
        # The engine drops a circle's own centre.
        return Circle(x, z, shape.radius, shape.curve, shape.feather)
    assert isinstance(shape, Rectangle)
    return PlacedRectangle(shape, x, z, building.yaw_rad)
