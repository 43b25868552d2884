"""Makes calls of whichever `viewer` is on the path, by its public ways only, and gives their outcomes as plain data."""

import hashlib
import io
import json
import os
import shlex
import shutil
import struct
import subprocess
import sys
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np

from viewer import api, cli

FILES = Path(__file__).with_name("files")


@contextmanager
def among_the_files(folder):
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    with chdir(folder):
        yield


def run_command(command):
    """Its status, the lines of its two streams, and what it wrote into `out/`."""
    arguments, _, given = command.partition(" < ")
    (written := Path("out")).mkdir()
    status, out, err = (_run_apart if command.startswith("screenshot") else _run_here)(shlex.split(arguments), given)
    files = {file.name: _content(file) for file in sorted(written.iterdir())}
    shutil.rmtree(written)
    lines = {"out": out.splitlines(), "err": err.splitlines()}
    if "--json" in arguments and status != 2:
        lines["out"] = json.loads(out) if out.startswith("[") else [*map(json.loads, lines["out"])]
    return _portable({"status": status, **lines, "files": files})


def evaluate(expression):
    try:
        value = eval(expression, {"api": api, "Path": Path})
    except ValueError:
        return {"raises": "ValueError"}
    if isinstance(value, np.ndarray | np.generic):
        return {"dtype": str(value.dtype), "value": value.tolist()}
    return _portable({"out": value})


def _run_here(arguments, given):
    streams = patch.multiple(sys, argv=["coordscope", *arguments], stdin=io.StringIO(given))
    with streams, redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            cli.main()
        except SystemExit as end:
            return end.code, out.getvalue(), err.getvalue()


def _run_apart(arguments, given):
    """Qt can be started only once in a process."""
    program = [sys.executable, "-c", "from viewer.cli import main; main()"]
    environment = os.environ | {"PYTHONPATH": str(Path(api.__file__).parents[1])}
    done = subprocess.run([*program, *arguments], input=given, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def _content(file):
    data = file.read_bytes()
    if file.suffix == ".png":
        return {"size": struct.unpack_from(">II", data, 16)}
    if file.suffix == ".glb":
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        return {"json": json.loads(data[20:end]), "binary": _digest(data[end:])}
    if file.suffix == ".gltf":
        root = json.loads(data)
        return root | {"buffers": [buffer | {"uri": _digest(buffer["uri"].encode())} for buffer in root["buffers"]]}
    return _digest(b"\n".join(line for line in data.splitlines() if not line.startswith(b"#")))


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _portable(outcome):
    """Without the working folder, and with the slashes of any system."""
    text = json.dumps(outcome).replace(json.dumps(str(Path.cwd() / "x"))[1:-2], "")
    return json.loads(text.replace("\\\\", "/"))
