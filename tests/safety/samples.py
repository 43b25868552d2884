"""A folder of every game's files that may be edited, broken and saved."""

import base64
import json
import shutil
from pathlib import Path

import numpy as np

from tests.damage import SLIPS
from tests.games.fuel.models import square_gltf
from tests.games.lfs.circling import circling
from tests.games.lfs.formats.test_files import SMALL_FILES
from viewer.files.bundled import resource
from viewer.games.lfs.formats.recording_csv import write_recording

OWN_FILES = Path(__file__).with_name("own_files")


def copy_examples(folder):
    """Returns the folders and files that can be opened, by game. Scenes and lessons are under "shared"."""
    shutil.copytree(resource("examples"), folder)
    (folder / "fuel" / "waving.gltf").write_text(json.dumps(animated_gltf()))
    _add(folder / "shared", "starport.coordscope", "lesson.toml")
    _add(folder / "swg" / "screenplays", "dustwell.lua")
    _add(folder / "topaz" / "scripts" / "zones" / "Sedgewater_Fen", "Zone.lua")
    _add_second_planet(folder / "swg")
    _add_laps(folder / "lfs")
    patterns = {
        "swg": ("", "**/buildout/tessara", "**/tessara_6_2*", "**/*starport.tab", "**/*.lua"),
        "corsixth": ("*.map", "*.lua"),
        "topaz": ("", "**/*.sql", "**/*.yaml", "**/*.lua"),
        "fuel": ("*.obj", "*.gltf"),
        "lfs": ("*",),
        "shared": ("*",),
    }
    return {
        key: [path for each in wanted for path in (sorted((folder / key).glob(each)) if each else [folder / key])]
        for key, wanted in patterns.items()
    }


def animated_gltf():
    """A square with a morph target, skinned to a joint that moves and turns."""
    root = square_gltf()

    def accessor(kind, values, dtype="<f4"):
        data = np.array(values, dtype).tobytes()
        root["buffers"].append({"byteLength": len(data), "uri": f"data:;base64,{base64.b64encode(data).decode()}"})
        root["bufferViews"].append({"buffer": len(root["buffers"]) - 1, "byteLength": len(data)})
        view, component = len(root["bufferViews"]) - 1, 5126 if dtype == "<f4" else 5121
        root["accessors"].append({"bufferView": view, "componentType": component, "count": len(values), "type": kind})
        return len(root["accessors"]) - 1

    (primitive,) = root["meshes"][0]["primitives"]
    primitive["attributes"]["JOINTS_0"] = accessor("VEC4", [[0, 0, 0, 0]] * 4, "u1")
    primitive["attributes"]["WEIGHTS_0"] = accessor("VEC4", [[1, 0, 0, 0]] * 4)
    primitive["targets"] = [{"POSITION": accessor("VEC3", [[0, 0, 1]] * 4)}]
    times = accessor("SCALAR", [0, 1])
    outputs = {
        "translation": accessor("VEC3", [[0, 0, 0], [1, 2, 3]]),
        "rotation": accessor("VEC4", [[0, 0, 0, 1], [0, 0.6, 0, 0.8]]),
    }
    animation = {
        "samplers": [{"input": times, "output": output} for output in outputs.values()],
        "channels": [{"sampler": n, "target": {"node": 1, "path": path}} for n, path in enumerate(outputs)],
    }
    return root | {
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0}, {"translation": [0, 1, 0]}],
        "skins": [{"joints": [1], "inverseBindMatrices": accessor("MAT4", [np.eye(4).ravel()])}],
        "animations": [animation],
    }


def _add(folder, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copy(OWN_FILES / name, folder)


def _add_second_planet(checkout):
    """One town of the first, so that there is a world to switch to."""
    for table in list(checkout.rglob("tessara_4_3*.tab")):
        (moon := table.parent.with_name("moon")).mkdir(exist_ok=True)
        shutil.copy(table, moon / table.name.replace("tessara", "moon"))
    (areas,) = checkout.rglob("areas_tessara.tab")
    lines = areas.read_text().splitlines(keepends=True)
    kept = [*lines[:2], *(line.replace("tessara", "moon") for line in lines if line.startswith("tessara_4_3"))]
    areas.with_name("areas_moon.tab").write_text("".join(kept))


def _add_laps(folder):
    folder.mkdir(exist_ok=True)
    write_recording(folder / "laps.csv", circling([0, 12, 22], [-0.1, 1.1, 2.1], step_s=0.1))
    write_recording(folder / "rival.csv", circling([0, 14], [-0.1, 1.1], step_s=0.1))
    for name in ("new.pth", "a.lyt", "a.raf"):
        (folder / name).write_bytes(SMALL_FILES[name])


def broken_copy(path, folder, random):
    """The file with a few slips in it, and sometimes cut short."""
    data = path.read_bytes()
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.choice(SLIPS) + data[at + random.randint(0, 2) :]
    folder.mkdir(parents=True)
    copy = folder / path.name
    copy.write_bytes(data[: random.randrange(len(data) + 1)] if random.random() < 0.25 else data)
    return copy
