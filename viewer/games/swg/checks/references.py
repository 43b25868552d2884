"""Names that lead nowhere: templates, scripts and patrol points."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial

import numpy as np

from viewer.files.errors import quoted
from viewer.games.swg.checks.reporting import ERROR, WARNING, Check, flagged, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.columns import TEMPLATE
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.spawners import POINT_REACH_M
from viewer.rows.problems import Problem


def missing_templates(scene: Scene) -> Iterator[Problem]:
    if scene.tree is None:
        return
    templates, is_checked = scene.tree.templates, scene.assembly.of_form(Form.BUILDOUT)
    missing = templates.lacking(scene.templates_in_use)
    for row in flagged(scene, is_checked & scene.placements.name.where(missing.__contains__)):
        name = scene.placements.name[row]
        meant = templates.nearest(name)
        advice = f"The nearest real name is {meant}" if meant else "Add its .tpf, or name another template"
        message = f"the checkout has no template {name}, so the server stops on this row. {advice}."
        fix = partial(commands.set_column, scene, row, TEMPLATE, meant, "Use the nearest name") if meant else None
        yield problem(scene, row, ERROR, "missing-template", message, fix, cause=name.rpartition("/")[2])


def missing_scripts(scene: Scene) -> Iterator[Problem]:
    if scene.tree is None:
        return
    column, is_checked = scene.assembly.rows.scripts, scene.assembly.of_form(Form.BUILDOUT)
    listed = [column.values[code].split(":") for code in np.unique(column.codes[is_checked]).tolist()]
    missing = scene.tree.scripts.lacking({name for names in listed for name in names if name})
    for row in flagged(scene, is_checked & column.where(lambda names: not missing.isdisjoint(names.split(":")))):
        for name in filter(missing.__contains__, names := column[row].split(":")):
            meant = scene.tree.scripts.nearest(name)
            advice = f"The nearest real name is {meant}" if meant else "Add it, or take the name out"
            message = f"the checkout has no script {quoted(name) if ' ' in name else name}, so it never runs. {advice}."
            mended = ":".join(meant if meant and each == name else each for each in names)
            fix = partial(commands.set_column, scene, row, "scripts", mended, "Use the nearest name") if meant else None
            yield problem(scene, row, ERROR, "missing-script", message, fix, cause=name)


def unmatched_points(scene: Scene) -> Iterator[Problem]:
    spawners, position = scene.assembly.spawners, scene.placements.position
    is_patrol = np.zeros(len(position), bool)
    is_patrol[list(spawners.patrols)] = True
    unused = sorted(spawners.points.keys() - {name for patrol in spawners.patrols.values() for name in patrol.names})
    for row in flagged(scene, is_patrol & scene.placements.placed & scene.assembly.loaded):
        if not (lost := [name for name, stop in spawners.stops(row, position) if stop is None]):
            continue
        names = " or ".join(lost[:2]) + " or others" * (len(lost) > 2)
        message = f"no open row within {POINT_REACH_M} m has the pointName {names}, which the patrol passes over. "
        if lost[0] in spawners.points:
            message += f"The row of that name, at {scene.place_of(spawners.points[lost[0]][0])}, is too far away."
        elif alike := get_close_matches(lost[0], list(_in_reach(scene, row, unused)), 1, 0.9):
            message += f"No patrol uses {alike[0]}, which is like it."
        else:
            message += "Add the point, or take the name out of strPatrolPointNames."
        yield problem(scene, row, WARNING, "unknown-patrol-point", message)


def _in_reach(scene: Scene, row: int, names: Sequence[str]) -> Iterator[str]:
    position, points = scene.placements.position, scene.assembly.spawners.points
    away = np.linalg.norm(position[[points[name][0] for name in names]] - position[row], axis=1)
    return (name for name, metres in zip(names, away.tolist(), strict=True) if metres <= POINT_REACH_M)


CHECKS: tuple[Check, ...] = (missing_templates, missing_scripts, unmatched_points)
