"""The .map file, decoded as the engine loads it. Every array is indexed [y, x] by C++ tile."""

from enum import IntFlag
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.corsixth.formats.blocks import BLOCK_OF_CODE, DIVIDER_CODES, POND_PLANTS, POND_UNDER_PLANTS
from viewer.games.corsixth.frames import MAP_TILES
from viewer.geometry.arrays import Bools

Bytes = NDArray[np.uint8]

MOST_PLAYERS = 4
#: How a packed file starts.
RNC = b"RNC"
LEFT_DOOR, RIGHT_DOOR = 58, 59

RECORD = np.dtype(
    [(name, "u1") for name in ("object_flags", "object", "floor", "north", "west", "forbids", "unused", "setting")]
)
LAYOUT = np.dtype(
    [
        ("players", "u1"),
        ("header", "V33"),
        ("records", RECORD, (MAP_TILES, MAP_TILES)),
        ("parcels", "<u2", (MAP_TILES, MAP_TILES)),
        ("gap", "V2"),
        ("cameras", "<u2", MOST_PLAYERS),
        ("heliports", "<u2", MOST_PLAYERS),
        ("tail", "V56"),
    ]
)
_RECORDS_AT = 34
_PARCELS_AT = _RECORDS_AT + RECORD.itemsize * MAP_TILES**2
_FORBIDS_WALKING, _FORBIDS_BUILDING, _FORBIDS_NORTH_SIDE = 1, 2, 4
OUTDOORS = 16


class TileFlag(IntFlag):
    """The bits of the engine's flag word that a map decides."""

    PASSABLE = 1 << 0
    TRAVEL_NORTH = 1 << 1
    TRAVEL_EAST = 1 << 2
    TRAVEL_SOUTH = 1 << 3
    TRAVEL_WEST = 1 << 4
    HOSPITAL = 1 << 5
    BUILDABLE = 1 << 6
    BUILDABLE_NORTH = 1 << 17
    BUILDABLE_EAST = 1 << 18
    BUILDABLE_SOUTH = 1 << 19
    BUILDABLE_WEST = 1 << 20


TRAVEL = (TileFlag.TRAVEL_NORTH, TileFlag.TRAVEL_EAST, TileFlag.TRAVEL_SOUTH, TileFlag.TRAVEL_WEST)
BUILDABLE_SIDES = (TileFlag.BUILDABLE_NORTH, TileFlag.BUILDABLE_EAST, TileFlag.BUILDABLE_SOUTH, TileFlag.BUILDABLE_WEST)


class TileMap:
    """A map's tiles. `floor`, `north` and `west` hold blocks; `cameras` and `heliports` a tile index a player."""

    def __init__(self, data: bytes, path: Path) -> None:
        _refuse_unless_map(data, path)
        stored = np.frombuffer(data, LAYOUT, count=1)[0]
        self.extra_bytes = len(data) - LAYOUT.itemsize
        self.stored_players = int(stored["players"])
        self.players = min(max(self.stored_players, 1), MOST_PLAYERS)
        self.cameras: list[int] = stored["cameras"][: self.players].tolist()
        self.heliports: list[int] = stored["heliports"][: self.players].tolist()
        self.records: NDArray[np.void] = stored["records"]
        self.parcel: NDArray[np.uint16] = stored["parcels"]
        self.object: Bytes = self.records["object"]
        self.faces_west: Bools = self.records["object_flags"] % 2 == 1
        walled_north, walled_west = (~np.isin(self.records[side], (0, *DIVIDER_CODES)) for side in ("north", "west"))
        self.floor: Bytes = BLOCK_OF_CODE[self.records["floor"]]
        self.north: Bytes = BLOCK_OF_CODE[self.records["north"]] * walled_north
        self.west: Bytes = BLOCK_OF_CODE[self.records["west"]] * walled_west
        lifted = (self.north == 0) & np.isin(self.floor, POND_PLANTS)
        self.north[lifted], self.floor[lifted] = self.floor[lifted], POND_UNDER_PLANTS
        self.flags = self._flag_words(open_sides(walled_north, walled_west))

    @staticmethod
    def of(file: TextFile) -> "TileMap":
        return TileMap(file.encoded(), file.path)

    @staticmethod
    @cache
    def blank() -> "TileMap":
        return TileMap(bytes(LAYOUT.itemsize), Path())

    def has(self, flag: TileFlag) -> Bools:
        return np.asarray(self.flags & flag.value != 0)

    def _flag_words(self, travel: Bools) -> NDArray[np.uint32]:
        forbids = self.records["forbids"]
        passable = forbids & _FORBIDS_WALKING == 0
        hospital = passable & (self.records["setting"] & OUTDOORS == 0)
        masks = {
            TileFlag.PASSABLE: passable,
            TileFlag.HOSPITAL: hospital,
            TileFlag.BUILDABLE: hospital & (forbids & _FORBIDS_BUILDING == 0),
            **dict(zip(TRAVEL, travel, strict=True)),
        }
        for side, flag in enumerate(BUILDABLE_SIDES):
            masks[flag] = hospital & ((forbids & (_FORBIDS_NORTH_SIDE << side) == 0) | (self.object == 0))
        return np.asarray(sum(mask * flag.value for flag, mask in masks.items()), dtype=np.uint32)


def open_sides(walled_north: Bools, walled_west: Bools) -> Bools:
    """Whether each tile can be left to the north, east, south and west. A tile stores only two of its edges."""
    north, east, south, west = sides = np.zeros((4, MAP_TILES, MAP_TILES), dtype=bool)
    north[1:] = south[:-1] = ~walled_north[1:]
    west[:, 1:] = east[:, :-1] = ~walled_west[:, 1:]
    return sides


def record_offset(index: int) -> int:
    return _RECORDS_AT + RECORD.itemsize * index


def parcel_offset(index: int) -> int:
    return _PARCELS_AT + 2 * index


def _refuse_unless_map(data: bytes, path: Path) -> None:
    if data.startswith(RNC):
        raise InputError(
            "this file is RNC-compressed, and Coordscope reads only plain maps. "
            "Unpack it, or save it again from the game's map editor",
            path,
        )
    # The format has no signature. Objects are rare in a map, while text and most other data would put one everywhere.
    objects = data[_RECORDS_AT + 1 : _PARCELS_AT : RECORD.itemsize]
    crowded = len(objects) - objects.count(0) > len(objects) / 4
    if crowded or (len(data) != LAYOUT.itemsize and data[0] > MOST_PLAYERS):
        raise InputError("this is not a CorsixTH map: its bytes are not a player count and tile records", path)
    if len(data) < LAYOUT.itemsize:
        raise InputError(f"this map is cut short: it has {len(data):,} of {LAYOUT.itemsize:,} bytes", path)
