"""glTF and GLB."""

from pathlib import Path

from viewer.files.progress import Progress
from viewer.games.fuel.companions import Companions
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.gltf_data import GltfData
from viewer.games.fuel.gltf_export import GltfExport, unconvertible
from viewer.games.fuel.gltf_scene import scene_mesh
from viewer.rows.problems import Problem, Severity


class GltfFile:
    suffixes = (".gltf", ".glb")
    usual_convention = "gltf"
    first_number = 0

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.companions = Companions(path)
        self.problems: list[Problem] = []
        progress.report(0, f"Reading {path.name}")
        self._data = GltfData(path, self.companions, progress)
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
