"""Poses a GLB at a moment of an animation, by the glTF specification and with none of the code under test."""

import json
import struct

import numpy as np
from scipy.spatial.transform import Rotation

KINDS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def normalised(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


class Glb:
    def __init__(self, path):
        content = path.read_bytes()
        (length,) = struct.unpack_from("<I", content, 12)
        self.root, self.binary = json.loads(content[20 : 20 + length]), content[28 + length :]

    def rows(self, place, code, count, width):
        view, kind = self.root["bufferViews"][place["bufferView"]], np.dtype(KINDS[code])
        start, stride = view.get("byteOffset", 0) + place.get("byteOffset", 0), view.get("byteStride")
        return np.ndarray((count, width), kind, self.binary, start, (stride or width * kind.itemsize, kind.itemsize))

    def array(self, index):
        accessor = self.root["accessors"][index]
        code, count, width = accessor["componentType"], accessor["count"], WIDTHS[accessor["type"]]
        values = np.zeros((count, width))
        if "bufferView" in accessor:
            values[:] = self.rows(accessor, code, count, width)
        if sparse := accessor.get("sparse"):
            places = self.rows(sparse["indices"], sparse["indices"]["componentType"], sparse["count"], 1)[:, 0]
            values[places] = self.rows(sparse["values"], code, sparse["count"], width)
        return np.maximum(values / np.iinfo(KINDS[code]).max, -1) if accessor.get("normalized") else values

    def moments(self):
        """The rest pose, and five moments of each animation."""
        yield None, 0
        for index, animation in enumerate(self.root.get("animations", ())):
            end = max(self.array(sampler["input"]).max() for sampler in animation["samplers"])
            yield from ((index, share * end) for share in (0, 0.13, 0.41, 0.77, 1))

    def sampled(self, sampler, path, time):
        times, way = self.array(sampler["input"])[:, 0], sampler.get("interpolation", "LINEAR")
        keys = self.array(sampler["output"]).reshape(len(times), 3 if way == "CUBICSPLINE" else 1, -1)
        values, at = keys[:, keys.shape[1] // 2], max(np.searchsorted(times, time, "right") - 1, 0)
        if way == "STEP" or not times[0] < time < times[-1]:
            return values[at]
        span, (one, other) = times[at + 1] - times[at], values[at : at + 2]
        t = (time - times[at]) / span
        if way == "CUBICSPLINE":
            ends = (2 * t**3 - 3 * t**2 + 1) * one + (3 * t**2 - 2 * t**3) * other
            return ends + span * ((t**3 - 2 * t**2 + t) * keys[at, 2] + (t**3 - t**2) * keys[at + 1, 0])
        if path == "rotation":
            start = Rotation.from_quat(one)
            return (start * (start.inv() * Rotation.from_quat(other)) ** t).as_quat()
        return one + t * (other - one)

    def nodes_at(self, animation, time):
        """Each node with its animated values, and its world matrix."""
        nodes = [dict(node) for node in self.root["nodes"]]
        if animation is not None:
            samplers = self.root["animations"][animation]["samplers"]
            for channel in self.root["animations"][animation]["channels"]:
                node, path = channel["target"]["node"], channel["target"]["path"]
                nodes[node][path] = self.sampled(samplers[channel["sampler"]], path, time)
        parents = {child: index for index, node in enumerate(nodes) for child in node.get("children", ())}

        def world(index):
            node, local = AT_REST | nodes[index], np.eye(4)
            local[:3, :3] = Rotation.from_quat(node["rotation"]).as_matrix() * node["scale"]
            local[:3, 3] = node["translation"]
            local = np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else local
            return world(parents[index]) @ local if index in parents else local

        return nodes, np.array([world(index) for index in range(len(nodes))])

    def posed(self, animation=None, time=0):
        """World points and directions of all meshes, cameras and lights, and where base colours are looked up."""
        nodes, worlds = self.nodes_at(animation, time)
        found = {"points": [], "directions": [np.empty((0, 3))], "uvs": [np.empty((0, 2))]}
        for node, world in zip(nodes, worlds, strict=True):
            mesh = self.root["meshes"][node["mesh"]] if "mesh" in node else {"primitives": ()}
            for primitive in mesh["primitives"]:
                values = self.morphed(primitive, node.get("weights", mesh.get("weights", ())))
                matrices = self.skinned(node["skin"], values, worlds) if "skin" in node else world[None]
                linear = matrices[:, :3, :3]
                found["points"].append((linear @ values["POSITION"][..., None])[..., 0] + matrices[:, :3, 3])
                for name, turn in (("NORMAL", np.linalg.pinv(linear).swapaxes(1, 2)), ("TANGENT", linear)):
                    if name in values:
                        found["directions"].append(normalised((turn @ values[name][:, :3, None])[..., 0]))
                found["uvs"] += self.looked_up(primitive, values)
        for _, world in sorted(self.lenses(nodes, worlds), key=lambda lens: lens[0]):
            found["points"].append(world[None, :3, 3])
            found["directions"].append(normalised(world[:3, 1:3].T))
        return {name: np.vstack(rows) for name, rows in found.items()}

    def lenses(self, nodes, worlds):
        for node, world in zip(nodes, worlds, strict=True):
            if "camera" in node:
                yield f"camera {node['camera']}", world
            if light := node.get("extensions", {}).get("KHR_lights_punctual"):
                yield f"light {light['light']}", world

    def morphed(self, primitive, weights):
        values = {name: self.array(index) for name, index in primitive["attributes"].items()}
        for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
            for name, index in target.items():
                values[name][:, :3] += weight * self.array(index)[:, :3]
        return values

    def skinned(self, index, values, worlds):
        skin = self.root["skins"][index]
        joints = worlds[skin["joints"]]
        if "inverseBindMatrices" in skin:
            joints = joints @ self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        weights = values["WEIGHTS_0"] / values["WEIGHTS_0"].sum(axis=1, keepdims=True)
        return (weights[..., None, None] * joints[values["JOINTS_0"].astype(int)]).sum(axis=1)

    def looked_up(self, primitive, values):
        material = self.root["materials"][primitive["material"]] if "material" in primitive else {}
        texture = material.get("pbrMetallicRoughness", {}).get("baseColorTexture", {})
        placing = texture.get("extensions", {}).get("KHR_texture_transform", {})
        if (name := f"TEXCOORD_{placing.get('texCoord', texture.get('texCoord', 0))}") not in values:
            return []
        (u, v), turn = (values[name] * placing.get("scale", 1)).T, placing.get("rotation", 0)
        turned = np.column_stack([u * np.cos(turn) + v * np.sin(turn), v * np.cos(turn) - u * np.sin(turn)])
        return [turned + placing.get("offset", 0)]
