"""The server's axes, the client add-ons' order of them, and the rotation byte."""

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import EAST, NORTH, UP
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.headings import HeadingScale
from viewer.geometry.transform import Transform

WORLD = Frame("topaz.world", Transform("topaz.world", COMPASS, (EAST, -UP, NORTH)), "server", unit="yalm")
COMPASS_FROM_WORLD = WORLD.link.inverse()
ADDON = Frame(
    "topaz.addon",
    Transform("topaz.addon", WORLD.name, ((1, 0, 0), (0, 0, 1), (0, 1, 0))),
    "add-on",
    unit="yalm",
)
ROTATION = HeadingScale("topaz.rotation", "rotation", 90, clockwise=True, per_turn=256, unit="256ths", whole=True)

COORDINATES = Coordinates("Topaz", (WORLD, ADDON), WORLD.name, ROTATION)
