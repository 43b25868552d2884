"""How a game knows its own scripts from those of other games."""

import re
from dataclasses import dataclass
from pathlib import Path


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
