import numpy as np
import pytest

from tests.games.swg.tables import CELL, CHAIR, GAME, HEADER, HOUSE_ROWS, codes, opened, row, snapshot_of, write
from viewer.files.errors import InputError
from viewer.games.swg import editing


@pytest.fixture
def scene(tmp_path):
    return opened(write(tmp_path, [*HOUSE_ROWS, row(-1, at=("1.20e2", "5.0", 190), quat=(-1, 0, 0, 0))]))


def rows_of(scene):
    (text,) = scene.texts.values()
    return text.lines[2:]


def move(scene, index, change):
    snapshot = snapshot_of(scene, index)
    return scene.apply(GAME.move(snapshot, index, change(snapshot.probe)))


def test_a_move_keeps_the_text_of_cells_that_did_not_change(scene):
    move(scene, 3, lambda pose: pose.shifted((0, 2.5, 0)))
    assert rows_of(scene)[3] == row(-1, at=("1.20e2", "5.0", 192.5), quat=(-1, 0, 0, 0))


def test_a_yaw_becomes_a_quaternion_relative_to_the_building(scene):
    move(scene, 2, lambda pose: pose.facing(150))
    assert rows_of(scene)[2] == row(3, 2, CHAIR, 1, (0, 1, 10), (0.8660254, 0, 0.5, 0))


def test_a_small_turn_is_not_rounded_to_the_identity(scene):
    move(scene, 3, lambda pose: pose.facing(0.1))
    assert GAME.pose_of(snapshot_of(scene), 3).bearing_deg == pytest.approx(0.1, abs=1e-3)


def test_moving_keeps_a_quaternion_that_is_not_unit(tmp_path):
    scene = opened(write(tmp_path, [row(1, at=(5, 0, 5), quat=(-0.165038, 0.1, 0.696135, 0))]))
    move(scene, 0, lambda pose: pose.shifted((1, 0, 0)))
    assert rows_of(scene) == [row(1, at=(6, 0, 5), quat=(-0.165038, 0.1, 0.696135, 0))]


def test_a_building_carries_its_contents_and_nothing_else_is_resolved_again(scene):
    move(scene, 0, lambda pose: pose.shifted((1, 0, 0)).facing(180))
    assert scene.moved.tolist() == [0, 1, 2]
    assert scene.placements.position[2] == pytest.approx((101, 6, 190))
    assert rows_of(scene)[1:3] == list(HOUSE_ROWS[1:])


def test_a_move_across_the_tile_edge_is_flagged(scene):
    move(scene, 3, lambda pose: pose.shifted((-400, 0, 0)))
    assert codes(scene) == [("outside-area", 6)]
    assert "outside moon_5_5" in snapshot_of(scene, 3).inspection.notice


def test_a_row_moved_into_the_next_tile_can_change_files(tmp_path):
    write(tmp_path, [row(-1, at=(-300, 0, 50)), row(-2)], "moon_5_5.tab")
    other = write(tmp_path, [row(-1)], "moon_4_5.tab")
    scene = opened(tmp_path)
    scene.apply(scene.problems[0].fix)
    assert (codes(scene), scene.texts[other].lines[3]) == ([], row(-2, at=(1748, 0, 50)))


def test_duplicate_gives_a_building_and_its_contents_new_ids(scene):
    scene.apply(editing.duplicate(scene, 0))
    rows = scene.assembly.rows
    assert (rows.objid.tolist(), rows.container.tolist()) == ([1, 2, 3, -2, -3, -4, -1], [0, 1, 2, 0, -2, -3, 0])


def test_delete_takes_the_contents_too(scene):
    scene.apply(editing.delete(scene, 1))
    assert scene.assembly.rows.objid.tolist() == [1, -1]


def test_moving_into_and_out_of_a_cell_keeps_the_world_pose(scene):
    scene.apply(edit := editing.move_into(scene, 3, 1))
    assert rows_of(scene)[edit.focus[1] - 3] == row(-1, 2, CHAIR, 1, (10, 0, 20), (0.7071068, 0, -0.7071068, 0))
    scene.apply(edit := editing.move_outdoors(scene, 2))
    assert rows_of(scene)[edit.focus[1] - 3] == row(3, 0, CHAIR, 0, (110, 6, 200), (0.7071068, 0, 0.7071068, 0))
    assert (codes(scene), scene.assembly.rows.objid.tolist()) == ([], [1, 2, -1, 3])


def test_a_building_cannot_go_into_a_cell(tmp_path):
    scene = opened(write(tmp_path, [*HOUSE_ROWS, row(7, 0, "object/building/hut.iff"), row(8, 7, CELL, 1)]))
    with pytest.raises(InputError, match="fatal"):
        editing.move_into(scene, 3, 1)


def test_new_lines_take_the_files_line_end_even_after_a_last_line_without_one(tmp_path):
    (path := tmp_path / "moon_5_5.tab").write_bytes((HEADER + row(-1)).replace("\n", "\r\n").rstrip().encode())
    scene = opened(path)
    scene.apply(editing.duplicate(scene, 0))
    assert scene.texts[path].text == (HEADER + row(-1) + row(-2)).replace("\n", "\r\n")


def test_random_edits_match_a_fresh_reading_and_undo_restores_the_bytes(scene, tmp_path):
    (text,) = scene.texts.values()
    original, undoing, random = text.encoded(), [], np.random.default_rng(3)
    edits = [
        lambda i: editing.move(scene, i, scene.placements.position[i] + random.normal(size=3), None),
        lambda i: editing.duplicate(scene, i),
        lambda i: editing.move_outdoors(scene, i),
        lambda i: editing.move_into(scene, i, 1),
    ]
    for _ in range(60):
        try:
            undoing.append(scene.apply(edits[random.integers(4)](int(random.integers(len(scene.placements))))))
        except InputError:
            continue
    text.save()
    assert len(undoing) > 30
    assert opened(text.path).placements.position == pytest.approx(scene.placements.position)
    for edit in reversed(undoing):
        scene.apply(edit)
    assert text.encoded() == original
