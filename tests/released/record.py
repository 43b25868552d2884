"""Records what a release answers: `python -m tests.released.record COMMIT` writes `COMMIT.json` beside this file.

It runs that commit's own code, so it needs the commit in git's history. The tests need only the recording.
For a new release, first add its new commands, flags and functions to `calls.py`.
"""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent

# It runs in the release's folder, so `viewer` is the release's, and with this folder on the path.
_RECORDING = """
import json, sys, tempfile
import calls, running
with tempfile.TemporaryDirectory() as folder, running.among_the_files(folder):
    outcomes = {call: running.run_command(call) for call in calls.COMMANDS}
    outcomes |= {call: running.evaluate(call) for call in calls.EXPRESSIONS}
json.dump(outcomes, sys.stdout)
"""


def record(commit):
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=HERE.parents[1], check=True)
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([folder, str(HERE)])}
        return json.loads(subprocess.check_output([sys.executable, "-c", _RECORDING], cwd=folder, env=environment))


if __name__ == "__main__":
    (commit,) = sys.argv[1:]
    lines = (f"{json.dumps(call)}: {json.dumps(outcome)}" for call, outcome in record(commit).items())
    (HERE / f"{commit}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
