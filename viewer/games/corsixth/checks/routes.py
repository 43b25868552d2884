"""Where people can walk when a game starts, which is when player p owns parcel p and no other is bought."""

from collections import deque

import numpy as np

from viewer.games.corsixth.formats.map_file import TileFlag, TileMap, open_sides
from viewer.games.corsixth.frames import MAP_TILES
from viewer.geometry.arrays import Bools, Floats

BORDER: Bools = np.pad(np.zeros((MAP_TILES - 2, MAP_TILES - 2), dtype=bool), 1, constant_values=True)

_INDEX_STEPS = (-MAP_TILES, 1, MAP_TILES, -1)


class Routes:
    def __init__(self, tiles: TileMap) -> None:
        # Land for sale is impassable grass, and dividers part the indoor tiles of different owners.
        self.for_sale: Bools = tiles.parcel > tiles.players
        self.passable = tiles.has(TileFlag.PASSABLE) & ~self.for_sale
        self.hospital = tiles.has(TileFlag.HOSPITAL) & ~self.for_sale
        divided_north, divided_west = (
            self.hospital & np.roll(self.hospital, 1, axis) & (tiles.parcel != np.roll(tiles.parcel, 1, axis))
            for axis in (0, 1)
        )
        walled_north = divided_north | ((tiles.north != 0) & ~self.for_sale)
        walled_west = divided_west | ((tiles.west != 0) & ~self.for_sale)
        self._open_sides = open_sides(walled_north, walled_west).reshape(4, -1).T.tolist()

    def steps_to(self, goals: Bools) -> Floats:
        """The length of the shortest walk from each tile to a goal; infinite where there is none."""
        passable = self.passable.ravel().tolist()
        steps = np.where(goals, 0.0, np.inf).ravel().tolist()
        waiting = deque(np.flatnonzero(goals).tolist())
        while waiting:
            index = waiting.popleft()
            for is_open, step in zip(self._open_sides[index], _INDEX_STEPS, strict=True):
                if is_open and passable[index + step] and steps[index + step] == np.inf:
                    steps[index + step] = steps[index] + 1
                    waiting.append(index + step)
        return np.reshape(steps, goals.shape)
