"""The rows of one file, in the one shape that every kind of SWG file is read into."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from viewer.games.swg.formats.screenplay import Screenplay
from viewer.games.swg.formats.tab_file import Header
from viewer.games.swg.formats.values import objvar_in
from viewer.geometry.arrays import Bools, Floats, Ints, with_rows
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem
from viewer.rows.text_column import TextColumn


class Form(Enum):
    """A kind of file that places things."""

    BUILDOUT = "server buildout"
    CLIENT_TABLE = "client buildout"
    SNAPSHOT = "world snapshot"
    SPAWNS = "spawn table"
    SPACE = "space buildout"
    SCREENPLAY = "Core3 screenplay"

    @property
    def is_client(self) -> bool:
        return self in (Form.CLIENT_TABLE, Form.SNAPSHOT)

    @property
    def has_corner(self) -> bool:
        """Whether outdoor rows count from an area's corner."""
        return self in (Form.BUILDOUT, Form.CLIENT_TABLE)


@dataclass(frozen=True, eq=False)
class SheetRows:
    """Rows, with the numbers that their file has. `parent` is an index into them, and an id of 0 means none."""

    line: Ints
    template: TextColumn
    position: Floats
    quat_wxyz: Floats
    objid: Ints
    container: Ints
    cell_index: Ints
    parent: Ints
    dropped: Bools
    room: TextColumn
    scripts: TextColumn
    objvars: TextColumn

    @classmethod
    def of(cls, line: Ints, template: TextColumn, position: Floats, quat_wxyz: Floats, **given: Any) -> SheetRows:
        """Columns that are not given are blank."""
        count = len(line)
        zeros, blank = np.zeros(count, np.int64), TextColumn.repeated("", count)
        columns: dict[str, Any] = {
            **dict.fromkeys(("objid", "container", "cell_index"), zeros),
            **dict.fromkeys(("room", "scripts", "objvars"), blank),
            "parent": np.full(count, NO_PARENT, np.int64),
            "dropped": np.zeros(count, bool),
        }
        return cls(line, template, position, quat_wxyz, **(columns | given))

    @classmethod
    def chain(cls, parts: Sequence[SheetRows]) -> SheetRows:
        """One after another. Parents are left counting from the start of their own part."""
        empty = cls.of(np.empty(0, np.int64), TextColumn.of(()), np.empty((0, 3)), np.empty((0, 4)))
        columns: dict[str, Any] = {}
        for column in fields(cls):
            pieces = [getattr(part, column.name) for part in (empty, *parts)]
            is_text = isinstance(pieces[0], TextColumn)
            columns[column.name] = TextColumn.chain(pieces) if is_text else np.concatenate(pieces)
        return cls(**columns)

    def posed(self, rows: Ints, poses: Floats) -> SheetRows:
        """The same rows with new numbers for these: a position and then a quaternion for each."""
        position = with_rows(self.position, rows, poses[:, :3])
        return replace(self, position=position, quat_wxyz=with_rows(self.quat_wxyz, rows, poses[:, 3:]))

    def objvar(self, name: str) -> Mapping[int, str]:
        """The value of an objvar, for each row that has it."""
        if name not in self._by_objvar:
            values = [objvar_in(packed, name) if name in packed else "" for packed in self.objvars.values]
            rows = np.flatnonzero(np.array([*map(bool, values)], bool)[self.objvars.codes])
            found = map(values.__getitem__, self.objvars.codes[rows].tolist())
            self._by_objvar[name] = dict(zip(rows.tolist(), found, strict=True))
        return self._by_objvar[name]

    @cached_property
    def _by_objvar(self) -> dict[str, Mapping[int, str]]:
        return {}

    def __len__(self) -> int:
        return len(self.line)


@dataclass(frozen=True, eq=False)
class PlacementSheet:
    """One file that places things. Only a .tab has a `header`."""

    path: Path
    form: Form
    rows: SheetRows
    header: Header | None = None
    problems: Sequence[Problem] = ()
    #: Of a server buildout, with any spaces that `rows` leaves off.
    written_templates: TextColumn | None = None
    #: Of a client's file: the signed CRC of the layout of each template that has one.
    layout_crcs: Mapping[str, int] = field(default_factory=dict)
    #: The columns that `rows` has no place for, by lower-case name.
    other_columns: Mapping[str, TextColumn] = field(default_factory=dict)
    screenplay: Screenplay | None = None

    @property
    def is_editable(self) -> bool:
        return self.screenplay is not None or (self.header is not None and not self.form.is_client)

    @property
    def has_ids(self) -> bool:
        return self.header is not None and "objid" in self.header.places


def crcs_by_template(templates: TextColumn, layout_crcs: Ints) -> dict[str, int]:
    return {templates[row]: int(layout_crcs[row].astype(np.int32)) for row in np.flatnonzero(layout_crcs).tolist()}
