"""Which files are the game's. A lap, a path and a layout open together."""

from collections.abc import Sequence
from pathlib import Path

from viewer.files.errors import InputError
from viewer.games.locating import Locator

_KINDS = {".raf": "lap", ".csv": "lap", ".pth": "path", ".lyt": "layout"}


def kind_of(path: Path) -> str:
    return _KINDS[path.suffix.lower()]


def with_ghost(open_paths: Sequence[Path], ghost: Path) -> tuple[Path, ...]:
    """What to have open for a second lap file to be the ghost of the first, in place of any that was."""
    if _KINDS.get(ghost.suffix.lower()) != "lap":
        raise InputError("a ghost is a .raf or a recording (.csv)", ghost)
    has_ghost = sum(kind_of(path) == "lap" for path in open_paths) > 1
    return (ghost, *open_paths[has_ghost:])


class LfsLocator(Locator):
    def __init__(self) -> None:
        # Most .csv files in a folder are no recording.
        super().__init__(tuple(_KINDS), folder_suffixes=(".raf", ".pth", ".lyt"))

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """A file takes the place of the open one of its kind. A ghost's file, which comes first, stays."""
        replaced = [other for other in open_paths if kind_of(other) == kind_of(path)][-1:]
        return (*(other for other in open_paths if other not in (*replaced, path)), path)
