"""One path that cannot be read must not hide the others."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.corsixth.building import EXAMPLE
from tests.games.swg.tables import HOUSE_ROWS, row, write
from viewer import api
from viewer.games.corsixth.document import Hospital
from viewer.games.registry import game_named

EXAMPLE_CODES = ["hospital-outdoors", "unpaired-door"]
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def found(records):
    return [(Path(record["file"]).name, record["code"]) for record in records]


def unreadable(records):
    return [name for name, code in found(records) if code == "unreadable-file"]


@pytest.fixture
def barred(pytestconfig):
    """Runs the command in a process that permissions hold back, even under root."""
    prefix = []
    if os.name != "posix" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("permissions cannot be enforced here")
    if os.geteuid() == 0:
        prefix = ["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search"]

    def run(*arguments, closing):
        for path in closing:
            path.chmod(0)
        try:
            command = [*prefix, sys.executable, pytestconfig.rootpath / "main.py", *arguments]
            return subprocess.run(command, capture_output=True, text=True, timeout=100)
        finally:
            for path in closing:
                path.chmod(0o700)

    return run


@pytest.mark.parametrize("name", ["a.tab", "a.map", "a.level", "a.sql", "a.yaml", "a.obj", "a.glb", "a.pth", "a.txt"])
@pytest.mark.parametrize("fault", ["missing", "empty", "loop"])
def test_a_bad_path_is_one_problem_among_others_and_bad_input_alone(cli, tmp_path, name, fault):
    bad = tmp_path / name
    if fault == "empty":
        bad.touch()
    elif fault == "loop":
        bad.symlink_to(name)
    assert [code for _, code in found(api.check(bad, EXAMPLE))] == ["unreadable-file", *EXAMPLE_CODES]
    assert cli("check", EXAMPLE, bad)[0] == 1
    status, out, err = cli("check", bad)
    assert (status, out, err.count("\n")) == (2, "", 1)
    with pytest.raises(ValueError, match=name):
        api.check(bad)


def test_files_that_open_together_are_checked_without_the_bad_one(tmp_path):
    good = write(tmp_path, [row(4, -77, cell=1)])
    bad = [good.with_name(name) for name in ("a.tab", "z.tab")]
    for path in bad:
        path.touch()
    records = api.check(bad[0], good, bad[1])
    assert unreadable(records) == ["a.tab", "z.tab"]
    assert (good.name, "missing-container") in found(records)


def test_a_mistyped_option_is_not_taken_for_a_missing_file(cli):
    assert cli("check", EXAMPLE, "--jsno") == (2, "", "coordscope: there is no option --jsno\n")


def test_closed_files_and_folders_are_problems_and_the_rest_is_checked(barred, tmp_path):
    for folder in ("maps/closed", "maps/open", "models/closed", "shut"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(EXAMPLE, tmp_path / "maps" / "open")
    secret = Path(shutil.copy(EXAMPLE, tmp_path / "secret.map"))
    (tmp_path / "models" / "a.obj").write_text(TRIANGLE)
    (tmp_path / "models" / "loop.obj").symlink_to("loop.obj")
    closing = [secret, tmp_path / "shut", tmp_path / "maps" / "closed", tmp_path / "models" / "closed"]
    done = barred("check", "--json", *closing[:2], tmp_path / "maps", tmp_path / "models", closing=closing)
    records = json.loads(done.stdout)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert sorted(unreadable(records)) == ["closed", "loop.obj", "secret.map", "shut"]
    assert [code for name, code in found(records) if name == EXAMPLE.name] == EXAMPLE_CODES


@pytest.mark.parametrize("method", ["claims", "parts", "combine", "open"])
def test_a_game_that_stumbles_loses_only_its_own_path(tmp_path, monkeypatch, method):
    def stumble(*_):
        raise OSError(errno.EIO, "Input/output error", str(model))

    model = tmp_path / "a.obj"
    model.write_text(TRIANGLE)
    game = game_named("fuel")
    monkeypatch.setattr(game if method == "open" else game.locator, method, stumble)
    records = api.check(model, EXAMPLE)
    assert unreadable(records) == ([] if method == "combine" else ["a.obj"])
    assert [code for name, code in found(records) if name == EXAMPLE.name] == EXAMPLE_CODES


@pytest.mark.parametrize("game", ["swg", "corsixth"])
def test_list_says_how_many_files_it_could_not_read_and_why(cli, tmp_path, caplog, game):
    good = write(tmp_path, HOUSE_ROWS) if game == "swg" else Path(shutil.copy(EXAMPLE, tmp_path))
    whole = cli("list", good.parent)[1]
    for name in ("a", "z"):
        good.with_stem(name).touch()
    status, out, err = cli("list", good.parent)
    assert (status, out) == (0, whole)
    assert "2 files could not be read" in err
    assert f"{good.with_stem('z')}: the file is empty" in err
    assert len(api.placements(good.parent)) == whole.count("\n") > 0
    assert "2 files could not be read" in caplog.text


def test_list_says_which_rows_a_document_left_out(cli, monkeypatch):
    whole = cli("list", EXAMPLE, "--json")[1]
    monkeypatch.setattr(Hospital, "left_out", ("2 rows are cut short", "1 row has no zone"))
    said = "coordscope: larkfield.map: 2 rows are cut short\ncoordscope: larkfield.map: 1 row has no zone\n"
    assert cli("list", EXAMPLE, "--json") == (0, whole, said)


def test_check_takes_every_game_of_a_folder_and_list_names_what_it_left_out(cli, tmp_path):
    table = write(tmp_path / "servers/one/planet", [*HOUSE_ROWS, row(4, 99)])
    assert f"Name one in it, such as {table.parent}" in cli("list", tmp_path / "servers")[2]
    (tmp_path / "servers/maps").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "servers/maps")
    assert "Star Wars Galaxies files here were left out" in cli("list", tmp_path / "servers")[2]
    (tmp_path / "servers/maps/cut.map").write_bytes(b"\1" * 50)
    assert {(table.name, "missing-container"), ("cut.map", "unreadable-file")} <= set(found(api.check(tmp_path)))
