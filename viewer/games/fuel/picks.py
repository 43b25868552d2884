"""The face or corner of a mesh that the user has chosen."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from viewer.games.fuel.mesh import Mesh
from viewer.geometry.arrays import Floats, Ints
from viewer.rows.selection import NOTHING, Selection


@dataclass(frozen=True)
class MeshPick(Selection):
    """A face, or one corner of it: a vertex has its own normal and UV in each face that it belongs to."""

    rows: tuple[int, ...] = field(default=(), init=False)
    face: int
    corner: int | None = None

    def carried_over(self, earlier: Mesh, mesh: Mesh) -> Selection:
        """The same face and corner in another reading of its mesh, as far as that still has them."""
        if not 0 <= self.face < min(mesh.face_count, earlier.face_count):
            return NOTHING
        if self.corner is None:
            return self
        corner = int(self.corner - earlier.starts[self.face] + mesh.starts[self.face])
        return MeshPick(self.face, corner if mesh.starts[self.face] <= corner < mesh.starts[self.face + 1] else None)

    def corners(self, mesh: Mesh) -> Ints:
        """The corners whose mean stands for it: of a face, its largest triangle, as its middle may be a hole."""
        if self.corner is not None:
            return np.array([self.corner])
        first, end = mesh.starts[self.face : self.face + 2] - 2 * np.array([self.face, self.face + 1])
        a, b, c = mesh.positions[mesh.vertex[mesh.triangles[first:end].T]]
        if end - first == 2 and self._is_convex_quad(mesh):
            return mesh.corners_of(self.face)
        return np.asarray(mesh.triangles[first + np.linalg.norm(np.cross(b - a, c - a), axis=1).argmax()])

    def position(self, mesh: Mesh) -> Floats:
        return np.asarray(mesh.positions[mesh.vertex[self.corners(mesh)]].mean(axis=0))

    def mean(self, mesh: Mesh, of_corners: Floats) -> Floats | None:
        value = of_corners[self.corners(mesh)].mean(axis=0)
        return None if np.isnan(value).any() else value

    def _is_convex_quad(self, mesh: Mesh) -> bool:
        points = mesh.positions[mesh.vertex[mesh.corners_of(self.face)]]
        edges = np.roll(points, -1, axis=0) - points
        return bool((np.cross(edges, np.roll(edges, -1, axis=0)) @ mesh.areas[self.face] > 0).all())
