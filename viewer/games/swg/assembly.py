"""The rows of every placing of a scene's files, as one table in the world."""

import copy as copying
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from viewer.files.limits import check_placement_count
from viewer.games.swg import templates
from viewer.games.swg.copies import CLIENT, MAIN, SPAWNS, UNLISTED, Copy, SpawnLinks, place_files
from viewer.games.swg.formats.areas import Area
from viewer.games.swg.formats.rows import Form, PlacementSheet, SheetRows
from viewer.games.swg.formats.screenplay import Role, Spawn
from viewer.games.swg.formats.values import LARGEST_FLOAT32
from viewer.games.swg.frames import WORLD, engine_matrix
from viewer.games.swg.spawners import Spawners
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.placements import NO_PARENT, Placements

_PORT = re.compile(r"(?<=\S) (?:star|space|shuttle)port\b.*", re.IGNORECASE)


class Assembly:
    """Every copy's rows, one after another. `rows` has the files' numbers, and `placements` what they come to.

    `listed_areas` is None when no areas table was found. `given_corner` places the files that nothing else does.
    """

    def __init__(
        self,
        sheets: Sequence[PlacementSheet],
        listed_areas: Sequence[Area] | None,
        given_corner: Floats | None = None,
        links: SpawnLinks | None = None,
    ) -> None:
        self.sheets = {sheet.path: sheet for sheet in sheets}
        self.listed_areas, self.given_corner, self.links = listed_areas, given_corner, links or SpawnLinks()
        self.copies = place_files(sheets, listed_areas, given_corner, self.links)
        self._sizes = sizes = np.array([len(copy.sheet.rows) for copy in self.copies], np.int64)
        if sheets:
            check_placement_count(int(sizes.sum()), sheets[0].path)
        self.starts: Ints = sizes.cumsum() - sizes
        self.copy_index: Ints = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.rows = rows = SheetRows.chain([copy.sheet.rows for copy in self.copies])
        self.corners: Floats = np.reshape([copy.corner for copy in self.copies], (-1, 3))

        hosts = np.where(rows.room.where("world".__eq__), NO_PARENT, self.per_row([c.building for c in self.copies]))
        rows.parent[:] = np.where(rows.parent == NO_PARENT, hosts, rows.parent + self.starts[self.copy_index])
        # A spawn table whose building was deleted places nothing.
        rows.dropped[self.of_copies([c.layer == SPAWNS and c.building == NO_PARENT for c in self.copies])] = True
        self.is_cell = rows.template.where(templates.is_cell)
        self._house_screenplays()
        in_inventory = np.append(rows.template.where(templates.is_inventory), False)[rows.parent]
        self.in_inventory: Bools = in_inventory & self.of_form(Form.BUILDOUT)
        files = {sheet.path: index for index, sheet in enumerate(sheets)}
        self.placements = Placements(
            WORLD.name,
            list(files),
            rows.template,
            *self._local_poses(slice(None)),
            file=self.per_row([files[copy.sheet.path] for copy in self.copies]),
            line=rows.line,
            parent=rows.parent,
        )

    def moved(self, sheets: Mapping[Path, PlacementSheet], rows: Ints, poses: Floats) -> Self:
        """The assembly of `sheets`, which differ from its own only in these poses. No row's kind may hang on them."""
        after = copying.copy(self)
        after.sheets, after.rows = self.sheets | dict(sheets), self.rows.posed(rows, poses)
        after.copies = [replace(c, sheet=sheets[c.sheet.path]) if c.sheet.path in sheets else c for c in self.copies]
        after.placements = self.placements.moved(rows, *after._local_poses(rows))
        return after

    def _house_screenplays(self) -> None:
        """Put their indoor rows in the cells of those ids. Core3 takes the id of anything else for the world."""
        rows, is_scripted = self.rows, self.of_form(Form.SCREENPLAY)
        if not len(indoors := np.flatnonzero(is_scripted & (rows.container != 0))):
            return
        known = np.flatnonzero((rows.objid > 0) & ~rows.dropped & ~self.in_layers([CLIENT, UNLISTED]))[::-1]
        with_id = dict(zip(rows.objid[known].tolist(), known.tolist(), strict=True))
        holders = np.array([with_id.get(objid, NO_PARENT) for objid in rows.container[indoors].tolist()])
        rows.dropped[indoors] = holders == NO_PARENT
        rows.parent[indoors] = np.where(self.is_cell[holders], holders, NO_PARENT)

    def _local_poses(self, rows: Ints | slice) -> tuple[Floats, Floats]:
        position, quats = self.rows.position[rows].copy(), self.rows.quat_wxyz[rows].copy()
        nowhere = self.rows.dropped[rows] | ~self.is_finite(rows)
        quats[nowhere | self.in_inventory[rows]] = 0
        # The engine tests cell_index, not container: a contained row with index 0 gets the corner too.
        position += self.corners[self.copy_index[rows]] * (self.rows.cell_index[rows] == 0)[:, None]
        position[self.in_inventory[rows]] = 0
        position[nowhere] = np.nan
        # Beyond this a matrix is nonsense anyway, and nested ones would overflow.
        return position, engine_matrix(quats.clip(-4, 4))

    def is_finite(self, rows: Ints | slice) -> Bools:
        sizes = np.abs(self.rows.position[rows]) @ np.ones(3) + np.abs(self.rows.quat_wxyz[rows]) @ np.ones(4)
        return np.asarray(sizes <= LARGEST_FLOAT32)

    @cached_property
    def lacks_area(self) -> bool:
        return any(copy.lacks_area and copy.layer == MAIN for copy in self.copies)

    @cached_property
    def has_guessed_area(self) -> bool:
        return any(copy.area and copy.area.from_name and copy.layer == MAIN for copy in self.copies)

    @cached_property
    def lacks_building(self) -> bool:
        return any(copy.sheet.form is Form.SPAWNS and copy.layer == MAIN for copy in self.copies)

    def copy_of(self, row: int) -> Copy:
        return self.copies[int(self.copy_index[row])]

    def outermost(self, rows: Ints) -> Ints:
        """The top-level row that each is in, or is."""
        while (contained := self.rows.parent[rows] != NO_PARENT).any():
            rows = np.where(contained, self.rows.parent[rows], rows)
        return rows

    def block(self, row: int) -> list[int]:
        """A row, then its contents in file order. What other files place in it is left out."""
        rows = self.placements.with_contents(row)[1:]
        return [row, *sorted(rows[self.copy_index[rows] == self.copy_index[row]].tolist())]

    def in_first_copy(self, row: int) -> int:
        """The row that the same line gives where its file is first placed."""
        copy = self.copy_index[row]
        return int(row - self.starts[copy] + self.starts[self.copies_of[self.copies[copy].sheet.path][0]])

    def per_row(self, per_copy: Sequence[int]) -> Ints:
        return np.array(per_copy, np.int32)[self.copy_index]

    def of_copies(self, chosen: Sequence[bool]) -> Bools:
        return np.repeat(np.array(chosen, bool), self._sizes)

    def of_form(self, *forms: Form) -> Bools:
        return self.of_copies([copy.sheet.form in forms for copy in self.copies])

    def in_layers(self, layers: Sequence[str] | frozenset[str]) -> Bools:
        return self.of_copies([copy.layer in layers for copy in self.copies])

    @cached_property
    def copies_of(self) -> Mapping[Path, list[int]]:
        """The index of each placing of a file."""
        found: dict[Path, list[int]] = {}
        for index, copy in enumerate(self.copies):
            found.setdefault(copy.sheet.path, []).append(index)
        return found

    @cached_property
    def areas(self) -> Sequence[Area]:
        """The areas of the areas table, or else those that the files' names give."""
        return self.listed_areas or [copy.area for copy in self.copies if copy.area]

    @cached_property
    def is_planet(self) -> bool:
        """Whether it is cut into the 8 x 8 tiles of a classic planet."""
        if not self.areas:
            return any(sheet.form in (Form.SNAPSHOT, Form.SCREENPLAY) for sheet in self.sheets.values())
        return all(area.tile for area in self.areas)

    @cached_property
    def first_copy(self) -> Bools:
        """Rows of each file's first placing, so that a line of an instanced file is counted once."""
        return self.of_copies([self.copies_of[copy.sheet.path][0] == index for index, copy in enumerate(self.copies)])

    @cached_property
    def loaded(self) -> Bools:
        """The rows that the server goes on to create, once a line."""
        server = self.of_form(Form.BUILDOUT) & ~self.in_layers([UNLISTED, CLIENT])
        return np.asarray(server & self.first_copy & ~self.rows.dropped)

    @cached_property
    def kind(self) -> Ints:
        template = self.rows.template
        kinds = np.array([templates.kind_of(value) for value in template.values], np.int8)[template.codes]
        at_corner = ~self.rows.position[:, ::2].any(axis=1)
        kinds[at_corner & template.where(lambda value: templates.PLACEHOLDER in value)] = ObjectKind.PLACEHOLDER
        kinds[[row for row, spawn in self.spawns.items() if spawn.role is Role.NODE]] = ObjectKind.ROUTE_POINT
        parents = self.rows.parent[self.is_cell]
        hosts = parents[parents != NO_PARENT]
        kinds[hosts[~self.is_cell[hosts]]] = ObjectKind.BUILDING
        return np.asarray(kinds)

    def objvar(self, name: str) -> dict[int, str]:
        """The value of an objvar, for each row that has it. Each sheet keeps its own, so an edit searches only one."""
        placed = zip(self.copies, self.starts.tolist(), strict=True)
        return {start + row: value for copy, start in placed for row, value in copy.sheet.rows.objvar(name).items()}

    @cached_property
    def spawners(self) -> Spawners:
        return Spawners.of(self.objvar, self.spawns, self.copy_index)

    @property
    def spawns(self) -> Mapping[int, Spawn]:
        """What each row of a screenplay is in its script."""
        scripted = ((copy.sheet.screenplay, start) for copy, start in zip(self.copies, self.starts, strict=True))
        return {row: each for play, start in scripted if play for row, each in enumerate(play.spawns, int(start))}

    def spawn_of(self, row: int) -> Spawn | None:
        screenplay = self.copy_of(row).sheet.screenplay
        return screenplay.spawns[row - int(self.starts[self.copy_index[row]])] if screenplay else None

    @cached_property
    def travel_points(self) -> dict[int, str]:
        """The name of each row that players can travel to."""
        return self.objvar("travel.point_name")

    @cached_property
    def towns(self) -> dict[int, str]:
        """One travel point for each town, under the town's own name."""
        first = {town_of(name): row for row, name in reversed(self.travel_points.items())}
        # A name that starts with @ is a key into the client's string files.
        return {row: town for town, row in first.items() if not town.startswith("@")}


def town_of(travel_point: str) -> str:
    return _PORT.sub("", travel_point)
