import pytest
import yaml

from tests.games.topaz.dumps import (
    CREATE,
    MOBS_YAML,
    ROWS,
    inserts,
    listed,
    moved,
    opened,
    saved,
    text_of,
    write,
)
from viewer.files.errors import InputError


def moved_in_turn(spawns, *moves):
    """The document after the moves, and after they are all undone again."""
    undoing = []
    for move in moves:
        spawns, undo = moved(spawns, *move)
        undoing.insert(0, undo)
    back = spawns
    for undo in undoing:
        back, _ = back.edited(undo)
    return spawns, back


@pytest.mark.parametrize("rows", [inserts(*ROWS), inserts(",".join(ROWS)), inserts(*ROWS).replace(",", ",\r\n")])
def test_a_sql_move_changes_only_the_numbers_that_moved(tmp_path, rows):
    spawns = opened(path := write(tmp_path, CREATE + rows))
    spawns, back = moved_in_turn(spawns, (0, -1234.5, -2, 30.25, 7), (1, -4, 0, 9.25, 200))
    assert listed(saved(spawns)) == listed(spawns)
    changed = rows.replace("10.500", "-1234.500").replace("64)", "7)").replace("'8'", "'9.250'")
    assert path.read_bytes().decode() == CREATE + changed
    assert (text_of(back), listed(back)[0][2:4]) == (CREATE + rows, ([10.5, -2, 30.25], 64))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_yaml_move_keeps_comments_and_adds_a_missing_rotation(tmp_path, newline):
    spawns = opened(path := write(tmp_path, MOBS_YAML.replace("\n", newline), "mobs.yaml"))
    spawns, back = moved_in_turn(spawns, (0, 9, -2, 30.25, 64), (1, -4, 0, 8, 32), (2, 5, 6, 7.5, 200))
    assert listed(saved(spawns)) == listed(spawns)
    changed = MOBS_YAML.replace("10.500", "9.000").replace("6, 7]", "6, 7.500, 200]")
    assert path.read_bytes().decode() == changed.replace("rotation\n", "rotation\n      - 32\n").replace("\n", newline)
    assert spawns.placements.line.tolist() == [3, 6, 14, 15, 16]
    assert back.placements.line.tolist() == [3, 6, 13, 14, 15]
    assert listed(back) == listed(opened(write(tmp_path, MOBS_YAML, "mobs.yaml")))


def test_each_end_of_a_zone_line_moves_alone_and_turns_in_radians(tmp_path):
    text = inserts("(808595578,2,1,2,3,104,4,5,6,1,4,0.0)", table="zonelines")
    spawns = opened(path := write(tmp_path, text))
    spawns, _ = moved_in_turn(spawns, (1, 11, 2, 3, 9), (0, 4, 5, 6, 64))
    assert spawns.texts[path].text == text.replace("2,1,", "2,11.000,").replace("0.0)", "1.570797)")


@pytest.mark.parametrize("place", [(10_000, 0, 0), (0, 0, 0)])
def test_a_place_that_the_table_cannot_hold_is_refused(tmp_path, place):
    with pytest.raises(InputError):
        moved(opened(write(tmp_path, inserts(*ROWS))), 0, *place, 0)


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
    spawns, back = moved_in_turn(spawns, (1, 5, 2, 6, 40))
    found = yaml.safe_load(spawns.texts[path].text)
    found["spawns"][17186818]["at"] = [float(value) for value in found["spawns"][17186818]["at"]]
    assert found == expected
    assert [row[2:4] for row in listed(spawns)] == [([7, 2, 7], 192), ([5, 2, 6], 40), ([8, 8, 8], 192)]
    assert listed(back) == before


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
            moved(spawns, row, *pose)


def test_an_anchored_value_is_refused_and_its_neighbours_move(tmp_path):
    text = yaml_spawns("&base {script: A, at: [1, 2, 3, &north 192]}", "{<<: *base, at: [4, 5, 6, *north]}")
    spawns = opened(path := write(tmp_path, text, "mobs.yaml"))
    with pytest.raises(InputError, match="anchor &north"):
        moved(spawns, 0, 1, 2, 3, 64)
    spawns, _ = moved(spawns, 0, 9, 2, 3, 192)
    assert spawns.texts[path].text == text.replace("[1,", "[9.000,")


def test_a_value_in_a_spelling_that_cannot_be_rewritten_is_refused(tmp_path):
    spawns = opened(write(tmp_path, yaml_spawns('{at: [1, 2, 3, "\\x36"]}'), "mobs.yaml"))
    with pytest.raises(InputError, match="plain list"):
        moved(spawns, 0, 1, 2, 3, 64)
