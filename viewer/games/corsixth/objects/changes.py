"""A comparison's changes to footprints, as places on their grids."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.footprint import Offset
from viewer.rows.changes import ChangeKind, Changes
from viewer.rows.document import Document


class GridChange(NamedTuple):
    """Where an entry was and is. One that came or went has the same place twice."""

    kind: ChangeKind
    was: Offset
    now: Offset


def changes_by_grid(changes: Changes) -> dict[tuple[str, bool], list[GridChange]]:
    """By the footprint's name, and whether its grid is the one as written."""
    found = defaultdict(list)
    are_rows = (changes.old_rows < len(changes.old.rows)) & (changes.new_rows < len(changes.new.rows))
    for change in map(changes.__getitem__, np.flatnonzero(are_rows).tolist()):
        old, new = _places(changes.old, change.old_row), _places(changes.new, change.new_row)
        for grid in old.keys() | new.keys():
            if change.kind is not ChangeKind.MOVED or old.get(grid) != new.get(grid):
                found[grid].append(GridChange(change.kind, (new | old)[grid], (old | new)[grid]))
    return dict(found)


def _places(document: Document, row: int | None) -> dict[tuple[str, bool], Offset]:
    if not (isinstance(document, Hospital) and (found := document.entry_at(row))):
        return {}
    _, footprint, entry = found
    places = ((is_written, footprint.places(as_written=is_written)) for is_written in (True, False))
    return {(footprint.name, is_written): each[entry] for is_written, each in places if entry in each}
