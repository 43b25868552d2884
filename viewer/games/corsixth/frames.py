"""The engine's fixed frames. The world is flat, so each shows two numbers and carries height unchanged."""

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, NORTH, UP
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.transform import Transform

MAP_TILES = 128

_XY = ("x", "y")

CPP = Frame("corsixth.cpp", Transform("corsixth.cpp", COMPASS, (EAST, -NORTH, UP)), "C++ world", _XY, "tile")
LUA = Frame("corsixth.lua", Transform("corsixth.lua", CPP.name, offset=(1, 1)), "Lua world", _XY, "tile")
SCREEN = Frame(
    "corsixth.screen",
    Transform("corsixth.screen", CPP.name, ((32, -32, 0), (16, 16, 0), (0, 0, 1))),
    "screen",
    _XY,
    "px",
    decimals=1,
)

COORDINATES = Coordinates("corsixth", "CorsixTH", (CPP, LUA, SCREEN), LUA.name)
