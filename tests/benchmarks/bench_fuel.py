"""Orbiting the FUEL tab's two 3D views, against one empty plot as large as the two, and converting a glTF."""

import base64
import json
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QWidget

from tests.benchmarks.harness import REFERENCE, Figure, empty_plot_frame_ms, frame_ms, median_ms, window_on
from tests.games.fuel.models import convert
from tests.games.fuel.posing import Glb
from viewer.files.bundled import resource
from viewer.files.source import Source
from viewer.games.registry import game_named


def write_torus(folder, faces):
    """A textured ring of about this many triangles."""
    side = round((faces / 2) ** 0.5)
    uvs = np.argwhere(np.ones((side + 1, side + 1))) / side
    around, tube = 2 * np.pi * uvs.T
    points = np.column_stack([(2 + np.cos(tube)) * np.cos(around), (2 + np.cos(tube)) * np.sin(around), np.sin(tube)])
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side) + 1).reshape(-1, 1)
    triangles = np.vstack([first + np.array([0, side + 1, 1]), first + np.array([1, side + 1, side + 2])])
    for name in ("pickup.mtl", "pickup.png"):
        (folder / name).write_bytes(resource("examples", "fuel", name).read_bytes())
    with (folder / "torus.obj").open("w") as file:
        file.write("mtllib pickup.mtl\nusemtl livery\n")
        np.savetxt(file, points, "v %.6f %.6f %.6f")
        np.savetxt(file, uvs, "vt %.6f %.6f")
        np.savetxt(file, triangles.repeat(2, axis=1), "f %d/%d %d/%d %d/%d")
    return folder / "torus.obj"


def orbit(window):
    left, right = window.desk.panel.maps
    both = QWidget()
    both.resize(left.width() + right.width(), left.height())
    ours = frame_ms(left, lambda step: left.on_drag(6 * step, 2 * step))
    work = f"FUEL: orbit two views of {window.desk.tab.snapshot.document.mesh.face_count:,} faces"
    return Figure(work, ours, "empty plot", empty_plot_frame_ms(both), 10)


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
    costs = []
    for path in (write_crowd(folder, 100), write_crowd(folder, 1000)):
        work, megabytes = partial(convert, path, folder / "out.glb", "gltf", "unity"), path.stat().st_size / 2**20
        time_ms = median_ms(work, 3)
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
    with window_on("fuel") as window, tempfile.TemporaryDirectory() as folder:
        yield orbit(window)
        for faces in (2000, 20_000, 200_000):
            window.desk.tab.open(game_named("fuel").open([write_torus(Path(folder), faces)], Source()))
            yield orbit(window)
