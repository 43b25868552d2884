"""What this tab's selection means."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from viewer.games.fuel.mesh import Mesh
from viewer.geometry.arrays import Floats, Ints


@dataclass(frozen=True)
class Pick:
    """A face, or one corner of it: a vertex has its own normal and UV in each face that it belongs to.

    As a selection, the faces are numbered first and the corners after them.
    """

    face: int
    corner: int | None = None

    @classmethod
    def of(cls, mesh: Mesh, row: int) -> Pick:
        corner = row - mesh.face_count
        return cls(row) if corner < 0 else cls(int(mesh.face_of_corner[corner]), corner)

    def row(self, mesh: Mesh) -> int:
        return self.face if self.corner is None else mesh.face_count + self.corner

    def corners(self, mesh: Mesh) -> Ints:
        """Those whose mean stands for it. For a face that is its largest triangle, as its middle may be a hole."""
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
