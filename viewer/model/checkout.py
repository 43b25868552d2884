"""The worlds of the open checkout, and what the user left in those that are not on show."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from viewer.files.edits import Edit
from viewer.files.text import TextFile, spliced_all
from viewer.games.locating import Locator, World
from viewer.games.snapshot import AnySnapshot
from viewer.games.world_tables import WorldTables
from viewer.geometry.pose import Pose
from viewer.rows.document import Document


@dataclass(frozen=True)
class Visit:
    """How a world was left."""

    paths: tuple[Path, ...]
    probe: Pose
    edited: frozenset[Path]
    saving_caveat: str


class Checkout:
    """One world is read at a time. Edited files that it lacks are kept `aside`, where undo and saving reach them."""

    def __init__(self, worlds: Sequence[World] = (), aside: Iterable[TextFile] = ()) -> None:
        self.worlds = worlds
        self.tables = WorldTables()
        self.aside = {text.path: text for text in aside}
        #: Where its ground is, if a saved scene said so.
        self.ground_folder: Path | None = None
        self.visits: dict[World, Visit] = {}

    @classmethod
    def around(cls, document: Document, locator: Locator, unsaved: Iterable[TextFile]) -> "Checkout":
        worlds: Sequence[World] = ()
        with suppress(OSError):
            worlds = next(filter(None, map(locator.worlds, document.paths)), ())
        return cls(worlds if len(worlds) > 1 else (), (text for text in unsaved if text.path not in document.texts))

    def world_of(self, paths: Collection[Path]) -> World | None:
        """The world that these paths have open, with perhaps more beside it."""
        return next((world for world in self.worlds if all(path in paths for path in world.paths)), None)

    @property
    def unsaved(self) -> list[TextFile]:
        return [text for text in self.aside.values() if text.is_unsaved]

    def unsaved_visits(self) -> dict[World, Visit]:
        files = {text.path for text in self.unsaved}
        return {world: visit for world, visit in self.visits.items() if visit.edited & files}

    def leave(self, snapshot: AnySnapshot, history: Collection[Path]) -> None:
        document: Document = snapshot.document
        edited = {path: text for path, text in document.texts.items() if text.is_unsaved or path in history}
        self.aside |= edited
        if world := self.world_of(document.paths):
            self.visits[world] = Visit(document.paths, snapshot.probe, frozenset(edited), document.saving_caveat)

    def enter(self, document: Document) -> bool:
        """Hand a document its files. Returns whether it has them as they were left."""
        back = [self.aside.pop(path) for path in self.aside.keys() & document.texts.keys()]
        return all(text.text == document.texts[text.path].text for text in back)

    def edit(self, edit: Edit) -> Edit:
        """Make an edit of files that are aside, and give its opposite."""
        self.aside, opposite = spliced_all(self.aside, edit)
        return opposite

    def mark_saved(self) -> None:
        self.aside = {path: replace(text, saved=text.text) for path, text in self.aside.items()}
