import numpy as np
import pytest

from tests.games.swg import tables
from tests.games.swg.tables import CELL, CHAIR, GAME, HEADER, HOUSE, HOUSE_ROWS, after, codes, opened, row, write

TILE = "moon_6_5.tab"  # Its corner is (2048, 0), so the house of HOUSE_ROWS stands at (2148, 5, 200).


@pytest.mark.parametrize(
    ("extra", "severity", "code", "mended_to"),
    [
        (row(4, 2, CHAIR, 0, (0, 0, 3)), "error", "cell-index-zero", (2151, 5, 200)),
        (row(4, 2, CHAIR, 1, (2150, 6, 205)), "error", "far-from-building", (2150, 6, 205)),
        (row(4, 2, CHAIR, 1, (900, 6, 900)), "error", "far-from-building", None),
        (row(4, 0, CHAIR, 12, (10, 0, 20)), "error", "cell-index-outdoors", (2058, 0, 20)),
        (row(4, 0, CHAIR, 0, (3000, 0, 20)), "error", "outside-area", (3000, 0, 20)),
        (row(4, 0, CHAIR, 0, (-8.5, 0, 20)), "warning", "outside-area", None),
        (row(4, 0, CHAIR, 0, (-500, 0, 20), objvars="isControllerObject|0|1|$|"), "warning", "outside-area", None),
        (row(4, -77, CHAIR, 1), "error", "missing-container", None),
        (row(4, 4, CHAIR, 1), "error", "container-cycle", None),
        (row(3, 0, CHAIR, 0, (1, 1, 1)), "error", "duplicate-id", (2049, 1, 1)),
        (row(1, 0, CHAIR, 0, (1, 1, 1)), "error", "duplicate-id", None),
        (row(0, 0, CHAIR, 0, (1, 1, 1)), "warning", "id-zero", None),
        (row(4, 0, CHAIR, 0, (1, 3090000, 1)), "error", "absurd-height", None),
        (row(4, quat=(-0.165038, 0, 0.696135, 0)), "warning", "quaternion-not-unit", (2048, 0, 0)),
        (row(4, quat=(0.715, 0, 0.715, 0)), "note", "quaternion-not-unit", (2048, 0, 0)),
        (row(4, quat=(1, 0, 0.7, 0)), "warning", "rotation-ignored", None),
        (row(4, 0, CELL, 1), "error", "cell-outside-building", None),
        (row(4, 2, CELL, 2), "error", "cell-outside-building", None),
        (row(4, 1, CHAIR, 1), "warning", "container-not-a-cell", None),
        (row(4, 1, CELL, 2, (1, 0, 0)), "note", "moved-cell", None),
        (row(4, 1, CELL, 1), "warning", "duplicate-cell", None),
        (row(4, 0, "", 0, (1, 1, 1)), "error", "bad-template", None),
        (row(4, 0, "chair", 0, (1, 1, 1)), "error", "bad-template", None),
        (row(4, 0, "object/tangible/chair.tpf", 0, (1, 1, 1)), "error", "bad-template", None),
        (row(4, 0, f"{CHAIR} ", 0, (1, 1, 1)), "error", "bad-template", (2049, 1, 1)),
        (row(4, 0, f" {CHAIR}", 0, (1, 1, 1)), "error", "bad-template", (2049, 1, 1)),
        (row(4, 0, "object/tangible/shared_chair.iff", 0, (1, 1, 1)), "error", "bad-template", (2049, 1, 1)),
        (row(4, 2, CHAIR, 5), "note", "cell-index-differs", (2148, 5, 200)),
    ],
    ids=lambda value: value if isinstance(value, str) and "\t" not in value else "",
)
def test_each_fault_is_named_once_and_a_plain_one_is_mended(tmp_path, extra, severity, code, mended_to):
    scene = opened(write(tmp_path, [*HOUSE_ROWS, extra], TILE))
    (problem,) = scene.problems
    assert (problem.severity, problem.code, problem.line, problem.row) == (severity, code, 6, 3)
    assert (problem.fix is None) == (mended_to is None)
    if problem.fix:
        scene = after(scene, problem.fix)
        assert codes(scene) == []
        assert scene.placements.position[3] == pytest.approx(mended_to, abs=1e-3)


def test_what_real_data_does_as_a_matter_of_course_is_not_reported(tmp_path):
    ordinary = [
        row(-1, at=(2000, 0, 2047)),
        row(-2, at=(5, 0, 5), quat=(0, 0, 0, 0)),
        row(-3, quat=(-0.5, 0.5, 0.5, 0.5)),
        row(-4, template="/Object\\tangible\\Lamp.iff"),
    ]
    write(tmp_path, ordinary, "moon_1_1.tab")
    write(tmp_path, ordinary, "moon_1_2.tab")
    assert codes(opened(tmp_path)) == []


def test_a_cycle_of_two_is_named_as_one(tmp_path):
    assert codes(opened(write(tmp_path, [row(1, 2, CHAIR, 1), row(2, 1, CHAIR, 1)]))) == [
        ("container-cycle", 3),
        ("container-cycle", 4),
    ]


def test_the_contents_of_a_dropped_row_are_fatal_unless_it_is_repeated(tmp_path):
    early = [HOUSE_ROWS[1], HOUSE_ROWS[2], HOUSE_ROWS[0]]
    assert codes(opened(write(tmp_path, early))) == [("missing-container", 3), ("dropped-container", 4)]
    repeated = opened(write(tmp_path, [*early, HOUSE_ROWS[1]]))
    assert ("dropped-repeat", 3) in codes(repeated)
    assert repeated.placements.position[1] == pytest.approx((110, 6, 200))


def test_a_row_apart_from_its_building_is_moved_back(tmp_path):
    scene = opened(write(tmp_path, [*HOUSE_ROWS[:2], row(9), HOUSE_ROWS[2]]))
    assert codes(scene) == [("stray-row", 6)]
    scene = after(scene, scene.problems[0].fix)
    assert scene.assembly.rows.objid.tolist() == [1, 2, 3, 9]


def test_a_row_whose_container_is_in_another_file_is_moved_there(tmp_path):
    write(tmp_path, HOUSE_ROWS[:2], "moon_5_5_ws.tab")
    write(tmp_path, [row(9), HOUSE_ROWS[2]], "moon_5_5.tab")
    scene = opened(tmp_path)
    assert codes(scene) == [("missing-container", 4)]
    scene = after(scene, scene.problems[0].fix)
    assert codes(scene) == []
    assert scene.placements.position[scene.row_with_id(3)] == pytest.approx((110, 6, 200))


def test_the_clients_copy_is_compared_with_the_servers_rows(tmp_path):
    rows = [*HOUSE_ROWS, row(4, at=(1, 0, 1)), row(5, at=(2, 0, 2))]
    house = tables.node(
        1, 0, (103, 5, 204), tables.node(2, 1, (0, 0, 0), tables.node(3, 2, (0, 1, 10))), quat=tables.EAST
    )
    others = tables.node(4, 2, (1, 0, 1)), tables.node(6, 2, (9, 0, 9)), tables.node(7, 2, (-5000, 0, 0))
    (client := tmp_path / "moon.ws").write_bytes(tables.world_snapshot([HOUSE, CELL, CHAIR], house, *others))
    scene = opened(*GAME.locator.combine([write(tmp_path, rows)], client))
    assert sorted((p.code, scene.rows.id_of(p.row)) for p in scene.problems) == [
        ("client-extra", 6),
        ("client-missing", 5),
        ("client-moved", 1),
    ]
    assert "5 m away" in scene.problems[0].message
    scene = after(scene, scene.problems[0].fix)
    assert len(scene.comparison.moved) == 0


def test_an_empty_line_stops_the_server(tmp_path):
    (problem,) = opened(write(tmp_path, [*HOUSE_ROWS, "\n"])).problems
    assert (problem.severity, problem.code, problem.line) == ("error", "empty-line", 6)


@pytest.mark.parametrize(
    ("name", "written"), [("px", "PX"), ("px", '"px"'), ("objvars", "objVars"), ("objid", "ObjId")]
)
def test_a_column_name_must_be_exact(tmp_path, name, written):
    path = write(tmp_path, HOUSE_ROWS, header=HEADER.replace(name, written))
    scene = opened(path)
    assert codes(scene) == [("bad-header", 1)]
    scene = after(scene, scene.problems[0].fix)
    assert (codes(scene), scene.texts[path].text) == ([], HEADER + "".join(HOUSE_ROWS))


def test_a_buildout_needs_its_scripts_column(tmp_path):
    (problem,) = opened(write(tmp_path, HOUSE_ROWS, header=HEADER.replace("scripts", "notes"))).problems
    assert (problem.code, "no column scripts" in problem.message) == ("bad-header", True)


def test_each_kind_of_fault_in_a_row_is_a_problem_of_its_own(tmp_path):
    scene = opened(write(tmp_path, [row(-4000000001, at=("1,5", 0, "2,5"), objvars="foo|0|1")]))
    assert codes(scene) == [("bad-objvars", 3), ("decimal-comma", 3), ("number-too-large", 3)]


@pytest.mark.parametrize(("gap", "count"), [(0.005, 200), (0.007, 0)])
def test_stacking_goes_by_distance_wherever_the_pair_stands(tmp_path, gap, count):
    # The gap is on each axis: 8.7 mm and 12.1 mm in all.
    spots = np.random.default_rng(1).uniform(1, 100, (200, 3))
    rows = [row(-1 - n, at=at) for n, at in enumerate([*spots, *(spots + gap)])]
    # They are one block, pasted twice, and so one note.
    found = [(problem.code, len(problem.fix.splices)) for problem in opened(write(tmp_path, rows)).problems]
    assert found == [("stacked", count)] * bool(count)


def test_things_that_differ_in_name_or_heading_are_not_stacked(tmp_path):
    points = [row(n, objvars=f"pointName|4|p{n}|$|") for n in (1, 2)]
    walls = [row(3, at=(5, 0, 5)), row(4, at=(5, 0, 5), quat=(0, 0, 1, 0)), row(5, at=(5, 0, 5))]
    assert codes(opened(write(tmp_path, points + walls))) == [("stacked", 7)]


@pytest.mark.parametrize(
    ("at", "is_odd"),
    [
        ((105, 1800, 205), True),
        ((95, 700, 195), True),
        ((105, 100, 205), True),
        ((105, 450, 205), False),
        ((290, 700, 200), False),
        ((1500, 1800, 1500), False),
    ],
)
def test_a_row_far_above_all_its_neighbours_is_odd(tmp_path, at, is_odd):
    rows = [row(-1, at=(100, 400, 200)), row(-2, at=(110, 400, 200)), row(-3, at=at)]
    assert codes(opened(write(tmp_path, rows))) == [("odd-height", 5)] * is_odd


@pytest.mark.parametrize("repeated", [[row(77, at=(5, 5, 5))], HOUSE_ROWS], ids=["a prop", "a house with its contents"])
@pytest.mark.parametrize("file", ["moon_5_5.tab", "moon_5_5_ws.tab"])
def test_a_repeat_is_deleted_and_not_given_a_new_id(tmp_path, repeated, file):
    write(tmp_path, [*repeated, row(-9)] if file.endswith("_ws.tab") else [], "moon_5_5.tab")
    path = write(tmp_path, [row(-8, at=(1, 1, 1)), *repeated * (1 if file.endswith("_ws.tab") else 2)], file)
    scene = opened(tmp_path)
    scene = after(scene, scene.problems[0].fix)
    assert codes(scene) == []
    assert scene.texts[path].lines()[3:] == ([] if file.endswith("_ws.tab") else list(repeated))


def test_one_id_on_one_tile_spot_of_two_tiles_is_no_repeat(tmp_path):
    write(tmp_path, [row(77)], "moon_1_1.tab")
    write(tmp_path, [row(77)], "moon_1_2.tab")
    assert [problem.fix.label for problem in opened(tmp_path).problems] == ["Give it a new id"]


def test_a_repeated_building_with_contents_of_its_own_is_not_deleted(tmp_path):
    write(tmp_path, HOUSE_ROWS[:2])
    write(tmp_path, HOUSE_ROWS, "moon_5_5_ws.tab")
    assert [problem.fix for problem in opened(tmp_path).problems] == [None, None]


def test_a_dropped_row_that_its_container_holds_already_is_deleted_and_its_own_objvars_are_named(tmp_path):
    write(tmp_path, HOUSE_ROWS, "moon_5_5_ws.tab")
    write(tmp_path, [row(9), row(-5, 2, CHAIR, 1, (0, 1, 10), objvars="a|0|1|$|")])
    scene = opened(tmp_path)
    (problem,) = scene.problems
    assert "copy its objvars" in problem.message
    scene = after(scene, problem.fix)
    assert (codes(scene), scene.assembly.rows.objid.tolist()) == ([], [9, 1, 2, 3])


def test_the_rows_above_their_building_are_one_cause_with_one_fix(tmp_path):
    path = write(tmp_path, [*HOUSE_ROWS[1:], row(4, 1, CELL, 2), HOUSE_ROWS[0], row(9)])
    scene = opened(path)
    assert {p.cause for p in scene.problems if p.code == "missing-container"} == {"in house, moon_5_5.tab:6"}
    scene = after(scene, scene.problems[0].fix)
    assert (codes(scene), scene.texts[path].lines()[2:]) == ([], [*HOUSE_ROWS, row(4, 1, CELL, 2), row(9)])
