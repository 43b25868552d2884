"""The entries of a YAML file as text: their lines, comments and commas."""

import re

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.topaz.formats.splicing import (
    CommaList,
    Span,
    cuts,
    own_lines,
    unquoted,
)
from viewer.games.topaz.formats.yaml.layout import YamlCollection, YamlEntry, YamlLayout
from viewer.games.topaz.formats.yaml.tree import GAP

_COMMA = re.compile(f"{GAP},")


class YamlEntries:
    """What the writers of one file share. Entries are named by where their keys start."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._layout = YamlLayout(file.text)

    def heads_in(self, section: str) -> dict[str, int]:
        return {entry.keys[1]: head for head, entry in self._layout.entries.items() if entry.keys[:-1] == (section,)}

    def renaming(self, head: int, key: str) -> Splice:
        return Splice(self._file.path, *unquoted(self._file.text, self._entry(head).key), key)

    def _entry(self, head: int) -> YamlEntry:
        entry = self._layout.entries.get(head)
        if entry is None or not (entry.mapping.is_flow or own_lines(self._file, entry.span)):
            line = int(self._file.lines_of(head))
            raise InputError("this entry is not written as a plain key and its value", self._file.path, line)
        for anchor in self._layout.anchors:
            if anchor.uses and (shared := anchor.collection) and shared.start <= head < shared.stop:
                cause = f"{entry.keys[-1]} also stands elsewhere through the YAML anchor &{anchor.name}"
                raise InputError(f"{cause}. Write it out in place of the alias first")
        return entry

    def _comma_list(self, mapping: YamlCollection) -> CommaList:
        commas = (_COMMA.match(self._file.text, entry.stop) for entry in mapping.entries)
        return CommaList(self._file, [e.span for e in mapping.entries], [comma.end() - 1 for comma in commas if comma])

    def _without_anchors(self, entry: YamlEntry) -> list[Splice]:
        return cuts(self._file, (anchor.span for anchor in self._layout.anchors if entry.holds(anchor.span[0])))

    def _column(self, entry: YamlEntry) -> int:
        return entry.key[0] - self._file.span_of(int(self._file.lines_of(entry.key[0])))[0]

    # The lines of an entry that is not in braces

    def _lines(self, entry: YamlEntry) -> tuple[int, int]:
        """Its first and last, with the comments that are indented under it."""
        first, last = self._file.lines_of([entry.key[0], entry.stop - 1]).tolist()
        while self._starts(last + 1) == "#" and self._is_deeper(last + 1, entry):
            last += 1
        return first, last

    def _top(self, entry: YamlEntry) -> int:
        """The first of the comment lines just above it, or else its own first."""
        top = self._lines(entry)[0]
        while self._starts(top - 1) == "#" and not self._is_deeper(top - 1, entry):
            top -= 1
        return top

    def _is_deeper(self, line: int, entry: YamlEntry) -> bool:
        return self._file.line(line).startswith(" " * (self._column(entry) + 1))

    def _is_paragraph(self, entry: YamlEntry) -> bool:
        """Whether blank lines, or the ends of its section, part it from the other entries."""
        is_first, is_last = entry.index == 0, entry is entry.mapping.entries[-1]
        above, below = self._starts(self._top(entry) - 1), self._starts(self._lines(entry)[1] + 1)
        return (is_first or above == "") and (is_last or below == "")

    def _is_spaced(self, mapping: YamlCollection) -> bool:
        return len(mapping.entries) > 1 or self._starts(self._top(mapping.entries[0]) - 1) == ""

    def _starts(self, line: int) -> str | None:
        """A line's first character that is not blank; None outside the file."""
        return self._file.line(line).strip()[:1] if 0 < line <= self._file.line_count else None

    def _span(self, first: int, last: int) -> Span:
        return self._file.span_of(first)[0], self._file.span_of(last)[0] + len(self._file.line(last).rstrip("\r\n"))
