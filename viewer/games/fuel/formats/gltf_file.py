"""A model in a glTF or a GLB."""

from pathlib import Path

from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.companions import Companions
from viewer.games.fuel.formats.gltf_data import GltfData
from viewer.games.fuel.formats.gltf_export import GltfExport, unconvertible
from viewer.games.fuel.formats.gltf_scene import scene_mesh
from viewer.rows.problems import Problem, Severity


class GltfFile:
    suffixes = (".gltf", ".glb")
    usual_convention = "gltf"
    first_number = 0

    def __init__(self, path: Path, source: Source) -> None:
        self.path = path
        self.companions = Companions(path, source)
        self.problems: list[Problem] = []
        source.progress.report(0, f"Reading {path.name}")
        self._data = GltfData(path, self.companions, source)
        self.mesh = scene_mesh(self._data)
        if names := unconvertible(self._data, Conversion()):
            message = (
                f"it holds {', '.join(names)}. The picture shows the meshes alone, and a conversion is refused; "
                "export the model without them."
            )
            self.problems.append(Problem(Severity.NOTE, "not-convertible", message, path))

    def converted(self, conversion: Conversion, suffix: str, *, apply_nodes: bool = False) -> bytes:
        export = GltfExport(self._data, conversion, apply_nodes=apply_nodes)
        return export.as_glb() if suffix == ".glb" else export.as_gltf()
