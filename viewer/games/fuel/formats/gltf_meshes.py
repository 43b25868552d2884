"""Converts a glTF's meshes, with their morph targets, and bakes a node's transform into them if asked."""

from collections.abc import Callable, Hashable

import numpy as np

from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_packing import INDEX_DATA, VERTEX_DATA, Packer, Rule
from viewer.games.fuel.formats.gltf_scene import TRIANGLES, has_triangles, triangles_of
from viewer.games.fuel.mesh import applied_to_normals, applied_to_points, applied_to_tangents
from viewer.geometry.arrays import Floats


class MeshWriter:
    """Writes meshes under one conversion, after `baked`, the world matrix of their node, if that is given."""

    def __init__(self, data: GltfData, packer: Packer, conversion: Conversion, baked: Floats | None = None) -> None:
        self._data = data
        self._packer = packer
        self._conversion = conversion
        self._baked = baked
        self._reverses = conversion.reverses != (baked is not None and bool(np.linalg.det(baked) < 0))
        self._reversed: dict[Hashable, int] = {}

        def after(bake: Callable[[Floats, Floats], Floats], convert: Callable[[Floats], Floats], width: int) -> Rule:
            return Rule(width, convert if baked is None else lambda rows: convert(bake(baked, rows)), baked is None)

        self._rules = {
            "POSITION": after(applied_to_points, conversion.points, 3),
            "NORMAL": after(applied_to_normals, conversion.normals, 3),
            "TANGENT": after(applied_to_tangents, conversion.tangents, 4),
        }
        # A morph target holds differences: they are never shifted or normalised, and a tangent's has no sign.
        linear, direction = np.eye(3) if baked is None else baked[:3, :3], Rule(3, conversion.normals)
        self._morph_rules = {"POSITION": Rule(3, lambda rows: conversion.points(rows @ linear.T))}
        self._morph_rules |= {"NORMAL": direction, "TANGENT": direction}
        if conversion.flips_v:
            self._rules["TEXCOORD"] = Rule(2, conversion.uvs, is_linear=False)
            self._morph_rules["TEXCOORD"] = Rule(2, lambda rows: rows * (1, -1))

    def mesh(self, mesh: Record) -> Record:
        return mesh | {"primitives": list(map(self._primitive, self._data.all("primitives", mesh)))}

    def _primitive(self, primitive: Record) -> Record:
        data, attributes = self._data, self._data.get(primitive, "attributes", {})
        made = primitive | {"attributes": self._attributes(attributes, self._rules)}
        if targets := data.all("targets", primitive):
            rules = self._morph_rules | self._baked_morph_rules(attributes)
            made["targets"] = [self._attributes(target, rules) for target in targets]
        if self._reverses and has_triangles(data, primitive):
            made["indices"] = self._reversed_indices(primitive)
            if "mode" in made:
                made["mode"] = TRIANGLES
        elif "indices" in primitive:
            made["indices"] = self._packer.accessor(primitive["indices"], None, INDEX_DATA)
        return made

    def _attributes(self, attributes: Record, rules: dict[str, Rule]) -> Record:
        return {
            name: self._packer.accessor(old, rules.get(name.partition("_")[0]), VERTEX_DATA, bounded=name == "POSITION")
            for name, old in attributes.items()
        }

    def _baked_morph_rules(self, attributes: Record) -> dict[str, Rule]:
        """Baking normalises each normal and tangent, so its differences must shrink by as much as it did."""
        if self._baked is None:
            return {}

        def rule(name: str, width: int, linear: Floats) -> Rule:
            lengths = np.linalg.norm(self._data.floats(attributes[name], width)[:, :3] @ linear.T, axis=1)[:, None]

            def apply(rows: Floats) -> Floats:
                if len(rows) != len(lengths):
                    raise self._data.fault(f"a primitive has {len(lengths):,} of {name}, and its morph {len(rows):,}")
                return self._conversion.normals(rows @ linear.T / np.where(lengths > 0, lengths, 1))

            return Rule(3, apply, is_linear=False)

        linear = self._baked[:3, :3]
        ways = {"NORMAL": (3, np.asarray(np.linalg.pinv(linear).T, np.float64)), "TANGENT": (4, linear)}
        return {name: rule(name, *way) for name, way in ways.items() if name in attributes}

    def _reversed_indices(self, primitive: Record) -> int:
        old = primitive.get("indices")
        key = repr(old), primitive["attributes"]["POSITION"], primitive.get("mode", TRIANGLES)
        if key not in self._reversed:
            triangles = triangles_of(self._data, primitive)
            kind = np.dtype("<u4") if old is None else self._data.stored(old).dtype
            self._reversed[key] = self._packer.indices(old, triangles[:, ::-1].astype(kind))
        return self._reversed[key]
