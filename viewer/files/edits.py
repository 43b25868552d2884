"""A change to a document's text, as plain data."""

from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from viewer.geometry.arrays import Ints


@dataclass(frozen=True)
class Splice:
    """A replacement of the characters of a file from `start` up to `stop` by `text`."""

    file: Path
    start: int
    stop: int
    text: str = ""


@dataclass(frozen=True)
class Edit:
    """Splices that do not overlap, all counted in the text as it was before any of them.

    `only_poses` promises that they change positions and rotations and nothing else, which can be read again quickly.
    """

    label: str
    splices: tuple[Splice, ...]
    only_poses: bool = False

    @property
    def files(self) -> list[Path]:
        return list(dict.fromkeys(splice.file for splice in self.splices))

    def parted(self, files: Container[Path]) -> tuple[Self, Self]:
        """What it does to these files, and what to the rest."""
        within = tuple(splice for splice in self.splices if splice.file in files)
        rest = tuple(splice for splice in self.splices if splice.file not in files)
        return replace(self, splices=within), replace(self, splices=rest)

    def splices_in(self, file: Path) -> list[Splice]:
        """Its splices in one file, from the start. Insertions at one place keep the order that they were given in."""
        return sorted((s for s in self.splices if s.file == file), key=lambda splice: (splice.start, splice.stop))

    def shifted(self, file: Path, offsets: Ints) -> Ints:
        """Where these places of a file are after the edit. One at the start of a splice stays at its start."""
        splices = self.splices_in(file)
        growth = np.cumsum([0, *(len(splice.text) - (splice.stop - splice.start) for splice in splices)])
        return np.asarray(offsets + growth[np.searchsorted([splice.start for splice in splices], offsets)])
