"""Small files to test on."""

from dataclasses import replace

from viewer.files.source import Source
from viewer.games.registry import frame_tree, game_named
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial.pair import pose_of
from viewer.geometry.pose import Pose
from viewer.model import editing
from viewer.rows.selection import Selection, selection_of

GAME = game_named("topaz")
ZONE_100 = 17186816

CREATE = """CREATE TABLE IF NOT EXISTS `mob_spawn_points` (
  `mobid` int(10) NOT NULL, -- the zone, and (an index
  `mobname` varchar(24) DEFAULT 'a,b',
  `groupid` int(10) unsigned NOT NULL DEFAULT'0',
  `pos_x` float(7,3), `pos_y` float(7,3), `pos_z` float(7,3),
  `pos_rot` tinyint(3) unsigned,
  PRIMARY KEY (`mobid`)
) ENGINE=Aria;
"""
ROWS = (
    "(17186817,'Hare',1,10.500,-2.000,30.250,64)",
    r"('17186818', 'Orc\'s (big); pet', '1', '-4', '0', '8', '200')",
    "(17186819,0x42617400,1,0,0,0,0)",
)
LISTED = [
    (17186817, "Hare", [10.5, -2, 30.25], 64, 100),
    (17186818, "Orc's (big); pet", [-4, 0, 8], 200, 100),
    (17186819, "Bat", None, None, 100),
]
MOBS_YAML = """# Café spawns
spawns:
  17186817:
    template: Hare
    at:       [10.500, -2.000, 30.250, 64]  # by the gate
  17186818:
    template: Orc_fished
    script:   Orc
    at:
      - -4
      - 0
      - 8 # no rotation
  17186819: {template: Bat, at: [5, 6, 7]}
  17186820: {template: Moth, region: [cave]}
  17186821: {template: Guard, circuit: [[0, 0, 1], [9, 0, 1], [9, 0, 9]]}
templates: {Hare: &pool {id: 1, species: rabbit}, Orc_fished: *pool, Bat: *pool, Moth: *pool, Guard: *pool}
"""
REGIONS_YAML = """regions:
  cave:
    poly: [[20, 0, 20], [40, 0, 20], [40, 0, 40], [20, 0, 40]]
    holes: [[[28, 0, 22], [34, 0, 22], [34, 0, 27], [28, 0, 27]]]
"""
ZONE_YAML = """zonelines:
  z2s0: {from: [1, 2, 3], to: Far_Town, at: [4, 5, 6, 1.570796], scale: [1, 4]}
  z2s2: {from: [7, 8, 9], to: Far_Town, at: [4, 5, 16, 4.712389], scale: [1, 4]}
"""


def inserts(*rows, table="mob_spawn_points"):
    return "".join(f"INSERT INTO `{table}` VALUES {row};\n" for row in rows)


def mob(index, x=5, z=5, rotation=0):
    return f"({ZONE_100 + index},'Mob',1,{x},0,{z},{rotation})"


def write(folder, text, name="mob_spawn_points.sql"):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def opened(*paths):
    return GAME.load(paths, Source())


def listed(spawns):
    fields = ("id", "name", "position", "heading", "zone")
    return [
        tuple(record[field] for field in fields) for record in spawns.records(frame_tree(), GAME.coordinates.heading)
    ]


def codes(spawns):
    return [(problem.code, problem.line) for problem in spawns.problems]


def snapshot_of(spawns, row=None):
    snapshot = replace(GAME.first_snapshot(spawns, frame_tree()), selection=selection_of(row))
    return replace(snapshot, probe=snapshot.selected_pose or Pose())


def selecting(spawns, *rows):
    return replace(snapshot_of(spawns, rows[-1]), selection=Selection(rows))


def moved(spawns, row, *numbers):
    """The document with a row at x, y, z and rotation, and the edit that takes it back."""
    return spawns.edited(editing.move(snapshot_of(spawns, row), pose_of(Entity(*numbers))))


def text_of(spawns):
    (file,) = spawns.texts.values()
    return file.text


def saved(spawns):
    """The files written, and read afresh."""
    for file in spawns.texts.values():
        file.path.write_bytes(file.encoded())
    return opened(*spawns.paths)
