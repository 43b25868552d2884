"""A glTF's nodes and primitives, gathered into one mesh."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.files.limits import MAX_NESTING
from viewer.games.fuel.gltf_data import GltfData, Record
from viewer.games.fuel.mesh import LARGEST_NUMBER, MAX_TRIANGLES, Material, Mesh, Part, check_size
from viewer.geometry.arrays import Floats, Ints, unit
from viewer.geometry.rotation import quaternion_formula

TRIANGLES, _STRIP, _FAN = 4, 5, 6
NODE_DEFAULTS: dict[str, list[float]] = {
    "matrix": np.eye(4).ravel().tolist(),
    "translation": [0, 0, 0],
    "rotation": [0, 0, 0, 1],
    "scale": [1, 1, 1],
}


@dataclass(frozen=True, eq=False)
class _Piece:
    """One primitive of one node."""

    positions: Floats
    vertex: Ints
    normals: Floats
    tangents: Floats
    uvs: Floats
    material: int


def local_matrix(data: GltfData, node: Record) -> Floats:
    values = {key: data.numbers(node, key, default) for key, default in NODE_DEFAULTS.items()}
    if "matrix" in node:
        return values["matrix"].reshape(4, 4).T
    matrix = np.eye(4)
    matrix[:3, :3] = quaternion_formula(unit(values["rotation"]), "xyzw") * values["scale"]
    matrix[:3, 3] = values["translation"]
    return matrix


def world_matrices(data: GltfData, roots: list[Any] | None = None) -> dict[int, Floats]:
    """Of these nodes and all below them, or else of every node."""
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


def triangles_of(data: GltfData, primitive: Record) -> Ints | None:
    """Vertex indices, three a row; None for points and lines."""
    mode, attributes = data.get(primitive, "mode", TRIANGLES), data.get(primitive, "attributes", {})
    if mode not in (TRIANGLES, _STRIP, _FAN) or "POSITION" not in attributes:
        return None
    count = len(data.stored(attributes["POSITION"]))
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
    pieces: list[_Piece] = []
    parts: list[Part] = []
    vertices = faces = 0
    for name, mesh, matrix in _instances(data):
        first_vertex, first_face = vertices, faces
        for primitive in data.all("primitives", mesh):
            if (triangles := triangles_of(data, primitive)) is not None:
                check_size(faces := faces + len(triangles), "triangles", data.path)
                pieces.append(_piece(data, primitive, triangles.ravel(), vertices))
                check_size(vertices := vertices + len(pieces[-1].positions), "vertices", data.path, 3 * MAX_TRIANGLES)
        if faces > first_face:
            parts.append(Part(name, slice(first_vertex, vertices), slice(first_face, faces), matrix))
    if not pieces:
        raise data.fault("its scene has no triangles")
    pictures = [data.picture(image) for image in data.all("images")]
    return Mesh(
        positions=np.concatenate([piece.positions for piece in pieces]),
        number=np.concatenate([np.arange(len(piece.positions)) for piece in pieces]),
        starts=np.arange(0, 3 * faces + 1, 3),
        vertex=np.concatenate([piece.vertex for piece in pieces]),
        normals=np.concatenate([piece.normals for piece in pieces]),
        tangents=np.concatenate([piece.tangents for piece in pieces]),
        uvs=np.concatenate([piece.uvs for piece in pieces]),
        triangles=np.arange(3 * faces).reshape(-1, 3),
        material=np.repeat([piece.material for piece in pieces], [len(piece.vertex) // 3 for piece in pieces]),
        line=np.zeros(faces, np.int64),
        materials=(Material(), *(_material(data, record, pictures) for record in data.all("materials"))),
        parts=tuple(parts),
    )


def _instances(data: GltfData) -> list[tuple[str, Record, Floats]]:
    """The meshes of the default scene. A file with no nodes is a library, and shows each mesh once."""
    if not data.all("nodes"):
        return [(str(mesh.get("name", f"mesh {i}")), mesh, np.eye(4)) for i, mesh in enumerate(data.all("meshes"))]
    roots = data.get(data.item("scenes", data.root.get("scene", 0)), "nodes", []) if data.all("scenes") else None
    nodes = ((index, data.item("nodes", index), matrix) for index, matrix in world_matrices(data, roots).items())
    return [
        (str(node.get("name", f"node {index}")), data.item("meshes", node["mesh"]), matrix)
        for index, node, matrix in nodes
        if "mesh" in node
    ]


def _piece(data: GltfData, primitive: Record, vertex: Ints, first_vertex: int) -> _Piece:
    attributes = primitive["attributes"]
    positions = data.floats(attributes["POSITION"], 3)

    def at_corners(name: str, width: int) -> Floats:
        if name not in attributes:
            return np.full((len(vertex), width), np.nan)
        rows = data.floats(attributes[name], width)
        if len(rows) != len(positions):
            raise data.fault(f"a primitive has {len(positions):,} positions but {len(rows):,} of {name}")
        return rows[vertex]

    if "material" in primitive:
        data.item("materials", primitive["material"])
    normals, tangents, uvs = at_corners("NORMAL", 3), at_corners("TANGENT", 4), at_corners("TEXCOORD_0", 2)
    return _Piece(positions, vertex + first_vertex, normals, tangents, uvs, primitive.get("material", -1) + 1)


def _material(data: GltfData, record: Record, pictures: list[bytes]) -> Material:
    surface, picture = data.get(record, "pbrMetallicRoughness", {}), b""
    if reference := data.get(surface, "baseColorTexture", {}):
        texture = data.item("textures", reference.get("index"))
        if "source" in texture:
            data.item("images", texture["source"])
            picture = pictures[texture["source"]]
    linear = data.numbers(surface, "baseColorFactor", [1, 1, 1, 1])[:3].clip(0, 1)
    return Material(str(record.get("name", "")), tuple((linear ** (1 / 2.2)).tolist()), picture)
