import pytest

from tests.games.swg import tables
from tests.games.swg.tables import CELL, CHAIR, GAME, HOUSE, HOUSE_ROWS, codes, opened, row, write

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
        (row(4, quat=(-0.165038, 0, 0.696135, 0)), "warning", "quaternion-not-unit", None),
        (row(4, quat=(1, 0, 0.7, 0)), "warning", "rotation-ignored", None),
        (row(4, 0, CELL, 1), "error", "cell-outside-building", None),
        (row(4, 2, CELL, 2), "error", "cell-outside-building", None),
        (row(4, 1, CHAIR, 1), "warning", "container-not-a-cell", None),
        (row(4, 1, CELL, 2, (1, 0, 0)), "note", "moved-cell", None),
        (row(4, 2, CHAIR, 5), "note", "cell-index-differs", None),
        (row(4, 2, CHAIR, 1, (0, 1, 10.001)), "note", "stacked", None),
    ],
    ids=lambda value: value if isinstance(value, str) and "\t" not in value else "",
)
def test_each_fault_is_named_once_and_a_plain_one_is_mended(tmp_path, extra, severity, code, mended_to):
    scene = opened(write(tmp_path, [*HOUSE_ROWS, extra], TILE))
    (problem,) = scene.problems
    assert (problem.severity, problem.code, problem.line, problem.row) == (severity, code, 6, 3)
    assert (problem.fix is None) == (mended_to is None)
    if problem.fix:
        scene.apply(problem.fix)
        assert codes(scene) == []
        assert scene.placements.position[3] == pytest.approx(mended_to, abs=1e-3)


def test_what_real_data_does_as_a_matter_of_course_is_not_reported(tmp_path):
    ordinary = [
        row(-1, at=(2000, 0, 2047)),
        row(-2, at=(5, 0, 5), quat=(0, 0, 0, 0)),
        row(-3, quat=(-0.5, 0.5, 0.5, 0.5)),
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
    scene.apply(scene.problems[0].fix)
    assert scene.assembly.rows.objid.tolist() == [1, 2, 3, 9]


def test_a_row_whose_container_is_in_another_file_is_moved_there(tmp_path):
    write(tmp_path, HOUSE_ROWS[:2], "moon_5_5_ws.tab")
    write(tmp_path, [row(9), HOUSE_ROWS[2]], "moon_5_5.tab")
    scene = opened(tmp_path)
    assert codes(scene) == [("missing-container", 4)]
    scene.apply(scene.problems[0].fix)
    assert codes(scene) == []
    assert scene.placements.position[scene.row_with_id(3)] == pytest.approx((110, 6, 200))


def test_the_clients_copy_is_compared_with_the_servers_rows(tmp_path):
    rows = [*HOUSE_ROWS, row(4, at=(1, 0, 1)), row(5, at=(2, 0, 2))]
    house = tables.node(
        1, 0, (103, 5, 204), tables.node(2, 1, (0, 0, 0), tables.node(3, 2, (0, 1, 10))), quat=tables.EAST
    )
    others = tables.node(4, 2, (1, 0, 1)), tables.node(6, 2, (9, 0, 9)), tables.node(7, 2, (-5000, 0, 0))
    (client := tmp_path / "moon.ws").write_bytes(tables.world_snapshot([HOUSE, CELL, CHAIR], house, *others))
    scene = opened(*GAME.combine([write(tmp_path, rows)], client))
    assert sorted((p.code, scene.row_id(p.row)) for p in scene.problems) == [
        ("client-extra", 6),
        ("client-missing", 5),
        ("client-moved", 1),
    ]
    assert "5 m away" in scene.problems[0].message
    scene.apply(scene.problems[0].fix)
    assert len(scene.comparison.moved) == 0
