"""Measures which way each face is wound: by its normals, by its neighbours, and by the volume that it encloses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.games.fuel.mesh import Checkpoint, Mesh
from viewer.geometry.arrays import Bools, Floats, Ints, blocks, unit
from viewer.geometry.polygons import next_corners

# A shell counts as closed when its openings, seen from any side, are at most this share of its area.
_MOST_OPEN = 0.03
_LEAST_VOLUME = 1e-4
_MOST_SORTED_AT_ONCE = 1 << 17
_SAMPLES_A_RANGE = 64


def normal_signs(mesh: Mesh, checkpoint: Checkpoint) -> Floats:
    """For each face, whether its normals point along its area vector (1), against it (-1) or neither."""
    areas, agreement = mesh.measure(checkpoint), np.empty(mesh.face_count)
    for faces in blocks(0, mesh.face_count):
        checkpoint()
        corners, starts = mesh.corners_in(faces)
        normals = np.add.reduceat(unit(np.nan_to_num(mesh.normals[corners])), starts[:-1])
        agreement[faces] = np.vecdot(unit(normals), unit(areas[faces]))
    return np.asarray(np.sign(agreement) * (np.abs(agreement) > 0.1))


def _sorting(keys: NDArray[Any], checkpoint: Checkpoint) -> Ints:
    """The order that sorts these keys. One long sort cannot be stopped, so they are dealt into ranges first."""
    if len(keys) <= _MOST_SORTED_AT_ONCE:
        checkpoint()
        return np.argsort(keys)
    bounds = np.sort(keys[:: _MOST_SORTED_AT_ONCE // _SAMPLES_A_RANGE + 1])[::_SAMPLES_A_RANGE]
    ranges = np.empty(len(keys), np.uint16)
    for block in blocks(0, len(keys), _MOST_SORTED_AT_ONCE):
        checkpoint()
        ranges[block] = bounds.searchsorted(keys[block])
    order = np.argsort(ranges, kind="stable")
    for members in np.split(order, np.bincount(ranges).cumsum()):
        checkpoint()
        members[:] = members[np.argsort(keys[members])]
    return order


def _ranks(keys: NDArray[Any], checkpoint: Checkpoint) -> Ints:
    """Small numbers that are equal where the keys are."""
    order, ranks = _sorting(keys, checkpoint), np.empty(len(keys), np.int64)
    in_order = keys[order]
    checkpoint()
    ranks[order] = np.append(0, np.cumsum(in_order[1:] != in_order[:-1]))
    return ranks


def neighbours(mesh: Mesh, checkpoint: Checkpoint) -> tuple[Bools, Ints]:
    """For each face, whether it is wound against a neighbour, and the shell of joined faces that it is in."""
    # Imported here, since the window loads this module as it starts.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # Seams split a vertex, so vertices of a part are joined by position.
    place = np.repeat(np.arange(len(mesh.parts)), [p.vertices.stop - p.vertices.start for p in mesh.parts])
    for column in mesh.positions.T:
        place = _ranks(place * len(place) + _ranks(column, checkpoint), checkpoint)
    start = place[mesh.vertex]
    end, face = start[next_corners(mesh.starts)], mesh.face_of_corner
    checkpoint()
    rises = (start < end) == (mesh.face_signs[face] > 0)
    checkpoint()
    edge = np.minimum(start, end) * len(place) + np.maximum(start, end)
    order = _sorting(edge, checkpoint)
    order = order[(start != end)[order]]
    checkpoint()
    first = np.flatnonzero(np.diff(edge[order], prepend=-1))
    first = first[np.diff(first, append=len(order)) == 2]
    checkpoint()
    one, other = np.minimum(order[first], order[first + 1]), np.maximum(order[first], order[first + 1])
    checkpoint()
    clashes = rises[one] == rises[other]
    counts = np.bincount(face[np.append(one[clashes], other[clashes])], minlength=mesh.face_count)
    links = coo_array((np.ones(len(one)), (face[one], face[other])), shape=(mesh.face_count,) * 2)
    # Of two faces that clash, the one that clashes with more of its neighbours is the odd one out.
    a, b = face[one[clashes]], face[other[clashes]]
    clashing = np.zeros(mesh.face_count, bool)
    clashing[np.where(counts[a] > counts[b], a, b)] = True
    checkpoint()
    return clashing, connected_components(links, directed=False)[1].astype(np.int64)


def volume_signs(mesh: Mesh, shell: Ints, checkpoint: Checkpoint) -> Floats:
    """For each face, the sign of its shell's volume; 0 where the shell is open or flat, and so has no inside."""

    def totals(vectors: Floats) -> Floats:
        checkpoint()
        return np.column_stack([np.bincount(shell, column) for column in vectors.T])

    points = mesh.positions[mesh.vertex[mesh.starts[:-1]]]
    centres = totals(points) / np.bincount(shell)[:, None]
    checkpoint()
    volume = np.bincount(shell, np.vecdot(points - centres[shell], mesh.areas)) / 3
    checkpoint()
    area = np.bincount(shell, np.linalg.norm(mesh.areas, axis=1))
    closed = np.linalg.norm(totals(mesh.areas), axis=1) <= _MOST_OPEN * area
    return np.asarray((np.sign(volume) * (closed & (np.abs(volume) > _LEAST_VOLUME * area**1.5)))[shell])
