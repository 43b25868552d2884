"""Polygons held as arrays: face i has the corners from `starts[i]` up to `starts[i + 1]`."""

import numpy as np

from viewer.geometry.arrays import Floats, Ints

# Ear clipping is cubic at worst. Past this many point tests a polygon's remainder becomes a fan.
_MOST_EAR_TESTS = 3_000_000


def runs(counts: Ints) -> Ints:
    """0 to count - 1, for each count in turn."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts))


def next_corners(starts: Ints) -> Ints:
    following = np.arange(1, starts[-1] + 1)
    following[starts[1:] - 1] = starts[:-1]
    return following


def area_vectors(corners: Floats, starts: Ints) -> Floats:
    """Each face's area, along (b - a) x (c - a). It is right for concave faces too."""
    spokes = corners - np.repeat(corners[starts[:-1]], np.diff(starts), axis=0)
    return np.asarray(np.add.reduceat(np.cross(spokes, spokes[next_corners(starts)]), starts[:-1]) / 2)


def triangulate(corners: Floats, starts: Ints) -> Ints:
    """Corner indices of n - 2 triangles for each face of n corners, in face order and wound like the face."""
    counts = np.diff(starts)
    first = np.repeat(starts[:-1], counts - 2)
    second = first + runs(counts - 2) + 1
    triangles = np.column_stack([first, second, second + 1])
    if (counts == 3).all():
        return triangles
    areas, following = area_vectors(corners, starts), next_corners(starts)
    edges = corners[following] - corners
    turns = (np.cross(edges, edges[following]) * np.repeat(areas, counts, axis=0)).sum(axis=1)
    for face in np.flatnonzero((np.minimum.reduceat(turns, starts[:-1]) <= 0) & (counts > 3)).tolist():
        start, end, facing = int(starts[face]), int(starts[face + 1]), int(np.abs(areas[face]).argmax())
        across = [(facing + 1) % 3, (facing + 2) % 3][:: 1 if areas[face, facing] > 0 else -1]
        triangles[start - 2 * face : end - 2 * face - 2] = np.add(_ears(corners[start:end, across].tolist()), start)
    return triangles


def _ears(points: list[list[float]]) -> list[tuple[int, int, int]]:
    """The triangles of an anticlockwise outline, which may touch itself, as one with a hole does."""

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = points[a], points[b], points[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    def blocks(p: int, a: int, b: int, c: int) -> bool:
        inside = turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0
        return inside and points[p] not in (points[a], points[b], points[c])

    left, ears = list(range(len(points))), []
    at = misses = tests = 0
    while len(left) > 3 and misses < len(left) and tests < _MOST_EAR_TESTS:
        at %= len(left)
        a, b, c = left[at - 1], left[at], left[(at + 1) % len(left)]
        bend = turn(a, b, c)
        tests += len(left) if bend > 0 else 1
        if bend == 0 or (bend > 0 and not any(blocks(p, a, b, c) for p in left)):
            ears.append((a, b, c))
            del left[at]
            misses = 0
        else:
            misses += 1
        at += 1
    return ears + [(left[0], left[i], left[i + 1]) for i in range(1, len(left) - 1)]


def coarsened(points: Floats, triangles: Ints, at_most: int) -> tuple[Ints, Ints]:
    """A stand-in with few triangles: which of them stay, and the points that each now joins.

    The points in one cell of a grid become one, and the grid grows coarser until few enough triangles survive.
    """
    kept, joined = np.arange(len(triangles)), triangles
    used = points[np.bincount(triangles.ravel(), minlength=len(points)) > 0]
    lowest, size, cells = used.min(axis=0), float(np.ptp(used, axis=0).max()) or 1.0, 64.0
    while len(kept) > at_most:
        nearby, places = np.unique(joined, return_inverse=True)
        cell = ((points[nearby] - lowest) * (cells / size)).astype(np.int64) @ (1, 1 << 7, 1 << 14)
        _, first, cluster = np.unique(cell, return_index=True, return_inverse=True)
        clusters = cluster[places.reshape(-1, 3)]
        a, b, c = np.sort(clusters, axis=1).T
        whole = np.flatnonzero((a != b) & (b != c))
        whole = whole[np.unique(((a << 42) + (b << 21) + c)[whole], return_index=True)[1]]
        if len(whole) < at_most // 8:
            # Scattered specks vanish on a grid, so take a sample of them instead.
            stride = len(kept) // at_most + 1
            kept, joined = kept[::stride], joined[::stride]
            break
        kept, joined = kept[whole], nearby[first][clusters[whole]]
        cells *= min(0.9, (at_most / len(kept)) ** 0.5)
    # Merging can turn a triangle over, which would show a back face where the model has none.
    before, after = (np.cross(b - a, c - a) for a, b, c in (points[triangles[kept].T], points[joined.T]))
    return kept, np.where(((before * after).sum(axis=1) < 0)[:, None], joined[:, ::-1], joined)


def weights_in(triangles: Floats, point: Floats) -> Floats:
    """The barycentric weights of a 2D point in each of an array of 2D triangles; NaN in a flat one."""
    spokes = triangles - point
    b, c = np.roll(spokes, -1, axis=-2), np.roll(spokes, -2, axis=-2)
    areas = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
    total = areas.sum(axis=-1, keepdims=True)
    return np.asarray(areas / np.where(total == 0, np.nan, total))
