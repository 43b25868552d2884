"""The rows of a map and of objects, one at a time, and the table that they make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from viewer.games.corsixth.footprint import ANIMATION
from viewer.games.corsixth.formats.map_file import LEFT_DOOR, RIGHT_DOOR, TileMap
from viewer.games.corsixth.formats.object_file import ObjectType
from viewer.games.corsixth.frames import LUA
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.tiles import corners
from viewer.geometry.arrays import IDENTITY, UP
from viewer.geometry.numbers import joined
from viewer.geometry.rotation import turn_about
from viewer.rows.placements import Placements
from viewer.rows.table import NO_ID, RowKind, RowTable, Shape
from viewer.rows.text_column import TextColumn

MARKERS = ("camera", "heliport")
#: The field of an entry that has its numbers as they are in the file.
AS_WRITTEN = "written"

_OBJECT_NAMES = {LEFT_DOOR: "left entrance door", RIGHT_DOOR: "right entrance door"}
# Lua world has y to the south, so there the quarter turn from north to west is the negative one.
_FACING_WEST = turn_about(UP, -90)
_KINDS = (
    RowKind("other object", 6, is_named_on_map=False),
    RowKind("", 4, faces=False, is_named_on_map=False),
    RowKind("", 5, faces=False, is_named_on_map=False),
    RowKind("", "dim", faces=False, is_named_on_map=False),
    RowKind("", "dim", faces=False, is_named_on_map=False, is_placeholder=True),
)
_OBJECT, _HELIPORT, _CAMERA, PLAIN, _UNWRITTEN = range(len(_KINDS))


@dataclass(frozen=True, slots=True)
class Row:
    """`position` is a Lua tile, or for an entry of a footprint its used offset. Its tile may be `outlined` on a map."""

    file: Path
    name: str
    label: str
    position: tuple[float, float]
    kind: int
    group: str = ""
    id: int = NO_ID
    line: int = 0
    faces_west: bool = False
    shown: bool = False
    outlined: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)


def map_rows(tiles: TileMap, path: Path) -> Iterator[Row]:
    """The cameras, the heliports and then the objects. Doors are not shown, since they are drawn as parts of walls."""

    def row(name: str, index: int, kind: int, *, faces_west: bool = False) -> Row:
        x, y = (number + 1 for number in cpp_tile_of(index))
        shown, label = name not in _OBJECT_NAMES.values(), f"{name} ({x}, {y})"
        return Row(path, name, label, (x, y), kind, path.name, index, 0, faces_west, shown, outlined=kind != _OBJECT)

    for thing, kind, indices in zip(MARKERS, (_CAMERA, _HELIPORT), (tiles.cameras, tiles.heliports), strict=True):
        for player, index in enumerate(indices, 1):
            yield row(thing if player == 1 else f"{thing} of player {player}", index, kind)
    for index in np.flatnonzero(tiles.object).tolist():
        name = _OBJECT_NAMES.get(thob := int(tiles.object.flat[index]), f"object of type {thob}")
        yield row(name, index, _OBJECT, faces_west=bool(tiles.faces_west.flat[index]))


def entry_rows(kind: ObjectType) -> Iterator[Row]:
    """One for each entry of each footprint. No map shows them where they are, since those are offsets."""
    file = kind.script.file
    starts = [(entry.table or footprint.table).start for footprint in kind.footprints for entry in footprint.entries]
    lines = iter(file.lines_of(starts).tolist() if starts else ())
    for footprint in kind.footprints:
        for entry in footprint.entries:
            used, is_pixels, numbers = footprint.used(entry), entry.field == ANIMATION, _pair(entry.numbers)
            fields = {AS_WRITTEN: numbers if entry.table else "", "marks": " ".join(sorted(entry.marks))}
            yield Row(
                file.path,
                f"{footprint.object_id} {footprint.facing} {entry.field}",
                f"{entry.label} ({numbers})",
                (np.nan, np.nan) if is_pixels else used,
                PLAIN if entry.table else _UNWRITTEN,
                footprint.name,
                line=next(lines),
                fields={**fields, "used pixels": _pair(used)} if is_pixels else fields,
            )


def table_of(rows: Sequence[Row], files: Sequence[Path]) -> RowTable:
    count, file_numbers = len(rows), {file: number for number, file in enumerate(files)}
    positions = np.array([(*row.position, 0) for row in rows], np.float64).reshape(count, 3)
    rotations = np.where(np.array([row.faces_west for row in rows], bool)[:, None, None], _FACING_WEST, IDENTITY)
    names, lines = TextColumn.of([row.name for row in rows]), [row.line for row in rows]
    in_files = [file_numbers[row.file] for row in rows]
    keys = dict.fromkeys(key for row in rows for key in row.fields)
    return RowTable.of(
        Placements(LUA.name, files, names, positions, rotations, file=in_files, line=lines),
        id=np.array([row.id for row in rows], np.int64),
        kinds=_KINDS,
        kind=np.array([row.kind for row in rows], np.int64),
        label=TextColumn.of([row.label for row in rows]),
        group=TextColumn.of([row.group for row in rows]),
        shown=np.array([row.shown for row in rows], bool),
        fields={key: TextColumn.of([row.fields.get(key, "") for row in rows]) for key in keys},
        shapes={
            n: Shape(row.name, (corners(row.position),), closed=True) for n, row in enumerate(rows) if row.outlined
        },
    )


@lru_cache(maxsize=1024)
def _pair(numbers: tuple[float, float]) -> str:
    """The same few recur in every footprint."""
    return joined(numbers)
