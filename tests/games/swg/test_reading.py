import contextlib
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from tests.games.swg import tables
from tests.games.swg.tables import CELL, CHAIR, EAST, GAME, HEADER, HOUSE, HOUSE_ROWS, after, codes, opened, row, write
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.files.store import Store
from viewer.games.registry import frame_tree
from viewer.games.swg.frames import engine_matrix, yaw_of

CLEAN = HEADER + "".join(HOUSE_ROWS)
POSITIONS = [[100, 5, 200], [100, 5, 200], [110, 6, 200]]


def listing(*paths):
    return list(opened(*paths).records(frame_tree(), GAME.coordinates.heading))


def positions(*paths):
    return [record["position"] and np.round(record["position"], 3).tolist() for record in listing(*paths)]


@pytest.mark.parametrize(
    ("quat", "yaw"), [((-0.165038, 0, 0.696135, 0), -82.4), ((0, 0, 0, 0), 0), ((1, 0, 0.7, 0), 0), (EAST, 90)]
)
def test_the_engine_does_not_normalise_and_takes_w_of_1_as_no_turn(quat, yaw):
    assert yaw_of(engine_matrix(quat)) == pytest.approx(yaw, abs=0.05)


def test_the_corner_is_added_by_cell_index_not_by_container(tmp_path):
    rows = [row(1, 0, HOUSE, 0, (1, 0, 2)), row(2, 1, CELL, 1), row(3, 2, CHAIR, 0), row(4, 0, CHAIR, 7, (1, 0, 2))]
    found = positions(write(tmp_path, rows, "moon_6_2_ws.tab"))
    assert found == [[2049, 0, -6142], [2049, 0, -6142], [4097, 0, -12286], [1, 0, 2]]


def test_containers_nest_and_a_cell_may_carry_its_own_pose(tmp_path):
    rows = [
        HOUSE_ROWS[0],
        row(2, 1, CELL, 1, (0, 0, 5), EAST),
        row(3, 2, CHAIR, 1, (0, 0, 10)),
        row(4, 3, CHAIR, 1, (0, 0, 1)),
    ]
    assert positions(write(tmp_path, rows))[1:] == [[105, 5, 200], [105, 5, 190], [105, 5, 189]]


def test_an_inventory_ignores_its_contents_coordinates(tmp_path):
    rows = [
        *HOUSE_ROWS[:2],
        row(3, 2, "object/tangible/inventory/bag.iff", 1, (0, 1, 10)),
        row(4, 3, CHAIR, 1, (900, 9, 9)),
    ]
    scene = opened(write(tmp_path, rows))
    assert scene.placements.position[3] == pytest.approx((110, 6, 200))
    assert "the game ignores the row's (900, 9, 9)" in tables.snapshot_of(scene, 3).inspection.notice
    assert codes(scene) == []


def test_the_older_table_links_by_order(tmp_path):
    def old(line):
        return line.split("\t", 2)[2]

    header = "".join(map(old, HEADER.splitlines(keepends=True)))
    records = listing(write(tmp_path, map(old, [row(9), *HOUSE_ROWS]), header=header))
    assert [record["id"] for record in records] == [None] * 4
    assert records[3]["position"] == pytest.approx([110, 6, 200])


def test_an_areas_table_places_a_file_once_for_each_of_its_rows(tmp_path):
    write(
        tmp_path,
        ["cave\t1000\t0\t1500\t500\n", "cave\t3000\t0\t3500\t500\n"],
        "areas_moon.tab",
        "area\tx1\tz1\tx2\tz2\ns\tf\tf\tf\tf\n",
    )
    write(tmp_path / "moon", [row(-1, at=(5, 6, 7))], "cave.tab")
    assert positions(tmp_path / "moon") == positions(tmp_path / "areas_moon.tab") == [[1005, 6, 7], [3005, 6, 7]]


def test_without_an_area_the_origin_is_said_to_be_unknown_until_it_is_given(tmp_path, cli):
    path = write(tmp_path, HOUSE_ROWS, "party.tab")
    assert "origin is unknown" in cli("list", path)[2]
    scene = opened(path)
    assert codes(scene) == [("unknown-origin", 1)]
    scene = scene.with_corner(1000, -1000)
    assert (codes(scene), scene.caveat) == ([], "")
    assert scene.placements.position[2] == pytest.approx((1110, 6, -800))


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (CLEAN.replace("\n", "\r\n").encode(), []),
        (CLEAN.replace("object/building/house.iff", '"object/building/house.iff"').encode(), []),
        (CLEAN.replace("\t\t$|", "").encode(), []),
        (CLEAN.replace("\t100\t", "\t1e+002 \t").encode(), []),
        (CLEAN.replace("house", "maisoné").encode("cp1252"), []),
        (CLEAN.replace("0.7071068", "0,7071068").encode(), [("decimal-comma", 3)]),
        (CLEAN.rstrip("\n").encode(), [("no-final-newline", 5)]),
        ((CLEAN + "\t\t\t\n").encode(), [("empty-line", 6)]),
        (CLEAN.encode("utf-8-sig"), [("byte-order-mark", 1)]),
        (CLEAN.encode("utf-16"), [("byte-order-mark", 1)]),
        (CLEAN.replace("\n", "\r").encode(), [("bad-line-ends", 1)]),
        (CLEAN.replace("objvars\n", "objvars\t\n").encode(), [("bad-header", 1)]),
        (CLEAN.replace("$|\n", "$|\t\n", 1).encode(), [("too-many-cells", 3)]),
        (CLEAN.replace("$|", "a|0|1|", 1).encode(), []),
        (CLEAN.replace("$|", "a|0|1", 1).encode(), [("bad-objvars", 3)]),
        (CLEAN.replace("$|", "a|int|1|$|", 1).encode(), [("bad-objvars", 3)]),
        (CLEAN.replace("$|", "a|0|1|$| ", 1).encode(), [("bad-objvars", 3)]),
        (CLEAN.replace("\n3\t", "\n010\t").encode(), [("octal-number", 5)]),
        (CLEAN.replace("$|", f"a|4|{'x' * 17000}|$|", 1).encode(), [("cell-too-long", 3)]),
    ],
    ids=lambda value: str(value) if isinstance(value, list) else "",
)
def test_a_resaved_file_reads_like_the_clean_one_and_says_what_the_game_would_do(tmp_path, data, expected):
    (path := tmp_path / "moon_5_5.tab").write_bytes(data)
    assert positions(path) == POSITIONS
    scene = opened(path)
    assert codes(scene) == expected
    if expected and scene.problems[0].fix:
        scene = after(scene, scene.problems[0].fix)
        assert codes(scene) == []


@pytest.mark.parametrize(
    ("cell", "code", "x"),
    [
        ("12abc", "not-a-number", 12),
        ("1_0", "not-a-number", 1),
        ("nan", "not-finite", None),
        ("1e99", "not-finite", None),
    ],
)
def test_a_bad_number_is_an_error_and_the_other_rows_open(tmp_path, cell, code, x):
    path = write(tmp_path, [row(7, at=(cell, 0, 0)), *HOUSE_ROWS])
    assert codes(opened(path)) == [(code, 3)]
    assert positions(path) == [x and [x, 0, 0], *POSITIONS]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tab", b"", "empty"),
        ("a.tab", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.tab", CLEAN.replace("\t", ";").encode(), "tab-separated"),
        ("a.tab", b"name\tage\nAnn\t3\n", "line 2 must give types"),
        ("a.tab", b"planet\twidth\ns\ti\nmoon\t3\n", "places nothing"),
        ("a.tab", CLEAN.replace("\tpy\t", "\theight\t").encode(), "column py is missing"),
        ("a.iff", b"hello there", "does not start with FORM"),
        ("a.iff", tables.form(b"MESH"), "its form is 'MESH'"),
        ("a.ws", tables.world_snapshot([HOUSE], tables.node(1, 0, (1, 2, 3)))[:-9], "cut short"),
        ("a.ws", tables.world_snapshot([HOUSE], tables.node(1, 5, (1, 2, 3))), "outside the list"),
        ("a.sdb", b"a\tb\n", "only building_cells.sdb"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause) as refusal:
        opened(path)
    assert name in str(refusal.value)


def test_one_bad_file_of_a_folder_is_a_problem_and_the_rest_open(tmp_path):
    write(tmp_path, HOUSE_ROWS)
    (tmp_path / "moon_1_1.tab").write_bytes(b"")
    assert (positions(tmp_path), codes(opened(tmp_path))) == (POSITIONS, [("unreadable-file", None)])


def test_nesting_past_the_limit_is_refused_by_name(tmp_path):
    def chain(depth):
        return write(tmp_path, [row(number + 1, number, CHAIR, int(number > 0)) for number in range(depth + 1)])

    assert opened(chain(64)).placements.depth.max() == 64
    with pytest.raises(InputError, match="limit of 64"):
        opened(chain(65))


def compiled_table(count=1):
    names = ["shared_template_crc", "cell_index", "px", "py", "pz", "qw", "qx", "qy", "qz"]
    return tables.form(
        b"DTII",
        tables.form(
            b"0001",
            tables.block(b"COLS", struct.pack("<i", 9) + "\0".join([*names, ""]).encode()),
            tables.block(b"TYPE", b"h\0i\0" + b"f\0" * 7),
            tables.block(b"ROWS", struct.pack("<iii7f", count, 77, 0, 1, 2, 3, 1, 0, 0, 0)),
        ),
    )


def test_a_count_is_checked_against_the_files_length(tmp_path):
    (path := tmp_path / "moon_6_5.iff").write_bytes(compiled_table())
    assert positions(path) == [[2049, 2, 3]]
    path.write_bytes(compiled_table(2**31 - 1))
    with pytest.raises(InputError, match="claims 2,147,483,647"):
        opened(path)


SAMPLES = {
    "moon_5_5.tab": CLEAN.encode(),
    "areas_moon.tab": b"area\tx1\tz1\tx2\tz2\tinternal\ns\tf\tf\tf\tf\tb[0]\ncave\t0\t0\t9\t9\t\n",
    "spawns.tab": b"spawns\troom\tloc_x\tloc_y\tloc_z\tyaw\ns\ts\tf\tf\tf\tf\nrat\thall\t1\t2\t3\t90\n",
    "space.tab": b"strObject\tfltJX\tfltJY\tfltJZ\tfltKX\tfltKY\tfltKZ\tfltPX\tfltPY\tfltPZ\ns"
    + b"\tf" * 9
    + b"\na\t0\t1\t0\t0\t0\t1\t4\t5\t6\n",
    "moon_5_5.iff": compiled_table(),
    "moon.ws": tables.world_snapshot([HOUSE, CELL], tables.node(1, 0, (1, 2, 3), tables.node(2, 1, (0, 0, 0)))),
    "cells.sdb": b"building\tindex\tname\tneighbors\n\nshared_house.iff\t1\thall\t[[0,[1,2,3],[4,5,6]]]\n",
}


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_a_damaged_file_gives_a_result_or_a_message(tmp_path_factory, name, data):
    folder = tmp_path_factory.mktemp("damaged")
    (path := folder / name).write_bytes(data.draw(damaged(SAMPLES[name])))
    with contextlib.suppress(InputError):
        scene = opened(write(folder, HOUSE_ROWS, "moon_5_5_ws.tab"), path)
        assert len(scene.placements) >= 3
        assert tables.snapshot_of(scene, len(scene.placements) - 1).inspection.title


def test_a_corner_that_comes_from_the_files_name_is_said_to(tmp_path):
    table = write(tmp_path / "moon", HOUSE_ROWS)
    assert "corner comes from the file's name" in opened(table).caveat
    write(tmp_path, ["moon_5_5\t0\t0\t2048\t2048\n"], "areas_moon.tab", "area\tx1\tz1\tx2\tz2\ns\tf\tf\tf\tf\n")
    assert opened(table).caveat == ""


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Moon, as of May\n\n" + HEADER, "delete what stands above line 3"),
        (HEADER.replace("server_template_crc", "template"), "the column server_template_crc is missing"),
        ("x1\tz1\tx2\tz2\nf\tf\tf\tf\n", "the column area is missing"),
    ],
)
def test_a_spoilt_header_is_refused_with_its_cause(tmp_path, header, cause):
    with pytest.raises(InputError, match=cause):
        opened(write(tmp_path, HOUSE_ROWS, header=header))


def test_rooms_are_read_as_a_spreadsheet_numbers_them_and_a_file_of_none_is_refused(tmp_path):
    table, names = write(tmp_path, HOUSE_ROWS), "building\tindex\tname\tneighbors\n"
    rooms = write(tmp_path, ["object/building/shared_house.iff\t1.0\thall\t[]\n"], "building_cells.sdb", names)
    assert opened(table, rooms).name_of(1) == "cell 1 hall"
    with pytest.raises(InputError, match="no room"):
        opened(table, write(tmp_path, [], "building_cells.sdb", names))


def test_an_unreadable_areas_table_is_a_problem_and_the_tiles_open_by_their_names(tmp_path):
    write(tmp_path / "moon", HOUSE_ROWS)
    (tmp_path / "areas_moon.tab").write_bytes(b"")
    assert (positions(tmp_path / "moon"), codes(opened(tmp_path / "moon"))) == (POSITIONS, [("unreadable-file", None)])


def test_what_a_listing_leaves_out_is_counted_with_its_reason(tmp_path):
    write(tmp_path, ["moon_5_5\t0\t0\t2048\t2048\n"], "areas_moon.tab", "area\tx1\tz1\tx2\tz2\ns\tf\tf\tf\tf\n")
    folder = write(tmp_path / "moon", HOUSE_ROWS).parent
    assert not opened(folder).left_out
    write(folder, [row(-1), row(-2)], "moon_1_1.tab")
    (folder / "moon_1_2.tab").write_bytes(b"")
    unlisted, unread = opened(folder).left_out
    assert unlisted.startswith("left out 2 rows in files that no area lists")
    assert unread == "left out 1 file that cannot be read: moon_1_2.tab"


def test_a_scene_is_not_named_after_a_rooms_file_that_was_open_first(tmp_path):
    (rooms := tmp_path / "building_cells.sdb").write_bytes(SAMPLES["cells.sdb"])
    scene = opened(*GAME.locator.combine([rooms], write(tmp_path / "downloads", HOUSE_ROWS)))
    assert (scene.name, scene.title) == ("moon", "moon_5_5.tab + building_cells.sdb")


def test_a_scene_folder_that_cannot_be_read_costs_a_checkout_only_that_scene(tmp_path, cli, monkeypatch):
    for name in ("io", "mars", "moon"):
        write(tmp_path / "buildout" / name, [row(-1, 7)], f"{name}_1_1.tab")
    locked, list_folder = tmp_path / "buildout" / "mars", Store.children

    def children(store, folder):
        if folder == locked:
            raise PermissionError(13, "Permission denied", str(folder))
        return list_folder(store, folder)

    monkeypatch.setattr(Store, "children", children)
    status, out, _ = cli("check", tmp_path / "buildout")
    assert (status, out.count("missing-container"), out.count("unreadable-file")) == (1, 2, 1)
    assert f"{locked}: error unreadable-file: cannot be read: Permission denied" in out


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_table_with_a_merge_conflict_is_one_error_and_the_rest_of_the_scene_opens(tmp_path, end):
    conflict = [row(-1), "<<<<<<< HEAD\n", row(-2), "=======\n", row(-3), ">>>>>>> theirs\n"]
    write(tmp_path, [line.replace("\n", end) for line in conflict], "moon_1_1.tab")
    scene = opened(write(tmp_path, HOUSE_ROWS).parent)
    assert (codes(scene), len(scene.placements)) == ([("unreadable-file", 4)], 3)
    assert "merge conflict" in scene.problems[0].message


def test_every_file_of_a_scene_is_watched(tmp_path):
    (client := tmp_path / "moon.ws").write_bytes(tables.world_snapshot([HOUSE], tables.node(1, 0, (0, 0, 0))))
    table = write(tmp_path, HOUSE_ROWS)
    assert set(GAME.load([table, client], Source()).seen) == {table, client}
