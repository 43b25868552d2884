"""Names that lead to templates, scripts and patrol points."""

import numpy as np
import pytest

from tests.games.swg.tables import CELL, CHAIR, after, codes, opened, row, write
from viewer.files.errors import InputError
from viewer.games.swg.editing import commands

SPAWNER, POINT = (f"object/tangible/ground_spawning/{name}.iff" for name in ("patrol_spawner", "patrol_waypoint"))


def checkout(root, rows):
    for name in ("object/tangible/chair.tpf", "object/static/rock.tpf", "script/npc/greet.java", "script/old.script"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("@class x 1")
    return opened(write(root / "datatables/buildout/moon", rows).parent)


def scripted(objid, scripts):
    return row(objid, at=(objid, 0, 0)).replace("\t\t", f"\t{scripts}\t")


@pytest.mark.parametrize(
    ("wrong", "meant"),
    [
        ("object/tangible/chiar.iff", CHAIR),
        ("object/tangibel/chair.iff", CHAIR),
        ("object/tangible/rock.iff", "object/static/rock.iff"),
    ],
)
def test_a_missing_template_is_mended_with_the_nearest_real_name(tmp_path, wrong, meant):
    scene = checkout(tmp_path, [row(1, 0, "Object/Tangible/Chair.iff"), row(2, 0, wrong, at=(5, 0, 5))])
    assert codes(scene) == [("missing-template", 4)]
    assert after(scene, scene.problems[0].fix).placements.name[1] == meant


def test_a_template_that_the_checkout_lacks_cannot_be_typed(tmp_path):
    with pytest.raises(InputError, match=f"nearest real name is {CHAIR}"):
        list(checkout(tmp_path, [row(1)]).writer.set_field(np.array([0]), "template", "object/tangible/chiar.iff"))


def test_a_missing_script_is_mended_among_the_others(tmp_path):
    scene = checkout(tmp_path, [scripted(1, "old:npc.gret")])
    assert codes(scene) == [("missing-script", 3)]
    assert after(scene, scene.problems[0].fix).rows.fields["scripts"][0] == "old:npc.greet"


def test_a_tree_that_lacks_over_half_of_the_names_is_partial(tmp_path):
    assert codes(checkout(tmp_path, [row(1, 0, "object/static/rock.iff"), row(2, 1, CELL, 1)])) == []
    rows = [scripted(1, "old:a:b"), row(2, 0, "object/a.iff"), row(3, 0, "object/b.iff")]
    assert codes(checkout(tmp_path, rows)) == []


def test_a_patrol_goes_through_its_points_in_reach_and_follows_them(tmp_path):
    objvars = "fltRadius|2|12.5|patrolPathType|4|cycle|strPatrolPointNames|5|b:far:a:|strSpawns|4|moon/rat|$|"
    points = {"a": (10, 0, 0), "b": (0, 0, 20), "far": (701, 0, 0)}
    rows = [row(n, 0, POINT, 0, at, objvars=f"pointName|4|{name}|$|") for n, (name, at) in enumerate(points.items(), 2)]
    scene = opened(write(tmp_path, [row(1, 0, SPAWNER, objvars=objvars), *rows]))
    assert (scene.rows.label[0], codes(scene)) == ("rat (12.5 m)", [("unknown-patrol-point", 3)])
    assert scene.rows.shapes[0].outline[:, ::2].tolist() == [[0, 0], [0, 20], [10, 0], [0, 0]]
    nearer = after(scene, commands.move(scene, 3, np.array([699.0, 0, 0]), None))
    assert (nearer.rows.shapes[0].rings[0][2].tolist(), codes(nearer)) == ([699, 0, 0], [])
