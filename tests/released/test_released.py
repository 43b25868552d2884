"""What a release answered, the product still answers. See `record.py`."""

import json
from pathlib import Path

import pytest

from tests.released import running

RECORDED = json.loads(Path(__file__).with_name("1e463d6.json").read_text(encoding="utf-8"))
#: Errors that are in the files, and that the release overlooked.
NEW_CODES = {"unknown-template"}
#: The same model, in which meshes now share the data that converting leaves alone.
SHARES_ACCESSORS = "mesh fuel/pickup_in_blender.gltf out/c.glb --to fuel --apply"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("released")


def as_then(now, then):
    """Today's outcome without the keys that its records have gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(as_then, now, then)]
    return then if isinstance(now, float) and now == pytest.approx(then, abs=1e-9) else now


def findings(problems):
    """Place, severity and code. A message's words may improve."""
    return {
        (each["file"], each["line"], each["severity"], each["code"])
        if isinstance(each, dict)
        else tuple(each.split(": ")[:2])
        for each in problems
    }


@pytest.mark.parametrize("call", RECORDED)
def test_a_call_gives_what_it_gave(call, folder):
    then = dict(RECORDED[call])
    with running.among_the_files(folder):
        now = (running.evaluate if call.startswith("api.") else running.run_command)(call)
    # Standard error is for people to read.
    if then.pop("err", None):
        assert now["err"]
    if call.startswith(("check", "api.check")) and "out" in then:
        found, expected = findings(now["out"]), findings(then.pop("out"))
        new = {finding for finding in found if NEW_CODES & {*finding}}
        assert found - new == expected
        if new:
            then["status"] = 1
    if call == SHARES_ACCESSORS:
        then["files"] = {"c.glb": {"json": {"nodes": then["files"]["c.glb"]["json"]["nodes"]}}}
    assert as_then(now, then) == then
