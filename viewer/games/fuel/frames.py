"""The three conventions that a FUEL model passes through."""

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, NORTH, UP
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.transform import Transform

BLENDER = Frame("blender", Transform("blender", COMPASS), "Blender")
FUEL = Frame("fuel", Transform("fuel", COMPASS, (EAST, UP, -NORTH)), "FUEL")
D3D9 = Frame("d3d9", Transform("d3d9", COMPASS, (EAST, UP, NORTH)), "Direct3D 9")

COORDINATES = Coordinates((BLENDER, FUEL, D3D9), FUEL.name)
