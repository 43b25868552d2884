"""How FUEL itself writes a vector or a position down."""

import numpy as np

from viewer.geometry.arrays import Floats
from viewer.geometry.lossy import LossyStep, nearest

PACK = LossyStep("pack -1..1 into a byte", "up to 0.4°", lambda values: nearest(255 * (values.clip(-1, 1) + 1) / 2))
_METRES_A_MENU_UNIT = np.array([1000, 1000, 1])


def packed(direction: Floats) -> Floats:
    """The three bytes of a normal or a tangent in file order: z, y, x."""
    return PACK(direction[::-1])


def debug_menu(position: Floats) -> Floats:
    """East and south in kilometres, then altitude in metres: x, z, y."""
    return np.asarray(position[[0, 2, 1]] / _METRES_A_MENU_UNIT)


def from_debug_menu(shown: Floats) -> Floats:
    return np.asarray((shown * _METRES_A_MENU_UNIT)[[0, 2, 1]])
