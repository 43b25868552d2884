"""What the inspector shows of a row as its file has it."""

from collections.abc import Iterator, Mapping

from viewer.games.inspection import Facts
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.columns import POSITION, QUATERNION
from viewer.games.swg.formats.screenplay import Screenplay, Spawn
from viewer.games.swg.formats.values import read_objvars
from viewer.geometry.numbers import joined

# About three lines of the inspector. What is cut off is scripts and objvars, which have their own sections.
_SOURCE_LETTERS = 150
_GLUE = "\N{NO-BREAK SPACE}"


def row_facts(scene: Scene, row: int) -> tuple[Facts, ...]:
    screenplay, spawn = scene.assembly.copy_of(row).sheet.screenplay, scene.assembly.spawn_of(row)
    return tuple(_of_spawn(scene.place_of(row), screenplay, spawn) if screenplay and spawn else _of_table(scene, row))


def _of_spawn(place: str, screenplay: Screenplay, spawn: Spawn) -> Iterator[Facts]:
    text = " ".join(screenplay.script.source(spawn.source).split())
    text = text if len(text) <= _SOURCE_LETTERS else text[:_SOURCE_LETTERS] + "…"
    yield Facts("Source row", (("", f"{place}, Core3 {spawn.role.value}"), ("", text)), leading=True)
    values = ((name.replace("_", " "), screenplay.script.source(value)) for name, value in spawn.values.items())
    yield Facts("Values", tuple((name, text[:_SOURCE_LETTERS]) for name, text in values))


def _of_table(scene: Scene, row: int) -> Iterator[Facts]:
    rows, sheet = scene.assembly.rows, scene.assembly.copy_of(row).sheet
    cells = {
        "template": rows.template[row],
        "objid": str(rows.objid[row]),
        "container": str(rows.container[row]),
        "cell_index": str(rows.cell_index[row]),
        "px py pz": joined(rows.position[row], 4, "  "),
        "qw qx qy qz": joined(rows.quat_wxyz[row], 6, "  "),
    }
    text = _wrapped_by_group({name: value.replace(" ", _GLUE) for name, value in cells.items()})
    if sheet.header is not None:
        text = _wrapped_by_group(written := sheet.header.cells_of(scene.line_of(row) or ""))
        shown_below = (rows.scripts[row], rows.objvars[row], "")
        cells = {name: written[name.lower()] for name in sheet.header.names if written[name.lower()] not in shown_below}
        for group in (POSITION, QUATERNION):
            if cells.keys() >= set(group):
                cells[" ".join(group)] = "  ".join(cells.pop(name) for name in group)
    yield Facts("Source row", (("", f"{scene.place_of(row)}, {sheet.form.value}"), ("", text)), leading=True)
    yield Facts(
        "Columns", tuple((name.removeprefix("server_").removesuffix("_crc"), text) for name, text in cells.items())
    )
    if scripts := [name for name in rows.scripts[row].replace(",", ":").split(":") if name not in ("", "none")]:
        yield Facts("Scripts", tuple(("", name) for name in scripts))
    if objvars := read_objvars(rows.objvars[row]):
        yield Facts("Objvars", tuple(objvars.items()))


def _wrapped_by_group(cells: Mapping[str, str]) -> str:
    """A row's values as text that breaks between its groups of columns, but not in a position or a quaternion."""
    text, before, least = "", "", _SOURCE_LETTERS
    for name, value in cells.items():
        is_glued = any(name in group and before in group for group in (POSITION, QUATERNION))
        # Rich text would close tabs up to one narrow space.
        text, before = text + _GLUE + (_GLUE if is_glued else " ") + value, name
        least = max(least, len(text)) if name.startswith(POSITION + QUATERNION) else least
    return (text if len(text) <= least else text[:least] + "…").strip()
