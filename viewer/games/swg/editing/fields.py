"""The values of a table's row that are typed in, and what they must look like."""

import re

from viewer.files.errors import InputError, quoted
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.parcels import header_of
from viewer.games.swg.formats import values
from viewer.games.swg.formats.columns import common_columns
from viewer.games.swg.formats.game_tree import GameTree
from viewer.games.swg.formats.rows import Form, PlacementSheet
from viewer.games.swg.templates import is_cell, server_template
from viewer.rows.placements import NO_PARENT

_SCRIPT = re.compile(r"\w+(?:\.\w+)*", re.ASCII)
_OBJVAR_TYPES = frozenset(map(str, range(17)))
_NUMBER_READERS = {"0": values.read_int, "2": values.read_float, "i": values.read_int, "f": values.read_float}


def field_columns(sheet: PlacementSheet) -> dict[str, str]:
    """The column of each field that the inspector offers."""
    return common_columns(header_of(sheet).places) | {name: name for name in sheet.other_columns}


def cell_for(scene: Scene, row: int, field: str, value: str) -> tuple[str, str]:
    """The column of a row's field, and the text to write there. A value that the game would refuse is an error."""
    sheet = scene.assembly.copy_of(row).sheet
    header, column = header_of(sheet), field_columns(sheet).get(field, field)
    if column not in header.places:
        raise InputError(f"{sheet.path.name} has no column {field}")
    if any(separator in value for separator in "\t\r\n"):
        raise InputError(f"{field} cannot hold a tab or a line break")
    kind, value = header.types[header.places[column]], value.strip()
    if field == "template":
        check_template(scene, value, sheet.form)
        if is_cell(value) != scene.assembly.is_cell[row]:
            raise InputError("a cell is a room of its building, so it cannot become an object, nor an object a cell")
    elif field == "scripts":
        _check_scripts(value, ":" if sheet.form is Form.BUILDOUT else ",:")
    elif field == "objvars":
        _check_objvars(value := value or "$|")
    elif field == "room":
        _check_room(scene, row, value)
    elif kind.letter in _NUMBER_READERS and _NUMBER_READERS[kind.letter](value)[1]:
        raise InputError(f"{field} takes a plain {'whole ' * (kind.letter == 'i')}number, which {quoted(value)} is not")
    if fault := values.text_fault(kind, value):
        raise InputError(f"{field} {fault.message}")
    # The compiler drops a quote that is not doubled.
    return column, '"{}"'.format(value.replace('"', '""')) if '"' in value else value


def check_template(scene: Scene, template: str, form: Form) -> None:
    if form is Form.SPAWNS and template and "/" not in template:
        return  # A creature's name.
    if (meant := server_template(template)) != template:
        advice = f"write {meant}" if meant else "it must be a path such as object/tangible/a.iff"
        raise InputError(f"{quoted(template)} is no server template: {advice}")
    # Listed afresh, since the template may have just been written.
    tree = scene.tree and GameTree.at(scene.tree.folder, scene.tree.store)
    if tree and not tree.templates.has(template) and tree.templates.is_whole_for(scene.templates_in_use):
        advice = f"; the nearest real name is {meant}" if (meant := tree.templates.nearest(template)) else ""
        raise InputError(f"the checkout has no template {template}, and the server would stop on it{advice}")


def _check_scripts(scripts: str, separators: str) -> None:
    for name in re.split(f"[{separators}]", scripts) if scripts else ():
        if not _SCRIPT.fullmatch(name):
            example = separators[0].join(("npc.greeter", "item.lock"))
            raise InputError(f"{quoted(name)} is not a script's name; write them with dots, as in {example}")


def _check_objvars(packed: str) -> None:
    if fault := values.text_fault(values.ColumnType("p"), packed):
        raise InputError(fault.message)
    parts = packed.split("|")
    for name, kind, value in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        if not name or kind not in _OBJVAR_TYPES:
            raise InputError(f"objvar {quoted(name)} needs a name and a type: 0 is an int, 2 a float and 4 a string")
        if kind in _NUMBER_READERS and _NUMBER_READERS[kind](value)[1]:
            raise InputError(f"objvar {quoted(name)} is of type {kind}, and {quoted(value)} is no such number")


def _check_room(scene: Scene, row: int, name: str) -> None:
    building = scene.assembly.copy_of(row).building
    rooms = [room.name for index, room in scene.rooms_of(building).items() if index] if building != NO_PARENT else []
    if rooms and name not in (*rooms, "world"):
        raise InputError(f"{scene.name_of(building)} has no room {quoted(name)}; it has {', '.join(rooms)}")
