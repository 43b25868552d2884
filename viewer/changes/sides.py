"""Reads a version of a document from a store, and finds the changes between two such."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os.path import realpath
from pathlib import Path

from viewer.files.errors import InputError, NothingToShowError, unreadable
from viewer.files.revision import Revision
from viewer.files.source import Source
from viewer.files.store import DISK, StandIn, Store
from viewer.games.batch import UNREADABLE
from viewer.games.game import AnyGame
from viewer.rows.changes import Changes
from viewer.rows.document import Document
from viewer.rows.matching import digest, rounded
from viewer.rows.placements import Placements
from viewer.rows.versions import SAME_PLACE


@dataclass(frozen=True)
class Side:
    """One version of what is compared: a path in a store."""

    path: Path
    store: Store = DISK

    def opened(self, game: AnyGame, paths: Sequence[Path], source: Source | None = None) -> Document:
        """The document of those of the paths that this version has. With none, it has no rows."""
        if present := [path for path in paths if self.store.exists(path)]:
            with suppress(NothingToShowError):
                try:
                    document: Document = game.open(present, source or Source(store=self.store))
                except (InputError, OSError) as cause:
                    raise self.blamed(cause) from cause
                return document
        return Document(title="", paths=(), placements=Placements.none(game.coordinates.world))

    def blamed(self, cause: InputError | OSError) -> InputError:
        """A refusal, which says that it is of a revision if it is."""
        error = unreadable(cause, self.path) if isinstance(cause, OSError) else cause
        if isinstance(error, NothingToShowError) or not isinstance(self.store, Revision):
            return error
        return InputError(f"in {self.store.name}, {error.cause}", error.file, error.line)

    def actual(self, file: Path) -> Path:
        return self.store.actual(file) if isinstance(self.store, StandIn) else file


def changes_between(old: Document, new: Document, roots: tuple[Path, Path] | None = None) -> Changes:
    """Leaves out the files that either side could not read. `roots` are the paths that the user named, if any."""
    aliases = _aliases(old, new, *roots) if roots else {}
    lost = {aliases.get(error.file, error.file) for each in (old, new) for error in unread_files(each) if error.file}
    ours, theirs = map(_own_files, (old, new), roots or (None, None))
    return Changes.between(old, new, aliases, ({f for f in ours if aliases.get(f, f) not in lost}, theirs - lost))


def renamings(gone: Iterable[Document], came: Iterable[Document]) -> dict[Document, Document]:
    """For documents that are new, the one that is gone of which they have most rows, and at least half."""
    left, found = {document: _fingerprints(document) for document in gone}, {}
    for document in came if left else ():
        own = _fingerprints(document)
        shares = {other: len(own & theirs) / max(len(own), len(theirs), 1) for other, theirs in left.items()}
        if shares and shares[best := max(shares, key=shares.__getitem__)] >= 0.5:
            found[document] = best
            del left[best]
    return found


def _fingerprints(document: Document) -> set[int]:
    """A number for each row's name and place."""
    placements = document.placements
    return set(digest([placements.name, *rounded(placements.position, SAME_PLACE)]).tolist())


def _aliases(old: Document, new: Document, old_root: Path, new_root: Path) -> dict[Path, Path]:
    """For the files of an old version, the paths that the new one has them at."""
    if old_root == new_root:
        return {}
    spelt, root = {realpath(file): file for file in new.placements.files}, Path(realpath(old_root))
    files = [*old.placements.files, *(error.file for error in unread_files(old) if error.file)]
    inside = {file: real for file in files if (real := Path(realpath(file))).is_relative_to(root)}
    aliases = {file: new_root / real.relative_to(root) for file, real in inside.items()}
    # What was read along with them, from outside, goes by its name alone.
    named = {file.name: file for file in new.placements.files}
    return {file: named.get(file.name, file) for file in files} | {
        file: spelt.get(realpath(alias), alias) for file, alias in aliases.items()
    }


def _own_files(document: Document, path: Path | None) -> set[Path]:
    """A file that has rows is compared alone, without the files that are read along with it."""
    files = set(document.placements.files)
    return {path} if path and path in files else files


def unread_files(document: Document) -> list[InputError]:
    """The files that a document left out. Their rows must not pass for removed."""
    problems = (problem for problem in document.read_problems if problem.code == UNREADABLE)
    return [InputError(problem.message, problem.file, problem.line) for problem in problems]
