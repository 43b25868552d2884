"""New rows get the right file, block, cell and ids."""

from dataclasses import replace

import numpy as np
import pytest

from tests.examples.buildings import SERVER as TREE
from tests.games.swg.checkout import INN, ROWS, in_inn, lay_out, scene_with
from tests.games.swg.tables import (
    CELL,
    CHAIR,
    GAME,
    HOUSE,
    HOUSE_ROWS,
    after,
    grounded,
    opened,
    row,
    snapshot_of,
    write,
)
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.adding import Addable

LAMP = "object/tangible/lamp.iff"
NO_IDS = (
    "server_template_crc\tcell_index\tpx\tpy\tpz\tqw\tqx\tqy\tqz\tscripts\tobjvars\nh\ti\tf\tf\tf\tf\tf\tf\tf\ts\tp\n"
)
SPAWNS = "spawns\troom\tloc_x\tloc_y\tloc_z\tyaw\trespawn\ns\ts\tf\tf\tf\tf\ti\n"
NAMES_TABLE = b'@base object/b.iff\nobjvars = +["a"=1, "spawn_table" = "datatables/spawning/inn.iff"]\n'
FACING_EAST = np.array([[0.0, 0, 1], [0, 1, 0], [-1, 0, 0]])


def added(scene, point, snapshot=None, rotation=FACING_EAST):
    splices = GAME.adder.add(snapshot or snapshot_of(scene), Addable(LAMP), np.array(point, float), rotation)
    return after(scene, Edit("Add", tuple(splices)))


def pasted(scene, original, rows, *points):
    rows = np.array(rows)
    poses = np.array(points, float), original.placements.rotation[rows]
    return after(scene, Edit("Paste", tuple(GAME.adder.paste(snapshot_of(scene), original, rows, *poses))))


def typed(scene, index, name, value):
    return after(scene, Edit("Type", tuple(scene.writer.set_field(np.array([index]), name, value))))


def lines(scene, name="moon_5_5.tab"):
    return next(text for path, text in scene.texts.items() if path.name == name).lines()[2:]


def with_spawn_table(root):
    """The inn's template names it, by way of its base."""
    own = b'@base object/building/hostel.iff\nsharedTemplate = "object/building/shared_inn.iff"\n'
    files = {
        f"{TREE}/object/building/inn.tpf": own,
        f"{TREE}/object/building/hostel.tpf": NAMES_TABLE,
        f"{TREE}/datatables/spawning/inn.tab": (SPAWNS + "cook\tbar\t7\t1\t5\t90\t60\n").encode(),
    }
    return grounded(lay_out(root, ROWS, files))


def test_a_row_added_in_a_room_follows_its_cell(tmp_path):
    assert lines(added(scene_with(tmp_path), in_inn(7, 1, 5)))[1:4] == [
        ROWS[1],
        row(-1, 2, LAMP, 1, (7, 1, 5)),
        ROWS[2],
    ]


def test_a_room_with_no_cell_row_gets_one(tmp_path):
    new = [row(-1, 1, CELL, 3), row(-2, -1, LAMP, 3, (15, 6, 5))]
    assert lines(added(scene_with(tmp_path), in_inn(15, 6, 5))) == [*ROWS[:3], *new, *ROWS[3:]]


def test_a_row_added_on_a_counter_takes_the_floors_height(tmp_path):
    assert lines(added(scene_with(tmp_path), in_inn(3, 0, 3)))[2] == row(-1, 2, LAMP, 1, (3, 1, 3))


def test_without_floors_a_row_joins_the_cell_of_the_selection(tmp_path):
    scene = opened(write(tmp_path, HOUSE_ROWS))
    snapshot = snapshot_of(scene, 2)
    snapshot = replace(snapshot, settings=replace(snapshot.settings, entered=True))
    assert lines(added(scene, (104, 5, 197), snapshot))[3] == row(-1, 2, LAMP, 1, (3, 0, 4))


def test_outdoors_it_ends_the_file_of_its_tile_and_not_the_ws_twin(tmp_path):
    for name in ("moon_5_5.tab", "moon_6_5_ws.tab", "moon_6_5.tab"):
        write(tmp_path, [row(-1)], name)
    scene = added(opened(tmp_path), (2050, 3, 4), rotation=np.eye(3))
    assert ([text.path.name for text in scene.unsaved], lines(scene, "moon_6_5.tab")[1]) == (
        ["moon_6_5.tab"],
        row(-2, 0, LAMP, 0, (2, 3, 4)),
    )
    with pytest.raises(InputError, match=r"no open buildout covers world \(-5, 4\)"):
        added(scene, (-5, 3, 4))


def test_a_building_from_another_scene_keeps_its_contents_in_a_table_without_ids(tmp_path):
    house = [row(1, 0, HOUSE), row(2, 1, CELL, 1), row(3, 1, CELL, 2), row(4, 2, CHAIR, 1, (0, 1, 10))]
    original = opened(write(tmp_path / "a", house))
    scene = pasted(opened(write(tmp_path / "b", [row(0)[4:]], "io_5_5.tab", NO_IDS)), original, [0], (50, 0, 60))
    chair = scene.placements.containers(3)
    assert (scene.placements.position[3].tolist(), [*map(scene.name_of, chair)]) == ([50, 1, 70], ["house", "cell 1"])


def test_a_template_names_a_spawn_table_whose_rows_are_pasted_by_room_name(tmp_path):
    scene = with_spawn_table(tmp_path)
    assert scene.placements.position[5] == pytest.approx(in_inn(7, 1, 5), abs=1e-4)
    assert lines(pasted(scene, scene, [5], in_inn(15, 1, 6)), "inn.tab")[1] == "cook\tstore\t15\t1\t6\t90\t60\n"
    with pytest.raises(InputError, match="cave names no spawn table"):
        pasted(scene, scene, [5], (310, -15, 310))


def test_deleting_a_building_leaves_its_spawn_table_nowhere(tmp_path):
    scene = with_spawn_table(tmp_path)
    scene = after(scene, Edit("Delete", tuple(scene.writer.remove(np.array([0])))))
    assert (scene.placements.placed.tolist(), scene.caveat.count("spawn table")) == ([True, True, False], 0)


def test_list_all_adds_the_spawn_tables_once_each(tmp_path, cli):
    with_spawn_table(tmp_path)
    write(tmp_path / TREE / "datatables/spawning", ["guard\tr1\t1\t2\t3\t0\t5\n"], "loose.tab", SPAWNS)
    write(tmp_path / TREE / "datatables/spawning", ["guard\t1\n"], "types.tab", "item\tsize\ns\tf\n")
    plain, (status, everything, _) = cli("list", tmp_path)[1], cli("list", tmp_path, "--all")
    assert (status, "cook" in plain, everything.count("cook"), everything.count("guard")) == (0, False, 1, 1)


def test_the_catalogue_has_what_is_in_use_and_then_the_checkouts_templates(tmp_path):
    scene = scene_with(tmp_path, row(8, at=(1, 5, 1)), row(9, at=(2, 5, 2)))
    names = [entry.name for entry in GAME.adder.catalogue(snapshot_of(scene), Source())]
    assert names == [CHAIR, INN, "object/building/cave.iff", "object/building/pad.iff"]


@pytest.mark.parametrize(
    ("index", "name", "value", "reason"),
    [
        (0, "template", "object/building/shared_inn.iff", "write object/building/inn.iff"),
        (1, "template", INN, "a cell is a room"),
        (0, "scripts", "a.b, c.d", "not a script's name"),
        (0, "scripts", "a\tb", "a tab"),
        (0, "objvars", "count|0|", "name|type|value"),
        (0, "objvars", "count|0|many|$|", "no such number"),
        (5, "room", "cellar", "it has bar, store, loft"),
        (5, "respawn", "1.5", "whole number"),
    ],
)
def test_a_value_that_would_break_the_file_is_refused(tmp_path, index, name, value, reason):
    with pytest.raises(InputError) as refusal:
        typed(with_spawn_table(tmp_path), index, name, value)
    assert reason in str(refusal.value)


def test_a_typed_quote_is_doubled_so_that_the_compiler_keeps_it(tmp_path):
    scene = typed(opened(write(tmp_path, [row(1)])), 0, "objvars", 'say|4|"hi"|$|')
    assert lines(scene) == [row(1, objvars='"say|4|""hi""|$|"')]
    assert scene.writer.fields_of(0) == {"template": CHAIR, "scripts": "", "objvars": 'say|4|"hi"|$|'}


def test_the_list_leads_with_the_end_of_a_path_and_can_be_searched_by_all_of_it():
    assert Addable("object/a/lamp.iff", "2 rows").caption == "lamp.iff  ·  2 rows  ·  object/a/lamp.iff"
    assert Addable("womp_rat").caption == "womp_rat"
