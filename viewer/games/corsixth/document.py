"""The document: a map, with its cameras, heliports and objects as rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from viewer.games.corsixth.formats.map_file import LEFT_DOOR, RIGHT_DOOR, TileFlag, TileMap
from viewer.games.corsixth.frames import LUA
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.tiles import centres_in_compass, corners, tiles_where
from viewer.geometry.arrays import IDENTITY, UP, Floats, Ints
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import HeadingScale
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import turn_about
from viewer.rows.document import Document
from viewer.rows.placements import Placements
from viewer.rows.table import RowKind, RowTable, Shape
from viewer.rows.text_column import TextColumn

_MOST_NAMED_PARCELS = 64
_NEAR_ORIGIN_TILES = 20
_OBJECT_NAMES = {LEFT_DOOR: "left entrance door", RIGHT_DOOR: "right entrance door"}
# Lua world has y to the south, so there the quarter turn from north to west is the negative one.
_FACING_WEST = turn_about(UP, -90)
_KINDS = (
    RowKind("other object", 6, is_named_on_map=False),
    RowKind("", 4, faces=False, is_named_on_map=False),
    RowKind("", 5, faces=False, is_named_on_map=False),
)
_OBJECT, _HELIPORT, _CAMERA = range(len(_KINDS))


@dataclass(frozen=True, eq=False, kw_only=True)
class Hospital(Document):
    """A map. Its rows are the cameras, the heliports and then the objects, each at the numbers of its Lua tile."""

    map_path: Path
    tiles: TileMap
    #: For each row. It serves as the row's id.
    tile_index: Ints

    @classmethod
    def of(cls, tiles: TileMap, map_path: Path, **others: Any) -> Self:
        players = ["", *(f" of player {player}" for player in range(2, tiles.players + 1))]
        markers = [thing + player for thing in ("camera", "heliport") for player in players]
        objects = np.flatnonzero(tiles.object)
        names = [_OBJECT_NAMES.get(kind, f"object of type {kind}") for kind in tiles.object.flat[objects].tolist()]
        tile_index = np.concatenate([tiles.cameras, tiles.heliports, objects])
        rotations = np.full((len(tile_index), 3, 3), IDENTITY)
        rotations[len(markers) :][tiles.faces_west.flat[objects]] = _FACING_WEST
        positions = LUA.link.points([cpp_tile_of(index) for index in tile_index])
        placements = Placements(LUA.name, [map_path], TextColumn.of(markers + names), positions, rotations)
        return cls(placements=placements, map_path=map_path, tiles=tiles, tile_index=tile_index, **others)

    @cached_property
    def rows(self) -> RowTable:
        """A marker's shape is its tile. Doors are not shown, since they are drawn as parts of the walls."""
        names, lua, players = self.placements.name, self.placements.position[:, :2], self.tiles.players
        return RowTable.of(
            self.placements,
            id=self.tile_index,
            kinds=_KINDS,
            kind=np.repeat([_CAMERA, _HELIPORT, _OBJECT], [players, players, len(lua) - self.marker_count]),
            label=TextColumn.of([f"{names[row]} ({x:.0f}, {y:.0f})" for row, (x, y) in enumerate(lua.tolist())]),
            shown=~names.where(lambda name: name in _OBJECT_NAMES.values()),
            shapes={row: Shape(names[row], (corners(lua[row]),), closed=True) for row in range(self.marker_count)},
        )

    @property
    def marker_count(self) -> int:
        """How many rows are cameras and heliports."""
        return 2 * self.tiles.players

    def centre_of(self, row: int) -> Floats:
        return centres_in_compass(cpp_tile_of(self.tile_index[row]))

    def pose_of(self, row: int, tree: FrameTree) -> Pose | None:
        """The middle of a row's tile: the top corner, which has the tile's numbers, touches three other tiles."""
        pose = super().pose_of(row, tree)
        return pose and pose.at(self.centre_of(row))

    def records(self, tree: FrameTree, scale: HeadingScale) -> Iterator[dict[str, Any]]:
        for row, record in enumerate(super().records(tree, scale)):
            yield record if row >= self.marker_count else {**record, "heading": None}

    @property
    def camera_lua(self) -> Floats:
        return np.asarray(self.placements.position[0])

    @cached_property
    def grounds(self) -> Floats:
        """Points in `compass` that take in the hospital that player 1 starts with, and the origin if it is near."""
        built = tiles_where(self.tiles.has(TileFlag.HOSPITAL) & (self.tiles.parcel == 1))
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
