"""An open model."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Self

import numpy as np

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.games.fuel.checks import Checks
from viewer.games.fuel.conversion import Conversion, Mistake
from viewer.games.fuel.frames import CONVENTIONS, FUEL
from viewer.games.fuel.gltf_file import GltfFile
from viewer.games.fuel.mesh import Mesh
from viewer.games.fuel.obj_file import ObjFile
from viewer.geometry.conventions import Convention
from viewer.geometry.polygons import coarsened
from viewer.rows.document import Document
from viewer.rows.placements import Placements, TextColumn
from viewer.rows.problems import Problem, Severity

SUFFIXES = (*ObjFile.suffixes, *GltfFile.suffixes)
V_FROM_THE_TOP = "Blender writes a glTF's V from the top, even when it leaves Z up."
_DRAFT_TRIANGLES = 2000

ModelFile = ObjFile | GltfFile


def read_model(path: Path, progress: Progress) -> ModelFile:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a model's name ends in {', '.join(SUFFIXES)}", path)
    return ObjFile(path, progress) if path.suffix.lower() in ObjFile.suffixes else GltfFile(path, progress)


def export(file: ModelFile, output: Path, conversion: Conversion, *, apply_nodes: bool = False) -> list[Path]:
    """Returns the materials and textures that were copied beside it. The model is written last, or not at all."""
    if output.suffix.lower() not in file.suffixes:
        raise InputError(f"{file.path.name} can be written only as {' or '.join(file.suffixes)}", output)
    data = file.converted(conversion, output.suffix.lower(), apply_nodes=apply_nodes)
    if not output.parent.is_dir():
        raise InputError("cannot be written: there is no such folder", output)
    copied = file.companions.copy_to(output.parent)
    write_safely(output, data)
    return copied


class Model(Document):
    """Its placements are its nodes. `usual` is the convention that it is taken to be in until the user says."""

    def __init__(self, file: ModelFile, usual: Convention | None = None, progress: Progress | None = None) -> None:
        checkpoint = partial((progress or Progress()).report, 0.8, f"Checking {file.path.name}")
        self.file = file
        self.usual = usual or CONVENTIONS[file.usual_convention]
        self.mesh = file.mesh.applied(checkpoint)
        checkpoint()
        #: The triangles to draw while the picture moves, and the vertices that each then joins.
        self.draft = coarsened(self.mesh.positions, self.mesh.triangle_vertices, _DRAFT_TRIANGLES)
        self._checks = Checks(self.mesh, file.path, checkpoint)
        checkpoint()
        self._held_to: dict[Convention, list[Problem]] = {}
        self._read_problems = [*file.problems, *file.companions.problems]
        doubt = Severity.NOTE if isinstance(file, ObjFile) else Severity.WARNING
        super().__init__(
            file.path.name,
            [file.path],
            self._nodes(),
            [*self._checks.unstated(doubt), *self._read_problems],
            dict.fromkeys([file.path, *file.companions.named]),
        )

    @property
    def has_node_transforms(self) -> bool:
        return self.mesh is not self.file.mesh

    def advice(self, convention: Convention) -> str:
        """What to know about taking the file to be in this convention."""
        if isinstance(self.file, ObjFile):
            return "An OBJ does not record this. Blender's default Y-up export is OpenGL."
        return V_FROM_THE_TOP if convention.uv != self.usual.uv == "top-left" else ""

    def problems_in(self, convention: Convention) -> Sequence[Problem]:
        if convention not in self._held_to:
            self._held_to[convention] = [*self._checks.held_to(convention), *self._read_problems]
        return self._held_to[convention]

    def mesh_with(self, mistakes: frozenset[Mistake]) -> Mesh:
        if Mistake.NODES_IGNORED in mistakes:
            return self.file.mesh
        return self._with_normals_as_points if Mistake.NORMALS_AS_POINTS in mistakes else self.mesh

    def row_like(self, earlier: Self, row: int) -> int | None:
        same = (earlier.mesh.face_count, len(earlier.mesh.vertex)) == (self.mesh.face_count, len(self.mesh.vertex))
        return row if same else None

    @cached_property
    def _with_normals_as_points(self) -> Mesh:
        return self.file.mesh.applied(normals_as_points=True)

    def _nodes(self) -> Placements:
        to_fuel, parts = Conversion.between(self.usual, CONVENTIONS[FUEL.name]), self.mesh.parts
        matrices = to_fuel.transform(np.array([part.matrix for part in parts]))
        names = TextColumn.of([part.name for part in parts])
        return Placements(FUEL.name, [self.file.path], names, matrices[:, :3, 3], matrices[:, :3, :3])
