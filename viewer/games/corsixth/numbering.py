"""The ways to number the grid: positions belong to its corners, and tiles to its diamonds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from viewer.games.corsixth.frames import CPP, LUA, MAP_TILES, SCREEN
from viewer.games.corsixth.game_window import WINDOW
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import FrameTree
from viewer.geometry.numbers import joined


@dataclass(frozen=True)
class Numbering:
    """With no `frame` it is the tile index."""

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
        return (joined(numbers, 1) for numbers in tree.transform(self.frame, CPP.name).points(cpp)[:, :2].tolist())


CPP_WORLD = Numbering("C++ world", CPP.name)
CPP_TILES = Numbering("C++ tile", CPP.name, of_tiles=True)
LUA_WORLD = Numbering("Lua world", LUA.name)
LUA_TILES = Numbering("Lua tile", LUA.name, of_tiles=True)
ABSOLUTE_SCREEN = Numbering("absolute screen", SCREEN.name)
RELATIVE_SCREEN = Numbering("window (relative screen)", WINDOW)
INDEX = Numbering("tile index", None, of_tiles=True)
NUMBERINGS = (CPP_WORLD, CPP_TILES, LUA_WORLD, LUA_TILES, ABSOLUTE_SCREEN, RELATIVE_SCREEN, INDEX)
