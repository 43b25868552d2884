"""The dial's geometry in `compass`, given in steps of the rotation byte."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.topaz.angles import HALF_TURN, QUARTER_TURN, STEP_DEG, TURN, Rules, angle_difference
from viewer.games.topaz.dial.page import ROTATIONS, Arc, rotation_rows
from viewer.games.topaz.frames import ROTATION
from viewer.geometry import shapes
from viewer.geometry.arrays import Floats
from viewer.geometry.headings import direction_of
from viewer.geometry.orbit import NORTH_UP
from viewer.geometry.transform import Transform

# The room for labels beside and above the ring.
_RING_MARGINS_PX = (115, 28)
_SMALLEST_RING_PX = 30
# Where Fit puts B, as a share of the ring's radius.
_B_FITTED = 0.68
_ALONE_YALMS = 5


def ring_radius_px(size_px: Floats) -> float:
    return max(float((size_px / 2 - _RING_MARGINS_PX).min()), _SMALLEST_RING_PX)


def fitted_radius(at_a: Floats, at_b: Floats) -> float:
    """The ring's radius in yalms that shows B well inside it."""
    return (ground_distance(at_a, at_b) or _ALONE_YALMS) / _B_FITTED


def view_span(radius: float, size_px: Floats) -> float:
    """How many yalms the shorter side of a picture holds, if its ring has this radius."""
    return radius * float(size_px.min()) / ring_radius_px(size_px)


def arc_name_places(rotation: int, arc: Arc) -> list[int]:
    """The steps at which an arc is named. The front arc's name steps aside for the entity's arrow."""
    return [rotation + side * (arc.middle or 15) for side in ((1, -1) if arc.middle % HALF_TURN else (1,))]


def ring_label_place(steps: int) -> tuple[int, int, int]:
    """Where a world angle is written: at which step, how many pixels outside the ring, and after what gap.

    Near a compass point it stands beyond that point's own label.
    """
    compass_point = ROTATIONS[rotation_rows(steps)[0]]
    reach, outside_px, gap_px = (10, 12, 28) if compass_point % HALF_TURN == QUARTER_TURN else (7, 4, 56)
    is_crowded = abs(angle_difference(Rules.WIKI, steps, compass_point)) < reach
    return (compass_point, outside_px, gap_px) if is_crowded else (steps, outside_px, 3)


def is_westward(steps: int) -> bool:
    return QUARTER_TURN < steps < TURN - QUARTER_TURN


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
