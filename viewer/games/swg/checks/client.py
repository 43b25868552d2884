"""Where the client's copy and the server's rows differ."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.games.swg.checks.reporting import NOTE, WARNING, Check, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.geometry.numbers import joined, trimmed
from viewer.rows.problems import Problem


def moved(scene: Scene) -> Iterator[Problem]:
    placements = scene.placements
    for ours, theirs in scene.comparison.moved.tolist() if scene.comparison else ():
        points = placements.position[[ours, theirs]]
        distance = float(np.linalg.norm(points[1] - points[0]))
        how = f"{trimmed(distance, 2)} m away, at ({joined(points[1], 2)})" if distance > 0.05 else "turned another way"
        message = f"the client has {scene.name_of(ours)} {how}, so they disagree. The client is usually right."
        fix = partial(commands.move, scene, ours, points[1], placements.rotation[theirs], "Match the client")
        yield problem(scene, ours, WARNING, "client-moved", message, fix, points[1])


def missing(scene: Scene) -> Iterator[Problem]:
    for row in scene.comparison.missing.tolist() if scene.comparison else ():
        message = f"the client's copy lacks {scene.name_of(row)}, so players see it only if the server sends it."
        yield problem(scene, row, NOTE, "client-missing", message)


def extra(scene: Scene) -> Iterator[Problem]:
    for row in scene.comparison.extra.tolist() if scene.comparison else ():
        message = (
            f"only the client has {scene.name_of(row)}, at ({joined(scene.placements.position[row], 2)}), so the "
            "server does not know it is there. Add a row for it if it should be usable."
        )
        yield problem(scene, row, NOTE, "client-extra", message)


CHECKS: tuple[Check, ...] = (moved, missing, extra)
