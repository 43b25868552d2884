"""Copies and removes the entries of a zone's YAML."""

import re
from collections.abc import Collection, Iterator, Mapping

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.topaz.formats.splicing import CommaList, Span, copy_after, cuts, own_lines, unquoted
from viewer.games.topaz.formats.yaml.layout import YamlCollection, YamlEntry, YamlLayout
from viewer.games.topaz.formats.yaml.tree import GAP

_COMMA = re.compile(f"{GAP},")
_COLON = re.compile(r"[ \t]*+:(?:[ \t]++[&!]\S++)*+")


class YamlWriter:
    """Gives the splices for one file. Entries are named by where their keys start."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._layout = YamlLayout(file.text)

    def copy(self, keys: Mapping[int, str]) -> Iterator[Splice]:
        """Add a copy of each entry under a new key. An anchor may stand only once, so the copy has none."""
        file = self._file
        for head, key in keys.items():
            entry = self._entry(head)
            changes = cuts(file, (anchor.span for anchor in self._layout.anchors if entry.holds(anchor.span[0])))
            changes.append(Splice(file.path, *unquoted(file.text, entry.key), key))
            if entry.mapping.is_flow:
                yield from self._comma_list(entry.mapping).copy(entry.index, changes)
            else:
                first, last = self._lines(entry)
                is_spaced = self._is_paragraph(entry) and self._is_spaced(entry.mapping)
                yield copy_after(file, self._span(first, last), changes, file.newline * (1 + is_spaced))

    def remove(self, heads: Collection[int]) -> Iterator[Splice]:
        """Take entries out, and spawns out of their slots too."""
        gone = [self._entry(head) for head in heads]
        spawns = {entry.keys[-1] for entry in gone if entry.keys[0] == "spawns"}
        spawns -= {e.keys[-1] for e in self._layout.entries.values() if e.keys[:-1] == ("spawns",) and e not in gone}
        members = (entry for entry in self._layout.entries.values() if entry.keys[:-1] == ("slots", "members"))
        gone += [self._entry(member.key[0]) for member in members if member.keys[-1] in spawns]
        for anchor in self._layout.anchors:
            holder = next((entry for entry in gone if entry.holds(anchor.span[0])), None)
            if holder and not all(any(entry.holds(use) for entry in gone) for use in anchor.uses):
                cause = f"{holder.keys[-1]} holds the YAML anchor &{anchor.name}, which another entry uses"
                raise InputError(f"{cause}. Write that one out in place of its alias first")
        spans: list[Span] = []
        for mapping in dict.fromkeys(entry.mapping for entry in gone):
            places = {entry.index for entry in gone if entry.mapping is mapping}
            is_emptied, keys = len(places) == len(mapping.entries), mapping.entries[0].keys
            if is_emptied and keys[0] == "slots":
                raise InputError(f"the slot that lists {keys[-1]} would have no member left. Take the slot out first")
            if mapping.is_flow:
                yield from self._comma_list(mapping).without(places)
                continue
            first_kept = min(set(range(len(mapping.entries) + 1)) - places)
            spans += [self._with_surroundings(mapping.entries[index], index < first_kept) for index in places]
            if is_emptied and mapping.owner and (colon := _COLON.match(self._file.text, mapping.owner.key[1])):
                # A bare key would mean null, not an empty mapping.
                yield Splice(self._file.path, colon.end(), colon.end(), " {}")
        yield from cuts(self._file, spans)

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
        indentation = entry.key[0] - self._file.span_of(int(self._file.lines_of(entry.key[0])))[0]
        return self._file.line(line).startswith(" " * (indentation + 1))

    def _is_paragraph(self, entry: YamlEntry) -> bool:
        """Whether blank lines, or the ends of its section, part it from the other entries."""
        is_first, is_last = entry.index == 0, entry is entry.mapping.entries[-1]
        above, below = self._starts(self._top(entry) - 1), self._starts(self._lines(entry)[1] + 1)
        return (is_first or above == "") and (is_last or below == "")

    def _is_spaced(self, mapping: YamlCollection) -> bool:
        return len(mapping.entries) > 1 or self._starts(self._top(mapping.entries[0]) - 1) == ""

    def _with_surroundings(self, entry: YamlEntry, is_leading: bool) -> Span:
        """What goes with an entry. A comment above one that is no paragraph may head others too, and stays."""
        first, last = self._lines(entry)
        if self._is_paragraph(entry):
            first, entries = self._top(entry), entry.mapping.entries
            if is_leading and entry is not entries[-1] and self._starts(self._top(entries[0]) - 1) != "":
                last += 1
            elif self._starts(first - 1) == "":
                first -= 1
        return self._span(first, last)

    def _starts(self, line: int) -> str | None:
        """A line's first character that is not blank; None outside the file."""
        return self._file.line(line).strip()[:1] if 0 < line <= self._file.line_count else None

    def _span(self, first: int, last: int) -> Span:
        return self._file.span_of(first)[0], self._file.span_of(last)[0] + len(self._file.line(last).rstrip("\r\n"))
