"""The dial's geometry in `compass`, given in steps of the rotation byte."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.topaz.angles import STEP_DEG
from viewer.games.topaz.frames import ROTATION
from viewer.games.topaz.page import Arc
from viewer.geometry import shapes
from viewer.geometry.arrays import Floats
from viewer.geometry.headings import direction_of
from viewer.geometry.orbit import NORTH_UP
from viewer.geometry.transform import Transform


def spoke(centre: Floats, radius: float, steps: ArrayLike) -> Floats:
    return centre + radius * direction_of(ROTATION.to_bearing(steps))


def sweep(centre: Floats, radius: float, from_steps: float, clockwise_steps: float) -> Floats:
    return shapes.arc(centre, radius, float(ROTATION.to_bearing(from_steps)), clockwise_steps * STEP_DEG)


def wedges(centre: Floats, radius: float, rotation: int, arc: Arc) -> list[Floats]:
    """An arc's two halves, to the right and the left of an entity."""
    width = arc.highest - arc.lowest
    return [np.vstack([centre, sweep(centre, radius, rotation + side * arc.lowest, side * width)]) for side in (1, -1)]


def plane_about(centre: Floats) -> Transform:
    """North up, with this point at the plane's origin."""
    return Transform(NORTH_UP.target, NORTH_UP.source, NORTH_UP.linear, -NORTH_UP.points(centre))


def ground_distance(start: Floats, end: Floats) -> float:
    return float(np.hypot(*(end - start)[:2]))
