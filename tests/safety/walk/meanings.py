"""What a user can mean to happen to the files, in terms of their text alone.

A meaning is asked whether it explains a change from `before` to `after`, each the lines of every file by path.
Rows are given as (path, line number).
"""

from dataclasses import dataclass
from itertools import takewhile


@dataclass
class Rewrite:
    """These rows get other numbers, and stay on their lines."""

    name: str
    rows: set

    def explains(self, before, after):
        if _lengths(before) != _lengths(after):
            return False
        return all(
            old == new or (path, number) in self.rows
            for path in before
            for number, (old, new) in enumerate(zip(before[path], after[path], strict=True), 1)
        )


@dataclass
class Rearrange:
    """These rows are rewritten, removed, moved or copied once. All others keep their text and order."""

    rows: set
    name = "row commands"

    def explains(self, before, after):
        if before.keys() != after.keys():
            return False
        growth = sum(_lengths(after).values()) - sum(_lengths(before).values())
        return growth <= len(self.rows) and all(self._keeps_others(path, before, after) for path in before)

    def _keeps_others(self, path, before, after):
        # A last line gains a line end when another is put below it, and a YAML section that is emptied gains {}.
        remaining = (line.rstrip("\r\n").removesuffix(" {}") for line in after[path])
        others = (line for number, line in enumerate(before[path], 1) if (path, number) not in self.rows)
        return all(line.rstrip("\r\n").removesuffix(" {}") in remaining for line in others)


@dataclass
class Carry(Rewrite):
    """These rows get other numbers. One that ends in another room goes to that room's lines, with its contents."""

    with_contents: set

    def explains(self, before, after):
        is_only_moved = sum(_lengths(before).values()) == sum(_lengths(after).values())
        return super().explains(before, after) or (
            is_only_moved and Rearrange(self.with_contents).explains(before, after)
        )


@dataclass
class Fix:
    """Just what was offered, in the text for which it was offered."""

    offered_for: dict
    splices: list
    name = "fixes"

    def explains(self, before, after):
        expected = _joined(self.offered_for)
        for path, span, text in sorted(self.splices, key=lambda splice: (splice[1].start, splice[1].stop))[::-1]:
            expected[path] = expected[path][: span.start] + text + expected[path][span.stop :]
        return before == self.offered_for and expected == _joined(after)


@dataclass
class Retrace:
    """One of the edits seen so far is taken back, or made again."""

    name: str
    edits: list
    backwards: bool

    def explains(self, before, after):
        return ((after, before) if self.backwards else (before, after)) in self.edits


def entry_lines(path, lines, first):
    """The numbers of a row's lines. In YAML, a row goes on through all that is indented under it."""
    if path.suffix != ".yaml":
        return [first]
    under = takewhile(lambda line: not line.strip() or _indent(line) > _indent(lines[first - 1]), lines[first:])
    return range(first, first + len(list(under)) + 1)


def _indent(line):
    return len(line) - len(line.lstrip())


def _lengths(texts):
    return {path: len(lines) for path, lines in texts.items()}


def _joined(texts):
    return {path: "".join(lines) for path, lines in texts.items()}
