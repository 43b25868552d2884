"""Outlines and spacings that pictures are made of."""

import math

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats, triples, unit
from viewer.geometry.headings import direction_of


def arc(centre: ArrayLike, radius: float, from_bearing_deg: float, clockwise_deg: float) -> Floats:
    """Points along a level arc in `compass`. A negative sweep runs anticlockwise."""
    steps = max(2, math.ceil(abs(clockwise_deg) / 3) + 1)
    bearings = np.linspace(from_bearing_deg, from_bearing_deg + clockwise_deg, steps)
    return triples(centre) + radius * direction_of(bearings)


def rectangle(x1: float, y1: float, x2: float, y2: float) -> Floats:
    return triples([(x1, y1), (x2, y1), (x2, y2), (x1, y2)])


def sides(corners: Floats) -> tuple[Floats, Floats]:
    """The starts and ends of the sides of one closed outline, or of an array of them."""
    return corners, np.roll(corners, -1, axis=-2)


def grid_lines(lowest: ArrayLike, highest: ArrayLike, step: float) -> tuple[Floats, Floats]:
    """Starts and ends of the lines at multiples of `step` that cross a rectangle of the first two axes."""
    (x1, y1, _), (x2, y2, _) = triples(lowest), triples(highest)
    xs = np.arange(math.ceil(x1 / step), math.floor(x2 / step) + 1) * step
    ys = np.arange(math.ceil(y1 / step), math.floor(y2 / step) + 1) * step
    starts = [(x, y1) for x in xs] + [(x1, y) for y in ys]
    ends = [(x, y2) for x in xs] + [(x2, y) for y in ys]
    return triples(np.reshape(starts, (-1, 2))), triples(np.reshape(ends, (-1, 2)))


def round_length(at_most: float) -> float:
    """The longest length of the form 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(at_most))
    return next((digit * power for digit in (5, 2) if digit * power <= at_most), power)


def ground_grid(extent: Floats) -> tuple[Floats, Floats, float]:
    """Starts, ends and spacing of a square grid at height 0, somewhat wider than these points in `compass`."""
    lowest, highest = extent.min(axis=0), extent.max(axis=0)
    step = round_length(max(float((highest - lowest).max()), 1e-6 * float(np.abs(extent).max()), 1e-9) / 4)
    centre, reach = np.round((lowest + highest)[:2] / 2 / step), math.ceil(0.7 * (highest - lowest).max() / step)
    starts, ends = grid_lines(centre - reach - 1, centre + reach + 1, 1)
    return starts * step, ends * step, step


def edge_heads(corners: Floats, size: float, least_length: float) -> list[Floats]:
    """A triangle in the middle of each long enough edge of a flat outline, pointing the way that the edge runs."""
    edges = np.roll(corners, -1, axis=0) - corners
    is_long = np.hypot(*edges.T) >= least_length
    head = size * np.array([(4 / 3, 0), (-1, 1), (-1, -1)])
    middles, directions = (corners + edges / 2)[is_long], unit(edges[is_long])
    return [middle + head @ [(x, y), (-y, x)] for middle, (x, y) in zip(middles, directions, strict=True)]


def beyond(corners: Floats, gap: float) -> Floats:
    """A point just outside each corner of an outline, away from its middle."""
    return corners + gap * unit(corners - corners.mean(axis=0))
