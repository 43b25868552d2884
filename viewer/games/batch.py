"""Opening and checking paths without a window."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from viewer.files.documents import Document
from viewer.files.problems import Problem
from viewer.files.progress import Progress
from viewer.games.base import AnyGame
from viewer.games.registry import game_for


def open_all(paths: Iterable[Path]) -> Iterator[tuple[AnyGame, Document]]:
    """Paths that the window would open together make one document here too."""
    groups: list[tuple[AnyGame, Sequence[Path]]] = []
    for path in paths:
        game = game_for(path)
        for part in game.parts(path):
            earlier = groups[-1][1] if groups and groups[-1][0] is game else ()
            combined = game.combine(earlier, part)
            if earlier and set(earlier) <= set(combined):
                groups[-1] = game, combined
            else:
                groups.append((game, game.combine((), part)))
    return ((game, game.open(group, Progress())) for game, group in groups)


def problems_in(paths: Iterable[Path]) -> list[Problem]:
    by_game: dict[AnyGame, list[Document]] = {}
    for game, document in open_all(paths):
        by_game.setdefault(game, []).append(document)
    problems: list[Problem] = []
    for game, documents in by_game.items():
        problems += [problem for document in documents for problem in document.problems]
        problems += game.problems_between(documents)
    return problems
