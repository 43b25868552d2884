"""Copies, changes and removes the entries of a zone's YAML."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.topaz.formats.splicing import (
    Span,
    copy_after,
    cuts,
)
from viewer.games.topaz.formats.yaml.entries import YamlEntries
from viewer.games.topaz.formats.yaml.layout import YamlCollection, YamlEntry

_NOT_TEXT = ("true", "false", "null", "yes", "no", "on", "off")
_COLON = re.compile(r"[ \t]*+:(?:[ \t]++[&!]\S++)*+")


def scalar(text: str) -> str:
    """Text as a YAML value, in quotes where it could be taken for anything else."""
    is_plain = re.fullmatch(r"[^\W\d][\w .'-]*", text) and text.lower() not in _NOT_TEXT
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class YamlWriter(YamlEntries):
    """Gives the splices for changes within one file."""

    def copy(self, keys: Mapping[int, str]) -> Iterator[Splice]:
        """Add a copy of each entry under a new key. An anchor may stand only once, so the copy has none."""
        file = self._file
        for head, key in keys.items():
            entry = self._entry(head)
            changes = [*self._without_anchors(entry), self.renaming(head, key)]
            if entry.mapping.is_flow:
                yield from self._comma_list(entry.mapping).copy(entry.index, changes)
            else:
                first, last = self._lines(entry)
                is_spaced = self._is_paragraph(entry) and self._is_spaced(entry.mapping)
                yield copy_after(file, self._span(first, last), changes, file.newline * (1 + is_spaced))

    def setting(self, head: int, values: Mapping[str, str | None], *, in_copy: bool = False) -> list[Splice]:
        """Give keys of an entry these values, as YAML, or with None take them out. A new key replaces an old one."""
        file, entry = self._file, self._entry(head)
        if not (mapping := entry.collection) or not mapping.entries or not mapping.is_mapping:
            raise InputError(f"{entry.keys[-1]} has no values written in it. Write them out first")
        written = {each.keys[-1]: each for each in mapping.entries}
        gone = [written[key] for key, value in values.items() if value is None and key in written]
        if "<<" in written and None in values.values() and not any(key in written for key in values):
            raise InputError(f"{entry.keys[-1]} takes values from another entry by <<. Write them out first")
        if not in_copy:
            self._check_unshared(entry, [written[key] for key in values if key in written])
        splices = []
        for key, value in ((key, value) for key, value in values.items() if value is not None):
            if old := written.get(key) or (gone.pop() if gone else None):
                splices.append(Splice(file.path, *old.span, self._pair(old, key, value)))
            elif mapping.is_flow:
                splices += self._comma_list(mapping).adding(len(mapping.entries) - 1, [f"{key}: {value}"])
            else:
                first, stop = mapping.entries[0], self._span(*self._lines(mapping.entries[-1]))[1]
                splices.append(
                    Splice(
                        file.path, stop, stop, file.newline + " " * self._column(first) + self._pair(first, key, value)
                    )
                )
        if mapping.is_flow and gone:
            return splices + self._comma_list(mapping).without({each.index for each in gone})
        return splices + cuts(file, (each.span for each in gone))

    def _pair(self, like: YamlEntry, key: str, value: str) -> str:
        """A key and its value, which starts in the same column as another's where that is padded."""
        lead = self._file.text[like.key[0] : like.value_start]
        is_padded = not like.mapping.is_flow and "\n" not in lead and "\r" not in lead
        return (
            f"{key}: ".ljust(len(lead) if is_padded and (key == like.keys[-1] or self._is_aligned(like.mapping)) else 0)
            + value
        )

    def _is_aligned(self, mapping: YamlCollection) -> bool:
        return any(re.fullmatch(r":  +", self._file.text[each.key[1] : each.value_start]) for each in mapping.entries)

    def _check_unshared(self, entry: YamlEntry, changed: Sequence[YamlEntry]) -> None:
        for anchor in self._layout.anchors:
            if anchor.uses and (anchor.collection is entry.collection or any(e.holds(anchor.span[0]) for e in changed)):
                cause = f"{entry.keys[-1]} shares this with another entry through the YAML anchor &{anchor.name}"
                raise InputError(f"{cause}, so both would change. Write it out in place of the alias first")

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
