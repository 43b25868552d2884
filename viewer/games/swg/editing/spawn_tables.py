"""Edits to spawn tables, whose rows name their rooms, and to space buildouts."""

from collections.abc import Sequence

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.swg.editing.parcels import Parcel, header_of
from viewer.games.swg.editing.poses import Changes, RowPose, pose_in
from viewer.games.swg.editing.tables import TableWriter
from viewer.games.swg.formats.columns import POSE_COLUMNS, common_columns
from viewer.games.swg.formats.tab_file import Header
from viewer.games.swg.housing import RoomOf, rooms_after
from viewer.geometry.arrays import ORIGIN, Floats, Ints
from viewer.rows.placements import NO_PARENT


class SpawnTableWriter(TableWriter):
    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        """A row takes another room of its own building. The table places nothing in any other."""
        once = self._once(rows)
        rows, rotation = rows[once], rotation[once]
        rooms, position = rooms_after(self._scene, rows, position[once])
        homes = {at: room for at, room in rooms.items() if room and room.building == self._placements.parent[rows[at]]}
        splices = []
        for at, row in enumerate(rows.tolist()) if homes else ():
            named = self._naming(header_of(self._sheet(row)), homes.get(at))
            splices.append(self.rewriting(row, {**self._posed(row, (position[at], rotation[at])), **named}))
        return splices

    def append(self, copy: int, parcel: Parcel, pose: RowPose, room: RoomOf | None) -> Splice:
        """Add a row to the end of a table. With no room, it keeps the name of the one that it has."""
        sheet, building = self._assembly.copies[copy].sheet, self._assembly.copies[copy].building
        header, text = header_of(sheet), self._texts[sheet.path]
        if _layout(header) != _layout(parcel.header):
            raise InputError(f"{sheet.path.name} has other columns than the table that this row is from")
        named = self._naming(header, room)
        is_outdoors = not named and parcel.header.cells_of(parcel.lines[0]).get("room") == "world"
        changes = parcel.posed(pose_in(self._placements, NO_PARENT if is_outdoors else building, ORIGIN, pose))
        return text.inserting_after(text.line_count, parcel.lines_for(sheet, {**changes, **named}, None))

    def _naming(self, header: Header, room: RoomOf | None) -> Changes:
        rooms = self._scene.rooms_of(room.building) if room else {}
        if room is None or room.number not in rooms:
            return {}
        name = rooms[room.number].name
        if any(other.name == name for number, other in rooms.items() if 0 < number < room.number):
            raise InputError(f"an earlier room is also called {name}, so a spawn table cannot name this one")
        return {common_columns(header.places)["room"]: name}


def _layout(header: Header) -> tuple[set[str], str | None]:
    return header.places.keys() & POSE_COLUMNS, common_columns(header.places).get("template")
