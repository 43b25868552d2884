"""The rows of the worlds that are not on show, for searching a whole checkout."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.source import Seen, Source
from viewer.files.text import TextFile
from viewer.games.game import AnyGame
from viewer.games.locating import World
from viewer.rows.table import RowTable


@dataclass(frozen=True)
class _Reading:
    table: RowTable
    seen: Mapping[Path, Seen]
    unsaved: list[TextFile]

    def still_holds(self, unsaved: Sequence[TextFile]) -> bool:
        same_edits = self.unsaved == [text for text in unsaved if text.path in self.seen]
        return same_edits and all(seen.still_holds(path) for path, seen in self.seen.items())


class WorldTables:
    """Reads each world when it is first needed, and again only once its files have changed. For a worker thread."""

    def __init__(self) -> None:
        self._readings: dict[World, _Reading] = {}

    def each(
        self, game: AnyGame, worlds: Sequence[World], unsaved: Sequence[TextFile], progress: Progress
    ) -> Iterator[tuple[World, RowTable | None]]:
        """A world that cannot be read has no table."""
        for index, world in enumerate(worlds):
            progress.report(index / len(worlds), f"Looking in {world.name}")
            if not (world in self._readings and self._readings[world].still_holds(unsaved)):
                source = Source(unsaved=unsaved)
                try:
                    table = game.open(world.paths, source).rows
                except (InputError, OSError):
                    yield world, None
                    continue
                self._readings[world] = _Reading(table, source.seen, [t for t in unsaved if t.path in source.seen])
            yield world, self._readings[world].table
