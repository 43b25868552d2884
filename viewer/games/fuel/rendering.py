"""A stage drawn into pixels: textured and lit where its convention sees a front, and in one colour where a back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.stages import Stage
from viewer.geometry.arrays import Floats, Ints, unit
from viewer.geometry.framing import PIXELS
from viewer.geometry.polygons import weights_in
from viewer.geometry.raster import NOTHING, doubled_areas, gradients, rasterise
from viewer.geometry.transform import Transform

Argb = NDArray[np.uint32]

# Towards the lamp, in pixel axes: from the upper right, and from the viewer.
_LAMP = unit((0.25, -0.5, 0.83))
_VERTEX_PX = 7
_LEAST_OUTLINED_PX2 = 40


@dataclass(frozen=True)
class Quality:
    finest_px: float
    most_samples: float
    outlined: bool


MOVING, AT_REST = Quality(1.0, 34_000, outlined=False), Quality(0.5, 2_500_000, outlined=True)
FOR_PRINT = Quality(1 / 3, 4_000_000, outlined=True)


class TexelAtlas:
    """Every material's texels in one array, with the colour of back faces last. A plain colour is one texel."""

    def __init__(self, textures: Sequence[Argb], back: int) -> None:
        textures = [*textures, np.array([[back]], np.uint32)]
        # Materials often share a texture.
        distinct = {id(texture): texture.ravel() for texture in textures}
        offsets = dict(zip(distinct, accumulate(map(len, distinct.values()), initial=0), strict=False))
        self.texels = np.concatenate(list(distinct.values()))
        self.heights, self.widths = np.array([texture.shape for texture in textures]).T
        self.offsets = np.array([offsets[id(texture)] for texture in textures])


class Rendering:
    """Which triangle of a stage is seen at each sample of a picture. A `draft` stands in for the mesh's triangles."""

    def __init__(
        self,
        stage: Stage,
        pixels_from_compass: Transform,
        size_px: tuple[int, int],
        quality: Quality,
        draft: tuple[Ints, Ints] | None = None,
    ) -> None:
        mesh = stage.mesh
        self._stage, self._quality = stage, quality
        self._pixels_from_compass = pixels_from_compass
        self._pixels_from_file = pixels_from_compass @ stage.compass_from_file
        triangles, vertices = draft or (np.arange(len(mesh.triangles)), mesh.triangle_vertices)
        if draft is None:
            corners = self._pixels_from_file.points(mesh.positions).T.take(vertices.T, axis=1)
        else:
            corners = self._pixels_from_file.points(mesh.positions.take(vertices, axis=0)).T.copy()
        seen, self.coverage = rasterise(corners, size_px, quality.finest_px, quality.most_samples).compacted()
        self._triangles, self._corners = triangles[seen], corners.take(seen, axis=2)
        self._faces = mesh.face_of_triangle[self._triangles]

    @property
    def pixels_from_image(self) -> Transform:
        return Transform(PIXELS, "image", self.coverage.step_px * np.eye(3), self.coverage.corner_px)

    def image(self, atlas: TexelAtlas) -> Argb:
        """One pixel for each sample of `coverage`, clear where there is no face."""
        grid = self.coverage.triangle
        samples = np.flatnonzero(grid.ravel() != NOTHING)
        triangle = grid.ravel()[samples]
        material = np.where(self._is_front, self._stage.mesh.material[self._faces], len(atlas.offsets) - 1)
        light = self._light().take(triangle)
        if self._quality.outlined:
            light = np.where(self._outlines().ravel()[samples], light * 3 // 5, light)
        texel = atlas.texels.take(self._texels(atlas, material, samples, triangle))
        # Red and blue are scaled in one product, with green's byte between them as room to carry into.
        lit = ((texel & 0xFF00FF) * light >> 8 & 0xFF00FF) | ((texel & 0xFF00) * light >> 8 & 0xFF00)
        image = np.zeros(grid.shape, np.uint32)
        image.ravel()[samples] = lit | np.uint32(0xFF000000)
        return image

    def pick(self, pixel: Floats) -> MeshPick | None:
        """The nearest corner of a face at or beside the pixel, if one is close; otherwise the face under it."""
        mesh = self._stage.mesh
        around = self.coverage.at(pixel + np.array([(0, 0), (3, 0), (-3, 0), (0, 3), (0, -3), (2, 2), (-2, -2)]))
        for face in dict.fromkeys(self._faces[around[around != NOTHING]].tolist()):
            corners = mesh.corners_of(face)
            pixels = self._pixels_from_file.points(mesh.positions[mesh.vertex[corners]])[:, :2]
            distances = np.linalg.norm(pixels - pixel, axis=1)
            # A small face keeps its middle for itself.
            if distances.min() <= min(_VERTEX_PX, 0.2 * np.ptp(pixels, axis=0).max()):
                return MeshPick(face, int(corners[distances.argmin()]))
        return None if around[0] == NOTHING else MeshPick(int(self._faces[around[0]]))

    def surface_at(self, pixel: Floats) -> Floats | None:
        """The point of the model under a pixel, in `compass`."""
        if (triangle := int(self.coverage.at(pixel))) == NOTHING:
            return None
        corners = self._corners[:, :, triangle].T
        return self._pixels_from_compass.inverse().points(weights_in(corners[:, :2], pixel) @ corners)

    def normal_lines(self, at_most: int, length_px: float) -> tuple[Floats, Floats]:
        """The starts and ends in `compass` of the normals of faces that are in sight."""
        mesh = self._stage.mesh
        seen = np.flatnonzero(self.coverage.at(self._corners.mean(axis=1).T) == np.arange(len(self._faces)))
        seen = seen[:: len(seen) // at_most + 1]
        centres = self._pixels_from_compass.inverse().points(self._corners[:, :, seen].mean(axis=1).T)
        normals = mesh.normals[mesh.triangles[self._triangles[seen]]].mean(axis=1)
        given = ~np.isnan(normals[:, 0])
        directions = unit(self._stage.compass_from_file.directions(normals[given]))
        return centres[given], centres[given] + directions * length_px / self._pixels_from_compass.scale

    @cached_property
    def _is_front(self) -> NDArray[np.bool_]:
        stage = self._stage
        stored_clockwise = doubled_areas(*self._corners[:2]) * stage.mesh.face_signs[self._faces] > 0
        return np.asarray((stored_clockwise != stage.conversion.reverses) == (stage.convention.winding == "cw"))

    def _light(self) -> Argb:
        """Each triangle's light, out of 256. A front is lit by the file's normals, if any, so that wrong ones show."""
        mesh = self._stage.mesh
        a, b, c = self._corners.transpose(1, 2, 0)
        flat = unit(np.cross(b - a, c - a))
        flat *= np.sign(flat[:, 2:])
        stored = mesh.normals.take(mesh.triangles.take(self._triangles, axis=0).T, axis=0).sum(axis=0)
        uses_stored = self._is_front & ~np.isnan(stored[:, 0])
        normals = np.where(uses_stored[:, None], unit(self._pixels_from_file.directions(stored)), flat)
        return np.asarray(256 * (0.62 + 0.38 * normals @ _LAMP).clip(0.3, 1)).astype(np.uint32)

    def _outlines(self) -> NDArray[np.bool_]:
        """The samples on the border of a face, where faces are large enough not to drown in it."""
        grid = self.coverage.triangle
        areas = np.bincount(self._faces, np.abs(doubled_areas(*self._corners[:2]))) / 2
        if not areas.any() or np.median(areas[areas > 0]) < _LEAST_OUTLINED_PX2:
            return np.zeros(grid.shape, bool)
        faces = np.append(self._faces, NOTHING).astype(np.int32)[grid]
        across, down = faces[:, 1:] != faces[:, :-1], faces[1:] != faces[:-1]
        border = np.zeros(grid.shape, bool)
        border[:, 1:] |= across
        border[1:] |= down
        return border

    def _texels(self, atlas: TexelAtlas, material: Ints, samples: Ints, triangle: Ints) -> Ints:
        first: Ints = atlas.offsets[material].take(triangle)
        if (atlas.heights * atlas.widths == 1).all():
            return first
        mesh, coverage = self._stage.mesh, self.coverage
        uvs = np.nan_to_num(mesh.uvs.take(mesh.triangles.take(self._triangles, axis=0).T, axis=0))
        right, up = np.moveaxis(self._stage.on_picture(uvs), -1, 0)
        x, y = (self._corners[:2] - coverage.corner_px[:, None, None]) / coverage.step_px - 0.5
        row, column = np.divmod(samples, coverage.triangle.shape[1])

        def texel(values: Floats, sizes: Ints) -> Ints:
            along_x, along_y, base = (part.take(triangle) for part in gradients(x, y, values))
            value = along_x * column + along_y * row + base
            return np.asarray((value - np.floor(value)) * (sizes - 1e-6)).astype(np.int64)

        widths = atlas.widths[material].take(triangle)
        heights = atlas.heights[material].take(triangle)
        return np.asarray(first + texel(1 - up, heights) * widths + texel(right, widths))
