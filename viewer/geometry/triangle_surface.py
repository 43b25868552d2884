"""Ground made of triangles, which may lie over one another in storeys."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.box_grid import BoxGrid, paired
from viewer.geometry.in_plan import cut_off, edges_of, heights_at, nearest_on, plan_areas
from viewer.geometry.raster import NOTHING, gradients, rasterise
from viewer.geometry.surface import NO_PART, Floors, Relief, Surface

# What a reader may hand over. It refuses a file that is past any.
MAX_TRIANGLES = 2_000_000
MAX_COORDINATE = 100_000.0
MAX_STACKED = 1000

# Closer than this is the same place: files hold float32.
_HAIR = 1e-4
# Nothing is near a point beyond this, whose square would overflow.
_FARTHEST = 1e100
# A relief grows coarser than it was asked for, rather than slow, where more floors than this are stacked all over it.
_MOST_LAYERS = 64
_STOREY_SAMPLES_A_SIDE = 48
_STACK_SAMPLES = 1024
# Of the corners, at each end of the heights: roofs and pits.
_UNUSUAL_PERCENT = 4
_LABEL_TRIANGLES = 16
# A triangle's middle, and just inside the middle of each edge, where a room of two triangles has its centre.
_LABEL_WEIGHTS = np.vstack([np.full(3, 1 / 3), 0.49 - 0.47 * np.eye(3)])


@dataclass(frozen=True, eq=False)
class Segments:
    """Straight lines: `ends` is (n, 2, 3), heights included, and `part` says whose each is."""

    ends: Floats
    part: Ints

    @classmethod
    def of_parts(cls, ends_by_part: Iterable[tuple[int, Floats]]) -> Segments:
        parts, ends = zip((NO_PART, np.empty((0, 2, 3))), *ends_by_part, strict=True)
        return cls(np.concatenate(ends), np.repeat(parts, [len(some) for some in ends]))


_NO_SEGMENTS = Segments.of_parts([])


class TriangleSurface(Surface):
    """(n, 3, 3) `triangles` of (x, y, z) corners, wound either way, each with a part.

    A thing stands on the floor nearest its height. Given `step_up`, it stands instead on the highest floor that is no
    more than that above it, or else on the lowest.
    """

    def __init__(
        self,
        triangles: Floats,
        parts: Ints,
        *,
        walls: Segments = _NO_SEGMENTS,
        doors: Segments = _NO_SEGMENTS,
        names: Sequence[str] = (),
        up: int = 1,
        step_up: float | None = None,
    ) -> None:
        order = parts.argsort(kind="stable")
        self.triangles, self.parts = triangles[order], parts[order]
        self.walls, self.doors, self.up = walls, doors, up
        self._names, self._step_up = names, step_up
        a, b, c = self.triangles[..., ::2].swapaxes(0, 1)
        self._grid = BoxGrid(np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c))

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        return self._grid.low, self._grid.high

    @cached_property
    def floored_parts(self) -> list[int]:
        """The parts that have triangles, in order."""
        return list(map(int, np.unique(self.parts)))

    @property
    def is_overstacked(self) -> bool:
        """Whether more than `MAX_STACKED` triangles crowd one spot, which makes every question slow. It samples."""
        middles = self.triangles[:: len(self.triangles) // _STACK_SAMPLES + 1, :, ::2].mean(axis=1)
        return any(np.bincount(spot).max(initial=0) > MAX_STACKED for spot, _ in self._grid.near(middles, 0))

    def part_name(self, part: int) -> str:
        return self._names[part] if 0 <= part < len(self._names) else ""

    def triangles_of(self, part: int) -> Floats:
        return self.triangles[self.parts.searchsorted(part) : self.parts.searchsorted(part, "right")]

    def height_range(self, part: int | None = None) -> tuple[float, float] | None:
        """The least and greatest y of a part or of the whole; None if it has no triangles."""
        ys = (self.triangles if part is None else self.triangles_of(part))[..., 1]
        return (float(ys.min()), float(ys.max())) if ys.size else None

    @cached_property
    def usual_heights(self) -> tuple[float, float] | None:
        if not len(self.triangles):
            return None
        low, high = np.percentile(self.triangles[..., 1], (_UNUSUAL_PERCENT, 100 - _UNUSUAL_PERCENT))
        return float(low), float(high)

    def label_point(self, part: int) -> Floats | None:
        """An (x, y, z) on the part's floor that is well clear of its walls; None if it has no triangles."""
        if not len(triangles := self.triangles_of(part)):
            return None
        largest = triangles[np.argsort(-plan_areas(triangles), kind="stable")[:_LABEL_TRIANGLES]]
        points = (_LABEL_WEIGHTS @ largest).reshape(-1, 3)
        edges = np.concatenate([lines.ends[lines.part == part] for lines in (self.walls, self.doors)])
        clearances = [
            np.hypot(*(nearest_on(edges, spot)[:, ::2] - spot).T).min(initial=np.inf) for spot in points[:, ::2]
        ]
        return np.asarray(points[np.argmax(clearances)])

    def floors(self, spots: Floats) -> Floors:
        found = [(np.empty(0, np.int64), np.empty(0), np.empty(0, np.int64))]
        for spot, triangle in self._grid.near(spots, _HAIR):
            y = heights_at(self.triangles[triangle], spots[spot])
            inside = ~np.isnan(y)
            found.append((spot[inside], y[inside], self.parts[triangle[inside]]))
        spot, y, part = map(np.concatenate, zip(*found, strict=True))
        # A spot on an edge is in two triangles of one floor.
        order = np.lexsort((y, part, spot))
        is_new = np.ones(len(order), bool)
        is_new[1:] = (np.diff(spot[order]) != 0) | (np.diff(part[order]) != 0) | (np.diff(y[order]) > _HAIR)
        kept = order[is_new]
        kept = kept[np.lexsort((y[kept], spot[kept]))]
        return Floors(spot[kept], y[kept], part[kept])

    def under(self, points: Floats) -> tuple[Floats, Ints]:
        floors = self.floors(points[:, ::2])
        height = self.up * floors.y
        own = self.up * points[floors.spot, 1]
        own = np.where(np.isnan(own), np.inf, own).clip(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
        if self._step_up is None:
            chosen = least_of_each(floors.spot, np.abs(height - own))
        else:
            too_high = height > own + self._step_up
            chosen = least_of_each(floors.spot, too_high, np.where(too_high, height, -height))
        y, part = np.full(len(points), np.nan), np.full(len(points), NO_PART)
        y[floors.spot[chosen]], part[floors.spot[chosen]] = floors.y[chosen], floors.part[chosen]
        return y, part

    def nearest(self, points: Floats, reach: float) -> tuple[Floats, Floats]:
        """For (n, 3) points, the nearest point of the surface and the gap to it; NaN where that is over `reach`.

        It is the nearest among the floors straight over or under the point, and each edge's nearest point in plan.
        """
        nearest, gaps = np.full((len(points), 3), np.nan), np.full(len(points), np.inf)
        waiting = np.flatnonzero((np.abs(points) < _FARTHEST).all(axis=1))
        # Most points are close to the ground, so few need the wide search.
        for radius in (reach / 64, reach / 8, reach):
            for spot, candidates in self._candidates(points[waiting, ::2], radius):
                owner = waiting[spot]
                distances = np.linalg.norm(candidates - points[owner], axis=1)
                _keep_nearer(nearest, gaps, owner, candidates, distances)
            waiting = waiting[gaps[waiting] > radius]
        nearest[gaps > reach] = np.nan
        return nearest, np.where(gaps > reach, np.nan, gaps)

    def _candidates(self, spots: Floats, radius: float) -> Iterator[tuple[Ints, Floats]]:
        floors = self.floors(spots)
        yield floors.spot, np.insert(spots[floors.spot], 1, floors.y, axis=1)
        for spot, triangle in self._grid.near(spots, radius):
            yield spot.repeat(3), self._on_edges(triangle, spots[spot])

    def nearest_edge(self, spots: Floats, parts: Ints) -> tuple[Floats, Floats]:
        """For each of (n, 2) spots, the point of its part's triangle edges that is nearest in plan, and that distance.

        Both are NaN where the part has no triangles.
        """
        nearest, distances = np.full((len(spots), 3), np.nan), np.full(len(spots), np.inf)
        starts = self.parts.searchsorted(parts)
        counts = (self.parts.searchsorted(parts, "right") - starts) * (np.abs(spots) < _FARTHEST).all(axis=1)
        for spot, triangle in paired(starts, counts):
            owner, candidates = spot.repeat(3), self._on_edges(triangle, spots[spot])
            _keep_nearer(nearest, distances, owner, candidates, np.hypot(*(candidates[:, ::2] - spots[owner]).T))
        return nearest, np.where(counts > 0, distances, np.nan)

    def _on_edges(self, triangle: Ints, spots: Floats) -> Floats:
        return nearest_on(edges_of(self.triangles[triangle]), spots[:, None]).reshape(-1, 3)

    def storeys(self, spot: Floats, reach: float, apart: float = 2.5) -> Floats:
        """The y of each storey within `reach` of an (x, z), from the lowest to the highest, at least `apart` apart.

        A storey is a height that much of the ground shares, which a ramp has not, or a floor at the spot itself.
        """
        lows, highs = np.maximum(spot - reach, self._grid.low), np.minimum(spot + reach, self._grid.high)
        if not (lows <= highs).all():
            return np.empty(0)
        samples = np.stack(np.meshgrid(*np.linspace(lows, highs, _STOREY_SAMPLES_A_SIDE).T), axis=-1)
        ys = np.sort(self.floors(samples.reshape(-1, 2)).y)
        _, firsts, counts = np.unique(np.round(ys / (apart / 10)), return_index=True, return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= len(ys) / 50)]
        storeys = np.empty(0)
        for y in (*ys[(firsts + counts // 2)[commonest]], *self.floors(spot[None]).y):
            if (np.abs(storeys - y) >= apart).all():
                storeys = np.append(storeys, y)
        return np.sort(storeys)[:: self.up]

    def relief(self, xs: Floats, zs: Floats, ceiling: float | None = None) -> Relief:
        y, part = np.full((len(zs), len(xs)), np.nan, np.float32), np.full((len(zs), len(xs)), NO_PART, np.int16)
        if not y.size:
            return Relief(y, part)
        source = self._grid.meeting(np.array([xs[0], zs[0]]), np.array([xs[-1], zs[-1]]))
        triangles = self.triangles[source]
        if ceiling is not None:
            ceiling = float(np.clip(ceiling, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE))
            triangles, whose = cut_off(triangles, self.up * (triangles[..., 1] - ceiling) - _HAIR)
            source = source[whose]
        corner_xs, corner_ys, corner_zs = triangles.T
        corners_px = np.array([_pixels(corner_xs, xs), _pixels(corner_zs, zs), self.up * corner_ys])
        coverage = rasterise(corners_px, (len(xs), len(zs)), 1.0, _MOST_LAYERS * max(y.size, 256**2))
        top = coverage.at(np.stack(np.meshgrid(_pixels(xs, xs), _pixels(zs, zs)), axis=-1))
        row, column = np.nonzero(top != NOTHING)
        top = top[row, column]
        along_x, along_z, base = gradients(corners_px[0], corners_px[1], corner_ys)
        y[row, column] = along_x[top] * (column + 0.5) + along_z[top] * (row + 0.5) + base[top]
        part[row, column] = self.parts[source[top]]
        return Relief(y, part)


def least_of_each(owners: Ints, *keys: NDArray[Any]) -> Ints:
    """For each owner, its entry with the least keys, of which the first counts most. Ties go to the earlier entry."""
    order = np.lexsort((*reversed(keys), owners))
    return np.asarray(order[np.diff(owners[order], prepend=-1) != 0])


def _keep_nearer(nearest: Floats, least: Floats, owners: Ints, candidates: Floats, distances: Floats) -> None:
    np.minimum.at(least, owners, distances)
    wins = np.flatnonzero(distances == least[owners])
    wins = wins[least_of_each(owners[wins])]
    nearest[owners[wins]] = candidates[wins]


def _pixels(values: Floats, samples: Floats) -> Floats:
    """Measured so that sample i is in the middle of pixel i."""
    step = (samples[-1] - samples[0]) / (len(samples) - 1) if len(samples) > 1 else 1.0
    return np.asarray((values - samples[0]) / step + 0.5)
