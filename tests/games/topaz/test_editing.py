from dataclasses import replace

import pytest
import yaml

from tests.games.topaz.dumps import (
    CREATE,
    GAME,
    MOBS_YAML,
    ROWS,
    ZONE_YAML,
    inserts,
    listed,
    opened,
    snapshot_of,
    write,
)
from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.explaining import other_units
from viewer.games.topaz.pair import entity_at, pose_of


def move(spawns, row, *numbers):
    return spawns.apply(GAME.move(snapshot_of(spawns, row), row, pose_of(Entity(*numbers))))


@pytest.mark.parametrize("rows", [inserts(*ROWS), inserts(",".join(ROWS)), inserts(*ROWS).replace(",", ",\r\n")])
def test_a_sql_move_changes_only_the_numbers_that_moved(tmp_path, rows):
    spawns = opened(path := write(tmp_path, CREATE + rows))
    undo = [move(spawns, 0, -1234.5, -2, 30.25, 7), move(spawns, 1, -4, 0, 9.25, 200)]
    spawns.texts[path].save()
    changed = rows.replace("10.500", "-1234.500").replace("64)", "7)").replace("'8'", "'9.250'")
    assert path.read_bytes().decode() == CREATE + changed
    assert listed(spawns) == listed(opened(path))
    for edit in reversed(undo):
        spawns.apply(edit)
    assert (spawns.texts[path].text, listed(spawns)[0][2:4]) == (CREATE + rows, ([10.5, -2, 30.25], 64))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_yaml_move_keeps_comments_and_adds_a_missing_rotation(tmp_path, newline):
    spawns = opened(path := write(tmp_path, MOBS_YAML.replace("\n", newline), "mobs.yaml"))
    undo = [move(spawns, 0, 9, -2, 30.25, 64), move(spawns, 1, -4, 0, 8, 32), move(spawns, 2, 5, 6, 7.5, 200)]
    spawns.texts[path].save()
    changed = MOBS_YAML.replace("10.500", "9.000").replace("6, 7]", "6, 7.500, 200]")
    assert path.read_bytes().decode() == changed.replace("rotation\n", "rotation\n      - 32\n").replace("\n", newline)
    assert listed(spawns) == listed(opened(path))
    assert spawns.placements.line.tolist() == [3, 6, 14, 15, 16]
    for edit in reversed(undo):
        spawns.apply(edit)
    assert spawns.placements.line.tolist() == [3, 6, 13, 14, 15]
    assert listed(spawns) == listed(opened(write(tmp_path, MOBS_YAML, "mobs.yaml")))


def test_each_end_of_a_zone_line_moves_alone_and_turns_in_radians(tmp_path):
    text = inserts("(808595578,2,1,2,3,104,4,5,6,1,4,0.0)", table="zonelines")
    spawns = opened(path := write(tmp_path, text))
    move(spawns, 1, 11, 2, 3, 9)
    move(spawns, 0, 4, 5, 6, 64)
    assert spawns.texts[path].text == text.replace("2,1,", "2,11.000,").replace("0.0)", "1.570797)")


@pytest.mark.parametrize("place", [(10_000, 0, 0), (0, 0, 0)])
def test_a_place_that_the_table_cannot_hold_is_refused(tmp_path, place):
    with pytest.raises(InputError):
        move(opened(write(tmp_path, inserts(*ROWS))), 0, *place, 0)


@pytest.mark.parametrize(
    ("text", "rotation", "zone"),
    [
        ("!pos -317.4 -52.5 308.7", 0, None),
        ("-- Guard: !pos -317.4, -52.5, 308.7 230 (upstairs)", 0, 230),
        ("@pos -317.4 -52.5 308.7 62 72", 62, 72),
        ("Ayame's position: X -317.4000  Y -52.5000  Z 308.7000", 192, None),
        ("Ayame's position: X -317.4000  Y -52.5000  Z 308.7000  Rot 127  (Zone: 101)", 127, 101),
        ("player:setPos(-317.4,-52.5,308.7,100,230)", 100, 230),
        ("player:setPos(-317.4, -52.5, 308.7, 100, xi.zone.BASTOK_MINES)", 100, None),
        ("  at:  [-317.4, -52.5, 308.7, 46]", 46, None),
        ("at: [-317.4, -52.5, 308.7, 1.570796]", 63, None),
        ("{ x = -317.4, y = -52.5, z = 308.7, wait = 500 },", 192, None),
        ("{x=-317.4,y=-52.5,z=308.7,rotation=40,wait=2s}", 40, None),
        ('{"id": 7, "z": 308.7, "y": -52.5, "x": -317.4, "rot": 9}', 9, None),
        ("addon -317.4 308.7 -52.5", 192, None),
        ("INSERT INTO `mob_spawn_points` VALUES (16781320,0,'a','a',7,-317.4,-52.5,308.7,191);", 191, 1),
        ("INSERT INTO npc_list VALUES (16781331,'a','a',9,-317.4,-52.5,308.7,0,0,0,0,0,0,2,3,0x00,0);", 9, 1),
    ],
)
def test_go_to_reads_the_games_own_text(tmp_path, text, rotation, zone):
    _, (reading,) = understand(text, iter([snapshot_of(opened(write(tmp_path, inserts(*ROWS))))]))
    assert entity_at(reading.pose) == Entity(-317.4, -52.5, 308.7, rotation)
    assert (reading.settings and reading.settings.zone) == zone


@pytest.mark.parametrize("text", ["!pos ? ? ?", "!pos -283-6 1", "x:setPos(1, 2, 3, 360)", "!pos 1 2 3 4.5", "99"])
def test_go_to_says_why_not(tmp_path, text):
    with pytest.raises(InputError):
        understand(text, iter([snapshot_of(opened(write(tmp_path, inserts(*ROWS))))]))


def test_copies_are_the_games_text_with_names_escaped(tmp_path):
    copies = GAME.copies(snapshot_of(opened(write(tmp_path, inserts(*ROWS))), 0))
    assert [text for name, text in copies.items() if "new mob" not in name] == [
        "!pos 10.500 -2.000 30.250 100",
        "entity:setPos(10.500, -2.000, 30.250, 64)",
        "INSERT INTO `mob_spawn_points` VALUES (17186817,'Hare',1,10.500,-2.000,30.250,64);",
        "at: [10.500, -2.000, 30.250, 64]",
        "addon 10.500 30.250 -2.000",
    ]
    spawns = opened(write(tmp_path, MOBS_YAML.replace("Hare", "x'); DROP"), "mobs.yaml"))
    assert r"(17186817,'x\'); DROP',0,10.500," in GAME.copies(snapshot_of(spawns, 0))["SQL row"]


def yaml_spawns(*entries):
    return "spawns:\n" + "".join(f"  {17186817 + index}: {entry}\n" for index, entry in enumerate(entries))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "entry",
    [
        "{at: [1, 2, 3, *north]}",
        "{at: [*north, 2, *north]}",
        "{at: [1, *two, 3, *north]}",
        "{at: &unused [&also 1, 2, 3]}",
        "{at: !!seq [!!float 1, '2', \"3\", !!int 9]}",
        "{<<: *base, at: [1, 2, 3,]}",
        "{<<: {at: [1, 2, 3]}}",
        "\n    at: [1,\n      2, # [low]\n      3 # last\n    ]",
        "\n    at:\n    - 1\n    - *two\n    - 3\n    - *north",
        "\n    at: &unused\n      - 1\n      - 2\n      - *north # far",
        "\n    at:\n      - 1\n      - 2\n      -\n        3",
    ],
)
def test_a_yaml_move_in_any_style_changes_that_row_alone(tmp_path, entry, newline):
    text = yaml_spawns("&base {at: [7, &two 2, 7, &north 192]}", entry, "{at: [8, 8, 8, *north]}")
    spawns = opened(path := write(tmp_path, text.replace("\n", newline), "mobs.yaml"))
    before, expected = listed(spawns), yaml.safe_load(text)
    expected["spawns"][17186818]["at"] = [5, 2, 6, 40]
    undo = move(spawns, 1, 5, 2, 6, 40)
    found = yaml.safe_load(spawns.texts[path].text)
    found["spawns"][17186818]["at"] = [float(value) for value in found["spawns"][17186818]["at"]]
    assert found == expected
    assert [row[2:4] for row in listed(spawns)] == [([7, 2, 7], 192), ([5, 2, 6], 40), ([8, 8, 8], 192)]
    spawns.apply(undo)
    assert listed(spawns) == before


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize(
    "entries",
    [
        ("{at: &home [1, 2, 3]}", "{at: *home}"),
        ("&home {at: [1, 2, 3]}", "*home"),
        ("&home {at: [1, 2, 3]}", "{<<: *home, script: B}"),
        ("&home {at: [1, 2, 3]}", "{<<: [{script: B}, *home]}"),
        ("{at: &home [1, 2, 3]}", "{at: *home, path: [*home, [4, 5, 6]]}"),
    ],
)
def test_a_position_that_two_entries_share_is_refused_by_its_anchor(tmp_path, entries, row):
    spawns = opened(write(tmp_path, yaml_spawns(*entries), "mobs.yaml"))
    assert [record[2] for record in listed(spawns)] == [[1, 2, 3]] * 2
    for pose in ((9, 2, 3, 0), (1, 2, 3, 64)):
        with pytest.raises(InputError, match="anchor &home"):
            move(spawns, row, *pose)


def test_an_anchored_value_is_refused_and_its_neighbours_move(tmp_path):
    text = yaml_spawns("&base {script: A, at: [1, 2, 3, &north 192]}", "{<<: *base, at: [4, 5, 6, *north]}")
    spawns = opened(path := write(tmp_path, text, "mobs.yaml"))
    with pytest.raises(InputError, match="anchor &north"):
        move(spawns, 0, 1, 2, 3, 64)
    move(spawns, 0, 9, 2, 3, 192)
    assert spawns.texts[path].text == text.replace("[1,", "[9.000,")


def test_a_value_in_a_spelling_that_cannot_be_rewritten_is_refused(tmp_path):
    spawns = opened(write(tmp_path, yaml_spawns('{at: [1, 2, 3, "\\x36"]}'), "mobs.yaml"))
    with pytest.raises(InputError, match="plain list"):
        move(spawns, 0, 1, 2, 3, 64)


def test_a_new_mob_has_the_group_of_the_chosen_or_nearest_mob_and_no_open_id(tmp_path):
    rows = ["(17186817,5,'Hare','Hare',7,1,2,10,0,10,0)", "(17186818,6,'Orc','Orc',8,3,4,90,0,90,0)"]
    write(tmp_path, inserts(*rows))
    write(tmp_path, "INSERT INTO npc_list (npcid, pos_x, pos_y, pos_z) VALUES (17187839,1,2,3);", "npc_list.sql")
    chosen = replace(snapshot_of(opened(tmp_path), 0), probe=pose_of(Entity(80, 0, 80, 64)))
    note, insert = GAME.copies(chosen)["SQL row for a new mob like this"].split("\n")
    assert "among the open files" in note
    assert insert.endswith("VALUES (17187838,0,'Hare','Hare',7,1,2,80.000,0.000,80.000,64);")
    assert "(17187838,0,'Orc','Orc',8," in GAME.copies(replace(chosen, selection=None))["SQL row"]


def test_a_new_mob_with_none_to_copy_asks_for_its_group(tmp_path):
    text = GAME.copies(snapshot_of(opened(write(tmp_path, MOBS_YAML, "mobs.yaml"))))["SQL row"]
    assert "-- Set groupid" in text
    assert "(mobid, mobname, groupid," in text


def test_gotoid_selects_its_row_or_names_the_zone_to_open(tmp_path):
    snapshot = snapshot_of(opened(write(tmp_path, inserts(*ROWS))))
    assert understand("!gotoid 17186818", iter([snapshot]))[1][0].selection == 1
    with pytest.raises(InputError, match="zone 103"):
        understand("!gotoid 17199434", iter([snapshot]))


def test_a_zone_line_says_which_way_its_radians_run(tmp_path):
    source = snapshot_of(opened(write(tmp_path, ZONE_YAML, "zone.yaml")), 1).inspection.facts[0]
    assert (source.title, source.leading) == ("Source row", True)
    assert [text for _, text in source.rows if "rad" in text] == ["4.712389 radians clockwise from east"]
    assert other_units(192) == "270° clockwise · 1.571 rad anticlockwise"
