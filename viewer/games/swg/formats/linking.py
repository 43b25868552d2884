"""Which row contains which, by the loader's rules."""

import numpy as np

from viewer.geometry.arrays import Bools, Ints
from viewer.rows.placements import NO_PARENT


def link_by_id(objid: Ints, container: Ints) -> tuple[Ints, Bools]:
    """Each row's parent, and whether it is dropped. A container must be an earlier row of the same file."""
    parent = np.full(len(objid), NO_PARENT, np.int64)
    dropped = np.zeros(len(objid), bool)
    seen: set[int] = set()
    loaded: dict[int, int] = {}
    waiting: list[int] = []
    for row, (own, above) in enumerate(zip(objid.tolist(), container.tolist(), strict=True) if container.any() else ()):
        if above and above not in loaded:
            dropped[row] = True
            if above in seen:
                waiting.append(row)
        else:
            if above:
                parent[row] = loaded[above]
            loaded.setdefault(own, row)
        seen.add(own)
    # A dropped row's id still counts as seen, so its contents go to a later, valid row of that id.
    for row in waiting:
        if (above := int(container[row])) in loaded:
            parent[row], dropped[row] = loaded[above], False
            loaded.setdefault(int(objid[row]), row)
    return parent, dropped


def link_by_order(is_cell: Bools, cell_index: Ints, is_building: Bools | None = None) -> tuple[Ints, Bools]:
    """The same for the older tables with no ids: a cell is in the last building, an object in the last cell.

    Where buildings are not marked, one is the last outdoor row before a cell.
    """
    rows = np.arange(len(is_cell))
    indoors = is_cell | (cell_index > 0)

    def last(marked: Bools) -> Ints:
        return np.maximum.accumulate(np.where(marked, rows, NO_PARENT))

    if is_building is None:
        is_building = ~indoors & np.append(is_cell[1:], False)
    parent = np.where(is_cell, last(is_building & ~indoors), np.where(indoors, last(is_cell), NO_PARENT))
    return parent, indoors & (parent == NO_PARENT)
