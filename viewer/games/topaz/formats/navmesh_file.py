"""A .nav file: the ground on which a zone's mobs may walk, as tiles of the Detour library."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.files.triangles import check_stacking, check_triangle_count, checked_corners
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.polygons import runs
from viewer.geometry.triangle_surface import Segments, TriangleSurface

#: In yalms. A point that is farther than this from the mesh has no nearest point.
SEARCH_REACH = 30.0
MAX_TILES = 100_000

_GAME_FROM_FILE = np.array([1.0, -1.0, -1.0])
_FILE_HEADER = struct.Struct("<4sii28x")
_TILE_LEAD = struct.Struct("<II")
_TILE_HEADER = struct.Struct("<4si16x8I44x")
_NAMES = ("the navmesh",)
_MOST_CORNERS = 6
_UNWALKABLE_FLAG = 0x10

_VERTEX = np.dtype([("xyz", "<f4", 3)])
_POLYGON = np.dtype(
    [("link", "V4"), ("corners", "<u2", 6), ("neighbours", "<u2", 6), ("flags", "<u2"), ("n", "u1"), ("type", "u1")]
)
_DETAIL = np.dtype([("vertex", "<u4"), ("triangle", "<u4"), ("vertices", "u1"), ("triangles", "u1"), ("pad", "V2")])
_TRIANGLE = np.dtype([("corners", "u1", 3), ("flags", "V1")])
_LINK, _TREE_NODE, _JUMP = np.dtype("V12"), np.dtype("V16"), np.dtype("V36")
# A tile's arrays in the order that they are stored. Its header counts the polygons before the vertices.
_ARRAYS: tuple[np.dtype[Any], ...] = (_VERTEX, _POLYGON, _LINK, _DETAIL, _VERTEX, _TRIANGLE, _TREE_NODE, _JUMP)


def check_tiles(data: bytes, path: Path) -> None:
    """Refuses a file that is cut short or foreign, far sooner than reading it would."""
    _tile_arrays(data, path)


def read_navmesh(data: bytes, path: Path) -> TriangleSurface:
    """In the game's axes, where y grows downwards. It is all part 0, and its walls are the mesh's border."""
    vertices, polygons, _, details, detail_vertices, triangles, _, _ = _tile_arrays(data, path)
    check_triangle_count(max(len(polygons.records), len(triangles.records)), path)
    flags = polygons.records["flags"]
    is_ground = (polygons.records["type"] >> 6 == 0) & (flags != 0) & (flags & _UNWALKABLE_FLAG == 0)
    polygon, tile = polygons.records[is_ground], np.arange(len(polygons.counts)).repeat(polygons.counts)[is_ground]
    n = polygon["n"].astype(np.int64)[:, None]
    if ((n < 3) | (n > _MOST_CORNERS)).any():
        raise _corrupt(f"a polygon has fewer than 3 or more than {_MOST_CORNERS} corners", path)
    is_corner = np.arange(_MOST_CORNERS) < n
    corners = vertices.places(tile[:, None], polygon["corners"] * is_corner, "vertex")

    # The detail triangles carry the heights that the server uses; the polygons only approximate them.
    detail = details.records[details.places(tile, runs(polygons.counts)[is_ground], "detail")]
    counts = detail["triangles"].astype(np.int64)
    if counts.sum() > len(triangles.records):
        raise _corrupt(f"its polygons claim {counts.sum():,} triangles of {len(triangles.records):,}", path)
    if not counts.any():
        raise InputError("this navmesh has no ground in it", path)
    owner = np.arange(len(polygon)).repeat(counts)
    places = triangles.places(tile[owner], detail["triangle"][owner] + runs(counts), "triangle")
    local = triangles.records["corners"][places].astype(np.int64)
    vertex = corners[owner[:, None], np.minimum(local, _MOST_CORNERS - 1)]
    is_inner = local >= n[owner]
    whose = owner[np.nonzero(is_inner)[0]]
    inner = detail["vertex"][whose] + local[is_inner] - n[whose, 0]
    vertex[is_inner] = len(vertices.records) + detail_vertices.places(tile[whose], inner, "detail vertex")

    bordered, edge = np.nonzero(is_corner & (polygon["neighbours"] == 0))
    border = np.column_stack([corners[bordered, edge], corners[bordered, (edge + 1) % n[bordered, 0]]])
    xyz = np.concatenate([vertices.records["xyz"], detail_vertices.records["xyz"]])
    walls = Segments.of_parts([(0, _in_game_axes(xyz[border], path))])
    mesh = TriangleSurface(
        _in_game_axes(xyz[vertex], path), np.zeros(len(vertex), np.int64), walls=walls, names=_NAMES, up=-1
    )
    check_stacking(mesh, path)
    return mesh


def _in_game_axes(corners: NDArray[np.float32], path: Path) -> Floats:
    return np.asarray(checked_corners(corners, path) * _GAME_FROM_FILE + 0.0)  # Adding 0 clears a negative zero.


class _Joined:
    """One of the arrays of every tile, end to end, so that thousands of tiles cost no more than one."""

    def __init__(self, pieces: list[memoryview], record: np.dtype[Any], path: Path) -> None:
        self.records = np.frombuffer(b"".join(pieces), record)
        self.counts = np.array([len(piece) for piece in pieces], np.int64) // record.itemsize
        self._path = path

    def places(self, tiles: Ints, indices: NDArray[np.integer[Any]], what: str) -> Ints:
        """Where in `records` the tiles' own indices lead."""
        if (indices >= self.counts[tiles]).any():
            raise _corrupt(f"a polygon uses a {what} that its tile does not have", self._path)
        return np.asarray((self.counts.cumsum() - self.counts)[tiles] + indices)


def _tile_arrays(data: bytes, path: Path) -> list[_Joined]:
    view, at = memoryview(data), _FILE_HEADER.size
    pieces: list[list[memoryview]] = [[] for _ in _ARRAYS]
    for number in range(1, (tile_count := _tile_count(data, path)) + 1):
        if at + _TILE_LEAD.size > len(data):
            raise _corrupt(f"it ends before tile {number:,} of {tile_count:,}", path)
        reference, size = _TILE_LEAD.unpack_from(data, at)
        if not (reference and size):
            break
        at += _TILE_LEAD.size
        if not _TILE_HEADER.size <= size <= len(data) - at:
            raise _corrupt(f"tile {number:,} claims {size:,} bytes, and {len(data) - at:,} remain", path)
        magic, version, polygon_count, vertex_count, *others = _TILE_HEADER.unpack_from(data, at)
        counts = (vertex_count, polygon_count, *others)
        lengths = [count * record.itemsize for count, record in zip(counts, _ARRAYS, strict=True)]
        if (magic, version) != (b"VAND", 7) or _TILE_HEADER.size + sum(lengths) != size:
            raise _corrupt(f"tile {number:,} is not laid out as in Detour's version 7 with 32-bit references", path)
        at += _TILE_HEADER.size
        for some, length in zip(pieces, lengths, strict=True):
            some.append(view[at : at + length])
            at += length
    return [_Joined(some, record, path) for some, record in zip(pieces, _ARRAYS, strict=True)]


def _tile_count(data: bytes, path: Path) -> int:
    if data[:4] != b"TESM":
        raise InputError("this is not a navmesh: it does not start with TESM", path)
    if len(data) < _FILE_HEADER.size:
        raise _corrupt("it ends in its header", path)
    _, version, count = _FILE_HEADER.unpack_from(data)
    if version != 1:
        raise InputError(f"only version 1 of a navmesh is read, and this is {version}", path)
    if count > MAX_TILES:
        raise InputError(f"{count:,} tiles is over the limit of {MAX_TILES:,} a navmesh", path)
    return int(count)


def _corrupt(cause: str, path: Path) -> InputError:
    return InputError(f"the file is cut short or corrupt: {cause}", path)
