"""A model in a glTF or a GLB."""

from functools import cached_property
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.companions import Companions
from viewer.games.fuel.formats.gltf_baking import needed_transforms
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_export import GltfExport
from viewer.games.fuel.formats.gltf_scene import GltfScene
from viewer.games.fuel.formats.gltf_support import INSTANCING, extensions_in, unconvertible
from viewer.games.fuel.mesh import Mesh
from viewer.rows.problems import Problem, Severity

_RECORD = "coordscope_convention"


class GltfFile:
    suffixes = (".gltf", ".glb")
    usual_convention = "gltf"
    first_number = 0

    def __init__(self, path: Path, source: Source) -> None:
        self.path = path
        self.companions = Companions(path, source)
        source.progress.report(0, f"Reading {path.name}")
        self._data = GltfData(path, self.companions, source)
        self._scene = GltfScene(self._data)
        self.problems = list(self._scene.problems)
        #: Whether its node transforms can be baked into its vertices.
        self.is_still = False
        try:
            self.check_convertible(Conversion())
            self.is_still = not any(needed_transforms(self._data))
        except InputError as error:
            self.problems.append(Problem(Severity.NOTE, "not-convertible", f"{error.cause}.", path))
        if any(name == INSTANCING for name, _ in extensions_in(self._data, self._data.all("nodes"))):
            message = f"its instances by {INSTANCING} are converted, but each such mesh is drawn only once."
            self.problems.append(Problem(Severity.NOTE, "not-drawn", message, path))

    @cached_property
    def mesh(self) -> Mesh:
        """Made only when asked for, since a conversion needs no copy of each instance, nor any triangle."""
        return self._scene.mesh()

    @property
    def recorded(self) -> str:
        """The convention that a conversion wrote into it, if any."""
        extras = self._data.root["asset"].get("extras")
        return str(extras.get(_RECORD, "")) if isinstance(extras, dict) else ""

    def check_convertible(self, conversion: Conversion) -> None:
        if names := unconvertible(self._data, flips_v=conversion.flips_v):
            raise self._data.fault(f"it holds {', '.join(names)}, which cannot be converted; export it without them")

    def converted(self, conversion: Conversion, suffix: str, record: str, *, apply_nodes: bool = False) -> bytes:
        export = GltfExport(self._data, conversion, apply_nodes=apply_nodes)
        root = export.root | {"asset": self._asset_recording(record)}
        return export.packer.as_glb(root) if suffix == ".glb" else export.packer.as_gltf(root)

    def _asset_recording(self, convention: str) -> Record:
        """A standard glTF needs no record. Extras that are no object are kept inside one."""
        asset, record = dict(self._data.root["asset"]), {_RECORD: convention} if convention != "gltf" else {}
        extras = asset.pop("extras", {})
        if isinstance(extras, dict):
            extras = {key: value for key, value in extras.items() if key != _RECORD} | record
        elif record:
            extras = {"extras": extras} | record
        return asset if extras == {} else asset | {"extras": extras}
