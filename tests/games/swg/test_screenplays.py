"""Core3's screenplays: read, placed in a scene's rooms, checked and moved."""

import csv
import random
from collections import defaultdict

import numpy as np
import pytest

from tests.games.swg.checkout import ROWS, in_inn, lay_out
from tests.games.swg.tables import GAME, SERVER, after, codes, grounded, opened, snapshot_of
from tests.games.swg.test_housing import compass
from viewer.files.edits import Edit
from viewer.games.registry import frame_tree
from viewer.games.swg.frames import engine_matrix, yaw_of, yaw_quaternions
from viewer.model import editing

CORE3 = "swg/data/Core3"
CITY = 'Town = CityScreenPlay:new {{ planet = "moon",\n{}\n}}\n'


def mobile(east=300, height=5, north=300, cell=0, planet="moon"):
    return f'spawnMobile("{planet}", "rat", 60, {east}, {height}, {north}, 90, {cell})\n'


def over_the_moon(root, text):
    (script := root / "town.lua").write_text(text)
    return grounded(lay_out(root, ROWS), script)


def script_of(scene):
    return next(text.text for path, text in scene.texts.items() if path.suffix == ".lua")


@pytest.mark.parametrize("planet", ["tatooine", "naboo"])
def test_every_vector_is_read_and_placed_and_nothing_else(reference, planet):
    scene = opened(reference / SERVER / "buildout" / planet, reference / CORE3)
    found, expected = defaultdict(list), defaultdict(list)
    records = dict(
        zip(
            scene.all_rows.tolist(), scene.records(frame_tree(), GAME.coordinates.heading, everything=True), strict=True
        )
    )
    for row, spawn in scene.assembly.spawns.items():
        if records[row]["planet"] == planet:
            found[scene.placements.source(row)].append((records[row], spawn, row))
    for vector in csv.DictReader((reference / "swg/vectors/lua.csv").read_text().splitlines()):
        if vector["form"] != "other" and vector["planet"] == planet:
            expected[reference / "swg/data" / vector["file"], int(vector["line"])].append(vector)
    assert found.keys() == expected.keys()
    for place, vectors in expected.items():
        for vector, (record, spawn, row) in zip(vectors, found[place], strict=True):
            assert (spawn.form, record["cell"], spawn.route or vector["route"]) == (
                vector["form"],
                int(vector["cell"]),
                vector["route"],
            )
            numbers = [*record["written"], spawn.place[0].spread, spawn.place[2].spread, *(record["position"] or ())]
            names = ("x", "y", "z", "spread_x", "spread_z", "world_x", "world_y", "world_z")
            wanted = [float(vector[name]) for name in names if vector[name]]
            # Its "cell" is the id of something that is no room, so the server takes it for the world.
            wanted += wanted[:3] * (record["cell"] == 55)
            assert max(abs(ours - theirs) for ours, theirs in zip(numbers, wanted, strict=True)) < 0.01, place
            assert bool(spawn.turn) == bool(vector["heading"]), place
            turn = yaw_of(engine_matrix(scene.assembly.rows.quat_wxyz[row])) - float(vector["heading"] or 0)
            assert abs((turn + 180) % 360 - 180) < 0.01, place


def test_the_real_screenplays_have_only_their_known_faults(reference):
    faults = [(p.code, p.file.stem, p.line) for p in opened(reference / CORE3).problems if p.severity != "note"]
    assert faults == [("row-shape", "naboo_theed", 75), ("far-from-building", "naboo_theed", 75)]


@pytest.mark.parametrize(
    ("text", "code", "severity"),
    [
        (mobile(east=33400), "off-planet", "error"),
        (mobile(height=4100), "absurd-height", "error"),
        (mobile(700, cell=2), "far-from-building", "error"),
        (mobile(cell=1), "not-a-cell", "error"),
        (mobile(7, 1, 5), "cell-missing", "warning"),
        (mobile(7, 1, 5, 2, "io"), "cell-other-planet", "warning"),
        (mobile(7, 1, 5, 77) * 2, "unknown-cell", "note"),
        (mobile(15, 1, 5, 2), "wrong-room", "warning"),
        (mobile(7, -3, 5, 2), "under-floor", "warning"),
        (mobile(east="x") * 2, "computed", "note"),
        (mobile()[:-3], "lua-syntax", "error"),
        ('spawnSceneObject("moon", "object/a.iff", 300, 5, 300, 0, 1, 0, 0.5, 0)', "quaternion-not-unit", "note"),
        (CITY.format('stationaryMobiles = {{1, 300, 5, 300, 1, 0, 0, ""}}'), "row-shape", "error"),
        (CITY.format('gcwMobs = {{"a", 300, 5, 300, 90}}'), "row-shape", "note"),
        (CITY.format("") + mobile() * 9 + mobile(north=-300), "stray", "warning"),
        (CITY.format('patrolMobiles = {{"lost", "a", 300, 5, 300, 0, 0, "", false}}'), "far-from-route", "warning"),
        (
            CITY.format("patrolPoints = {a = {{300, 5, 9, 0, true}, {310, 5, 9, 0, true}, {-320, 5, 9, 0, true}}}"),
            "route-spike",
            "warning",
        ),
    ],
    ids=lambda value: value if "," not in value and " " not in value else "",
)
def test_each_fault_is_named_once(tmp_path, text, code, severity):
    scene = over_the_moon(tmp_path, text)
    assert [(problem.code, problem.severity) for problem in scene.problems] == [(code, severity)]
    if fix := scene.problems[0].fix:
        assert codes(after(scene, fix)) == []


def test_an_active_area_is_in_world_coordinates_whatever_its_cell(tmp_path):
    scene = over_the_moon(tmp_path, 'spawnActiveArea("moon", "object/active_area.iff", 700, 5, 300, 32, 2)')
    assert (scene.placements.position[5].tolist(), scene.assembly.spawners.radii, codes(scene)) == (
        [700, 5, 300],
        {5: 32},
        [],
    )


def test_a_drag_into_a_room_rewrites_the_numbers_and_the_cell(tmp_path):
    snapshot = snapshot_of(over_the_moon(tmp_path, mobile() + "-- kept"), 5)
    edit = editing.move(snapshot, snapshot.probe.at(compass(in_inn(15, 1, 5))), rehouses=True)
    assert script_of(after(snapshot.document, edit)) == 'spawnMobile("moon", "rat", 60, 15, 1, 5, 0, 3)\n-- kept'


@pytest.mark.parametrize(("spot", "is_barred"), [(in_inn(7, 1, 5), False), (in_inn(23, 6, 5), True)])
def test_an_outdoor_row_in_a_room_is_told_if_it_cannot_name_that_cell(tmp_path, spot, is_barred):
    notice = snapshot_of(over_the_moon(tmp_path, mobile(*spot)), 5).inspection.notice
    assert ("cell 3 loft of inn without being in it" in notice, "without being in it" in notice) == (is_barred,) * 2


def test_a_move_changes_the_constant_of_a_random_range_and_the_degrees_of_radians(tmp_path):
    call = 'spawnSceneObject("moon", "object/a.iff", getRandomNumber(9) {}, 5, 300, 0, math.rad({}))'
    snapshot = snapshot_of(over_the_moon(tmp_path, call.format("- 200", 10)), 5)
    edit = editing.move(snapshot, snapshot.probe.shifted((500, 0, 0)).facing(-45))
    assert script_of(after(snapshot.document, edit)) == call.format("+ 300", -45)


def test_random_moves_in_a_real_city_read_back_and_undo_to_the_byte(reference, tmp_path):
    original = (reference / CORE3 / "MMOCoreORB/bin/scripts/screenplays/cities/tatooine_mos_eisley.lua").read_bytes()
    (script := tmp_path / "city.lua").write_bytes(original)
    paths, dice, undoing = (reference / SERVER / "buildout/tatooine/tatooine_6_2_ws.tab", script), random.Random(4), []
    scene = opened(*paths)
    wanted = scene.placements.position.copy()
    movable = [row for row in scene.assembly.spawns if scene.placements.is_placed(row)]
    for _ in range(8):
        rows = np.array(dice.sample(movable, 20))
        wanted[rows] += [dice.uniform(-90, 90) for _ in range(3)]
        turns = engine_matrix(yaw_quaternions([dice.uniform(-180, 180) for _ in rows]))
        scene, undo = scene.edited(Edit("Move", tuple(scene.writer.set_pose(rows, wanted[rows], turns)), True))
        undoing.append(undo)
    script.write_bytes(scene.texts[script].encoded())
    afresh = opened(*paths).placements
    np.testing.assert_allclose(afresh.position, wanted, atol=0.002)
    np.testing.assert_array_equal(afresh.rotation, scene.placements.rotation)
    for undo in reversed(undoing):
        scene, _ = scene.edited(undo)
    assert scene.texts[script].encoded() == original


def test_alone_a_folder_lists_every_planet_and_shows_the_commonest(tmp_path, cli):
    (folder := tmp_path / "screenplays").mkdir()
    (folder / "a.lua").write_text(mobile() * 2 + mobile(planet="io") + mobile(7, 1, 5, 2))
    (folder / "empty.lua").write_text("return ScreenPlay")
    snapshot = snapshot_of(opened(tmp_path))
    assert (snapshot.document.name, snapshot.rows_here.shown.tolist()[:3]) == ("moon", [True, True, False])
    status, out, err = cli("list", tmp_path)
    assert (status, out.count("rat"), "Indoor rows have no place" in err) == (0, 4, True)
    assert "no placements" in cli("check", folder / "empty.lua")[1]


def test_a_folder_of_screenplays_stays_open_over_the_next_scene(reference):
    tatooine, naboo, scripts = (
        *(reference / SERVER / "buildout" / name for name in ("tatooine", "naboo")),
        reference / CORE3,
    )
    both = GAME.locator.combine([tatooine], scripts)
    assert (both, GAME.locator.only_adds([tatooine], both)) == ([tatooine, scripts], True)
    assert GAME.locator.combine(both, naboo) == [scripts, naboo]


def test_a_coordinate_past_the_limit_is_refused_at_its_line(cli, tmp_path):
    (script := tmp_path / "town.lua").write_text(mobile() + mobile(north=1e300))
    status, _, err = cli("list", script)
    assert (status, "town.lua:2: this coordinate is too large" in err) == (2, True)
