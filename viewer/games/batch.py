"""Opening and checking paths without a window. What cannot be read is set aside, and the rest still opens."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os.path import isdir, realpath
from pathlib import Path
from typing import Any

from viewer.files.errors import InputError, NothingToShowError, place_text, unreadable
from viewer.files.source import Source
from viewer.games.game import AnyGame
from viewer.games.registry import frame_tree, game_for, games, others_under
from viewer.geometry.numbers import counted
from viewer.rows.document import Document
from viewer.rows.problems import Problem, Severity

_UNREADABLE = "unreadable-file"


class Batch:
    """The documents of some paths, and the refusals. Paths that the window would open together make one document."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.documents: list[tuple[AnyGame, Document]] = []
        self.refusals: list[InputError] = []
        self._problems: list[Problem] = []
        self._folders: dict[Path, AnyGame] = {}
        for game, group in self._groups(paths):
            self._open(game, group)

    @property
    def failures(self) -> list[InputError]:
        """The refusals of what is at fault, rather than sound but empty."""
        return [error for error in self.refusals if not isinstance(error, NothingToShowError)]

    def problems(self) -> list[Problem]:
        """Those of a file that several documents share are given once."""
        by_game: dict[AnyGame, list[Document]] = {}
        for game, document in self.documents:
            by_game.setdefault(game, []).append(document)
        problems, said = [*self._problems, *self._passed_over()], set[str]()
        for game, documents in by_game.items():
            for document in (game.with_ground(bare, Source()) for bare in documents):
                problems += [problem for problem in document.problems if str(problem) not in said]
                said.update(map(str, document.problems))
            for index, document in enumerate(documents[:-1], 1):
                problems += document.problems_with(documents[index:])
        return problems

    def records(self) -> Iterator[dict[str, Any]]:
        """One a placement. Those of files that several documents share are given once."""
        listed = set[tuple[Path, ...]]()
        for game, document in self.documents:
            if (files := tuple(document.placements.files)) not in listed:
                listed.add(files)
                yield from document.records(frame_tree(), game.coordinates.heading)

    def omissions(self) -> Iterator[str]:
        """Lines that say what `records` leaves out, and why."""
        for _, document in self.documents:
            yield from (f"{document.title}: {line}" for line in document.left_out)
        yield from (str(error) for error in self.refusals if isinstance(error, NothingToShowError))
        yield from (f"{problem.file}: {problem.message}" for problem in self._passed_over())
        within = (problem for _, document in self.documents for problem in document.problems)
        if lost := [problem for problem in (*self._problems, *within) if problem.code == _UNREADABLE]:
            yield f"{counted(len(lost), 'file')} could not be read:"
            yield from (f"{place_text(problem.file, problem.line)}: {problem.message}" for problem in lost)

    def _passed_over(self) -> Iterator[Problem]:
        """A folder belongs to one game, so what it holds of other games is named."""
        for folder, owner in self._folders.items():
            for game, path in others_under(folder, [game for game in games() if game is not owner]).items():
                if all(game is not other for other, _ in self.documents):
                    message = (
                        f"{folder} was read as {owner.coordinates.title}'s, so the {game.coordinates.title} files "
                        "here were left out. Name this folder too."
                    )
                    yield Problem(Severity.NOTE, "other-game", message, path)

    def _groups(self, paths: Iterable[Path]) -> list[tuple[AnyGame, Sequence[Path]]]:
        groups: list[tuple[AnyGame, Sequence[Path]]] = []
        for path in paths:
            try:
                game = game_for(path)
                parts = game.locator.parts(path)
            except (InputError, OSError) as error:
                self._refuse(error, path)
                continue
            if isdir(path):
                self._folders[path] = game
            for part in parts:
                earlier = groups[-1][1] if groups and groups[-1][0] is game else ()
                combined: Sequence[Path] = ()
                with suppress(OSError):  # Each then opens alone, and says what is wrong with it.
                    combined = game.locator.combine(earlier, part)
                if earlier and set(earlier) <= set(combined):
                    groups[-1] = game, combined
                else:
                    groups.append((game, (part,)))
        return groups

    def _open(self, game: AnyGame, group: Sequence[Path]) -> None:
        """Tries again without the path at fault, or with each path alone if the refusal names none of them."""
        while group:
            try:
                self.documents.append((game, game.open(group, Source())))
                return
            except (InputError, OSError) as error:
                blamed = realpath(self._refuse(error, group[0]))
            rest = [path for path in group if realpath(path) != blamed]
            if len(rest) == len(group):
                for path in group if len(group) > 1 else ():
                    self._open(game, (path,))
                return
            group = rest

    def _refuse(self, cause: InputError | OSError, path: Path) -> Path:
        """Sets a refusal aside, and returns the file that it names."""
        error = unreadable(cause, path) if isinstance(cause, OSError) else cause
        file = error.file or path
        if isinstance(error, NothingToShowError):
            problem = Problem(Severity.NOTE, error.code, f"{error.cause}.", file, error.line)
        else:
            problem = Problem(Severity.ERROR, _UNREADABLE, f"{error.cause}. It is left out.", file, error.line)
        if problem not in self._problems:
            self._problems.append(problem)
            self.refusals.append(error)
        return file


def open_all(paths: Iterable[Path]) -> list[tuple[AnyGame, Document]]:
    """The documents of paths that must all open."""
    batch = Batch(paths)
    if batch.refusals:
        raise batch.refusals[0]
    return batch.documents


def open_to_list(path: Path) -> Batch:
    """Refuses a path of which nothing can be read."""
    batch = Batch([path])
    if batch.failures and not batch.documents:
        raise batch.failures[0]
    return batch


def problems_in(paths: Sequence[Path]) -> list[Problem]:
    """What cannot be read is a problem, unless it is all that there was to check: that is bad input."""
    batch = Batch(paths)
    if len(paths) == len(batch.refusals) == len(batch.failures) == 1 and not batch.documents:
        raise batch.failures[0]
    return batch.problems()
