"""Moves, copies and removes rows, in whichever format each is written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_lowercase, digits

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.topaz.angles import radians_text
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.formats.sql.tables import UNSLOTTED, SqlNotation
from viewer.games.topaz.formats.sql.writer import copy_rows, remove_rows
from viewer.games.topaz.formats.yaml.writer import YamlWriter
from viewer.games.topaz.frames import rotations_of
from viewer.games.topaz.zones import line_id, line_key, zone_of
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import fixed
from viewer.rows.writer import RowWriter

_MOST_NM_POINTS = 256  # tinyint unsigned


class SpawnWriter(RowWriter):
    """Writes SQL and YAML. The two rows of a zone line move apart, and are copied and removed together."""

    def __init__(self, spawns: Spawns) -> None:
        self._spawns = spawns

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        if len(set(self._spawns.zone[rows].tolist())) > 1:
            raise InputError("these rows are in different zones, so they cannot move as one")
        for row, to, byte in zip(rows.tolist(), position, rotations_of(rotation).tolist(), strict=True):
            yield from self.put(row, to, byte)

    def put(self, row: int, position: Floats, rotation: int) -> list[Splice]:
        """The splices that give one row a position and a rotation byte. Numbers that stay keep their spelling."""
        spawns = self._spawns
        file, notation = spawns.file_of(row), spawns.notation_of(row)
        cells, changes = notation.cells(file.text, int(spawns.offset[row])), dict[int, Splice]()
        for axis, (old, new) in enumerate(zip(spawns.written[row].tolist(), position.tolist(), strict=True)):
            if abs(new - old) > 1e-6 and round(new, 3) != old:
                if abs(new) > notation.reach:
                    raise InputError(f"this file holds coordinates up to {notation.reach:,}")
                changes[axis] = Splice(file.path, *cells[axis], fixed(new, 3))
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

    def insert(self, rows: Ints) -> Iterator[Splice]:
        spawns, given = self._spawns, set[tuple[int, int]]()
        for path, heads in self._entries(rows).items():
            if is_sql(path):
                changes = {
                    head: {offset: self._renumbering(row, self._new_number(row, given)) for offset, row in each.items()}
                    for head, each in heads.items()
                }
                yield from copy_rows(spawns.texts[path], changes)
            else:
                keys = {head: self._yaml_key(each[head], given) for head, each in heads.items()}
                yield from YamlWriter(spawns.texts[path]).copy(keys)

    def remove(self, rows: Ints) -> Iterator[Splice]:
        for path, heads in self._entries(rows).items():
            file = self._spawns.texts[path]
            yield from remove_rows(file, heads) if is_sql(path) else YamlWriter(file).remove(heads)

    def _entries(self, rows: Ints) -> dict[Path, dict[int, dict[int, int]]]:
        """One row for each entry: by its file, its head, and where the entry itself starts."""
        spawns, found = self._spawns, defaultdict[Path, dict[int, dict[int, int]]](dict)
        for row in sorted(rows.tolist()):
            path, head = spawns.file_of(row).path, int(spawns.head[row])
            found[path].setdefault(head, {})[int(spawns.offset[row]) if is_sql(path) else head] = row
        return found

    def _yaml_key(self, row: int, given: set[tuple[int, int]]) -> str:
        number = self._new_number(row, given)
        return str(number) if self._spawns.kind[row] >= SpawnKind.NPC else line_key(number)

    def _renumbering(self, row: int, number: int) -> list[Splice]:
        """What differs in the copy of a SQL row."""
        file, notation = self._spawns.file_of(row), self._spawns.notation_of(row)
        assert isinstance(notation, SqlNotation)
        roles, spans = notation.roles, notation.spans(file.text, int(self._spawns.offset[row]))
        if (column := roles.detail if roles.kind is SpawnKind.NM_POINT else roles.id) not in spans:
            raise InputError(f"this INSERT lists no {column} column to tell a copy by")
        values = UNSLOTTED | {column: str(number)}
        return [Splice(file.path, *spans[name], value) for name, value in values.items() if name in spans]

    def _new_number(self, row: int, given: set[tuple[int, int]]) -> int:
        """A copy's id, or its number among an NM's points. It is added to those already `given` out."""
        spawns = self._spawns
        owner = int(spawns.id[row]) if spawns.kind[row] == SpawnKind.NM_POINT else 0
        free, kind = self._free_numbers(row)
        if (number := next((number for number in free if (owner, number) not in given), None)) is None:
            raise InputError(f"there is no free {kind} for a copy of {spawns.rows.label[row]}")
        given.add((owner, number))
        return number

    def _free_numbers(self, row: int) -> tuple[Iterable[int], str]:
        """The numbers that a copy could take, best first, and what they are called."""
        spawns, kind, own_id = self._spawns, self._spawns.kind[row], self._spawns.id[row]
        if kind >= SpawnKind.NPC:
            zone, text = int(spawns.zone[row] if spawns.zone[row] >= 0 else zone_of(own_id)), spawns.file_of(row).text
            # A row that is broken or commented out may want its id back.
            free = (number for number in spawns.free_ids(zone) if str(number) not in text)
            return free, f"id in {spawns.zones.title(zone)}"
        if kind == SpawnKind.NM_POINT:
            taken = spawns.detail[(spawns.kind == kind) & (spawns.id == own_id)]
            numbers = (np.arange(_MOST_NM_POINTS) + spawns.detail[row]) % _MOST_NM_POINTS
            return numbers[~np.isin(numbers, taken)].tolist(), f"number below {_MOST_NM_POINTS}"
        # The first three characters of a key spell its zone.
        key = spawns.placements.name[row]
        ids = [line_id(key[:3] + last) for last in digits + ascii_lowercase if key.isalnum() and line_id(key) == own_id]
        return [
            number
            for number in ids
            if len(key) == 4 and number not in spawns.id and str(number) not in spawns.file_of(row).text
        ], f"key like {key}"
