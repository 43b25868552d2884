"""A glTF's nodes and primitives, gathered into one mesh."""

from collections import Counter
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_nodes import world_matrices
from viewer.games.fuel.formats.gltf_skins import Skins
from viewer.games.fuel.formats.gltf_support import TEXTURE_TRANSFORM
from viewer.games.fuel.mesh import MAX_TRIANGLES, Material, Mesh, Part, Skin, check_size
from viewer.geometry.arrays import Floats, Ints
from viewer.rows.problems import Problem, Severity

TRIANGLES, _STRIP, _FAN = 4, 5, 6


@dataclass(frozen=True, eq=False)
class _Piece:
    """One primitive, or several that are joined. `material` has a row for each triangle."""

    positions: Floats
    number: Ints
    vertex: Ints
    normals: Floats
    tangents: Floats
    uvs: Floats
    material: Ints


def has_triangles(data: GltfData, primitive: Record) -> bool:
    is_surface = data.get(primitive, "mode", TRIANGLES) in (TRIANGLES, _STRIP, _FAN)
    return "POSITION" in data.get(primitive, "attributes", {}) and is_surface


def triangles_of(data: GltfData, primitive: Record) -> Ints:
    """The vertex indices of a primitive that has triangles, three a row."""
    mode, count = primitive.get("mode", TRIANGLES), data.count(primitive["attributes"]["POSITION"])
    indices = np.arange(count)
    if "indices" in primitive:
        stored, name = data.stored(primitive["indices"]), f"accessors[{primitive['indices']}]"
        if stored.dtype.kind != "u" or stored.shape[1] != 1:
            raise data.fault(f"{name} holds indices, so it must be of unsigned scalars")
        if stored.max() >= count:
            raise data.fault(f"{name} holds index {stored.max()}, but there are {count:,} vertices, counted from 0")
        indices = stored[:, 0].astype(np.int64)
    if len(indices) < 3 or (mode == TRIANGLES and len(indices) % 3):
        raise data.fault(f"a primitive has {len(indices):,} indices, which is no whole number of triangles")
    if mode == TRIANGLES:
        return indices.reshape(-1, 3)
    at = np.arange(len(indices) - 2)
    corners = (at, at + 1 + at % 2, at + 2 - at % 2) if mode == _STRIP else (at + 1, at + 2, 0 * at)
    return np.asarray(indices[np.column_stack(corners)])


class GltfScene:
    """The default scene. Each of the file's meshes is read once, after the whole is known to be within the limits."""

    def __init__(self, data: GltfData) -> None:
        self._data = data
        self.problems: list[Problem] = []
        instances = _instances(data)
        surfaces = {mesh: _surfaces(data, mesh) for mesh in dict.fromkeys(node["mesh"] for _, node, _ in instances)}
        self._instances = [(name, node, matrix) for name, node, matrix in instances if surfaces[node["mesh"]]]
        _check_declared_size(data, surfaces, Counter(node["mesh"] for _, node, _ in instances))
        self._meshes = {
            mesh: _joined(data, [_piece(data, each) for each in primitives])
            for mesh, primitives in surfaces.items()
            if primitives
        }
        skins, pictures = Skins(data, surfaces), data.pictures()
        self._skins = [self._skin(skins, node) for _, node, _ in self._instances]
        self._materials = (Material(), *(_material(data, record, pictures) for record in data.all("materials")))

    def mesh(self) -> Mesh:
        """All of it as one mesh, with a part for each node."""
        data = self._data
        if not self._instances:
            raise data.fault("its scene has no triangles")
        pieces, parts = [self._meshes[node["mesh"]] for _, node, _ in self._instances], []
        vertices = faces = 0
        for (name, _, matrix), piece, skin in zip(self._instances, pieces, self._skins, strict=True):
            data.report(0.7)
            first_vertex, first_face = vertices, faces
            vertices, faces = vertices + len(piece.positions), faces + len(piece.material)
            parts.append(Part(name, slice(first_vertex, vertices), slice(first_face, faces), matrix, skin))
        whole = _joined(data, pieces)
        return Mesh(
            positions=whole.positions,
            number=whole.number,
            starts=np.arange(0, 3 * faces + 1, 3),
            vertex=whole.vertex,
            normals=whole.normals,
            tangents=whole.tangents,
            uvs=whole.uvs,
            triangles=np.arange(3 * faces).reshape(-1, 3),
            material=whole.material,
            line=np.zeros(faces, np.int64),
            materials=self._materials,
            parts=tuple(parts),
        )

    def _skin(self, skins: Skins, node: Record) -> Skin | None:
        """After a skin that cannot be read, no more are tried."""
        try:
            return skins.of(node) if "skin" in node and not self.problems else None
        except InputError as error:
            message = f"{error.cause}. The mesh is drawn without its skin; export it again."
            self.problems.append(Problem(Severity.WARNING, "broken-skin", message, self._data.path))
            return None


def _instances(data: GltfData) -> list[tuple[str, Record, Floats]]:
    """The name, record and matrix of each node with a mesh. A file with no nodes shows each mesh once."""
    if not data.all("nodes"):
        meshes = enumerate(data.all("meshes"))
        return [(str(mesh.get("name", f"mesh {i}")), {"mesh": i}, np.eye(4)) for i, mesh in meshes]
    roots = data.get(data.item("scenes", data.root.get("scene", 0)), "nodes", []) if data.all("scenes") else None
    instances = []
    for index, matrix in world_matrices(data, roots).items():
        data.report(0.4)
        if "mesh" in (node := data.item("nodes", index)):
            data.item("meshes", node["mesh"])
            instances.append((str(node.get("name", f"node {index}")), node, matrix))
    return instances


def _surfaces(data: GltfData, mesh: int) -> list[Record]:
    """A mesh's primitives, less those of points and lines."""
    return [each for each in data.all("primitives", data.item("meshes", mesh)) if has_triangles(data, each)]


def _check_declared_size(data: GltfData, surfaces: dict[int, list[Record]], uses: Counter[int]) -> None:
    vertices = triangles = 0
    for mesh, times in uses.items():
        for primitive in surfaces[mesh]:
            data.report(0.4)
            positions = primitive["attributes"]["POSITION"]
            corners = data.count(primitive.get("indices", positions))
            vertices += times * data.count(positions)
            triangles += times * (corners // 3 if primitive.get("mode", TRIANGLES) == TRIANGLES else corners - 2)
    check_size(triangles, "triangles", data.path)
    check_size(vertices, "vertices", data.path, 3 * MAX_TRIANGLES)


def _piece(data: GltfData, primitive: Record) -> _Piece:
    attributes, vertex = primitive["attributes"], triangles_of(data, primitive).ravel()
    positions = data.floats(attributes["POSITION"], 3)

    def at_corners(name: str, width: int) -> Floats:
        data.report(0.5)
        if name not in attributes:
            return np.broadcast_to(np.nan, (len(vertex), width))
        if (count := data.count(attributes[name])) != len(positions):
            raise data.fault(f"a primitive has {len(positions):,} positions but {count:,} of {name}")
        return data.floats(attributes[name], width)[vertex]

    material = data.item("materials", primitive["material"]) if "material" in primitive else {}
    texture = data.get(data.get(material, "pbrMetallicRoughness", {}), "baseColorTexture", {})
    placing = data.extension(texture, TEXTURE_TRANSFORM)
    uvs = at_corners(f"TEXCOORD_{data.get(placing, 'texCoord', data.get(texture, 'texCoord', 0))}", 2)
    return _Piece(
        positions,
        np.arange(len(positions)),
        vertex,
        at_corners("NORMAL", 3),
        at_corners("TANGENT", 4),
        _placed(data, uvs, placing) if placing else uvs,
        np.full(len(vertex) // 3, primitive.get("material", -1) + 1),
    )


def texture_transform(data: GltfData, record: Record) -> tuple[Floats, float, Floats]:
    """The offset, rotation and scale of a KHR_texture_transform."""
    return (
        data.numbers(record, "offset", [0, 0]),
        data.number(record, "rotation"),
        data.numbers(record, "scale", [1, 1]),
    )


def _placed(data: GltfData, uvs: Floats, transform: Record) -> Floats:
    """Where a KHR_texture_transform puts UVs on the picture."""
    offset, turn, scale = texture_transform(data, transform)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return np.asarray((uvs * scale) @ rotation.T + offset)


def _joined(data: GltfData, pieces: list[_Piece]) -> _Piece:
    if len(pieces) == 1:
        return pieces[0]

    def column(name: str) -> NDArray[Any]:
        data.report(0.6)
        return np.concatenate([getattr(piece, name) for piece in pieces])

    whole = _Piece(*(column(field.name) for field in fields(_Piece)))
    counts = np.array([(len(piece.positions), len(piece.vertex)) for piece in pieces])
    whole.vertex[:] += np.repeat(counts[:, 0].cumsum() - counts[:, 0], counts[:, 1])
    return whole


def _material(data: GltfData, record: Record, pictures: list[bytes]) -> Material:
    surface, picture = data.get(record, "pbrMetallicRoughness", {}), b""
    if reference := data.get(surface, "baseColorTexture", {}):
        texture = data.item("textures", reference.get("index"))
        if "source" in texture:
            data.item("images", texture["source"])
            picture = pictures[texture["source"]]
    linear = data.numbers(surface, "baseColorFactor", [1, 1, 1, 1])[:3].clip(0, 1)
    return Material(str(record.get("name", "")), tuple((linear ** (1 / 2.2)).tolist()), picture)
