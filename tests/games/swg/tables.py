"""Small tables to test with, and the paths of the real ones."""

import struct
from dataclasses import replace
from pathlib import Path

from viewer.files.source import Source
from viewer.games.registry import frame_tree, game_named
from viewer.geometry.pose import Pose
from viewer.rows.selection import selection_of

GAME = game_named("swg")
SERVER = Path("swg/data/dsrc/sku.0/sys.server/compiled/game/datatables")
HEADER = (
    "objid\tcontainer\tserver_template_crc\tcell_index\tpx\tpy\tpz\tqw\tqx\tqy\tqz\tscripts\tobjvars\n"
    "i\ti\th\ti\tf\tf\tf\tf\tf\tf\tf\ts\tp\n"
)
CELL, HOUSE, CHAIR = "object/cell/cell.iff", "object/building/house.iff", "object/tangible/chair.iff"
EAST = (0.7071068, 0, 0.7071068, 0)


def row(objid, container=0, template=CHAIR, cell=0, at=(0, 0, 0), quat=(1, 0, 0, 0), objvars="$|"):
    return "\t".join(map(str, (objid, container, template, cell, *at, *quat, "", objvars))) + "\n"


# On tile 5_5, whose corner is the origin, the house faces east. So the chair, 10 m ahead, is at (110, 6, 200).
HOUSE_ROWS = (row(1, 0, HOUSE, 0, (100, 5, 200), EAST), row(2, 1, CELL, 1), row(3, 2, CHAIR, 1, (0, 1, 10)))


def write(folder, rows, name="moon_5_5.tab", header=HEADER):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((header + "".join(rows)).encode())
    return path


def opened(*paths):
    return GAME.open(paths, Source())


def grounded(*paths, folder=None):
    return GAME.with_ground(opened(*paths), Source(), folder)


def snapshot_of(scene, selection=None):
    first = GAME.first_snapshot(scene, frame_tree())
    snapshot = replace(first, selection=selection_of(selection))
    return replace(snapshot, probe=snapshot.selected_pose or Pose())


def after(scene, edit):
    return scene.edited(edit)[0]


def codes(scene):
    return [(problem.code, problem.line) for problem in scene.problems]


def block(tag, body):
    return tag + struct.pack(">I", len(body)) + body


def form(name, *blocks):
    return block(b"FORM", name + b"".join(blocks))


def node(objid, template, at, *children, quat=(1, 0, 0, 0), layout_crc=0):
    data = struct.pack("<4i7ffI", objid, 0, template, 0, *quat, *at, 1, layout_crc)
    return form(b"NODE", form(b"0000", block(b"DATA", data), *children))


def world_snapshot(templates, *nodes):
    names = struct.pack("<i", len(templates)) + b"".join(name.encode() + b"\0" for name in templates)
    return form(b"WSNP", form(b"0001", form(b"NODS", *nodes), block(b"OTNL", names)))
