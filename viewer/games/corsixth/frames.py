"""The engine's fixed frames. The world is flat, so each shows two numbers and carries height unchanged."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError
from viewer.files.pasted import read_keys, read_number
from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, IDENTITY, NORTH, UP
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.lossy import FLOOR, clamp
from viewer.geometry.transform import Transform

MAP_TILES = 128
WINDOW = "corsixth.window"
LARGEST_ZOOM = 100
CLAMP = clamp(1, MAP_TILES)
LUA_TILE = CLAMP.then(FLOOR)

_XY = ("x", "y")

CPP = Frame(
    "corsixth.cpp",
    Transform("corsixth.cpp", COMPASS, (EAST, -NORTH, UP)),
    "C++ world",
    _XY,
    "tile",
    whole=clamp(0, MAP_TILES - 1).then(FLOOR),
)
LUA = Frame(
    "corsixth.lua", Transform("corsixth.lua", CPP.name, offset=(1, 1)), "Lua world", _XY, "tile", whole=LUA_TILE
)
SCREEN = Frame(
    "corsixth.screen",
    Transform("corsixth.screen", CPP.name, ((32, -32, 0), (16, 16, 0), (0, 0, 1))),
    "screen",
    _XY,
    "px",
    decimals=1,
)


def window_frame(offset_px: ArrayLike, zoom: float, name: str = WINDOW) -> Frame:
    """The frame of the game's window, whose top left is at this absolute screen pixel."""
    link = Transform(name, SCREEN.name, zoom * IDENTITY, -zoom * np.asarray(offset_px))
    return replace(SCREEN, name=name, link=link, label="window")


def _spelt_frame(name: str) -> Frame | None:
    base, _, keys = name.partition(":")
    if base != WINDOW:
        return None
    if not keys:
        raise InputError(f"give the window's scroll offset and zoom, as in {WINDOW}:x=-320,y=1200,zoom=2")
    given = {key: read_number(value) for key, value in read_keys(keys, ("x", "y", "zoom")).items()}
    if not 1 / LARGEST_ZOOM <= (zoom := given.get("zoom", 1)) <= LARGEST_ZOOM:
        raise InputError(f"the window's zoom is from {1 / LARGEST_ZOOM} to {LARGEST_ZOOM}")
    return window_frame((given.get("x", 0), given.get("y", 0)), zoom, name)


COORDINATES = Coordinates("corsixth", "CorsixTH", (CPP, LUA, SCREEN), LUA.name, spelt_frame=_spelt_frame)
