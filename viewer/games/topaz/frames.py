"""The server's axes, the client add-ons' order of them, and the rotation byte."""

import numpy as np

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, NORTH, UP, Floats, Ints
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.headings import HeadingScale, bearing_of
from viewer.geometry.rotation import turn_about
from viewer.geometry.transform import Transform

WORLD = Frame("topaz.world", Transform("topaz.world", COMPASS, (EAST, -UP, NORTH)), "server", unit="yalm")
COMPASS_FROM_WORLD = WORLD.link.inverse()
ADDON = Frame(
    "topaz.addon",
    Transform("topaz.addon", WORLD.name, ((1, 0, 0), (0, 0, 1), (0, 1, 0))),
    "add-on",
    unit="yalm",
)
ROTATION = HeadingScale("topaz.rotation", "rotation", 90, clockwise=True, per_turn=256, unit="256ths", whole=True)

COORDINATES = Coordinates("topaz", "Topaz", (WORLD, ADDON), WORLD.name, ROTATION, euler_order="YXZ")

#: For each rotation byte, its matrix in `topaz.world`.
MATRIX_OF_ROTATION = np.array(
    [
        WORLD.link.linear @ turn_about(UP, -bearing) @ COMPASS_FROM_WORLD.linear
        for bearing in ROTATION.to_bearing(np.arange(256))
    ]
)


def rotations_of(matrices: Floats) -> Ints:
    """The nearest rotation bytes. What faces straight up or down counts as facing north."""
    forward = COMPASS_FROM_WORLD.directions(matrices @ WORLD.link.directions(NORTH))
    return np.asarray(ROTATION.from_bearing(np.nan_to_num(bearing_of(forward))), np.int64)
