"""Opening and checking paths without a window. What cannot be read is set aside, and the rest still opens."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from os.path import realpath
from pathlib import Path
from typing import Any

from viewer.files.errors import InputError, NothingToShowError, place_text, unreadable
from viewer.files.source import Source
from viewer.files.store import DISK, Store
from viewer.games.game import AnyGame
from viewer.games.registry import claims_under, frame_tree, game_for, games, others_under
from viewer.geometry.numbers import counted
from viewer.rows.document import Document
from viewer.rows.problems import Problem, Severity

UNREADABLE = "unreadable-file"
_ALL_LISTS_THEM = "; --all lists them"


class Batch:
    """The documents of some paths, and the refusals. Paths that the window would open together make one document.

    A folder is one game's, unless it is read for `every_game`. `everything` is the --all of `list`.
    """

    def __init__(
        self, paths: Iterable[Path], store: Store = DISK, *, everything: bool = False, every_game: bool = False
    ) -> None:
        self.documents: list[tuple[AnyGame, Document]] = []
        self.refusals: list[InputError] = []
        self._store, self._everything, self._every_game = store, everything, every_game
        self._problems: list[Problem] = []
        self._folders: list[tuple[AnyGame, Path]] = []
        for game, group in self._groups(paths):
            self.open(game, group)
        if everything:
            self._open_further()

    @property
    def failures(self) -> list[InputError]:
        """The refusals of what is at fault, rather than sound but empty."""
        return [error for error in self.refusals if not isinstance(error, NothingToShowError)]

    def findings(
        self, wanted: Callable[[Document], bool] = lambda _: True
    ) -> Iterator[tuple[Document | None, Problem]]:
        """Each problem with its document, if it has one. Those of a file that several share are given once.

        A document that is not `wanted` is checked only against the others.
        """
        by_game: dict[AnyGame, list[Document]] = {}
        for game, document in self.documents:
            by_game.setdefault(game, []).append(document)
        yield from ((None, problem) for problem in self._problems)
        said = set[str]()
        for game, documents in by_game.items():
            for document in filter(wanted, documents):
                problems = game.with_ground(document, Source()).problems
                yield from ((document, problem) for problem in problems if str(problem) not in said)
                said.update(map(str, problems))
            for index, document in enumerate(documents[:-1], 1):
                yield from ((document, problem) for problem in document.problems_with(documents[index:]))

    def records(self) -> Iterator[dict[str, Any]]:
        """One a placement. Those of files that several documents share are given once."""
        listed = set[Path]()
        for game, document in self.documents:
            if not (files := set(document.placements.files)) or not files <= listed:
                listed |= files
                yield from document.records(frame_tree(), game.coordinates.heading, everything=self._everything)

    def omissions(self) -> Iterator[str]:
        """Lines that say what `records` leaves out, and why."""
        for _, document in self.documents:
            lines = (line for line in document.left_out if not (self._everything and line.endswith(_ALL_LISTS_THEM)))
            yield from (f"{document.title}: {line}" for line in lines)
        yield from (str(error) for error in self.refusals if isinstance(error, NothingToShowError))
        yield from self._passed_over()
        within = (problem for _, document in self.documents for problem in document.problems)
        if lost := [problem for problem in (*self._problems, *within) if problem.code == UNREADABLE]:
            yield f"{counted(len(lost), 'file')} could not be read:"
            yield from (f"{place_text(problem.file, problem.line)}: {problem.message}" for problem in lost)

    def open(self, game: AnyGame, group: Sequence[Path]) -> None:
        """Add a document. It tries again without the path at fault, or with each alone if the refusal names none."""
        while group:
            try:
                source = Source(store=self._store)
                self.documents.append((game, replace(game.open(group, source), seen=source.seen)))
                return
            except (InputError, OSError) as error:
                blamed = realpath(self._refuse(error, group[0]))
            rest = [path for path in group if realpath(path) != blamed]
            if len(rest) == len(group):
                for path in group if len(group) > 1 else ():
                    self.open(game, (path,))
                return
            group = rest

    def _passed_over(self) -> Iterator[str]:
        """Lines that name what a folder holds of other games than the one that it was read as."""
        for owner, folder in self._folders:
            for game, path in others_under(folder, [game for game in games() if game is not owner]).items():
                if all(game is not other for other, _ in self.documents):
                    yield (
                        f"{path}: {folder} was read as {owner.coordinates.title}'s, so the {game.coordinates.title} "
                        "files here were left out. Name this folder too."
                    )

    def _groups(self, paths: Iterable[Path]) -> list[tuple[AnyGame, Sequence[Path]]]:
        groups: list[tuple[AnyGame, Sequence[Path]]] = []
        for index, (game, part) in (found for path in paths for found in enumerate(self._parts(path))):
            # The parts of a folder are not checked against each other merely because they sort side by side.
            may_join = groups and groups[-1][0] is game and not (self._every_game and index)
            earlier = groups[-1][1] if may_join else ()
            combined: Sequence[Path] = ()
            with suppress(OSError):  # Each then opens alone, and says what is wrong with it.
                combined = game.locator.within(self._store).combine(earlier, part)
            if earlier and set(earlier) <= set(combined):
                groups[-1] = game, combined
            else:
                groups.append((game, (part,)))
        return groups

    def _parts(self, path: Path) -> Iterator[tuple[AnyGame, Path]]:
        store = self._store
        try:
            for game, home in homes_in(path, store) if self._every_game else [(game_for(path, store=store), path)]:
                yield from ((game, part) for part in game.locator.within(store).parts(home))
                if store.is_dir(home):
                    self._folders.append((game, home))
        except (InputError, OSError) as error:
            self._refuse(error, path)

    def _open_further(self) -> None:
        known = {realpath(file) for _, document in self.documents for file in document.placements.files}
        for game, folder in self._folders:
            for path in game.locator.within(self._store).further(folder):
                if realpath(path) not in known:
                    self.open(game, (path,))

    def _refuse(self, cause: InputError | OSError, path: Path) -> Path:
        """Sets a refusal aside, and returns the file that it names."""
        error = unreadable(cause, path) if isinstance(cause, OSError) else cause
        file = error.file or path
        if isinstance(error, NothingToShowError):
            problem = Problem(Severity.NOTE, error.code, f"{error.cause}.", file, error.line)
        else:
            problem = Problem(Severity.ERROR, UNREADABLE, f"{error.cause}. It is left out.", file, error.line)
        if problem not in self._problems:
            self._problems.append(problem)
            self.refusals.append(error)
        return file


def homes_in(path: Path, store: Store, within: Container[Path] | None = None) -> list[tuple[AnyGame, Path]]:
    """A file with its game, or the folders of every game in or under a folder. There is one at least."""
    if not store.is_dir(path):
        return [(game_for(path, store=store), path)]
    homes = list(claims_under(path, games(), store, within))
    for game in games():
        # Its files may lie at any depth, so the whole folder stands for those of its own that were found.
        with suppress(InputError, OSError):
            if (game, path) not in homes and game.locator.within(store).claims_deeper(path):
                homes = [*(home for home in homes if home[0] is not game), (game, path)]
    return homes or [(game_for(path, store=store), path)]


def open_all(paths: Iterable[Path]) -> list[tuple[AnyGame, Document]]:
    """The documents of paths that must all open."""
    batch = Batch(paths)
    if batch.refusals:
        raise batch.refusals[0]
    return batch.documents


def open_to_list(path: Path, *, everything: bool = False) -> Batch:
    """Refuses a path of which nothing can be read."""
    batch = Batch([path], everything=everything)
    if batch.failures and not batch.documents:
        raise batch.failures[0]
    return batch


def open_to_check(paths: Sequence[Path]) -> Batch:
    """What cannot be read is a problem, unless it is all that there was to check: that is bad input."""
    batch = Batch(paths, every_game=True)
    if len(paths) == len(batch.refusals) == len(batch.failures) == 1 and not batch.documents:
        raise batch.failures[0]
    return batch


def problems_in(paths: Sequence[Path]) -> list[Problem]:
    return [problem for _, problem in open_to_check(paths).findings()]
