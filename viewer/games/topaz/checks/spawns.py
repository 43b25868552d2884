"""What is doubtful about the rows that were read."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from viewer.files.errors import place_text, quoted
from viewer.games.topaz.angles import TURN, radians_text
from viewer.games.topaz.checks.navmesh import off_navmesh
from viewer.games.topaz.checks.row_problems import putting, row_problem
from viewer.games.topaz.checks.scripts import areas, height_signs, spikes
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.formats.sql.tables import SqlNotation
from viewer.games.topaz.frames import COMPASS_FROM_WORLD
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE, zone_of
from viewer.geometry.arrays import Bools, Ints
from viewer.geometry.grouping import repeats
from viewer.geometry.lossy import nearest
from viewer.geometry.numbers import counted, exact, joined
from viewer.rows.problems import Problem, Severity, capped

_FEWEST_FOR_EXTENT = 6
_FAR_YALMS = 800
_MOST_FAR_SHARE = 0.02
_LOST_ROTATION = 127
_FEWEST_LOST, _SHARE_LOST = 5, 0.1
# Radians this near a whole step were meant as that step.
_MEANT_WITHIN_STEPS = 0.05


def check(spawns: Spawns) -> list[Problem]:
    checks = (_rotations, _radians, _ids, _strays, _duplicates, _regions, _far_positions, _stacks, _lost_rotations)
    problems = [problem for each in (*checks, areas, height_signs, spikes) for problem in capped(each(spawns))]
    far = {problem.row for problem in problems if problem.code == "far-position"}
    return [*problems, *capped(off_navmesh(spawns, far))]


def stacks(spawns: Spawns) -> list[Ints]:
    """Sets of rows of one zone and kind that share a position, placeholders aside."""
    return _repeats(spawns.has_place & (spawns.kind >= SpawnKind.ARRIVAL), spawns.zone, spawns.kind, *spawns.written.T)


def _rotations(spawns: Spawns) -> Iterator[Problem]:
    written = spawns.written_rotation
    is_bad = np.where(spawns.in_radians, np.abs(written) > math.tau + 1e-3, written != spawns.rotation)
    for row in _rows(is_bad):
        value, loaded = exact(written[row]), spawns.rotation[row]
        if spawns.in_radians[row]:
            text = f"has rotation {value}, over a full turn in radians, and loads as {loaded}. Write 0 to 6.283."
        else:
            copied = " It repeats a coordinate." if written[row] in spawns.written[row] else ""
            fate = "The server cuts it to"
            if isinstance(spawns.notation_of(row), SqlNotation):
                fate = "The database refuses the row or stores"
            text = f"has rotation {value}.{copied} {fate} {loaded}. Write a whole number from 0 to 255."
        yield row_problem(spawns, row, Severity.ERROR, "bad-rotation", text)


def _radians(spawns: Spawns) -> Iterator[Problem]:
    steps = spawns.written_rotation * TURN / math.tau
    meant = (nearest(steps) % TURN).astype(np.int64)
    is_near = (np.abs(steps - nearest(steps)) < _MEANT_WITHIN_STEPS) & (np.abs(steps) <= TURN)
    for row in _rows(spawns.in_radians & is_near & (meant != spawns.rotation)):
        text = (
            f"has {exact(spawns.written_rotation[row])} radians, which the server truncates to rotation "
            f"{spawns.rotation[row]}, a step short of {meant[row]}. Write {radians_text(int(meant[row]))}."
        )
        problem = row_problem(spawns, row, Severity.WARNING, "step-short", text)
        yield replace(
            problem, fix=putting(spawns, row, spawns.written[row], int(meant[row]), f"Turn to rotation {meant[row]}")
        )


def _ids(spawns: Spawns) -> Iterator[Problem]:
    is_entity, zone = spawns.kind >= SpawnKind.NM_POINT, zone_of(spawns.id)
    is_known = (spawns.id // FIRST_ID == 1) & spawns.zones.exist(zone)
    for row in _rows(is_entity & ~is_known):
        text = (
            f"has an id of no zone (it decodes to {zone[row]}), so it will not load where it is meant to. "
            f"An id is {FIRST_ID} + {IDS_A_ZONE} × zone + index; look for a digit too many or too few."
        )
        yield row_problem(spawns, row, Severity.ERROR, "unknown-zone", text)
    for row in _rows(~is_entity & ~spawns.zones.exist(spawns.zone)):
        text = f"is in zone {spawns.zone[row]}, which does not exist. Correct the zone's number."
        yield row_problem(spawns, row, Severity.ERROR, "unknown-zone", text)
    for row in _rows(is_entity & is_known & (zone != spawns.zone)):
        text = (
            f"has an id of {spawns.zones.title(int(zone[row]))} in the file of {_zone_title(spawns, row)}, "
            "which the server refuses. Correct the id, or move the entry."
        )
        cause = f"ids of {spawns.zones.title(int(zone[row]))} in {_zone_title(spawns, row)}"
        yield row_problem(spawns, row, Severity.ERROR, "wrong-zone", text, cause)


def _strays(spawns: Spawns) -> Iterator[Problem]:
    """Lone ids amid a run of another zone's. A dump has no zone but the id's, so that is the only evidence."""
    zone, table = spawns.zone, spawns.placements.file * len(SpawnKind) + spawns.kind
    is_amid = np.zeros(len(zone), bool)
    is_amid[1:-1] = (zone[:-2] == zone[2:]) & (zone[1:-1] != zone[2:]) & (table[:-2] == table[2:])
    is_amid[1:-1] &= spawns.id[2:] - spawns.id[:-2] == 2
    for row in _rows(
        is_amid & (spawns.kind >= SpawnKind.NPC) & spawns.zones.exist(zone) & (spawns.id // FIRST_ID == 1)
    ):
        text = (
            f"stands between consecutive rows of {_zone_title(spawns, row - 1)}, but its id loads it in "
            f"{_zone_title(spawns, row)}. Was {spawns.id[row - 1] + 1} meant?"
        )
        yield row_problem(spawns, row, Severity.WARNING, "wrong-zone", text)


def _duplicates(spawns: Spawns) -> Iterator[Problem]:
    point = np.where(spawns.kind == SpawnKind.NM_POINT, spawns.detail, 0)
    for rows in _repeats(spawns.kind >= SpawnKind.ARRIVAL, spawns.kind, point, spawns.id):
        file, line = spawns.placements.source(int(rows[0]))
        text = f"repeats the id of {place_text(file.name, line)}, so only one of them can load. Give it a free id."
        for row in rows[1:].tolist():
            yield row_problem(spawns, row, Severity.ERROR, "duplicate-id", text)


def _regions(spawns: Spawns) -> Iterator[Problem]:
    for row, names in spawns.roams.items():
        known = spawns.regions.in_zone(int(spawns.zone[row]))
        if known and (missing := [name for name in names if name not in known]):
            text = f"roams region {missing[0]!r}, which its zone does not define. Correct the name or add the region."
            yield row_problem(spawns, row, Severity.ERROR, "unknown-region", text, f"no region {quoted(missing[0])}")


def _far_positions(spawns: Spawns) -> Iterator[Problem]:
    for rows in _repeats(spawns.has_place & ~spawns.in_script, spawns.zone):
        if len(rows) < _FEWEST_FOR_EXTENT:
            continue
        points = spawns.written[rows]
        radii = np.linalg.norm(points - np.median(points, axis=0), axis=1)
        # Zones have distant rooms of their own, so what counts is the empty ring beyond all the nearer rows.
        order = np.argsort(radii)
        gaps, inner = np.diff(radii[order]), radii[order][:-1]
        is_rim = (gaps > np.maximum(_FAR_YALMS, inner / 2))[::-1][: 1 + int(_MOST_FAR_SHARE * len(rows))]
        for index in order[len(rows) - 1 - np.flatnonzero(is_rim).max() :] if is_rim.any() else ():
            text = (
                f"is at ({joined(points[index])}), {radii[index]:,.0f} yalms from the middle of its zone and far "
                "beyond the other rows, so players may never meet it. Look for a slipped digit or decimal point."
            )
            yield row_problem(spawns, int(rows[index]), Severity.WARNING, "far-position", text)


def _stacks(spawns: Spawns) -> Iterator[Problem]:
    """An NM's list repeats a point to weight it, and several zone lines may share an arrival."""
    by_file: dict[int, list[Ints]] = {}
    for rows in stacks(spawns):
        if spawns.kind[rows[0]] >= SpawnKind.NPC:
            by_file.setdefault(int(spawns.placements.file[rows[0]]), []).append(rows)
    for found in by_file.values():
        largest = max(found, key=len)
        text = (
            f"{sum(map(len, found)):,} rows share their positions in {counted(len(found), 'stack')}; the largest has "
            f"{len(largest)} at ({joined(spawns.written[largest[0]])}). Move apart those that appear at the same time."
        )
        yield _file_note(spawns, np.array([largest[0], *(rows[0] for rows in found)]), "stacked", text)


def _lost_rotations(spawns: Spawns) -> Iterator[Problem]:
    by_file: dict[int, list[tuple[Ints, int]]] = {}
    for rows in _repeats(spawns.has_place & (spawns.kind >= SpawnKind.NPC), spawns.placements.file, spawns.zone):
        lost = rows[spawns.rotation[rows] == _LOST_ROTATION]
        if len(lost) >= max(_FEWEST_LOST, _SHARE_LOST * len(rows)):
            by_file.setdefault(int(spawns.placements.file[rows[0]]), []).append((lost, len(rows)))
    for found in by_file.values():
        lost = np.concatenate(sorted((rows for rows, _ in found), key=len, reverse=True))
        text = (
            f"{len(lost):,} of {sum(count for _, count in found):,} placed rows have rotation 127 and face west. "
            "Their real headings were probably lost to a signed byte; turn those that matter."
        )
        yield _file_note(spawns, lost, "rotation-127", text)


def _rows(chosen: Bools) -> Iterator[int]:
    return map(int, np.flatnonzero(chosen))


def _repeats(chosen: Bools, *columns: np.ndarray) -> list[Ints]:
    return repeats(np.flatnonzero(chosen), *(column[chosen] for column in columns))


def _zone_title(spawns: Spawns, row: int) -> str:
    return spawns.zones.title(int(spawns.zone[row]))


def _file_note(spawns: Spawns, rows: Ints, code: str, text: str) -> Problem:
    """One note for rows of many zones. It leads to the first, and shows those of that one's zone."""
    row, zones = int(rows[0]), spawns.zone[rows]
    others = len(np.unique(zones)) - 1
    message = f"in {_zone_title(spawns, row)}" + f" and {counted(others, 'other zone')}" * bool(others) + f", {text}"
    points = COMPASS_FROM_WORLD.points(spawns.written[rows[zones == zones[0]]])
    return Problem(Severity.NOTE, code, message, *spawns.placements.source(row), row, points)
