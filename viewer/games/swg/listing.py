"""A scene's rows as the table that the window draws, lists and searches."""

from itertools import compress

import numpy as np

from viewer.games.swg.assembly import Assembly
from viewer.games.swg.copies import CLIENT, MAIN, Copy
from viewer.games.swg.formats.rooms import Rooms
from viewer.games.swg.frames import tile_name
from viewer.games.swg.templates import shared_template, short_name
from viewer.geometry.arrays import Ints
from viewer.geometry.numbers import joined
from viewer.rows.changes import FILE, ID, NAME, SHAPE
from viewer.rows.table import NO_ID, RowKind, RowTable
from viewer.rows.text_column import TextColumn

#: The container and pose that are written for a row which they give no place.
_UNUSED = "written pose"
#: One for each `ObjectKind`.
_KINDS = (
    RowKind("", "dim", 0.65, is_named_on_map=False, is_placeholder=True),
    RowKind("scenery", "dim", 0.15, is_named_on_map=False),
    RowKind("structure", 0, 0.45, is_named_on_map=False),
    RowKind("patrol point", 2, 0.45, faces=False, is_named_on_map=False),
    RowKind("object", 3),
    RowKind("", 6),
    RowKind("spawner", 2),
    RowKind("terminal", 1),
    RowKind("building", 0, is_landmark=True),
)


def row_table(assembly: Assembly, rooms: Rooms) -> RowTable:
    rows, copies = assembly.rows, assembly.copies
    names = rows.template.mapped(short_name)
    layers = list(dict.fromkeys([MAIN, *(copy.layer for copy in copies)]))
    # A cell lies on its building's origin unless it has an offset, and would only bury it.
    shown = ~assembly.is_cell
    shown[assembly.is_cell] = rows.position[assembly.is_cell].any(axis=1)
    return RowTable.of(
        assembly.placements,
        id=np.where(rows.objid == 0, NO_ID, rows.objid),
        kind=assembly.kind,
        kinds=_KINDS,
        label=row_labels(assembly, rooms, names),
        layer=TextColumn(assembly.per_row([layers.index(copy.layer) for copy in copies]), layers),
        group=_groups(assembly),
        rank=_ranks(names, assembly.kind),
        shown=shown,
        fields=_fields(assembly),
        unsearched=frozenset({"cell_index", _UNUSED}),
    )


def row_labels(assembly: Assembly, rooms: Rooms, names: TextColumn | None = None) -> TextColumn:
    """A cell goes by its number and its room's name, a spawner by what it makes, and the rest by their templates."""
    names = assembly.rows.template.mapped(short_name) if names is None else names
    cells, codes, values = np.flatnonzero(assembly.is_cell), names.codes.copy(), list(names.values)
    numbers, number_of = np.unique(assembly.rows.cell_index[cells], return_inverse=True)
    sorts, sort_of = np.unique(codes[assembly.outermost(cells)] * len(numbers) + number_of, return_inverse=True)
    codes[cells] = len(values) + sort_of
    for building, number in (divmod(sort, len(numbers)) for sort in sorts.tolist()):
        room = rooms.get(shared_template(assembly.rows.template.values[building]), {}).get(int(numbers[number]))
        values.append(f"cell {numbers[number]}" + (f" {room.name}" if room else ""))
    spawners = assembly.spawners.labels
    codes[list(spawners)] = len(values) + np.arange(len(spawners))
    return TextColumn(codes, [*values, *spawners.values()])


def _fields(assembly: Assembly) -> dict[str, TextColumn]:
    """Every value of the rows that their templates, ids and world poses do not show."""
    rows, sheets = assembly.rows, [copy.sheet for copy in assembly.copies]
    fields = {"scripts": rows.scripts, "objvars": rows.objvars, "room": rows.room}
    for name in dict.fromkeys(name for sheet in sheets for name in sheet.other_columns):
        having = [name in sheet.other_columns for sheet in sheets]
        given = TextColumn.chain(sheet.other_columns[name] for sheet in compress(sheets, having))
        codes = np.full(len(rows), len(given.values), given.codes.dtype)
        codes[assembly.of_copies(having)] = given.codes
        # Among the fields of a change, these words stand for the row's own template, id and so on.
        fields.setdefault(
            f"{name} column" if name in (FILE, ID, NAME, SHAPE) else name, TextColumn(codes, [*given.values, ""])
        )
    numbers, codes = np.unique(rows.cell_index, return_inverse=True)
    fields["cell_index"] = TextColumn(codes.astype(np.int32), [*map(str, numbers.tolist())])
    unused, codes = np.flatnonzero(~assembly.placements.placed | assembly.in_inventory), np.zeros(len(rows), np.int32)
    codes[unused] = 1 + np.arange(len(unused))
    written = np.column_stack([rows.container[unused], rows.position[unused], rows.quat_wxyz[unused]]).tolist()
    return fields | {_UNUSED: TextColumn(codes, ["", *(" ".join(map("{:.10g}".format, each)) for each in written)])}


def _groups(assembly: Assembly) -> TextColumn:
    """Each row's tile, or its area, or its file. Files come last."""

    def name_of(copy: Copy) -> str:
        if copy.area is None or copy.layer == CLIENT:
            return copy.sheet.path.name
        if assembly.is_planet and copy.area.tile:
            return f"tile {tile_name(copy.area.tile)}"
        is_instanced = len(assembly.copies_of[copy.sheet.path]) > 1
        return copy.area.name + (f" at {joined(copy.area.corner[::2])}" if is_instanced else "")

    keys = [name_of(copy) for copy in assembly.copies]
    names = {name: index for index, name in enumerate(sorted(set(keys), key=lambda name: ("." in name, name)))}
    codes = assembly.per_row([names[key] for key in keys])
    towns = {int(codes[row]): town for row, town in assembly.towns.items()}
    return TextColumn(codes, [f"{name} · {towns[index]}" if index in towns else name for name, index in names.items()])


def _ranks(names: TextColumn, kinds: Ints) -> Ints:
    """Each row's place in its group: buildings first and scenery last, then by name."""
    by_name = np.argsort(np.argsort(np.array(names.values, object)))
    return np.asarray(by_name[names.codes] - kinds * np.int64(len(by_name)))
