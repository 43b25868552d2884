"""Cutting and copying spans of a text so that what is around them keeps its layout. SQL and YAML share it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from viewer.files.edits import Splice
from viewer.files.text import TextFile

Span = tuple[int, int]

_BLANKS = re.compile(r"[ \t]*+")
_REST_OF_LINE = re.compile(r"[ \t]*+(?:(?:--|#)[^\r\n]*+|/\*[^\r\n*]*+\*/[ \t]*+)?(?=[\r\n]|\Z)")
_LINE_END = re.compile(r"\r\n?|\n|\Z")


def unquoted(text: str, span: Span) -> Span:
    start, stop = span
    return (start + 1, stop - 1) if text[start] in "'\"" else span


def own_lines(file: TextFile, span: Span) -> Span | None:
    """The span with its indentation and any comment after it, if nothing else is on its lines."""
    text = file.text
    start, rest = _blanks_before(text, span[0]), _REST_OF_LINE.match(text, span[1])
    return (start, rest.end()) if rest and (start == 0 or text[start - 1] in "\r\n") else None


def cuts(file: TextFile, spans: Iterable[Span]) -> list[Splice]:
    """The splices that take spans out, with the lines that they have to themselves, or else with a gap beside them."""
    text = file.text
    widened = _merged(text, [_widened(file, span) for span in _merged(text, spans, over_blanks=True)])
    if widened and widened[-1][1] == len(text) and text[-1] not in "\r\n":
        # A file whose last line has no end still has none afterwards.
        widened[-1] = len(text[: widened[-1][0]].removesuffix("\n").removesuffix("\r")), len(text)
    return [Splice(file.path, *span) for span in _merged(text, widened)]


def copied(file: TextFile, span: Span, changes: Iterable[Splice]) -> str:
    """The text of a span, with changes that lie inside it."""
    text = file.text[slice(*span)]
    for change in sorted(changes, key=lambda change: -change.start):
        text = text[: change.start - span[0]] + change.text + text[change.stop - span[0] :]
    return text


def with_line_ends(file: TextFile, text: str) -> str:
    """Text from any file, with this one's line ends."""
    return re.sub(r"\r\n?|\n", file.newline, text)


def appending(file: TextFile, text: str) -> Splice:
    """The splice that adds lines at the end of a file."""
    return file.inserting_after(file.line_count, [with_line_ends(file, text)])


def copy_after(file: TextFile, span: Span, changes: Iterable[Splice], gap: str) -> Splice:
    """The splice that puts `gap` and a changed copy of a span after it."""
    return Splice(file.path, span[1], span[1], gap + copied(file, span, changes))


@dataclass(frozen=True)
class CommaList:
    """The rows of an INSERT, or the entries of a YAML mapping in braces.

    `marks` says where the comma after each item stands. The last item may have none, or a semicolon.
    """

    file: TextFile
    items: Sequence[Span]
    marks: Sequence[int]

    def copy(self, index: int, changes: Sequence[Splice]) -> list[Splice]:
        """The splices that add a changed copy after an item: on a line of its own, if the item has one."""
        file, (start, stop) = self.file, self.items[index]
        mark = self.marks[index] if index < len(self.marks) else None
        if mark is not None and (lines := own_lines(file, (start, mark + 1))):
            return [Splice(file.path, mark, mark + 1, ","), copy_after(file, lines, changes, file.newline)]
        return [copy_after(file, (start, stop), changes, self._comma)]

    def adding(self, index: int, texts: Sequence[str], *, is_ahead: bool = False) -> list[Splice]:
        """The splices that add items after an item, or ahead of it: on lines of their own, if the item has one."""
        file, (start, stop) = self.file, self.items[index]
        if is_ahead:
            return [Splice(file.path, start, start, "".join(text + self._comma for text in texts))]
        if index < len(self.marks) and (lines := own_lines(file, (start, (mark := self.marks[index]) + 1))):
            added = ",".join(file.newline + file.text[lines[0] : start] + text for text in texts) + file.text[mark]
            return [Splice(file.path, mark, mark + 1, ","), Splice(file.path, lines[1], lines[1], added)]
        return [Splice(file.path, stop, stop, "".join(self._comma + text for text in texts))]

    @property
    def _comma(self) -> str:
        """What parts two items, with its blanks."""
        between = self.file.text[self.items[0][1] : self.items[1][0]] if len(self.items) > 1 else ""
        return between if between.strip() == "," else ", "

    def without(self, gone: Collection[int]) -> list[Splice]:
        """The splices that take items out, each with one comma."""
        moved, spans = self.removal(gone)
        return [*moved, *cuts(self.file, spans)]

    def removal(self, gone: Collection[int]) -> tuple[list[Splice], list[Span]]:
        """`without` in two parts: a closing mark that moves up, and the spans that are still to be cut."""
        file, items, marks = self.file, self.items, self.marks
        kept, last = [index for index in range(len(items)) if index not in gone], len(items) - 1
        dropped, moved = {index for index in gone if index < len(marks)}, []
        if kept and last and file.text[_blanks_before(file.text, marks[0]) - 1] in "\r\n":
            # The commas lead their lines, so each goes with the item after it.
            dropped = {index - 1 for index in (*gone, kept[0]) if index}
        elif kept and last in gone and last in dropped:
            moved = [Splice(file.path, marks[kept[-1]], marks[kept[-1]] + 1, file.text[marks[last]])]
        elif kept and last in gone:
            dropped.add(kept[-1])
        spans = [*(items[index] for index in gone), *((marks[index], marks[index] + 1) for index in dropped)]
        return moved, spans


def _widened(file: TextFile, span: Span) -> Span:
    text, (start, stop) = file.text, span
    lines = own_lines(file, span)
    after = lines[1] if lines else _blanks_after(text, stop)
    line_end = _LINE_END.match(text, after)
    if line_end:
        return (lines[0], line_end.end()) if lines else (_blanks_before(text, start), after)
    return (start, after) if start == 0 or text[start - 1] in " \t\r\n{[" else span


def _merged(text: str, spans: Iterable[Span], *, over_blanks: bool = False) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= (_blanks_after(text, merged[-1][1]) if over_blanks else merged[-1][1]):
            merged[-1] = merged[-1][0], max(merged[-1][1], stop)
        else:
            merged.append((start, stop))
    return merged


def _blanks_before(text: str, at: int) -> int:
    while at and text[at - 1] in " \t":
        at -= 1
    return at


def _blanks_after(text: str, at: int) -> int:
    return blanks.end() if (blanks := _BLANKS.match(text, at)) else at
