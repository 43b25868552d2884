"""The problems that some paths have and a git revision of them did not."""

from collections.abc import Iterator, Sequence
from os.path import lexists
from pathlib import Path

from viewer.changes.sides import renamings
from viewer.files.git import Repository
from viewer.files.revision import Revision
from viewer.files.source import Source
from viewer.games.batch import Batch, open_to_check
from viewer.games.game import AnyGame
from viewer.rows.changes import Changes
from viewer.rows.consequences import consequences
from viewer.rows.document import Document
from viewer.rows.problems import Problem


def problems_since(paths: Sequence[Path], since: str) -> list[Problem]:
    """Each path is held against the revision of that name in its own repository. The ground is the disk's for both."""
    by_repository: dict[Repository, list[Path]] = {}
    for path in paths:
        by_repository.setdefault(Repository.holding(path), []).append(path)
    revisions = [(Revision(repository, since), own) for repository, own in by_repository.items()]
    return [problem for revision, own in revisions for problem in _brought(own, revision)]


def _brought(paths: Sequence[Path], revision: Revision) -> Iterator[Problem]:
    new, old = open_to_check(paths), Batch(filter(revision.exists, paths), revision, every_game=True)
    earlier = {document: _earlier(game, document, old) for game, document in new.documents}
    gone = (document for _, document in old.documents if document not in earlier.values())
    earlier |= renamings(gone, [document for document, was in earlier.items() if was is None])
    changed = {document for document, was in earlier.items() if was is None or _contents(was) != _contents(document)}
    if not all(map(lexists, revision.repository.differing(revision.commit))):
        changed = set(earlier)  # A row may name a file that is gone, such as its template.
    before, after = _by_document(old, set()), _by_document(new, changed)
    yield from consequences(before.get(None, ()), after.get(None, ()))[0]
    for game, document in new.documents:
        if (was := earlier[document]) is None or document not in after:
            yield from after.get(document, ())
        else:
            own = game.with_ground(was, Source()).problems if document in changed else ()
            yield from consequences([*own, *before.get(was, ())], after[document], Changes.between(was, document))[0]


def _earlier(game: AnyGame, document: Document, old: Batch) -> Document | None:
    """The old document of the same paths; failing that, the one that shares most files with it."""
    files = {*document.placements.files}

    def likeness(other: Document) -> tuple[bool, int]:
        return other.paths == document.paths, len(files.intersection(other.placements.files))

    best = max((other for owner, other in old.documents if owner is game), key=likeness, default=None)
    return best if best and any(likeness(best)) else None


def _contents(document: Document) -> dict[Path, int | None]:
    return {path: seen.checksum for path, seen in document.seen.items()}


def _by_document(batch: Batch, wanted: set[Document]) -> dict[Document | None, list[Problem]]:
    found: dict[Document | None, list[Problem]] = {}
    for document, problem in batch.findings(wanted.__contains__):
        found.setdefault(document, []).append(problem)
    return found
