"""`python -m tests.safety.damaging SEED COUNT`: commands on cut and altered samples, with little memory.

Each must end with a result or one of the product's messages. It prints how often each kind of file gave each status.
"""

import io
import json
import re
import resource
import shutil
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.safety.samples import broken_copy, copy_examples
from viewer.cli.app import run

_MEMORY = 2**30
_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_ODD_NUMBERS = (b"0", b"-1", b"7", b"0.5", b"65536", b"2147483648", b"1e300", b"-1e-300", b"9" * 30, b"[]", b'"a"')


def altered(path, folder, random):
    """Half keep their syntax and have odd numbers, which reach further into a reader than a slip does."""
    copy, data = broken_copy(path, folder, random), path.read_bytes()
    for scene in path.parent.glob("*.coordscope") if path.suffix == ".toml" else ():
        shutil.copy(scene, copy.parent)
    if random.random() < 0.5 and (numbers := list(_NUMBER.finditer(data))):
        for number in sorted(random.sample(numbers, min(len(numbers), 2)), key=lambda each: -each.start()):
            data = data[: number.start()] + random.choice(_ODD_NUMBERS) + data[number.end() :]
        copy.write_bytes(data)
    return copy


def commands(original, copy):
    yield "check", copy
    if copy.suffix in (".lua", ".yaml", ".gltf", ".csv"):
        yield "diff", original, copy
    if copy.suffix == ".gltf":
        yield "mesh", copy, copy.with_name("out.glb"), "--to", "unity"
    if copy.suffix == ".csv":
        yield "export", copy, copy.with_name("out.csv")


def statuses(seed, count, folder):
    random, by_kind, tally = Random(seed), {}, Counter()
    for game, paths in copy_examples(folder / "samples").items():
        for path in paths:
            if path.suffix in (".lua", ".yaml", ".coordscope", ".toml") or path.name in ("waving.gltf", "rival.csv"):
                by_kind.setdefault(f"{game} {path.suffix}", []).append(path)
    for number in range(count):
        for kind, paths in by_kind.items():
            copy = altered(original := random.choice(paths), folder / f"{kind} {number}", random)
            for command in commands(original, copy):
                try:
                    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                        tally[f"{kind} {run([*map(str, command)])}"] += 1
                except Exception as error:
                    error.add_note(f"{command[0]} of this {original.name}: {copy.read_bytes()!r}")
                    raise
    return tally


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    with TemporaryDirectory() as name:
        print(json.dumps(statuses(*map(int, sys.argv[1:]), Path(name))))
