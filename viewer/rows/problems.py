"""Doubtful data in a file that opened."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from viewer.files.edits import Edit
from viewer.files.errors import place_text
from viewer.files.limits import MAX_PROBLEMS_A_CHECK
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import counted
from viewer.rows.selection import Selectable


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    def reaches(self, level: "Severity") -> bool:
        """Whether it is as bad as that level, or worse."""
        return _RANK[self] <= _RANK[level]


_RANK = {severity: index for index, severity in enumerate(Severity)}


@dataclass(frozen=True)
class Problem:
    """The message says what is wrong, what the game will do, and how to mend it.

    Choosing the problem selects `row` and shows `points` (in `compass`), where it has them. Problems of one code
    are listed together; `cause` parts them further by the one thing to mend, and names it in a few words.
    """

    severity: Severity
    code: str
    message: str
    file: Path
    line: int | None = None
    row: Selectable = None
    points: Floats | None = field(default=None, compare=False)
    fix: Edit | None = None
    cause: str = ""

    def __str__(self) -> str:
        return f"{place_text(self.file, self.line)}: {self.severity} {self.code}: {self.message}"

    def record(self) -> dict[str, str | int | None]:
        """As `coordscope check --json` gives it."""
        return {
            "file": str(self.file),
            "line": self.line,
            "severity": str(self.severity),
            "code": self.code,
            "message": self.message,
        }

    def without_fix(self) -> "Problem":
        return replace(self, fix=None)


def capped(problems: Iterable[Problem]) -> Iterator[Problem]:
    """Stops a check that has found very many, and says so, before it fills the memory."""
    for count, problem in enumerate(problems):
        if count == MAX_PROBLEMS_A_CHECK:
            message = f"this check stopped after {count:,} problems; there are more from here on."
            yield Problem(problem.severity, "too-many-problems", message, problem.file, problem.line)
            return
        yield problem


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (_RANK[problem.severity], str(problem.file), problem.line or 0))


def by_cause(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Problems that share a code and a cause, together. The worst come first, and of those the most numerous."""
    groups: dict[tuple[Severity, str, str], list[Problem]] = {}
    for problem in problems:
        groups.setdefault((problem.severity, problem.code, problem.cause), []).append(problem)
    return sorted(groups.values(), key=lambda group: (_RANK[group[0].severity], -len(group)))


def brought(before: Sequence[Problem], after: Sequence[Problem]) -> list[Problem]:
    """Errors and warnings of the codes that there are now more of. Of such a code, those that read as new."""
    more = Counter(problem.code for problem in after) - Counter(problem.code for problem in before)
    known = {(problem.file, problem.message) for problem in before}
    worse = [problem for problem in after if more[problem.code] and problem.severity is not Severity.NOTE]
    return [problem for problem in worse if (problem.file, problem.message) not in known] or worse


def tally(problems: Iterable[Problem]) -> str:
    counts = Counter(problem.severity for problem in problems)
    return ", ".join(counted(counts[severity], severity) for severity in Severity if counts[severity]) or "none"
