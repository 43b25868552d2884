"""Several rows taken as one body."""

import numpy as np

from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.placements import NO_PARENT, Placements
from viewer.rows.selection import Selection
from viewer.rows.table import RowTable


def middle(placements: Placements, rows: Ints) -> Floats:
    """The mean of their positions, which a turn about it leaves where it is."""
    return np.asarray(placements.position[placements.outermost(rows)].mean(axis=0))


def as_selection(placements: Placements, rows: Ints) -> Selection:
    """The rows, with the one nearest their middle current."""
    placed = rows[np.isfinite(placements.position[rows]).all(axis=1)]
    if len(placed):
        current = placed[np.linalg.norm(placements.position[placed] - middle(placements, placed), axis=1).argmin()]
        rows = np.append(rows[rows != current], current)
    return Selection(tuple(rows.tolist()))


def caught(table: RowTable, inside: Bools) -> Ints:
    """What a rubber band means by the rows inside it.

    A container stands for its contents if they are all inside. Otherwise the band was drawn within it, and leaves it.
    """
    placements = table.placements
    taken = inside & ~np.array([kind.is_far for kind in table.kinds])[table.kind]
    missed = np.flatnonzero(table.shown & ~taken & (placements.parent != NO_PARENT) & placements.placed)
    taken &= ~placements.with_containers(missed)
    return placements.outermost(np.flatnonzero(taken))
