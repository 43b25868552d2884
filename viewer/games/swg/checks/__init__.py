"""What is misplaced in a scene. No check fires on what real, working data does as a matter of course."""

from collections.abc import Iterator

from viewer.games.swg.checks import (
    client,
    containers,
    files,
    identity,
    loading,
    neighbours,
    poses,
    references,
    rooms,
    screenplays,
    terrain,
)
from viewer.games.swg.document import Scene
from viewer.rows.problems import Problem, capped

_PARTS = (files, loading, containers, identity, references, poses, neighbours, terrain, rooms, screenplays, client)


def find_problems(scene: Scene) -> Iterator[Problem]:
    for part in _PARTS:
        for check in part.CHECKS:
            yield from capped(check(scene))
