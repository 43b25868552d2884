"""The model as one convention holds it: what a picture draws, and a row of the inspector says."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.frames import CONVENTIONS
from viewer.games.fuel.mesh import Mesh
from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.settings import FuelSnapshot
from viewer.geometry.arrays import Floats, Ints, unit
from viewer.geometry.conventions import Convention
from viewer.geometry.frames import Frame
from viewer.geometry.gimbal import Gimbal
from viewer.geometry.polygons import weights_in
from viewer.geometry.pose import Pose
from viewer.geometry.transform import Transform


@dataclass(frozen=True, eq=False)
class Stage:
    """A mesh on its way into a convention. Stages that draw the same picture are equal.

    `mesh` stays in the file's numbers and `conversion` is applied on the way out, so that playing copies nothing.
    """

    convention: Convention
    frame: Frame
    mesh: Mesh
    conversion: Conversion

    @cached_property
    def compass_from_frame(self) -> Transform:
        return self.frame.link.inverse()

    @cached_property
    def compass_from_file(self) -> Transform:
        return self.compass_from_frame @ Transform(self.frame.name, "file", self.conversion.matrix[:3, :3])

    @property
    def axes(self) -> Floats:
        """The directions in `compass` of its x, y and z, one a row."""
        return unit(self.compass_from_frame.linear.T)

    @property
    def extent(self) -> Floats:
        return self.compass_from_file.points(self.mesh.bounds)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stage) and self._looks == other._looks

    def __hash__(self) -> int:
        return hash(self._looks)

    def gimbal(self, probe: Pose, played: float) -> tuple[Gimbal, Pose]:
        """The probe's rotation as this convention's turns, and the probe as far as those have been played."""
        gimbal = Gimbal.of(self.axes @ probe.rotation @ self.axes.T, self.frame.euler, played)
        return gimbal, Pose(probe.position, self.axes.T @ gimbal.matrix @ self.axes)

    def corners_of(self, face: int) -> Ints:
        return self.mesh.corners_of(face)[:: -1 if self.conversion.reverses else 1]

    def outline_of(self, face: int) -> Floats:
        """A face's corners in `compass`, in index order."""
        return self.compass_from_file.points(self.mesh.positions[self.mesh.vertex[self.corners_of(face)]])

    def place_of(self, pick: MeshPick) -> Floats:
        return self.compass_from_file.points(pick.position(self.mesh))

    def normal_of(self, pick: MeshPick) -> Floats | None:
        normal = pick.mean(self.mesh, self.mesh.normals)
        return None if normal is None else unit(self.conversion.normals(normal))

    def on_picture(self, file_uvs: Floats) -> Floats:
        """Where this convention looks in the texture: from its left and up from its bottom, 0 to 1.

        It is its own inverse.
        """
        return Conversion(flips_v=self.conversion.flips_v != (self.convention.uv == "top-left")).uvs(file_uvs)

    def surface_at(self, file_uv: Floats, material: int) -> Floats | None:
        """A point in `compass` that takes its colour from this UV."""
        mesh = self.mesh
        triangles = mesh.triangles[mesh.material[mesh.face_of_triangle] == material]
        weights = weights_in(mesh.uvs[triangles], file_uv)
        for found in np.flatnonzero((weights >= 0).all(axis=1))[:1]:
            return self.compass_from_file.points(weights[found] @ mesh.positions[mesh.vertex[triangles[found]]])
        return None

    def uv_edges(self, material: int, at_most: int) -> tuple[Floats, Floats]:
        """The starts and ends of a material's edges on the picture; an even sample if there are too many."""
        mesh = self.mesh
        corners = np.flatnonzero((mesh.material[mesh.face_of_corner] == material) & ~np.isnan(mesh.uvs[:, 0]))
        corners = corners[:: len(corners) // at_most + 1]
        face = mesh.face_of_corner[corners]
        following = np.where(corners + 1 == mesh.starts[face + 1], mesh.starts[face], corners + 1)
        return self.on_picture(mesh.uvs[corners]), self.on_picture(np.nan_to_num(mesh.uvs[following]))

    @cached_property
    def _looks(self) -> tuple[object, ...]:
        steps = self.conversion.reverses, self.conversion.flips_v, *self.conversion.matrix.ravel().tolist()
        return self.convention, self.frame.link.linear.tobytes(), self.mesh, *steps


def right_stage(snapshot: FuelSnapshot, convention: Convention) -> Stage:
    settings = snapshot.settings
    conversion = settings.conversion(settings.source, convention)
    return Stage(convention, settings.frame_of(convention), snapshot.document.mesh, conversion)


def source_stage(snapshot: FuelSnapshot) -> Stage:
    return right_stage(snapshot, snapshot.settings.source)


def target_stage(snapshot: FuelSnapshot) -> Stage:
    """The target, with the mistakes that are switched on, and only as far as the slider."""
    settings = snapshot.settings
    mesh, conversion = snapshot.document.mesh_with(settings.mistakes), settings.chosen.played(settings.played)
    return Stage(settings.target, settings.frame_of(settings.target), mesh, conversion)


def d3d9_stage(snapshot: FuelSnapshot) -> Stage:
    """What the target holds, handed on to Direct3D 9."""
    held, d3d9 = target_stage(snapshot), CONVENTIONS["d3d9"]
    return Stage(
        d3d9, d3d9.frame(), held.mesh, held.conversion.then(snapshot.settings.conversion(held.convention, d3d9))
    )
