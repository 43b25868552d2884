"""What stops a glTF's node transforms from being baked into its vertices."""

from collections.abc import Iterator

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.games.fuel.formats.gltf_data import GltfData, Record
from viewer.games.fuel.formats.gltf_support import INSTANCING
from viewer.geometry.arrays import Floats, unit

# The cosine between two axes that still count as square to each other, given numbers of single precision.
_MOST_SHEAR = 1e-4
_MEND = "mend that scale, or convert"


def needed_transforms(data: GltfData) -> Iterator[tuple[int, str]]:
    """The nodes that depend on their own transform and their ancestors', each with the reason."""
    for animation in data.all("animations"):
        for target in (data.get(channel, "target", {}) for channel in data.all("channels", animation)):
            if "node" in target and target.get("path") != "weights":
                yield target["node"], "is animated"
    for index, node in enumerate(data.all("nodes")):
        if "skin" in node:
            yield index, "has a skin"
        if data.extension(node, INSTANCING):
            yield index, f"has instances by {INSTANCING}"
    for skin in data.all("skins"):
        yield from ((joint, "is a joint") for joint in data.get(skin, "joints", []))


def check_still(data: GltfData) -> None:
    for node, reason in needed_transforms(data):
        raise _refusal(data, node, f"{reason}, so it needs its transform", "convert")


def check_mesh(data: GltfData, node: int, mesh: Record, matrix: Floats) -> None:
    names = {name for each in data.all("primitives", mesh) for name in data.get(each, "attributes", {})}
    if names & {"NORMAL", "TANGENT"} and np.linalg.matrix_rank(matrix[:3, :3]) < 3:
        raise _refusal(data, node, "is scaled to zero, which would leave its normals no direction", _MEND)


def placement(data: GltfData, node: int, matrix: Floats) -> Record:
    """An empty node's matrix, which must be a translation, a rotation and a scale that is not zero."""
    axes = unit(matrix[:3, :3].T)
    what = "has a camera or light" if "mesh" in data.item("nodes", node) else "has no mesh"
    if not axes.any(axis=1).all():
        raise _refusal(data, node, f"{what} and is scaled to zero, which a node's matrix cannot be", _MEND)
    if np.abs(axes @ axes.T - np.eye(3)).max() > _MOST_SHEAR:
        raise _refusal(data, node, f"{what} and is sheared by a parent's uneven scale, as no node can be", _MEND)
    return {"matrix": (matrix.T.ravel() + 0.0).tolist()}


def _refusal(data: GltfData, node: int, cause: str, advice: str) -> InputError:
    name = data.item("nodes", node).get("name")
    named = f"node {node}" + (f", {quoted(str(name))}," if name else "")
    return data.fault(f"{named} {cause}; {advice} without applying the transforms")
