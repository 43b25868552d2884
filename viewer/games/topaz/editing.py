"""Edits that rewrite a row's numbers and nothing else."""

import io
import math
from dataclasses import replace

import numpy as np

from viewer.files.edits import Edit, Splice
from viewer.files.errors import InputError
from viewer.games.topaz.angles import TURN, Entity, radian_to_rotation
from viewer.games.topaz.sheets import Sheet, Span
from viewer.games.topaz.spawns import Spawns
from viewer.geometry.numbers import fixed

_LONGEST_LINE_TO_MEND = 2000


def radians_text(rotation: int) -> str:
    """Six decimals that load as this rotation. Plain rounding would load a step short half the time."""
    text = fixed(rotation * math.tau / TURN, 6)
    while radian_to_rotation(float(text)) != rotation:
        text = fixed(float(text) + 1e-6, 6)
    return text


def move(spawns: Spawns, row: int, to: Entity) -> Edit:
    """Numbers that stay the same keep their spelling."""
    sheet, notation = spawns.sheet_of(row), spawns.notation_of(row)
    cells, changed = notation.cells(sheet.text, int(spawns.offset[row])), list[int]()
    changes: list[tuple[Span, str]] = []
    for axis, (old, new) in enumerate(zip(spawns.written[row].tolist(), to.position, strict=True)):
        if abs(new - old) > 1e-6 and round(new, 3) != old:
            if abs(new) > notation.reach:
                raise InputError(f"this file holds coordinates up to {notation.reach:,}")
            changed.append(axis)
            changes.append((cells[axis], fixed(new, 3)))
    if not np.round(to.position, 3).any():
        raise InputError("a row at (0, 0, 0) counts as unplaced")
    if notation.has_rotation and to.rotation != spawns.rotation[row]:
        number = radians_text(to.rotation) if notation.radians else str(to.rotation)
        changed.append(3)
        if len(cells) == 4:
            changes.append((cells[3], number))
        else:
            at, addition = notation.appended(sheet.text, cells, number)
            changes.append(((at, at), addition))
    if row in spawns.ties and (anchor := max((spawns.ties[row][index] for index in changed), default="")):
        raise InputError(
            f"{spawns.label(row)} shares these numbers with another entry through the YAML anchor &{anchor}, "
            "so both would change. Write them out in place of the alias first"
        )
    return Edit(f"Move {spawns.label(row)}", (_splice(sheet, cells, changes),), spawns.placements.source(row))


def turn(spawns: Spawns, row: int, rotation: int) -> Edit | None:
    """For a problem to offer. An edit holds whole lines, so none is made for each row of a one-line dump."""
    line = spawns.sheet_of(row).file.lines[spawns.placements.line[row] - 1]
    if len(line) > _LONGEST_LINE_TO_MEND or not spawns.placements.is_placed(row):
        return None
    x, y, z = spawns.written[row].tolist()
    try:
        return replace(move(spawns, row, Entity(x, y, z, rotation)), label=f"Turn to rotation {rotation}")
    except InputError:
        return None


def _splice(sheet: Sheet, cells: list[Span], changes: list[tuple[Span, str]]) -> Splice:
    first, last = sheet.lines_of([min(cells)[0], max(cells)[0]]).tolist()
    base, end = sheet.line_starts[[first - 1, last]].tolist()
    text = sheet.text[base:end]
    for (start, stop), new in sorted(changes, reverse=True):
        text = text[: start - base] + new + text[stop - base :]
    return Splice(sheet.file.path, first, last - first + 1, tuple(io.StringIO(text, newline="")))
