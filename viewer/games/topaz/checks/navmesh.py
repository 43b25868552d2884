"""Rows that stand far from their zone's navmesh."""

from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.games.topaz.checks.row_problems import putting, row_problem
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.frames import COMPASS_FROM_WORLD
from viewer.games.topaz.ground.navmeshes import Navmeshes, gap_text
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import joined
from viewer.rows.problems import Problem, Severity

_CODE = "off-navmesh"
_MOST_GAP = 5
_FEWEST_FOR_A_ZONE = 10
# NPCs need no mesh, and many are doors or markers.
_TESTED_KINDS = (SpawnKind.MOB, SpawnKind.NM_POINT, SpawnKind.ARRIVAL)


def off_navmesh(spawns: Spawns, reported: Container[object]) -> Iterator[Problem]:
    """Rows that are already `reported` as misplaced get no second problem."""
    navmeshes: Navmeshes | None = spawns.ground
    if navmeshes is None:
        return
    # Old tables park mobs where x = y = z.
    is_tested = spawns.has_place & np.isin(spawns.kind, _TESTED_KINDS) & (np.ptp(spawns.written, axis=1) > 0)
    for zone in spawns.zone_numbers:
        if (file := navmeshes.file_of(spawns.zones.name(zone))) is None:
            continue
        rows = np.flatnonzero(is_tested & (spawns.zone == zone))
        if (found := navmeshes.nearest(file, spawns.written[rows])) is None:
            message = f"{navmeshes.fault_of(file)}. {spawns.zones.title(zone)} is shown and checked without a navmesh."
            yield Problem(Severity.WARNING, "unreadable-ground", message, file)
            continue
        nearest, gaps = found
        is_off = ~(gaps <= _MOST_GAP)
        if is_off.sum() >= _FEWEST_FOR_A_ZONE and is_off.mean() > 0.5:
            yield _of_zone(spawns, rows[is_off], len(rows), file)
            continue
        for row, point, gap in zip(rows[is_off].tolist(), nearest[is_off], gaps[is_off].tolist(), strict=True):
            if row not in reported:
                yield _of_row(spawns, row, point, gap)


def _of_row(spawns: Spawns, row: int, nearest: Floats, gap: float) -> Problem:
    zone = spawns.zones.title(int(spawns.zone[row]))
    fate = "players may arrive off the ground" if spawns.kind[row] == SpawnKind.ARRIVAL else "the mob may find no path"
    advice = "Look for a wrong sign, digit or zone." if np.isnan(gap) else f"The nearest point is ({joined(nearest)})."
    text = f"is at ({joined(spawns.written[row])}), {gap_text(gap)} of {zone}, so {fate}. {advice}"
    problem = row_problem(spawns, row, Severity.WARNING, _CODE, text, f"in {zone}")
    if np.isnan(gap):
        return problem
    return replace(problem, fix=putting(spawns, row, nearest, int(spawns.rotation[row]), "Move onto the navmesh"))


def _of_zone(spawns: Spawns, rows: Ints, tested: int, file: Path) -> Problem:
    row, points = int(rows[0]), COMPASS_FROM_WORLD.points(spawns.written[rows])
    zone = spawns.zones.title(int(spawns.zone[row]))
    message = (
        f"in {zone}, {len(rows):,} of {tested:,} rows are over {_MOST_GAP} yalms from the navmesh. "
        f"{file.name} is probably another zone's, or the table's columns are in another order."
    )
    return Problem(Severity.WARNING, _CODE, message, *spawns.placements.source(row), row, points, cause=f"in {zone}")
