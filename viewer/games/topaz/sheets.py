"""What the SQL and YAML readers both produce: a file's text, and blocks of rows that point into it."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_PROBLEMS_A_CHECK
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import parsed
from viewer.rows.placements import TextColumn
from viewer.rows.problems import Problem, Severity

Span = tuple[int, int]
NOT_WRITTEN = -1
# Beyond any id, and exact as a float.
LARGEST = 1e15


class Kind(IntEnum):
    EXIT = 1
    ARRIVAL = 2
    NM_POINT = 3
    NPC = 4
    MOB = 5

    @property
    def label(self) -> str:
        return ("zone exit", "zone arrival", "NM spawn point", "NPC", "mob")[self - 1]


class Notation(ABC):
    """How a block's rows write their pose."""

    radians: bool
    has_rotation: bool
    #: The largest coordinate that the format holds.
    reach: float

    @abstractmethod
    def cells(self, text: str, offset: int) -> list[Span]:
        """Where x, y, z and, if it is written, the rotation stand, inside any quotes."""

    @abstractmethod
    def appended(self, text: str, cells: list[Span], number: str) -> tuple[int, str]:
        """Where and what to insert to give a rotation to a row that has none written."""

    @abstractmethod
    def byte(self, rotations: Floats) -> Floats:
        """What becomes of written rotations that are not radians."""


@dataclass(frozen=True, eq=False)
class Shape:
    """A region's outline and then its holes, or one path, in `topaz.world`."""

    name: str
    rings: tuple[Floats, ...]
    closed: bool

    @property
    def pierced(self) -> Floats:
        """One outline that goes round each hole and back, so that an even-odd fill leaves the holes empty."""
        start = self.rings[0][:1]
        return np.vstack([part for ring in self.rings for part in (ring, ring[:1], start)])


@dataclass(frozen=True, eq=False)
class Block:
    """Rows of one kind and notation.

    `numbers` are x, y, z and rotation as written, and `offset` is where the notation finds them in the text.
    `detail` is a zone line's other zone, or the number of an NM's alternative.
    `ties` gives, for each of a row's four numbers, the YAML anchor by which it also stands elsewhere, if any.
    """

    kind: Kind
    notation: Notation
    id: Ints
    name: TextColumn
    zone: Ints
    detail: Ints
    numbers: Floats
    line: Ints
    offset: Ints
    paths: dict[int, Shape] = field(default_factory=dict)
    regions: dict[int, tuple[str, ...]] = field(default_factory=dict)
    disabled: frozenset[int] = frozenset()
    ties: dict[int, tuple[str, ...]] = field(default_factory=dict)


class Sheet:
    """One file. `zone` is that of its folder, for YAML."""

    def __init__(self, file: TextFile) -> None:
        self.file = file
        self.zone: int | None = None
        self.blocks: list[Block] = []
        self.regions: list[Shape] = []
        self.problems: list[Problem] = []
        #: How many rows were not read, by reason. A count of 0 stands for all that follows a place.
        self.left_out: Counter[str] = Counter()
        self.is_relevant = False
        self.refresh()

    def refresh(self) -> None:
        self.text = self.file.text
        self.line_starts: Ints = np.cumsum([0, *map(len, self.file.lines)])

    def lines_of(self, offsets: ArrayLike) -> Ints:
        return np.asarray(np.searchsorted(self.line_starts[:-1], offsets, side="right"))

    def keep_posted(self, progress: Progress, offset: int) -> None:
        progress.report(offset / max(len(self.text), 1), f"Reading {self.file.path.name}")

    def report(self, severity: Severity, code: str, offset: int, message: str) -> None:
        line = int(self.lines_of(offset))
        if len(self.problems) == MAX_PROBLEMS_A_CHECK:
            first = self.problems[0]
            cause = f"over {MAX_PROBLEMS_A_CHECK:,} parts cannot be read, starting here: {first.message}"
            raise InputError(cause, first.file, first.line)
        self.problems.append(Problem(severity, code, message, self.file.path, line))

    def report_broken(self, offset: int, cause: str) -> None:
        self.left_out["not readable as written"] += 1
        self.report(Severity.ERROR, "broken-row", offset, f"{cause}. The row is left out until that is mended.")


def number_in(word: str, what: str) -> float:
    if not abs(value := parsed(word)) < LARGEST:
        raise InputError(f"{what} is {quoted(word)}, which is not a usable number")
    return value
