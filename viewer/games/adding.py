"""How new rows come into a game's files: from a list, or from the clipboard."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from viewer.files.edits import Splice
from viewer.files.source import Source
from viewer.games.snapshot import D, S, Snapshot
from viewer.geometry.arrays import Floats, Ints


@dataclass(frozen=True)
class Addable:
    """One entry of the list that "Add here" offers. Both texts are searched. Some are a `row` to copy."""

    name: str
    detail: str = ""
    row: int | None = None

    @property
    def caption(self) -> str:
        """Its line of the list. Of a name that is a path the end comes first, since that tells it from others."""
        folder, _, last = self.name.rpartition("/")
        return "  ·  ".join(filter(None, (last, self.detail, folder and self.name)))


class Adder(ABC, Generic[D, S]):
    """Chooses the file, container and id of new rows, or raises `InputError` with the reason. It holds no state.

    It is given the snapshot, since a pose does not say which zone or room the user is in.
    """

    #: Completes "Choose ...".
    wanted = "a row to copy"

    @abstractmethod
    def paste(
        self, snapshot: Snapshot[D, S], original: D, rows: Ints, position: Floats, rotation: Floats
    ) -> Iterable[Splice]:
        """Add copies of some document's rows, with their contents and under new ids, at these world poses.

        The original may be this document, an earlier reading of it, or another world's. No row contains another.
        """

    def catalogue(self, snapshot: Snapshot[D, S], source: Source) -> Sequence[Addable]:
        """What can be added, likeliest first. It runs off the GUI thread. As it stands: one row of each name."""
        table = snapshot.document.rows
        rows = np.flatnonzero(table.placements.placed)
        firsts = rows[np.unique(table.placements.name.codes[rows], return_index=True)[1]].tolist()
        return [Addable(table.label[row], table.group[row], row) for row in firsts]

    def add(self, snapshot: Snapshot[D, S], entry: Addable, position: Floats, rotation: Floats) -> Iterable[Splice]:
        """Add one entry of the catalogue at a world pose."""
        return self.paste(snapshot, snapshot.document, np.array([entry.row]), position[None], rotation[None])
