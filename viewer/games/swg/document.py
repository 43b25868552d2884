"""An open SWG scene: its files, where their rows are, and what is wrong with them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import place_text
from viewer.files.text import TextFile
from viewer.games.swg import client_copy, records, templates
from viewer.games.swg.assembly import Assembly
from viewer.games.swg.comparison import ClientComparison, compare
from viewer.games.swg.copies import ONLY_IN_CLIENT, OTHER_PLANETS, SCREENPLAYS
from viewer.games.swg.formats.game_tree import GameTree
from viewer.games.swg.formats.rooms import Room, Rooms
from viewer.games.swg.formats.rows import Form, PlacementSheet
from viewer.games.swg.formats.screenplay_sheet import PLANET, planets_of
from viewer.games.swg.formats.sheets import reread_sheet
from viewer.games.swg.ground.files import GroundFiles
from viewer.games.swg.ground.site import Site, site_of
from viewer.games.swg.listing import row_labels, row_table
from viewer.games.swg.rereading import moved_assembly
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.rows.document import Document, records_of
from viewer.rows.matching import Counterpart
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem, worst_first
from viewer.rows.table import RowTable
from viewer.rows.text_column import TextColumn


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene(Document):
    """A planet or another scene: its tables placed in the world, with any room names and client's copy."""

    #: The planet's, as /waypoint wants it.
    name: str
    assembly: Assembly
    rooms: Rooms
    #: The rows, with all of the client's in one layer.
    table: RowTable
    #: Where other scenes use each positive id, once they have been looked at.
    ids_elsewhere: Mapping[int, str] = field(default_factory=dict)
    check_ids: Callable[[Any, Mapping[int, str]], Iterable[Problem]]
    #: The templates and scripts of the checkout that it is in.
    tree: GameTree | None = None
    ground: GroundFiles | None = None

    @cached_property
    def site(self) -> Site | None:
        """The buildings with their plans, and the surface of them and the land, if any ground was found."""
        return site_of(self.ground, self.assembly) if self.ground else None

    @cached_property
    def comparison(self) -> ClientComparison | None:
        return compare(self.assembly, self.table)

    @property
    def counterpart(self) -> Counterpart | None:
        return Counterpart("the client's copy", self.comparison.matching) if self.comparison else None

    @cached_property
    def rows(self) -> RowTable:
        """What only the client has is a layer of its own, and so is what screenplays put on other planets."""
        table = replace(self.table, label=self._labels, shapes=self.assembly.spawners.shapes(self.placements))
        if self.comparison is None and not self.planets:
            return table
        codes, layers = table.layer.codes.copy(), table.layer.values
        codes[self.comparison.extra if self.comparison else []], codes[self.is_elsewhere] = len(layers), len(layers) + 1
        return replace(table, layer=TextColumn(codes, [*layers, ONLY_IN_CLIENT, OTHER_PLANETS]))

    @cached_property
    def planets(self) -> list[str]:
        """Those that its screenplays name, commonest first."""
        return planets_of(self.assembly.sheets.values())

    @cached_property
    def is_elsewhere(self) -> Bools:
        """The rows of screenplays that are on another planet. A room of this one decides, whatever planet is named."""
        if not self.planets:
            return np.zeros(len(self.placements), bool)
        is_named = self.table.fields[PLANET].where(lambda planet: planet not in ("", self.name))
        return np.asarray(is_named & self.assembly.of_form(Form.SCREENPLAY) & (self.placements.parent == NO_PARENT))

    @cached_property
    def lacks_rooms(self) -> Bools:
        """The rows of this planet's screenplays that are in cells which no open file has."""
        return self.assembly.of_form(Form.SCREENPLAY) & self.assembly.rows.dropped & ~self.is_elsewhere

    @property
    def has_only_screenplays(self) -> bool:
        return {sheet.form for sheet in self.assembly.sheets.values()} == {Form.SCREENPLAY}

    @cached_property
    def known_rooms(self) -> Rooms:
        """Those of the layouts, and for other buildings those of the rooms file."""
        return {**self.rooms, **self.ground.rooms} if self.ground else self.rooms

    @cached_property
    def _labels(self) -> TextColumn:
        if self.ground is None:
            return self.table.label
        return self.ground.kept("labels", self.table.label, lambda: row_labels(self.assembly, self.known_rooms))

    # What is wrong

    @cached_property
    def problems(self) -> Sequence[Problem]:
        """The findings of the checks, one of which passes on `read_problems`."""
        return worst_first(self.check(self) if self.check else ())

    def problems_with(self, others: Sequence[Self]) -> Iterator[Problem]:
        for other in others:
            if other.name != self.name:
                yield from self.check_ids(self, other.positive_ids)

    @cached_property
    def positive_ids(self) -> dict[int, str]:
        """The file and line of each positive id. Those are the same in every scene of a galaxy."""
        objid = self.assembly.rows.objid
        rows = np.flatnonzero(self.assembly.loaded & (objid > 0))
        return {int(objid[row]): self.place_of(row) for row in rows.tolist()}

    @property
    def caveat(self) -> str:
        if self.assembly.lacks_area and self.assembly.given_corner is None:
            return "The origin is unknown, so positions count from the file's own corner, not the world's origin."
        if self.assembly.lacks_building:
            return "This spawn table's building is not open, so positions are in the building's frame."
        if self.has_only_screenplays and self.assembly.rows.dropped.any():
            return "Indoor rows have no place until their planet's buildouts or world snapshot are opened too."
        if self.assembly.has_guessed_area:
            return "No areas table places this, so the corner comes from the file's name, as on a classic planet."
        return ""

    # Listing

    @property
    def listed_rows(self) -> Ints:
        return records.listed_rows(self.assembly, everything=False)

    @property
    def all_rows(self) -> Ints:
        return records.listed_rows(self.assembly, everything=True)

    @property
    def summary(self) -> str:
        scripted = int((self.assembly.in_layers([SCREENPLAYS]) & ~self.is_elsewhere).sum())
        return super().summary + f", and {scripted:,} in screenplays" * bool(scripted)

    @property
    def left_out(self) -> Sequence[str]:
        return list(records.omissions(self.table, self.read_problems))

    def records(self, tree: FrameTree, scale: HeadingScale, *, everything: bool = False) -> Iterator[dict[str, Any]]:
        rows = records.listed_rows(self.assembly, everything=everything)
        return records.with_written(records_of(self.rows, rows, tree, scale), rows, self.assembly, self.table)

    @cached_property
    def folder(self) -> Path | None:
        """The folder of its server buildouts, if it has any."""
        sheets = self.assembly.sheets.values()
        return next((sheet.path.resolve().parent for sheet in sheets if sheet.form is Form.BUILDOUT), None)

    @cached_property
    def templates_in_use(self) -> set[str]:
        """Those of its server buildouts that are well formed."""
        names, rows = self.placements.name, self.assembly.of_form(Form.BUILDOUT)
        used = (names.values[code] for code in np.flatnonzero(np.bincount(names.codes[rows])).tolist())
        return {name for name in used if templates.server_template(name) == name}

    # One row

    def row_at(self, file: Path, line: int | None) -> int | None:
        """The row that a line gives where its file is first placed, if it gives one."""
        lines = self.assembly.sheets[file].rows.line
        index = int(np.searchsorted(lines, line or -1))
        start = int(self.assembly.starts[self.assembly.copies_of[file][0]])
        return start + index if index < len(lines) and lines[index] == line else None

    def row_with_id(self, objid: int, near_row: int | None = None) -> int | None:
        """The row that has an id. A negative id is private to its file, so that of `near_row` is preferred."""
        rows = np.flatnonzero(self.assembly.rows.objid == objid).tolist() if objid and abs(objid) < 2**62 else []
        same_copy = None if near_row is None else self.assembly.copy_index[near_row]
        rows.sort(key=lambda row: (not self.placements.is_placed(row), self.assembly.copy_index[row] != same_copy))
        return rows[0] if rows else None

    def name_of(self, row: int) -> str:
        return self._labels[row]

    def place_of(self, row: int) -> str:
        file, line = self.placements.source(row)
        return place_text(file.name, line)

    def described(self, row: int) -> str:
        return f"{self.name_of(row)}, {self.place_of(row)}"

    def outermost(self, row: int) -> int:
        return [*self.placements.containers(row), row][0]

    def rooms_of(self, building: int) -> Mapping[int, Room]:
        return self.known_rooms.get(templates.shared_template(self.placements.name[building]), {})

    def room_index(self, row: int) -> int:
        """The number of the room that a row is in or is; 0 if there is none, or its name is not known."""
        chain = [*self.placements.containers(row), row]
        if (cell := next((above for above in chain if self.assembly.is_cell[above]), None)) is not None:
            return int(self.assembly.rows.cell_index[cell])
        name = self.assembly.rows.room[row]
        return next((index for index, room in self.rooms_of(chain[0]).items() if index and room.name == name), 0)

    def cell_of(self, building: int, number: int) -> int | None:
        """The row of a building's cell, if the files have one."""
        held = self.placements.children(building)
        cells = held[self.assembly.is_cell[held] & (self.assembly.rows.cell_index[held] == number)]
        return int(cells[0]) if len(cells) else None

    def line_of(self, row: int) -> str | None:
        file, line = self.placements.source(row)
        return self.texts[file].line(line) if line else None

    # Changes

    def with_corner(self, x: float, z: float) -> Self:
        """The scene with a south-west corner for the files that no area and no name places."""
        return self._assembled({}, np.array([x, 0, z]))

    def on_planet(self, name: str) -> Self:
        """The same screenplays as they lie on another of their planets, whose ground is yet to be found."""
        return replace(self, name=name, ground=None)

    def resumed(self, earlier: Self) -> Self:
        scene = replace(self, ids_elsewhere=earlier.ids_elsewhere) if earlier.ids_elsewhere else self
        if self.has_only_screenplays and earlier.name != self.name and earlier.name in self.planets:
            scene = scene.on_planet(earlier.name)
        return scene if (corner := earlier.assembly.given_corner) is None else scene._assembled({}, corner)

    def reread(self, texts: Mapping[Path, TextFile], edit: Edit) -> Self:
        if edit.only_poses and (assembly := moved_assembly(self.assembly, self.texts, texts, edit)) is not None:
            table = replace(self.table, placements=assembly.placements)
            return replace(self, texts=texts, assembly=assembly, placements=table.placements, table=table)
        sheets = {file: reread_sheet(texts[file]) for file in edit.files}
        return replace(self._assembled(sheets, self.assembly.given_corner), texts=texts)

    @property
    def saving_caveat(self) -> str:
        return client_copy.saving_caveat(self.assembly, self.unsaved)

    def _assembled(self, sheets: dict[Path, PlacementSheet], corner: Floats | None) -> Self:
        before = self.assembly
        assembly = Assembly(list((before.sheets | sheets).values()), before.listed_areas, corner, before.links)
        return replace(self, assembly=assembly, placements=assembly.placements, table=row_table(assembly, self.rooms))
