"""Each reader refuses what is past a stated limit, by name, in a process that has little memory or time."""

import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.swg import tables
from viewer.files.bundled import resource
from viewer.games.lfs.formats.recording_csv import COLUMNS
from viewer.games.registry import games

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

TOO_MANY, LARGEST_COUNT = 5_000_001, 2**31 - 1
CHECK_EACH = """
import resource, sys
from viewer.cli.app import run
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]) << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
for path in sys.argv[2:]:
    print(run(["check", path]))
"""


def refusals(paths, memory_mib=1024):
    done = subprocess.run(
        [sys.executable, "-c", CHECK_EACH, str(memory_mib), *paths],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["2"] * len(paths), done.stderr
    for path in paths:
        path.unlink()
    return done.stderr.splitlines()


def assert_refused(folder, cases):
    for name, (data, _) in cases.items():
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    for message, (name, (_, cause)) in zip(refusals([folder / name for name in cases]), cases.items(), strict=True):
        assert name in message
        assert cause in message


def gltf(**parts):
    return json.dumps(json.loads(resource("examples/fuel/pickup_in_blender.gltf").read_text()) | parts)


def compiled_table(row_count):
    blocks = [(b"COLS", struct.pack("<i", 1) + b"px\0"), (b"TYPE", b"f\0")]
    blocks.append((b"ROWS", struct.pack("<i", row_count) + bytes(TOO_MANY)))
    return tables.form(b"DTII", tables.form(b"0001", *(tables.block(*block) for block in blocks)))


def test_a_file_of_any_kind_over_256_mib(tmp_path):
    suffixes = {suffix for game in games() for suffix in game.locator.suffixes}
    paths = [tmp_path / f"huge{suffix}" for suffix in sorted(suffixes)]
    for path in paths:
        with path.open("wb") as sparse:
            sparse.truncate(257 * 2**20)
    assert ["over the limit of 256 MiB" in message for message in refusals(paths)] == [True] * len(paths)


def test_too_many_placements(tmp_path):
    cause = "over the limit of 5,000,000"
    cases = {
        "moon_5_5.tab": (tables.HEADER + "1\n" * TOO_MANY, cause),
        "moon_5_6.iff": (compiled_table(TOO_MANY), cause),
        "npc_list.sql": ("INSERT INTO npc_list VALUES " + "(1)," * TOO_MANY, cause),
        "mobs.yaml": ("spawns: {" + "at: 1," * TOO_MANY, cause),
        "lap.csv": (",".join(COLUMNS) + "\n" + "1\n" * TOO_MANY, cause),
        "faces.obj": ("f 1 2 3\n" * 2_000_001, "over the limit of 2,000,000"),
        "nodes.gltf": (gltf(nodes=[{}] * 100_001), "over the limit of 100,000"),
        "lines.obj": ("v\n" * 20_000_001, "over the limit of 20,000,000"),
    }
    assert_refused(tmp_path, cases)


def test_nesting_past_64(tmp_path):
    node, cause = b"", "past the limit of 64 deep"
    for objid in range(70):
        node = tables.node(objid, 0, (0, 0, 0), node)
    cases = {
        "moon.ws": (tables.world_snapshot([tables.CHAIR], node), cause),
        "mobs.yaml": ("spawns: " + "[" * 70 + "]" * 70, cause),
        "nodes.gltf": (gltf(nodes=[{"children": [n + 1]} for n in range(70)] + [{}], scenes=[{"nodes": [0]}]), cause),
        "brackets.gltf": ("[" * 100_000, cause),
    }
    assert_refused(tmp_path, cases)


def test_counts_in_binary_headers_that_the_file_cannot_hold(tmp_path):
    count, room = struct.pack("<i", LARGEST_COUNT), bytes(2000)
    accessors = json.loads(gltf())["accessors"]
    cases = {
        "moon_5_5.iff": (compiled_table(LARGEST_COUNT), "claims 2,147,483,647 items"),
        "moon.ws": (b"FORM\x7f\xff\xff\xffWSNP" + room, "cut short"),
        "lap.raf": (b"LFSRAF\0\0" + struct.pack("<BB2xHH4x", 2, 10, 1024, 192) + count + room, "cut short"),
        "old.pth": (b"LFSPTH\0\0" + count + room, "cut short"),
        "new.pth": (b"SRPATH\0\xfc" + bytes(8) + b"\xff" * 6 + room, "cut short"),
        "cones.lyt": (b"LFSLYT\0\xfc\xff\xff\0\x08" + room, "cut short"),
        "model.glb": (b"glTF" + struct.pack("<II", 2, 2020) + count + b"JSON" + room, "cut short"),
        "model.gltf": (gltf(accessors=[each | {"count": LARGEST_COUNT} for each in accessors]), "over the limit"),
    }
    assert_refused(tmp_path, cases)


def test_damaged_scripts_scenes_lessons_and_animations_give_a_result_or_a_message():
    program = [sys.executable, "-W", "error", "-m", "tests.safety.damaging", "1", "20"]
    done = subprocess.run(program, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    outcomes = json.loads(done.stdout)
    for kind in ("swg .lua", "topaz .lua", "corsixth .lua", "shared .coordscope", "shared .toml", "fuel .gltf"):
        assert f"{kind} 0" in outcomes and outcomes.keys() & {f"{kind} 1", f"{kind} 2"}, kind


def test_a_file_within_the_limits_but_past_the_memory_gets_a_message(tmp_path):
    (path := tmp_path / "long.obj").write_text("# \n" * 6_000_000)
    assert "not enough memory" in refusals([path], memory_mib=400)[0]


def test_the_window_says_so_too_and_keeps_what_is_open(user, tmp_path, monkeypatch):
    def exhaust(*_):
        raise MemoryError

    before = user.snapshot
    monkeypatch.setattr(user.tab.game, "open", exhaust)
    user.open(tables.write(tmp_path, tables.HOUSE_ROWS))
    assert "moon_5_5.tab: there is not enough memory" in user.message()
    assert user.snapshot is before
