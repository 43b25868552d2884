"""An upright cut through the ground and the rows, along a line."""

from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.ground import Ground
from viewer.geometry.surface import Floors
from viewer.rows.table import RowTable

_SAMPLES = 500
# Rows count as on the cut within this share of its length, or this far if that is more.
_REACH_SHARE, _LEAST_REACH = 0.015, 1.0
# A floor goes on from one sample to the next if it is no steeper than this, give or take a stair.
_STEEPEST, _STAIR = 2.0, 0.3
_MOST_ROWS = 1500


@dataclass(frozen=True, eq=False)
class Profile:
    """Points are (distance along the line, y). `land` and `water` have a y, or NaN, for each of the `distances`."""

    distances: Floats
    land: Floats
    water: Floats
    #: The floors that are not land, as (n, 2, 2) short segments.
    floors: Floats
    rows: Ints
    row_points: Floats
    #: Where the probe is, if it is near the line.
    probe: Floats | None
    reach: float

    def y_range(self, at_least: float) -> tuple[float, float]:
        """From below all that it holds to above it."""
        probe = () if self.probe is None else self.probe[1:]
        ys = np.concatenate([self.land, self.water, self.floors[..., 1].ravel(), self.row_points[:, 1], probe])
        low, high = (np.nanmin(ys), np.nanmax(ys)) if np.isfinite(ys).any() else (0, 0)
        half = 0.7 * max(high - low, at_least)
        return float((low + high) / 2 - half), float((low + high) / 2 + half)


def profile(ground: Ground, table: RowTable, start: Floats, end: Floats, probe: Floats) -> Profile:
    """The cut between two points in `compass`, with the table's shown rows that are near it."""
    surface, (first, last, probe) = ground.surface, ground.world_from_compass.points([start, end, probe])
    length = max(float(np.hypot(*(last - first)[::2])), 1e-6)
    along, reach = (last - first)[::2] / length, max(_REACH_SHARE * length, _LEAST_REACH)
    distances = np.linspace(0, length, _SAMPLES)
    spots = first[::2] + distances[:, None] * along

    def placed(points: Floats) -> tuple[Floats, Floats]:
        """Points as the cut has them, and how far each is from the line; infinite past its ends."""
        offsets = points[:, ::2] - first[::2]
        distance, aside = offsets @ along, np.abs(offsets @ (along[1], -along[0]))
        return np.column_stack([distance, points[:, 1]]), np.where(
            np.abs(distance - length / 2) <= length / 2 + 1e-6, aside, np.inf
        )

    floors = surface.floors(spots)
    is_land = np.isin(floors.part, [part for part in np.unique(floors.part).tolist() if surface.is_land(part)])
    land = np.full(_SAMPLES, np.nan)
    land[floors.spot[is_land]] = floors.y[is_land]
    if surface.pictured is not surface:
        # The land goes on under buildings, though nobody can stand on it there.
        covered = np.flatnonzero(np.isnan(land))
        earth = surface.pictured.floors(spots[covered])
        land[covered[earth.spot]] = earth.y
    water = surface.water(spots)
    water[~(surface.up * (water - land) > 0)] = np.nan
    built = Floors(floors.spot[~is_land], floors.y[~is_land], floors.part[~is_land])
    points, aside = placed(table.placements.position)
    rows = np.flatnonzero(table.shown & (aside <= reach))
    rows = rows[np.argsort(aside[rows], kind="stable")[:_MOST_ROWS]]
    (at,), (off,) = placed(probe[None])
    return Profile(
        distances, land, water, _joined(built, distances), rows, points[rows], at if off <= reach else None, reach
    )


def _joined(floors: Floors, distances: Floats) -> Floats:
    """A segment from each floor to the one of the next sample that is nearest in height, if that is near enough."""
    if not len(floors.y):
        return np.empty((0, 2, 2))
    nth = np.arange(len(floors.y)) - np.searchsorted(floors.spot, floors.spot)
    ys = np.full((len(distances) + 1, nth.max() + 1), np.inf)
    ys[floors.spot, nth] = floors.y
    ahead = ys[floors.spot + 1]
    next_y = ahead[np.arange(len(ahead)), np.abs(ahead - floors.y[:, None]).argmin(axis=1)]
    goes_on = np.abs(next_y - floors.y) <= _STEEPEST * distances[1] + _STAIR
    here = np.column_stack([distances[floors.spot], floors.y])
    there = np.column_stack([distances[floors.spot] + distances[1], next_y])
    return np.asarray(np.stack([here, there], axis=1)[goes_on])
