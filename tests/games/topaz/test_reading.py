import contextlib
import json
import os

import numpy as np
import pytest
import sqlglot
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from tests.games.topaz.dumps import (
    CREATE,
    GAME,
    LISTED,
    MOBS_YAML,
    REGIONS_YAML,
    ROWS,
    ZONE_YAML,
    codes,
    inserts,
    listed,
    mob,
    moved,
    opened,
    snapshot_of,
    write,
)
from viewer.files import limits
from viewer.files.errors import InputError
from viewer.files.progress import Cancelled, Progress
from viewer.files.source import Source
from viewer.games.topaz.checks.spawns import stacks
from viewer.games.topaz.formats.sql import reader as sql_reader
from viewer.games.topaz.row_table import are_placeholders
from viewer.model import editing

COLUMNS = "(`mobid`, `mobname`, `groupid`, `pos_x`, `pos_y`, `pos_z`, `pos_rot`)"
DUMPS = {
    "plain": CREATE + inserts(*ROWS),
    "no create": inserts(*ROWS),
    "windows": "\ufeff" + (CREATE + inserts(*ROWS)).replace("\n", "\r\n").rstrip(),
    "mysqldump": f"/*!40101 SET NAMES utf8 */;\n{CREATE}LOCK TABLES `mob_spawn_points` WRITE;\n"
    + inserts(",".join(ROWS)),
    "heidisql": f"{CREATE}DELETE FROM `mob_spawn_points`;\nREPLACE INTO `xidb`.`mob_spawn_points` {COLUMNS} VALUES\n\t"
    + ", -- (a note)\n\t".join(ROWS)
    + ";",
    "comments": f"{CREATE}-- {inserts(mob(7))}/* it's off\n{inserts(mob(8))}*/ # x\n"
    + inserts("(1,'a;\\'')", table="mob_pools")
    + inserts(*ROWS).replace("INSERT INTO", "insert ignore into").replace("VALUES (", "values( /* id */ "),
}


@pytest.fixture
def data(reference):
    return reference / "topaz" / "data"


@pytest.mark.parametrize("style", DUMPS)
def test_every_style_of_dump_reads_the_same(tmp_path, style):
    spawns = opened(write(tmp_path, DUMPS[style]))
    assert (listed(spawns), codes(spawns)) == (LISTED, [])


def test_a_column_list_sets_the_order(tmp_path):
    text = CREATE + "INSERT INTO mob_spawn_points (pos_z, pos_y, pos_x, mobid) VALUES (3, 2, 1e1, 17186817);"
    assert listed(opened(write(tmp_path, text))) == [(17186817, "", [10, 2, 3], 0, 100)]


@pytest.mark.parametrize(
    "broken",
    [
        "(17186830,'Open,1,1,2,3,4)",
        "(17186830,'Short',1,1,2,3)",
        "(17186830,'Commas',1,1,5,2,5,3,5,4)",
        "(17186830,'Word',1,north,2,3,4)",
        "(17186830,'Variable',1,@x,2,3,4)",
        "(17186830,'Huge',1,1e999,2,3,4)",
        "(1718683.5,'Fraction',1,1,2,3,4)",
        "(17186830,'Unclosed',1,1,2,3,4",
    ],
)
@pytest.mark.parametrize("join", [";\nINSERT INTO mob_spawn_points VALUES ", ",\n  "])
def test_a_broken_row_is_a_problem_on_its_line_and_the_rest_loads(tmp_path, broken, join):
    spawns = opened(write(tmp_path, CREATE + inserts(join.join([ROWS[0], broken, *ROWS[1:]]))))
    assert (listed(spawns), codes(spawns)) == (LISTED, [("broken-row", 10)])


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("UPDATE mob_spawn_points SET pos_x = 3;\n", "not-applied"),
        ("INSERT INTO mob_spawn_points SELECT * FROM other;\n", "broken-row"),
        (f"INSRT INTO mob_spawn_points VALUES {mob(9)};\n", "broken-row"),
        ("INSERT INTO mob_spawn_points (mobid, pos_x) VALUES (17186830, 3);\n", "unknown-layout"),
    ],
)
def test_no_statement_about_the_table_is_passed_over_in_silence(tmp_path, extra, code):
    spawns = opened(write(tmp_path, CREATE + extra + inserts(*ROWS)))
    assert (listed(spawns), codes(spawns)) == (LISTED, [(code, 9)])


def test_a_lost_semicolon_or_an_unclosed_comment_is_reported(tmp_path):
    spawns = opened(write(tmp_path, CREATE + inserts(*ROWS).replace("64);", "64)") + "/* off\n" + inserts(mob(9))))
    assert (listed(spawns), codes(spawns)) == (LISTED, [("broken-statement", 9), ("broken-statement", 12)])


@pytest.mark.parametrize("name", ["_binary 0x446F6F72", "_binary 'Door'", "UNHEX('446F6F72')"])
def test_binary_columns_and_flags_read_as_tools_and_people_write_them(tmp_path, name):
    row = f"(17187500,{name},'',7,1.5,2.5,3.5,@A | @B,40,40,9,0,0,0,3,_binary 0x0200,0,NULL,1)"
    spawns = opened(write(tmp_path, f"INSERT INTO `npc_list` VALUES {row};"))
    assert (listed(spawns), codes(spawns)) == ([(17187500, "Door", [1.5, 2.5, 3.5], 7, 100)], [])


def test_decimal_commas_do_not_pass_for_a_longer_layout(tmp_path):
    spawns = opened(write(tmp_path, inserts("(17186817,'Hare','Hare',1,10,5,2,5,30,25,64)")))
    assert (listed(spawns), codes(spawns)) == ([], [("broken-row", 1)])


def test_the_real_tables_have_the_expected_counts(data):
    for name, expected in json.loads((data / "expected_counts.json").read_text()).items():
        if name.endswith(("transport.sql", "zone_settings.sql")):
            continue
        spawns = opened(data / name)
        found = {"rows": len(spawns.listed_rows), "at_1_1_1": are_placeholders(spawns.written).sum()}
        found |= dict.fromkeys(("spawns", "npcs", "zonelines"), found["rows"])
        if name.endswith(".sql"):
            zones, counts = np.unique(spawns.zone, return_counts=True)
            stacked = stacks(spawns)
            found |= {
                "zones": len(zones),
                "rows_per_zone": dict(zip(map(str, zones), counts, strict=True)),
                "at_0_0_0": (~spawns.placements.placed).sum(),
                "stack_groups": len(stacked),
                "stack_rows": sum(map(len, stacked)),
            }
        shared = found.keys() & expected.keys()
        assert shared
        assert {key: found[key] for key in shared} == {key: expected[key] for key in shared}, name
        errors = [spawns.id[problem.row] for problem in spawns.problems if problem.severity == "error"]
        assert errors == {"darkstar-2012": [175309825], "darkstar-2014": [17735870]}.get(name.split("/")[0], [])


def test_zone_1_is_the_same_in_every_layout(data):
    mobs = listed(opened(data / "lsb-2026-yaml/phanauet_channel/mobs.yaml"))
    assert mobs[7] == (16781320, "Giant_Pugil", [0.015, -3.07, 13.997], 191, 1)
    assert all(listed(opened(data / layout)) == mobs for layout in ("topaz-8col", "lsb-9col", "lsb-11col"))
    assert listed(opened(data / "lsb-2026-yaml/phanauet_channel/npcs.yaml")) == listed(opened(data / "lsb-19col"))


def test_awkward_real_rows_read_as_sqlglot_reads_them(data, tmp_path):
    lines = (data / "darkstar-2014/npc_list.sql").read_text().split("\n")
    text = "\n".join(line for line in lines if line.startswith("INSERT") and "\\" in line)
    rows = [insert.expression.expressions[0].expressions for insert in sqlglot.parse(text, "mysql")]
    spawns = opened(write(tmp_path, text, "npc_list.sql"))
    assert len(rows) == 142
    assert [record[:2] for record in listed(spawns)] == [(int(row[0].name), row[1].name) for row in rows]
    assert spawns.written.tolist() == [[float(value.sql().strip("'")) for value in row[4:7]] for row in rows]


def test_a_checkout_opens_whole_with_its_zone_names(tmp_path):
    write(tmp_path, CREATE + inserts(mob(40)), "sql/mob_spawn_points.sql")
    write(tmp_path, "not read at all", "sql/mob_pools.sql")
    write(tmp_path, "INSERT INTO zone_settings (zoneid, name) VALUES (100,'West_Wood');", "sql/zone_settings.sql")
    write(tmp_path, "values:\n  odd_name: 100\n  far_town: 230\n", "data/enums/zone.yaml")
    for name, text in (("mobs", MOBS_YAML), ("regions", REGIONS_YAML), ("zone", ZONE_YAML), ("npcs", "npcs: [")):
        write(tmp_path, text, f"data/zones/odd_name/{name}.yaml")
    spawns = opened(tmp_path)
    assert [spawns.zones.title(zone) for zone in spawns.zone_numbers] == ["West Wood (100)", "far town (230)"]
    assert listed(spawns)[2:] == [
        (17186818, "Orc", [-4, 0, 8], 0, 100),
        (17186819, "Bat", [5, 6, 7], 0, 100),
        (17186820, "Moth", None, None, 100),
        (17186821, "Guard", None, None, 100),
        (812855930, "z2s0", [4, 5, 6], 63, 230),
        (846410362, "z2s2", [4, 5, 16], 192, 230),
    ]
    assert [len(ring) for ring in spawns.rows.shapes[spawns.regions.of_spawn(4)[0]].rings] == [4, 4]
    assert spawns.rows.shapes[5].closed
    assert codes(spawns) == [("unreadable-file", 1), ("step-short", 2)]
    assert opened(tmp_path / "data/zones/odd_name/mobs.yaml").zones.title(100) == "West Wood (100)"


def test_tables_of_one_folder_open_together_and_other_copies_do_not(tmp_path):
    mobs, npcs, names = (tmp_path / f"{name}.sql" for name in ("mob_spawn_points", "npc_list", "x/zone_settings"))
    assert GAME.locator.combine([mobs, names], npcs) == [mobs, names, npcs]
    assert GAME.locator.combine([tmp_path], names) == [tmp_path, names]
    assert GAME.locator.combine([mobs], other := tmp_path / "old" / mobs.name) == [other]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("shop.sql", "CREATE TABLE shop (id int);", "holds no mob_spawn_points"),
        ("npc_list.sql", "INSERT INTO npc_list VALUES ('" + "\x01\x02" * 99, "--hex-blob"),
        ("compose.yaml", "services: {}", "holds no mob_spawn_points"),
        ("mobs.yaml", "spawns:\n\t1: {}", r":2: this is not valid YAML.*\\t1"),
        ("mobs.yaml", "[" * 100, "64 deep"),
        ("mobs.sql", inserts("(") * 20_000, "over 10,000 parts"),
    ],
    ids=range(6),
)
def test_a_foreign_or_hopeless_file_is_refused_by_name(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        opened(write(tmp_path, text, name))


SAMPLES = {"a.sql": DUMPS["heidisql"], "b.sql": DUMPS["comments"], "a.yaml": MOBS_YAML + REGIONS_YAML + ZONE_YAML}


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_a_damaged_file_gives_a_result_or_a_message(scratch, name, data):
    (path := scratch / name).write_bytes(data.draw(damaged(SAMPLES[name].encode())))
    with contextlib.suppress(InputError):
        spawns = opened(path)
        assert all(problem.line for problem in spawns.problems)
        json.dumps(listed(spawns), allow_nan=False)
        for row in range(len(spawns.placements)):
            snapshot = snapshot_of(spawns, row)
            assert snapshot.inspection.title
            assert GAME.inspector.copies(snapshot)
            if spawns.placements.is_placed(row):
                assert moved(spawns, row, 3, -5, 4, 77)[0].written[row].tolist() == [3, -5, 4]
            for make, sign in ((editing.duplicate, 1), (editing.delete, -1)):
                with contextlib.suppress(InputError):
                    assert len(spawns.edited(make(snapshot))[0].all_rows) == len(spawns.all_rows) + sign


@pytest.mark.parametrize(
    "last", [inserts(ROWS[2]), inserts(f"{mob(7, x=7)},{mob(8)}"), inserts("(1,'a')", table="mob_pools")]
)
def test_a_dump_cut_anywhere_in_a_statement_says_so(tmp_path, last):
    for length in range(1, len(last) - 1):
        problems = opened(write(tmp_path, CREATE + inserts(ROWS[0]) + last[:length])).problems
        worst = "warning" if last[length - 1] == ")" else "error"
        assert [(each.severity, "cut short" in each.message) for each in problems] == [(worst, True)], last[:length]


def test_rows_that_are_left_out_are_counted_by_reason(tmp_path):
    text = inserts(mob(1), "(17186830,'Short',1)", "(17186831,'It's',1,1,2,3,4)")
    text += "INSERT INTO mob_spawn_points (mobid) VALUES (1),(2),(3);\nINSERT INTO `mob_"
    assert [line.replace(f"{tmp_path.name}/", "") for line in opened(write(tmp_path, text, "a.sql")).left_out] == [
        "2 rows of a.sql left out: not readable as written",
        "any rows of a.sql left out: the file is cut short",
        "3 rows of a.sql left out: no id or position column",
    ]


@pytest.mark.parametrize("text", ["", "-- MySQL dump\n", "\x01\x02" * 99])
def test_a_table_of_a_checkout_that_cannot_be_read_is_one_error_and_the_rest_opens(tmp_path, text):
    write(tmp_path, inserts(*ROWS), "sql/mob_spawn_points.sql")
    write(tmp_path, text, "sql/npc_list.sql")
    spawns = opened(tmp_path)
    assert (listed(spawns), codes(spawns)) == (LISTED, [("unreadable-file", None)])


@pytest.mark.parametrize(
    ("name", "text"), [("sql/npc_list.sql", inserts(mob(9))), ("data/zones/a/mobs.yaml", MOBS_YAML)]
)
def test_a_file_in_the_middle_of_a_merge_is_one_error_and_the_rest_opens(tmp_path, name, text):
    write(tmp_path, inserts(*ROWS), "sql/mob_spawn_points.sql")
    path = write(tmp_path, f"\n<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n", name)
    spawns = opened(tmp_path)
    assert (listed(spawns), codes(spawns), spawns.problems[0].file) == (LISTED, [("unreadable-file", 2)], path)
    assert "merge conflict" in spawns.problems[0].message


def test_a_zone_folder_that_may_not_be_read_is_one_error_and_the_rest_opens(tmp_path, monkeypatch):
    write(tmp_path, inserts(*ROWS), "sql/mob_spawn_points.sql")
    closed = write(tmp_path, MOBS_YAML, "data/zones/wood/mobs.yaml").parent
    write(closed, REGIONS_YAML, "regions.yaml")

    def listdir(path, real=os.listdir):
        if path == closed:
            raise PermissionError
        return real(path)

    # File modes would stop neither root nor Windows.
    monkeypatch.setattr(os, "listdir", listdir)
    spawns = opened(tmp_path)
    assert (listed(spawns), codes(spawns), spawns.problems[0].file) == (LISTED, [("unreadable-file", None)], closed)
    assert "permission denied" in spawns.problems[0].message


@pytest.mark.parametrize("join", [",", ";\nINSERT INTO `xidb`.`audit` VALUES "])
def test_only_the_placement_tables_count_towards_the_limit(tmp_path, monkeypatch, join):
    for module in (limits, sql_reader):
        monkeypatch.setattr(module, "MAX_PLACEMENTS", 20_000)
    others = inserts(join.join(["(1,'a')"] * 30_000), table="audit")
    assert listed(opened(write(tmp_path, inserts(ROWS[0]) + others + inserts(*ROWS[1:])))) == LISTED
    with pytest.raises(InputError, match="over the limit"):
        opened(write(tmp_path, others + others.replace("audit", "npc_list")))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sql", inserts(*map(mob, range(10_000)))),
        ("a.sql", inserts(mob(1)) + inserts(",".join(["(1,'a')"] * 80_000), table="audit")),
        ("mobs.yaml", "spawns:\n" + "  17186817: {at: [1, 2, 3]}\n" * 3000),
    ],
    ids=range(3),
)
def test_a_long_read_can_be_cancelled_in_its_middle(tmp_path, name, text):
    class Impatient(Progress):
        def report(self, fraction, doing):
            self.cancelled = 0.25 < fraction < 0.75
            super().report(fraction, doing)

    with pytest.raises(Cancelled):
        GAME.open([write(tmp_path, text, name)], Source(Impatient()))
