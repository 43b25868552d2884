"""What an open document is compared with: the disk, a git revision, or a copy elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from viewer.files.errors import InputError
from viewer.files.git import Commit, Repository
from viewer.files.revision import Revision
from viewer.files.store import DISK, StandIn, Store
from viewer.rows.document import Document

_MOST_COMMITS = 500
_SHORT_ID = 7


@dataclass(frozen=True, eq=False)
class Baseline:
    """A store in which the document's own paths give the other version. With none, that is its counterpart."""

    title: str
    store: Store | None

    @classmethod
    def revision(cls, document: Document, name: str, title: str = "") -> Self:
        return cls(title or name, Revision.of(_home(document), name))

    @classmethod
    def commit(cls, document: Document, commit: Commit) -> Self:
        return cls.revision(document, commit.id[: 2 * _SHORT_ID], f"{commit.id[:_SHORT_ID]} {commit.subject}")

    @classmethod
    def copy(cls, document: Document, other: Path) -> Self:
        """A file in the place of the open one of its name or kind, or a folder in that of the like one."""
        place = _like_folder(document, other) if other.is_dir() else _like_file(document, other)
        return cls(other.name, StandIn(place, other))


SAVED = Baseline("the saved files", DISK)


def commits_of(document: Document) -> list[Commit]:
    """Those that touched a document's files, newest first."""
    repository = Repository.holding(_home(document))
    # A folder stands for its files, the deleted ones too.
    read = [file for file in document.seen if not any(file.is_relative_to(path) for path in document.paths)]
    paths = [path for path in (*document.paths, *read) if path.resolve().is_relative_to(repository.root)]
    return repository.commits_touching(paths, _MOST_COMMITS)


def described(commit: Commit) -> str:
    return f"{commit.date}  {commit.id[:_SHORT_ID]}  {commit.subject}  ({commit.author})"


def _home(document: Document) -> Path:
    """The path whose repository is the document's."""
    if not document.paths:
        raise InputError("only files can be compared, and none is open")
    with_rows = (path for path in document.paths if any(f.is_relative_to(path) for f in document.placements.files))
    return next(with_rows, document.paths[0])


def _like_file(document: Document, other: Path) -> Path:
    files = [file for file in document.placements.files if file.suffix.lower() == other.suffix.lower()]
    likeness = {file: _shared_ending(file.resolve().parts, other.resolve().parts) for file in (*document.seen, *files)}
    best = [file for file, shared in likeness.items() if shared and shared == max(likeness.values())]
    # Failing a file of its very name, one whose name is in its own, as in town.old.tab.
    named = [file for file in files if file.stem in other.name]
    for candidates in best, files, [file for file in document.paths if file in files], named:
        if len(candidates) == 1:
            return candidates[0]
    if not files:
        raise InputError(f"no file of this kind is open in {document.title}", other)
    raise InputError("it is not clear which open file this is a version of; open that one alone", other)


def _like_folder(document: Document, other: Path) -> Path:
    """The outermost folder over the open path from which the same way leads somewhere in the other."""
    home = _home(document).resolve()
    for folder in reversed(home.parents):
        if (other / home.relative_to(folder)).exists():
            return folder
    if not home.is_dir():
        raise InputError(f"this folder has no {home.name}", other)
    return home


def _shared_ending(ours: Sequence[str], theirs: Sequence[str]) -> int:
    pairs = list(zip(reversed(ours), reversed(theirs), strict=False))
    return next((count for count, (one, other) in enumerate(pairs) if one != other), len(pairs))
