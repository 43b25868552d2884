import pytest

from tests.games.topaz.dumps import CREATE, GAME, MOBS_YAML, ROWS, inserts, listed, opened, snapshot_of, write
from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.games.topaz.angles import Entity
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
    assert list(GAME.copies(snapshot_of(opened(write(tmp_path, inserts(*ROWS))), 0)).values()) == [
        "!pos 10.500 -2.000 30.250 100",
        "entity:setPos(10.500, -2.000, 30.250, 64)",
        "INSERT INTO `mob_spawn_points` VALUES (17186817,'Hare',1,10.500,-2.000,30.250,64);",
        "at: [10.500, -2.000, 30.250, 64]",
        "addon 10.500 30.250 -2.000",
    ]
    spawns = opened(write(tmp_path, MOBS_YAML.replace("Hare", "x'); DROP"), "mobs.yaml"))
    assert r"(17186817,'x\'); DROP',10.500," in GAME.copies(snapshot_of(spawns, 0))["SQL row"]
