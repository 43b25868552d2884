"""A glTF's nodes and primitives, gathered into one mesh."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.limits import MAX_NESTING
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.mesh import LARGEST_NUMBER, MAX_TRIANGLES, Material, Mesh, Part, check_size
from viewer.geometry.arrays import Floats, Ints, affine, unit
from viewer.geometry.rotation import quaternion_formula

TRIANGLES, _STRIP, _FAN = 4, 5, 6
# Every instance takes memory of its own, so a small file may not ask for as many triangles as a large one.
_TRIANGLES_FOR_ANY_FILE, _TRIANGLES_A_BYTE = 250_000, 8
NODE_DEFAULTS: dict[str, list[float]] = {
    "matrix": np.eye(4).ravel().tolist(),
    "translation": [0, 0, 0],
    "rotation": [0, 0, 0, 1],
    "scale": [1, 1, 1],
}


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


def local_matrix(data: GltfData, node: Record) -> Floats:
    if not node.keys() & NODE_DEFAULTS.keys():
        return np.eye(4)
    values = {key: data.numbers(node, key, default) for key, default in NODE_DEFAULTS.items()}
    if "matrix" in node:
        return values["matrix"].reshape(4, 4).T
    return affine(quaternion_formula(unit(values["rotation"]), "xyzw") * values["scale"], values["translation"])


def world_matrices(data: GltfData, roots: list[Any] | None = None) -> dict[int, Floats]:
    """The matrices of these nodes and all below them, or else of every node."""
    nodes = data.all("nodes")
    if roots is None:
        children = {child for node in nodes for child in data.get(node, "children", []) if type(child) is int}
        matrices = world_matrices(data, [index for index in range(len(nodes)) if index not in children])
        if len(matrices) < len(nodes):
            raise data.fault("its nodes form a cycle")
        return matrices
    found: dict[int, Floats] = {}
    level = [(root, np.eye(4)) for root in roots]
    for _ in range(MAX_NESTING):
        below = []
        for index, above in level:
            data.report(0.3)
            node = data.item("nodes", index)
            if index in found:
                raise data.fault(f"node {index} has two parents, or its nodes form a cycle")
            found[index] = above @ local_matrix(data, node)
            if np.abs(found[index]).max() > LARGEST_NUMBER:
                raise data.fault(f"the transform of node {index} comes to over {LARGEST_NUMBER:g}")
            below += [(child, found[index]) for child in data.get(node, "children", [])]
        level = below
    if level:
        raise data.fault(f"its nodes nest past the limit of {MAX_NESTING} deep")
    return found


def _has_triangles(data: GltfData, primitive: Record) -> bool:
    is_surface = data.get(primitive, "mode", TRIANGLES) in (TRIANGLES, _STRIP, _FAN)
    return "POSITION" in data.get(primitive, "attributes", {}) and is_surface


def triangles_of(data: GltfData, primitive: Record) -> Ints | None:
    """Vertex indices, three a row; None for points and lines."""
    if not _has_triangles(data, primitive):
        return None
    mode, count = primitive.get("mode", TRIANGLES), len(data.stored(primitive["attributes"]["POSITION"]))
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


def scene_mesh(data: GltfData) -> Mesh:
    """The scene as one mesh. Each of the file's is read once, after the whole is known to be within the limits."""
    instances = _instances(data)
    uses = Counter(mesh for _, mesh, _ in instances)
    _check_declared_size(data, uses)
    primitives = {mesh: list(_pieces(data, data.item("meshes", mesh))) for mesh in uses}
    meshes = {mesh: _joined(data, pieces) for mesh, pieces in primitives.items() if pieces}
    if not meshes:
        raise data.fault("its scene has no triangles")
    parts: list[Part] = []
    vertices = faces = 0
    for name, mesh, matrix in instances:
        data.report(0.6)
        if piece := meshes.get(mesh):
            first_vertex, first_face = vertices, faces
            vertices, faces = vertices + len(piece.positions), faces + len(piece.material)
            parts.append(Part(name, slice(first_vertex, vertices), slice(first_face, faces), matrix))
    whole, pictures = _joined(data, [meshes[mesh] for _, mesh, _ in instances if mesh in meshes]), data.pictures()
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
        materials=(Material(), *(_material(data, record, pictures) for record in data.all("materials"))),
        parts=tuple(parts),
    )


def _instances(data: GltfData) -> list[tuple[str, int, Floats]]:
    """The name, mesh and matrix of each node of the default scene. A file with no nodes shows each mesh once."""
    if not data.all("nodes"):
        return [(str(mesh.get("name", f"mesh {i}")), i, np.eye(4)) for i, mesh in enumerate(data.all("meshes"))]
    roots = data.get(data.item("scenes", data.root.get("scene", 0)), "nodes", []) if data.all("scenes") else None
    instances = []
    for index, matrix in world_matrices(data, roots).items():
        data.report(0.4)
        if "mesh" in (node := data.item("nodes", index)):
            data.item("meshes", node["mesh"])
            instances.append((str(node.get("name", f"node {index}")), node["mesh"], matrix))
    return instances


def _check_declared_size(data: GltfData, uses: Counter[int]) -> None:
    vertices = triangles = 0
    for mesh, times in uses.items():
        for primitive in data.all("primitives", data.item("meshes", mesh)):
            data.report(0.4)
            if _has_triangles(data, primitive):
                positions = primitive["attributes"]["POSITION"]
                corners = data.count(primitive.get("indices", positions))
                vertices += times * data.count(positions)
                triangles += times * (corners // 3 if primitive.get("mode", TRIANGLES) == TRIANGLES else corners - 2)
    check_size(triangles, "triangles", data.path)
    check_size(vertices, "vertices", data.path, 3 * MAX_TRIANGLES)
    most = _TRIANGLES_FOR_ANY_FILE + _TRIANGLES_A_BYTE * data.size
    if triangles > most or vertices > 3 * most:
        raise data.fault(
            f"it repeats its data into {triangles:,} triangles and {vertices:,} vertices, and the limit for a file "
            f"of this size is {most:,} and {3 * most:,}; export it with fewer instances"
        )


def _pieces(data: GltfData, mesh: Record) -> Iterator[_Piece]:
    for primitive in data.all("primitives", mesh):
        data.report(0.5)
        if (triangles := triangles_of(data, primitive)) is not None:
            yield _piece(data, primitive, triangles.ravel())


def _piece(data: GltfData, primitive: Record, vertex: Ints) -> _Piece:
    attributes = primitive["attributes"]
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
    placing = data.get(data.get(texture, "extensions", {}), "KHR_texture_transform", {})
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


def _placed(data: GltfData, uvs: Floats, transform: Record) -> Floats:
    """Where a KHR_texture_transform puts UVs on the picture."""
    (turn,) = data.numbers({"rotation": [transform.get("rotation", 0)]}, "rotation", [0])
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    scale, offset = data.numbers(transform, "scale", [1, 1]), data.numbers(transform, "offset", [0, 0])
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
