"""The open document: the rows of all files as columns, kept in step with their text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.files.edits import Splice
from viewer.games.topaz.angles import TURN, radian_to_rotation
from viewer.games.topaz.frames import COMPASS_FROM_WORLD, ROTATION, WORLD
from viewer.games.topaz.sheets import NOT_WRITTEN, Block, Kind, Notation, Shape, Sheet
from viewer.games.topaz.zones import Zones
from viewer.geometry.arrays import UP, Bools, Floats, Ints
from viewer.geometry.numbers import counted
from viewer.geometry.rotation import turn_about
from viewer.rows.document import TextDocument
from viewer.rows.placements import Placements, TextColumn
from viewer.rows.problems import Problem

_MATRIX_OF_ROTATION = np.array(
    [
        WORLD.link.linear @ turn_about(UP, -bearing) @ COMPASS_FROM_WORLD.linear
        for bearing in ROTATION.to_bearing(np.arange(TURN))
    ]
)


class Spawns(TextDocument):
    """`written` and `written_rotation` are the files' numbers, and `rotation` is the byte that the server loads.

    A row at (0, 0, 0) counts as unplaced.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        sheets: Sequence[Sheet],
        zones: Zones,
        problems: Sequence[Problem],
        sources: Iterable[Path],
    ) -> None:
        self.sheets, self.zones = sheets, zones
        self.blocks = blocks = [block for sheet in sheets for block in sheet.blocks]
        sizes = [len(block.id) for block in blocks]
        self.block = np.repeat(np.arange(len(blocks)), sizes)
        self.kind = np.array([block.kind for block in blocks], np.uint8)[self.block]
        self.has_rotation = np.array([block.notation.has_rotation for block in blocks], bool)[self.block]
        self.in_radians = np.array([block.notation.radians for block in blocks], bool)[self.block]
        self.id = _joined(block.id for block in blocks)
        self.zone = zones.resolved(_joined(block.zone for block in blocks))
        self.detail = zones.resolved(_joined(block.detail for block in blocks))
        self.offset = _joined(block.offset for block in blocks)
        numbers = np.concatenate([np.empty((0, 4)), *(block.numbers for block in blocks)])
        self.written: Floats = numbers[:, :3]
        self.written_rotation: Floats = numbers[:, 3]
        self.rotation = _joined(_loaded(block.notation, block.numbers[:, 3]) for block in blocks)
        firsts = list(zip(np.cumsum([0, *sizes]).tolist(), blocks, strict=False))
        self.walks = {first + index: path for first, block in firsts for index, path in block.paths.items()}
        self.roams = {first + index: names for first, block in firsts for index, names in block.regions.items()}
        self.disabled = {first + index for first, block in firsts for index in block.disabled}
        self.ties = {first + index: ties for first, block in firsts for index, ties in block.ties.items()}
        self.regions: dict[int, dict[str, Shape]] = {}
        for sheet in sheets:
            if sheet.regions:
                zone = int(zones.resolved(np.array([sheet.zone]))[0])
                self.regions.setdefault(zone, {}).update({shape.name: shape for shape in sheet.regions})
        placements = Placements(
            WORLD.name,
            [sheet.file.path for sheet in sheets],
            self._names(blocks),
            *self._poses(slice(None)),
            file=np.repeat(np.arange(len(sheets)), [len(sheet.blocks) for sheet in sheets])[self.block],
            line=_joined(block.line for block in blocks),
        )
        problems = [*problems, *(each for at, sheet in enumerate(sheets) for each in _on_rows(sheet, at, placements))]
        title = ", ".join(path.resolve().name for path in paths)
        super().__init__(title, paths, placements, (sheet.file for sheet in sheets), problems, sources)
        self._checked: Sequence[Problem] | None = None

    @property
    def problems(self) -> Sequence[Problem]:
        from viewer.games.topaz.checks import check  # The checks are written in terms of this class.

        if self._checked is None:
            self._checked = [*self._problems, *check(self)]
        return self._checked

    @property
    def left_out(self) -> Sequence[str]:
        return [
            f"{counted(count, 'row') if count else 'any rows'} of {_short(sheet.file.path)} left out: {reason}"
            for sheet in self.sheets
            for reason, count in sheet.left_out.items()
        ]

    @property
    def zone_numbers(self) -> list[int]:
        return sorted({*np.unique(self.zone).tolist(), *self.regions}, key=lambda zone: (zone < 0, abs(zone)))

    @property
    def zone_index(self) -> Ints:
        """For each row, where its zone stands in `zone_numbers`."""
        order = np.argsort(numbers := self.zone_numbers)
        return np.asarray(order[np.searchsorted(numbers, self.zone, sorter=order)])

    @property
    def is_placeholder(self) -> Bools:
        """At (1, 1, 1), where scripts' mobs wait to be placed."""
        return np.asarray((self.written == 1).all(axis=1))

    @property
    def has_place(self) -> Bools:
        return self.placements.placed & ~self.is_placeholder

    def row_id(self, row: int) -> int:
        return int(self.id[row])

    def sheet_of(self, row: int) -> Sheet:
        return self.sheets[int(self.placements.file[row])]

    def notation_of(self, row: int) -> Notation:
        return self.blocks[int(self.block[row])].notation

    def label(self, row: int) -> str:
        kind, detail = Kind(int(self.kind[row])), int(self.detail[row])
        if kind in (Kind.ARRIVAL, Kind.EXIT):
            return f"{'from' if kind is Kind.ARRIVAL else 'to'} {self.zones.title(detail)}"
        name = "".join(filter(str.isprintable, self.placements.name[row])).strip()
        if kind is Kind.NM_POINT:
            return f"{name or f'NM {self.id[row]}'}, point {detail}"
        return name or f"{kind.label} {self.id[row]}"

    def entry(self, row: int) -> str:
        """For a list, where dozens of mobs share a name."""
        is_named = self.kind[row] >= Kind.NPC and self.placements.name[row].strip()
        return f"{self.label(row)} · {self.id[row]}" if is_named else self.label(row)

    def shapes_of(self, row: int) -> list[Shape]:
        """The path or regions that stand in for a spawn's position."""
        regions = self.regions.get(int(self.zone[row]), {})
        roamed = [regions[name] for name in self.roams.get(row, ()) if name in regions]
        return [self.walks[row]] if row in self.walks else roamed

    def search(self, text: str) -> Bools:
        """Rows that have every word in their name, or as their id or its last digits."""
        found = np.ones(len(self.id), bool)
        for word in text.lower().split():
            names = self.placements.name
            has_word = np.array([word in name.lower() for name in names.values], bool)[names.codes]
            if word.isdecimal() and len(word) < 16:
                has_word |= self.id % 10 ** len(word) == int(word)
            found &= has_word
        return found

    def reread(self, made: Sequence[Splice], undoing: Sequence[Splice]) -> Ints:
        self._checked = None
        return _joined(self._reread(new, old) for new, old in zip(made, undoing, strict=True))

    def _reread(self, made: Splice, undoing: Splice) -> Ints:
        """An edit changes the numbers of one row: the last that starts before the first changed character."""
        index = self.placements.files.index(made.file)
        sheet, new, old = self.sheets[index], "".join(made.lines), "".join(undoing.lines)
        sheet.refresh()
        same = bisect_left(range(len(new)), True, key=lambda at: new[: at + 1] != old[: at + 1])
        in_file, changed_at = self.placements.file == index, sheet.line_starts[made.line - 1] + same
        start = self.offset[in_file & (self.offset <= changed_at)].max(initial=NOT_WRITTEN)
        self.offset[in_file & (self.offset > start)] += len(new) - len(old)
        if added := len(made.lines) - made.count:
            below = made.line + made.count
            self.placements.line[in_file & (self.placements.line >= below)] += added
            self._problems = [
                replace(each, line=each.line + added)
                if each.file == made.file and each.line and each.line >= below
                else each
                for each in self._problems
            ]
        rows = np.flatnonzero(in_file & (self.offset == start))
        for row in rows.tolist():
            notation = self.notation_of(row)
            words = [*(sheet.text[slice(*cell)] for cell in notation.cells(sheet.text, int(start))), "0"]
            # What a YAML alias names is never edited, so it stands for the number that was first read.
            first_read = self.blocks[self.block[row]].numbers[row - np.searchsorted(self.block, self.block[row])]
            numbers = [read if word[0] == "*" else float(word) for word, read in zip(words, first_read, strict=False)]
            self.written[row], self.written_rotation[row] = numbers[:3], numbers[3]
            self.rotation[row] = _loaded(notation, np.array(numbers[3]))
        return self.placements.move(rows, *self._poses(rows))

    def _poses(self, rows: Ints | slice) -> tuple[Floats, Floats]:
        written = self.written[rows]
        return np.where(written.any(axis=1, keepdims=True), written, np.nan), _MATRIX_OF_ROTATION[self.rotation[rows]]

    def _names(self, blocks: Sequence[Block]) -> TextColumn:
        """nm_spawn_points has no names, so its rows borrow their mobs'."""
        names = TextColumn.chain(block.name for block in blocks)
        points, mobs = np.flatnonzero(self.kind == Kind.NM_POINT), self.kind == Kind.MOB
        if len(points):
            code_of = dict(zip(self.id[mobs].tolist(), names.codes[mobs].tolist(), strict=True))
            names.codes[points] = [code_of.get(self.id[row], names.codes[row]) for row in points]
        return names


def _on_rows(sheet: Sheet, index: int, placements: Placements) -> list[Problem]:
    """A file's problems, where those about a YAML entry that was read lead to its row."""
    if sheet.zone is None or not sheet.problems:
        return sheet.problems
    rows = np.flatnonzero(placements.file == index)[::-1]
    row_on = dict(zip(placements.line[rows].tolist(), rows.tolist(), strict=True))
    return [each if each.code == "broken-row" else replace(each, row=row_on.get(each.line)) for each in sheet.problems]


def _short(file: Path) -> str:
    """Every zone has a mobs.yaml, so the folder is part of the name."""
    return f"{file.resolve().parent.name}/{file.name}"


def _joined(columns: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int64), *columns])


def _loaded(notation: Notation, rotations: Floats) -> Ints:
    return radian_to_rotation(rotations) if notation.radians else notation.byte(rotations).astype(np.int64)
