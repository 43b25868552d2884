"""Writes a .nav file from convex polygons, each a list of (x, y, z) corners in the game's axes."""

import struct
from collections import defaultdict

import numpy as np

from tests.examples.meshing import neighbours

_SEAM = 0x8000
_FILE_FROM_GAME = (1, -1, -1)


def navmesh_bytes(polygons, tile_size=128, peaks=None, flags=None):
    """Polygons that share two corners are joined, and each goes to the tile that holds its middle.

    By a polygon's number, `peaks` gives it a detail vertex that its triangles meet at, and `flags` other flags than 1.
    """
    polygons = [[tuple(corner) for corner in polygon] for polygon in polygons]
    across, tiles = neighbours(polygons), defaultdict(list)
    for number, polygon in enumerate(polygons):
        x, _, z = np.mean(polygon, axis=0) * _FILE_FROM_GAME // tile_size
        tiles[int(x), int(z)].append(number)
    pieces = [struct.pack("<4s2i5f2i", b"TESM", 1, len(tiles), 0, 0, 0, tile_size, tile_size, len(tiles), 1 << 12)]
    for reference, (place, members) in enumerate(sorted(tiles.items()), 1):
        tile = _tile(place, {number: polygons[number] for number in members}, across, peaks or {}, flags or {})
        pieces += [struct.pack("<Ii", reference, len(tile)), tile]
    return b"".join(pieces)


def _tile(place, polygons, across, peaks, flags):
    in_tile = {-1: 0} | {number: local for local, number in enumerate(polygons, 1)}
    vertices, records, details, detail_vertices, triangles = {}, [], [], [], []
    for number, polygon in polygons.items():
        n, unused = len(polygon), [0] * (6 - len(polygon))
        corners = [vertices.setdefault(corner, len(vertices)) for corner in polygon]
        beyond = [in_tile.get(other, _SEAM) for other in across[number]]
        records.append(struct.pack("<4x13H2B", *corners, *unused, *beyond, *unused, flags.get(number, 1), n, 0))
        peak = [peaks[number]] if number in peaks else []
        fan = [(k, (k + 1) % n, n) for k in range(n)] if peak else [(0, k, k + 1) for k in range(1, n - 1)]
        details.append(struct.pack("<2I2B2x", len(detail_vertices), len(triangles), len(peak), len(fan)))
        detail_vertices += peak
        triangles += [bytes([*triangle, 0]) for triangle in fan]
    xyz, detail_xyz = (
        (np.reshape(list(points), (-1, 3)) * _FILE_FROM_GAME).astype("<f4") for points in (vertices, detail_vertices)
    )
    counts = len(records), len(xyz), 0, len(details), len(detail_xyz), len(triangles), 0, 0
    bounds = *xyz.min(axis=0), *xyz.max(axis=0)
    header = struct.pack("<4s14i10f", b"VAND", 7, *place, 0, 0, *counts, len(records), 2, 0.5, 1, *bounds, 1)
    return b"".join([header, xyz.tobytes(), *records, *details, detail_xyz.tobytes(), *triangles])
