import numpy as np
import pytest

from tests.games.swg.tables import HEADER, HOUSE_ROWS, after, opened, row, snapshot_of, write
from viewer.games.swg.editing import commands as editing
from viewer.model import editing as commands

ROWS = [*HOUSE_ROWS, row(-1, at=(9, 0, 9)), row(-2, template="object/tangible/area_spawner.iff", at=(20, 0, 9))]
HOUSE, INDOORS, PROP, SPAWNER = 0, 2, 3, 4


def duplicate(scene, index):
    return commands.duplicate(snapshot_of(scene, index))


def delete(scene, index):
    return commands.delete(snapshot_of(scene, index))


def nudge(scene, index):
    return editing.move(scene, index, scene.placements.position[index] + np.array([1, 0, 0]), None)


@pytest.mark.parametrize("edit", [nudge, duplicate, delete])
@pytest.mark.parametrize("index", [HOUSE, INDOORS, PROP, SPAWNER])
def test_saving_warns_only_of_rows_that_the_client_draws_by_itself(tmp_path, edit, index):
    scene = opened(write(tmp_path, ROWS))
    scene, undo = scene.edited(edit(scene, index))
    assert ("Players will not see" in scene.saving_caveat) == (index == PROP)
    scene = after(scene, undo)
    assert scene.saving_caveat == ""


def test_an_edited_prop_says_so_and_a_later_save_of_another_row_does_not(tmp_path):
    scene = opened(write(tmp_path, ROWS))
    assert "client" not in snapshot_of(scene, PROP).inspection.notice
    scene = after(scene, nudge(scene, PROP))
    assert "client's buildout" in snapshot_of(scene, PROP).inspection.notice
    assert "client" not in snapshot_of(scene, HOUSE).inspection.notice
    scene = scene.as_saved()
    scene = after(scene, nudge(scene, SPAWNER))
    assert scene.saving_caveat == ""


def test_an_events_props_are_sent_by_the_server(tmp_path):
    header = "area\tx1\tz1\tx2\tz2\teventRequired\ns\tf\tf\tf\tf\ts\n"
    write(tmp_path, ["party\t0\t0\t2048\t2048\tlifeday\n"], "areas_moon.tab", header)
    scene = opened(write(tmp_path / "moon", ROWS, "party.tab"))
    scene = after(scene, nudge(scene, PROP))
    assert scene.saving_caveat == ""


@pytest.mark.parametrize(("edit", "renumbers"), [(nudge, False), (duplicate, True), (delete, True)])
def test_adding_or_deleting_in_a_table_without_ids_renumbers_its_rows(tmp_path, edit, renumbers):
    lines = [line.split("\t", 2)[2] for line in [*HEADER.splitlines(keepends=True), ROWS[SPAWNER], ROWS[PROP]]]
    scene = opened(write(tmp_path, lines, header=""))
    scene = after(scene, edit(scene, 0))
    assert ("renumbers" in scene.saving_caveat) == renumbers
    assert ("renumbered" in snapshot_of(scene, 0).inspection.notice) == renumbers
