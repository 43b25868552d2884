from dataclasses import replace

import pytest

from tests.games.topaz.dumps import (
    ZONE_100,
    ZONE_YAML,
    inserts,
    mob,
    opened,
    selecting,
    snapshot_of,
    text_of,
    write,
)
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.model import editing
from viewer.rows.selection import Selection

FREE = ZONE_100 + 1023
HEAD = "INSERT INTO mob_spawn_points VALUES"
SQL_WORDS = {"I": HEAD, "N": mob(1023), "M": mob(1022)} | {name: mob(n) for n, name in enumerate("ABC", 1)}
YAML_WORDS = {"N": FREE, "M": FREE - 1, "E": "{script: a, at: [1, 2, 3]}"} | {
    "A": FREE - 9,
    "B": FREE - 8,
    "C": FREE - 7,
}
both_line_ends = pytest.mark.parametrize("newline", ["\n", "\r\n"])


def edit_of(make, spawns, *rows):
    return make(selecting(spawns, *rows))


def after(make, spawns, *rows):
    return spawns.edited(edit_of(make, spawns, *rows))[0]


def spelt(short, words, newline):
    return short.translate({ord(letter): str(word) for letter, word in words.items()}).replace("\n", newline)


@both_line_ends
@pytest.mark.parametrize(
    ("before", "rows", "duplicated", "deleted"),
    [
        ("I A; -- a\nI B; # b\n", [0], "I A; -- a\nI N; -- a\nI B; # b\n", "I B; # b\n"),
        ("I A;\nI B;\nI C;", [1, 2], "I A;\nI B;\nI N;\nI C;\nI M;", "I A;"),
        ("I A;\nI B", [1], "I A;\nI B, N", "I A;"),
        ("I A; I B; I C;\n", [1], "I A; I B; I N; I C;\n", "I A; I C;\n"),
        ("I A, B; I C;", [1, 2], "I A, B, N; I C; I M;", "I A;"),
        ("I A,B,C;\n", [0], "I A,N,B,C;\n", "I B,C;\n"),
        ("I A, B, C;\n", [1], "I A, B, N, C;\n", "I A, C;\n"),
        ("I A, B, C; -- all\n", [1, 2], "I A, B, N, C, M; -- all\n", "I A; -- all\n"),
        ("I A,B;\nI C;\n", [0, 1], "I A,N,B,M;\nI C;\n", "I C;\n"),
        ("I\n A, -- a\n B; -- b\n", [0], "I\n A, -- a\n N, -- a\n B; -- b\n", "I\n B; -- b\n"),
        ("I\n A, -- a\n B; -- b", [1], "I\n A, -- a\n B, -- b\n N; -- b", "I\n A; -- a"),
        ("I A\n,B\n,C\n;\n", [1], "I A\n,B\n,N\n,C\n;\n", "I A\n,C\n;\n"),
        ("I A,B on x;\n", [1], "I A,B,N on x;\n", "I A on x;\n"),
        ("I A on x;\nI B;\n", [0], "I A on x;\nI N on x;\nI B;\n", "I B;\n"),
    ],
)
def test_sql_keeps_its_layout(tmp_path, before, rows, duplicated, deleted, newline):
    spawns = opened(write(tmp_path, spelt(f"--\n{before}", SQL_WORDS, newline)))
    for make, expected in ((editing.duplicate, duplicated), (editing.delete, deleted)):
        assert text_of(after(make, spawns, *rows)) == spelt(f"--\n{expected}", SQL_WORDS, newline)


@both_line_ends
@pytest.mark.parametrize(
    ("before", "rows", "duplicated", "deleted"),
    [
        ("\n # all\n A: E # a\n B: E\n", [0], "\n # all\n A: E # a\n N: E # a\n B: E\n", "\n # all\n B: E\n"),
        ("\n A: E\n 'B': E", [1], "\n A: E\n 'B': E\n 'N': E", "\n A: E"),
        ("\n\n A: E\n\n # b\n B: E\n", [1], "\n\n A: E\n\n # b\n B: E\n\n N: E\n", "\n\n A: E\n"),
        ("\n A: E\n\n B: E\n", [0], "\n A: E\n\n N: E\n\n B: E\n", "\n B: E\n"),
        (" # s\n A: E\nslots: []\n", [0], " # s\n A: E\n N: E\nslots: []\n", " {} # s\nslots: []\n"),
        ("\n A: E\n\n  # a\n B: E\n", [1], "\n A: E\n\n  # a\n B: E\n N: E\n", "\n A: E\n\n  # a\n"),
        ("\n A: E", [0], "\n A: E\n N: E", " {}"),
        ("\n A:\n  x: 1\n  # y\n B:\n", [0], "\n A:\n  x: 1\n  # y\n N:\n  x: 1\n  # y\n B:\n", "\n B:\n"),
        ("\n A: &a E\n B: *a\n C: E\n", [0, 1], "\n A: &a E\n N: E\n B: *a\n M: *a\n C: E\n", "\n C: E\n"),
        (" {A: E, B: E}\n", [1], " {A: E, B: E, N: E}\n", " {A: E}\n"),
        (" {A: E, B: E}\n", [0, 1], " {A: E, N: E, B: E, M: E}\n", " {}\n"),
        (" {\n A: E, # a\n B: E,\n}\n", [1], " {\n A: E, # a\n B: E,\n N: E,\n}\n", " {\n A: E, # a\n}\n"),
        (
            "\n A: E\n B: E\nslots:\n- members: {A: {}, B: {}}\n",
            [0],
            "\n A: E\n N: E\n B: E\nslots:\n- members: {A: {}, B: {}}\n",
            "\n B: E\nslots:\n- members: {B: {}}\n",
        ),
    ],
)
def test_yaml_keeps_its_layout(tmp_path, before, rows, duplicated, deleted, newline):
    spawns = opened(write(tmp_path, spelt(f"# é\nspawns:{before}", YAML_WORDS, newline), "mobs.yaml"))
    for make, expected in ((editing.duplicate, duplicated), (editing.delete, deleted)):
        assert text_of(after(make, spawns, *rows)) == spelt(f"# é\nspawns:{expected}", YAML_WORDS, newline)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "spawns:\n A: {at: &home [1, 2, 3]}\n B: {at: *home}\n", "anchor &home"),
        ("a.yaml", "spawns:\n A: &base E\n B: {<<: *base}\n", "anchor &base"),
        ("a.yaml", "spawns: &all\n A: E\nnpcs: *all\n", "anchor &all"),
        ("a.yaml", "spawns:\n A: E\nslots:\n- members:\n    A: {}\n", "no member left"),
        ("a.yaml", "spawns:\n ? A\n : E\n", "plain key"),
        ("a.sql", "I A,(1,'open),B;\n", "INSERT is broken"),
        ("a.sql", "I A;\n", "could not be opened again"),
    ],
)
def test_a_deletion_that_would_harm_the_rest_is_refused(tmp_path, name, text, cause):
    spawns = opened(write(tmp_path, spelt(text, SQL_WORDS if name == "a.sql" else YAML_WORDS, "\n"), name))
    with pytest.raises(InputError, match=cause):
        after(editing.delete, spawns, 0)


def test_a_copy_avoids_the_ids_of_npcs_and_of_rows_that_are_commented_out_and_joins_no_slot(tmp_path):
    write(tmp_path, f"INSERT INTO npc_list (npcid, pos_x, pos_y, pos_z) VALUES ({FREE},1,2,3);", "npc_list.sql")
    path = write(tmp_path, f"-- {inserts(mob(1022))}" + inserts("('17186817',5,'Hare','Hare',7,1,2,10,0,10,0)"))
    text = after(editing.duplicate, opened(tmp_path), 0).texts[path].text
    assert text.endswith(inserts(f"('{FREE - 2}',0,'Hare','Hare',7,1,2,10,0,10,0)"))


def test_copies_of_nm_points_take_the_next_free_numbers(tmp_path):
    points = [f"({ZONE_100 + nm},{number},1,2,3)" for nm, number in ((1, 0), (1, 1), (1, 3), (2, 0))]
    spawns = after(editing.duplicate, opened(write(tmp_path, inserts(*points, table="nm_spawn_points"))), 0, 1, 3)
    assert spawns.detail.tolist() == [0, 2, 1, 4, 3, 0, 1]


@pytest.mark.parametrize("rows", [(0,), (2,), (0, 2)])
@pytest.mark.parametrize("name", ["zone.yaml", "zonelines.sql"])
def test_the_two_ends_of_a_zone_line_are_one_entry(tmp_path, name, rows):
    sql = inserts(*(f"({line},100,1,2,3,230,4,5,6,1,4,0.0)" for line in (812855930, 846410362)), table="zonelines")
    spawns = opened(write(tmp_path, ZONE_YAML if name == "zone.yaml" else sql, name))
    for make, keys in ((editing.duplicate, ["z2s0", "z2s1", "z2s2"]), (editing.delete, ["z2s2"])):
        names = after(make, spawns, *rows).placements.name
        assert [names[row] for row in range(len(names.codes))] == keys * 2
    with pytest.raises(InputError, match="different zones"):
        editing.move(replace(snapshot := snapshot_of(spawns, 2), selection=Selection((0, 2))), snapshot.probe)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (inserts(*map(mob, range(1, 1024))), "no free id in zone 100"),
        (inserts("(7,72,79,1,2,3,200)", table="zonelines"), "no free key like 7"),
    ],
    ids=["ids", "keys"],
)
def test_a_copy_with_no_id_to_take_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        after(editing.duplicate, opened(write(tmp_path, text)), 0)


def test_any_inserted_line_gives_its_row_and_leaves_the_earlier_document_as_it_was(tmp_path):
    spawns = opened(path := write(tmp_path, inserts(mob(1), mob(2))))
    lines = [inserts(mob(7)).strip(), "INSERT INTO zone_settings (zoneid, name) VALUES (100,'Wood');"]
    later, _ = spawns.edited(Edit("Insert", (spawns.texts[path].inserting_after(1, lines),)))
    assert ((later.id - ZONE_100).tolist(), later.zones.title(100)) == ([1, 7, 2], "Wood (100)")
    assert ((spawns.id - ZONE_100).tolist(), spawns.zones.title(100)) == ([1, 2], "zone 100")
