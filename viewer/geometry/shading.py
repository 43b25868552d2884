"""A surface as a picture: coloured, lit from the north-west, and with its water."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.shapes import round_length
from viewer.geometry.surface import HEADROOM, Relief, Surface

Rgb = tuple[int, int, int]
Singles = NDArray[np.float32]

_USUAL_HEIGHTS = (0.0, 400.0)
_DEEP = 30.0
# A step of this much between neighbouring pixels, besides what a steep slope makes, is the edge of a floor.
_DROP = 1.5
_STEEPEST = 3.0
_STEEPENING = 1.4
# Land is made of flat facets about this wide, which a close view smooths over.
_FACET = 2.4
_MOST_SOFTENING_PX = 20
_COARSEST_CONTOURED = 4.0
_CONTOUR_INK = 0.26


@dataclass(frozen=True, eq=False)
class Palette:
    """Land that is of none of the `materials` is `bare`. Other floors are coloured by height, along `heights`."""

    materials: Mapping[str, Rgb]
    bare: Rgb
    heights: tuple[Rgb, ...]
    #: Each is shallow, then deep.
    water: tuple[Rgb, Rgb]
    lava: tuple[Rgb, Rgb]
    edge: Rgb
    contour: Rgb
    #: How strongly slopes are lit and shaded, from 0 to 1.
    contrast: float


def shaded(
    surface: Surface, corner: tuple[float, float], step: float, side: int, level: float | None, palette: Palette
) -> NDArray[np.uint8]:
    """A square of `side` pixels from its lowest (x, z), as (z, x, RGBA). It is clear where there is no ground.

    Given a `level`, floors that roof that storey over are seen through, as a faint hatching.
    """
    # Some pixels more all round, so that slopes and edges agree with the next square's.
    border = 3 + _softening_px(step) if surface.is_land(0) else 1
    xs, zs = (start + (np.arange(-border, side + border) + 0.5) * step for start in corner)
    relief = surface.relief(xs, zs)
    if surface.is_land(0):
        colour = _land(surface, relief, step, palette)
    else:
        lower = relief if level is None else surface.relief(xs, zs, level + surface.up * HEADROOM)
        colour = _storey(surface, relief, lower, step, palette)
    inner, pixels = np.s_[border:-border, border:-border], np.empty((side, side, 4), np.uint8)
    for channel, plane in enumerate([*colour.clip(0, 255), np.where(np.isnan(relief.y), 0, 255)]):
        pixels[..., channel] = plane[inner]
    return pixels


def _land(surface: Surface, relief: Relief, step: float, palette: Palette) -> Singles:
    height, reach = surface.up * relief.y, _softening_px(step)
    north, east = _slopes(height, step)
    light = _softened(_light(north, east, step, palette.contrast), reach)
    colour = _softened(_colours(surface, relief, palette), max(reach, 1)) * light
    rise_per_px = np.hypot(north, east) * np.float32(step) + np.float32(1e-6)
    if step <= _COARSEST_CONTOURED:
        _blend(colour, palette.contour, _contours(np.nan_to_num(height), rise_per_px, step))
    if relief.water is not None:
        _flood(colour, np.nan_to_num(relief.water - relief.y, nan=-np.inf), relief.is_lava, rise_per_px, palette)
    return colour


def _storey(surface: Surface, top: Relief, lower: Relief, step: float, palette: Palette) -> Singles:
    is_roofed = ~np.isnan(lower.y) & (lower.y != top.y)
    relief = Relief(np.where(is_roofed, lower.y, top.y), np.where(is_roofed, lower.part, top.part))
    height = surface.up * relief.y
    colour = _colours(surface, relief, palette) * _light(*_slopes(height, step), step, palette.contrast)
    colour[:, is_roofed & (np.indices(height.shape).sum(axis=0) % 8 < 2)] *= 0.86
    _blend(colour, palette.edge, _edges(height, _DROP + _STEEPEST * step) * np.float32(2 / 3))
    return colour


def _colours(surface: Surface, relief: Relief, palette: Palette) -> Singles:
    """As (RGB, z, x)."""
    names = [surface.part_name(part) for part in range(int(relief.part.max()) + 1)]
    unnamed = palette.bare if surface.is_land(0) else (-1, -1, -1)
    table = np.array([palette.materials.get(name, unnamed) for name in (*names, "")], np.float32)
    colour = table.T.take(relief.part, axis=1)
    plain = colour[0] < 0
    low, high = sorted(surface.up * y for y in surface.usual_heights or _USUAL_HEIGHTS)
    stops, heights = np.linspace(low, max(high, low + 1), len(palette.heights)), surface.up * relief.y[plain]
    heights = np.nan_to_num(heights, nan=low)
    colour[:, plain] = [np.interp(heights, stops, channel) for channel in np.transpose(palette.heights)]
    return np.asarray(colour)


def _slopes(height: Singles, step: float) -> tuple[Singles, Singles]:
    north, east = (np.nan_to_num(slope, copy=False).clip(-9, 9) for slope in np.gradient(height, step))
    return north, east


def _light(north: Singles, east: Singles, step: float, contrast: float) -> Singles:
    """1 on the flat. From afar, where every pixel has a slope of its own, it is fainter."""
    contrast /= 1 + 0.1 * math.log2(max(step, 4) / 4)
    north, east = north * _STEEPENING, east * _STEEPENING
    lit = (1 + 0.707 * (east - north)) / np.sqrt(1 + east**2 + north**2)
    return np.asarray(1 + contrast * (np.maximum(lit, 0.3 + 0.3 * lit).clip(0, 1.3) - 1))


def _softening_px(step: float) -> int:
    return min(int(_FACET / 2 / step), _MOST_SOFTENING_PX)


def _softened(values: Singles, reach: int) -> Singles:
    """The mean over `reach` pixels each way, but for a border that wide. Importing scipy's would delay the picture."""
    if reach:
        for lines in (values, values.swapaxes(-1, -2)):
            sums = lines.cumsum(axis=-1)
            lines[..., reach + 1 : -reach] = (sums[..., 2 * reach + 1 :] - sums[..., : -2 * reach - 1]) / (
                2 * reach + 1
            )
    return values


def _contours(height: Singles, rise_per_px: Singles, step: float) -> Singles:
    """How much of each pixel is ink. Lines fade out where they would crowd."""
    interval = round_length(max(10 * step, 2))
    # Level ground is often at a round height, where a line would have no one place.
    turns = (height + 0.03) / interval
    away_px = np.abs(turns - np.round(turns)) * interval / rise_per_px
    return np.asarray(_CONTOUR_INK * (1 - away_px).clip(0, 1) * (interval / rise_per_px / 8 - 0.4).clip(0, 1))


def _flood(
    colour: Singles, depth: Singles, is_lava: NDArray[np.bool_] | None, rise_per_px: Singles, palette: Palette
) -> None:
    """Water that darkens with its depth, inside a smooth shore line."""
    if not (depth > 0).any():
        return
    offshore_px = depth.clip(-_DEEP, _DEEP * _DEEP) / rise_per_px
    share = np.sqrt((depth / _DEEP).clip(0, 1))
    # Land that lies just at the water's level is dry.
    cover = np.where(depth == 0, 0, (offshore_px + 0.5).clip(0, 1))
    deepness = np.maximum(share, 0.8 * (1.5 - offshore_px).clip(0, 1))
    liquids = [(palette.water, cover)]
    if is_lava is not None:
        liquids = [(palette.water, cover * ~is_lava), (palette.lava, cover * is_lava)]
    for (shallow, deep), amount in liquids:
        _blend(colour, shallow, amount)
        _blend(colour, deep, amount * deepness)


def _blend(colour: Singles, ink: Rgb, share: Singles) -> None:
    colour += (np.array(ink, np.float32)[:, None, None] - colour) * share


def _edges(height: Singles, drop: float) -> NDArray[np.bool_]:
    """The pixels of a floor that have no floor beside them, or one far below."""
    around = np.pad(height, 1, mode="edge")
    neighbours = (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
    return np.asarray(~np.isnan(height) & ~np.logical_and.reduce([height - beside < drop for beside in neighbours]))
