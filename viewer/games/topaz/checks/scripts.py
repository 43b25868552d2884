"""What is doubtful about trigger areas, and about points that stand in a list: a script's, or an NM's in SQL."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from viewer.games.topaz.checks.row_problems import putting, row_problem
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.lua.forms import AXES
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.geometry.arrays import Ints
from viewer.geometry.grouping import repeats
from viewer.geometry.numbers import exact, joined
from viewer.geometry.outliers import spike
from viewer.rows.problems import Problem, Severity

_FEWEST_FOR_A_SIGN = 4
_LEAST_HEIGHT, _LONE_WITHIN, _MIRRORED_WITHIN, _MIRRORED_SHARE = 5, 10, 2, 0.1


def areas(spawns: Spawns) -> Iterator[Problem]:
    for row in np.flatnonzero(spawns.kind == SpawnKind.AREA).tolist():
        point = spawns.points[row]
        ends = zip(AXES, point.position, point.far, strict=False)
        if wrong := [
            f"{axis} from {exact(near)} to {exact(far.value)}" for axis, near, far in ends if near > far.value
        ]:
            text = f"runs {' and '.join(wrong)}, so it never fires. Write the lower corner first, in the order x, y, z."
            yield row_problem(spawns, row, Severity.ERROR, "inverted-box", text)
        elif point.radius and (radius := point.radius.value) <= 0:
            text = f"has radius {exact(radius)}, so nobody can enter it. Give it a radius above 0, or take it out."
            yield row_problem(spawns, row, Severity.ERROR if radius else Severity.NOTE, "bad-radius", text)


def height_signs(spawns: Spawns) -> Iterator[Problem]:
    points = np.flatnonzero((spawns.kind == SpawnKind.NM_POINT) & spawns.has_place)
    for rows in (*repeats(points, spawns.id[points]), *_lists(spawns)):
        heights = spawns.written[rows, 1]
        if len(rows) < _FEWEST_FOR_A_SIGN or np.ptp(heights) <= _LONE_WITHIN:
            continue
        order = np.argsort(heights)
        gaps = np.diff(heights[order], prepend=-np.inf, append=np.inf)
        for index in order[np.minimum(gaps[:-1], gaps[1:]) > _LONE_WITHIN].tolist():
            y, usual = heights[index], float(np.median(np.delete(heights, index)))
            if abs(y) > _LEAST_HEIGHT and abs(-y - usual) <= max(_MIRRORED_WITHIN, _MIRRORED_SHARE * abs(usual)):
                yield _height_sign(spawns, int(rows[index]), usual)


def _height_sign(spawns: Spawns, row: int, usual: float) -> Problem:
    position = spawns.written[row]
    text = (
        f"has y {exact(position[1])}, and the rest of its list is near {joined([usual], 1)}, so it is far "
        f"{'under' if position[1] > 0 else 'over'} the ground. Was {exact(-position[1])} meant?"
    )
    fix = putting(spawns, row, position * (1, -1, 1), int(spawns.rotation[row]), "Change the sign of y")
    return replace(row_problem(spawns, row, Severity.WARNING, "height-sign", text), fix=fix)


def spikes(spawns: Spawns) -> Iterator[Problem]:
    for rows in _lists(spawns):
        if spawns.kind[rows[0]] == SpawnKind.NODE and (found := spike(spawns.written[rows, ::2])):
            row = int(rows[found[0]])
            text = (
                f"is at ({joined(spawns.written[row])}), {found[1]:,.0f} yalms from the rest of its path, which the "
                "entity would leave to walk there. Look for a lost sign or a slipped digit."
            )
            yield row_problem(spawns, row, Severity.WARNING, "route-spike", text)


def _lists(spawns: Spawns) -> Iterator[Ints]:
    """The rows of each of the scripts' lists."""
    lists: dict[object, list[int]] = {}
    for row, point in spawns.points.items():
        if point.within:
            lists.setdefault(point.within, []).append(row)
    return map(np.array, lists.values())
