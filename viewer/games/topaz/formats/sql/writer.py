"""Copies and removes the rows of INSERT statements."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.topaz.formats.splicing import CommaList, Span, copy_after, cuts, own_lines
from viewer.games.topaz.formats.sql import syntax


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


def remove_rows(file: TextFile, statements: Mapping[int, Collection[int]]) -> Iterator[Splice]:
    """The splices that take rows out, given likewise. An INSERT goes with its last row."""
    emptied = []
    for head, offsets in statements.items():
        rows, whole = _statement(file, head)
        if len(offsets) == len(rows.items):
            emptied.append(whole)
        else:
            yield from rows.without(_places(rows, offsets))
    yield from cuts(file, emptied)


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
