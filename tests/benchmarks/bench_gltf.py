"""Converting a large glTF beside a small one."""

import base64
import json
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import REFERENCE, Figure, in_turns
from tests.games.fuel.models import convert
from tests.games.fuel.posing import Glb


def write_crowd(folder, count):
    """Copies of a rigged and animated figure, each with its own nodes, mesh, skin, animation and bytes."""
    glb = Glb(REFERENCE / "fuel/data/animated/RiggedSimple.glb")
    kinds = {"bufferView": "bufferViews", "mesh": "meshes", "skin": "skins"}
    kinds |= dict.fromkeys(("node", "children", "joints", "skeleton"), "nodes")
    kinds |= dict.fromkeys(("input", "output", "indices", "inverseBindMatrices", "attributes"), "accessors")

    def shifted(value, copy, kind=None):
        if isinstance(value, dict):
            return {key: shifted(each, copy, kinds.get(key, kind)) for key, each in value.items()}
        if isinstance(value, list):
            return [shifted(each, copy, kind) for each in value]
        return value + copy * len(glb.root[kind]) if kind else value

    tables = ("nodes", "meshes", "skins", "animations", "accessors")
    root = glb.root | {key: [each for n in range(count) for each in shifted(glb.root[key], n)] for key in tables}
    root["bufferViews"] = [view | {"buffer": n} for n in range(count) for view in glb.root["bufferViews"]]
    root["buffers"] = [{"uri": "data:;base64," + base64.b64encode(glb.binary).decode()}] * count
    root["scenes"] = [{"nodes": [shifted(0, n, "nodes") for n in range(count)]}]
    (path := folder / f"crowd_{count}.gltf").write_text(json.dumps(root))
    return path


def converting(folder):
    """Time and memory a megabyte, which are linear if a file ten times the size costs no more."""
    costs, paths = [], (write_crowd(folder, 100), write_crowd(folder, 1000))
    works = [partial(convert, path, folder / "out.glb", "gltf", "unity") for path in paths]
    for path, work, time_ms in zip(paths, works, in_turns(*works, rounds=5), strict=True):
        megabytes = path.stat().st_size / 2**20
        tracemalloc.start()
        work()
        costs.append((time_ms / megabytes, tracemalloc.get_traced_memory()[1] / 2**20 / megabytes))
        tracemalloc.stop()
    for what, small, large, unit in zip(("time", "peak memory"), *costs, ("ms", "MB"), strict=True):
        work = f"FUEL: {what} a MB, converting a {megabytes:.0f} MB glTF of 1,000 animated figures"
        yield Figure(work, large, "100 figures", small, 1.5, unit)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        yield from converting(Path(folder))
