"""The one interface through which the window and the command line know a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, cast

from viewer.files.source import Source
from viewer.games.adding import Adder
from viewer.games.coordinates import Coordinates
from viewer.games.go_to import GoTo
from viewer.games.ground import GroundFinder
from viewer.games.inspector import Inspector
from viewer.games.locating import Locator
from viewer.games.snapshot import D, S, Snapshot
from viewer.geometry.frames import FrameTree
from viewer.geometry.pose import Pose
from viewer.rows.selection import Selectable, selection_of


@dataclass(frozen=True)
class Opening(Generic[S]):
    """How a document first appears. With a selection, the probe starts on that instead."""

    settings: S
    probe: Pose = Pose()  # noqa: RUF009 - a Pose is immutable
    selection: Selectable = None
    hidden_layers: frozenset[str] = frozenset()


class Game(ABC, Generic[D, S]):
    """Reads a game's documents, and names the parts that know the rest. It holds no state."""

    coordinates: Coordinates
    locator: Locator
    inspector: Inspector[D, S] = Inspector()
    go_to: GoTo[D, S] = GoTo()
    ground: GroundFinder[D] | None = None
    adder: Adder[D, S] | None = None

    @abstractmethod
    def open(self, paths: Sequence[Path], source: Source) -> D:
        """Read files into a document. It runs off the GUI thread, and raises `InputError` for what cannot be read."""

    @abstractmethod
    def example(self, source: Source) -> D: ...

    def opening(self, document: D, settings: S | None) -> Opening[S]:
        """`settings` are those in force, if the tab had a document before. A game that has any must override this."""
        return Opening(cast(S, None), selection=0 if len(document.placements) else None)

    def load(self, paths: Sequence[Path], source: Source) -> D:
        """`open` for the window, or with no paths `example`: it notes the files, and does the slow work ahead."""
        document = replace(self.open(paths, source) if paths else self.example(source), seen=source.seen)
        # A user's rows are shown first, and their ground follows.
        document = document if paths else self.with_ground(document, source)
        source.progress.report(0.95, "Checking")
        source.progress.report(1.0, f"{len(document.rows):,} rows and {len(document.problems):,} problems")
        return document

    def with_ground(self, document: D, source: Source, folder: Path | None = None) -> D:
        ground = self.ground.find(document, source, folder) if self.ground else None
        return document if ground is None else replace(document, ground=ground)

    def first_snapshot(self, document: D, tree: FrameTree, settings: S | None = None) -> Snapshot[D, S]:
        opening = self.opening(document, settings)
        shown = opening.settings, opening.probe, selection_of(opening.selection), opening.hidden_layers
        snapshot = Snapshot(self.coordinates, self.inspector, tree, document, *shown)
        return replace(snapshot, probe=snapshot.selected_pose or opening.probe)


AnyGame = Game[Any, Any]
