"""New rows, from the list or the clipboard: which file, cell and ids they get."""

from collections.abc import Iterator, Sequence

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.adding import Addable, Adder
from viewer.games.swg.copies import MAIN, Copy
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.buildouts import Arrival, BuildoutWriter, Home
from viewer.games.swg.editing.catalogue import catalogue
from viewer.games.swg.editing.fields import check_template
from viewer.games.swg.editing.parcels import Parcel
from viewer.games.swg.editing.spawn_tables import SpawnTableWriter
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.housing import RoomOf, is_built, rooms_of_new
from viewer.games.swg.settings import SwgSettings, SwgSnapshot
from viewer.games.swg.templates import ObjectKind, kind_of
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.numbers import joined
from viewer.rows.placements import NO_PARENT


class SwgAdder(Adder[Scene, SwgSettings]):
    wanted = "a template"

    def catalogue(self, snapshot: SwgSnapshot, source: Source) -> Sequence[Addable]:
        return catalogue(snapshot, source)

    def add(self, snapshot: SwgSnapshot, entry: Addable, position: Floats, rotation: Floats) -> Iterator[Splice]:
        scene = snapshot.document
        if entry.row is not None:
            return self.paste(snapshot, scene, np.array([entry.row]), position[None], rotation[None])
        check_template(scene, entry.name, Form.BUILDOUT)
        is_structure = np.array([kind_of(entry.name) is ObjectKind.STRUCTURE])
        (room,), (position,) = _rooms(snapshot, position[None], is_structure, np.array([snapshot.settings.entered]))
        writer = BuildoutWriter(scene)
        home = writer.home_in(room) if room else _outdoors(scene, position, None, False)
        parcel = Parcel.new(scene.assembly.copies[home.copy].sheet, entry.name)
        return writer.deliver([Arrival(parcel, home, (position, rotation))])

    def paste(
        self, snapshot: SwgSnapshot, original: Scene, rows: Ints, position: Floats, rotation: Floats
    ) -> Iterator[Splice]:
        scene, theirs = snapshot.document, original.assembly
        if theirs.is_cell[rows].any():
            raise InputError("a building has one cell for each room; copy the building, or what is in the cell")
        were_indoors = original.placements.parent[rows] != NO_PARENT
        rooms, position = _rooms(snapshot, position, is_built(original, rows) & ~were_indoors, were_indoors)
        writer, arrivals, appended = BuildoutWriter(scene), [], []
        for index in np.argsort(rows).tolist():
            row, room, pose = int(rows[index]), rooms[index], (position[index], rotation[index])
            parcel, origin = Parcel.of(original, row), theirs.copy_of(row)
            if origin.sheet.form is Form.BUILDOUT:
                home = writer.home_in(room) if room else _outdoors(scene, pose[0], origin, len(parcel.lines) > 1)
                arrivals.append(Arrival(parcel, home, pose))
            else:
                table = _table_for(scene, origin, room, were_indoors=bool(were_indoors[index]))
                appended.append(SpawnTableWriter(scene).append(table, parcel, pose, room))
        return iter([*writer.deliver(arrivals), *appended])


def _rooms(
    snapshot: SwgSnapshot, points: Floats, stay_out: Bools, may_hang: Bools
) -> tuple[list[RoomOf | None], Floats]:
    """The room of each new row, and its place. Where no floors can say, that is the room of what is selected."""
    scene, row = snapshot.document, snapshot.row if snapshot.settings.entered else snapshot.inspected.current
    if row is not None and scene.outermost(row) not in (scene.site.buildings if scene.site else ()):
        if number := scene.room_index(row) if scene.placements.depth[row] else 0:
            return [None if is_out else RoomOf(scene.outermost(row), number) for is_out in stay_out], points
        if snapshot.settings.entered and scene.placements.depth[row] == 0:
            raise InputError("this building's floors are not known, so select a cell of it, or a row in that cell")
    return rooms_of_new(scene, points, stay_out, may_hang)


def _outdoors(scene: Scene, point: Floats, origin: Copy | None, has_contents: bool) -> Home:
    """The end of a file that covers a point: the row's own, or else the one that is always loaded there."""

    def unfitness(index: int) -> tuple[bool, ...]:
        sheet = copies[index].sheet
        is_own = origin is not None and sheet.path == origin.sheet.path
        # A _ws file mirrors the client's world snapshot.
        is_mirror = sheet.path.stem.lower().endswith("_ws")
        return not is_own, copies[index].layer != layer, has_contents and not sheet.has_ids, is_mirror

    copies, layer = scene.assembly.copies, origin.layer if origin else MAIN
    fit = [
        index
        for index, copy in enumerate(copies)
        if copy.sheet.form is Form.BUILDOUT and copy.sheet.is_editable and copy.layer in (MAIN, layer)
        if copy.area is None or copy.area.holds(point)
    ]
    if not fit:
        area = next((area for area in scene.assembly.areas if area.holds(point) and not area.event), None)
        advice = f"; {area.name}.tab would" if area else ""
        raise InputError(f"no open buildout covers world ({joined(point[::2], 1)}){advice}")
    return Home(min(fit, key=unfitness))


def _table_for(scene: Scene, origin: Copy, room: RoomOf | None, *, were_indoors: bool) -> int:
    """The copy that takes a row of a spawn table or of space: its building's table, or else the one that it is from."""
    alike = {index: copy for index, copy in enumerate(scene.assembly.copies) if copy.sheet.form is origin.sheet.form}
    if room is not None:
        tables = [index for index, copy in alike.items() if copy.building == room.building]
        if not tables:
            raise InputError(f"this is a spawn table's row, and {scene.name_of(room.building)} names no spawn table")
        return tables[0]
    loose = [index for index, copy in alike.items() if copy.building == NO_PARENT]
    own = [index for index, copy in alike.items() if copy.sheet.path == origin.sheet.path]
    if not (tables := [index for index in own if index in loose or not were_indoors] or loose):
        raise InputError(f"this is a row of a {origin.sheet.form.value}, and there is none here to take it")
    return tables[0]
