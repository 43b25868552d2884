from dataclasses import replace

import pytest

from tests.games.topaz.dumps import (
    GAME,
    MOBS_YAML,
    ROWS,
    ZONE_YAML,
    inserts,
    opened,
    snapshot_of,
    write,
)
from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial.explaining import other_units
from viewer.games.topaz.dial.pair import entity_at, pose_of
from viewer.rows.selection import NOTHING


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
    _, (reading,) = understand(text, iter([(GAME.go_to, snapshot_of(opened(write(tmp_path, inserts(*ROWS)))))]))
    assert entity_at(reading.pose) == Entity(-317.4, -52.5, 308.7, rotation)
    assert (reading.settings and reading.settings.zone) == zone


@pytest.mark.parametrize("text", ["!pos ? ? ?", "!pos -283-6 1", "x:setPos(1, 2, 3, 360)", "!pos 1 2 3 4.5", "99"])
def test_go_to_says_why_not(tmp_path, text):
    with pytest.raises(InputError):
        understand(text, iter([(GAME.go_to, snapshot_of(opened(write(tmp_path, inserts(*ROWS)))))]))


def test_copies_are_the_games_text_with_names_escaped(tmp_path):
    copies = GAME.inspector.copies(snapshot_of(opened(write(tmp_path, inserts(*ROWS))), 0))
    assert [text for name, text in copies.items() if "new mob" not in name] == [
        "!pos 10.500 -2.000 30.250 100",
        "entity:setPos(10.500, -2.000, 30.250, 64)",
        "INSERT INTO `mob_spawn_points` VALUES (17186817,'Hare',1,10.500,-2.000,30.250,64);",
        "at: [10.500, -2.000, 30.250, 64]",
        "addon 10.500 30.250 -2.000",
    ]
    spawns = opened(write(tmp_path, MOBS_YAML.replace("Hare", "x'); DROP"), "mobs.yaml"))
    assert r"(17186817,'x\'); DROP',0,10.500," in GAME.inspector.copies(snapshot_of(spawns, 0))["SQL row"]


def test_a_new_mob_has_the_group_of_the_chosen_or_nearest_mob_and_no_open_id(tmp_path):
    rows = ["(17186817,5,'Hare','Hare',7,1,2,10,0,10,0)", "(17186818,6,'Orc','Orc',8,3,4,90,0,90,0)"]
    write(tmp_path, inserts(*rows))
    write(tmp_path, "INSERT INTO npc_list (npcid, pos_x, pos_y, pos_z) VALUES (17187839,1,2,3);", "npc_list.sql")
    chosen = replace(snapshot_of(opened(tmp_path), 0), probe=pose_of(Entity(80, 0, 80, 64)))
    note, insert = GAME.inspector.copies(chosen)["SQL row for a new mob like this"].split("\n")
    assert "among the open files" in note
    assert insert.endswith("VALUES (17187838,0,'Hare','Hare',7,1,2,80.000,0.000,80.000,64);")
    assert "(17187838,0,'Orc','Orc',8," in GAME.inspector.copies(replace(chosen, selection=NOTHING))["SQL row"]


def test_a_new_mob_with_none_to_copy_asks_for_its_group(tmp_path):
    text = GAME.inspector.copies(snapshot_of(opened(write(tmp_path, MOBS_YAML, "mobs.yaml"))))["SQL row"]
    assert "-- Set groupid" in text
    assert "(mobid, mobname, groupid," in text


def test_gotoid_selects_its_row_or_names_the_zone_to_open(tmp_path):
    snapshot = snapshot_of(opened(write(tmp_path, inserts(*ROWS))))
    assert understand("!gotoid 17186818", iter([(GAME.go_to, snapshot)]))[1][0].selection == 1
    with pytest.raises(InputError, match="zone 103"):
        understand("!gotoid 17199434", iter([(GAME.go_to, snapshot)]))


def test_a_zone_line_says_which_way_its_radians_run(tmp_path):
    source = snapshot_of(opened(write(tmp_path, ZONE_YAML, "zone.yaml")), 1).inspection.facts[0]
    assert (source.title, source.leading) == ("Source row", True)
    assert [text for _, text in source.rows if "rad" in text] == ["4.712389 radians clockwise from east"]
    assert other_units(192) == "270° clockwise · 1.571 rad anticlockwise"
