"""`diff --since` of a one-file commit, beside `list` of that scene. Whole processes, git's among them."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import REFERENCE, ROOT, Figure
from tests.games.swg.tables import SERVER
from tests.repositories import commit


def wall_ms(arguments, status):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, ROOT / "main.py", *arguments], capture_output=True, check=False)
    assert done.returncode == status, done.stderr
    return 1000 * (time.perf_counter() - start)


def figure(work, checkout, scene, file, old, new):
    commit(checkout, {file: (checkout / file).read_bytes().replace(old, new, 1)})
    commands = (("diff", checkout, "--since", "HEAD~1"), 1), (("list", checkout / scene), 0)
    # In turns, so that a busy spell of the machine weighs on both.
    ours, peer = map(statistics.median, zip(*([wall_ms(*each) for each in commands] for _ in range(5)), strict=True))
    return Figure(work, ours, "`list` of it", peer, 2.5)


def swg(checkout):
    shutil.copytree(REFERENCE / "swg/data/dsrc", checkout, copy_function=shutil.copyfile)
    buildout = SERVER.relative_to("swg/data/dsrc") / "buildout"
    for number in range(200):
        shutil.copytree(checkout / buildout / "mustafar", checkout / buildout / f"copy_{number}")
    commit(checkout)
    for scene, table in ("tatooine", "tatooine_6_2.tab"), ("mustafar", "working_droid_factory.tab"):
        work = f"`diff --since`: one table of {scene.capitalize()}, among 206 scenes"
        yield figure(work, checkout, buildout / scene, buildout / scene / table, b"object/", b"object/new/")


def topaz(checkout):
    zone = REFERENCE / "topaz/data/lsb-2026-yaml/west_ronfaure"
    for name in ("west_ronfaure", *(f"copy_{number}" for number in range(200))):
        shutil.copytree(zone, checkout / "data/zones" / name, copy_function=shutil.copyfile)
    commit(checkout)
    own = Path("data/zones/west_ronfaure")
    yield figure("`diff --since`: one zone's YAML, among 201", checkout, own, own / "zone.yaml", b"-110.465", b"-111")


def measure():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield from swg(Path(folder, "dsrc"))
        yield from topaz(Path(folder, "server"))
