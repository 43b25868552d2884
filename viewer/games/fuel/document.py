"""An open model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Self

import numpy as np

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.games.fuel.checks.faults import MeshChecks
from viewer.games.fuel.conversion import Conversion, Misstep
from viewer.games.fuel.formats.model_file import ModelFile, recorded_convention
from viewer.games.fuel.formats.obj_file import ObjFile
from viewer.games.fuel.frames import CONVENTIONS, CUSTOM, FUEL
from viewer.games.fuel.mesh import Mesh
from viewer.games.fuel.picks import MeshPick
from viewer.geometry.arrays import Ints
from viewer.geometry.conventions import Convention
from viewer.geometry.numbers import counted
from viewer.geometry.polygons import coarsened
from viewer.rows.document import Document
from viewer.rows.placements import Placements
from viewer.rows.problems import Problem, Severity
from viewer.rows.selection import NOTHING, Selection
from viewer.rows.text_column import TextColumn

V_FROM_THE_TOP = "Blender writes a glTF's V from the top, even when it leaves Z up."
_DRAFT_TRIANGLES = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class FuelModel(Document):
    """A model's file, and its mesh with the node transforms applied. Its rows are its nodes."""

    file: ModelFile
    mesh: Mesh
    #: The convention that it is taken to be in until the user says.
    usual: Convention
    #: The triangles to draw while the picture moves, and the vertices that each then joins.
    draft: tuple[Ints, Ints]
    #: Its problems if it is held to a convention. `problems` are those that it has in any.
    problems_in: Callable[[Convention], Sequence[Problem]]

    @classmethod
    def of(cls, file: ModelFile, progress: Progress, usual: Convention | None = None) -> Self:
        checkpoint = partial(progress.report, 0.8, f"Checking {file.path.name}")
        mesh = file.mesh.applied(checkpoint)
        checkpoint()
        draft = coarsened(mesh.positions, mesh.triangle_vertices, _DRAFT_TRIANGLES)
        checks = MeshChecks(mesh, file.path, checkpoint, is_still=file.is_still)
        of_reading = [*file.problems, *file.companions.problems]
        checkpoint()
        try:
            recorded = recorded_convention(file)
        except InputError as error:
            recorded = None
            of_reading.append(Problem(Severity.WARNING, "unknown-convention", f"{error.cause}.", file.path))
        usual = usual or recorded or CONVENTIONS[file.usual_convention]
        usual = usual if usual.name in CONVENTIONS else replace(usual, name=CUSTOM.name)
        doubt = Severity.NOTE if isinstance(file, ObjFile) else Severity.WARNING
        return cls(
            title=file.path.name,
            paths=(file.path,),
            placements=_nodes(file, usual),
            read_problems=[*(checks.held_to(recorded) if recorded else checks.unstated(doubt)), *of_reading],
            file=file,
            mesh=mesh,
            usual=usual,
            draft=draft,
            problems_in=cache(lambda convention: [*checks.held_to(convention), *of_reading]),
        )

    @property
    def summary(self) -> str:
        nodes = len(self.mesh.parts)
        return counted(self.mesh.face_count, "face") + (f" in {nodes:,} nodes" if nodes > 1 else "")

    @property
    def has_node_transforms(self) -> bool:
        return self.mesh is not self.file.mesh

    def advice(self, convention: Convention) -> str:
        """What to know about taking the file to be in this convention."""
        if self.file.recorded:
            return "" if convention == self.usual else f"The file says that it is in {self.usual.label}."
        if isinstance(self.file, ObjFile):
            return "This OBJ does not say. Exporters write Y up, which is OpenGL, unless told otherwise."
        return V_FROM_THE_TOP if convention.uv != self.usual.uv == "top-left" else ""

    def mesh_with(self, mistakes: frozenset[Misstep]) -> Mesh:
        if Misstep.NODES_IGNORED in mistakes:
            return self.file.mesh
        return self._with_normals_as_points if Misstep.NORMALS_AS_POINTS in mistakes else self.mesh

    def successor_of(self, selection: Selection, earlier: Self) -> Selection:
        return selection.carried_over(earlier.mesh, self.mesh) if isinstance(selection, MeshPick) else NOTHING

    @cached_property
    def _with_normals_as_points(self) -> Mesh:
        return self.file.mesh.applied(normals_as_points=True)


def _nodes(file: ModelFile, convention: Convention) -> Placements:
    to_fuel, parts = Conversion.between(convention, CONVENTIONS[FUEL.name]), file.mesh.parts
    matrices = to_fuel.transform(np.array([part.matrix for part in parts]))
    names = TextColumn.of([part.name for part in parts])
    return Placements(FUEL.name, [file.path], names, matrices[:, :3, 3], matrices[:, :3, :3])
