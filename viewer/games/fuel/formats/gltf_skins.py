"""A glTF's skins, read for drawing their meshes in the rest pose."""

from functools import cache, cached_property
from typing import Any

import numpy as np

from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_nodes import world_matrices
from viewer.games.fuel.mesh import Skin
from viewer.geometry.arrays import Floats, Ints

# Four joints a set. Engines read one set or two.
_MOST_SETS = 8


class Skins:
    """Reads each skin's joints and each mesh's weights once, however many nodes use them."""

    def __init__(self, data: GltfData, surfaces: dict[int, list[Record]]) -> None:
        self._data = data
        self._surfaces = surfaces
        self._joint_matrices = cache(self._read_joint_matrices)
        self._influences = cache(self._read_influences)

    def of(self, node: Record) -> Skin:
        self._data.item("skins", node["skin"])
        matrices, (joints, weights) = self._joint_matrices(node["skin"]), self._influences(node["mesh"])
        if joints.max() >= len(matrices):
            raise self._data.fault(f"a vertex has joint {joints.max()}, and skin {node['skin']} has {len(matrices)}")
        return Skin(matrices, joints, weights)

    @cached_property
    def _worlds(self) -> dict[int, Floats]:
        return world_matrices(self._data)

    def _read_joint_matrices(self, index: int) -> Floats:
        data, skin = self._data, self._data.item("skins", index)
        joints: list[Any] = data.get(skin, "joints", [])
        for joint in joints:
            data.item("nodes", joint)
        matrices = np.reshape([self._worlds[joint] for joint in joints], (-1, 4, 4))
        if "inverseBindMatrices" not in skin:
            return matrices
        binds = data.floats(skin["inverseBindMatrices"], 16)
        if len(binds) < len(joints):
            raise data.fault(f"skin {index} has {len(joints):,} joints but {len(binds):,} inverse bind matrices")
        return np.asarray(matrices @ binds[: len(joints)].reshape(-1, 4, 4).swapaxes(1, 2))

    def _read_influences(self, mesh: int) -> tuple[Ints, Floats]:
        """Each vertex's joints and their weights. Those of old files may add up to far less than 1."""
        data, every = self._data, [primitive["attributes"] for primitive in self._surfaces[mesh]]
        sets = [n for n in range(_MOST_SETS) if any(f"JOINTS_{n}" in attributes for attributes in every)] or [0]

        def column(attributes: Record, name: str) -> Floats:
            data.report(0.6)
            count = data.count(attributes["POSITION"])
            if name in attributes and data.count(attributes[name]) != count:
                raise data.fault(f"a primitive has {count:,} positions but {data.count(attributes[name]):,} of {name}")
            return data.floats(attributes[name], 4) if name in attributes else np.zeros((count, 4))

        joints, weights = (
            np.block([[column(attributes, f"{kind}_{n}") for n in sets] for attributes in every]).clip(0)
            for kind in ("JOINTS", "WEIGHTS")
        )
        totals = weights.sum(axis=1, keepdims=True)
        return np.where(weights > 0, joints, 0).astype(np.int64), weights / np.where(totals > 0, totals, 1)
