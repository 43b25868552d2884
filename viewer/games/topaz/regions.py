"""The regions in which most of today's mobs spawn: what lies in them, and where a map draws those mobs."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.in_plan import inside_ring
from viewer.rows.table import Shape
from viewer.rows.text_column import TextColumn

# Multiples of these cover a square evenly, however many are taken: they come from the plastic number.
_STEPS = np.array([0.7548776662, 0.5698402910])
_TRIES_AT_ONCE, _MOST_TRIES = 64, 64 * 64


class Regions:
    """Regions and spawns are given by their rows."""

    def __init__(self, shapes: Mapping[int, Shape], roams: Mapping[int, tuple[str, ...]], zone: Ints) -> None:
        self._shapes = shapes
        self._roams = roams
        self._zone = zone
        self._by_zone = defaultdict[int | None, dict[str, int]](dict)
        for row, shape in shapes.items():
            self._by_zone[int(zone[row])][shape.name] = row
        self._spawns = defaultdict[int, list[int]](list)
        for row in roams:
            for region in self.of_spawn(row):
                self._spawns[region].append(row)
        self._stand_ins: dict[int | None, dict[int, Floats]] = {}

    def in_zone(self, zone: int | None) -> Mapping[str, int]:
        return self._by_zone.get(zone, {})

    def of_spawn(self, row: int) -> list[int]:
        known = self.in_zone(int(self._zone[row]))
        return [known[name] for name in dict.fromkeys(self._roams.get(row, ())) if name in known]

    def spawns_in(self, region: int) -> list[int]:
        return self._spawns.get(region, [])

    def around(self, zone: int | None, point: Floats) -> list[int]:
        """The regions that a point is in as seen from above, the nearest in height first."""
        rows = [row for row in self.in_zone(zone).values() if _holds(self._shapes[row], point[None, ::2])[0]]
        return sorted(rows, key=lambda row: abs(_heights(self._shapes[row], point[None, ::2])[0] - point[1]))

    def population(self, region: int, labels: TextColumn) -> str:
        counts = Counter(labels[row] for row in self.spawns_in(region)).most_common()
        return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts) or "nothing"

    def stand_ins(self, zone: int | None) -> Mapping[int, Floats]:
        """For each spawn of a zone that has a region, a point of its own in the first of them."""
        if zone not in self._stand_ins:
            points: dict[int, Floats] = {}
            for region in self.in_zone(zone).values():
                rows = [row for row in self.spawns_in(region) if self.of_spawn(row)[0] == region]
                points.update(zip(rows, _spread(self._shapes[region], len(rows)), strict=True))
            self._stand_ins[zone] = points
        return self._stand_ins[zone]

    def stand_in(self, row: int) -> Floats | None:
        return self.stand_ins(int(self._zone[row])).get(row)


def _holds(shape: Shape, spots: Floats) -> Bools:
    outline, *holes = (inside_ring(ring[:, ::2], spots) for ring in shape.rings)
    return np.asarray(outline & ~np.any(holes, axis=0))


def _heights(shape: Shape, spots: Floats) -> Floats:
    """A mean of the corners' heights, in which the nearest count most."""
    corners = shape.rings[0]
    weights = 1 / (1e-6 + ((spots[:, None] - corners[:, ::2]) ** 2).sum(axis=2))
    return np.asarray(weights @ corners[:, 1] / weights.sum(axis=1))


def _spread(shape: Shape, count: int) -> Floats:
    """Points spread evenly over a region, and always the same. One with next to no area gives its corners."""
    corners, spots = shape.rings[0][:, ::2], np.empty((0, 2))
    for first in range(0, _MOST_TRIES, _TRIES_AT_ONCE):
        if len(spots) >= count:
            break
        shares = (0.5 + np.arange(first, first + _TRIES_AT_ONCE)[:, None] * _STEPS) % 1
        tried = corners.min(axis=0) + shares * np.ptp(corners, axis=0)
        spots = np.vstack([spots, tried[_holds(shape, tried)]])
    spots = np.resize(spots if len(spots) else corners, (count, 2))
    return np.insert(spots, 1, _heights(shape, spots), axis=1)
