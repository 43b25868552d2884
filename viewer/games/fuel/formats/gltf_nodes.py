"""The transforms of a glTF's nodes."""

from typing import Any

import numpy as np

from viewer.files.limits import MAX_NESTING, MAX_NUMBER
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.geometry.arrays import Floats, affine, unit
from viewer.geometry.rotation import quaternion_formula

NODE_DEFAULTS: dict[str, list[float]] = {
    "matrix": np.eye(4).ravel().tolist(),
    "translation": [0, 0, 0],
    "rotation": [0, 0, 0, 1],
    "scale": [1, 1, 1],
}


def _local_matrix(data: GltfData, node: Record) -> Floats:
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
            found[index] = above @ _local_matrix(data, node)
            if np.abs(found[index]).max() > MAX_NUMBER:
                raise data.fault(f"the transform of node {index} comes to over {MAX_NUMBER:g}")
            below += [(child, found[index]) for child in data.get(node, "children", [])]
        level = below
    if level:
        raise data.fault(f"its nodes nest past the limit of {MAX_NESTING} deep")
    return found
