"""One orientation of an object: the numbers that are written, and those that the engine makes of them at start-up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from viewer.files.lua.values import Table
from viewer.games.corsixth.frames import MAP_TILES

#: Tiles east and south.
Offset = tuple[float, float]

TILE, USE, REPAIR = "footprint", "use_position", "handyman_position"
ATTACH, ANIMATION = "render_attach_position", "animation_offset"
SIDES = ("north", "east", "south", "west")
SIDE_MARKS = tuple(f"need_{side}_side" for side in SIDES)
MARKS = ("only_passable", "complete_cell", *SIDE_MARKS, "only_side", "shareable", "optional", "invisible")


class Field(NamedTuple):
    """A key of an orientation's table, in words. `letter` stands for it in a picture."""

    label: str
    letter: str = ""
    is_shifted: bool = True
    may_be_list: bool = False
    #: Someone has to be able to stand there.
    is_stood_on: bool = False
    #: The limit of its numbers: the size of a map.
    farthest: int = MAP_TILES


FIELDS = {
    TILE: Field("tile", may_be_list=True),
    USE: Field("use", "U", is_stood_on=True),
    "use_position_secondary": Field("second use", "u", is_stood_on=True),
    "finish_use_position": Field("finish", "F", is_stood_on=True),
    "finish_use_position_secondary": Field("second finish", "f", is_stood_on=True),
    "slave_position": Field("companion", "C"),
    "smoke_position": Field("smoke", "S"),
    REPAIR: Field("repair", "R", is_shifted=False, may_be_list=True, is_stood_on=True),
    "walk_in_tile": Field("walk-in", "W", is_shifted=False),
    ATTACH: Field("attach", "A", may_be_list=True),
    ANIMATION: Field("animation offset", is_shifted=False, farthest=64 * MAP_TILES),
}


@dataclass(frozen=True, eq=False)
class Entry:
    """A tile or a position. Its `numbers` are those of its `table`, or else a default, of which `default` says why."""

    field: str
    numbers: Offset
    table: Table | None = None
    marks: tuple[str, ...] = ()
    default: str = ""

    @property
    def is_tile(self) -> bool:
        return self.field == TILE

    @property
    def is_solid(self) -> bool:
        return self.is_tile and "only_passable" not in self.marks

    @property
    def is_shifted(self) -> bool:
        """A repair position that is left out is the use position, and is shifted with it."""
        return FIELDS[self.field].is_shifted or (self.field == REPAIR and self.table is None)

    @property
    def label(self) -> str:
        if not self.is_tile:
            return FIELDS[self.field].label
        return "one side" if "only_side" in self.marks else "solid tile" if self.is_solid else "standing tile"


@dataclass(frozen=True, eq=False)
class Footprint:
    """The entries of one orientation, in the order of `FIELDS`. `table` is where it is written."""

    object_id: str
    facing: str
    table: Table
    entries: Sequence[Entry]

    @classmethod
    def with_defaults(
        cls, object_id: str, facing: str, table: Table, written: Sequence[Entry], *, is_machine: bool
    ) -> "Footprint":
        """`written` has a use position, unless none can be known."""
        entries, use = list(written), next((entry for entry in written if entry.field == USE), None)
        if is_machine and use and REPAIR not in table.fields:
            entries.append(Entry(REPAIR, use.numbers, default="a machine is repaired from its use position"))
        entries += [unwritten(field) for field in (ATTACH, ANIMATION) if field not in table.fields]
        order = list(FIELDS)
        return cls(object_id, facing, table, sorted(entries, key=lambda entry: order.index(entry.field)))

    @property
    def name(self) -> str:
        return f"{self.object_id}, {self.facing}"

    def entries_of(self, field: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.field == field]

    @cached_property
    def tiles(self) -> list[Entry]:
        return self.entries_of(TILE)

    @cached_property
    def distances(self) -> list[tuple[float, Entry]]:
        """Each solid tile with its squared distance from the use position: nearest first, and of equals the earlier."""
        found = [
            ((tile.numbers[0] - use.numbers[0]) ** 2 + (tile.numbers[1] - use.numbers[1]) ** 2, tile)
            for use in self.entries_of(USE)
            for tile in self.tiles
            if tile.is_solid
        ]
        return sorted(found, key=lambda pair: pair[0])

    @property
    def origin(self) -> Offset:
        """The written numbers of the object's own tile, which the engine takes from the rest."""
        return self.distances[0][1].numbers if self.distances else (0.0, 0.0)

    @property
    def sprite_shift_px(self) -> Offset:
        """What the engine takes from the animation offset, since the sprite is drawn from the first attach tile."""
        x, y = next((entry.numbers for entry in self.entries_of(ATTACH) if self.distances), (0.0, 0.0))
        return 32 * (x - y), 16 * (x + y)

    def shift_of(self, entry: Entry) -> Offset:
        return self.sprite_shift_px if entry.field == ANIMATION else self.origin if entry.is_shifted else (0.0, 0.0)

    def used(self, entry: Entry) -> Offset:
        (x, y), (less_x, less_y) = entry.numbers, self.shift_of(entry)
        return x - less_x, y - less_y

    def places(self, *, as_written: bool) -> dict[Entry, Offset]:
        """The numbers of each entry that is a tile's offset."""
        return {e: e.numbers if as_written else self.used(e) for e in self.entries if e.field != ANIMATION}

    def sides_claimed_by(self, tile: Entry) -> Iterator[str]:
        """Those that its marks claim. The engine also claims each side between two tiles of the footprint."""
        for side, mark in zip(SIDES, SIDE_MARKS, strict=True):
            if {"complete_cell", mark} & set(tile.marks) or ("only_side" in tile.marks and side == self.facing):
                yield side


def unwritten(field: str) -> Entry:
    return Entry(field, (0.0, 0.0), default="the engine takes (0, 0)")
