"""Where each file is placed: once for each of its areas, or in each building that names it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import numpy as np

from viewer.games.swg.formats.areas import Area, area_from_name
from viewer.games.swg.formats.rows import Form, PlacementSheet
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.rows.placements import NO_PARENT

MAIN = "Always loaded"
UNLISTED = "Files in no area"
SPAWNS = "Spawn tables"
SCREENPLAYS = "Screenplays"
OTHER_PLANETS = "Other planets"
CLIENT = "Client's copy"
ONLY_IN_CLIENT = "Only in the client"


@dataclass(frozen=True)
class Copy:
    """One placing of a file. `area` is None where it needs none, or where none is known."""

    sheet: PlacementSheet
    layer: str
    area: Area | None = None
    building: int = NO_PARENT
    given_corner: Floats | None = None

    @property
    def corner(self) -> Floats:
        if self.area is not None:
            return self.area.corner
        return ORIGIN if self.given_corner is None else self.given_corner

    @property
    def lacks_area(self) -> bool:
        return self.sheet.form.has_corner and self.area is None


@dataclass(frozen=True)
class SpawnLinks:
    """What ties spawn tables to buildings, besides the rows' own objvars."""

    #: The `spawn_table` objvar of each template that has one.
    by_template: Mapping[str, str] = field(default_factory=dict)
    #: The tables that were read only because a building names them.
    found: frozenset[Path] = frozenset()

    def named_in(self, sheet: PlacementSheet) -> dict[int, str]:
        """The table of each row that has one. The row's own objvar overrides its template's."""
        if sheet.form is not Form.BUILDOUT:
            return {}
        templates = sheet.rows.template
        rows = np.flatnonzero(templates.where(self.by_template.__contains__)).tolist() if self.by_template else []
        return {row: self.by_template[templates[row]] for row in rows} | dict(sheet.rows.objvar("spawn_table"))


def place_files(
    sheets: Sequence[PlacementSheet], areas: Sequence[Area] | None, given_corner: Floats | None, links: SpawnLinks
) -> list[Copy]:
    """Every placing of these files. Containers come before what other files put in them."""
    placed = list(_outdoor_copies(sheets, areas, given_corner))
    placed += _spawn_copies(sheets, placed, links)
    return placed + [Copy(sheet, SCREENPLAYS if placed else MAIN) for sheet in sheets if sheet.form is Form.SCREENPLAY]


def _outdoor_copies(
    sheets: Sequence[PlacementSheet], areas: Sequence[Area] | None, given_corner: Floats | None
) -> Iterator[Copy]:
    by_name: dict[str, list[Area]] = {}
    for area in areas or ():
        by_name.setdefault(area.name.lower(), []).append(area)
    compared = any(sheet.form is Form.BUILDOUT for sheet in sheets)
    any_listed = any(sheet.path.stem.lower() in by_name for sheet in sheets)
    for sheet in sheets:
        layer = CLIENT if compared and sheet.form.is_client else MAIN
        if sheet.form.has_corner and (listed := by_name.get(sheet.path.stem.lower())):
            for area in listed:
                yield Copy(sheet, f"Event {area.event}" if area.event and layer == MAIN else layer, area)
        elif sheet.form.has_corner:
            layer = UNLISTED if any_listed and layer == MAIN else layer
            yield Copy(sheet, layer, area_from_name(sheet.path.stem), given_corner=given_corner)
        elif sheet.form not in (Form.SPAWNS, Form.SCREENPLAY):
            yield Copy(sheet, layer)


def _spawn_copies(sheets: Sequence[PlacementSheet], placed: Sequence[Copy], links: SpawnLinks) -> list[Copy]:
    spawn_sheets = [sheet for sheet in sheets if sheet.form is Form.SPAWNS]
    hosts: dict[PlacementSheet, list[int]] = {sheet: [] for sheet in spawn_sheets}
    start = 0
    for copy in placed if spawn_sheets else ():
        for row, objvar in links.named_in(copy.sheet).items():
            named = PurePosixPath(objvar)
            alike = [sheet for sheet in spawn_sheets if sheet.path.stem == named.stem]
            # Tables in different folders can share a name.
            for sheet in [sheet for sheet in alike if sheet.path.parent.name == named.parent.name] or alike[:1]:
                hosts[sheet].append(start + row)
        start += len(copy.sheet.rows)
    return [
        Copy(sheet, MAIN if row == NO_PARENT and sheet.path not in links.found else SPAWNS, building=row)
        for sheet, rows in hosts.items()
        for row in rows or [NO_PARENT]
    ]
