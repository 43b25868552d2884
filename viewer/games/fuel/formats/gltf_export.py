"""Converts all of a glTF. Each local space is converted as the world is, so every pose is converted too."""

from copy import deepcopy
from math import cos, sin

from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats import gltf_baking as baking
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_meshes import MeshWriter
from viewer.games.fuel.formats.gltf_nodes import NODE_DEFAULTS, world_matrices
from viewer.games.fuel.formats.gltf_packing import Packer, Rule
from viewer.games.fuel.formats.gltf_scene import texture_transform
from viewer.games.fuel.formats.gltf_support import INSTANCING, LIGHTS, TEXTURE_TRANSFORM, VOLUME, extensions_in
from viewer.geometry.arrays import IDENTITY, Floats, affine
from viewer.geometry.rotation import as_quaternion

_CAMERA_LENGTHS = ("znear", "zfar", "xmag", "ymag")


class GltfExport:
    """The converted JSON, as `root`, and the `packer` that holds its data."""

    def __init__(self, data: GltfData, conversion: Conversion, *, apply_nodes: bool) -> None:
        self._data = data
        self._conversion = conversion
        self.packer = Packer(data)
        self._rules = {
            "translation": Rule(3, conversion.points),
            "rotation": Rule(4, conversion.quaternion_xyzw),
            "scale": Rule(3, conversion.scales),
            "matrix": Rule(16, self._by_columns),
        }
        #: A camera or a light looks along its own -Z with +Y up, whatever the axes. This turn aims it as before.
        self._lens_turn = conversion.axes * (conversion.handedness, 1, 1)
        self._meshes = MeshWriter(data, self.packer, conversion)
        nodes, meshes = self._applied() if apply_nodes and data.all("nodes") else self._nested()
        self.root = data.root | {
            "nodes": nodes,
            "meshes": meshes,
            "skins": list(map(self._skin, data.all("skins"))),
            "animations": list(map(self._animation, data.all("animations"))),
            "cameras": list(map(self._camera, data.all("cameras"))),
            "materials": self._materials(),
            "images": list(map(self._image, data.all("images"))),
        }
        if lights := data.extension(data.root, LIGHTS):
            scaled = [self._scaled(light, "range") for light in data.all("lights", lights)]
            self.root["extensions"] = data.root["extensions"] | {LIGHTS: lights | {"lights": scaled}}

    def _nested(self) -> tuple[list[Record], list[Record]]:
        nodes = list(map(self._node, self._data.all("nodes")))
        if (self._lens_turn != IDENTITY).any():
            for index in self._lens_nodes():
                self._move_lens(nodes, index, {"rotation": as_quaternion(self._lens_turn, "xyzw").tolist()})
        return nodes, list(map(self._meshes.mesh, self._data.all("meshes")))

    def _applied(self) -> tuple[list[Record], list[Record]]:
        """Nodes and meshes, each node with a mesh of its own that is baked. Meshes that no node holds come last."""
        data, conversion = self._data, self._conversion
        baking.check_still(data)
        matrices, nodes, meshes = world_matrices(data), list[Record](), list[Record]()
        for index, node in enumerate(data.all("nodes")):
            nodes.append({key: value for key, value in node.items() if key not in NODE_DEFAULTS})
            if "mesh" in node:
                mesh = data.item("meshes", node["mesh"])
                baking.check_mesh(data, index, mesh, matrices[index])
                nodes[-1]["mesh"] = len(meshes)
                meshes.append(MeshWriter(data, self.packer, conversion, matrices[index]).mesh(mesh))
            elif not node.get("children"):
                # An empty marks a place, and has no vertices to keep that in.
                nodes[-1] |= baking.placement(data, index, conversion.transform(matrices[index]))
        for index in self._lens_nodes():
            aimed = baking.placement(data, index, conversion.transform(matrices[index]) @ affine(self._lens_turn))
            if "matrix" in nodes[index]:
                nodes[index] |= aimed
            else:
                self._move_lens(nodes, index, aimed)
        held = {node["mesh"] for node in data.all("nodes") if "mesh" in node}
        return nodes, meshes + [self._meshes.mesh(mesh) for i, mesh in enumerate(data.all("meshes")) if i not in held]

    def _lens_nodes(self) -> list[int]:
        """The nodes that hold a camera or a light."""
        nodes = enumerate(self._data.all("nodes"))
        return [index for index, node in nodes if self._data.extension(node, LIGHTS) or "camera" in node]

    def _move_lens(self, nodes: list[Record], index: int, placement: Record) -> None:
        """Moves a node's camera and light to a new child. That comes last, so that no index shifts."""
        node = nodes[index]
        child = placement | ({"name": f"{node['name']} lens"} if "name" in node else {})
        if "camera" in node:
            child["camera"] = node.pop("camera")
        if LIGHTS in (extensions := dict(node.pop("extensions", {}))):
            child["extensions"] = {LIGHTS: extensions.pop(LIGHTS)}
        if extensions:
            node["extensions"] = extensions
        node["children"] = [*self._data.get(node, "children", []), len(nodes)]
        nodes.append(child)

    def _node(self, node: Record) -> Record:
        data = self._data
        data.report(0.9)
        made = node | {
            key: (rule.apply(data.numbers(node, key, NODE_DEFAULTS[key])[None])[0] + 0.0).tolist()
            for key, rule in self._rules.items()
            if key in node
        }
        if instancing := data.extension(node, INSTANCING):
            olds = data.get(instancing, "attributes", {})
            attributes = {name: self.packer.accessor(old, self._rules.get(name.lower())) for name, old in olds.items()}
            made["extensions"] = node["extensions"] | {INSTANCING: instancing | {"attributes": attributes}}
        return made

    def _by_columns(self, rows: Floats) -> Floats:
        return self._conversion.transform(rows.reshape(-1, 4, 4).swapaxes(1, 2)).swapaxes(1, 2).reshape(-1, 16)

    def _skin(self, skin: Record) -> Record:
        key = "inverseBindMatrices"
        return skin | {key: self.packer.accessor(skin[key], self._rules["matrix"])} if key in skin else skin

    def _animation(self, animation: Record) -> Record:
        """A sampler that serves channels of several paths is made once for each. Keys keep their signs and lengths."""
        data, samplers = self._data, self._data.all("samplers", animation)
        paths: dict[int, str] = {}
        copies: dict[tuple[int, str], int] = {}
        channels = []
        for channel in data.all("channels", animation):
            index, path = data.get(channel, "sampler", 0), data.get(data.get(channel, "target", {}), "path", "")
            if index >= len(samplers):
                raise data.fault(f"a channel refers to sampler {index}, but its animation has {len(samplers)}")
            if paths.setdefault(index, path) != path:
                index = copies.setdefault((index, path), len(samplers) + len(copies))
            channels.append(channel | {"sampler": index})
        uses = (*((index, paths.get(index, "")) for index in range(len(samplers))), *copies)
        return animation | {"channels": channels, "samplers": [self._sampler(samplers[i], path) for i, path in uses]}

    def _sampler(self, sampler: Record, path: str) -> Record:
        return sampler | {
            "input": self.packer.accessor(sampler.get("input"), None, bounded=True),
            "output": self.packer.accessor(sampler.get("output"), self._rules.get(path)),
        }

    def _camera(self, camera: Record) -> Record:
        kinds = [kind for kind in ("perspective", "orthographic") if kind in camera]
        return camera | {kind: self._scaled(self._data.get(camera, kind, {}), *_CAMERA_LENGTHS) for kind in kinds}

    def _materials(self) -> list[Record]:
        materials = deepcopy(self._data.all("materials"))
        for name, content in list(extensions_in(self._data, materials)):
            if name == VOLUME and isinstance(content, dict):
                content |= self._scaled(content, "thicknessFactor", "attenuationDistance")
            elif name == TEXTURE_TRANSFORM and isinstance(content, dict) and self._conversion.flips_v:
                # So that the flipped UV is taken to the flip of the old point of the picture.
                (left, top), turn, (_, height) = texture_transform(self._data, content)
                content["offset"] = [float(left + height * sin(turn)), float(1 - top - height * cos(turn))]
                content |= {"rotation": -turn} if turn else {}
        return materials

    def _image(self, image: Record) -> Record:
        if "bufferView" not in image:
            return image
        return image | {"bufferView": self.packer.view(bytes(self._data.view(image["bufferView"])))}

    def _scaled(self, record: Record, *lengths: str) -> Record:
        scale = self._conversion.scale
        return record | {key: scale * self._data.number(record, key) for key in lengths if key in record and scale != 1}
