"""A change to a document, as plain data."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Splice:
    """Replaces `count` lines of a file, from line number `line` (the first is 1), by `lines`."""

    file: Path
    line: int
    count: int
    lines: tuple[str, ...]

    @property
    def span(self) -> slice:
        return slice(self.line - 1, self.line - 1 + self.count)


@dataclass(frozen=True)
class Edit:
    """Splices, applied in order. `focus` is the file and line to select afterwards."""

    label: str
    splices: tuple[Splice, ...]
    focus: tuple[Path, int] | None = None
