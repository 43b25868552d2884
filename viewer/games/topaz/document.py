"""The open document: the rows of all its files, as columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.reading import read_file
from viewer.games.topaz.formats.spawn_file import Notation, SpawnFile, SpawnKind, SpawnRun
from viewer.games.topaz.frames import MATRIX_OF_ROTATION, WORLD
from viewer.games.topaz.ground.navmeshes import Navmeshes
from viewer.games.topaz.regions import Regions
from viewer.games.topaz.row_table import (
    KINDS,
    SEARCHED_FIELDS,
    are_placeholders,
    drawn_kinds,
    fields_of,
    labels_of,
    names_of,
)
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE, Zones
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.geometry.triangle_surface import TriangleSurface
from viewer.rows.document import Document
from viewer.rows.placements import Placements
from viewer.rows.problems import Problem
from viewer.rows.table import RowTable
from viewer.rows.text_column import TextColumn

# The indices of a zone's mobs and NPCs stop here, where those of its players start.
_FIRST_PLAYER_INDEX = 1024


@dataclass(frozen=True, eq=False, kw_only=True)
class Spawns(Document):
    """Mobs, NPCs, NM points and zone lines, with the columns of `SpawnRun`. A row at (0, 0, 0) counts as unplaced.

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
    roams: Mapping[int, tuple[str, ...]]
    disabled: frozenset[int]
    ties: Mapping[int, tuple[str, ...]]

    @cached_property
    def rows(self) -> RowTable:
        return self.table

    @cached_property
    def runs(self) -> list[SpawnRun]:
        return _runs(self.files)

    @cached_property
    def offset(self) -> Ints:
        return _joined(run.offset for run in self.runs)

    @cached_property
    def head(self) -> Ints:
        return _joined(run.head for run in self.runs)

    @cached_property
    def written(self) -> Floats:
        return _numbers(self.runs)[:, :3]

    @cached_property
    def written_rotation(self) -> Floats:
        return _numbers(self.runs)[:, 3]

    @cached_property
    def rotation(self) -> Ints:
        return _joined(run.rotation for run in self.runs)

    @cached_property
    def in_radians(self) -> Bools:
        return np.array([run.notation.radians for run in self.runs], bool)[self.run]

    @cached_property
    def has_place(self) -> Bools:
        return self.placements.placed & ~are_placeholders(self.written)

    @cached_property
    def first_zone(self) -> int | None:
        """The zone that was opened, or the one with the most placed rows, or else the first."""
        if self.home:
            return self.zones.named(self.home)
        zones, counts = np.unique(self.zone[self.has_place], return_counts=True)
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
        """How many of a zone's rows have a point, a region or path instead, or no place at all."""
        rows = np.flatnonzero((self.zone == zone) & (self.kind != SpawnKind.REGION))
        pointless = rows[~self.placements.placed[rows]]
        roaming = np.isin(pointless, [*self.roams, *self.table.shapes]).sum()
        others = {"roaming": roaming, "unplaced": len(pointless) - roaming}
        return f"{len(rows) - len(pointless):,} placed" + "".join(f", {n:,} {what}" for what, n in others.items() if n)

    def free_ids(self, zone: int) -> list[int]:
        """A zone's unused ids, highest first: those just after its mobs are its NPCs', whose file may not be open."""
        ids = FIRST_ID + IDS_A_ZONE * zone + np.arange(_FIRST_PLAYER_INDEX - 1, 0, -1)
        free: list[int] = ids[~np.isin(ids, self.id)].tolist()
        return free

    # Listing

    @property
    def listed_rows(self) -> Ints:
        return np.flatnonzero(self.kind >= SpawnKind.ARRIVAL)

    @property
    def all_rows(self) -> Ints:
        """All but the exits: a zone line is listed once, by its arrival."""
        return np.flatnonzero(self.kind != SpawnKind.EXIT)

    @property
    def summary(self) -> str:
        count = len(self.listed_rows)
        return f"{counted(count, 'row')} in {counted(len(self.zone_numbers), 'zone')}" if count else ""

    @property
    def left_out(self) -> Sequence[str]:
        return [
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
            heading = record["heading"] if self.notation_of(row).has_rotation else None
            yield record | {"heading": heading, "zone": zone if zone >= 0 else None}

    # Editing

    def reread(self, texts: Mapping[Path, TextFile], edit: Edit) -> "Spawns":
        files, has_same_rows, changed = list(self.files), True, edit.files
        for index, file in enumerate(self.files):
            if file.path in changed:
                moved = file.with_poses_from(texts[file.path], edit) if edit.only_poses else None
                files[index] = moved or read_file(texts[file.path], Progress())
                has_same_rows &= moved is not None
                if not files[index].is_relevant:
                    raise InputError("nothing of its table would be left, and it could not be opened again", file.path)
        if not has_same_rows:
            spawns = assembled(self.paths, files, self.folder_problems, self.home)
            return replace(
                spawns, texts=texts, seen=self.seen, ground=self.ground, check=self.check, make_writer=self.make_writer
            )
        placements = _placements(files, self.placements.name)
        kinds = drawn_kinds(self.kind, placements.position, self.table.shapes, self.roams)
        table = replace(self.table, placements=placements, kind=kinds)
        return replace(self, texts=texts, files=files, placements=placements, table=table)


def assembled(
    paths: tuple[Path, ...], files: Sequence[SpawnFile], folder_problems: Sequence[Problem], home: str
) -> Spawns:
    """The document of files that were each read alone."""
    zones = Zones([file.clues for file in files])
    files = [file.within(zones.named(home)) if home and is_sql(file.path) else file for file in files]
    runs = _runs(files)
    sizes = [len(run.id) for run in runs]
    firsts = list(zip(np.cumsum([0, *sizes]).tolist(), runs, strict=False))
    kind, ids = np.repeat(np.array([run.kind for run in runs], np.int64), sizes), _joined(run.id for run in runs)
    zone = zones.resolved(_joined(run.zone for run in runs))
    numbers = sorted(np.unique(zone).tolist(), key=lambda n: (n < 0, zones.title(n) if n < 0 else n))
    order = np.argsort(numbers)
    placements = _placements(files, names_of(runs, kind, ids))
    shapes = {first + index: shape for first, run in firsts for index, shape in run.shapes.items()}
    roams = {first + index: names for first, run in firsts for index, names in run.regions.items()}
    fields = fields_of(runs)
    table = RowTable.of(
        placements,
        id=ids,
        kind=drawn_kinds(kind, placements.position, shapes, roams),
        kinds=KINDS,
        label=TextColumn.chain(labels_of(runs, placements.name, zones)),
        group=TextColumn(order[np.searchsorted(numbers, zone, sorter=order)], [*map(zones.title, numbers)]),
        shapes=shapes,
        fields=fields,
        unsearched=frozenset(fields) - SEARCHED_FIELDS,
    )
    problems = (problem for index, file in enumerate(files) for problem in _on_rows(file, index, placements))
    return Spawns(
        title=", ".join(path.resolve().name for path in paths),
        paths=paths,
        placements=placements,
        texts={file.path: file.content for file in files},
        read_problems=[*folder_problems, *problems],
        files=files,
        folder_problems=folder_problems,
        home=home,
        table=table,
        zones=zones,
        zone_numbers=numbers,
        run=np.repeat(np.arange(len(runs)), sizes),
        kind=kind,
        id=ids,
        zone=zone,
        detail=zones.resolved(_joined(run.detail for run in runs)),
        roams=roams,
        disabled=frozenset(first + index for first, run in firsts for index in run.disabled),
        ties={first + index: ties for first, run in firsts for index, ties in run.ties.items()},
    )


def _placements(files: Sequence[SpawnFile], names: TextColumn) -> Placements:
    runs = _runs(files)
    written = _numbers(runs)[:, :3]
    return Placements(
        WORLD.name,
        [file.path for file in files],
        names,
        np.where(written.any(axis=1, keepdims=True), written, np.nan),
        MATRIX_OF_ROTATION[_joined(run.rotation for run in runs)],
        file=np.repeat(np.arange(len(files)), [sum(len(run.id) for run in file.runs) for file in files]),
        line=_joined(run.line for run in runs),
    )


def _on_rows(file: SpawnFile, index: int, placements: Placements) -> list[Problem]:
    """A file's problems, where those about a YAML entry that was read lead to its row."""
    if file.zone is None or not file.problems:
        return file.problems
    rows = np.flatnonzero(placements.file == index)[::-1]
    row_on = dict(zip(placements.line[rows].tolist(), rows.tolist(), strict=True))
    return [each if each.code == "broken-row" else replace(each, row=row_on.get(each.line)) for each in file.problems]


def _short(file: Path) -> str:
    """A file's name with its folder's, since every zone has a mobs.yaml."""
    return f"{file.resolve().parent.name}/{file.name}"


def _runs(files: Sequence[SpawnFile]) -> list[SpawnRun]:
    return [run for file in files for run in file.runs]


def _numbers(runs: Sequence[SpawnRun]) -> Floats:
    return np.concatenate([np.empty((0, 4)), *(run.numbers for run in runs)])


def _joined(columns: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int64), *columns])
