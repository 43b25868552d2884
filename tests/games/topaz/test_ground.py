"""Finding a checkout's navmeshes, and the rows that are off them."""

import csv
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.examples.navmesh import navmesh_bytes
from tests.games.topaz.dumps import CREATE, GAME, MOBS_YAML, inserts, mob, moved, opened, snapshot_of, write
from viewer.files.source import Source
from viewer.games.topaz.ground import navmeshes
from viewer.games.topaz.ground.mesh_view import edges_on_show

NAMES = "INSERT INTO `zone_settings` (zoneid, name) VALUES (100,'West_Field_[S]'),(101,'East_Field');\n"


def square(y, half=50):
    return [(-half, y, -half), (half, y, -half), (half, y, half), (-half, y, half)]


def checkout(root, *rows, mesh=None):
    """Zone 100 has a floor at y = 0, out to 50 yalms. Zone 101 has no file."""
    write(root, NAMES, "sql/zone_settings.sql")
    (root / "navmeshes").mkdir()
    (root / "navmeshes/West_Field_[S].nav").write_bytes(navmesh_bytes([square(0)]) if mesh is None else mesh)
    return write(root, CREATE + inserts(*rows), "sql/mob_spawn_points.sql")


def grounded(path, folder=None):
    return GAME.with_ground(opened(path), Source(), folder)


def off(spawns):
    return [problem for problem in spawns.problems if problem.code == "off-navmesh"]


def test_the_real_checkout_has_exactly_its_findings(cli, reference):
    rows = csv.DictReader((reference / "topaz/vectors/navmesh/rows.csv").read_text().splitlines())
    root = reference / "topaz/data/navmesh/checkout"
    expected = {(str(root / row["file"]), int(row["line"]), row["finding"]) for row in rows if row["finding"]}
    found = json.loads(cli("check", root, "--json")[1])
    assert {(each["file"], each["line"], each["code"]) for each in found if each["severity"] != "note"} == expected


def test_only_a_gap_over_five_counts_and_parked_rows_npcs_and_bare_zones_do_not(tmp_path):
    parked, elsewhere = "(17186820,'Mob',1,500,500,500,0)", mob(4097, 300)
    checkout(tmp_path, mob(1, 54.9), mob(2, 55.1), mob(3, 90), parked, elsewhere)
    npc = "INSERT INTO `npc_list` (npcid, name, pos_rot, pos_x, pos_y, pos_z) VALUES (17186900,'Door',0,60,0,5);"
    write(tmp_path, npc, "sql/npc_list.sql")
    spawns = grounded(tmp_path)
    assert [(spawns.id[each.row] % 4096, each.fix is not None) for each in spawns.problems] == [(2, True), (3, False)]
    assert {each.cause for each in spawns.problems} == {"in West Field [S] (100)"}
    door = snapshot_of(spawns, int(spawns.rows.search("Door").argmax()))
    assert ("gap", "10 yalms from the navmesh; an NPC needs none") in door.inspection.facts[0].rows


def test_the_fix_moves_the_row_to_the_nearest_point(tmp_path):
    spawns = grounded(checkout(tmp_path, mob(1, 60, 7, 33)))
    cured, _ = spawns.edited(off(spawns)[0].fix)
    assert "50.000,0,7,33)" in cured.file_of(0).text
    assert (cured.ground, cured.problems) == (spawns.ground, [])


def test_a_far_position_is_reported_once(tmp_path):
    spawns = grounded(checkout(tmp_path, *(mob(index, index) for index in range(1, 8)), mob(9, 990, 990)))
    assert [problem.code for problem in spawns.problems] == ["far-position"]


@pytest.mark.parametrize(("outside", "inside", "problems"), [(10, 9, 1), (10, 10, 10), (9, 0, 9)])
def test_a_zone_that_is_mostly_off_is_one_problem(tmp_path, outside, inside, problems):
    rows = [mob(index + 1, 70 if index < outside else 5, index) for index in range(outside + inside)]
    assert len(off(grounded(checkout(tmp_path, *rows)))) == problems


@pytest.mark.parametrize("mesh", [b"", b"version 1", navmesh_bytes([square(0)])[:-9]])
@pytest.mark.parametrize("rows", [(mob(1, 90), mob(2, 95)), (mob(1, 0, 0), mob(4097))], ids=["tested", "unplaced"])
def test_a_cut_or_foreign_mesh_is_one_problem_that_names_it(tmp_path, mesh, rows):
    spawns = grounded(checkout(tmp_path, *rows, mesh=mesh))
    assert [(each.code, each.file.name) for each in spawns.problems] == [("unreadable-ground", "West_Field_[S].nav")]
    assert spawns.mesh_of(100) is None


def test_a_lone_yaml_zone_finds_the_mesh_of_its_checkout(tmp_path):
    checkout(tmp_path, mob(1))
    (tmp_path / "sql/zone_settings.sql").unlink()
    assert grounded(write(tmp_path, MOBS_YAML, "data/zones/west_field_s/mobs.yaml")).mesh_of(100) is not None


@pytest.mark.parametrize("chosen", ["other", "other/navmeshes"])
def test_the_users_folder_serves_where_the_submodule_is_empty(tmp_path, chosen):
    dump = checkout(tmp_path / "mine", mob(1, 90))
    (tmp_path / "other").mkdir()
    (tmp_path / "mine/navmeshes").rename(tmp_path / "other/navmeshes")
    (tmp_path / "mine/navmeshes").mkdir()
    assert grounded(dump).ground is None
    assert len(off(grounded(dump, tmp_path / chosen))) == 1


def test_a_reload_keeps_the_meshes_until_one_changes(tmp_path):
    spawns = grounded(checkout(tmp_path, mob(1, 70)))
    assert GAME.with_ground(spawns, Source()).ground is spawns.ground
    (tmp_path / "navmeshes/West_Field_[S].nav").write_bytes(navmesh_bytes([square(0, 80), square(-9)]))
    assert (len(off(spawns)), off(GAME.with_ground(spawns, Source()))) == (1, [])


def test_meshes_are_read_once_and_let_go_and_an_edit_rechecks_one_zone(tmp_path, monkeypatch):
    reads, read = [], navmeshes.read_navmesh

    def noted(data, path):
        reads.append((path.stem, weakref.ref(mesh := read(data, path))))
        return mesh

    monkeypatch.setattr(navmeshes, "read_navmesh", noted)
    dump = checkout(tmp_path, *(mob(4096 * zone + 1) for zone in range(8)))
    names = ",".join(f"({100 + zone},'Z{zone}')" for zone in range(8))
    write(tmp_path, f"INSERT INTO `zone_settings` (zoneid, name) VALUES {names};", "sql/zone_settings.sql")
    for zone in range(8):
        (tmp_path / f"navmeshes/Z{zone}.nav").write_bytes(navmesh_bytes([square(0)]))
    spawns = grounded(dump)
    assert [name for name, _ in reads] == ["Z0"]
    assert (spawns.problems, len(reads), [name for name, mesh in reads if mesh()]) == ([], 8, ["Z0"])
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(spawns.mesh_of, [105] * 6))) == 1
    assert len(off(moved(spawns, 5, 70, 0, 5, 0)[0])) == 1
    assert [name for name, _ in reads[8:]] == ["Z5"]


@pytest.mark.parametrize(("level", "heights"), [(None, {-10}), (-10, {-10}), (0, {0})])
def test_the_edges_are_those_of_the_storey_on_show(tmp_path, level, heights):
    mesh = grounded(checkout(tmp_path, mob(1), mesh=navmesh_bytes([square(0), square(-10)]))).mesh_of(100)
    assert set(edges_on_show(mesh, np.full(3, -99), np.full(3, 99), level)[..., 1].flat) == heights


def test_one_roof_does_not_stretch_the_colours(tmp_path):
    steps = [[(x + 200 * index, y, z) for x, y, z in square(-(index % 5))] for index in range(60)]
    mesh = grounded(checkout(tmp_path, mob(1), mesh=navmesh_bytes([*steps, square(-300)]))).mesh_of(100)
    assert mesh.usual_heights == (-4, 0)
