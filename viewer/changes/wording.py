"""A change in words and numbers, for the command line and the window alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from viewer.games.coordinates import Coordinates
from viewer.geometry.frames import COMPASS, FrameTree
from viewer.geometry.numbers import counted, joined, measured, trimmed
from viewer.rows import changes as names
from viewer.rows.changes import ChangeKind, Changes, field_of
from viewer.rows.document import records_of
from viewer.rows.matching import UNPAIRED
from viewer.rows.placements import NO_PARENT
from viewer.rows.table import RowTable
from viewer.rows.versions import SAME_PLACE

_LEAST_TURN_DEG = 0.005
_LONGEST_VALUE, _CONTEXT = 60, 12
_BESIDE_A_COPY = {ChangeKind.ADDED: "only here", ChangeKind.REMOVED: "only in the copy"}


class Aspect(NamedTuple):
    """One thing about a row, as it was and as it is. A side that lacks the row is blank."""

    name: str
    old: str
    new: str


@dataclass(frozen=True)
class ChangeText:
    kind: ChangeKind
    label: str
    #: How far it went and turned, and what goes with it. Each may be blank.
    distance: str
    turn: str
    company: str
    #: The kind in a word. A move straight up or down, which no map can show, is "raised" or "lowered".
    verb: str
    file: Path
    line: int
    aspects: tuple[Aspect, ...]

    @classmethod
    def of(cls, changes: Changes, index: int, coordinates: Coordinates, tree: FrameTree) -> Self:
        change, matching = changes[index], changes.matching
        sides = (matching.old, int(changes.old_rows[index])), (matching.new, int(changes.new_rows[index]))
        table, row = sides[change.kind is not ChangeKind.REMOVED]
        old, new = (_values(*side, change.fields, coordinates, tree) for side in sides)
        wanted = [*(["position", "heading"] if change.kind is not ChangeKind.CHANGED else []), *change.fields]
        if change.kind is ChangeKind.MOVED:
            wanted[:1] = _axes_moved_along(old, new, tree[table.placements.frame].axes) or ["position"]
        elif not table.kind_of(row).faces:
            wanted = [name for name in wanted if name != "heading"]
        aspects = [Aspect(name, *_parting(old.get(name, ""), new.get(name, ""))) for name in wanted]
        length, angle_deg, others = change.distance or 0, change.turn_deg or 0, int(changes.followers[index])
        distance = (
            measured(length, tree[table.placements.frame].unit, 3 if length < 1 else 1) if length >= SAME_PLACE else ""
        )
        turn = f"{trimmed(angle_deg, 2 if angle_deg < 1 else 1)}°" if angle_deg >= _LEAST_TURN_DEG else ""
        company = f"with {counted(others, 'more row')}" if others else ""
        verb = _verb(changes, index, tree) if distance else _word(change.kind, changes.is_with_copy)
        shown = tuple(each for each in aspects if each.old != each.new or each.name in change.fields)
        label = table.label[row] or table.placements.name[row]
        return cls(change.kind, label, distance, turn, company, verb, *table.placements.source(row), shown)

    @property
    def brief(self) -> str:
        """What happened, in two to four words."""
        if self.kind is ChangeKind.CHANGED:
            return f"changed {', '.join(aspect.name for aspect in self.aspects)}"
        motions = [f"{self.verb} {self.distance}"] * bool(self.distance) + [f"turned {self.turn}"] * bool(self.turn)
        return " ".join(filter(None, [", ".join(motions) or self.verb, self.company]))

    @property
    def before(self) -> str:
        return self._side([(name, old) for name, old, _ in self.aspects])

    @property
    def now(self) -> str:
        return self._side([(name, new) for name, _, new in self.aspects])

    def _side(self, values: list[tuple[str, str]]) -> str:
        """A value goes without its name where that is plain."""
        values = values[:1] if self.kind in (ChangeKind.ADDED, ChangeKind.REMOVED) else values
        is_alone = self.kind is ChangeKind.CHANGED and len(values) == 1
        return ", ".join(
            value if is_alone or name == "position" else f"{name} {value}" for name, value in values if value
        )

    def __str__(self) -> str:
        """Without its place."""
        is_paired = self.kind in (ChangeKind.MOVED, ChangeKind.CHANGED)
        values = [f"{name} {old} -> {new}" if is_paired else f"{name} {old or new}" for name, old, new in self.aspects]
        extent = ", ".join(filter(None, [self.distance, self.turn and f"turned {self.turn}", self.company]))
        heading = f"{self.kind} {self.label}" + (f" ({extent})" if extent else "")
        return ": ".join(filter(None, [heading, "; ".join(values)]))


def tally_text(counts: dict[ChangeKind, int], is_with_copy: bool = False) -> str:
    parts = (f"{counts[kind]:,} {_word(kind, is_with_copy)}" for kind in ChangeKind if counts.get(kind))
    return ", ".join(parts) or "no changes"


def _word(kind: ChangeKind, is_with_copy: bool) -> str:
    return _BESIDE_A_COPY.get(kind, kind) if is_with_copy else kind


def _axes_moved_along(old: dict[str, str], new: dict[str, str], axes: Sequence[str]) -> list[str]:
    """The one axis that a row moved along, if it was only one: that number says more than all three."""
    differing = [axis for axis in axes if old.get(axis) != new.get(axis)]
    return differing if len(differing) == 1 else []


def _verb(changes: Changes, index: int, tree: FrameTree) -> str:
    old, new = changes.matching.old.placements, changes.matching.new.placements
    step = new.position[changes.new_rows[index]] - old.position[changes.old_rows[index]]
    east, north, up = tree.transform(COMPASS, new.frame).directions(step)
    return "moved" if np.hypot(east, north) > SAME_PLACE else "raised" if up > 0 else "lowered"


def _values(
    table: RowTable, row: int, fields: tuple[str, ...], coordinates: Coordinates, tree: FrameTree
) -> dict[str, str]:
    if row == UNPAIRED:
        return {}
    record = next(records_of(table, np.array([row]), tree, coordinates.heading))
    container, shape = int(table.placements.parent[row]), table.shapes.get(row)
    values = {
        "position": "nowhere" if record["position"] is None else f"({joined(record['position'])})",
        "heading": "" if record["heading"] is None else trimmed(record["heading"]),
        names.FILE: Path(record["file"]).name,
        names.ID: "none" if record["id"] is None else str(record["id"]),
        names.NAME: record["name"],
        names.CONTAINER: "none" if container == NO_PARENT else table.label[container],
        names.SHAPE: " ".join(f"({joined(corner)})" for corner in np.vstack(shape.rings)) if shape else "none",
    }
    axes = dict(zip(tree[table.placements.frame].axes, map(trimmed, record["position"] or ()), strict=False))
    own = {name: field_of(table, name)[row] or "none" for name in fields if name in table.fields or name not in values}
    return axes | values | own


def _parting(old: str, new: str) -> tuple[str, str]:
    """Two values, which if they are long are cut down to where they begin to differ."""
    is_long = max(len(old), len(new)) > _LONGEST_VALUE
    start = max(len(commonprefix([old, new])) - _CONTEXT, 0) if is_long else 0  # noqa: RUF071 - they are no paths

    def cut(text: str) -> str:
        return "…" * (start > 0) + text[start:][:_LONGEST_VALUE] + "…" * (len(text) > start + _LONGEST_VALUE)

    return cut(old), cut(new)
