"""Triangles and segments of (x, y, z) corners, seen from above: the plan is (x, z), and y is carried along."""

import math
from collections import defaultdict

import numpy as np

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.polygons import weights_in
from viewer.geometry.raster import doubled_areas

_EDGE_WEIGHT = -1e-6
_WELD_DECIMALS = 2

_Spot = tuple[float, float]


def plan_areas(triangles: Floats) -> Floats:
    return np.abs(doubled_areas(triangles[..., 0].T, triangles[..., 2].T)) / 2


def edges_of(triangles: Floats) -> Floats:
    """(n, 3, 2, 3) ends. Edge k joins corner k and the next."""
    return triangles[:, [[0, 1], [1, 2], [2, 0]]]


def heights_at(triangles: Floats, spots: Floats) -> Floats:
    """The y of each triangle at its own spot, edges included; NaN outside it, or where it has no area."""
    weights = weights_in(triangles[..., ::2], spots[:, None])
    return np.where((weights >= _EDGE_WEIGHT).all(axis=1), np.vecdot(weights, triangles[..., 1]), np.nan)


def nearest_on(segments: Floats, spots: Floats) -> Floats:
    """The point of each of (..., 2, 3) segments that is nearest in plan to its (..., 2) spot."""
    start, along = segments[..., 0, :], segments[..., 1, :] - segments[..., 0, :]
    x, z = along[..., 0], along[..., 2]
    share = ((spots[..., 0] - start[..., 0]) * x + (spots[..., 1] - start[..., 2]) * z) / (x * x + z * z + 1e-30)
    return np.asarray(start + share.clip(0, 1)[..., None] * along)


def cut_off(triangles: Floats, excess: Floats) -> tuple[Floats, Ints]:
    """What is left of triangles where `excess`, given at their corners, is not over 0; and whose piece each is."""
    is_over = excess > 0
    count = is_over.sum(axis=1)
    whole, cut = np.flatnonzero(count == 0), np.flatnonzero((count == 1) | (count == 2))
    tip_stays = count[cut] == 2
    # The tip is the corner that is alone on its side.
    order = ((is_over[cut] != tip_stays[:, None]).argmax(axis=1) + np.arange(3)[:, None]) % 3
    (tip, left, right), (at_tip, at_left, at_right) = triangles[cut, order], excess[cut, order][..., None]
    to_left = tip + (left - tip) * (at_tip / (at_tip - at_left))
    to_right = tip + (right - tip) * (at_tip / (at_tip - at_right))
    first = np.stack([np.where(tip_stays[:, None], tip, left), to_left, to_right], axis=1)
    second = np.stack([left, right, to_right], axis=1)[~tip_stays]
    return np.concatenate([triangles[whole], first, second]), np.concatenate([whole, cut, cut[~tip_stays]])


def outer_rings(segments: Floats, holding: Floats | None = None) -> list[Floats]:
    """The (n, 2) ring round each group of joined segments that encloses something, anticlockwise with z up.

    Given `holding`, only the groups that one of those segments touches.
    """
    joined: dict[_Spot, set[_Spot]] = defaultdict(set)
    for a, b in _welded(segments):
        if a != b:
            joined[a].add(b)
            joined[b].add(a)
    _drop_loose_ends(joined)
    wanted = set(joined) if holding is None else {end for ends in _welded(holding) for end in ends}
    rings = []
    for start in sorted(joined):
        if not wanted.isdisjoint(group := _take_group(joined, start)):
            rings.append(np.array(_walk_round(group, start)))
    return rings


def inside_ring(ring: Floats, spots: Floats) -> Bools:
    """Which of some (n, 2) spots a closed (m, 2) ring goes round."""
    starts, ends = ring - spots[:, None], np.roll(ring, -1, axis=0) - spots[:, None]
    rises, is_left = ends[..., 1] > 0, starts[..., 0] * ends[..., 1] > starts[..., 1] * ends[..., 0]
    return np.asarray((((starts[..., 1] > 0) != rises) & (is_left == rises)).sum(axis=1) % 2 == 1)


def _welded(segments: Floats) -> list[tuple[_Spot, _Spot]]:
    return [((ax, az), (bx, bz)) for (ax, az), (bx, bz) in segments[..., ::2].round(_WELD_DECIMALS).tolist()]


def _drop_loose_ends(joined: dict[_Spot, set[_Spot]]) -> None:
    loose = list(joined)
    while loose:
        if (spot := loose.pop()) in joined and len(joined[spot]) < 2:
            for other in joined.pop(spot):
                joined[other].remove(spot)
                loose.append(other)


def _take_group(joined: dict[_Spot, set[_Spot]], start: _Spot) -> dict[_Spot, set[_Spot]]:
    group, waiting = {}, [start]
    while waiting:
        if (spot := waiting.pop()) in joined:
            group[spot] = joined.pop(spot)
            waiting.extend(group[spot])
    return group


def _walk_round(group: dict[_Spot, set[_Spot]], westmost: _Spot) -> list[_Spot]:
    """Always takes the sharpest right turn, which keeps the outside on the right."""
    onward, first = {}, westmost
    for (x, z), others in group.items():
        fan = sorted(others, key=lambda other: (math.atan2(other[1] - z, other[0] - x), other))
        onward.update({(came, (x, z)): goes for came, goes in zip(fan, fan[1:] + fan[:1], strict=True)})
        if (x, z) == westmost:
            first = fan[0]
    ring, step = [westmost], (westmost, first)
    while (step := (step[1], onward[step])) != (westmost, first):
        ring.append(step[0])
    return ring
