"""A model's geometry as arrays, in the numbers of its file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.geometry.arrays import Bools, Floats, Ints, blocks, unit
from viewer.geometry.polygons import area_vectors

MAX_TRIANGLES = 2_000_000

#: Called between the steps of long work, which it may end by raising.
Checkpoint = Callable[[], object]


def check_size(count: int, what: str, file: Path, limit: int = MAX_TRIANGLES) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} is over the limit of {limit:,} a model", file)


@dataclass(frozen=True)
class Material:
    """How faces look: a `picture`, as an image file's bytes, or else a `colour` of red, green and blue from 0 to 1."""

    name: str = ""
    colour: tuple[float, ...] = (0.75, 0.75, 0.75)
    picture: bytes = b""


@dataclass(frozen=True, eq=False)
class Skin:
    """Each joint's matrix at rest, and for each vertex of a part its joints and their weights."""

    matrices: Floats
    joints: Ints
    weights: Floats

    def at(self, vertices: Ints) -> Floats:
        """A matrix for each of these vertices. One with no weight stays where it is."""
        weights = self.weights[vertices]
        blended = np.einsum("vj,vjab->vab", weights, self.matrices[self.joints[vertices]])
        return np.where(weights.sum(axis=1)[:, None, None] > 0, blended, np.eye(4))


@dataclass(frozen=True, eq=False)
class Part:
    """A run of vertices and faces, with the world matrix of the node that holds them. A skin takes that one's place."""

    name: str
    vertices: slice
    faces: slice
    matrix: Floats = field(default_factory=lambda: np.eye(4))
    skin: Skin | None = None

    @cached_property
    def is_transformed(self) -> bool:
        return self.skin is None and bool(np.abs(self.matrix - np.eye(4)).max() > 1e-6)

    @cached_property
    def mirrors(self) -> bool:
        return bool(np.linalg.det(self.matrix) < 0)

    def matrix_at(self, vertices: Ints) -> Floats:
        """What moves these vertices of the mesh: one matrix for all, or one for each."""
        return self.matrix if self.skin is None else self.skin.at(vertices - self.vertices.start)


def applied_to_points(matrix: Floats, points: Floats) -> Floats:
    """Points through a 4x4 matrix. Like its fellows below, it also takes a matrix for each row."""
    return _turned(matrix[..., :3, :3], points) + matrix[..., :3, 3]


def applied_to_normals(matrix: Floats, normals: Floats) -> Floats:
    """Normals through the inverse transpose, written with cofactors so that a scale of zero is no error."""
    rows = matrix[..., :3, :3]
    cofactors = np.cross(rows[..., [1, 2, 0], :], rows[..., [2, 0, 1], :])
    return unit(_turned(cofactors, normals)) * _signs(matrix)[..., None]


def applied_to_tangents(matrix: Floats, tangents: Floats) -> Floats:
    return np.column_stack([unit(_turned(matrix[..., :3, :3], tangents[:, :3])), tangents[:, 3] * _signs(matrix)])


def _turned(linear: Floats, vectors: Floats) -> Floats:
    return vectors @ linear.T if linear.ndim == 2 else np.vecdot(linear, vectors[:, None])


def _signs(matrix: Floats) -> Floats:
    return np.where(np.linalg.det(matrix[..., :3, :3]) < 0, -1.0, 1.0)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Vertices and faces. Face i has the corners from `starts[i]` up to `starts[i + 1]`.

    `vertex`, `normals`, `tangents` and `uvs` have a row for each corner, which is NaN where the file gives none.
    `triangles` are triples of corners. `number` is what the file calls each vertex, and `line` is each face's line.
    """

    positions: Floats
    number: Ints
    starts: Ints
    vertex: Ints
    normals: Floats
    tangents: Floats
    uvs: Floats
    triangles: Ints
    material: Ints
    line: Ints
    materials: tuple[Material, ...]
    parts: tuple[Part, ...]
    #: The faces whose corners are to be read backwards, because a mirror was applied to them.
    backwards: Bools | None = None

    @property
    def face_count(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def face_of_corner(self) -> Ints:
        return np.repeat(np.arange(self.face_count), np.diff(self.starts))

    @cached_property
    def face_of_triangle(self) -> Ints:
        return np.asarray(self.face_of_corner[self.triangles[:, 0]])

    @cached_property
    def triangle_vertices(self) -> Ints:
        return self.vertex[self.triangles]

    @cached_property
    def face_signs(self) -> Floats:
        return np.ones(self.face_count) if self.backwards is None else np.where(self.backwards, -1.0, 1.0)

    @cached_property
    def areas(self) -> Floats:
        """Each face's area, along (b - a) x (c - a)."""
        return self.measure()

    @cached_property
    def bounds(self) -> Floats:
        """The eight corners of the box that holds its faces."""
        used = self.positions[self.vertex]
        return np.stack(np.meshgrid(*zip(used.min(axis=0), used.max(axis=0), strict=True)), axis=-1).reshape(8, 3)

    @property
    def has_uvs(self) -> bool:
        return bool(np.isfinite(self.uvs[:, 0]).any())

    @property
    def first_mapped_material(self) -> int:
        """The material of the first face with UVs, or else of the first face."""
        return int(self.material[self.face_of_corner[np.isfinite(self.uvs[:, 0]).argmax()]])

    def corners_in(self, faces: slice) -> tuple[slice, Ints]:
        """The corners of a run of faces, and each face's start among them."""
        starts = self.starts[faces.start : faces.stop + 1]
        return slice(starts[0], starts[-1]), starts - starts[0]

    def measure(self, checkpoint: Checkpoint = lambda: None) -> Floats:
        """Works out `areas` in steps, and fills its cache so that the window need not wait for it."""
        areas = np.empty((self.face_count, 3))
        for faces in blocks(0, self.face_count):
            checkpoint()
            corners, starts = self.corners_in(faces)
            areas[faces] = area_vectors(self.positions[self.vertex[corners]], starts) * self.face_signs[faces, None]
        vars(self)["areas"] = areas
        return areas

    def corners_of(self, face: int) -> Ints:
        return np.arange(self.starts[face], self.starts[face + 1])[:: int(self.face_signs[face])]

    def part_of(self, face: int) -> Part:
        return next(part for part in self.parts if face < part.faces.stop)

    def applied(self, checkpoint: Checkpoint = lambda: None, *, normals_as_points: bool = False) -> Mesh:
        """The mesh with its node transforms baked in, and its skins in their rest pose."""
        moved = []
        for part in self.parts:
            checkpoint()
            moved += [part] * (part.is_transformed or part.skin is not None)
        if not moved:
            return self
        positions, normals, tangents = self.positions.copy(), self.normals.copy(), self.tangents.copy()
        mirrored = np.zeros(len(self.vertex), bool)
        for part in moved:
            for block in blocks(part.vertices.start, part.vertices.stop):
                checkpoint()
                matrix = part.matrix_at(np.arange(block.start, block.stop))
                positions[block] = applied_to_points(matrix, positions[block])
            for corners in blocks(self.starts[part.faces.start], self.starts[part.faces.stop]):
                checkpoint()
                matrix = part.matrix_at(self.vertex[corners])
                if normals_as_points:
                    normals[corners] = unit(_turned(matrix[..., :3, :3], normals[corners]))
                else:
                    normals[corners] = applied_to_normals(matrix, normals[corners])
                tangents[corners] = applied_to_tangents(matrix, tangents[corners])
                mirrored[corners] = _signs(matrix) < 0
        backwards = mirrored[self.starts[:-1]]
        return replace(self, positions=positions, normals=normals, tangents=tangents, backwards=backwards)
