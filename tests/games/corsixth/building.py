"""Writes .map files byte by byte, apart from the reader. Run as a module, it writes the bundled example."""

import struct
from pathlib import Path

import numpy as np

EXAMPLE = Path(__file__).resolve().parents[3] / "resources" / "examples" / "corsixth" / "larkfield.map"

# Codes as a file holds them.
GRASS, PALE_PAVING, PAVING, INDOORS, ROAD, POND, HEDGE, TREE = 0, 3, 4, 16, 40, 68, 162, 184
NORTH_WALL, WEST_WALL = 112, 113
LEFT, RIGHT = 58, 59


class Plan:
    """Impassable grass to build on. Tiles are C++ tiles, and a rectangle includes both its corners."""

    def __init__(self):
        self.records = np.zeros((128, 128, 8), np.uint8)
        self.records[..., 5], self.records[..., 7] = 63, 16
        self.parcels = np.zeros((128, 128), "<u2")
        self.players, self.cameras, self.heliports = 1, [0] * 4, [0] * 4

    def lay(self, floor, x1, y1, x2, y2):
        area = self.records[y1 : y2 + 1, x1 : x2 + 1]
        area[..., 2] = floor
        area[..., 5] = {INDOORS: 0, PAVING: 62, PALE_PAVING: 62}.get(floor, 63)
        area[..., 7] = 0 if floor == INDOORS else 16

    def build(self, parcel, x1, y1, x2, y2):
        self.lay(INDOORS, x1, y1, x2, y2)
        self.parcels[y1 : y2 + 1, x1 : x2 + 1] = parcel
        self.records[[y1, y2 + 1], x1 : x2 + 1, 3] = NORTH_WALL
        self.records[y1 : y2 + 1, [x1, x2 + 1], 4] = WEST_WALL

    def half_door(self, half, x, y, *, west=False):
        self.records[y, x, :2] = west, half
        self.records[y, x, 4 if west else 3] = 0

    def door(self, x, y, *, west=False):
        self.half_door(LEFT, x, y, west=west)
        self.half_door(RIGHT, x + (not west), y + west, west=west)

    def to_bytes(self):
        places = struct.pack("<H8H", 3, *self.cameras, *self.heliports)
        return bytes([self.players]) + bytes(33) + self.records.tobytes() + self.parcels.tobytes() + places + bytes(56)

    def save(self, path):
        path.write_bytes(self.to_bytes())
        return path


def sound_plan():
    """A hospital near the origin, so that one picture holds both."""
    plan = Plan()
    plan.lay(ROAD, 0, 22, 127, 23)
    plan.lay(PAVING, 0, 21, 127, 21)
    plan.lay(PAVING, 10, 17, 11, 20)
    plan.lay(PAVING, 17, 13, 21, 14)
    plan.lay(PAVING, 20, 11, 21, 20)
    plan.build(1, 6, 7, 16, 16)
    plan.build(2, 19, 3, 25, 10)
    plan.records[11, 6:11, 3] = NORTH_WALL
    plan.records[7:10, 11, 4] = WEST_WALL
    plan.door(10, 17)
    plan.door(17, 13, west=True)
    plan.door(20, 11)
    plan.lay(PAVING, 22, 14, 26, 18)
    for x1, y1, x2, y2 in ((23, 15, 23, 17), (25, 15, 25, 17), (24, 16, 24, 16)):
        plan.lay(PALE_PAVING, x1, y1, x2, y2)
    plan.lay(POND, 9, 2, 13, 4)
    plan.lay(POND, 10, 1, 12, 1)
    plan.lay(HEDGE, 3, 19, 8, 19)
    plan.lay(HEDGE, 13, 19, 18, 19)
    for x, y in ((2, 5), (3, 9), (2, 13), (3, 16), (6, 2), (16, 2), (28, 8), (29, 13), (8, 26), (14, 27), (21, 26)):
        plan.lay(TREE, x, y, x, y)
    plan.cameras[0], plan.heliports[0] = 13 * 128 + 13, 16 * 128 + 24
    return plan


def example_plan():
    """With two faults to find: half a door, and paving that is flagged as hospital."""
    plan = sound_plan()
    plan.half_door(RIGHT, 26, 6, west=True)
    plan.records[13:15, 17, 7] = 0
    plan.parcels[13:15, 17] = 1
    return plan


if __name__ == "__main__":
    example_plan().save(EXAMPLE)
