"""Writes a converted glTF or GLB. Its buffer is packed anew, so interleaved and shared data need no special care."""

import base64
import json
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_FILE_BYTES
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.gltf_data import CHUNK_HEADER, COMPONENTS, GLB_HEADER, WIDTHS, GltfData, Record
from viewer.games.fuel.formats.gltf_scene import NODE_DEFAULTS, TRIANGLES, local_matrix, triangles_of, world_matrices
from viewer.games.fuel.mesh import applied_to_normals, applied_to_points, applied_to_tangents
from viewer.geometry.arrays import Floats, unit

_VERTEX_DATA, _INDEX_DATA = 34962, 34963
_CODES = {np.dtype(kind): code for code, kind in COMPONENTS.items()}
_TYPES = {width: name for name, width in WIDTHS.items()}
_ATTRIBUTES = ("POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR", "JOINTS", "WEIGHTS")
# The cosine between two axes that still count as square to each other, given numbers of single precision.
_MOST_SHEAR = 1e-4
# Extensions that hold no position, direction, length or UV.
_INERT = {
    *(f"KHR_materials_{name}" for name in ("clearcoat", "emissive_strength", "ior", "iridescence", "sheen")),
    *(f"KHR_materials_{name}" for name in ("specular", "transmission", "unlit", "variants", "pbrSpecularGlossiness")),
    *("KHR_texture_basisu", "EXT_texture_webp", "KHR_xmp_json_ld"),
}


def unconvertible(data: GltfData, conversion: Conversion) -> list[str]:
    """The names of what the file holds that this conversion would leave wrong."""
    inert = _INERT | {
        name
        for name, is_safe in (
            ("KHR_texture_transform", not conversion.flips_v),
            ("KHR_materials_volume", conversion.scale == 1),
        )
        if is_safe
    }
    names = [key for key in ("animations", "skins", "cameras") if data.all(key)]
    names += [quoted(name) for name in _extensions(data) if name not in inert]
    for mesh in data.all("meshes"):
        for primitive in data.all("primitives", mesh):
            data.report(0.75)
            names += ["morph targets"] * bool(primitive.get("targets"))
            for name, accessor in data.get(primitive, "attributes", {}).items():
                known = name.partition("_")[0] in _ATTRIBUTES
                if not known and data.item("accessors", accessor).get("type") != "SCALAR":
                    names.append(f"the attribute {quoted(name)}")
    return list(dict.fromkeys(names))


def _extensions(data: GltfData) -> Iterator[str]:
    """The extensions in use, found by looking, since a file need not list them truthfully."""
    waiting: list[Any] = [data.root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            data.report(0.75)
            yield from value["extensions"] if isinstance(value.get("extensions"), dict) else ()
            waiting += [child for key, child in value.items() if key != "extras"]
        elif isinstance(value, list):
            waiting += value


class GltfExport:
    def __init__(self, data: GltfData, conversion: Conversion, *, apply_nodes: bool) -> None:
        if names := unconvertible(data, conversion):
            raise data.fault(f"it holds {', '.join(names)}, which cannot be converted; export it without them")
        self._data = data
        self._conversion = conversion
        self._binary = bytearray()
        self._views: list[Record] = []
        self._accessors: list[Record] = []
        self._made: dict[object, int] = {}
        nodes, meshes = self._applied() if apply_nodes else self._nested()
        images = [
            image | {"bufferView": self._view(bytes(data.view(image["bufferView"])))}
            if "bufferView" in image
            else image
            for image in data.all("images")
        ]
        made = {
            "nodes": nodes,
            "meshes": meshes,
            "images": images,
            "accessors": self._accessors,
            "bufferViews": self._views,
        }
        self._root = data.root | {key: records for key, records in made.items() if records}

    def as_gltf(self) -> bytes:
        """The text form, with its buffer embedded so that the model is written whole or not at all."""
        uri = "data:application/octet-stream;base64," + base64.b64encode(self._binary).decode()
        return self._json({"uri": uri}, indent=1) + b"\n"

    def as_glb(self) -> bytes:
        text = self._json({}, indent=None)
        chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN\0": bytes(self._binary)}
        body = b"".join(CHUNK_HEADER.pack(len(chunk), kind) + chunk for kind, chunk in chunks.items())
        return GLB_HEADER.pack(b"glTF", 2, GLB_HEADER.size + len(body)) + body

    def _json(self, buffer: Record, indent: int | None) -> bytes:
        return json.dumps(
            self._root | {"buffers": [{"byteLength": len(self._binary)} | buffer]}, indent=indent
        ).encode()

    def _nested(self) -> tuple[list[Record], list[Record]]:
        return list(map(self._node, self._data.all("nodes"))), [self._mesh(mesh) for mesh in self._data.all("meshes")]

    def _applied(self) -> tuple[list[Record], list[Record]]:
        """Nodes and meshes, each node with a mesh of its own that is baked. Meshes that no node holds come last."""
        matrices, nodes, meshes = world_matrices(self._data), [], list[Record]()
        if not matrices:
            return self._nested()
        for index, node in enumerate(self._data.all("nodes")):
            nodes.append({key: value for key, value in node.items() if key not in NODE_DEFAULTS})
            if "mesh" in node:
                mesh = self._data.item("meshes", node["mesh"])
                self._check_bakeable(index, mesh, matrices[index])
                nodes[-1]["mesh"] = len(meshes)
                meshes.append(self._mesh(mesh, matrices[index]))
            elif not node.get("children"):
                # An empty marks a place, and has no vertices to keep that in.
                nodes[-1] |= self._placement(index, self._conversion.transform(matrices[index]))
        held = {node["mesh"] for node in self._data.all("nodes") if "mesh" in node}
        return nodes, meshes + [self._mesh(mesh) for i, mesh in enumerate(self._data.all("meshes")) if i not in held]

    def _check_bakeable(self, node: int, mesh: Record, matrix: Floats) -> None:
        names = {name for each in self._data.all("primitives", mesh) for name in self._data.get(each, "attributes", {})}
        if names & {"NORMAL", "TANGENT"} and np.linalg.matrix_rank(matrix[:3, :3]) < 3:
            raise self._cannot_apply(node, "is scaled to zero, which would leave its normals no direction")

    def _placement(self, node: int, matrix: Floats) -> Record:
        """An empty node's matrix, which must be a translation, a rotation and a scale that is not zero."""
        axes = unit(matrix[:3, :3].T)
        if not axes.any(axis=1).all():
            raise self._cannot_apply(node, "has no mesh and is scaled to zero, which a node's matrix cannot be")
        if np.abs(axes @ axes.T - np.eye(3)).max() > _MOST_SHEAR:
            raise self._cannot_apply(node, "has no mesh and is sheared by a parent's uneven scale, as no node can be")
        return {"matrix": (matrix.T.ravel() + 0.0).tolist()}

    def _cannot_apply(self, node: int, cause: str) -> InputError:
        name = self._data.item("nodes", node).get("name")
        named = f"node {node}" + (f", {quoted(str(name))}," if name else "")
        return self._data.fault(f"{named} {cause}; mend that scale, or convert without applying the transforms")

    def _node(self, node: Record) -> Record:
        conversion = self._conversion
        rules: dict[str, Callable[[Floats], Floats]] = {
            "matrix": lambda _: conversion.transform(local_matrix(self._data, node)).T.ravel(),
            "translation": conversion.points,
            "rotation": conversion.quaternion_xyzw,
            "scale": conversion.scales,
        }
        return node | {
            key: (rule(self._data.numbers(node, key, NODE_DEFAULTS[key])) + 0.0).tolist()
            for key, rule in rules.items()
            if key in node
        }

    def _mesh(self, mesh: Record, baked: Floats | None = None) -> Record:
        return mesh | {"primitives": [self._primitive(each, baked) for each in self._data.all("primitives", mesh)]}

    def _primitive(self, primitive: Record, baked: Floats | None) -> Record:
        data = self._data
        attributes = data.get(primitive, "attributes", {})
        made = primitive | {"attributes": {name: self._attribute(name, i, baked) for name, i in attributes.items()}}
        triangles = triangles_of(data, primitive)
        mirrored = baked is not None and bool(np.linalg.det(baked) < 0)
        if triangles is not None and self._conversion.reverses != mirrored:
            kind = data.stored(primitive["indices"]).dtype if "indices" in primitive else np.dtype("<u4")
            indices = triangles[:, ::-1].reshape(-1, 1).astype(kind)
            made["indices"] = self._accessor(primitive.get("indices"), indices, _INDEX_DATA)
            if "mode" in made:
                made["mode"] = TRIANGLES
        elif "indices" in primitive:
            made["indices"] = self._accessor(primitive["indices"], data.stored(primitive["indices"]), _INDEX_DATA)
        return made

    def _attribute(self, name: str, index: Any, baked: Floats | None) -> int:
        data, conversion = self._data, self._conversion
        rows = data.stored(index)
        key = (name, index, None if baked is None else baked.tobytes())
        if key in self._made:
            return self._made[key]
        rules = {
            "POSITION": (3, applied_to_points, conversion.points),
            "NORMAL": (3, applied_to_normals, conversion.normals),
            "TANGENT": (4, applied_to_tangents, conversion.tangents),
        }
        if name in rules:
            width, apply, convert = rules[name]
            values = data.floats(index, width)
            rows = (convert(values if baked is None else apply(baked, values)) + 0.0).astype("<f4")
        elif name.startswith("TEXCOORD_") and conversion.flips_v:
            rows = conversion.uvs(data.floats(index, 2)).astype("<f4")
        self._made[key] = self._accessor(index, rows, _VERTEX_DATA, bounded=name == "POSITION")
        return self._made[key]

    def _accessor(self, like: int | None, rows: NDArray[Any], target: int, *, bounded: bool = False) -> int:
        old = {} if like is None else self._data.item("accessors", like)
        size = rows.shape[1] * rows.itemsize
        # A vertex's data must start on a multiple of four bytes.
        padding = -size % 4 if target == _VERTEX_DATA else 0
        packed = np.pad(np.ascontiguousarray(rows).view(np.uint8), ((0, 0), (0, padding))).tobytes()
        view = self._view(packed, {"target": target} | ({"byteStride": size + padding} if padding else {}))
        kept = ("name", "extras") if rows.dtype.kind == "f" else ("name", "extras", "normalized")
        record = {key: old[key] for key in kept if key in old}
        record |= {
            "bufferView": view,
            "componentType": _CODES[rows.dtype],
            "count": len(rows),
            "type": _TYPES[rows.shape[1]],
        }
        if bounded:
            record |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        self._accessors.append(record)
        return len(self._accessors) - 1

    def _view(self, content: bytes, details: Record | None = None) -> int:
        if len(self._binary) + len(content) > MAX_FILE_BYTES:
            raise self._data.fault(f"converted, it would be over the limit of {MAX_FILE_BYTES >> 20} MiB a file")
        self._views.append({"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)} | (details or {}))
        self._binary += content + bytes(-len(content) % 4)
        return len(self._views) - 1
