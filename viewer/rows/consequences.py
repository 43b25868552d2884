"""The problems that a new version brought, and those that it cured. One that only changed line is neither."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.rows.changes import Changes, plain
from viewer.rows.document import Document
from viewer.rows.matching import UNPAIRED, Matching
from viewer.rows.problems import Problem
from viewer.rows.selection import selection_of

_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class _Case:
    """A problem, with what it is known by in either version."""

    problem: Problem
    file: Path
    #: Its row's number in the new version; `UNPAIRED` if that is gone, and None if it has no row.
    row: int | None
    is_of_changed_row: bool
    #: The words and numbers of its line.
    line: Hashable

    @property
    def gist(self) -> str:
        """Its message without the numbers, many of which are other rows' lines."""
        return _DIGITS.sub("", self.problem.message)


# From the surest to the least sure. A problem is compared by those that do not give None for it.
_LIKENESSES: Sequence[Callable[[_Case], Hashable]] = (
    lambda case: None if case.row is None else (case.row, case.gist),
    lambda case: case.row,
    lambda case: None if case.row is not None else (case.file, case.line, case.gist),
    lambda case: None if case.row is not None else (case.file, case.problem.line, case.gist),
    # A fault of two rows is reported on one of them, and which it is goes by their order.
    lambda case: None if case.row is None or case.is_of_changed_row else case.gist,
)


def consequences(
    before: Sequence[Problem], after: Sequence[Problem], changes: Changes | None = None
) -> tuple[list[Problem], list[Problem]]:
    """Those that were brought and those that were cured. Problems of documents need the `changes` between those."""
    if changes is None:
        old, new = _cases(before, None, int, set(), {}), _cases(after, None, int, set(), {})
    else:
        successor, aliases = changes.matching.successor, _renamed(changes.matching)
        old = _cases(before, changes.old, lambda row: int(successor[row]), {*changes.old_rows.tolist()}, aliases)
        new = _cases(after, changes.new, int, {*changes.new_rows.tolist()}, {})
    for likeness in _LIKENESSES:
        old_keys, new_keys = ([_key(case, likeness) for case in cases] for cases in (old, new))
        old, new = _unmatched(old, old_keys, new_keys), _unmatched(new, new_keys, old_keys)
    return [case.problem for case in new], [case.problem for case in old]


def _renamed(matching: Matching) -> dict[Path, Path]:
    """For each file that is gone, the one that its rows went to."""
    old, new = matching.old.placements, matching.new.placements
    files, firsts = np.unique(old.file[matching.old_rows], return_index=True)
    went_to = {old.files[file]: new.source(row)[0] for file, row in zip(files, matching.new_rows[firsts], strict=True)}
    return {file: successor for file, successor in went_to.items() if file not in new.files}


def _cases(
    problems: Sequence[Problem],
    document: Document | None,
    follow: Callable[[int], int],
    changed: set[int],
    aliases: Mapping[Path, Path],
) -> list[_Case]:
    cases = []
    for problem in problems:
        row, line = selection_of(problem.row).current, problem.line or 0
        text = document.texts.get(problem.file) if document and row is None else None
        words = plain(text.line(line)) if text and 0 < line <= text.line_count else None
        now = None if row is None else follow(row)
        cases.append(_Case(problem, aliases.get(problem.file, problem.file), now, row in changed, words))
    return cases


def _key(case: _Case, likeness: Callable[[_Case], Hashable]) -> Hashable:
    like = None if case.row == UNPAIRED else likeness(case)
    return None if like is None else (case.problem.severity, case.problem.code, like)


def _unmatched(cases: Sequence[_Case], keys: Sequence[Hashable], others: Sequence[Hashable]) -> list[_Case]:
    spare, left = Counter(key for key in others if key is not None), []
    for case, key in zip(cases, keys, strict=True):
        spare[key] -= 1
        if spare[key] < 0:
            left.append(case)
    return left
