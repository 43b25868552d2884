import csv
import json
import shutil
from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.games.swg.tables import GAME, SERVER, after, opened, snapshot_of
from viewer.files.text import TextFile
from viewer.games.registry import frame_tree
from viewer.games.swg.copies import SPAWNS, UNLISTED
from viewer.games.swg.editing import commands as editing
from viewer.games.swg.formats.iff import template_crc

SCENES = ("dungeon1", "kashyyyk_main", "kashyyyk_pob_dungeons", "mustafar", "naboo", "tatooine")


@pytest.fixture(scope="session")
def buildout(reference):
    return reference / SERVER / "buildout"


@pytest.fixture(scope="session")
def scene(buildout):
    return cache(lambda name: opened(buildout / name))


def table(reference, name):
    return list(csv.DictReader((reference / "swg/vectors" / name).read_text().splitlines()))


@pytest.mark.parametrize("name", SCENES)
def test_every_vector_agrees(reference, scene, name):
    document = scene(name)
    listed = {}
    for row, record in zip(document.listed_rows, document.records(frame_tree(), GAME.coordinates.heading), strict=True):
        corner = document.assembly.copy_of(row).corner
        listed[f"{name}/{document.place_of(row)}", corner[0], corner[2]] = record
    vectors = [vector for vector in table(reference, "vectors.csv") if vector["file"].startswith(f"{name}/")]
    assert vectors
    for vector in vectors:
        record = listed[f"{vector['file']}:{vector['line']}", float(vector["origin_x"]), float(vector["origin_z"])]
        assert record["id"] == (int(vector["objid"]) if vector["objid"] else None)
        assert record["name"] == vector["template"]
        position = [float(vector[f"world_{axis}"]) for axis in "xyz"] if vector["world_x"] else None
        assert record["position"] == (position and pytest.approx(position, abs=0.01)), vector
        if vector["yaw_deg"]:
            assert abs((record["heading"] - float(vector["yaw_deg"]) + 180) % 360 - 180) < 0.01, vector
        else:
            assert record["heading"] is None, vector


def test_list_gives_the_rows_of_listed_files_and_omits_the_rest(cli, buildout, scene):
    status, out, _ = cli("list", buildout / "tatooine", "--json")
    assert (status, len(json.loads(out))) == (0, 16_397)
    assert scene("tatooine").rows.layer_sizes[UNLISTED] == 83
    unlisted = {problem.file.stem for problem in scene("tatooine").problems if problem.code == "unlisted-file"}
    assert unlisted == {"tatooine_2_7_ws", "tatooine_2_8_ws", "tatooine_6_5_ws"}


def test_each_known_anomaly_is_found_and_there_are_no_other_errors(reference, scene):
    expected_codes = {
        "cell_index differs": "cell-index-differs",
        "dup id same file (both live)": "duplicate-id",
        "dup pos id other file same scene": "duplicate-id",
        "interior far": "far-from-building",
        "orphan later": "missing-container",
        "orphan otherfile": "missing-container",
        "orphan repeated later validly": "dropped-repeat",
        "py>1000": "absurd-height",
        "top with cell_index": "cell-index-outdoors",
    }
    expected = {
        (expected_codes[anomaly["kind"]], anomaly["file"], int(anomaly["line"]))
        for anomaly in table(reference, "anomalies.csv")
        if anomaly["kind"] in expected_codes
    }
    found = {
        (problem.code, f"{name}/{problem.file.name}", problem.line)
        for name in SCENES
        for problem in scene(name).problems
        if problem.code not in ("stacked", "unlisted-file", "unknown-patrol-point")
    }
    # These notes are given once for all the rows that one fix mends.
    gathered = {anomaly for anomaly in expected if anomaly[0] in ("cell-index-differs", "dropped-repeat")}
    assert expected - gathered <= found <= expected
    assert {anomaly[:2] for anomaly in found} == {anomaly[:2] for anomaly in expected}


def test_ids_shared_by_two_scenes_are_found_when_a_checkout_is_checked(cli, reference):
    status, out, _ = cli("check", reference / "swg/data/dsrc", "--json")
    shared = [(p["file"][-16:], p["line"]) for p in json.loads(out) if p["code"] == "id-in-two-scenes"]
    assert (status, shared) == (1, [("naboo_7_8_ws.tab", 56), ("naboo_7_8_ws.tab", 58)])


@pytest.mark.parametrize("folder", ["swg/data", "swg/data/dsrc", SERVER, SERVER / "buildout"])
def test_a_checkout_offers_its_scenes(reference, folder):
    assert tuple(part.name for part in GAME.locator.parts(reference / folder)) == SCENES


def test_every_real_text_file_is_written_back_to_the_byte(reference):
    paths = list((reference / "swg/data").rglob("*.tab"))
    assert len(paths) > 250
    assert [path for path in paths if TextFile.decode(path.read_bytes(), path).encoded() != path.read_bytes()] == []


def test_one_move_changes_only_its_own_cells(buildout, tmp_path):
    original = buildout / "tatooine/tatooine_6_2_ws.tab"
    path = tmp_path / original.name
    shutil.copyfile(original, path)
    document = opened(path)
    row = document.row_at(path, 131)
    document = after(document, editing.move(document, row, document.placements.position[row] + (10, 0, 0), None))
    path.write_bytes(document.texts[path].encoded())
    assert path.read_bytes() == original.read_bytes().replace(b"\t1570.98\t5\t1342.91", b"\t1580.98\t5\t1342.91")
    assert document.placements.position[document.row_at(path, 138)] == pytest.approx(
        (3571.607, 5.639, -4795.776), abs=1e-3
    )


def test_a_waypoint_on_mustafar_has_the_display_offset_added(scene):
    (reading,) = GAME.go_to.read_text(snapshot_of(scene("mustafar")), "/waypoint mustafar 100 -1500")
    assert reading.pose.position == pytest.approx((100 - 2880, -1500 + 2976, 0))


def test_a_spawn_table_stands_in_the_building_that_names_it(scene):
    document = scene("tatooine")
    rows = np.flatnonzero(document.assembly.in_layers([SPAWNS]))
    (row,) = (row for row in rows if document.placements.name[row] == "nexus_travel_01")
    yaw = np.radians(-91.1)
    x, z = 3618.98 + 55.8 * np.cos(yaw) + 44.5 * np.sin(yaw), -4801.09 - 55.8 * np.sin(yaw) + 44.5 * np.cos(yaw)
    assert document.placements.position[row] == pytest.approx((x, 4.5, z), abs=0.01)
    assert snapshot_of(document, row).probe.bearing_deg == pytest.approx((-91.1 - 157) % 360, abs=0.01)


@pytest.mark.parametrize(
    ("name", "position", "heading"),
    [
        ("spawning/dungeon/naboo/borvos_vault.tab", [39.2563, -36, 223.548], 176),
        ("spawning/heroic/heroic_axkva_min.tab", [-71.3, 14.2, 13.5], 104),
        ("space_zones/buildout/space_tatooine.tab", [-2916.35, -7016.33, -6863.98], 0),
        ("interior_buildouts/npe_hangar_1.tab", [3.2895, -2.99999, -55.8398], 112.827),
    ],
)
def test_other_tables_open_on_their_own(reference, name, position, heading):
    document = opened(reference / SERVER / name)
    first = next(document.records(frame_tree(), GAME.coordinates.heading))
    assert (first["line"], first["position"], first["heading"]) == (3, position, pytest.approx(heading, abs=0.01))
    assert [problem for problem in document.problems if problem.severity == "error"] == []


def test_the_world_snapshot_has_its_known_shape_and_agrees_with_the_tables(reference, buildout):
    snapshot = reference / "swg/data/mtg_patch_023-tre/snapshot/tatooine.ws"
    assert Counter(opened(snapshot).placements.depth.tolist()) == {0: 11_008, 1: 2125, 2: 5368, 3: 14}
    both = opened(*GAME.locator.combine([buildout / "tatooine"], snapshot))
    assert both.comparison.matched >= 10_499
    apart = np.linalg.norm(np.subtract(*both.placements.position[both.comparison.moved.T]), axis=1)
    assert "tatooine_5_6_ws.tab:1531" in [both.place_of(row) for row in both.comparison.moved[apart > 0.05, 0]]
    assert len(both.comparison.moved) < 20
    assert len(both.listed_rows) == 16_397


def test_a_compiled_table_matches_its_source_and_takes_its_names(reference, buildout):
    compiled = reference / "swg/data/client-assets/datatables/buildout/kashyyyk_main/kashyyyk_main.iff"
    both = opened(*GAME.locator.combine([buildout / "kashyyyk_main"], compiled))
    assert (both.comparison.matched, len(both.comparison.extra)) == (1428, 0)
    assert (
        np.count_nonzero(~both.assembly.sheets[compiled].rows.template.where(lambda name: name.startswith("crc ")))
        >= 1413
    )


def test_a_compiled_areas_table_reads_like_its_source(reference, scene):
    compiled = opened(reference / "swg/data/client-assets/datatables/buildout/areas_tatooine.iff")
    assert {area.name: area.bounds for area in compiled.assembly.areas}["tatooine_7_2"] == (4096, -6144, 6144, -4096)


def test_room_names_come_from_the_cells_file(reference, buildout):
    rooms = reference / "swg/data/Holocore/serverdata/objects/building_cells.sdb"
    document = opened(path := buildout / "tatooine/tatooine_6_2_ws.tab", rooms)
    assert document.name_of(document.row_at(path, 135)) == "cell 4 foyer4"
    assert [problem for problem in document.problems if problem.file == rooms] == []


@pytest.mark.parametrize(
    ("text", "crc"),
    [("123456789", 0xFC891918), ("object/cell/shared_cell.iff", 0x0C5401EE), ("/Object\\cell//.cell.iff", 0xAD431713)],
)
def test_template_crc(text, crc):
    assert template_crc(text) % 2**32 == crc


def test_a_town_is_named_once_and_a_string_key_is_not_a_town(scene):
    towns = list(scene("naboo").assembly.towns.values())
    assert towns.count("Theed") == towns.count("Keren") == 1
    assert not [town for town in towns if "port" in town or "@" in town]


@pytest.mark.parametrize("name", ["naboo", "tatooine"])
def test_each_fix_cures_its_problem_and_brings_no_other(buildout, name):
    document = opened(buildout / name)
    before = Counter(problem.code for problem in document.problems)
    for fix, code in {problem.fix: problem.code for problem in document.problems if problem.fix}.items():
        document, undo = document.edited(fix)
        after = Counter(problem.code for problem in document.problems)
        assert (after[code] < before[code], after - before) == (True, Counter()), fix
        document, _ = document.edited(undo)


def test_naboos_dropped_cells_are_four_buildings(scene):
    dropped = [p for p in scene("naboo").problems if p.code in ("missing-container", "dropped-repeat")]
    assert sorted(Counter(problem.cause for problem in dropped).values()) == [1, 1, 14, 14]


@pytest.mark.parametrize("text", ["Mos Eisley", "mos eisley, Tatooine", "Eisley", "Mos Eisley Starport"])
def test_go_to_finds_a_town_by_its_name(scene, text):
    (reading,) = GAME.go_to.read_text(snapshot_of(scene("tatooine")), text)
    assert reading.pose.position[:2] == pytest.approx((3618.98, -4801.09), abs=0.01)


def test_go_to_offers_each_town_that_a_word_could_mean(scene):
    readings = GAME.go_to.read_text(snapshot_of(scene("tatooine")), "Mos")
    assert [reading.explanation.partition(":")[0] for reading in readings] == ["Mos Eisley", "Mos Entha", "Mos Espa"]
