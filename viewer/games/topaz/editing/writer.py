"""Moves, reshapes, copies and removes rows, in whichever format each is written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.lua.script import Script
from viewer.games.topaz.angles import radians_text
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.editing import scripts
from viewer.games.topaz.editing.fields import FieldWriter, fields_of
from viewer.games.topaz.editing.inserting import restoring
from viewer.games.topaz.editing.numbering import Numbering
from viewer.games.topaz.formats.lua.forms import ScriptPoint
from viewer.games.topaz.formats.lua.reader import ScriptFile
from viewer.games.topaz.formats.lua.runs import values_of
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.spawn_file import CellNotation, SpawnKind, WrittenShape
from viewer.games.topaz.formats.splicing import Span
from viewer.games.topaz.formats.sql.tables import UNSLOTTED, SqlNotation
from viewer.games.topaz.formats.sql.writer import copy_rows, remove_rows
from viewer.games.topaz.formats.yaml.writer import YamlWriter
from viewer.games.topaz.frames import rotations_of
from viewer.games.topaz.zones import line_key, zone_of
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import counted, fixed
from viewer.rows.writer import RowWriter


class SpawnWriter(RowWriter):
    """Writes SQL, YAML and Lua. The two rows of a zone line move apart, and are copied and removed together."""

    def __init__(self, spawns: Spawns) -> None:
        self._spawns = spawns

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        if len(set(self._spawns.zone[rows].tolist())) > 1:
            raise InputError("these rows are in different zones, so they cannot move as one")
        # A path's nodes lean on each other, so a script's points move together.
        goals = defaultdict[Script, dict[ScriptPoint, tuple[Floats, int]]](dict)
        for row, to, byte in zip(rows.tolist(), position, rotations_of(rotation).tolist(), strict=True):
            if point := self._spawns.points.get(row):
                goals[self._script(row)][point] = to, byte
            else:
                yield from self.put(row, to, byte)
        for script, its_goals in goals.items():
            yield from scripts.moving(script, its_goals)

    def put(self, row: int, position: Floats, rotation: int) -> list[Splice]:
        """The splices that give one row a position and a rotation byte. Numbers that stay keep their spelling."""
        spawns = self._spawns
        if point := spawns.points.get(row):
            return list(scripts.moving(self._script(row), {point: (position, rotation)}))
        file, notation = spawns.file_of(row), self._notation(row)
        cells = notation.cells(file.text, int(spawns.offset[row]))
        changes = self._moving(row, cells, spawns.written[row], position)
        if not position.round(3).any():
            raise InputError("a row at (0, 0, 0) counts as unplaced")
        if notation.has_rotation and rotation != spawns.rotation[row]:
            number = radians_text(rotation) if notation.radians else str(rotation)
            if len(cells) == 4:
                changes[3] = Splice(file.path, *cells[3], number)
            else:
                at, addition = notation.appended(file.text, cells, number)
                changes[3] = Splice(file.path, at, at, addition)
        if row in spawns.ties and (anchor := max((spawns.ties[row][index] for index in changes), default="")):
            raise InputError(
                f"{spawns.rows.label[row]} shares these numbers with another entry through the YAML anchor &{anchor}, "
                "so both would change. Write them out in place of the alias first"
            )
        return list(changes.values())

    def can_reshape(self, row: int) -> bool:
        shape, point = self._spawns.rows.shapes.get(row), self._spawns.points.get(row)
        return bool(point.far) if point else isinstance(shape, WrittenShape) and bool(shape.corners)

    def set_corner(self, row: int, ring: int, corner: int, position: Floats) -> list[Splice]:
        spawns, shape = self._spawns, self._spawns.rows.shapes.get(row)
        if point := spawns.points.get(row):
            return list(scripts.reshaping(self._script(row), point, corner, position))
        if not (isinstance(shape, WrittenShape) and shape.corners):
            raise InputError(f"{spawns.rows.label[row]} shares corners through a YAML anchor. Write them out first")
        offset = int(spawns.head[row] + shape.corners[ring][corner])
        cells = self._notation(row).cells(spawns.file_of(row).text, offset)
        return list(self._moving(row, cells, shape.rings[ring][corner], position).values())

    def _script(self, row: int) -> Script:
        file = self._spawns.file_of(row)
        assert isinstance(file, ScriptFile)
        return file.script

    def _notation(self, row: int) -> CellNotation:
        notation = self._spawns.notation_of(row)
        assert isinstance(notation, CellNotation)
        return notation

    def _moving(self, row: int, cells: list[Span], old: Floats, new: Floats) -> dict[int, Splice]:
        """A splice for each axis that changes."""
        changes, reach = {}, self._notation(row).reach
        for axis, (before, after) in enumerate(zip(old.tolist(), new.tolist(), strict=True)):
            if abs(after - before) > 1e-6 and round(after, 3) != before:
                if abs(after) > reach:
                    raise InputError(f"this file holds coordinates up to {reach:,}")
                changes[axis] = Splice(self._spawns.file_of(row).path, *cells[axis], fixed(after, 3))
        return changes

    def fields_of(self, row: int) -> Mapping[str, str]:
        point = self._spawns.points.get(row)
        return values_of(point) if point else fields_of(self._spawns, row)

    def set_field(self, rows: Ints, name: str, value: str) -> list[Splice]:
        writer, splices = FieldWriter(self._spawns, name, value), list[Splice]()
        for row in rows.tolist():
            point = self._spawns.points.get(row)
            is_scripts = point and name in values_of(point)
            splices += (
                scripts.setting(self._script(row), point, name, value) if point and is_scripts else writer.splices(row)
            )
        return splices

    def restore(self, earlier: Spawns, rows: Ints) -> Iterator[Splice]:
        _refuse_scripts(earlier, rows)
        return restoring(self._spawns, earlier, rows.tolist())

    def insert(self, rows: Ints) -> Iterator[Splice]:
        spawns, numbering = self._spawns, Numbering(self._spawns)
        for path, heads in self._entries(rows).items():
            if is_sql(path):
                changes = {
                    head: {at: self.renumbering(row, self._new_number(row, numbering)) for at, row in each.items()}
                    for head, each in heads.items()
                }
                yield from copy_rows(spawns.texts[path], changes)
            else:
                keys = {head: self._yaml_key(each[head], numbering) for head, each in heads.items()}
                yield from YamlWriter(spawns.texts[path]).copy(keys)

    def remove(self, rows: Ints) -> Iterator[Splice]:
        for row in rows[self._spawns.kind[rows] == SpawnKind.REGION].tolist():
            if left := set(self._spawns.regions.spawns_in(row)).difference(rows.tolist()):
                name = self._spawns.rows.label[row]
                raise InputError(f"{name} is the region of {counted(len(left), 'spawn')}. Give them another first")
        for path, heads in self._entries(rows).items():
            file = self._spawns.texts[path]
            yield from remove_rows(file, heads) if is_sql(path) else YamlWriter(file).remove(heads)

    def _entries(self, rows: Ints) -> dict[Path, dict[int, dict[int, int]]]:
        """One row for each entry: by its file, its head, and where the entry itself starts."""
        spawns, found = self._spawns, defaultdict[Path, dict[int, dict[int, int]]](dict)
        _refuse_scripts(spawns, rows)
        for row in sorted(rows.tolist()):
            path, head = spawns.file_of(row).path, int(spawns.head[row])
            found[path].setdefault(head, {})[int(spawns.offset[row]) if is_sql(path) else head] = row
        return found

    def _yaml_key(self, row: int, numbering: Numbering) -> str:
        spawns = self._spawns
        if spawns.kind[row] == SpawnKind.REGION:
            return numbering.region(int(spawns.zone[row]), spawns.placements.name[row])
        number = self._new_number(row, numbering)
        return line_key(number) if spawns.kind_of(row).is_zone_line else str(number)

    def renumbering(self, row: int, number: int) -> list[Splice]:
        """What differs in the copy of a SQL row."""
        file, notation = self._spawns.file_of(row), self._spawns.notation_of(row)
        assert isinstance(notation, SqlNotation)
        roles, spans = notation.roles, notation.spans(file.text, int(self._spawns.offset[row]))
        if (column := roles.detail if roles.kind is SpawnKind.NM_POINT else roles.id) not in spans:
            raise InputError(f"this INSERT lists no {column} column to tell a copy by")
        values = UNSLOTTED | {column: str(number)}
        return [Splice(file.path, *spans[name], value) for name, value in values.items() if name in spans]

    def _new_number(self, row: int, numbering: Numbering) -> int:
        """A copy's id, or its number among an NM's points."""
        spawns, kind, zone = self._spawns, self._spawns.kind_of(row), self._spawns.zone[row]
        if kind >= SpawnKind.NPC:
            return numbering.entity(int(zone if zone >= 0 else zone_of(spawns.id[row])), spawns.file_of(row))
        if kind is SpawnKind.NM_POINT:
            return numbering.nm_point(int(spawns.id[row]), int(spawns.detail[row]))
        return numbering.zone_line(row)


def _refuse_scripts(spawns: Spawns, rows: Ints) -> None:
    if spawns.in_script[rows].any():
        raise InputError("only the numbers of a script are changed here. Add or take out its rows in a text editor")
