"""A .flr file: the floor of one cell, in its building's frame."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.triangles import check_triangle_count, checked_corners
from viewer.games.swg.formats.forms import versioned
from viewer.games.swg.formats.iff import Block
from viewer.geometry.arrays import Floats
from viewer.geometry.in_plan import edges_of

_VERTEX = np.dtype([("xyz", "<f4", 3)])
_TRIANGLE = np.dtype(
    {
        "names": ["corners", "across", "edge_types", "portals"],
        "formats": ["3<i4", "3<i4", "3u1", "3<i4"],
        "offsets": [0, 16, 40, 48],
        "itemsize": 60,
    }
)
_CROSSABLE = 1
_FIRST_WITH_COUNTS = 6


@dataclass(frozen=True, eq=False)
class Floor:
    """(n, 3, 3) triangles, and their border in three kinds, each as (n, 2, 3) ends."""

    version: int
    triangles: Floats
    walls: Floats
    doors: Floats
    open_edges: Floats


def read_floor(data: bytes, path: Path) -> Floor:
    version, body = versioned(Block.top_form(data, path, "FLOR", "a floor"), 3, 6)
    vertices = _records(body.child("VERT"), _VERTEX, version)["xyz"]
    records = _records(body.child("TRIS"), _TRIANGLE, version)
    check_triangle_count(len(records), path)
    corners = records["corners"]
    if (is_wild := (corners < 0) | (corners >= len(vertices))).any():
        raise body.corrupt(f"a triangle uses vertex {corners[is_wild][0]:,} of {len(vertices):,}")
    triangles = checked_corners(vertices[corners], path)
    is_border = records["across"] < 0
    border = edges_of(triangles)[is_border]
    is_door, is_crossable = records["portals"][is_border] >= 0, records["edge_types"][is_border] == _CROSSABLE
    walls, open_edges = border[~is_door & ~is_crossable], border[~is_door & is_crossable]
    return Floor(version, triangles, walls, border[is_door], open_edges)


def _records(block: Block, record: np.dtype[Any], version: int) -> NDArray[Any]:
    is_counted = version >= _FIRST_WITH_COUNTS
    start = block.start + 4 * is_counted
    count = block.count if is_counted else (block.end - start) // record.itemsize
    if count * record.itemsize != block.end - start:
        raise block.corrupt(f"{block.name} has {block.end - start:,} bytes for {count:,} items of {record.itemsize}")
    return np.frombuffer(block.data, record, count, start)
