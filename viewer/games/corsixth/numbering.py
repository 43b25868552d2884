"""The ways to number the grid: positions belong to its corners, and tiles to its diamonds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap

import numpy as np

from viewer.games.corsixth.frames import CPP, LUA, MAP_TILES, SCREEN, WINDOW
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import FrameTree
from viewer.geometry.numbers import joined
from viewer.geometry.transform import Transform

_LABEL_AREA_PX = 1900
_MOST_LABELS = 110


@dataclass(frozen=True)
class Numbering:
    """One way to number the grid. With no `frame` it is the tile index."""

    label: str
    frame: str | None
    of_tiles: bool = False

    def lattice(self, lowest_cpp: Floats, highest_cpp: Floats, step: int) -> Floats:
        """Every `step`th corner or tile of the map within these bounds, in C++ numbers."""
        first = np.ceil(np.clip(lowest_cpp[:2] - 1, 0, None) / step) * step
        last = np.clip(highest_cpp[:2], None, MAP_TILES - self.of_tiles)
        xs, ys = (np.arange(start, max(start, end + 1e-9), step) for start, end in zip(first, last, strict=True))
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    def anchors(self, cpp: Floats) -> Floats:
        """Where the labels of these corners or tiles go, in C++ world."""
        return cpp + 0.5 * self.of_tiles

    def texts(self, tree: FrameTree, cpp: Floats) -> Iterator[str]:
        if self.frame is None:
            return (f"{index:.0f}" for index in cpp @ (1, MAP_TILES))
        return starmap(_pair_text, tree.transform(self.frame, CPP.name).points(cpp)[:, :2].tolist())


def label_step(pixels_from_cpp: Transform, view_area_px: float) -> int:
    """How many tiles apart labels stand: the least power of two that leaves them room, and keeps them few."""
    tile_area_px = abs(np.linalg.det(pixels_from_cpp.linear[:2, :2]))
    wanted_px = max(_LABEL_AREA_PX, view_area_px / _MOST_LABELS)
    return int(2 ** max(0, np.ceil(np.log2(wanted_px / tile_area_px) / 2)))


@lru_cache(maxsize=1024)
def _pair_text(x: float, y: float) -> str:
    """A label's text. The same ones recur in every frame of a pan."""
    return joined((x, y), 1)


CPP_WORLD = Numbering("C++ world", CPP.name)
CPP_TILES = Numbering("C++ tile", CPP.name, of_tiles=True)
LUA_WORLD = Numbering("Lua world", LUA.name)
LUA_TILES = Numbering("Lua tile", LUA.name, of_tiles=True)
ABSOLUTE_SCREEN = Numbering("absolute screen", SCREEN.name)
RELATIVE_SCREEN = Numbering("window (relative screen)", WINDOW)
INDEX = Numbering("tile index", None, of_tiles=True)
NUMBERINGS = (CPP_WORLD, CPP_TILES, LUA_WORLD, LUA_TILES, ABSOLUTE_SCREEN, RELATIVE_SCREEN, INDEX)
