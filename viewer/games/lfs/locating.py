"""Which files are the game's. A lap, a path and a layout open together."""

from collections.abc import Sequence
from pathlib import Path

from viewer.games.locating import Locator

_KINDS = {".raf": "lap", ".csv": "lap", ".pth": "path", ".lyt": "layout"}


def kind_of(path: Path) -> str:
    return _KINDS[path.suffix.lower()]


class LfsLocator(Locator):
    def __init__(self) -> None:
        # Most .csv files in a folder are no recording.
        super().__init__(tuple(_KINDS), folder_suffixes=(".raf", ".pth", ".lyt"))

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """A file takes the place of the open one of its kind."""
        return (*(other for other in open_paths if kind_of(other) != kind_of(path)), path)
