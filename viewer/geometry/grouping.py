"""Rows that have something in common."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.geometry.arrays import Ints


def repeats(rows: Ints, *keys: NDArray[Any]) -> list[Ints]:
    """Sets of two or more rows that agree in every key, each in the order given. A key has a value for each row.

    Put the most varied key last: sorting it alone, which is quick, rules out the rows that do not repeat it.
    """
    ordered = np.sort(keys[-1])
    candidates = np.flatnonzero(np.isin(keys[-1], ordered[1:][ordered[1:] == ordered[:-1]]))
    order = candidates[np.lexsort([key[candidates] for key in reversed(keys)])]
    differs = np.any([key[order][1:] != key[order][:-1] for key in keys], axis=0)
    edges = np.flatnonzero(np.concatenate([[True], differs, [True]]))
    return [rows[order[edges[index] : edges[index + 1]]] for index in np.flatnonzero(np.diff(edges) > 1)]
