"""Which part of a plane a picture may show, and how that part becomes pixels."""

import numpy as np

from viewer.geometry.arrays import Floats
from viewer.geometry.frames import COMPASS
from viewer.geometry.orbit import PLANE
from viewer.geometry.transform import Transform

PIXELS = "pixels"

_HALF_SIZE_RANGE = (1e-3, 1e7)
# Far from the origin a float64 is coarse, and a smaller view would have edges that are the same number.
_LEAST_SIZE_PER_DISTANCE = 1e-9


def least_half_size(centre: Floats) -> float:
    return max(_HALF_SIZE_RANGE[0], _LEAST_SIZE_PER_DISTANCE * float(np.abs(centre).max()))


def may_zoom(centre: Floats, half_size: Floats, factor: float) -> bool:
    size = float(half_size.max()) / factor
    return size >= least_half_size(centre) if factor > 1 else size <= _HALF_SIZE_RANGE[1]


def pixels_from_plane(lowest: Floats, highest: Floats, width_px: float, top_px: float) -> Transform:
    """The map that shows a rectangle of the plane `width_px` wide, with its top left at pixel (0, `top_px`)."""
    zoom = width_px / (highest[0] - lowest[0])
    return Transform(PIXELS, PLANE, np.diag([zoom, -zoom, zoom]), (-zoom * lowest[0], top_px + zoom * highest[1]))


def square_from_image(width_px: int, height_px: int) -> Transform:
    """The map that lays an image, the right way up, on the square from (0, 0) to (1, 1) of `compass`."""
    return Transform(COMPASS, "image", np.diag([1 / width_px, -1 / height_px, 1]), (0, 1))
