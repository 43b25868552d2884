"""Two versions compared: maps by tile, and footprints by what is written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.games.corsixth.formats.blocks import BLOCK_OF_CODE, KIND_OF_BLOCK, BlockKind
from viewer.games.corsixth.formats.map_file import BUILDABLE_SIDES, TileFlag, TileMap
from viewer.games.corsixth.listing import AS_WRITTEN, PLAIN, Row
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.geometry.arrays import Ints
from viewer.rows.table import NO_ID

_BLOCK_NAMES = [f"{BlockKind(kind).label} {block}" for block, kind in enumerate(KIND_OF_BLOCK.tolist())]
_WALL_NAMES = ["none", *_BLOCK_NAMES[1:]]
_NO_OR_YES = ["no", "yes"]
_SIDE_NAMES = [", ".join(side for bit, side in enumerate("NESW") if bits >> bit & 1) or "none" for bits in range(16)]


def identified(rows: Sequence[Row], others: Sequence[Row]) -> list[Row]:
    """The rows, with an id only where both versions have an entry written alike, however differently it is shifted.

    A tile index is no id here, since it does not say which camera or door a row is.
    """
    ours, theirs = ([(row.name, row.fields.get(AS_WRITTEN, "")) for row in some] for some in (rows, others))
    ids = {key: number for number, key in enumerate(sorted(set(ours) & set(theirs))) if key[1]}
    return [
        replace(row, id=ids.get(key, NO_ID), label=f"{row.group}: {row.label}" if row.fields else row.label)
        for row, key in zip(rows, ours, strict=True)
    ]


def changed_tiles(tiles: TileMap, other: TileMap, path: Path) -> Iterator[Row]:
    """A row for each tile that the game would load otherwise from the other map, with what this map has there."""
    ours, theirs = _facts(tiles), _facts(other)
    differs = np.any([values != theirs[name][0] for name, (values, _) in ours.items()], axis=0)
    columns = {name: (values[differs].tolist(), words) for name, (values, words) in ours.items()}
    for at, index in enumerate(np.flatnonzero(differs).tolist()):
        x, y = (number + 1 for number in cpp_tile_of(index))
        fields = {name: words[values[at]] if words else str(values[at]) for name, (values, words) in columns.items()}
        yield Row(path, "tile", f"tile ({x}, {y})", (x, y), PLAIN, id=index, shown=True, outlined=True, fields=fields)


def _facts(tiles: TileMap) -> dict[str, tuple[Ints, list[str]]]:
    """Each fact for every tile, and the words for its values.

    The editor rewrites thousands of bits that the game does not use, such as the sides of a tile without an object.
    """
    records = tiles.records
    north, west = (BLOCK_OF_CODE[records[side]] * (records[side] != 0) for side in ("north", "west"))
    facts = {
        "floor": (BLOCK_OF_CODE[records["floor"]], _BLOCK_NAMES),
        "north wall": (north, _WALL_NAMES),
        "west wall": (west, _WALL_NAMES),
        "parcel": (tiles.parcel, []),
        "passable": (tiles.has(TileFlag.PASSABLE), _NO_OR_YES),
        "hospital": (tiles.has(TileFlag.HOSPITAL), _NO_OR_YES),
        "buildable": (tiles.has(TileFlag.BUILDABLE), _NO_OR_YES),
        "closed sides": (sum(_is_closed(tiles, flag) << bit for bit, flag in enumerate(BUILDABLE_SIDES)), _SIDE_NAMES),
    }
    return {name: (np.asarray(values, np.int64).ravel(), words) for name, (values, words) in facts.items()}


def _is_closed(tiles: TileMap, side: TileFlag) -> Ints:
    return (tiles.has(TileFlag.HOSPITAL) & ~tiles.has(side)).astype(np.int64)
