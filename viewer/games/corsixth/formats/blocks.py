"""Blocks are the engine's numbers for floor and wall pictures. A file holds codes, which a table turns into blocks."""

from enum import IntEnum

import numpy as np


class BlockKind(IntEnum):
    OTHER = 0
    GRASS = 1
    PAVING = 2
    BORDER = 3
    INDOOR_FLOOR = 4
    ROAD = 5
    POND = 6
    HEDGE = 7
    PLANT = 8
    SLAB = 9
    LAMP_POST = 10
    WALL = 11

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


DIVIDER_CODES = (140, 141)
POND_PLANTS = (71, 72, 73)
POND_UNDER_PLANTS = 69
HELIPAD_GROUND, HELIPAD_LETTER = 5, 4

# (first code, last code, block of the first code)
_CODE_RUNS = (
    (0, 79, 1), (80, 127, 82), (128, 129, 132), (130, 131, 136), (132, 133, 140), (140, 141, 142), (146, 147, 142),
    (148, 149, 213), (150, 150, 156), (151, 159, 204), (160, 160, 179), (161, 171, 175), (172, 172, 179),
    (173, 174, 179), (175, 175, 180), (176, 193, 186), (195, 196, 130), (197, 198, 134), (199, 200, 138),
    (201, 210, 146), (212, 219, 157), (220, 230, 215),
)  # fmt: skip
# As the map editor's palette groups them.
_BLOCKS_OF_KIND = {
    BlockKind.GRASS: (1, 2, 3, 64),
    BlockKind.PAVING: (4, 5, 15),
    BlockKind.BORDER: (*range(6, 15), 61, 62, 63),
    BlockKind.INDOOR_FLOOR: (*range(16, 24), 66, 70, 76),
    BlockKind.ROAD: range(41, 59),
    BlockKind.POND: (59, 60, 65, 68, 69, *POND_PLANTS, *range(77, 81)),
    BlockKind.WALL: range(82, 165),
    BlockKind.HEDGE: range(176, 192),
    BlockKind.PLANT: range(192, 205),
    BlockKind.SLAB: range(205, 209),
    BlockKind.LAMP_POST: (209, 210),
}

BLOCK_OF_CODE = np.zeros(256, np.uint8)
for _first, _last, _block in _CODE_RUNS:
    BLOCK_OF_CODE[_first : _last + 1] = range(_block, _block + _last - _first + 1)

KIND_OF_BLOCK = np.zeros(256, np.uint8)
for _kind, _blocks in _BLOCKS_OF_KIND.items():
    KIND_OF_BLOCK[list(_blocks)] = _kind
