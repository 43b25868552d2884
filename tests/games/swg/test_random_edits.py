"""Random edits of every kind, in each form of file that can be written."""

import random
import shutil
from collections import Counter

import numpy as np
import pytest

from tests.games.swg.checkout import in_inn
from tests.games.swg.tables import GAME, SERVER, grounded, snapshot_of, write
from tests.games.swg.test_adding import LAMP, NO_IDS, with_spawn_table
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.adding import Addable
from viewer.games.swg.frames import engine_matrix, yaw_quaternions

STEPS = 40
VALUES = {"template": LAMP, "scripts": "a.b", "objvars": "n|0|4|$|", "respawn": "7", "respawn_time": "7"}
KINDS = ("move", "drag", "duplicate", "delete", "type", "paste", "add", "restore")


def with_ids(root, reference):
    return with_spawn_table(root).paths


def without_ids(root, reference):
    (folder,) = with_spawn_table(root).paths
    lines = (folder / "moon_5_5.tab").read_text().splitlines()[2:]
    write(folder, [line.split("\t", 2)[2] + "\r\n" for line in lines], header=NO_IDS.replace("\n", "\r\n"))
    return (folder,)


def copy_of(name):
    return lambda root, reference: (root / shutil.copyfile(reference / SERVER / name, root / "table.tab"),)


def random_edit(dice, scene, first):
    """Its kind, its splices, and the template and world pose that some row must then have."""
    kind, writer, placements = dice.choice(KINDS), scene.writer, scene.placements
    row = dice.choice(np.flatnonzero(placements.placed & ~scene.assembly.is_cell).tolist())
    rows, name, snapshot = np.array([row]), placements.name[row], snapshot_of(scene)
    position = np.array(in_inn(dice.uniform(-8, 19), dice.choice([1, 6]), dice.uniform(5, 9)))
    rotation = engine_matrix(yaw_quaternions(dice.uniform(-180, 180)))
    pose = position[None], rotation[None]
    if kind in ("move", "drag"):
        splices = (kind == "drag" and writer.rehouse(rows, *pose)) or writer.set_pose(rows, *pose)
        return kind, splices, (name, position, rotation)
    if kind == "paste":
        return kind, GAME.adder.paste(snapshot, scene, rows, *pose), (name, position, rotation)
    if kind == "add":
        return kind, GAME.adder.add(snapshot, Addable(LAMP), position, rotation), (LAMP, position, rotation)
    if kind == "type":
        field = dice.choice(sorted(VALUES.keys() & writer.fields_of(row).keys()))
        return kind, writer.set_field(rows, field, VALUES[field]), None
    if kind == "restore":
        return kind, writer.restore(first, np.array([len(first.placements) - 1])), None
    if kind == "delete" and len(scene.assembly.block(row)) + 2 > len(scene.assembly.copy_of(row).sheet.rows):
        kind = "duplicate"
    return kind, (writer.insert if kind == "duplicate" else writer.remove)(rows), None


def has_row(scene, name, position, rotation):
    placements = scene.placements
    is_there = np.abs(placements.position - position).max(axis=1) < 2e-3
    is_there &= np.abs(placements.rotation - rotation).max(axis=(1, 2)) < 1e-4
    return (is_there & placements.name.where(name.__eq__)).any()


def shown(scene):
    """A spawn table whose building is gone is not read again, so only rows with a place count."""
    table, placements = scene.rows, scene.placements
    return [
        (
            scene.described(row),
            table.id_of(row),
            [*map(scene.place_of, placements.containers(row))],
            placements.position[row].tolist(),
            placements.rotation[row].tolist(),
            {name: column[row] for name, column in table.fields.items() if column[row]},
        )
        for row in np.flatnonzero(placements.placed).tolist()
    ]


@pytest.mark.parametrize(
    "lay_out",
    [
        with_ids,
        without_ids,
        copy_of("spawning/heroic/heroic_axkva_min.tab"),
        copy_of("interior_buildouts/npe_hangar_1.tab"),
        copy_of("space_zones/buildout/space_tatooine.tab"),
    ],
    ids=["ids and a spawn table", "no ids", "heroic", "interior", "space"],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_the_saved_files_read_as_the_document_and_undo_restores_them(tmp_path, reference, lay_out, seed):
    paths, dice, undoing, done = lay_out(tmp_path, reference), random.Random(seed), [], Counter()
    scene = first = grounded(*paths)
    originals = {path: path.read_bytes() for path in scene.texts}
    for _ in range(STEPS):
        try:
            kind, splices, expected = random_edit(dice, scene, first)
            edit = Edit(kind, tuple(splices), only_poses=kind == "move")
        except InputError:
            continue
        scene, undo = scene.edited(edit)
        undoing.append(undo)
        done[kind] += 1
        assert expected is None or has_row(scene, *expected), kind
    assert len(done) >= len(KINDS) - 2
    assert {problem.code for problem in scene.problems} & {"stray-row", "missing-container", "duplicate-cell"} == set()
    for path, text in scene.texts.items():
        path.write_bytes(text.encoded())
    assert shown(grounded(*paths)) == shown(scene)
    for undo in reversed(undoing):
        scene, _ = scene.edited(undo)
    assert {path: text.encoded() for path, text in scene.texts.items()} == originals


def test_rows_that_are_deleted_and_put_back_leave_a_real_file_as_it_was(reference):
    first = grounded(reference / SERVER / "buildout/tatooine/tatooine_6_2_ws.tab")
    own = np.flatnonzero((first.placements.file == 0) & first.placements.placed & ~first.assembly.is_cell)
    rows = first.placements.outermost(np.array(random.Random(3).sample(own.tolist(), 150)))
    scene, _ = first.edited(Edit("Delete", tuple(first.writer.remove(rows))))
    assert len(scene.unsaved) == 1
    scene, _ = scene.edited(Edit("Put back", tuple(scene.writer.restore(first, rows))))
    assert scene.unsaved == []
