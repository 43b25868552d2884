"""Makes one document of files that were each read alone, and makes it anew after an edit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.lua.signs import is_script
from viewer.files.text import TextFile
from viewer.games.topaz.document import Spawns, chained, numbers_of
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.reading import reread_file
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnKind, SpawnRun
from viewer.games.topaz.frames import MATRIX_OF_ROTATION, WORLD
from viewer.games.topaz.row_table import (
    KINDS,
    SEARCHED_FIELDS,
    drawn_kinds,
    faces_of,
    fields_of,
    labels_of,
    layers_of,
    names_of,
)
from viewer.games.topaz.zones import Zones
from viewer.rows.placements import Placements
from viewer.rows.problems import Problem
from viewer.rows.table import RowTable, Shape
from viewer.rows.text_column import TextColumn


def assembled(
    paths: tuple[Path, ...], files: Sequence[SpawnFile], folder_problems: Sequence[Problem], home: str
) -> Spawns:
    zones = Zones([file.clues for file in files])
    if home:
        files = [f.within(zones.named(home), zones) if is_sql(f.path) or is_script(f.path) else f for f in files]
    runs = _runs(files)
    sizes = [len(run.id) for run in runs]
    firsts = _firsts(runs)
    kind, ids = np.repeat(np.array([run.kind for run in runs], np.int64), sizes), chained(run.id for run in runs)
    zone = zones.resolved(chained(run.zone for run in runs))
    numbers = sorted(np.unique(zone).tolist(), key=lambda n: (n < 0, zones.title(n) if n < 0 else n))
    order = np.argsort(numbers)
    placements = _placements(files, names_of(runs, kind, ids))
    shapes, faces = _shapes(runs), faces_of(runs)
    roams = {first + index: names for first, run in firsts for index, names in run.regions.items()}
    fields = fields_of(runs)
    table = RowTable.of(
        placements,
        id=ids,
        kind=drawn_kinds(kind, placements.position, shapes, roams, faces),
        layer=layers_of(kind),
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
        faces=faces,
        read_again=_reread,
        id=ids,
        zone=zone,
        detail=zones.resolved(chained(run.detail for run in runs)),
        roams=roams,
        disabled=frozenset(first + index for first, run in firsts for index in run.disabled),
        ties={first + index: ties for first, run in firsts for index, ties in run.ties.items()},
    )


def _reread(spawns: Spawns, texts: Mapping[Path, TextFile], edit: Edit) -> Spawns:
    files, has_same_rows, changed = list(spawns.files), True, edit.files
    for index, file in enumerate(spawns.files):
        if file.path in changed:
            moved = file.with_poses_from(texts[file.path], edit) if edit.only_poses else None
            files[index] = moved or reread_file(file, texts[file.path], edit)
            has_same_rows &= moved is not None
            if not files[index].is_relevant:
                raise InputError("nothing of its table would be left, and it could not be opened again", file.path)
    if not has_same_rows:
        later = assembled(spawns.paths, files, spawns.folder_problems, spawns.home)
        kept: dict[str, Any] = {name: getattr(spawns, name) for name in ("seen", "ground", "check", "make_writer")}
        return replace(later, texts=texts, **kept)
    placements, shapes = _placements(files, spawns.placements.name), _shapes(_runs(files))
    kinds = drawn_kinds(spawns.kind, placements.position, shapes, spawns.roams, spawns.faces)
    table = replace(spawns.table, placements=placements, kind=kinds, shapes=shapes)
    return replace(spawns, texts=texts, files=files, placements=placements, table=table)


def _placements(files: Sequence[SpawnFile], names: TextColumn) -> Placements:
    runs = _runs(files)
    written = numbers_of(runs)[:, :3]
    # In a table, and for setPos, three zeros mean no place.
    is_literal = np.array([SpawnKind.AREA <= run.kind < SpawnKind.TARGET for run in runs], bool)
    is_placed = written.any(axis=1) | np.repeat(is_literal, [len(run.id) for run in runs])
    return Placements(
        WORLD.name,
        [file.path for file in files],
        names,
        np.where(is_placed[:, None], written, np.nan),
        MATRIX_OF_ROTATION[chained(run.rotation for run in runs)],
        file=np.repeat(np.arange(len(files)), [sum(len(run.id) for run in file.runs) for file in files]),
        line=chained(run.line for run in runs),
    )


def _on_rows(file: SpawnFile, index: int, placements: Placements) -> list[Problem]:
    """A file's problems, where those about a YAML entry that was read lead to its row."""
    if file.zone is None or not file.problems:
        return file.problems
    rows = np.flatnonzero(placements.file == index)[::-1]
    row_on = dict(zip(placements.line[rows].tolist(), rows.tolist(), strict=True))
    return [each if each.code == "broken-row" else replace(each, row=row_on.get(each.line)) for each in file.problems]


def _runs(files: Sequence[SpawnFile]) -> list[SpawnRun]:
    return [run for file in files for run in file.runs]


def _shapes(runs: Sequence[SpawnRun]) -> dict[int, Shape]:
    return {first + index: shape for first, run in _firsts(runs) for index, shape in run.shapes.items()}


def _firsts(runs: Sequence[SpawnRun]) -> list[tuple[int, SpawnRun]]:
    """Each run with its first row."""
    return list(zip(np.cumsum([0, *(len(run.id) for run in runs)]).tolist(), runs, strict=False))
