"""What a user can mean to happen to the files, in terms of their text alone.

A meaning is asked whether it explains a change from `before` to `after`, each the lines of every file by path.
Rows are given as (path, line number).
"""

import math
from dataclasses import dataclass
from itertools import accumulate, takewhile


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
    name: str = "row commands"
    #: How many lines may come besides.
    new_lines: float = 0

    def explains(self, before, after):
        growth = sum(_lengths(after).values()) - sum(_lengths(before).values())
        return growth <= len(self.rows) + self.new_lines and all(
            path in after and self._keeps_others(path, before, after) for path in before
        )

    def _keeps_others(self, path, before, after):
        if before[path] == after[path]:
            return True
        remaining = map(_bare, after[path])
        others = (line for number, line in enumerate(before[path], 1) if (path, number) not in self.rows)
        return all(_bare(line) in remaining for line in others)


def adding():
    """Lines come, and none goes or changes."""
    return Rearrange(set(), "additions", math.inf)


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
        return (difference(after, before) if self.backwards else difference(before, after)) in self.edits


class Demonstration:
    """A lesson does as it likes with an example."""

    name = "lessons' own edits"

    def explains(self, before, after):
        return before.keys() == after.keys()


def difference(before, after):
    """The old and new lines of each file that differs."""
    pairs = {path: (before.get(path, ()), after.get(path, ())) for path in before.keys() | after.keys()}
    return {path: (old, new) for path, (old, new) in pairs.items() if old != new}


def entry_lines(path, lines, first):
    """The numbers of a row's lines: in YAML all that is indented under it, and in Lua until its brackets close."""
    if first == 0:
        # A binary file has no lines of its own.
        return range(1, len(lines) + 1)
    if path.suffix == ".lua":
        depths = accumulate(sum(map(line.count, "({")) - sum(map(line.count, ")}")) for line in lines[first - 1 :])
        return range(first, first + len(list(takewhile(lambda depth: depth > 0, depths))) + 1)
    if path.suffix != ".yaml":
        return [first]
    under = takewhile(lambda line: not line.strip() or _indent(line) > _indent(lines[first - 1]), lines[first:])
    return range(first, first + len(list(under)) + 1)


def _bare(line):
    """Without what a line gains or loses by its neighbours: a line end, a separator, an emptied YAML section's {}."""
    return line.rstrip("\r\n").rstrip(",;").removesuffix(" {}")


def _indent(line):
    return len(line) - len(line.lstrip())


def _lengths(texts):
    return {path: len(lines) for path, lines in texts.items()}


def _joined(texts):
    return {path: "".join(lines) for path, lines in texts.items()}
