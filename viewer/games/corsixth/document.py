"""The document: a map, object files, or both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from viewer.files.edits import Edit
from viewer.files.text import TextFile
from viewer.games.corsixth.comparison import changed_tiles, identified
from viewer.games.corsixth.footprint import Entry, Footprint
from viewer.games.corsixth.formats.map_file import TileFlag, TileMap
from viewer.games.corsixth.formats.object_file import ObjectType, read_object
from viewer.games.corsixth.listing import Row, entry_rows, map_rows, table_of
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.tiles import centres_in_compass, tiles_where
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.rows.document import Document
from viewer.rows.table import RowTable

_MOST_NAMED_PARCELS = 64
# Clear of the probe, which starts on the camera.
_FROM_CAMERA = (-3, 1)
_ROOM_FOR_AN_OBJECT = (5, 5)


@dataclass(frozen=True, eq=False, kw_only=True)
class Hospital(Document):
    """Its rows are the map's cameras, heliports and objects, at their Lua tiles, and then each footprint's entries.

    With no map, `tiles` are blank and give no rows.
    """

    map_path: Path | None
    tiles: TileMap
    object_types: Sequence[ObjectType]
    table: RowTable

    @classmethod
    def of(cls, map_file: TextFile | None, object_types: Sequence[ObjectType], **others: Any) -> Self:
        map_path = map_file.path if map_file else None
        tiles = TileMap.of(map_file) if map_file else TileMap.blank()
        texts = {text.path: text for text in (map_file, *(kind.script.file for kind in object_types)) if text}
        return cls(texts=texts, **_contents(map_path, tiles, object_types, list(texts)), **others)

    def reread(self, texts: Mapping[Path, TextFile], edit: Edit) -> Self:
        tiles = TileMap.of(texts[self.map_path]) if self.map_path and self.map_path in edit.files else self.tiles
        kinds = [
            read_object(texts[path]) if (path := kind.script.file.path) in edit.files else kind
            for kind in self.object_types
        ]
        return replace(self, texts=texts, **_contents(self.map_path, tiles, kinds, list(texts)))

    @cached_property
    def rows(self) -> RowTable:
        return self.table

    def compared_with(self, other: Document) -> RowTable:
        """Its rows, and then one for each tile of the map that differs."""
        theirs = _rows(other.map_path, other.tiles, other.object_types) if isinstance(other, Hospital) else []
        rows = identified(_rows(self.map_path, self.tiles, self.object_types), theirs)
        if isinstance(other, Hospital) and self.map_path and other.map_path:
            rows += changed_tiles(self.tiles, other.tiles, self.map_path)
        return table_of(rows, self.placements.files)

    # The map

    @property
    def marker_count(self) -> int:
        """How many rows are cameras and heliports."""
        return 2 * self.tiles.players if self.map_path else 0

    @property
    def map_row_count(self) -> int:
        return len(self.rows) - len(self.entries)

    def centre_of(self, row: int) -> Floats:
        """The middle of a row's tile, in `compass`. An entry's is as if its object stood on Lua tile (0, 0)."""
        return centres_in_compass(self.placements.position[row, :2] - 1)

    def pose_of(self, row: int, tree: FrameTree) -> Pose | None:
        """The middle of a row's tile: the top corner, which has the tile's numbers, touches three other tiles."""
        pose = super().pose_of(row, tree)
        return pose and pose.at(self.centre_of(row))

    @property
    def camera_lua(self) -> Floats:
        return np.add(cpp_tile_of(self.tiles.cameras[0]), 1.0)

    @cached_property
    def free_tile(self) -> tuple[int, int]:
        """A Lua tile near the camera with buildable floor all round it, or as much of that as the map has."""
        buildable = np.pad(self.tiles.has(TileFlag.BUILDABLE), _ROOM_FOR_AN_OBJECT[0] // 2)
        room = sliding_window_view(buildable, _ROOM_FOR_AN_OBJECT).sum(axis=(2, 3))
        roomiest = tiles_where(room == room.max()) + 1
        x, y = roomiest[np.linalg.norm(roomiest - self.camera_lua - _FROM_CAMERA, axis=1).argmin()].tolist()
        return x, y

    @cached_property
    def buildings(self) -> Floats:
        """The middle in `compass` of each hospital tile."""
        return centres_in_compass(tiles_where(self.tiles.has(TileFlag.HOSPITAL)))

    @cached_property
    def parcel_middles(self) -> dict[int, Floats]:
        """For each parcel but 0, the centre in `compass` of its most central tile."""
        middles = {}
        for parcel in np.unique(self.tiles.parcel[self.tiles.parcel > 0])[:_MOST_NAMED_PARCELS].tolist():
            found = tiles_where(self.tiles.parcel == parcel)
            middles[parcel] = centres_in_compass(found[np.abs(found - found.mean(axis=0)).sum(axis=1).argmin()])
        return middles

    # Objects

    @cached_property
    def entries(self) -> list[tuple[ObjectType, Footprint, Entry]]:
        """What the rows after the map's stand for."""
        return [(kind, each, entry) for kind in self.object_types for each in kind.footprints for entry in each.entries]

    @cached_property
    def row_of(self) -> dict[Entry, int]:
        return {entry: row for row, (_, _, entry) in enumerate(self.entries, self.map_row_count)}

    def entry_at(self, row: int | None) -> tuple[ObjectType, Footprint, Entry] | None:
        return None if row is None or row < self.map_row_count else self.entries[row - self.map_row_count]

    def described(self, row: int) -> str:
        return f"{found[1].name}: {self.rows.label[row]}" if (found := self.entry_at(row)) else self.rows.label[row]

    # Listing

    @property
    def listed_rows(self) -> Ints:
        return np.arange(self.map_row_count or len(self.rows))

    @property
    def all_rows(self) -> Ints:
        return np.arange(len(self.rows))

    @property
    def summary(self) -> str:
        objects = sum(bool(kind.footprints) for kind in self.object_types)
        parts = (
            super().summary if self.map_path else "",
            f"footprints of {counted(objects, 'object')}" * bool(objects),
        )
        return ", and ".join(filter(None, parts))

    @property
    def left_out(self) -> Sequence[str]:
        lines = [
            f"{f'line {doubt.line}' if doubt.file.name == self.title else doubt.file.name}: {doubt.message}"
            for kind in self.object_types
            for doubt in kind.doubts
        ]
        if self.map_path and self.entries:
            lines.append(f"{len(self.entries):,} tiles and positions of the objects beside it; --all lists them")
        return lines

    def records(self, tree: FrameTree, scale: HeadingScale, *, everything: bool = False) -> Iterator[dict[str, Any]]:
        for row, record in enumerate(super().records(tree, scale, everything=everything)):
            if found := self.entry_at(row):
                yield record | _entry_record(*found)
            else:
                yield record if row >= self.marker_count else record | {"heading": None}


def _rows(map_path: Path | None, tiles: TileMap, object_types: Sequence[ObjectType]) -> list[Row]:
    return [*(map_rows(tiles, map_path) if map_path else ()), *(r for kind in object_types for r in entry_rows(kind))]


def _contents(
    map_path: Path | None, tiles: TileMap, object_types: Sequence[ObjectType], files: Sequence[Path]
) -> dict[str, Any]:
    table = table_of(_rows(map_path, tiles, object_types), files)
    return {
        "map_path": map_path,
        "tiles": tiles,
        "object_types": object_types,
        "table": table,
        "placements": table.placements,
    }


def _entry_record(kind: ObjectType, footprint: Footprint, entry: Entry) -> dict[str, Any]:
    return {
        "id": kind.thob,
        "name": kind.id,
        "position": list(footprint.used(entry)),
        "heading": None,
        "orientation": footprint.facing,
        "field": entry.field,
        "written": list(entry.numbers) if entry.table else None,
        "marks": sorted(entry.marks),
    }
