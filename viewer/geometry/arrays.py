"""Array types, and the coercions that the rest of geometry relies on."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger]
Bools = NDArray[np.bool_]

# Long columns are worked through in blocks this size, so that temporaries stay in the processor's cache.
BLOCK_ROWS = 8192


def blocks(start: int, stop: int, size: int = BLOCK_ROWS) -> Iterator[slice]:
    """Slices of at most `size` rows that cover a range."""
    return (slice(first, min(first + size, stop)) for first in range(start, stop, size))


def with_rows(column: Floats, rows: Ints, values: ArrayLike) -> Floats:
    """A column with new values in some rows. If they are the old ones it is not copied, which for a million is slow."""
    if (column[rows] == values).all():
        return column
    changed = column.copy("K")
    changed[rows] = values
    return changed


def frozen(values: ArrayLike) -> Floats:
    """A read-only float64 copy."""
    array = np.array(values, dtype=np.float64)
    array.setflags(write=False)
    return array


def triples(values: ArrayLike) -> Floats:
    """One vector or an array of them, with a missing third number taken as 0."""
    array = np.asarray(values, dtype=np.float64)
    if array.shape[-1:] == (3,):
        return array
    if array.shape[-1:] != (2,):
        raise ValueError(f"expected 2 or 3 numbers a vector, got an array of shape {array.shape}")
    padded = np.zeros((*array.shape[:-1], 3))
    padded[..., :2] = array
    return padded


def unit(vectors: ArrayLike) -> Floats:
    """Vectors scaled to length 1. A zero vector stays zero."""
    array = np.asarray(vectors, dtype=np.float64)
    length = np.sqrt(np.vecdot(array, array))[..., None]
    return np.asarray(array / np.where(length > 0, length, 1.0))


IDENTITY = frozen(np.eye(3))
ORIGIN = frozen((0, 0, 0))
EAST, NORTH, UP = IDENTITY


def affine(linear: ArrayLike = IDENTITY, offset: ArrayLike = ORIGIN) -> Floats:
    """The 4x4 matrix that applies a 3x3 one and then a shift."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = linear, offset
    return matrix
