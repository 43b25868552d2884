"""A small server checkout: a plain at y 5 with a hill, an inn on it, and a cave under it."""

from tests.examples import terrain as t
from tests.examples.buildings import DATA, SERVER, Building, Door, Room, building_files, template_files
from tests.examples.meshing import box
from tests.games.swg.tables import CELL, EAST, grounded, row, write

INN, CAVE, PAD = (f"object/building/{name}.iff" for name in ("inn", "cave", "pad"))
TERRAIN, INN_LAYOUT, PAD_LAY = (
    f"{DATA}/{name}" for name in ("terrain/moon.trn", "appearance/inn.pob", "terrain/p.lay")
)
HILL = (500, 500)

_BUILDINGS = {
    "inn": Building(
        [
            Room("bar", box(0, 0, 10, 10), 1.0, [box(2, 2, 4, 4)]),
            Room("store", box(10, 0, 20, 10), 1.0),
            Room("loft", box(10, 0, 26, 10), 6.0),
        ],
        [Door((0, 1), (4, 10), (6, 10)), Door((1, 2), (10, 4), (10, 6))],
        shell=box(0, 0, 20, 10),
    ),
    "cave": Building([Room("den", box(0, 0, 30, 30), -20.0)]),
}
# The inn faces east, so its (x, y, z) is at (100 + z, 5 + y, 200 - x). The loft has no cell row.
ROWS = (
    row(1, 0, INN, 0, (100, 5, 200), EAST),
    row(2, 1, CELL, 1),
    row(3, 1, CELL, 2),
    row(4, 0, CAVE, 0, (300, 5, 300)),
    row(5, 4, CELL, 1),
)


def in_inn(x, y, z):
    return 100 + z, 5 + y, 200 - x


def files():
    hill = t.layer(t.circle(*HILL, 100), t.height(45)), t.layer(t.circle(*HILL, 4), t.height(30))
    found = {TERRAIN: t.trn(t.layer(t.height(5)), *hill), PAD_LAY: t.lay(t.layer(t.circle(0, 0, 32), t.height(0)))}
    found |= template_files(PAD, terrainModificationFileName="terrain/p.lay")
    for name, building in _BUILDINGS.items():
        found |= template_files(f"object/building/{name}.iff", portalLayoutFilename=f"appearance/{name}.pob")
        found |= {f"{DATA}/{path}": content for path, content in building_files(name, building).items()}
    return found


def lay_out(root, rows, changes=None):
    """Writes it with these rows, and gives the scene's folder. A file that is changed to None is left out."""
    for name, content in (files() | (changes or {})).items():
        if content is not None:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
    return write(root / SERVER / "datatables/buildout/moon", rows).parent


def scene_with(root, *rows, changes=None):
    """The added rows are the scene's last, or where they are indoors, the last of their building."""
    in_the_inn = [line for line in rows if line.split("\t")[1] in ("1", "2", "3")]
    others = [line for line in rows if line not in in_the_inn]
    return grounded(lay_out(root, [*ROWS[:3], *in_the_inn, *ROWS[3:], *others], changes))
