"""Finding things in a picture, as `Driver.pixels` gives it."""

import math

import numpy as np
from PySide6.QtGui import QColor
from scipy import ndimage

from viewer.ui.shell.application import settle


def coloured(pixels, colour, tolerance=24):
    return np.abs(pixels - QColor(colour).getRgb()[:3]).max(axis=-1) < tolerance


def patches(mask):
    """The (x, y) of the pixels of each connected part."""
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    return [np.argwhere(labels == label)[:, ::-1] for label in range(1, count + 1)]


def bearing_deg(step_px):
    """Clockwise from the top of the screen."""
    return math.degrees(math.atan2(step_px[0], -step_px[1]))


def lies_on(mask, pixels, within_px=2):
    """For each pixel, whether something of a mask is there."""
    near = ndimage.maximum_filter(mask, 2 * within_px + 1)
    return [bool(near[y, x]) for x, y in np.floor(np.reshape(pixels, (-1, 2))).astype(int)]


def box_of(mask):
    """Its left, top, right and bottom."""
    ys, xs = np.nonzero(mask)
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1])


def box_round(pixels, margin_px=0):
    pixels = np.reshape(pixels, (-1, 2))
    return np.concatenate([pixels.min(axis=0) - margin_px, pixels.max(axis=0) + margin_px])


def changed_by(user, act, view=None):
    """The pixels of a picture that an action changes."""
    viewport = (view or user.map).viewport()
    settle(user.window)
    before = user.pixels(viewport)
    act()
    settle(user.window)
    return np.abs(user.pixels(viewport) - before).max(axis=-1) > 12
