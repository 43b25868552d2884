"""What a map writes along a script's path: which way it is walked, whose it is, and where it waits."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from viewer.games.topaz.formats.lua.forms import PointList
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import trimmed

_ARROW_EVERY_PX = 60
# Short of the middle, so that the heads of a way out and back do not cross.
_ARROW_AT = 0.4
_BARBS_PX = np.array([-7 + 4j, -7 - 4j])


def arrowheads(ends: Floats) -> tuple[Floats, Floats]:
    """The tips and the barbs' ends along (n, 2, 2) segments in pixels. Short segments share one between them."""
    starts, steps = ends[:, 0] @ (1, 1j), (ends[:, 1] - ends[:, 0]) @ (1, 1j)
    passed = (np.cumsum(np.abs(steps)) + _ARROW_EVERY_PX / 2) // _ARROW_EVERY_PX
    marked = np.diff(passed, prepend=0) > 0
    tips = np.repeat(starts[marked] + _ARROW_AT * steps[marked], 2)
    barbs = tips + np.outer(steps[marked] / np.abs(steps[marked]), _BARBS_PX).ravel()
    return np.column_stack([tips.real, tips.imag]), np.column_stack([barbs.real, barbs.imag])


def waits(path: PointList) -> Iterator[tuple[tuple[float, ...], str]]:
    """Each place where a path stands still, and for how long. Nodes that only turn and wait add up."""
    for position, nodes in groupby(path.points, lambda node: tuple(node.position)):
        if total := sum(node.wait.value for node in nodes if node.wait):
            yield position, seconds(total)


def seconds(milliseconds: float) -> str:
    return f"{trimmed(milliseconds / 1000)} s"
