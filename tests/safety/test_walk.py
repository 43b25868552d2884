"""The walk itself is long, so .ci/run takes it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.safety.walk.meanings import Fix, Rearrange, Retrace, Rewrite, entry_lines

FILE = Path("moon.tab")
ABC = {FILE: ("a\n", "b\n", "c\n")}
SECOND_ROW = {(FILE, 2)}


def walk(seed, steps, hash_seed):
    """What it printed, by name."""
    ended = subprocess.run(
        [sys.executable, "-m", "tests.safety.walk", str(seed), str(steps)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        text=True,
        timeout=100,
    )
    assert ended.returncode == 0, ended.stderr
    return dict(line.split(": ", 1) for line in ended.stdout.splitlines())


def test_a_seed_gives_the_same_walk_in_any_process_and_another_seed_gives_another():
    first, again = (walk(seed=2, steps=30, hash_seed=hash_seed) for hash_seed in (1, 2))
    other = walk(seed=3, steps=30, hash_seed=1)
    assert first["digest"] == again["digest"] != other["digest"]


@pytest.mark.parametrize(
    ("meaning", "meant", "not_meant"),
    [
        (Rewrite("drags", SECOND_ROW), ["aXc"], ["Xbc", "aXX", "ac", "abbc"]),
        (Rearrange(SECOND_ROW), ["ac", "abXc", "acX"], ["bc", "cba", "abX", "abXXc"]),
        (Fix(ABC, [(FILE, slice(0, 1), "X")]), ["Xbc"], ["Ybc", "XbX"]),
        (Retrace("undos", [{FILE: (("a\n",), ABC[FILE])}], backwards=True), ["a"], ["ab"]),
    ],
    ids=["rewrite", "rearrange", "fix", "undo"],
)
def test_a_meaning_explains_no_change_but_its_own(meaning, meant, not_meant):
    changes = {letters: {FILE: tuple(f"{letter}\n" for letter in letters)} for letters in meant + not_meant}
    assert [letters for letters, after in changes.items() if meaning.explains(ABC, after)] == meant


def test_a_yaml_row_ends_where_the_next_begins():
    lines = ["spawns:\n", "  1:\n", "    at: [1, 2, 3]\n", "  2:\n", "    at: [4, 5, 6]\n"]
    assert list(entry_lines(Path("mobs.yaml"), lines, 2)) == [2, 3]
