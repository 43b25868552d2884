"""How a game knows its own scripts from those of other games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from viewer.files.store import Store

_MOST_SAMPLED = 50
_SAMPLE_BYTES = 2**16


def is_script(path: Path) -> bool:
    return path.suffix.lower() == ".lua"


@dataclass(frozen=True)
class ScriptSigns:
    """The `folder` that a game's scripts lie under, such as "scripts/zones", and a pattern of `words` that they use."""

    folder: str
    words: str

    def evidence(self, path: Path, text: str) -> tuple[bool, bool, int]:
        """How well a file fits, to compare between games: by its words, then its place, then how many words."""
        count = sum(1 for _ in re.finditer(self.words, text))
        return count > 0, f"/{self.folder.lower()}/" in path.resolve().as_posix().lower(), count

    def fits_folder(self, folder: Path, store: Store) -> bool:
        """Whether one of the first scripts in a folder, or up to two levels down, has the game's words."""
        samples = (store.head(path, _SAMPLE_BYTES) for path in islice(_scripts_near(folder, store), _MOST_SAMPLED))
        return any(re.search(self.words.encode(), sample) for sample in samples)


def _scripts_near(top: Path, store: Store) -> Iterator[Path]:
    for folder, folders, names in store.walk(top):
        is_last = len(folder.parts) - len(top.parts) == 2
        folders[:] = [] if is_last else sorted(name for name in folders if not name.startswith("."))
        paths = (folder / name for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if is_script(path) and store.is_file(path))
