"""What several benchmarks open."""

import numpy as np

from tests.benchmarks.harness import REFERENCE
from tests.games.swg.tables import SERVER
from viewer.files.bundled import resource
from viewer.games.lfs import demo
from viewer.games.lfs.lap import Lap

TATOOINE = REFERENCE / SERVER / "buildout" / "tatooine"
TOPAZ = REFERENCE / "topaz" / "data"


def laps(seconds):
    """The demo lap over and over at 100 Hz, never quite on the same line."""
    samples = np.resize(demo.lap().samples, 100 * seconds)
    samples["time_s"] = np.arange(len(samples)) / 100
    samples["position"][:, :2] += 3 * np.sin(samples["time_s"][:, np.newaxis] / (7, 11))
    return Lap(f"{seconds} s", samples)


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
