"""Moves cameras and heliports in a map, and tiles and positions in an object's file, by whole tiles."""

from collections.abc import Iterator, Mapping

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.lua.values import numbers_in
from viewer.files.lua.writer import rewritten
from viewer.files.pasted import read_numbers
from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.footprint import FIELDS, Entry
from viewer.games.corsixth.formats.map_writer import setting_marker
from viewer.games.corsixth.formats.object_file import ObjectType
from viewer.games.corsixth.frames import MAP_TILES
from viewer.games.corsixth.listing import AS_WRITTEN, MARKERS
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.lossy import FLOOR
from viewer.rows.writer import RowWriter


class HospitalWriter(RowWriter):
    def __init__(self, hospital: Hospital) -> None:
        self._hospital = hospital

    def refusal(self, rows: Ints) -> str:
        for row in rows.tolist():
            found = self._hospital.entry_at(row)
            if found is None and row >= self._hospital.marker_count:
                return "a map's doors and objects are moved in the game's map editor"
            if found is not None and (entry := found[2]).table is None:
                return f"{entry.field} has no numbers in the file: {entry.default}"
        return ""

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        placements = self._hospital.placements
        if not np.allclose(rotation, placements.rotation[rows]):
            raise InputError("it is a tile, and has no heading to turn")
        # Rows are held by the middles of their tiles, so this is the step to the tile that the middle is now in.
        steps = FLOOR(np.round(position - placements.position[rows], 9)[:, :2] + 0.5)
        for row, step in zip(rows.tolist(), steps, strict=True):
            if found := self._hospital.entry_at(row):
                yield from _writing_entry(found[0], found[2], found[2].numbers + step)
            else:
                yield self._moving_marker(row, placements.position[row, :2] + step)

    def fields_of(self, row: int) -> Mapping[str, str]:
        found = self._hospital.entry_at(row)
        return {AS_WRITTEN: self._hospital.rows.fields[AS_WRITTEN][row]} if found and found[2].table else {}

    def set_field(self, rows: Ints, name: str, value: str) -> Iterator[Splice]:
        """Unlike a pose, this says what to write however the own tile then changes."""
        if len(numbers := read_numbers(value)) != 2:
            raise InputError("an offset is two numbers, such as 1, -1")
        for kind, _, entry in filter(None, map(self._hospital.entry_at, rows.tolist())):
            yield from _writing_entry(kind, entry, np.array(numbers))

    def _moving_marker(self, row: int, lua_tile: Floats) -> Splice:
        hospital = self._hospital
        if not ((lua_tile >= 1) & (lua_tile <= MAP_TILES)).all():
            raise InputError(f"that is off the map, whose Lua tiles are 1 to {MAP_TILES}")
        thing, player = divmod(row, hospital.tiles.players)
        x, y = (lua_tile - 1).astype(int).tolist()
        return setting_marker(hospital.placements.source(row)[0], MARKERS[thing], player + 1, (x, y))


def _writing_entry(kind: ObjectType, entry: Entry, wanted: Floats) -> Iterator[Splice]:
    assert entry.table is not None
    if np.abs(wanted).max() > (farthest := FIELDS[entry.field].farthest):
        raise InputError(f"{entry.field} is at most {farthest} each way, the size of a map")
    for number, value in zip(numbers_in(entry.table.items[:2]) or (), wanted.tolist(), strict=True):
        yield from rewritten(kind.script, number, value)
