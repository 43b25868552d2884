"""What every reader produces: a file's text, and runs of rows that point into it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NUMBER, MAX_PROBLEMS_A_CHECK
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.topaz.angles import radian_to_rotation
from viewer.games.topaz.formats.splicing import Span
from viewer.games.topaz.zones import ZoneClues, Zones
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.numbers import parsed
from viewer.rows.problems import Problem, Severity
from viewer.rows.table import Shape
from viewer.rows.text_column import TextColumn

NOT_WRITTEN = -1
_ARRAYS = ("id", "zone", "detail", "numbers", "line", "offset", "head")


class SpawnKind(IntEnum):
    """What a row is. Later kinds are drawn over earlier ones. From `NM_POINT` on, a row has an entity's id.

    Those from `AREA` to `TARGET` are written in scripts.
    """

    REGION = 1
    AREA = 2
    POINT = 3
    NODE = 4
    LISTED_SPAWN = 5
    TARGET = 6
    EXIT = 7
    ARRIVAL = 8
    NM_POINT = 9
    NPC = 10
    MOB = 11

    @property
    def is_zone_line(self) -> bool:
        return self in (SpawnKind.EXIT, SpawnKind.ARRIVAL)

    @property
    def label(self) -> str:
        in_scripts = "trigger area", "script's point", "path", "spawn list", "setPos target"
        return ("region", *in_scripts, "zone exit", "zone arrival", "NM spawn point", "NPC", "mob")[self - 1]


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenShape(Shape):
    """A YAML shape, and where each corner stands, counted from its row's `head`. One that aliases share has none."""

    corners: tuple[Ints, ...] = ()


class Notation(ABC):
    """How a run's rows write their pose."""

    radians: bool
    has_rotation: bool

    @abstractmethod
    def byte(self, rotations: Floats) -> Floats:
        """What becomes of written rotations that are not radians."""


class CellNotation(Notation):
    """That of SQL or YAML, where a row's numbers are found again from its offset."""

    #: The largest coordinate that the format holds.
    reach: float

    @abstractmethod
    def cells(self, text: str, offset: int) -> list[Span]:
        """Where x, y, z and, if it is written, the rotation stand, inside any quotes."""

    @abstractmethod
    def appended(self, text: str, cells: list[Span], number: str) -> tuple[int, str]:
        """Where and what to insert to give a rotation to a row that has none written."""


@dataclass(frozen=True, eq=False)
class SpawnRun:
    """Rows of one kind and notation.

    `numbers` are x, y, z and rotation as written, and `offset` is where the notation finds them in the text.
    `head` is where the row's INSERT, or its YAML key, starts.
    `fields` are all the other values, by the file's own names.
    `detail` is a zone line's other zone, a script's own zone, or the number of an NM's alternative.
    `ties` gives, for each of a row's four numbers, the YAML anchor by which it also stands elsewhere, if any.
    """

    kind: SpawnKind
    notation: Notation
    id: Ints
    name: TextColumn
    zone: Ints
    detail: Ints
    numbers: Floats
    line: Ints
    offset: Ints
    head: Ints
    fields: dict[str, TextColumn] = field(default_factory=dict)
    shapes: dict[int, Shape] = field(default_factory=dict)
    regions: dict[int, tuple[str, ...]] = field(default_factory=dict)
    disabled: frozenset[int] = frozenset()
    ties: dict[int, tuple[str, ...]] = field(default_factory=dict)

    def only(self, kept: Bools) -> Self:
        """Some of its rows. It serves SQL, whose rows have nothing but columns."""
        rows = np.flatnonzero(kept)
        columns = {name: getattr(self, name)[rows] for name in _ARRAYS}
        fields = {name: column.at(rows) for name, column in self.fields.items()}
        return replace(self, name=self.name.at(rows), fields=fields, **columns)

    @staticmethod
    def chain(runs: Sequence["SpawnRun"]) -> "SpawnRun":
        """SQL runs of one notation, as one."""
        columns: dict[str, Any] = {name: np.concatenate([getattr(run, name) for run in runs]) for name in _ARRAYS}
        fields = {name: TextColumn.chain(run.fields[name] for run in runs) for name in runs[0].fields}
        return replace(runs[0], name=TextColumn.chain(run.name for run in runs), fields=fields, **columns)

    @cached_property
    def rotation(self) -> Ints:
        """The bytes that the server loads."""
        written = self.numbers[:, 3]
        return radian_to_rotation(written) if self.notation.radians else self.notation.byte(written).astype(np.int64)


@dataclass(eq=False)
class SpawnFile:
    """What was found in one file. Only its reader writes to it. `zone` is that of its folder, for YAML."""

    content: TextFile
    zone: int | None = None
    clues: ZoneClues = field(default_factory=ZoneClues)
    runs: list[SpawnRun] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    #: How many rows were not read, by reason. A count of 0 stands for all that follows a place.
    left_out: Counter[str] = field(default_factory=Counter)
    #: The names that a mobs.yaml declares.
    templates: set[str] = field(default_factory=set)
    is_relevant: bool = False
    #: The file of which this is one zone's share.
    whole: "SpawnFile | None" = None

    @property
    def path(self) -> Path:
        return self.content.path

    @property
    def text(self) -> str:
        return self.content.text

    def within(self, zone: int, zones: Zones) -> Self:
        """A dump's rows in one zone, with the other ends of its zone lines."""
        whole = self.whole or self
        runs = [run.only((run.zone == zone) | (run.kind.is_zone_line & (run.detail == zone))) for run in self.runs]
        return replace(self, runs=runs, whole=whole)

    def with_poses_from(self, content: TextFile, edit: Edit) -> "SpawnFile | None":
        """The file after an edit of poses. None if more than numbers changed, which takes a whole reading."""
        splices, whole = edit.splices_in(self.path), self.whole and self.whole.with_poses_from(content, edit)
        if self.whole and not whole:
            return None
        if any(set(splice.text + self.text[splice.start : splice.stop]) & set("*\r\n") for splice in splices):
            return None
        if not any(len(run.id) for run in self.runs):
            return None
        # A splice belongs to the last pose that starts before it.
        offsets = np.sort(np.concatenate([run.offset for run in self.runs]))
        touched = offsets[np.searchsorted(offsets, [splice.start for splice in splices], side="right") - 1]
        # An exit's position is also a field of its line.
        if any(run.kind is SpawnKind.EXIT and np.isin(run.offset, touched).any() for run in self.runs):
            return None
        runs = []
        for run in self.runs:
            assert isinstance(run.notation, CellNotation)
            numbers = run.numbers.copy()
            offset, head = edit.shifted(self.path, run.offset), edit.shifted(self.path, run.head)
            for index in np.flatnonzero(np.isin(run.offset, touched)):
                words = [content.text[start:stop] for start, stop in run.notation.cells(content.text, offset[index])]
                known = zip([*words, "0"], numbers[index], strict=False)
                numbers[index] = [old if word.startswith("*") else number_in(word, "a value") for word, old in known]
            runs.append(replace(run, numbers=numbers, offset=offset, head=head))
        return replace(self, content=content, runs=runs, whole=whole)

    def keep_posted(self, progress: Progress, offset: int) -> None:
        progress.report(offset / max(len(self.text), 1), f"Reading {self.path.name}")

    def report(self, severity: Severity, code: str, offset: int, message: str) -> None:
        line = int(self.content.lines_of(offset))
        if len(self.problems) == MAX_PROBLEMS_A_CHECK:
            first = self.problems[0]
            cause = f"over {MAX_PROBLEMS_A_CHECK:,} parts cannot be read, starting here: {first.message}"
            raise InputError(cause, first.file, first.line)
        self.problems.append(Problem(severity, code, message, self.path, line))

    def report_broken(self, offset: int, cause: str) -> None:
        self.left_out["not readable as written"] += 1
        self.report(Severity.ERROR, "broken-row", offset, f"{cause}. The row is left out until that is mended.")


def number_in(word: str, what: str) -> float:
    if not abs(value := parsed(word)) < MAX_NUMBER:
        raise InputError(f"{what} is {quoted(word)}, which is not a usable number")
    return value
