"""Where a game keeps the ground under its rows."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Generic

from viewer.files.source import Source
from viewer.games.snapshot import D
from viewer.geometry.surface import Surface


class GroundFinder(ABC, Generic[D]):
    """Finds and reads a game's terrain, floors or navmeshes. Without them all else works. It holds no state."""

    #: What the user would gain, and the folder to choose for it.
    gain: str
    folder_hint: str
    #: The kinds of file that `surface_in` reads.
    suffixes: tuple[str, ...]

    @abstractmethod
    def find(self, document: D, source: Source, folder: Path | None) -> Any:
        """The value for `Document.ground`, or None. It looks beside the document, and then in the user's `folder`.

        It runs off the GUI thread. A file that cannot be read is no error here, but a problem of the document.
        """

    @abstractmethod
    def surface_in(self, file: Path, source: Source) -> Surface:
        """One file's ground, in that file's own frame."""
