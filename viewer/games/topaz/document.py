"""The open document: the rows of all its files, as columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.edits import Edit
from viewer.files.text import TextFile
from viewer.games.topaz.formats.lua.forms import ScriptPoint
from viewer.games.topaz.formats.lua.runs import ScriptRun, record_of
from viewer.games.topaz.formats.spawn_file import Notation, SpawnFile, SpawnKind, SpawnRun
from viewer.games.topaz.frames import WORLD
from viewer.games.topaz.ground.navmeshes import Navmeshes
from viewer.games.topaz.regions import Regions
from viewer.games.topaz.row_table import are_placeholders
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE, Zones
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.geometry.triangle_surface import TriangleSurface
from viewer.rows.document import Document
from viewer.rows.problems import Problem
from viewer.rows.table import RowTable

# The indices of a zone's mobs and NPCs stop here, where those of its players start.
_FIRST_PLAYER_INDEX = 1024


@dataclass(frozen=True, eq=False, kw_only=True)
class Spawns(Document):
    """Mobs, NPCs, NM points, zone lines, regions and what scripts place, with the columns of `SpawnRun`.

    `written` and `written_rotation` are the files' numbers, and `rotation` is the byte that the server loads.
    """

    files: Sequence[SpawnFile]
    #: The problems that no edit changes: files that were left out, and modules.
    folder_problems: Sequence[Problem]
    #: The name of the zone's folder, if one zone is what was opened.
    home: str
    table: RowTable
    zones: Zones
    #: The zones that have rows, in the order of the table's groups.
    zone_numbers: Sequence[int]
    #: For each row, its place in `runs`.
    run: Ints
    kind: Ints
    id: Ints
    zone: Ints
    detail: Ints
    #: Which rows have a rotation.
    faces: Bools
    roams: Mapping[int, tuple[str, ...]]
    disabled: frozenset[int]
    ties: Mapping[int, tuple[str, ...]]
    read_again: Callable[["Spawns", Mapping[Path, TextFile], Edit], "Spawns"]

    @cached_property
    def rows(self) -> RowTable:
        return self.table

    @cached_property
    def runs(self) -> list[SpawnRun]:
        return [run for file in self.files for run in file.runs]

    @cached_property
    def offset(self) -> Ints:
        return chained(run.offset for run in self.runs)

    @cached_property
    def head(self) -> Ints:
        return chained(run.head for run in self.runs)

    @cached_property
    def written(self) -> Floats:
        return numbers_of(self.runs)[:, :3]

    @cached_property
    def written_rotation(self) -> Floats:
        return numbers_of(self.runs)[:, 3]

    @cached_property
    def rotation(self) -> Ints:
        return chained(run.rotation for run in self.runs)

    @cached_property
    def in_radians(self) -> Bools:
        return np.array([run.notation.radians for run in self.runs], bool)[self.run]

    @cached_property
    def in_script(self) -> Bools:
        return (self.kind >= SpawnKind.AREA) & (self.kind <= SpawnKind.TARGET)

    @cached_property
    def points(self) -> Mapping[int, ScriptPoint]:
        """What each row of a script is written as."""
        points = (point for run in self.runs if isinstance(run, ScriptRun) for point in run.points)
        return dict(zip(np.flatnonzero(self.in_script).tolist(), points, strict=True))

    @cached_property
    def has_place(self) -> Bools:
        return self.placements.placed & ~are_placeholders(self.written)

    @cached_property
    def first_zone(self) -> int | None:
        """The zone that was opened, or the one with the most placed rows, or else the first."""
        if self.home:
            return self.zones.named(self.home)
        # A script that joins what was open is what the user wants to see.
        last = self.has_place & self.placements.in_files(self.paths[-1:]) & self.in_script
        counted_rows = next(filter(np.any, (last, self.has_place & ~self.in_script)), self.has_place)
        zones, counts = np.unique(self.zone[counted_rows], return_counts=True)
        return int(zones[counts.argmax()]) if len(zones) else next(iter(self.zone_numbers), None)

    def mesh_of(self, zone: int | None) -> TriangleSurface | None:
        """A zone's navmesh, if it has one that can be read. The first asking may read it."""
        navmeshes: Navmeshes | None = self.ground
        if navmeshes is None or zone is None:
            return None
        return navmeshes.to_show(file) if (file := navmeshes.file_of(self.zones.name(zone))) else None

    def file_of(self, row: int) -> SpawnFile:
        return self.files[int(self.placements.file[row])]

    def notation_of(self, row: int) -> Notation:
        return self.runs[int(self.run[row])].notation

    def zone_of_file(self, file: SpawnFile) -> int | None:
        return None if file.zone is None else int(self.zones.resolved(np.array([file.zone]))[0])

    def kind_of(self, row: int) -> SpawnKind:
        return SpawnKind(int(self.kind[row]))

    def value_of(self, row: int, field: str) -> str:
        return self.table.fields[field][row] if field in self.table.fields else ""

    @cached_property
    def regions(self) -> Regions:
        rows = np.flatnonzero(self.kind == SpawnKind.REGION).tolist()
        return Regions({row: self.table.shapes[row] for row in rows}, self.roams, self.zone)

    def pose_of(self, row: int, tree: FrameTree) -> Pose | None:
        if self.placements.is_placed(row):
            return super().pose_of(row, tree)
        point = self.table.shapes[row].rings[0][0] if row in self.table.shapes else self.regions.stand_in(row)
        return None if point is None else tree.pose_from(WORLD.name, point)

    def rows_in(self, zone: int | None) -> RowTable:
        """A zone's rows as its map has them: a spawn that has only a region stands somewhere in that."""
        table, points = self.rows.only(self.zone == zone), self.regions.stand_ins(zone)
        if not points:
            return table
        rows = np.array([*points])
        return replace(
            table, placements=table.placements.moved(rows, [*points.values()], table.placements.rotation[rows])
        )

    def census(self, zone: int | None) -> str:
        """How many of a zone's rows have a point, a region or path instead, or no place; and its scripts'."""
        rows = np.flatnonzero((self.zone == zone) & (self.kind >= SpawnKind.EXIT))
        pointless = rows[~self.placements.placed[rows]]
        roaming = np.isin(pointless, [*self.roams, *self.table.shapes]).sum()
        counts = {"placed": len(rows) - len(pointless), "roaming": roaming, "unplaced": len(pointless) - roaming}
        counts["in Lua"] = np.count_nonzero(self.in_script & (self.zone == zone))
        return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "0 placed"

    def free_ids(self, zone: int) -> list[int]:
        """A zone's unused ids, highest first: those just after its mobs are its NPCs', whose file may not be open."""
        ids = FIRST_ID + IDS_A_ZONE * zone + np.arange(_FIRST_PLAYER_INDEX - 1, 0, -1)
        free: list[int] = ids[~np.isin(ids, self.id)].tolist()
        return free

    # Listing

    @property
    def listed_rows(self) -> Ints:
        """Beside tables, a script's rows are listed only if it was opened by name."""
        tabled = self.kind >= SpawnKind.ARRIVAL
        return np.flatnonzero(tabled | (self.in_script & (self.placements.in_files(self.paths) | ~tabled.any())))

    @property
    def all_rows(self) -> Ints:
        """All but the exits: a zone line is listed once, by its arrival."""
        return np.flatnonzero(self.kind != SpawnKind.EXIT)

    @property
    def summary(self) -> str:
        count = int(np.count_nonzero((self.kind >= SpawnKind.ARRIVAL) | self.in_script))
        return f"{counted(count, 'row')} in {counted(len(self.zone_numbers), 'zone')}" if count else ""

    @property
    def left_out(self) -> Sequence[str]:
        unlisted = int(self.in_script.sum() - self.in_script[self.listed_rows].sum())
        return [f"{counted(unlisted, 'row')} of scripts left out; --all lists them"] * bool(unlisted) + [
            f"{counted(count, 'row') if count else 'any rows'} of {_short(file.path)} left out: {reason}"
            for file in self.files
            for reason, count in file.left_out.items()
        ]

    def records(self, tree: FrameTree, scale: HeadingScale, *, everything: bool = False) -> Iterator[dict[str, Any]]:
        for row, record in zip(
            (self.all_rows if everything else self.listed_rows).tolist(),
            super().records(tree, scale, everything=everything),
            strict=True,
        ):
            zone = int(self.zone[row])
            heading = record["heading"] if self.faces[row] else None
            record |= {"heading": heading, "zone": zone if zone >= 0 else None}
            yield record | record_of(self.points[row]) if row in self.points else record

    # Editing

    def reread(self, texts: Mapping[Path, TextFile], edit: Edit) -> "Spawns":
        return self.read_again(self, texts, edit)


def _short(file: Path) -> str:
    """A file's name with its folder's, since every zone has a mobs.yaml."""
    return f"{file.resolve().parent.name}/{file.name}"


def numbers_of(runs: Sequence[SpawnRun]) -> Floats:
    return np.concatenate([np.empty((0, 4)), *(run.numbers for run in runs)])


def chained(columns: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int64), *columns])
