"""A depth buffer in numpy. Sorting whole triangles would be simpler, but is wrong wherever they cross or interlock."""

from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.polygons import runs

NOTHING = -1
_INDEX_BITS = 24
_DEPTH_STEPS = 2.0**30
# Small enough that a batch's arrays stay in the processor's cache.
_SAMPLES_A_BATCH = 150_000


@dataclass(frozen=True, eq=False)
class Coverage:
    """The nearest triangle at each sample of a grid. Sample (0, 0) is the square of `step_px` at `corner_px`."""

    triangle: Ints
    corner_px: Floats
    step_px: float

    def at(self, pixels: Floats) -> Ints:
        cells = np.floor((pixels[..., :2] - self.corner_px) / self.step_px)
        inside = np.asarray(((cells >= 0) & (cells < self.triangle.shape[::-1])).all(axis=-1))
        column, row = np.moveaxis(np.where(inside[..., None], cells, 0).astype(np.int64), -1, 0)
        return np.where(inside, self.triangle[row, column], NOTHING)

    def compacted(self) -> tuple[Ints, "Coverage"]:
        """The triangles that are seen, and the same coverage as indices into those."""
        is_seen = np.bincount(self.triangle.ravel() + 1)[1:] > 0
        renumbered = np.append(is_seen.cumsum() - 1, NOTHING)[self.triangle]
        return np.flatnonzero(is_seen), Coverage(renumbered, self.corner_px, self.step_px)


def doubled_areas(x: Floats, y: Floats) -> Floats:
    """Twice the areas of triangles given as (3, n) arrays. With y down the screen, positive is clockwise."""
    return np.asarray((x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]))


def gradients(x: Floats, y: Floats, values: Floats) -> tuple[Floats, Floats, Floats]:
    """(a, b, c) for each triangle, such that a x + b y + c runs through the values at its corners."""
    areas = doubled_areas(x, y)
    areas = np.where(np.abs(areas) < 1e-12, np.inf, areas)
    along_x, along_y = doubled_areas(values, y) / areas, doubled_areas(x, values) / areas
    return along_x, along_y, values[0] - along_x * x[0] - along_y * y[0]


def rasterise(corners: Floats, size_px: tuple[int, int], finest_px: float, most_samples: float) -> Coverage:
    """The coverage of a picture by triangles. `corners[axis, corner, triangle]` holds pixel x, y and nearness.

    The grid is as fine as `finest_px`, or as much coarser as keeps the work to about `most_samples`.
    """
    low = corners[:2].min(axis=1).clip(0, np.array(size_px)[:, None])
    high = corners[:2].max(axis=1).clip(0, np.array(size_px)[:, None])
    boxes, areas = (high - low).prod(axis=0), np.abs(doubled_areas(corners[0], corners[1])) / 2
    seen = np.flatnonzero((boxes > 0) & (areas > 1e-9))
    if not len(seen):
        return Coverage(np.full((1, 1), NOTHING), np.zeros(2), finest_px)
    corner_px, far_px = np.floor(low.min(axis=1)), high.max(axis=1)
    covered, heights = np.minimum(boxes, areas)[seen], (high[1] - low[1])[seen]
    # Rows cost time too, and slivers have many rows for their area.
    step_px = max(finest_px, float(np.sqrt(covered.sum() / most_samples)), 2 * heights.sum() / most_samples)
    width, height = (np.ceil((far_px - corner_px) / step_px).astype(int) + 1).tolist()
    x, y, nearness = corners.take(seen, axis=2)
    x, y = (x - corner_px[0]) / step_px - 0.5, (y - corner_px[1]) / step_px - 0.5
    nearness = (nearness - nearness.min()) * (_DEPTH_STEPS / max(np.ptp(nearness), 1e-6)) + _DEPTH_STEPS
    # Nearness above index in one integer, so that a single maximum finds the nearest and says which it is.
    keys = np.zeros(width * height, np.int64)
    work = np.cumsum(covered / step_px**2 + 8 * heights / step_px)
    bounds = [0, *np.searchsorted(work, np.arange(_SAMPLES_A_BATCH, work[-1], _SAMPLES_A_BATCH)).tolist(), len(seen)]
    for batch in map(slice, bounds, bounds[1:]):
        _fill(keys, width, height, x[:, batch], y[:, batch], nearness[:, batch], seen[batch] + 1)
    return Coverage(((keys & ((1 << _INDEX_BITS) - 1)) - 1).reshape(height, width), corner_px, step_px)


def _fill(keys: Ints, width: int, height: int, x: Floats, y: Floats, nearness: Floats, index: Ints) -> None:
    along_x, along_y, base = gradients(x, y, nearness)
    (x0, x1, x2), (y0, y1, y2) = x, y
    x0, y0, x1, y1 = _upper_first(x0, y0, x1, y1)
    x1, y1, x2, y2 = _upper_first(x1, y1, x2, y2)
    x0, y0, x1, y1 = _upper_first(x0, y0, x1, y1)
    top = np.ceil(y0).clip(0, height).astype(np.int64)
    heights = np.ceil(y2).clip(0, height).astype(np.int64) - top
    slopes = [
        (bx - ax) / np.maximum(by - ay, 1e-12)
        for ax, ay, bx, by in ((x0, y0, x2, y2), (x0, y0, x1, y1), (x1, y1, x2, y2))
    ]

    table = np.array([x0, y0, x1, y1, *slopes, along_x, along_y, base]).repeat(heights, axis=1)
    x0, y0, x1, y1, long_slope, upper_slope, lower_slope, along_x, along_y, base = table
    row = top.repeat(heights) + runs(heights)
    long_side, short_side = x0 + (row - y0) * long_slope, x1 + (row - y1) * np.where(row < y1, upper_slope, lower_slope)
    left = np.ceil(np.minimum(long_side, short_side)).clip(0, width).astype(np.int64)
    lengths = np.ceil(np.maximum(long_side, short_side)).clip(0, width).astype(np.int64) - left

    at_left = (along_x * left + along_y * row + base).clip(_DEPTH_STEPS, 2 * _DEPTH_STEPS).astype(np.int64)
    key_step = along_x.clip(-_DEPTH_STEPS, _DEPTH_STEPS).astype(np.int64) << _INDEX_BITS
    first_key = (at_left << _INDEX_BITS) + index.repeat(heights)
    along = runs(lengths)
    samples = (row * width + left).repeat(lengths) + along
    np.maximum.at(keys, samples, first_key.repeat(lengths) + key_step.repeat(lengths) * along)


def _upper_first(ax: Floats, ay: Floats, bx: Floats, by: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Orders two corners of each triangle. Three of these sort them, several times faster than `argsort`."""
    in_order = ay <= by
    return np.where(in_order, ax, bx), np.minimum(ay, by), np.where(in_order, bx, ax), np.maximum(ay, by)
