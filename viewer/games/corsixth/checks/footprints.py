"""The faults that an object's footprints can have. Positions are judged where the engine puts them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from viewer.games.corsixth.footprint import FIELDS, MARKS, Entry, Footprint, Offset
from viewer.games.corsixth.formats.object_file import ObjectType
from viewer.geometry.numbers import joined
from viewer.rows.problems import Problem, Severity


class _Fault(NamedTuple):
    severity: Severity
    code: str
    message: str
    entry: Entry


def footprint_problems(kind: ObjectType, row_of: Mapping[Entry, int]) -> Iterator[Problem]:
    yield from kind.doubts
    by_facing = {footprint.facing: footprint for footprint in kind.footprints if footprint.tiles}
    faults = [fault for each in by_facing.values() for fault in (*_position_faults(each), *_tile_faults(each))]
    if (north := by_facing.get("north")) and (partner := by_facing.get("west") or by_facing.get("east")):
        faults += _mirror_faults(north, partner)
    for severity, code, message, entry in faults:
        line = kind.script.line_of(entry.table) if entry.table else None
        yield Problem(severity, code, message, kind.script.file.path, line, row_of[entry])


def _position_faults(footprint: Footprint) -> Iterator[_Fault]:
    tiles = {footprint.used(tile): tile for tile in footprint.tiles}
    for entry in footprint.entries:
        if entry.table is None or not FIELDS[entry.field].is_stood_on:
            continue
        tile = tiles.get(footprint.used(entry))
        if tile is not None and not tile.is_solid:
            continue
        code, fault = (
            ("position-outside", "on no tile of the footprint, so something else can be built there")
            if tile is None
            else ("position-solid", "on a solid tile, where nobody can walk")
        )
        message = f"{footprint.name}: {entry.field} ({joined(entry.numbers)}) is {fault}. {_advice(footprint, entry)}"
        yield _Fault(Severity.WARNING, code, message, entry)


def _advice(footprint: Footprint, entry: Entry) -> str:
    meant = next((tile for tile in footprint.tiles if tile.numbers == entry.numbers and not tile.is_solid), None)
    if meant is None or entry.is_shifted:
        return "Move it onto a standing tile, or make that tile one with only_passable."
    return (
        "The engine shifts the tiles and not this field: "
        f"for the standing tile written ({joined(meant.numbers)}), write ({joined(footprint.used(meant))})."
    )


def _tile_faults(footprint: Footprint) -> Iterator[_Fault]:
    times = Counter[Offset]()
    for tile in footprint.tiles:
        named = f"{footprint.name}: tile ({joined(tile.numbers)})"
        times[tile.numbers] += 1
        if times[tile.numbers] == 2:
            message = f"{named} is listed twice. Delete one, or give it the numbers that were meant."
            yield _Fault(Severity.WARNING, "duplicate-tile", message, tile)
        for mark in (mark for mark in tile.marks if mark not in MARKS):
            advice = f"Write {alike[0]}" if (alike := get_close_matches(mark, MARKS, 1)) else "Delete it"
            message = f"{named} has the mark {mark}, which the game ignores. {advice}."
            yield _Fault(Severity.WARNING, "unknown-mark", message, tile)


def _mirror_faults(north: Footprint, partner: Footprint) -> Iterator[_Fault]:
    """It compares written numbers: where two solid tiles tie for nearest, exact twins are shifted differently."""
    swapped = {(tile.numbers[::-1], tile.is_solid): tile for tile in north.tiles}
    theirs = {(tile.numbers, tile.is_solid): tile for tile in partner.tiles}
    for owner, own, other, others in ((partner, theirs, north, swapped), (north, swapped, partner, theirs)):
        if odd := next((tile for key, tile in own.items() if key not in others), None):
            message = (
                f"{owner.name}: the {odd.label} ({joined(odd.numbers)}) has no twin in {other.facing} with x and y "
                "swapped, though the picture is mirrored. Compare the two, and mend the one that does not fit it."
            )
            yield _Fault(Severity.NOTE, "mirror", message, odd)
            return
