import numpy as np
import pytest

from tests.games.swg.tables import CELL, CHAIR, HEADER, HOUSE_ROWS, after, codes, opened, row, snapshot_of, write
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.swg.editing import commands as editing
from viewer.model import editing as commands
from viewer.rows.selection import Selection


@pytest.fixture
def scene(tmp_path):
    return opened(write(tmp_path, [*HOUSE_ROWS, row(-1, at=("1.20e2", "5.0", 190), quat=(-1, 0, 0, 0))]))


def rows_of(scene):
    (text,) = scene.texts.values()
    return text.lines()[2:]


def move(scene, index, change):
    snapshot = snapshot_of(scene, index)
    return after(scene, commands.move(snapshot, change(snapshot.probe)))


def duplicate(scene, *rows):
    return commands.duplicate(snapshot_of(scene, Selection(rows)))


def delete(scene, *rows):
    return commands.delete(snapshot_of(scene, Selection(rows)))


def test_a_move_keeps_the_text_of_cells_that_did_not_change(scene):
    scene = move(scene, 3, lambda pose: pose.shifted((0, 2.5, 0)))
    assert rows_of(scene)[3] == row(-1, at=("1.20e2", "5.0", 192.5), quat=(-1, 0, 0, 0))


def test_a_yaw_becomes_a_quaternion_relative_to_the_building(scene):
    scene = move(scene, 2, lambda pose: pose.facing(150))
    assert rows_of(scene)[2] == row(3, 2, CHAIR, 1, (0, 1, 10), (0.8660254, 0, 0.5, 0))


def test_a_small_turn_is_not_rounded_to_the_identity(scene):
    scene = move(scene, 3, lambda pose: pose.facing(0.1))
    assert snapshot_of(scene, 3).probe.bearing_deg == pytest.approx(0.1, abs=1e-3)


def test_moving_keeps_a_quaternion_that_is_not_unit(tmp_path):
    scene = opened(write(tmp_path, [row(1, at=(5, 0, 5), quat=(-0.165038, 0.1, 0.696135, 0))]))
    scene = move(scene, 0, lambda pose: pose.shifted((1, 0, 0)))
    assert rows_of(scene) == [row(1, at=(6, 0, 5), quat=(-0.165038, 0.1, 0.696135, 0))]


def test_a_building_carries_its_contents(scene):
    scene = move(scene, 0, lambda pose: pose.shifted((1, 0, 0)).facing(180))
    assert scene.placements.position[2] == pytest.approx((101, 6, 190))
    assert rows_of(scene)[1:3] == list(HOUSE_ROWS[1:])


def test_a_move_across_the_tile_edge_is_flagged(scene):
    scene = move(scene, 3, lambda pose: pose.shifted((-400, 0, 0)))
    assert codes(scene) == [("outside-area", 6)]
    assert "outside moon_5_5" in snapshot_of(scene, 3).inspection.notice


def test_a_row_moved_into_the_next_tile_can_change_files(tmp_path):
    write(tmp_path, [row(-1, at=(-300, 0, 50)), row(-2)], "moon_5_5.tab")
    other = write(tmp_path, [row(-1)], "moon_4_5.tab")
    scene = opened(tmp_path)
    scene = after(scene, scene.problems[0].fix)
    assert (codes(scene), scene.texts[other].lines()[3]) == ([], row(-2, at=(1748, 0, 50)))


def test_duplicate_gives_a_building_and_its_contents_new_ids(scene):
    scene = after(scene, duplicate(scene, 0))
    rows = scene.assembly.rows
    assert (rows.objid.tolist(), rows.container.tolist()) == ([1, 2, 3, -2, -3, -4, -1], [0, 1, 2, 0, -2, -3, 0])


def test_delete_takes_the_contents_too(scene):
    scene = after(scene, delete(scene, 1))
    assert scene.assembly.rows.objid.tolist() == [1, -1]


def test_moving_into_and_out_of_a_cell_keeps_the_world_pose(scene):
    scene = after(scene, editing.move_into(scene, [3], 1))
    assert rows_of(scene)[3] == row(-1, 2, CHAIR, 1, (10, 0, 20), (0.7071068, 0, -0.7071068, 0))
    scene = after(scene, editing.move_outdoors(scene, [2]))
    assert rows_of(scene)[3] == row(3, 0, CHAIR, 0, (110, 6, 200), (0.7071068, 0, 0.7071068, 0))
    assert (codes(scene), scene.assembly.rows.objid.tolist()) == ([], [1, 2, -1, 3])


def test_a_building_cannot_go_into_a_cell(tmp_path):
    scene = opened(write(tmp_path, [*HOUSE_ROWS, row(7, 0, "object/building/hut.iff"), row(8, 7, CELL, 1)]))
    with pytest.raises(InputError, match="fatal"):
        editing.move_into(scene, [3], 1)


def test_new_lines_take_the_files_line_end_even_after_a_last_line_without_one(tmp_path):
    (path := tmp_path / "moon_5_5.tab").write_bytes((HEADER + row(-1)).replace("\n", "\r\n").rstrip().encode())
    scene = opened(path)
    scene = after(scene, duplicate(scene, 0))
    assert scene.texts[path].text == (HEADER + row(-1) + row(-2)).replace("\n", "\r\n").rstrip()


def test_random_edits_match_a_fresh_reading_and_undo_restores_the_bytes(scene, tmp_path):
    (text,) = scene.texts.values()
    original, undoing, random = text.encoded(), [], np.random.default_rng(3)
    edits = [
        lambda i: editing.move(scene, i, scene.placements.position[i] + random.normal(size=3), None),
        lambda i: duplicate(scene, i),
        lambda i: editing.move_outdoors(scene, [i]),
        lambda i: editing.move_into(scene, [i], 1),
    ]
    for _ in range(60):
        try:
            scene, undo = scene.edited(edits[random.integers(4)](int(random.integers(len(scene.placements)))))
        except InputError:
            continue
        undoing.append(undo)
    text.path.write_bytes(scene.texts[text.path].encoded())
    assert len(undoing) > 30
    assert opened(text.path).placements.position == pytest.approx(scene.placements.position)
    for edit in reversed(undoing):
        scene = after(scene, edit)
    assert scene.texts[text.path].encoded() == original


def test_an_edit_leaves_the_scene_before_it_as_it_was(scene):
    move(scene, 0, lambda pose: pose.shifted((1, 0, 0)))
    (sheet,) = scene.assembly.sheets.values()
    assert scene.placements.position[2] == pytest.approx((110, 6, 200))
    assert scene.assembly.rows.position[0].tolist() == sheet.rows.position[0].tolist() == [100, 5, 200]


def test_rows_of_several_files_move_as_one_and_stay_moved_through_another_edit(tmp_path):
    files = [write(tmp_path, [row(-1, at=(5, 0, 5)), row(-2)], name) for name in ("moon_4_5.tab", "moon_5_5.tab")]
    scene = move(opened(tmp_path), Selection((0, 2)), lambda pose: pose.shifted((100, 0, 0)))
    assert [scene.texts[file].lines()[2] for file in files] == [row(-1, at=(105, 0, 5))] * 2
    scene = after(scene, delete(scene, 3))
    assert scene.placements.position[:, 0].tolist() == [-1943, -2048, 105]


def test_copies_of_several_rows_get_ids_of_their_own(scene):
    scene = after(scene, duplicate(scene, 0, 3))
    assert scene.assembly.rows.objid.tolist() == [1, 2, 3, -2, -3, -4, -1, -5]


@pytest.fixture
def instanced(tmp_path):
    areas = ["cave\t0\t0\t1000\t1000\n", "cave\t1000\t0\t2000\t1000\n"]
    write(tmp_path, areas, "areas_moon.tab", "area\tx1\tz1\tx2\tz2\ns\tf\tf\tf\tf\n")
    return opened(write(tmp_path / "moon", [*HOUSE_ROWS, row(-1)], "cave.tab"))


@pytest.mark.parametrize("rows", [(0,), (0, 4), (0, 6)], ids=["one", "in both copies", "with the other's chair"])
def test_a_line_of_a_file_that_is_placed_twice_is_written_once(instanced, rows):
    moved = move(instanced, Selection(rows), lambda pose: pose.shifted((7, 0, 0)))
    assert moved.placements.position[[2, 6], 0] == pytest.approx([117, 1117])
    assert len(rows_of(after(instanced, duplicate(instanced, *rows)))) == 7
    assert rows_of(after(instanced, delete(instanced, *rows))) == [row(-1)]


def test_rows_with_one_id_from_two_files_go_into_a_cell_under_two(tmp_path):
    for name in ("moon_4_5.tab", "moon_5_4.tab"):
        write(tmp_path, [row(-1), row(-9)], name)
    home = write(tmp_path, HOUSE_ROWS)
    scene = opened(tmp_path)
    scene = after(scene, editing.move_into(scene, [0, 2], 5))
    assert [line.split()[:2] for line in scene.texts[home].lines()[5:]] == [["-1", "2"], ["-2", "2"]]


def test_a_last_line_without_an_end_goes_outdoors_and_leaves_no_empty_line(tmp_path):
    scene = opened(write(tmp_path, [*HOUSE_ROWS[:2], HOUSE_ROWS[2].rstrip()]))
    scene = after(scene, editing.move_outdoors(scene, [2]))
    assert (codes(scene), scene.placements.parent.tolist()) == ([], [-1, 0, -1])


def test_a_fix_still_fits_after_a_move_has_made_a_line_above_it_longer(tmp_path):
    scene = opened(write(tmp_path, [row(-1), row(-2, at=("1,5", 0, 9)), row(-3, at=(50, 0, 50)).rstrip()]))
    scene = move(scene, Selection((0, 2)), lambda pose: pose.shifted((123.25, 0, 0)))
    scene = after(scene, Edit("Both", tuple(splice for problem in scene.problems for splice in problem.fix.splices)))
    assert rows_of(scene) == [row(-1, at=(123.25, 0, 0)), row(-2, at=(1.5, 0, 9)), row(-3, at=(173.25, 0, 50))]


def test_moving_a_misread_number_mends_it_and_undo_brings_the_problem_back(tmp_path):
    scene = opened(write(tmp_path, [row(-1, at=("1,5", 0, 9))]))
    moved, undo = scene.edited(editing.move(scene, 0, np.array([4.0, 0, 9]), None))
    assert (codes(moved), codes(after(moved, undo))) == ([], [("decimal-comma", 3)])


def test_a_field_is_written_in_each_row_and_cannot_break_the_table(scene):
    edit = Edit("Set", tuple(scene.writer.set_field(np.array([0, 3]), "scripts", "a.b")))
    assert after(scene, edit).rows.search("a.b").tolist() == [True, False, False, True]
    for name, value in (("scripts", "a\tb"), ("room", "hall")):
        with pytest.raises(InputError, match=name):
            tuple(scene.writer.set_field(np.array([0]), name, value))


def test_what_lies_in_an_inventory_is_not_moved(tmp_path):
    scene = opened(write(tmp_path, [row(1, 0, "object/tangible/inventory/bag.iff"), row(2, 1)]))
    with pytest.raises(InputError, match="inventory"):
        move(scene, 1, lambda pose: pose.shifted((1, 0, 0)))
