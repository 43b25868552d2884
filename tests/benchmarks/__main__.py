"""`python -m tests.benchmarks [NAME...]` prints the table of docs/performance.md, and exits 1 on a miss."""

import importlib
import subprocess
import sys

import tests.benchmarks.harness  # noqa: F401 - it sets the environment, which must precede numpy

NAMES = ("frames", "pauses", "starting", "million", "opening", "lua", "diff", "gltf", "lfs")


def main(names):
    if len(names) == 1:
        met = True
        for figure in importlib.import_module(f"tests.benchmarks.bench_{names[0]}").measure():
            print(figure, flush=True)
            met &= figure.met
        return 0 if met else 1
    print("| work | Coordscope | peer | ratio | target |\n|---|---|---|---|---|", flush=True)
    # A process each, so that one's memory and windows do not weigh on the next.
    return max(subprocess.call([sys.executable, "-m", "tests.benchmarks", name]) for name in names or NAMES)


sys.exit(main(sys.argv[1:]))
