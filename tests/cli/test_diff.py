"""`diff`, and `check` as a guard, on repositories made here."""

import json
import shutil
import struct

import pytest

from tests.games.swg.tables import CELL, CHAIR, EAST, HEADER, HOUSE, HOUSE_ROWS, node, row, world_snapshot
from tests.repositories import commit, git
from tests.safety.samples import copy_examples
from viewer import api
from viewer.files.bundled import resource
from viewer.games.registry import GAME_KEYS

SERVER, SHARED = (f"sku.0/sys.{tree}/compiled/game/datatables/buildout" for tree in ("server", "shared"))
TOWN, FARM, PORT = f"{SERVER}/moon/town.tab", f"{SERVER}/moon/farm.tab", f"{SERVER}/mars/port.tab"
AREAS = f"{SHARED}/areas_moon.tab"
BROKEN = row(50, 99)


def areas(**corners):
    lines = (f"{name}\t{x}\t0\t{x + 2048}\t2048\n" for name, x in corners.items())
    return "area\tx1\tz1\tx2\tz2\ns\tf\tf\tf\tf\n" + "".join(lines)


def tab(*rows):
    return HEADER + "".join(rows)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    files = {
        TOWN: tab(*HOUSE_ROWS, row(4, at=(2000, 0, 9)), BROKEN),
        FARM: tab(row(10, at=(1, 0, 1))),
        PORT: tab(row(20, at=(5, 0, 5))),
        AREAS: areas(town=0, farm=1024),
        f"{SHARED}/areas_mars.tab": areas(port=0),
    }
    monkeypatch.chdir(commit(tmp_path / "dsrc", files))
    return tmp_path / "dsrc"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def gist(records):
    return [(each["change"], (each["new"] or each["old"])["id"], *each["fields"]) for each in records]


def test_a_moved_building_is_one_change_with_the_records_of_list(cli, checkout):
    assert cli("diff", ".", "--since", "HEAD", "--json") == (0, "[\n]\n", "")
    before = api.placements(TOWN)[0]
    edit(checkout / TOWN, HOUSE_ROWS[0], row(1, 0, HOUSE, 0, (103, 9, 200)))
    index = (checkout / ".git/index").read_bytes()
    status, out, _ = cli("diff", ".", "--since", "HEAD", "--json")
    moved = {"change": "moved", "old": before, "new": api.placements(TOWN)[0], "distance": 5, "fields": []}
    assert (status, json.loads(out)) == (1, [moved | {"turn": pytest.approx(90)}])
    line = "town.tab:3: moved house (5 m, turned 90°): position (100, 5, 200) -> (103, 9, 200); heading 90 -> 0\n"
    assert cli("diff", TOWN, "--since", "HEAD")[1].endswith(line)
    assert (checkout / ".git/index").read_bytes() == index


def test_files_and_scenes_may_come_and_go_between_two_revisions(checkout):
    moved_house = {TOWN: tab(*HOUSE_ROWS, BROKEN), FARM: tab(row(4, at=(976, 0, 9)), row(10, at=(1, 0, 1)))}
    commit(checkout, {**moved_house, PORT: None, f"{SERVER}/io/io_5_5.tab": tab(row(30))})
    shutil.rmtree(checkout / "sku.0")
    assert sorted(gist(api.diff(".", since="HEAD~1", until="HEAD"))) == [
        ("added", 30), ("changed", 4, "file"), ("removed", 20),
    ]  # fmt: skip
    assert gist(api.diff(PORT, since="HEAD~1")) == [("removed", 20)]


def test_a_new_corner_moves_the_rows_of_its_area_alone(checkout):
    edit(checkout / AREAS, "farm\t1024", "farm\t1030")
    for path in ".", SERVER, f"{SERVER}/moon":
        assert [(each["new"]["id"], each["distance"]) for each in api.diff(path, since="HEAD")] == [(10, 6)]


def test_a_loose_copy_is_read_in_the_place_of_its_original(checkout, tmp_path):
    (tmp_path / "old.tab").write_text(tab(row(10, at=(1, 2, 1))))
    (found,) = api.diff(tmp_path / "old.tab", FARM)
    assert (found["old"]["file"], found["old"]["position"]) == (str(tmp_path / "old.tab"), [1025, 2, 1])
    assert (found["distance"], found["fields"]) == (2, [])


def test_two_checkouts_are_compared_scene_by_scene(checkout, tmp_path):
    shutil.copytree(checkout / "sku.0", tmp_path / "copy/sku.0")
    edit(tmp_path / "copy" / PORT, "\t\t$|", "\tsit\t$|")
    assert gist(api.diff(".", tmp_path / "copy")) == [("changed", 20, "scripts")]


def test_a_commit_in_a_submodule_shows_from_outside(checkout, tmp_path):
    outer = commit(tmp_path / "server")
    git(outer, "submodule", "add", checkout, "dsrc")
    commit(outer)
    commit(outer / "dsrc", {PORT: tab(row(20, at=(5, 0, 5), quat=EAST))})
    assert gist(api.diff(outer, since="HEAD")) == [("moved", 20)]


def test_the_rows_of_a_file_that_cannot_be_read_are_not_called_removed(cli, checkout):
    (checkout / FARM).write_text("<<<<<<< ours\n")
    status, out, err = cli("diff", ".", "--since", "HEAD")
    assert (status, out) == (2, "")
    assert "not compared" in err
    assert "merge conflict" in err


def test_what_git_cannot_give_is_one_line(cli, checkout, tmp_path, monkeypatch):
    def refusal(path, revision):
        results = [cli(command, path, f"--since={revision}") for command in ("diff", "check")]
        assert [(status, out, err.count("\n")) for status, out, err in results] == [(2, "", 1)] * 2
        return results[0][2]

    assert "no revision 'nonsense'" in refusal(".", "nonsense")
    assert "no revision" in refusal(".", "--output=written")
    assert git(checkout, "status", "--porcelain") == ""
    git(tmp_path, "clone", "--depth=1", commit(checkout).as_uri(), "shallow")
    assert "fetch-depth: 0" in refusal(tmp_path / "shallow", "HEAD~1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "not in a git repository" in refusal(shutil.copy(TOWN, tmp_path), "HEAD")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git, which is not installed" in refusal(".", "HEAD")


def test_a_problem_that_only_changed_line_or_file_is_not_new(cli, checkout):
    twins = row(60, at=(7, 0, 7)), row(60, at=(8, 0, 8))
    commit(checkout, {PORT: tab(*twins, row(61, at=("1,5", 0, 0)))})
    assert cli("check", ".")[0] == 1
    (checkout / PORT).write_bytes(tab(row(61, at=("1,5", 0, 0)), *twins[::-1]).replace("\n", "\r\n").encode())
    edit(checkout / TOWN, HOUSE_ROWS[0], row(5, at=(30, 0, 30)) + HOUSE_ROWS[0])
    git(checkout, "mv", TOWN, TOWN.replace("town", "city"))
    edit(checkout / AREAS, "town", "city")
    assert cli("check", ".", "--since", "HEAD", "--level", "error") == (0, "", "")


def test_a_fault_that_is_mended_here_and_made_there_is_new(cli, checkout):
    edit(checkout / TOWN, BROKEN, row(50, at=(40, 0, 40)))
    edit(checkout / TOWN, f"4\t0\t{CHAIR}", f"4\t99\t{CHAIR}")
    status, out, err = cli("check", checkout, "--since", "HEAD", "--github")
    assert (status, err) == (1, "New problems: 1 error\n      1 error missing-container\n")
    assert out.startswith(f"::error file={TOWN},line=6,title=missing-container::")


def test_an_id_that_another_scene_has_is_new_only_once(checkout, cli):
    edit(checkout / FARM, "10\t0", "20\t0")
    assert "id-in-two-scenes" in cli("check", ".", "--since", "HEAD")[1]
    commit(checkout)
    edit(checkout / FARM, "\t1\t0\t1\t", "\t1\t0\t2\t")
    assert cli("check", ".", "--since", "HEAD")[1] == ""


def test_levels_leave_out_the_milder_and_annotations_escape_their_separators(cli, checkout):
    (checkout / SERVER / "moon/a,b%.tab").write_text(tab(row(70)))
    assert "a%2Cb%25.tab" in cli("check", ".", "--github", "--level", "warning")[1]
    assert {each["severity"] for each in json.loads(cli("check", ".", "--json", "--level", "error")[1])} == {"error"}


def test_deleting_a_template_breaks_the_rows_that_name_it(cli, checkout):
    game = SERVER.removesuffix("datatables/buildout")
    names = (HOUSE, CHAIR, CELL, "object/static/rock.iff", "object/building/hut.iff")
    commit(checkout, {f"{game}{name.removesuffix('.iff')}.tpf": "@class x" for name in names})
    (checkout / game / HOUSE).with_suffix(".tpf").unlink()
    assert "town.tab:3: error missing-template" in cli("check", ".", "--since", "HEAD")[1]


def test_a_scene_is_compared_with_the_client_s_snapshot_by_pose_alone(checkout):
    nodes = node(10, 0, (1025, 3, 1)), node(11, 0, (1500, 0, 9))
    (checkout / "moon.ws").write_bytes(world_snapshot(["object/tangible/shared_chair.iff"], *nodes))
    assert {("moved", 10), ("removed", 11)} <= set(gist(api.diff("moon.ws", f"{SERVER}/moon")))
    assert {("moved", 10), ("added", 11)} <= set(gist(api.diff(f"{SERVER}/moon", "moon.ws")))


def test_a_map_is_compared_by_tile(tmp_path):
    stored = bytearray(resource("examples", "corsixth", "larkfield.map").read_bytes())
    commit(tmp_path, {"Levels/a.map": bytes(stored)})
    stored[34 + 8 * 128 * 128 + 2 * (128 * 5 + 7)] ^= 1  # The parcel of C++ tile (7, 5).
    (tmp_path / "Levels/a.map").write_bytes(stored)
    (found,) = api.diff(tmp_path, since="HEAD")
    assert (found["change"], found["new"]["position"], found["fields"]) == ("changed", [8, 6], ["parcel"])


def test_deleting_a_cone_does_not_renumber_a_layout(tmp_path):
    def layout(name, *xs):
        cones = b"".join(struct.pack("<hh4B", 16 * x, 0, 0, 0, 20, 0) for x in xs)
        (tmp_path / name).write_bytes(b"LFSLYT" + struct.pack("<BBHBB", 0, 252, len(xs), 0, 8) + cones)
        return tmp_path / name

    found = api.diff(layout("old.lyt", 0, 10, 20), layout("new.lyt", 10, 22))
    assert [(each["change"], each["old"]["position"][0]) for each in found] == [("removed", 0), ("moved", 20)]


def test_a_renamed_table_that_stands_alone_is_one_change_and_brings_no_problem(cli, tmp_path, monkeypatch):
    """Its rows are in rooms of a building that it does not name, so they are nowhere."""
    head = "spawns\tloc_x\tloc_y\tloc_z\troom\ns\tf\tf\tf\ts\n"
    folder = f"{SERVER.removesuffix('buildout')}spawning"
    rows = "rat\t1\t0\t2\thall\nrat\t5\t0\t2\thall\nbat\tx\t0\t9\tcellar\n"
    monkeypatch.chdir(commit(tmp_path, {TOWN: tab(row(1)), f"{folder}/cave.tab": head + rows}))
    git(tmp_path, "mv", f"{folder}/cave.tab", f"{folder}/den.tab")
    assert {(each["change"], *each["fields"]) for each in api.diff(".", since="HEAD")} == {("changed", "file")}
    (line,) = cli("diff", ".", "--since", "HEAD")[1].splitlines()
    assert line.endswith("file cave.tab -> den.tab")


def test_a_renamed_scene_keeps_its_old_problems_old(cli, checkout):
    git(checkout, "mv", f"{SERVER}/moon", f"{SERVER}/luna")
    git(checkout, "mv", AREAS, f"{SHARED}/areas_luna.tab")
    assert {each["change"] for each in api.diff(".", since="HEAD")} == {"changed"}
    assert (cli("check", ".")[0], cli("check", ".", "--since", "HEAD")[:2]) == (1, (0, ""))


def test_a_new_column_changes_only_the_rows_that_use_it(tmp_path):
    def dump(name, column, *values):
        columns = f"`mobid` int, `mobname` text, {column}`pos_x` float, `pos_y` float, `pos_z` float, `pos_rot` int"
        rows = (
            f"INSERT INTO `mob_spawn_points` VALUES ({17199105 + n},'Crab',{v}1,2,3,4);\n" for n, v in enumerate(values)
        )
        (tmp_path / name).write_text(f"CREATE TABLE `mob_spawn_points` ({columns});\n{''.join(rows)}")
        return tmp_path / name

    found = api.diff(dump("old.sql", "", "", ""), dump("new.sql", "`spawnset` int, ", "0,", "7,"))
    assert gist(found) == [("changed", 17199106, "spawnset")]


@pytest.mark.parametrize("key", GAME_KEYS)
def test_a_commit_may_add_or_delete_all_of_a_games_files(cli, tmp_path, key):
    commit(root := tmp_path / "repository")
    copy_examples(tmp_path / "samples")
    shutil.copytree(tmp_path / "samples" / key, root / key)
    commit(root)
    shutil.rmtree(root / key)
    commit(root)
    for since, until, kind in (("HEAD~2", "HEAD~1", "added"), ("HEAD~1", "HEAD", "removed")):
        status, out, _ = cli("diff", root, "--since", since, "--until", until, "--json")
        assert (status, {change["change"] for change in json.loads(out)}) == (1, {kind})
