"""Copies, adds and removes the rows of INSERT statements."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.topaz.formats.splicing import (
    CommaList,
    Span,
    appending,
    copied,
    copy_after,
    cuts,
    own_lines,
    with_line_ends,
)
from viewer.games.topaz.formats.sql import syntax


@dataclass(frozen=True)
class LiftedRow:
    """A row out of its file: its values in their brackets, and as a whole INSERT of their own."""

    columns: tuple[str, ...]
    values: str
    statement: str


def lift_row(
    file: TextFile, head: int, offset: int, columns: tuple[str, ...], changes: Sequence[Splice] = ()
) -> LiftedRow:
    """With `changes` it is another row, and leaves the comment behind."""
    start, row = syntax.INSERT.match(file.text, head), syntax.ANY_ROW.match(file.text, offset)
    assert start, "the reader matched it"
    assert row
    values = copied(file, row.span(), changes)
    is_alone = not changes and start.end() == offset and file.text.startswith(";", row.end())
    if lines := is_alone and own_lines(file, (head, row.end() + 1)):
        return LiftedRow(columns, values, file.text[slice(*lines)])
    return LiftedRow(columns, values, f"{start[0]}{values};")


def add_rows(
    file: TextFile, head: int, offset: int, columns: tuple[str, ...], added: Sequence[LiftedRow], *, is_ahead: bool
) -> list[Splice]:
    """The splices that add rows after a row of these `columns`, or ahead of it. They join an INSERT of many rows."""
    rows, whole = _statement(file, head)
    is_ended = file.text[whole[1] - 1] == ";"
    if (len(rows.items) > 1 or not is_ended) and all(row.columns == columns for row in added):
        (index,) = _places(rows, [offset])
        return rows.adding(index, [with_line_ends(file, row.values) for row in added], is_ahead=is_ahead)
    start, stop = own_lines(file, whole) or whole
    text = with_line_ends(file, "\n".join(row.statement for row in added))
    if is_ahead:
        return [Splice(file.path, start, start, text + file.newline)]
    if not is_ended:
        raise InputError("the last INSERT has no semicolon, so none can follow it; add one", file.path)
    # What shares the INSERT's line must not end up behind a new row's comment.
    return [Splice(file.path, stop, stop, file.newline + text + file.newline * (own_lines(file, whole) is None))]


def add_rows_at_end(file: TextFile, added: Sequence[LiftedRow]) -> Splice:
    return appending(file, "\n".join(row.statement for row in added))


def copy_rows(file: TextFile, statements: Mapping[int, Mapping[int, Sequence[Splice]]]) -> Iterator[Splice]:
    """The splices that add changed copies of rows, given by where their INSERT and then they themselves start."""
    for head, changes in statements.items():
        rows, whole = _statement(file, head)
        if len(rows.items) == 1 and file.text[whole[1] - 1] == ";":
            lines = own_lines(file, whole)
            yield copy_after(file, lines or whole, changes[rows.items[0][0]], file.newline if lines else " ")
        else:
            for index in _places(rows, changes):
                yield from rows.copy(index, changes[rows.items[index][0]])


def remove_rows(file: TextFile, statements: Mapping[int, Collection[int]]) -> list[Splice]:
    """The splices that take rows out, given likewise. An INSERT goes with its last row."""
    gone, splices = list[Span](), list[Splice]()
    for head, offsets in statements.items():
        rows, whole = _statement(file, head)
        moved, spans = ([], [whole]) if len(offsets) == len(rows.items) else rows.removal(_places(rows, offsets))
        splices += moved
        gone += spans
    # All at once, since statements on one line share the blanks between them.
    return splices + cuts(file, gone)


def _places(rows: CommaList, offsets: Collection[int]) -> set[int]:
    return {index for index, (start, _) in enumerate(rows.items) if start in offsets}


def _statement(file: TextFile, head: int) -> tuple[CommaList, Span]:
    """The rows of the INSERT that starts here, and the span of all of it."""
    text, items, marks = file.text, list[Span](), list[int]()
    before = syntax.INSERT.match(text, head)
    assert before is not None, "the reader matched it"
    while not items or before.lastgroup == "more":
        row = syntax.ANY_ROW.match(text, before.end())
        after = row and syntax.AFTER_ROW.match(text, row.end())
        if not (row and after and after.lastgroup):
            line = int(file.lines_of(before.end()))
            raise InputError("this INSERT is broken, so no row can be added or taken out; mend it", file.path, line)
        items.append(row.span())
        if after[after.lastgroup]:
            marks.append(after.start(after.lastgroup))
        before = after
    stop = before.end()
    if len(marks) < len(items):
        # The file ends here, or a clause such as ON DUPLICATE KEY UPDATE follows.
        clause = syntax.REST.match(text, stop)
        stop = clause.end() + text.startswith(";", clause.end()) if clause and clause[0] else items[-1][1]
    return CommaList(file, items, marks), (head, stop)
