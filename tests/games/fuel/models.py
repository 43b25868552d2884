"""Small models for tests, and readers that share no code with the ones under test."""

import base64
import json

import numpy as np
from pygltflib import GLTF2
from scipy.spatial.transform import Rotation

from viewer.files.bundled import resource
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.model_file import export, read_model
from viewer.games.fuel.frames import convention_named
from viewer.games.fuel.game import GAME

PICKUP = resource("examples", "fuel", "pickup.obj")
CASES = ("f_identity", "f_nonuniform", "f_negative", "f_parented")
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"


def opened(path):
    return GAME.open([path], Source())


def between(source, target, **options):
    return Conversion.between(convention_named(source), convention_named(target), **options)


def convert(path, output, source, target, **options):
    export(read_model(path, Source()), output, between(source, target), convention_named(target), **options)
    return output


def written(folder, text, name="model.obj"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


def obj_lines(path, keyword):
    return [line.split()[1:] for line in path.read_text().splitlines() if line.split()[:1] == [keyword]]


def obj_numbers(path, keyword):
    return np.array(obj_lines(path, keyword), float)


def square_gltf(**primitive):
    """Four vertices in the plane z = 0, with indices for two triangles as accessor 1."""
    data = np.array([0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0], "<f4").tobytes() + bytes([0, 1, 2, 1, 3, 2])
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}} | (primitive or {"indices": 1})]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 54}],
        "buffers": [
            {"byteLength": 54, "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}
        ],
    }


def written_gltf(folder, root):
    return written(folder, json.dumps(root), "model.gltf")


def gltf_primitives(path):
    """By pygltflib: for each primitive of each node, its arrays and its node's world matrix."""
    gltf = GLTF2().load(path)

    def array(index):
        accessor = gltf.accessors[index]
        view = gltf.bufferViews[accessor.bufferView]
        uri = gltf.buffers[view.buffer].uri
        data = gltf.get_data_from_buffer_uri(uri) if uri else gltf.binary_blob()
        kind = np.dtype({5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor.componentType])
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor.type]
        start, stride = (view.byteOffset or 0) + (accessor.byteOffset or 0), view.byteStride or width * kind.itemsize
        return np.ndarray((accessor.count, width), kind, data, start, (stride, kind.itemsize))

    def walk(index, above):
        node, local = gltf.nodes[index], np.eye(4)
        local[:3, :3] = Rotation.from_quat(node.rotation or (0, 0, 0, 1)).as_matrix() * (node.scale or 1)
        local[:3, 3] = node.translation or 0
        world = above @ (np.reshape(node.matrix, (4, 4)).T if node.matrix else local)
        for primitive in gltf.meshes[node.mesh].primitives if node.mesh is not None else ():
            arrays = {name: array(at) for name, at in vars(primitive.attributes).items() if at is not None}
            yield arrays | {"indices": array(primitive.indices).reshape(-1, 3), "world": world}
        for child in node.children:
            yield from walk(child, world)

    return [primitive for root in gltf.scenes[gltf.scene or 0].nodes for primitive in walk(root, np.eye(4))]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])
