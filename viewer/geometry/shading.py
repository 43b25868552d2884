"""A surface as a picture: coloured, lit from the north-west, and with its water."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.surface import Relief, Surface

Rgb = tuple[int, int, int]

_USUAL_HEIGHTS = (0.0, 400.0)
_DEEP = 30.0
# A floor this far over the level is another storey.
_HEADROOM = 2.5
# A step of this much between neighbouring pixels, besides what a steep slope makes, is the edge of a floor.
_DROP = 1.5
_STEEPEST = 3.0


@dataclass(frozen=True, eq=False)
class Palette:
    """A part whose name is not among the `materials` is coloured by its height, along `heights`."""

    materials: Mapping[str, Rgb]
    heights: tuple[Rgb, ...]
    shallow: Rgb
    deep: Rgb
    edge: Rgb
    #: How strongly slopes are lit and shaded, from 0 to 1.
    contrast: float


def shaded(
    surface: Surface, corner: tuple[float, float], step: float, side: int, level: float | None, palette: Palette
) -> NDArray[np.uint8]:
    """A square of `side` pixels from its lowest (x, z), as (z, x, RGBA). It is clear where there is no ground.

    Given a `level`, floors that roof that storey over are seen through, as a faint hatching.
    """
    # One pixel more all round, so that slopes and edges agree with the next square's.
    xs, zs = (start + (np.arange(side + 2) - 0.5) * step for start in corner)
    relief = surface.relief(xs, zs)
    is_roofed = np.zeros(relief.y.shape, bool)
    if level is not None and not surface.is_land(0):
        lower = surface.relief(xs, zs, level + surface.up * _HEADROOM)
        is_roofed = ~np.isnan(lower.y) & (lower.y != relief.y)
        relief = Relief(np.where(is_roofed, lower.y, relief.y), np.where(is_roofed, lower.part, relief.part))
    height = surface.up * relief.y
    colour = _colours(surface, relief, palette) * _light(height, step, palette.contrast)[..., None]
    colour[is_roofed & (np.add.outer(np.arange(side + 2), np.arange(side + 2)) % 8 < 2)] *= 0.86
    if relief.water is not None:
        depth = np.nan_to_num(relief.water - relief.y)
        share = np.sqrt((depth[depth > 0] / _DEEP).clip(0, 1))[:, None]
        colour[depth > 0] = np.array(palette.shallow) * (1 - share) + np.array(palette.deep) * share
    if not surface.is_land(0):
        edges = _edges(height, _DROP + _STEEPEST * step)
        colour[edges] = (colour[edges] + 2 * np.array(palette.edge)) / 3
    opacity = np.where(np.isnan(height), 0, 255)[..., None]
    return np.concatenate([colour.clip(0, 255), opacity], axis=-1).astype(np.uint8)[1:-1, 1:-1].copy()


def _colours(surface: Surface, relief: Relief, palette: Palette) -> NDArray[np.float32]:
    names = [surface.part_name(part) for part in range(int(relief.part.max()) + 1)]
    table = np.array([palette.materials.get(name, (-1, -1, -1)) for name in (*names, "")], np.float32)
    colour = table[relief.part]
    plain = colour[..., 0] < 0
    low, high = sorted(surface.up * y for y in surface.usual_heights or _USUAL_HEIGHTS)
    stops, heights = np.linspace(low, max(high, low + 1), len(palette.heights)), surface.up * relief.y[plain]
    colour[plain] = np.nan_to_num([np.interp(heights, stops, channel) for channel in np.transpose(palette.heights)]).T
    return np.asarray(colour)


def _light(height: NDArray[np.float32], step: float, contrast: float) -> NDArray[np.float32]:
    """1 on the flat. From afar slopes are made steeper, since coarse sampling flattens them."""
    steepening = 1 + 0.35 * np.log2(max(step, 2) / 2)
    north, east = (np.nan_to_num(slope).clip(-9, 9) * np.float32(steepening) for slope in np.gradient(height, step))
    lit = (1 + 0.707 * (east - north)) / np.sqrt(1 + east**2 + north**2)
    return np.asarray(1 + contrast * (lit.clip(0, 1.2) - 1))


def _edges(height: NDArray[np.float32], drop: float) -> NDArray[np.bool_]:
    """The pixels of a floor that have no floor beside them, or one far below."""
    around = np.pad(height, 1, mode="edge")
    neighbours = (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
    return np.asarray(~np.isnan(height) & ~np.logical_and.reduce([height - beside < drop for beside in neighbours]))
