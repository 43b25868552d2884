"""An open map, with its cameras, heliports and doors as placements."""

from functools import cached_property
from pathlib import Path

import numpy as np

from viewer.files.disk import read_bytes
from viewer.games.corsixth.checks import problems_of
from viewer.games.corsixth.frames import LUA
from viewer.games.corsixth.level_file import map_named_by
from viewer.games.corsixth.locating import is_level
from viewer.games.corsixth.map_file import LEFT_DOOR, RIGHT_DOOR, Flag, TileMap
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.tiles import centres_in_compass, tiles_where
from viewer.geometry.arrays import IDENTITY, UP, Floats
from viewer.geometry.rotation import turn_about
from viewer.rows.document import Document
from viewer.rows.placements import Placements, TextColumn
from viewer.rows.problems import worst_first

_MOST_NAMED_PARCELS = 64
_NEAR_ORIGIN_TILES = 20
_OBJECT_NAMES = {LEFT_DOOR: "left entrance door", RIGHT_DOOR: "right entrance door"}
# Lua world has y to the south, so there the quarter turn from north to west is the negative one.
_FACING_WEST = turn_about(UP, -90)


class Hospital(Document):
    """The first `marker_count` rows are the cameras and then the heliports. A row stands on its Lua tile."""

    def __init__(self, path: Path) -> None:
        self.map_path, problems = map_named_by(path) if is_level(path) else (path, [])
        self.tiles = tiles = TileMap(read_bytes(self.map_path), self.map_path)
        players = ["", *(f" of player {player}" for player in range(2, tiles.players + 1))]
        names = [thing + player for thing in ("camera", "heliport") for player in players]
        self.marker_count = len(names)
        objects = np.flatnonzero(tiles.object)
        names += [_OBJECT_NAMES.get(kind, f"object of type {kind}") for kind in tiles.object.flat[objects].tolist()]
        self.tile_index: list[int] = [*tiles.cameras, *tiles.heliports, *objects.tolist()]
        rotations = np.full((len(names), 3, 3), IDENTITY)
        rotations[self.marker_count :][tiles.faces_west.flat[objects]] = _FACING_WEST
        positions = LUA.link.points([cpp_tile_of(index) for index in self.tile_index])
        placements = Placements(LUA.name, [self.map_path], TextColumn.of(names), positions, rotations)
        problems = worst_first(problems + problems_of(tiles, self.map_path))
        super().__init__(path.name, [path], placements, problems, dict.fromkeys([path, self.map_path]))

    def row_id(self, row: int) -> int:
        return self.tile_index[row]

    def centre_of(self, row: int) -> Floats:
        return centres_in_compass(cpp_tile_of(self.tile_index[row]))

    def caption_of(self, row: int) -> str:
        x, y, _ = self.placements.position[row]
        return f"{self.placements.name[row]} ({x:.0f}, {y:.0f})"

    @property
    def camera_lua(self) -> Floats:
        return np.asarray(self.placements.position[0])

    @cached_property
    def grounds(self) -> Floats:
        """Points in `compass` that take in the hospital that player 1 starts with, and the origin if it is near."""
        built = tiles_where(self.tiles.has(Flag.HOSPITAL) & (self.tiles.parcel == 1))
        if not len(built) or built.sum(axis=1).min() < _NEAR_ORIGIN_TILES:
            built = np.vstack([built, (-1, -1)])
        return centres_in_compass(built)

    @cached_property
    def parcel_middles(self) -> dict[int, Floats]:
        """For each parcel but 0, the centre in `compass` of its most central tile."""
        middles = {}
        for parcel in np.unique(self.tiles.parcel[self.tiles.parcel > 0])[:_MOST_NAMED_PARCELS].tolist():
            found = tiles_where(self.tiles.parcel == parcel)
            middles[parcel] = centres_in_compass(found[np.abs(found - found.mean(axis=0)).sum(axis=1).argmin()])
        return middles
