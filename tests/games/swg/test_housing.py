"""The probe and moved rows take the rooms that they are in."""

from dataclasses import replace

import numpy as np
import pytest

from tests.games.swg.checkout import INN, INN_LAYOUT, in_inn, scene_with
from tests.games.swg.tables import CHAIR, GAME, HOUSE_ROWS, after, codes, opened, row, snapshot_of, write
from viewer.games.surroundings import at_this_spot
from viewer.games.swg.editing.commands import cells_near
from viewer.games.swg.frames import WORLD
from viewer.games.swg.housing import support_of
from viewer.model import editing
from viewer.rows.selection import Selection

IN_BAR, OUTDOORS, IN_CAVE = row(9, 2, CHAIR, 1, (7, 1.5, 5)), row(9, at=(50, 5.5, 50)), row(9, 5, CHAIR, 1, (9, -20, 9))


def compass(point):
    return WORLD.link.inverse().points(np.array(point, float))


def clicked(snapshot, point):
    return replace(snapshot, probe=snapshot.probe.at(snapshot.landed(compass(point))))


def labels(snapshot):
    return [snapshot.tree[name].label for name in snapshot.inspection.frames]


def dragged(scene, objid, point, others=()):
    snapshot = snapshot_of(scene, Selection(tuple(scene.row_with_id(each) for each in (*others, objid))))
    end = snapshot.support.walked(snapshot.probe.position, snapshot.probe.over(compass(point)).position)
    return after(scene, editing.move(snapshot, snapshot.probe.at(end), rehouses=True))


def written(scene, objid):
    """The container, cell_index and position on a row's line."""
    cells = scene.line_of(scene.row_with_id(objid)).split("\t")
    return pytest.approx([float(cells[index]) for index in (1, 3, 4, 5, 6)], abs=1e-3)


@pytest.mark.parametrize("selection", [None, 0, 1, 3])
def test_a_click_in_a_room_has_its_frames_and_is_ready_to_paste(tmp_path, selection):
    snapshot = clicked(snapshot_of(scene_with(tmp_path), selection), in_inn(15, 99, 5))
    assert labels(snapshot) == ["cell 2", "building", "tile 5_5", "world"]
    copies = GAME.inspector.copies(snapshot)
    cells = copies[".tab row, for cell 2"].split("\t")
    assert [cells[1], *cells[3:7]] == ["3", "2", "15", "1", "5"]
    assert ", 60, 15, 1, 5, " in copies["spawnMobile"]
    assert copies["spawnMobile"].endswith(", 3)")


def test_a_click_outside_leaves_the_selected_rows_cell(tmp_path):
    snapshot = clicked(snapshot_of(scene_with(tmp_path, IN_BAR), 3), (90, 0, 190))
    assert labels(snapshot) == ["tile 5_5", "world"]
    assert GAME.inspector.copies(snapshot)[".tab row, for tile 5_5"].split("\t")[3:7] == ["0", "90", "5", "190"]


def test_a_room_with_no_cell_row_is_given_in_the_buildings_frame(tmp_path):
    snapshot = snapshot_of(scene_with(tmp_path))
    snapshot = replace(snapshot, probe=snapshot.probe.at(compass(in_inn(15, 6, 5))))
    assert labels(snapshot)[0] == "building"
    assert GAME.inspector.copies(snapshot)["spawnMobile"].endswith("15, 6, 5, -90, cellId)")


def test_the_cursor_reads_out_the_room_that_it_is_over(tmp_path):
    readout = GAME.inspector.readout(snapshot_of(scene_with(tmp_path)), compass(in_inn(15, 1, 5)))
    assert readout.endswith("building x 15.00, z 5.00 | cell 2 x 15.00, z 5.00")


def test_a_waypoint_with_no_height_lands(tmp_path):
    (reading,) = GAME.go_to.read_text(snapshot_of(scene_with(tmp_path)), "/waypoint 105 185")
    assert reading.pose.position == pytest.approx(compass(in_inn(15, 1, 5)))


@pytest.mark.parametrize(
    ("line", "to", "expected"),
    [
        (IN_BAR, in_inn(15, 0, 5), [3, 2, 15, 1.5, 5]),
        (IN_BAR, in_inn(8, 0, 8), [2, 1, 8, 1.5, 8]),
        (IN_BAR, in_inn(3, 0, 3), [2, 1, 3, 1.5, 3]),
        (IN_BAR, (520, 0, 500), [0, 0, 520, 45.5, 500]),
        (OUTDOORS, in_inn(15, 0, 5), [3, 2, 15, 1.5, 5]),
        (OUTDOORS, (310, 0, 310), [0, 0, 310, 5.5, 310]),
        (row(9, at=(50, 9, 50)), in_inn(5, 0, 5), [0, 0, 105, 10, 195]),
        (IN_CAVE, (299, 0, 310), [5, 1, -1, -20, 10]),
        (row(9, 2, CHAIR, 1, (10.2, 3, 2)), in_inn(10.2, 0, 3), [2, 1, 10.2, 3, 3]),
        (row(9, 3, CHAIR, 2, (15, 6, 5)), in_inn(17, 0, 5), [3, 2, 17, 6, 5]),
    ],
    ids=["next room", "same room", "counter", "out", "in", "over a cave", "roof", "rock", "wall", "hanging"],
)
def test_a_drag_takes_the_room_that_it_ends_in(tmp_path, line, to, expected):
    scene = scene_with(tmp_path, line)
    moved = dragged(scene, 9, to)
    assert written(moved, 9) == expected
    assert {code for code, _ in codes(moved)} <= {code for code, _ in codes(scene)}


def test_a_drag_into_a_room_with_no_cell_row_writes_one(tmp_path):
    moved = dragged(scene_with(tmp_path, row(9, 3, CHAIR, 2, (15, 6, 5))), 9, in_inn(23, 0, 5))
    assert (written(moved, -1), written(moved, 9), codes(moved)) == ([1, 3, 0, 0, 0], [-1, 3, 23, 6, 5], [])


@pytest.mark.parametrize("line", [row(9, 3, CHAIR, 2, (15, 1.5, 5)), OUTDOORS], ids=["next room", "outdoors"])
def test_a_drag_onto_a_counter_takes_the_room_around_it(tmp_path, line):
    moved = dragged(scene_with(tmp_path, line), 9, in_inn(3, 0, 3))
    assert written(moved, 9) == [2, 1, 3, 1.5, 3]


@pytest.mark.parametrize("template", [INN, "object/building/rock.iff"])
def test_a_structure_stands_on_the_land_under_another_buildings_floor(tmp_path, template):
    scene = scene_with(tmp_path, row(9, 0, template, 0, in_inn(5, 1, 5)))
    support = support_of(scene, np.array([scene.row_with_id(9)]))
    assert support.under(np.array([in_inn(5, 1, 5)], float))[0] == pytest.approx([5])


def test_a_building_with_no_layout_says_so_and_so_do_its_rows(tmp_path):
    scene = scene_with(tmp_path, IN_BAR, changes={INN_LAYOUT: None})
    notices = [snapshot_of(scene, scene.row_with_id(objid)).inspection.notice for objid in (1, 2, 9, 4)]
    assert ["layout was not found" in notice for notice in notices] == [True, True, True, False]
    assert "layout" not in snapshot_of(replace(scene, ground=None), 0).inspection.notice


def test_rows_that_are_dragged_together_each_take_their_own_room(tmp_path):
    rows = (row(objid, at=(55, 5, 45 - 10 * index)) for index, objid in enumerate((7, 8, 9)))
    moved = dragged(scene_with(tmp_path, *rows), 7, in_inn(5, 0, 5), others=(8, 9))
    assert [written(moved, objid) for objid in (7, 8, 9)] == [[2, 1, 5, 1, 5], [3, 2, 15, 1, 5], [0, 0, 105, 6, 175]]
    assert codes(moved) == []


def test_a_building_does_not_stand_on_its_own_floors(tmp_path):
    moved = dragged(scene_with(tmp_path), 1, in_inn(5, 0, 5))
    assert written(moved, 1) == [0, 0, 105, 5, 195]


def test_the_room_that_a_row_stands_in_is_offered_first(tmp_path):
    scene = scene_with(tmp_path, row(9, at=in_inn(15, 1, 5)))
    assert cells_near(scene, scene.row_with_id(9))[:2] == [2, 1]


def test_at_this_spot_is_one_section_with_or_without_ground(tmp_path):
    bare = clicked(snapshot_of(opened(write(tmp_path, HOUSE_ROWS))), (140, 0, 200))
    assert at_this_spot(bare).rows == (
        ("files", "moon_5_5.tab"),
        ("30 m", "chair, moon_5_5.tab:5"),
        ("40 m", "house, moon_5_5.tab:3"),
    )
    grounded = clicked(snapshot_of(scene_with(tmp_path / "checkout", IN_BAR)), (135, 0, 193))
    assert at_this_spot(grounded).rows[:3] == (
        ("files", "moon_5_5.tab"),
        ("y 6.50", "chair, moon_5_5.tab:6, 30 m away"),
        ("y 5.00", "the ground"),
    )
    assert bare.inspection.facts == grounded.inspection.facts == ()
