"""Scripts of our own: their forms, checks, edits, and their place in a checkout."""

import json
import random

import numpy as np
import pytest

from tests.games.topaz.dumps import (
    GAME,
    MOBS_YAML,
    ZONE_100,
    codes,
    inserts,
    listed,
    mob,
    moved,
    opened,
    saved,
    selecting,
    snapshot_of,
    text_of,
    write,
)
from tests.games.topaz.test_random_edits import shown
from tests.repositories import commit
from viewer.files.errors import InputError
from viewer.games.topaz.paths import arrowheads, waits
from viewer.games.topaz.script_facts import is_inside
from viewer.model import editing

GUARD = "scripts/zones/Wood/npcs/Guard.lua"
PATH = "local path = {\n{ x = 1, y = -2, z = 3, wait = 500 },\n{ rotation = 64, wait = 1000 },\n{ z = 9 },\n}\n"
ZONES = "xi.zone = { WOOD = 100, FAR_TOWN = 230 }\n"
TELEPORT = "p:setPos(7, 8, 9, 64, xi.zone.WOOD)\n"


@pytest.fixture
def script(tmp_path):
    return lambda text: opened(write(tmp_path, text, GUARD))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (PATH, [([1, -2, 3], None), ([1, -2, 3], 64), ([1, -2, 9], None)]),
        ("route = { 0, 0, 0, -- start\n 4, 5, 6 }", [([0, 0, 0], None), ([4, 5, 6], None)]),
        ("m:setSpawn(1, 2, 3) m:pathTo(4, 5, 6, 9)", [([1, 2, 3], 0), ([4, 5, 6], None)]),
        ("p:setPos(0, 0, 0, 0, 50) stock = { {1, 2, 3} } possible = { {1, 2, 3} }", [(None, None)]),
        ("z:registerRegion(1, 5, 20, 6, 0, 0, 0)", [([5, 0, 6], None)]),
        ("z:registerSphericalTriggerArea(1, 5, 6, 7, 20)", [([5, 6, 7], None)]),
        ("m:pathThrough({ 1, 2, 3, 4, 5, 6 })", [([1, 2, 3], None), ([4, 5, 6], None)]),
    ],
)
def test_forms_are_found_in_a_file_and_in_its_folder(script, tmp_path, text, rows):
    assert [row[2:4] for row in listed(script(text))] == [row[2:4] for row in listed(opened(tmp_path))] == rows


def points(*heights):
    return "spawns = {\n" + "".join(f"{{ x = {x}, y = {y}, z = 0 }},\n" for x, y in enumerate(heights, 1)) + "}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("z:registerRegion(1, 0, 9, 0, 5, 5, 5)", [("inverted-box", 1)]),
        ("z:registerRegion(1, 0, 5, 0, 5, 5, 5)", []),
        ("z:registerCylindricalTriggerArea(1, 5, 5, -2)", [("bad-radius", 1)]),
        ("p:setPos(1, 2, 3, 256)\np:setPos(1, 2, 3, 1.5)", [("bad-rotation", 1), ("bad-rotation", 2)]),
        ("\npath = { 1, 2, 3, 4, 5, 6, 7 }", [("broken-path", 2)]),
        ("path = {\n1, 0, 300,\n2, 0, -301,\n3, 0, 302 }", [("route-spike", 3)]),
        (points(-20, -21, 20.5, -19), [("height-sign", 4)]),
        (points(-20, -21, 40, -19), []),
        (points(-20, -21, 20), []),
        ("\np:setPos(a, 2, 3)\np:setPos(p:getPos())", [("computed", 2)]),
        ("p:setPos(1, 2, 3)\nif then", [("lua-syntax", 2)]),
    ],
)
def test_checks(script, text, expected):
    assert codes(script(text)) == expected


def test_a_lost_sign_in_sql_is_found_and_mended(tmp_path):
    rows = [f"({ZONE_100 + 1},{n},{n + 1},{y},0)" for n, y in enumerate(("-20", "-21", "20.5", "-19"))]
    spawns = opened(write(tmp_path, text := inserts(*rows, table="nm_spawn_points"), "nm_spawn_points.sql"))
    assert codes(spawns) == [("height-sign", 3)]
    assert text_of(spawns.edited(spawns.problems[0].fix)[0]) == text.replace("20.5", "-20.500")


@pytest.mark.parametrize(
    ("text", "row", "pose", "after"),
    [
        ("p:setPos(1.50,-2, 3, 64)", 0, (1.5, 4, -3, 65), "p:setPos(1.50,4, -3, 65)"),
        ("p:setPos(10-4, 2, 3)", 0, (14, 2, 3, 9), "p:setPos(10+4, 2, 3)"),
        ("z:registerRegion(1, 1, 2, 3, 4, 5, 6)", 0, (11, 2, 0, 0), "z:registerRegion(1, 11, 2, 0, 14, 5, 3)"),
        ("z:registerRegion(1, 5, 20, 6, 0, 0, 0)", 0, (7, 3, 8, 0), "z:registerRegion(1, 7, 20, 8, 0, 0, 0)"),
        (PATH, 2, (5, -2, 9, 0), PATH.replace("{ z", "{ x = 5, z")),
        ("path = {{x=1,y=2,z=3},{x=(4)}}", 1, (4, 2, 7, 0), "path = {{x=1,y=2,z=3},{x=(4), z = 7}}"),
    ],
)
def test_a_move_rewrites_only_its_numbers(script, text, row, pose, after):
    assert text_of(moved(script(text), row, *pose)[0]) == after


def test_a_box_is_reshaped_by_a_corner_and_by_its_size_but_never_inside_out(script):
    spawns = script("z:registerRegion(1, 1, 2, 3, 4, 5, 6)")
    snapshot = snapshot_of(spawns, 0)
    assert text_of(spawns.edited(editing.move_corner(snapshot, 0, 1, (9, -7, 0)))[0]).endswith("1, 2, -7, 9, 5, 6)")
    assert text_of(spawns.edited(editing.set_field(snapshot, "size", "10 0 1"))[0]).endswith("1, 2, 3, 11, 2, 4)")
    with pytest.raises(InputError, match="inside out"):
        editing.move_corner(snapshot, 0, 1, (0, 0, 0))


@pytest.mark.parametrize("action", [editing.duplicate, editing.delete])
def test_rows_of_scripts_are_neither_added_nor_taken_out(script, action):
    with pytest.raises(InputError, match="text editor"):
        action(snapshot_of(script(PATH), 0))


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_read_afresh_as_they_are_shown_and_undo_to_the_byte(script, seed):
    rng = random.Random(seed)
    text = (
        f"-- é\n{PATH}route={{1,-2,3,4-1,5,-6}} z:registerRegion(2,1,2,3,4,5,6) p:setPos(-1,.5,0x10,3)\n{points(1, 2)}"
    )
    original = text.replace("\n", rng.choice(["\n", "\r\n"]))
    spawns, history = script(original), []
    for _ in range(6):
        rows = sorted(rng.sample(range(9), rng.choice([1, 1, 3, 9])))
        snapshot, (east, north, up) = selecting(spawns, *rows), (rng.randint(-90, 90) / 8 for _ in range(3))
        if fields := editing.fields_of(snapshot):
            spawns, undo = spawns.edited(editing.set_field(snapshot, *fields, "1 2 3" if "size" in fields else "250"))
            history.append(undo)
        later, undo = spawns.edited(editing.move(selecting(spawns, *rows), snapshot.probe.shifted((east, north, up))))
        steps = later.written - spawns.written
        assert steps[rows] == pytest.approx(np.tile((east, -up, north), (len(rows), 1)))
        # The second and third may follow the first.
        assert not np.delete(steps, [1, 2, *rows], axis=0).any()
        assert shown(later) == shown(saved(later))
        spawns, history = later, [*history, undo]
    for undo in reversed(history):
        spawns, _ = spawns.edited(undo)
    assert text_of(spawns) == original


def test_a_patrol_is_a_loop_and_its_waits_at_one_place_add_up(script):
    spawns = script(PATH + "n:pathThrough(path, xi.path.flag.PATROL)")
    assert spawns.rows.shapes[0].outline[:, 2].tolist() == [3, 3, 9, 3]
    assert list(waits(spawns.points[0].within)) == [((1, -2, 3), "1.5 s")]
    assert not script(PATH).rows.shapes[0].closed


def test_arrowheads_trail_behind_their_tips():
    tips, barbs = arrowheads(np.array([[[0.0, 0], [0, 100]], [[0, 100], [0, 100]]]))
    assert (tips.tolist(), sorted(barbs.tolist())) == ([[0, 40], [0, 40]], [[-4, 33], [4, 33]])


@pytest.mark.parametrize(
    ("call", "inside", "outside"),
    [
        ("registerCuboidTriggerArea(1, 0, 0, 0, 4, 4, 4)", (4, 0, 2), (2, 5, 2)),
        ("registerCylindricalTriggerArea(1, 10, 20, 5)", (13, 900, 24), (14, 0, 24)),
        ("registerSphericalTriggerArea(1, 10, 0, 20, 5)", (10, 3, 24), (13, 1, 24)),
    ],
)
def test_an_area_fires_up_to_its_edge(script, call, inside, outside):
    area = script(f"z:{call}").points[0]
    assert (is_inside(area, inside), is_inside(area, outside)) == (True, False)


@pytest.fixture
def files():
    return {
        "scripts/enum/zone.lua": ZONES,
        "sql/mob_spawn_points.sql": inserts(mob(50)),
        GUARD: PATH,
        "scripts/zones/Far_Town/npcs/Gate.lua": TELEPORT + "p:setPos(1, 1, 2)\n",
        "scripts/zones/Far_Town/npcs/Shop.lua": "return {}\n",
    }


@pytest.fixture
def checkout(tmp_path, files):
    commit(tmp_path, files)
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "zones"),
    [
        ([""], [100]),
        (["", "--all"], [100, 100, 230, 100, 100, 100]),
        (["scripts"], [100, 230, 100, 100, 100]),
        (["scripts/zones/Far_Town/npcs/Gate.lua"], [100, 230]),
        (["scripts/zones/Far_Town/npcs/Shop.lua"], []),
    ],
)
def test_list_gives_scripts_beside_tables_only_when_asked(cli, checkout, arguments, zones):
    status, out, err = cli("list", checkout / arguments[0], *arguments[1:], "--json")
    assert (status, [record["zone"] for record in json.loads(out)]) == (0, zones)
    assert ("--all lists them" in err, "no placements" in err) == (arguments == [""], not zones)


def test_an_old_tree_numbers_a_lone_script_by_the_heading_of_its_zone(script, tmp_path):
    write(tmp_path, "-- Zone: Wood (100)\np:setPos(5, 5, 5)", "scripts/zones/Wood/Zone.lua")
    assert [row[4] for row in listed(script(PATH))] == [100] * 3


def test_a_world_has_its_own_scripts_and_the_teleports_that_lead_to_it(checkout):
    write(checkout, MOBS_YAML, "data/zones/wood/mobs.yaml")
    wood = opened(*GAME.locator.worlds(checkout)[0].paths)
    *_, (row, _) = wood.points.items()
    assert [point.position for point in wood.points.values()] == [[1, -2, 3], [1, -2, 3], [1, -2, 9], [7, 8, 9]]
    later, _ = moved(wood, row, 70, 8, 9, 64)
    assert (later.zone_numbers, [text.text[:11] for text in later.unsaved]) == ([100], ["p:setPos(70"])


def test_diff_reads_only_the_folders_that_changed_and_finds_each_change(cli, checkout, files):
    gate = write(checkout, TELEPORT + "p:setPos(1, 1, 6)\n", "scripts/zones/Far_Town/npcs/Gate.lua")
    assert GAME.locator.concerned(checkout, [gate]) == [gate.parents[1]]
    write(checkout, "spawns: {17186817: {script: a, at: [1, 2, 3]}}\n", "data/zones/wood/mobs.yaml")
    write(checkout, inserts(mob(50), mob(4097)), "sql/mob_spawn_points.sql")
    changes = json.loads(cli("diff", checkout, "--since", "HEAD", "--json")[1])
    assert sorted((each["change"], each["new"]["zone"]) for each in changes) == [
        ("added", 100),
        ("added", 101),
        ("moved", 230),
    ]


def test_a_copy_of_a_script_under_another_name_differs_only_by_what_moved(cli, tmp_path):
    old, new = (
        write(tmp_path, PATH + TELEPORT, "a/old.lua"),
        write(tmp_path, PATH.replace("9", "8") + TELEPORT, "new.lua"),
    )
    assert [(each["change"], each["distance"]) for each in json.loads(cli("diff", old, new, "--json")[1])] == [
        ("moved", 1)
    ]
