"""New mobs, NPCs, NM points and regions, as copies of others."""

from collections.abc import Iterator

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.adding import Addable, Adder
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.editing.inserting import Insertion, takes_columns
from viewer.games.topaz.editing.numbering import Numbering
from viewer.games.topaz.editing.writer import SpawnWriter
from viewer.games.topaz.formats.naming import is_in_module, is_sql
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnKind
from viewer.games.topaz.formats.sql.tables import SqlNotation
from viewer.games.topaz.formats.sql.writer import lift_row
from viewer.games.topaz.formats.yaml.schema import PLACINGS
from viewer.games.topaz.frames import WORLD, rotations_of
from viewer.games.topaz.settings import TopazSettings, TopazSnapshot, zone_shown
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import fixed

_COPIED_KINDS = (SpawnKind.MOB, SpawnKind.NPC, SpawnKind.NM_POINT, SpawnKind.REGION)


class SpawnAdder(Adder[Spawns, TopazSettings]):
    """Rows go into the zone that is shown. A mob comes with its group or template there, or not at all."""

    wanted = "a mob or NPC to copy"

    def catalogue(self, snapshot: TopazSnapshot, source: Source) -> list[Addable]:
        """The zone's mobs and then its NPCs, one of each name and group."""
        spawns, found = snapshot.document, dict[tuple[str, str], Addable]()
        for kind in (SpawnKind.MOB, SpawnKind.NPC):
            rows = np.flatnonzero((spawns.zone == zone_shown(snapshot)) & (spawns.kind == kind))
            for row in sorted(rows.tolist(), key=lambda row: spawns.rows.label[row].casefold()):
                if detail := _group_of(spawns, row):
                    found.setdefault((spawns.rows.label[row], detail), Addable(spawns.rows.label[row], detail, row))
        return list(found.values())

    def paste(
        self, snapshot: TopazSnapshot, original: Spawns, rows: Ints, position: Floats, rotation: Floats
    ) -> Iterator[Splice]:
        if (zone := zone_shown(snapshot)) is None:
            raise InputError("choose a zone first")
        paste = _Paste(snapshot.document, zone, snapshot.probe_in(WORLD.name))
        paste.carry(original, rows, position, rotation)
        # Regions come first, since spawns ask whether the zone has theirs.
        for index in np.argsort(original.kind[rows], kind="stable").tolist():
            paste.add(original, int(rows[index]), position[index], int(rotations_of(rotation[index])))
        return paste.insertion.splices()


class _Paste:
    def __init__(self, spawns: Spawns, zone: int, probe: Floats) -> None:
        self._spawns = spawns
        self._zone = zone
        self._title = spawns.zones.title(zone)
        self._probe = probe
        self._numbering = Numbering(spawns)
        self._regions = set(spawns.regions.in_zone(zone))
        self._start, self._end, self._turn = probe, probe, np.eye(3)
        self.insertion = Insertion(spawns)

    def carry(self, original: Spawns, rows: Ints, position: Floats, rotation: Floats) -> None:
        """Note how shapes move: as the rows that have a point do, or else by their first corner to the probe."""
        placements, shapes = original.placements, original.rows.shapes
        if len(placed := np.flatnonzero(placements.placed[rows] & np.isfinite(position).all(axis=1))):
            self._start, self._end = placements.position[rows[placed[0]]], position[placed[0]]
            self._turn = rotation[placed[0]] @ placements.rotation[rows[placed[0]]].T
        elif shaped := [row for row in rows.tolist() if row in shapes]:
            self._start = shapes[shaped[-1]].rings[0][0]

    def add(self, original: Spawns, row: int, position: Floats, rotation: int) -> None:
        kind, label = original.kind_of(row), original.rows.label[row]
        if kind not in _COPIED_KINDS:
            raise InputError(f"{label} is a {kind.label}, which cannot be pasted")
        if kind is SpawnKind.NM_POINT and original.zone[row] != self._zone:
            raise InputError(f"{label} belongs to a mob of another zone than {self._title}")
        if not _group_of(original, row):
            raise InputError(f"{label} has no group or template, so the server would not spawn a copy of it")
        is_stranded = not self._regions.issuperset(original.roams.get(row, ()))
        original, row, file, is_own = self._model(original, row)
        if np.isnan(position).any() and (is_stranded or not is_own):
            position = self._probe
        if not position.round(3).any():
            raise InputError("a row at (0, 0, 0) counts as unplaced")
        (self._add_to_sql if is_sql(file.path) else self._add_to_yaml)(original, row, file, position, rotation)

    def _model(self, original: Spawns, row: int) -> tuple[Spawns, int, SpawnFile, bool]:
        """The row to copy, the file for the copy, and whether that row is the one asked for or only its namesake."""
        spawns, kind, notation = self._spawns, original.kind_of(row), original.notation_of(row)
        here = np.flatnonzero((spawns.zone == self._zone) & (spawns.kind == kind))
        files = self._files_for(kind, here)
        # A group's number means another mob in another zone.
        keeps_group = kind is not SpawnKind.MOB or original.zone[row] == self._zone
        for file in sorted(files, key=lambda file: file.path != original.file_of(row).path):
            if (
                takes_columns(file, notation) and keeps_group
                if isinstance(notation, SqlNotation)
                else not is_sql(file.path)
            ):
                return original, row, file, True
        name, label = original.placements.name[row], original.rows.label[row]
        for namesake in here.tolist():
            if spawns.placements.name[namesake] == name and _group_of(spawns, namesake):
                return spawns, namesake, spawns.file_of(namesake), False
        if not files:
            raise InputError(f"no open file holds the {kind.label}s of {self._title}")
        if kind is not SpawnKind.MOB:
            raise InputError(f"{label} is written in another form than the {kind.label}s of {self._title}")
        lacked = "group in mob_groups" if is_sql(files[0].path) else "template in mobs.yaml"
        raise InputError(
            f"{self._title} has no {label} yet. The server needs its {lacked}, so write the first one there"
        )

    def _files_for(self, kind: SpawnKind, here: Ints) -> list[SpawnFile]:
        """The files that have the zone's rows of a kind; failing those, its own YAML or any dump of that table."""
        spawns = self._spawns
        if len(here):
            return [spawns.files[index] for index in np.unique(spawns.placements.file[here]).tolist()]
        files = [f for f in spawns.files if any(run.kind is kind for run in f.runs) and not is_in_module(f.path)]
        own = [file for file in files if file.zone is not None and spawns.zone_of_file(file) == self._zone]
        return own or [file for file in files if is_sql(file.path)]

    def _add_to_sql(self, original: Spawns, row: int, file: SpawnFile, position: Floats, rotation: int) -> None:
        kind, notation, writer = original.kind_of(row), original.notation_of(row), SpawnWriter(original)
        assert isinstance(notation, SqlNotation)
        if kind is SpawnKind.NM_POINT:
            identifier = int(original.id[row])
            number = self._numbering.nm_point(identifier, int(original.detail[row]))
        else:
            identifier = number = self._new_id(file)
        changes = writer.renumbering(row, number) + (
            [] if np.isnan(position).any() else writer.put(row, position, rotation)
        )
        place = int(original.head[row]), int(original.offset[row])
        lifted = lift_row(original.file_of(row).content, *place, notation.columns, changes)
        self.insertion.add_row(file, kind, self._last_up_to(file, kind, identifier), lifted)

    def _add_to_yaml(self, original: Spawns, row: int, file: SpawnFile, position: Floats, rotation: int) -> None:
        kind, head, source = original.kind_of(row), int(original.head[row]), original.file_of(row)
        writer, changes = self.insertion.writer_of(source.content), list[Splice]()
        if kind is SpawnKind.REGION:
            key = self._numbering.region(self._zone, original.placements.name[row])
            self._regions.add(key)
            after = max(self.insertion.rows_of(file, kind).tolist(), default=None)
        else:
            key = str(identifier := self._new_id(file))
            after = self._last_up_to(file, kind, identifier)
        if kind is not SpawnKind.REGION and not np.isnan(position).any():
            at = f"[{', '.join([*(fixed(value, 3) for value in position), *[str(rotation)] * (rotation != 0)])}]"
            changes += writer.setting(head, {**dict.fromkeys(PLACINGS), "at": at}, in_copy=True)
        elif row in original.rows.shapes:
            changes += self._carrying(original, row)
        self.insertion.add_entry(file, kind, after, writer.lift(head, key, changes))
        # A file that is only an extract declares no templates, and its own spawns need none declared.
        if (template := original.value_of(row, "template")) and (source.path != file.path or source.templates):
            self.insertion.add_template(file, source, template)

    def _carrying(self, original: Spawns, row: int) -> Iterator[Splice]:
        writer = SpawnWriter(original)
        for ring, corners in enumerate(original.rows.shapes[row].rings):
            for corner, to in enumerate(self._end + (corners - self._start) @ self._turn.T):
                yield from writer.set_corner(row, ring, corner, to)

    def _new_id(self, file: SpawnFile) -> int:
        if self._zone < 0:
            raise InputError(f"no open file gives the number of {self._title}, which an id is made from")
        return self._numbering.entity(self._zone, file)

    def _last_up_to(self, file: SpawnFile, kind: SpawnKind, identifier: int) -> int | None:
        """The row that a new id follows in order, which is in its zone's block if the file has one."""
        rows = self.insertion.rows_of(file, kind)
        rows = rows[self._spawns.id[rows] <= identifier][::-1]
        return int(rows[self._spawns.id[rows].argmax()]) if len(rows) else None


def _group_of(spawns: Spawns, row: int) -> str:
    """What the server joins a mob's row on, in words. It is empty for a mob that has nothing."""
    if spawns.kind[row] != SpawnKind.MOB:
        return spawns.kind_of(row).label
    if isinstance(spawns.notation_of(row), SqlNotation):
        return f"mob of group {group}" if (group := spawns.value_of(row, "groupid")) not in ("", "0") else ""
    return f"mob of template {template}" if (template := spawns.value_of(row, "template")) else ""
