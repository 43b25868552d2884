"""Carries entries out of one YAML file and into another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.topaz.formats.splicing import (
    appending,
    copied,
    with_line_ends,
)
from viewer.games.topaz.formats.yaml.layout import YamlEntry
from viewer.games.topaz.formats.yaml.writer import YamlWriter


@dataclass(frozen=True)
class LiftedEntry:
    """An entry out of its file, with its key at the margin. `text` may have comments, and `bare` fits in braces."""

    origin: Path
    text: str
    bare: str | None
    #: The anchors that it needs.
    aliases: frozenset[str]


class YamlCarrier(YamlWriter):
    """Lifts entries out of one file, and gives the splices that add entries to it."""

    def lift(self, head: int, key: str | None = None, changes: Sequence[Splice] = ()) -> LiftedEntry:
        """An entry to add elsewhere, without anchors. Under a new `key` it leaves the comment above it behind."""
        file, entry = self._file, self._entry(head)

        def is_kept(at: int) -> bool:
            return entry.holds(at) and not any(change.start <= at < change.stop for change in changes)

        aliases = frozenset(anchor.name for anchor in self._layout.anchors if any(map(is_kept, anchor.uses)))
        anchors = [cut for cut in self._without_anchors(entry) if is_kept(cut.stop - 1)]
        changes = [*changes, *anchors, *([self.renaming(head, key)] if key else ())]
        text = bare = _indented(copied(file, entry.span, changes), 0 if entry.mapping.is_flow else -self._column(entry))
        if not entry.mapping.is_flow:
            first, last = self._lines(entry)
            first = self._top(entry) if key is None and self._is_paragraph(entry) else first
            span = self._span(first, last)
            text = _indented(
                copied(file, (span[0], max([span[1], *(c.stop for c in changes)])), changes), -self._column(entry)
            )
        fits = entry.mapping.is_flow or (entry.collection is not None and entry.collection.is_flow)
        return LiftedEntry(file.path, text.rstrip("\n"), bare if fits else None, aliases)

    def add(self, section: str, after: int | None, added: Sequence[LiftedEntry]) -> list[Splice]:
        """Add entries to a section: after one, or with None ahead of all. A section that is missing is added too."""
        file, heads = self._file, self.heads_in(section)
        owner = next((entry for entry in self._layout.entries.values() if entry.keys == (section,)), None)
        self._check_aliases(added, after or (owner.key[0] if owner else len(file.text)))
        if not heads:
            return self._filling(section, owner, added)
        entry = self._entry(min(heads.values()) if after is None else after)
        if entry.mapping.is_flow:
            if None in (bare := [each.bare for each in added]):
                raise InputError(f"{section} is written in braces here, so an entry of several lines cannot join it")
            texts = [with_line_ends(file, _indented(text or "", self._column(entry)).lstrip()) for text in bare]
            return self._comma_list(entry.mapping).adding(entry.index, texts, is_ahead=after is None)
        is_spaced = self._is_paragraph(entry) and self._is_spaced(entry.mapping)
        gap = "\n" * (1 + is_spaced)
        text = gap.join(_indented(each.text, self._column(entry)) for each in added)
        first, last = self._lines(entry)
        start, stop = self._span(self._top(entry) if is_spaced else first, last)
        at, text = (start, text + gap) if after is None else (stop, gap + text)
        return [Splice(file.path, at, at, with_line_ends(file, text))]

    def _filling(self, section: str, owner: YamlEntry | None, added: Sequence[LiftedEntry]) -> list[Splice]:
        """The splices that give a section its first entries."""
        file, text = self._file, "".join(f"\n{_indented(each.text, 2)}" for each in added)
        if any(entry.mapping.is_flow for entry in self._layout.entries.values() if len(entry.keys) == 1):
            raise InputError(f"this file is written in braces, so {section} cannot be given its first entry", file.path)
        if owner is None:
            return [appending(file, f"\n{section}:{text}")]
        end = self._span(*self._lines(owner))[1]
        return [
            Splice(file.path, owner.key[1], owner.stop, ":"),
            Splice(file.path, end, end, with_line_ends(file, text)),
        ]

    def _check_aliases(self, added: Iterable[LiftedEntry], at: int) -> None:
        entry = self._layout.entries.get(at)
        reach = entry.stop if entry and len(entry.keys) > 1 else at
        known = {anchor.name for anchor in self._layout.anchors if anchor.span[0] < reach}
        for each in added:
            if lacking := each.aliases - (known if each.origin.resolve() == self._file.path.resolve() else set()):
                raise InputError(
                    f"it uses the YAML anchor &{min(lacking)}, which is not known there. Write it out first"
                )


def _indented(text: str, by: int) -> str:
    """Lines shifted right, or left as far as their blanks go, with plain line ends."""
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(
        " " * by * bool(line) + line[min(max(-by, 0), len(line) - len(line.lstrip(" "))) :] for line in lines
    )
