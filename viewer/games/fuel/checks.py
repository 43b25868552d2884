"""What is wrong with a mesh's faces, normals and nodes."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import quoted
from viewer.games.fuel.frames import CONVENTIONS
from viewer.games.fuel.mesh import Checkpoint, Mesh
from viewer.games.fuel.picks import Pick
from viewer.geometry.arrays import Bools, Floats, Ints, unit
from viewer.geometry.conventions import Convention
from viewer.geometry.numbers import counted
from viewer.geometry.polygons import next_corners
from viewer.rows.problems import Problem, Severity

# A shell counts as closed when its openings, seen from any side, are at most this share of its area.
_MOST_OPEN = 0.03
_LEAST_VOLUME = 1e-4
_MOST_NODES_LISTED = 100
_MOST_SORTED_AT_ONCE = 1 << 17
_SAMPLES_A_RANGE = 64


class Checks:
    """Measures a mesh once. Which faces are wrong then depends only on the convention that it is held to."""

    def __init__(self, applied: Mesh, file: Path, checkpoint: Checkpoint) -> None:
        self._mesh = applied
        self._file = file
        self._normal_signs = _normal_signs(applied, checkpoint)
        self._clashing, self._shell = _neighbours(applied, checkpoint)
        self._volume_signs = _volume_signs(applied, self._shell, checkpoint)
        self._volume_signs[np.isin(self._shell, self._shell[self._clashing])] = 0

    def held_to(self, convention: Convention) -> list[Problem]:
        return [*self._faces(convention.outward_sign, convention.label), *self._nodes]

    def unstated(self, severity: Severity) -> list[Problem]:
        """Where nobody has said what convention the file is in, either way of winding it may be right."""
        if (self._volume_signs.sum() or self._normal_signs.sum()) >= 0:
            return [*self._faces(1, "the way that most of the file is wound"), *self._nodes]
        right, wrong = (", ".join(c.label for c in CONVENTIONS.values() if c.outward_sign == s) for s in (-1, 1))
        message = (
            f"its faces are wound rightly for {right}, and are inside out for {wrong}. "
            "To check it against one of them, run coordscope mesh FILE --from NAME."
        )
        note = Problem(severity, "reverse-wound", message, self._file)
        return [note, *self._faces(-1, "the way that most of the file is wound"), *self._nodes]

    def _faces(self, outward_sign: int, held_to: str) -> Iterator[Problem]:
        inside_out = self._volume_signs == -outward_sign
        yield from self._about(
            inside_out,
            Severity.ERROR,
            "inside-out",
            f"of a closed surface, wound inside out for {held_to}. The near side will be culled and the far side "
            "drawn. Unless it is a room or a sky, reverse those faces, or choose the convention that the file is in.",
        )
        yield from self._about(
            self._clashing,
            Severity.ERROR,
            "inconsistent-winding",
            "wound against a neighbour: both run the same way along their shared edge. One of each pair will be "
            "culled, leaving a hole. In Blender, use Mesh > Normals > Recalculate Outside.",
        )
        yield from self._about(
            (self._normal_signs == -outward_sign) & ~inside_out,
            Severity.WARNING,
            "normals-against-faces",
            f"with normals that point out of the back, for {held_to}. They will be lit from behind, or culled. "
            "Recalculate the normals or reverse the faces, or choose the convention that the file is in.",
        )

    def _about(self, faces: Bools, severity: Severity, code: str, rest: str) -> Iterator[Problem]:
        if faces.any():
            first = int(faces.argmax())
            message, line = f"{counted(int(faces.sum()), 'face')} {rest}", int(self._mesh.line[first])
            yield Problem(severity, code, message, self._file, line or None, Pick(first).row(self._mesh))

    @cached_property
    def _nodes(self) -> list[Problem]:
        moved = sorted((part for part in self._mesh.parts if part.is_transformed), key=lambda part: not part.mirrors)
        problems = []
        for part in moved[:_MOST_NODES_LISTED]:
            if part.mirrors:
                code, what = "mirrored-node", "is mirrored, so applying its transform must also reverse its faces"
            else:
                code, what = "unapplied-transform", f"is {_changes(part.matrix)} by a transform that is not applied"
            message = (
                f"{quoted(part.name)} {what}. An exporter that reads only vertices will get it wrong. "
                "Apply the transform in Blender, or convert with --apply."
            )
            severity = Severity.WARNING if part.mirrors else Severity.NOTE
            problems.append(Problem(severity, code, message, self._file, row=Pick(part.faces.start).row(self._mesh)))
        if more := len(moved) - len(problems):
            message = f"{counted(more, 'more node')} with a transform that is not applied."
            problems.append(Problem(Severity.NOTE, "unapplied-transform", message, self._file))
        return problems


def _changes(matrix: Floats) -> str:
    scales = np.linalg.norm(matrix[:3, :3], axis=0)
    amounts = {"moved": matrix[:3, 3], "turned": matrix[:3, :3] - np.diag(scales), "scaled": scales - 1}
    return " and ".join(name for name, amount in amounts.items() if np.abs(amount).max() > 1e-7) or "changed"


def _normal_signs(mesh: Mesh, checkpoint: Checkpoint) -> Floats:
    """For each face, whether its normals point along its area vector (1), against it (-1) or neither."""
    areas, agreement = mesh.measure(checkpoint), np.empty(mesh.face_count)
    for faces in mesh.blocks():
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
    for start in range(0, len(keys), _MOST_SORTED_AT_ONCE):
        checkpoint()
        block = slice(start, start + _MOST_SORTED_AT_ONCE)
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


def _neighbours(mesh: Mesh, checkpoint: Checkpoint) -> tuple[Bools, Ints]:
    """For each face, whether it is wound against a neighbour, and the shell of joined faces that it is in."""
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


def _volume_signs(mesh: Mesh, shell: Ints, checkpoint: Checkpoint) -> Floats:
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
