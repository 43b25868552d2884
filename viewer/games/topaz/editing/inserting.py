"""Carries rows from one document into the files of another, or of a later reading of the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnKind
from viewer.games.topaz.formats.sql.tables import SqlNotation
from viewer.games.topaz.formats.sql.writer import LiftedRow, add_rows, add_rows_at_end, lift_row
from viewer.games.topaz.formats.yaml.carrier import LiftedEntry, YamlCarrier
from viewer.geometry.arrays import Ints

_SECTIONS = {SpawnKind.MOB: "spawns", SpawnKind.NPC: "npcs", SpawnKind.REGION: "regions"}
_TEMPLATES = "templates"


class Insertion:
    """Gathers new rows for a document, and then gives the splices for all of them.

    Each goes after a row of its `file`, or with None ahead of all the rows of its kind there.
    """

    def __init__(self, spawns: Spawns) -> None:
        self._spawns = spawns
        self.writer_of = cache(YamlCarrier)
        self._rows = defaultdict[tuple[SpawnFile, SpawnKind, int | None], list[LiftedRow]](list)
        self._entries = defaultdict[tuple[SpawnFile, str, int | None], list[LiftedEntry]](list)
        self._templates: set[tuple[Path, str]] = set()

    def rows_of(self, file: SpawnFile, kind: SpawnKind) -> Ints:
        return np.flatnonzero(self._spawns.placements.in_files([file.path]) & (self._spawns.kind == kind))

    def add_row(self, file: SpawnFile, kind: SpawnKind, after: int | None, row: LiftedRow) -> None:
        self._rows[file, kind, after].append(row)

    def add_entry(self, file: SpawnFile, kind: SpawnKind, after: int | None, entry: LiftedEntry) -> None:
        head = None if after is None else int(self._spawns.head[after])
        self._entries[file, _SECTIONS.get(kind, "zonelines"), head].append(entry)

    def add_template(self, file: SpawnFile, original: SpawnFile, name: str) -> None:
        """Declare a template as another file does, unless this one has one of that name."""
        if name in file.templates or (file.path, name) in self._templates:
            return
        if (head := self.writer_of(original.content).heads_in(_TEMPLATES).get(name)) is None:
            raise InputError(f"no open file declares the template {name}, so the server would refuse a spawn of it")
        self._templates.add((file.path, name))
        last = max(self.writer_of(file.content).heads_in(_TEMPLATES).values(), default=None)
        self._entries[file, _TEMPLATES, last].append(self.writer_of(original.content).lift(head))

    def splices(self) -> Iterator[Splice]:
        spawns = self._spawns
        for (file, kind, after), rows in self._rows.items():
            neighbour = next(iter(self.rows_of(file, kind)), None) if after is None else after
            if neighbour is None:
                yield add_rows_at_end(file.content, rows)
            else:
                notation, place = (
                    spawns.notation_of(neighbour),
                    (int(spawns.head[neighbour]), int(spawns.offset[neighbour])),
                )
                assert isinstance(notation, SqlNotation)
                yield from add_rows(file.content, *place, notation.columns, rows, is_ahead=after is None)
        # A new section goes at the end of the file, and so after whatever else is added there.
        for (file, section, head), entries in sorted(self._entries.items(), key=lambda each: each[0][2] is None):
            yield from self.writer_of(file.content).add(section, head, entries)


def restoring(spawns: Spawns, earlier: Spawns, rows: Iterable[int]) -> Iterator[Splice]:
    """The splices that write rows of an earlier reading back, each after the nearest row ahead of it that is left."""
    insertion, files = Insertion(spawns), {file.path.resolve(): file for file in spawns.files}
    for row in sorted({_whole_entry(earlier, row) for row in rows}):
        old, kind = earlier.file_of(row), earlier.kind_of(row)
        if (file := files.get(old.path.resolve())) is None:
            raise InputError(f"{old.path.name} is not open, so its rows cannot be put back")
        present = {_identity(spawns, each): each for each in insertion.rows_of(file, kind).tolist()}
        if _identity(earlier, row) in present:
            raise InputError(f"another row has taken the id of {earlier.rows.label[row]}")
        ahead = np.flatnonzero(earlier.placements.in_files([old.path])[:row] & (earlier.kind[:row] == kind))[::-1]
        after = _first_present((_identity(earlier, int(each)) for each in ahead), present)
        if isinstance(notation := earlier.notation_of(row), SqlNotation):
            if any(run.kind is kind for run in file.runs) and not takes_columns(file, notation):
                raise InputError(f"the columns of {notation.table} have changed since, so its old rows do not fit")
            lifted = lift_row(old.content, int(earlier.head[row]), int(earlier.offset[row]), notation.columns)
            insertion.add_row(file, kind, after, lifted)
        else:
            insertion.add_entry(file, kind, after, insertion.writer_of(old.content).lift(int(earlier.head[row])))
            if (template := earlier.value_of(row, "template")) in old.templates:
                insertion.add_template(file, old, template)
    return insertion.splices()


def takes_columns(file: SpawnFile, notation: SqlNotation) -> bool:
    """Whether a dump has rows in this order of columns."""
    known = (run.notation for run in file.runs if isinstance(run.notation, SqlNotation))
    return any((each.table, each.columns) == (notation.table, notation.columns) for each in known)


def _first_present(identities: Iterable[object], present: Mapping[object, int]) -> int | None:
    return next((present[identity] for identity in identities if identity in present), None)


def _identity(spawns: Spawns, row: int) -> object:
    if spawns.kind[row] == SpawnKind.REGION:
        return spawns.placements.name[row]
    return int(spawns.id[row]), int(spawns.detail[row]) if spawns.kind[row] == SpawnKind.NM_POINT else 0


def _whole_entry(spawns: Spawns, row: int) -> int:
    """The row itself, or for an exit the arrival that is written with it."""
    if spawns.kind[row] != SpawnKind.EXIT:
        return row
    is_same = (spawns.placements.file == spawns.placements.file[row]) & (spawns.id == spawns.id[row])
    return int((is_same & (spawns.kind == SpawnKind.ARRIVAL)).argmax())
