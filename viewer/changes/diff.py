"""Finds and opens the two versions of some paths: two files or folders, or a git revision and the working tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from os.path import realpath
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.changes.sides import Side, changes_between, renamings, unread_files
from viewer.files.errors import InputError, NothingToShowError
from viewer.files.limits import MAX_FILE_BYTES
from viewer.files.revision import Revision
from viewer.files.source import Source
from viewer.files.store import DISK, StandIn
from viewer.games.batch import homes_in, open_all
from viewer.games.game import AnyGame
from viewer.games.registry import frame_tree, game_for
from viewer.rows.changes import Changes
from viewer.rows.document import Document, records_of
from viewer.rows.table import RowTable

Record = dict[str, Any]


@dataclass(frozen=True)
class Difference:
    """The changes of one document, and the sides that it was read from."""

    game: AnyGame
    changes: Changes
    old: Side
    new: Side

    def records(self) -> Iterator[Record]:
        """As `coordscope diff --json` gives them."""
        for change in self.changes:
            yield {
                "change": str(change.kind),
                "old": None if change.old_row is None else self._old_records[change.old_row],
                "new": None if change.new_row is None else self._new_records[change.new_row],
                "distance": None if change.distance is None else round(change.distance, 9),
                "turn": None if change.turn_deg is None else round(change.turn_deg, 9),
                "fields": list(change.fields),
            }

    @cached_property
    def _old_records(self) -> dict[int, Record]:
        return self._listed(self.old, self.changes.old, self.changes.matching.old, self.changes.old_rows.tolist())

    @cached_property
    def _new_records(self) -> dict[int, Record]:
        return self._listed(self.new, self.changes.new, self.changes.matching.new, self.changes.new_rows.tolist())

    def _listed(self, side: Side, document: Document, table: RowTable, rows: list[int]) -> dict[int, Record]:
        """The records that `list` gives for some rows, and the like for those that it leaves out."""
        tree, scale, wanted = frame_tree(), self.game.coordinates.heading, {row for row in rows if row >= 0}
        listed = [row for row in document.all_rows.tolist() if row < len(document.rows)]
        records = zip(listed, document.records(tree, scale, everything=True), strict=False)
        last = max(wanted.intersection(listed), default=-1)
        found = {row: record for row, record in takewhile(lambda each: each[0] <= last, records) if row in wanted}
        others = sorted(wanted - found.keys())
        for row, record in zip(others, records_of(table, np.array(others, np.int64), tree, scale), strict=True):
            found[row] = record if table.kind_of(row).faces else record | {"heading": None}
        return {row: record | {"file": str(side.actual(Path(record["file"])))} for row, record in found.items()}


@dataclass
class Diff:
    """All that differs between two sides. `omissions` are lines that name the files which differ but cannot be read."""

    differences: list[Difference] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)

    @classmethod
    def asked(cls, old: Path, new: Path | None, since: str | None, until: str | None) -> Self:
        """Either form of the command."""
        if new is None and since is not None:
            return cls.since(old, since, until)
        if new is None or since is not None or until is not None:
            raise InputError("diff takes two paths, or one path with --since REV and perhaps --until REV")
        return cls.of_paths(old, new)

    @classmethod
    def of_paths(cls, old: Path, new: Path) -> Self:
        owners = set[AnyGame]()
        for file in (path for path in (old, new) if not path.is_dir()):
            with suppress(NothingToShowError):
                owners.add(game_for(file))
        if len(owners) > 1:
            raise InputError(f"this file is not of the same game as {old}", new)
        if owners and (found := _with_counterpart(owners.pop(), old, new)):
            return cls([found] if len(found.changes) else [])
        if old.is_dir() != new.is_dir():
            raise InputError(f"one of this and {old} is a folder; compare two files or two folders", new)
        return cls()._compare(Side(old), Side(new), None)

    @classmethod
    def since(cls, path: Path, since: str, until: str | None = None) -> Self:
        """Between a revision and another, or else the working tree. Only what they touched is read."""
        old = Revision.of(path, since)
        new = None if until is None else Revision(old.repository, until)
        if not (old.exists(path) or (new or DISK).exists(path)):
            raise InputError(f"there is no such file or folder in {since} or {until or 'the working tree'}", path)
        is_folder = old.is_dir(path) or (new or DISK).is_dir(path)
        touched = old.repository.differing(old.commit, new.commit if new else None) if is_folder else None
        return cls()._compare(Side(path, old), Side(path, new or DISK), touched)

    def records(self) -> Iterator[Record]:
        return (record for difference in self.differences for record in difference.records())

    def _compare(self, old: Side, new: Side, touched: Sequence[Path] | None) -> Self:
        was, now = _documents_of((old, new), touched)
        failures, unread, compared = list[InputError](), list[InputError](), list[set[Path]]()
        for game, name in dict.fromkeys([*now, *was]):
            paths = was.get((game, name), ()), now.get((game, name), ())
            try:
                difference = _difference(game, old, new, *paths)
            except InputError as error:
                failures.append(error)
                continue
            changes = difference.changes
            unread += [*map(old.blamed, unread_files(changes.old)), *map(new.blamed, unread_files(changes.new))]
            # Two documents may be of the same rows, as a level and the map that it names are.
            files = {*changes.old.placements.files, *changes.new.placements.files}
            if not any(files <= earlier for earlier in compared):
                compared.append(files)
                self.differences += [difference] if len(changes) else []
        if failures and not compared:
            raise failures[0]
        lost = (error for error in (*unread, *failures) if not (error.file and _is_alike(error.file, old, new)))
        self.differences = list(_with_renamings(self.differences))
        self.omissions = list(dict.fromkeys(map(str, lost)))
        return self


def documents_changed_since(paths: Sequence[Path], since: str) -> list[tuple[AnyGame, Document]]:
    """The documents of paths that must all open, with the one that has most changes last."""
    documents = open_all(paths)
    changed = Counter[Path]()
    for path in paths if len(documents) > 1 else ():
        for each in Diff.since(path, since).differences:
            changed.update(dict.fromkeys(each.changes.new.placements.files, len(each.changes)))
    return sorted(documents, key=lambda each: max((changed[f] for f in each[1].placements.files), default=0))


def _difference(
    game: AnyGame, old: Side, new: Side, old_paths: Sequence[Path], new_paths: Sequence[Path]
) -> Difference:
    was, now = old.opened(game, old_paths), new.opened(game, new_paths)
    if old.path != new.path and was.paths and now.paths and was.caveat != now.caveat:
        # A copy lacks what lies round its original, such as the table that says where its rows count from.
        if was.caveat:
            old = Side(new.path, StandIn(new.path, old.path))
            was = old.opened(game, new_paths)
        else:
            new = Side(old.path, StandIn(old.path, new.path))
            now = new.opened(game, old_paths)
    return Difference(game, changes_between(was, now, (old.path, new.path)), old, new)


def _with_renamings(differences: Sequence[Difference]) -> Iterator[Difference]:
    """The same differences, with a document that is gone and its like under a new name made one."""
    gone = (each.changes.old for each in differences if not each.changes.new.paths)
    earlier = renamings(gone, (each.changes.new for each in differences if not each.changes.old.paths))
    for each in differences:
        if was := earlier.get(each.changes.new):
            yield replace(each, changes=changes_between(was, each.changes.new, (each.old.path, each.new.path)))
        elif each.changes.old not in earlier.values():
            yield each


def _is_alike(file: Path, old: Side, new: Side) -> bool:
    """Whether both sides have the same bytes for a file of either."""
    root = next((side.path for side in (new, old) if file.is_relative_to(side.path)), None)
    with suppress(OSError):
        paths = [side.path / file.relative_to(root) if root else file for side in (old, new)]
        return old.store.head(paths[0], MAX_FILE_BYTES) == new.store.head(paths[1], MAX_FILE_BYTES)
    return False


def _with_counterpart(game: AnyGame, old: Path, new: Path) -> Difference | None:
    """The difference between a scene and a copy of it in another form, which the game opens together."""
    for scene, copy in (new, old), (old, new):
        if game.locator.only_adds((scene,), paths := game.locator.combine((scene,), copy)):
            document = game.open(paths, Source())
            if document.counterpart:
                matching = document.counterpart.matching if scene is new else document.counterpart.matching.reversed()
                return Difference(game, Changes.of_poses(document, matching), Side(old), Side(new))
    return None


_Documents = dict[tuple[AnyGame, Path], Sequence[Path]]


def _documents_of(sides: Sequence[Side], touched: Sequence[Path] | None) -> list[_Documents]:
    """For each side, what to open for each of its documents, by the game and the way to it from the side's path."""
    found, refusals = list[_Documents](), list[InputError]()
    for side in sides:
        found.append({})
        try:
            found[-1].update(_documents_in(side, touched) if side.store.exists(side.path) else ())
        except (InputError, OSError) as cause:
            refusals.append(side.blamed(cause))
    # A folder may have been empty once; a file that is there must be readable.
    is_folder = any(side.store.is_dir(side.path) for side in sides)
    serious = [error for error in refusals if not isinstance(error, NothingToShowError)]
    if serious and (not is_folder or len(refusals) == sum(side.store.exists(side.path) for side in sides)):
        raise serious[-1]
    return found


def _documents_in(side: Side, touched: Sequence[Path] | None) -> Iterator[tuple[tuple[AnyGame, Path], Sequence[Path]]]:
    root = Path(realpath(side.path))
    inside = [side.path / file.relative_to(root) for file in touched or () if file.is_relative_to(root)]
    ways = None if touched is None else {folder for file in inside for folder in file.parents}
    try:
        homes = homes_in(side.path, side.store, ways)
    except InputError:
        if touched is None:
            raise
        homes = homes_in(side.path, side.store)
    for game, home in homes:
        locator = game.locator.within(side.store)
        parts = list(locator.parts(home))
        strays = [file for file in inside if file.suffix.lower() in locator.suffixes and not {*parts} & {*file.parents}]
        if side.store.is_dir(home) and (touched is None or strays):
            parts += locator.further(home)
        for part in parts:
            if paths := (part,) if touched is None else locator.concerned(part, touched):
                yield (game, part.relative_to(side.path) if part.is_relative_to(side.path) else part), paths
