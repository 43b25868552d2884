"""What is misplaced in a scene. No check fires on what real, working data does as a matter of course."""

from collections.abc import Iterator

from viewer.games.swg.checks import client, containers, files, identity, loading, neighbours, poses
from viewer.games.swg.document import Scene
from viewer.rows.problems import Problem, capped

_CHECKS = [check for part in (files, loading, containers, identity, poses, neighbours, client) for check in part.CHECKS]


def find_problems(scene: Scene) -> Iterator[Problem]:
    for check in _CHECKS:
        yield from capped(check(scene))
