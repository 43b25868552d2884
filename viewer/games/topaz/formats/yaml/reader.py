"""Reads LandSandBoat's zone files: spawns, NPCs, zone lines and regions, and the list of zone names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.limits import check_placement_count
from viewer.files.pasted import NUMBER
from viewer.files.progress import Progress
from viewer.games.topaz.formats.spawn_file import (
    NOT_WRITTEN,
    CellNotation,
    SpawnFile,
    SpawnKind,
    SpawnRun,
    WrittenShape,
    number_in,
)
from viewer.games.topaz.formats.splicing import Span
from viewer.games.topaz.formats.yaml.schema import PLACINGS, ROW_KEYS, rejections
from viewer.games.topaz.formats.yaml.tree import GAP, Node, Spelling, parse
from viewer.games.topaz.zones import line_id, zone_of
from viewer.geometry.arrays import Floats, Ints
from viewer.rows.problems import Severity, capped
from viewer.rows.table import NO_ID, Shape
from viewer.rows.text_column import TextColumn

T = TypeVar("T")

# Anchors and tags, which stay as they are.
_MARKS = rf"(?:[&!][^\s\[]*+{GAP})*+"
_CELL = rf"""{_MARKS}["']?((?>{NUMBER})|\*[^\s,\]]++)["']?(?![^\s,\]])"""
_FLOW_END = re.compile(rf"""["']?{GAP},?{GAP}\]""")
_COMMA, _ITEM = f"{GAP},{GAP}", rf"{GAP}-(?=\s){GAP}{_CELL}"
# Both match to the end of the list, so that a value in some other spelling is not taken to be absent.
_FLOW = re.compile(rf"{_MARKS}\[{GAP}{_COMMA.join([_CELL] * 3)}(?:{_COMMA}{_CELL})?{_FLOW_END.pattern}")
_BLOCK = re.compile(rf"{_MARKS}{_ITEM * 3}(?:{_ITEM})?(?!{GAP}-\s)")


@dataclass(frozen=True)
class YamlNotation(CellNotation):
    radians: bool = False
    has_rotation: bool = True
    reach: float = 1e6

    def cells(self, text: str, offset: int) -> list[Span]:
        if not (match := _FLOW.match(text, offset) or _BLOCK.match(text, offset)):
            raise InputError("its position is not written as a plain list of numbers")
        return [match.span(group) for group in range(1, 5) if match[group]]

    def appended(self, text: str, cells: list[Span], number: str) -> tuple[int, str]:
        start, end = cells[-1]
        if _FLOW_END.match(text, end):
            return end + (text[end] in "'\""), f", {number}"
        dash = re.findall(r"(?:\r\n|[\r\n]) *-(?=\s)", text[cells[-2][1] : start])[-1]
        return end + len(re.split(r"[\r\n]", text[end:], maxsplit=1)[0]), f"{dash} {number}"

    def byte(self, rotations: Floats) -> Floats:
        return np.asarray(np.trunc(rotations) % 256)


@dataclass(frozen=True)
class _YamlRow:
    key: Node
    id: int
    name: str
    zone: int
    numbers: list[float]
    offset: int
    other_zone: int = 0
    shape: Shape | None = None
    regions: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)


def read_yaml(file: SpawnFile, progress: Progress) -> None:
    check_placement_count(sum(file.text.count(f"{key}:") for key in PLACINGS), file.path)
    for document in parse(file, progress):
        reader = _ZoneReader(file, progress)
        for key, section in document.pairs:
            reader.read_section(key.text, section)
        file.problems += capped(rejections(file, document, progress))


class _ZoneReader:
    def __init__(self, file: SpawnFile, progress: Progress) -> None:
        self._file = file
        self._progress = progress
        self._zone = file.zone = file.clues.provisional(file.path.resolve().parent.name)
        self._rings: dict[Node, tuple[Floats, Ints | None]] = {}
        self._spelling = Spelling()

    def read_section(self, name: str, section: Node) -> None:
        if name in ("spawns", "npcs"):
            rows = self._each(section, self._entity)
            self._file.clues.suggest(self._zone, zone_of(np.array([row.id for row in rows], np.int64)).tolist())
            self._add(SpawnKind.MOB if name == "spawns" else SpawnKind.NPC, YamlNotation(), rows)
        elif name == "zonelines":
            ends = self._each(section, self._zone_line)
            # Most keys spell their zone in base 36: z2s0 leaves zone 100.
            keys = (re.fullmatch(r"z([0-9a-z]{2}).", arrival.name) for arrival, _ in ends)
            self._file.clues.suggest(self._zone, (int(key[1], 36) for key in keys if key))
            self._add(SpawnKind.ARRIVAL, YamlNotation(radians=True), [arrival for arrival, _ in ends])
            self._add(SpawnKind.EXIT, YamlNotation(has_rotation=False), [way_out for _, way_out in ends if way_out])
        elif name == "regions":
            self._add(SpawnKind.REGION, YamlNotation(has_rotation=False), self._each(section, self._region))
        elif name == "templates":
            self._file.templates.update(section.fields)
        elif name == "values" and self._file.path.stem == "zone":
            for key, value in section.pairs:
                if value.text.isdecimal() and len(value.text) < 5:
                    self._file.clues.numbered.append((int(value.text), key.text))
        elif name not in ("music", "misc"):
            return
        self._file.is_relevant = True

    def _each(self, section: Node, read: Callable[[Node, dict[str, Node], str], T]) -> list[T]:
        if section.items and not section.is_mapping:
            self._file.report_broken(section.offset, "this is a list, and entries must be written as key: value")
        found = []
        for key, value in section.pairs:
            self._file.keep_posted(self._progress, key.offset)
            try:
                if not value.is_mapping and (value.items or value.text not in ("", "~", "null")):
                    raise InputError(f"{quoted(key.text)} must hold name: value pairs; check its indentation")
                found.append(read(key, value.fields, _tie(section) or _tie(value)))
            except InputError as error:
                self._file.report_broken(key.offset, error.cause)
        return found

    def _entity(self, key: Node, fields: dict[str, Node], tie: str) -> _YamlRow:
        if not re.fullmatch(r"[0-9]{1,15}", key.text):
            raise InputError(f"{quoted(key.text)} is not an id; check its indentation")
        name = next((fields[each].text for each in ("script", "template", "display_name") if each in fields), "")
        numbers, offset, path, regions = [0.0] * 4, NOT_WRITTEN, None, tuple[str, ...]()
        ties: tuple[str, ...] = ()
        placings = [placing for placing in PLACINGS if placing in fields]
        if len(placings) > 1:
            message = f"{key.text} has {' and '.join(placings)}, and the server allows one. Keep only one of them."
            self._file.report(Severity.ERROR, "placed-twice", key.offset, message)
        for placing in placings[:1]:
            node = fields[placing]
            if placing == "at":
                numbers, offset, ties = _pose(node, "at"), node.offset, _ties(node, tie)
            elif placing == "region":
                regions = tuple(item.text for item in node.items or [node])
            else:
                path = _shape(name, key, [self._ring(node, placing, 2)], tie, closed=placing == "circuit")
        values = self._values(fields, "at", "path", "circuit")
        return _YamlRow(key, int(key.text), name, self._zone, numbers, offset, 0, path, regions, ties, values)

    def _zone_line(self, key: Node, fields: dict[str, Node], tie: str) -> tuple[_YamlRow, _YamlRow | None]:
        if len(key.text.encode()) != 4:
            raise InputError(f"a zone line's key is four characters, not {quoted(key.text)}")
        if "to" not in fields or not fields["to"].text:
            raise InputError(f"zone line {key.text} names no zone to go to")
        identifier, there = line_id(key.text), self._file.clues.provisional(fields["to"].text)

        def end(pose: str, zone: int, other_zone: int) -> _YamlRow:
            node, values = fields.get(pose), self._values(fields, "at", pose)
            numbers, offset = (_pose(node, pose), node.offset) if node else ([0.0] * 4, NOT_WRITTEN)
            ties = _ties(node, tie) if node else ()
            return _YamlRow(key, identifier, key.text, zone, numbers, offset, other_zone, ties=ties, values=values)

        return end("at", there, self._zone), end("from", self._zone, there) if "from" in fields else None

    def _region(self, key: Node, fields: dict[str, Node], tie: str) -> _YamlRow:
        if "poly" not in fields:
            raise InputError(f"region {quoted(key.text)} has no poly")
        holes = [self._ring(hole, "a hole", 3) for hole in fields["holes"].items] if "holes" in fields else []
        tie = tie or ("holes" in fields and _tie(fields["holes"])) or ""
        shape = _shape(key.text, key, [self._ring(fields["poly"], "poly", 3), *holes], tie, closed=True)
        return _YamlRow(key, NO_ID, key.text, self._zone, [0.0] * 4, NOT_WRITTEN, shape=shape)

    def _ring(self, node: Node, what: str, fewest: int) -> tuple[Floats, Ints | None]:
        """Its corners, and where they are written unless aliases share them."""
        # Remembered, so that many aliases of one long ring cost no more than the ring.
        if node not in self._rings:
            points, is_shared = [], bool(node.repeats)
            for point in node.items:
                self._file.keep_posted(self._progress, point.offset)
                points.append(_pose(point, f"a point of {what}")[:3])
                is_shared |= any(each.repeats for each in (point, *point.items))
            self._rings[node] = np.array(points), None if is_shared else np.array([p.offset for p in node.items])
        if len(node.items) < fewest:
            raise InputError(f"{what} needs at least {fewest} points, each [x, y, z]")
        return self._rings[node]

    def _values(self, fields: dict[str, Node], *but: str) -> dict[str, str]:
        """An entry's other values. A key that the server does not know is a problem instead."""
        return {name: self._spelling.of(node) for name, node in fields.items() if name in ROW_KEYS and name not in but}

    def _add(self, kind: SpawnKind, notation: YamlNotation, rows: list[_YamlRow]) -> None:
        whole = [(row.id, row.zone, row.other_zone, row.key.offset, row.offset) for row in rows]
        ids, zone, other_zone, heads, offsets = np.array(whole, np.int64).reshape(-1, 5).T
        names, numbers = TextColumn.of([row.name for row in rows]), np.reshape([row.numbers for row in rows], (-1, 4))
        keys = dict.fromkeys(name for row in rows for name in row.values)
        fields = {name: TextColumn.of([row.values.get(name, "") for row in rows]) for name in keys}
        shapes = {index: row.shape for index, row in enumerate(rows) if row.shape}
        regions = {index: row.regions for index, row in enumerate(rows) if row.regions}
        is_mob = kind is SpawnKind.MOB
        disabled = frozenset(index for index, row in enumerate(rows) if is_mob and "template" not in row.values)
        ties = {index: row.ties for index, row in enumerate(rows) if any(row.ties)}
        columns = ids, names, zone, other_zone, numbers, self._file.content.lines_of(heads), offsets, heads
        self._file.runs.append(SpawnRun(kind, notation, *columns, fields, shapes, regions, disabled, ties))


def _shape(name: str, key: Node, rings: Sequence[tuple[Floats, Ints | None]], tie: str, *, closed: bool) -> Shape:
    corners = tuple(offsets - key.offset for _, offsets in rings if offsets is not None)
    is_shared = tie or len(corners) < len(rings)
    return WrittenShape(name, tuple(ring for ring, _ in rings), closed, corners=() if is_shared else corners)


def _tie(node: Node) -> str:
    return node.anchor if node.repeats else ""


def _ties(pose: Node, entry_tie: str) -> tuple[str, ...]:
    """The anchor that ties each number to another entry. An alias of one value is free: a number can replace it."""
    if whole := entry_tie or _tie(pose):
        return (whole,) * 4
    return (*(_tie(value) if value.offset > pose.offset else "" for value in pose.items), "")[:4]


def _pose(node: Node, what: str) -> list[float]:
    if node.is_mapping or len(node.items) not in (3, 4):
        hint = "; a decimal comma splits a number in two" if len(node.items) > 4 else ""
        raise InputError(f"{what} must be [x, y, z] or [x, y, z, rotation]{hint}")
    return [*(number_in(item.text, f"a value of {what}") for item in node.items), 0.0][:4]
