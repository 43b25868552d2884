"""The game's world, its fixed-point positions, and its heading."""

import math

from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import IDENTITY
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.headings import HeadingScale
from viewer.geometry.transform import Transform

RAW_PER_METRE = 65536
CAR = "lfs.car"

WORLD = Frame("lfs.world", Transform("lfs.world", COMPASS), "world")
RAW = Frame("lfs.raw", Transform("lfs.raw", WORLD.name, RAW_PER_METRE * IDENTITY), "raw", unit="1/65536 m", decimals=0)
HEADING = HeadingScale(
    "lfs.heading", "heading", 0, clockwise=False, per_turn=math.tau, unit="radians", signed=True, decimals=4
)
INSIM_WORD = HeadingScale("lfs.word", "InSim word", 0, clockwise=False, per_turn=65536, unit="65536ths", whole=True)
LAYOUT_BYTE = HeadingScale("lfs.byte", "layout byte", 180, clockwise=False, per_turn=256, unit="256ths", whole=True)

COORDINATES = Coordinates("lfs", "Live for Speed", (WORLD, RAW), WORLD.name, HEADING, rotation_form="euler")
