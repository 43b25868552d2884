"""From a pixel to a tile, in the engine's order of operations.

A composed matrix gives the same numbers but for the last bit, and on a tile's edge that bit chooses the tile.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.corsixth.frames import CLAMP, LUA_TILE, MAP_TILES
from viewer.geometry.arrays import Floats
from viewer.geometry.lossy import FLOOR, LossyStep

CPP_TILE = LossyStep(f"{LUA_TILE.name}, less 1", LUA_TILE.loses, lambda lua: LUA_TILE(lua) - 1)
TILE_INDEX = LossyStep(
    f"{MAP_TILES} × y + x of the C++ tile", CPP_TILE.loses, lambda lua: CPP_TILE(lua) @ [[1], [MAP_TILES]]
)

# Coarser than the noise of a trip through `compass` and a view, and far finer than anything that is shown.
_SETTLED_DECIMALS = 9


def lua_from_screen(screen: ArrayLike) -> Floats:
    """`Map:ScreenToWorld` before its clamp."""
    x, y = np.asarray(screen, dtype=np.float64)
    down, across = y / 32 + 1, x / 64
    return np.array([down + across, down - across])


def cpp_from_screen_in_integers(screen: ArrayLike) -> Floats:
    """The C++ `screen_to_world` given integers: each quotient is cut towards zero, which can name the wrong tile."""
    across, down = np.trunc(np.trunc(np.asarray(screen, dtype=np.float64)) / (64, 32))
    return np.array([down + across, down - across])


def settled(point: Floats) -> Floats:
    """A point's two ground numbers, without the noise that would tip 52 over to 51.99999999999999."""
    return np.round(point[:2], _SETTLED_DECIMALS)


def cpp_tile_of(index: int) -> tuple[int, int]:
    """The C++ tile of an index. The engine makes no range check, so y may be off the map."""
    return index % MAP_TILES, index // MAP_TILES


@dataclass(frozen=True, eq=False)
class TilePick:
    """What a point picks. `lua` is the Lua world position as the engine computes it, before the clamp.

    `tipped` says that the engine's own rounding gave a point on an edge to the tile that does not own the edge.
    """

    lua: Floats
    tipped: bool = False

    @property
    def is_clamped(self) -> bool:
        return bool((CLAMP(self.lua) != self.lua).any())

    @property
    def is_on_map(self) -> bool:
        return bool((FLOOR(self.lua) == LUA_TILE(self.lua)).all())

    @property
    def index(self) -> int:
        return int(TILE_INDEX(self.lua)[0])
