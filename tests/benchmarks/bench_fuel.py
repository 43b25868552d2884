"""Orbiting the FUEL tab's two 3D views, against one empty plot as large as the two together."""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QWidget

from tests.benchmarks.harness import Figure, empty_plot_frame_ms, frame_ms, window_on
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


def measure():
    with window_on("fuel") as window, tempfile.TemporaryDirectory() as folder:
        yield orbit(window)
        for faces in (2000, 20_000, 200_000):
            window.desk.tab.open(game_named("fuel").open([write_torus(Path(folder), faces)], Source()))
            yield orbit(window)
