"""Things on a picture that can be dragged."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from viewer.geometry.arrays import Floats


@dataclass(frozen=True)
class Handle:
    """A grip at a point in `compass`. Whoever offers it also draws it.

    `drag` gets where the point now is, moved within the plane of the view. `covers` makes it an area instead: it is
    asked about the point under the cursor.
    """

    point: ArrayLike
    drag: Callable[[Floats], object]
    radius_px: float = 9
    covers: Callable[[Floats], bool] | None = None
