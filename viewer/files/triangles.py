"""What every reader of a triangle surface refuses."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats
from viewer.geometry.triangle_surface import MAX_COORDINATE, MAX_STACKED, MAX_TRIANGLES, TriangleSurface


def check_triangle_count(count: int, file: Path) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"{count:,} triangles is over the limit of {MAX_TRIANGLES:,}", file)


def check_stacking(surface: TriangleSurface, file: Path) -> None:
    if surface.is_overstacked:
        raise InputError(f"the ground is corrupt: more than {MAX_STACKED:,} triangles lie over one spot", file)


def checked_corners(corners: NDArray[np.float32], file: Path) -> Floats:
    """A file's own numbers, widened, once they are known to be places."""
    with np.errstate(invalid="ignore"):  # Widening a signalling NaN warns.
        wide = corners.astype(np.float64)
    if (is_wild := ~(np.abs(wide) <= MAX_COORDINATE)).any():
        cause = f"a corner has the coordinate {wide[is_wild][0]:g}, which is not within {MAX_COORDINATE:,.0f} of 0"
        raise InputError(f"the file is corrupt: {cause}", file)
    return wide
