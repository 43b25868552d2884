"""The game's world, its fixed-point positions, and its heading."""

import math

from viewer.files.errors import InputError
from viewer.files.pasted import read_keys, read_number
from viewer.games.coordinates import Coordinates
from viewer.geometry.arrays import IDENTITY
from viewer.geometry.euler import EulerFields
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.headings import HeadingScale
from viewer.geometry.transform import Transform

RAW_PER_METRE = 65536
CAR = "lfs.car"

ANGLES = EulerFields("ZXY", ("heading", "pitch", "roll"), ("+z", "+x", "+y"))
WORLD = Frame("lfs.world", Transform("lfs.world", COMPASS), "world", euler=ANGLES)
RAW = Frame("lfs.raw", Transform("lfs.raw", WORLD.name, RAW_PER_METRE * IDENTITY), "raw", unit="1/65536 m", decimals=0)
HEADING = HeadingScale(
    "lfs.heading", "heading", 0, clockwise=False, per_turn=math.tau, unit="radians", signed=True, decimals=4
)
INSIM_WORD = HeadingScale("lfs.word", "InSim word", 0, clockwise=False, per_turn=65536, unit="65536ths", whole=True)
LAYOUT_BYTE = HeadingScale("lfs.byte", "layout byte", 180, clockwise=False, per_turn=256, unit="256ths", whole=True)


def _spelt_frame(name: str) -> Frame | None:
    """A car's frame, from the metres and radians of its packet."""
    base, _, keys = name.partition(":")
    if base != CAR:
        return None
    if not keys:
        raise InputError(
            f"give the car's angles in radians, and any of x, y, z, as in {CAR}:heading=0.7,pitch=0,roll=0"
        )
    given = {key: read_number(value) for key, value in read_keys(keys, (*ANGLES.names, *WORLD.axes)).items()}
    angles_deg = [math.degrees(given.get(key, 0)) for key in ANGLES.names]
    return WORLD.child(name, "car", [given.get(axis, 0) for axis in WORLD.axes], ANGLES.matrix(angles_deg))


COORDINATES = Coordinates(
    "lfs", "Live for Speed", (WORLD, RAW), WORLD.name, HEADING, _spelt_frame, rotation_form="euler"
)
