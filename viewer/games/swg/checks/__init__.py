"""What is misplaced in a scene. No check fires on what real, working data does as a matter of course."""

from collections.abc import Iterator

from viewer.files.problems import Problem, capped
from viewer.games.swg.checks import client, containers, files, identity, poses
from viewer.games.swg.scene import Scene

_CHECKS = (*files.CHECKS, *containers.CHECKS, *identity.CHECKS, *poses.CHECKS, *client.CHECKS)


def find_problems(scene: Scene) -> Iterator[Problem]:
    for check in _CHECKS:
        yield from capped(check(scene))
