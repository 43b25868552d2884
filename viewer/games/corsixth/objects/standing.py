"""The footprint on show, standing on a tile of the map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.corsixth.footprint import ANIMATION, Entry, Footprint, Offset
from viewer.games.corsixth.formats.map_file import TileFlag, TileMap
from viewer.games.corsixth.formats.object_file import ObjectType
from viewer.games.corsixth.frames import CPP, LUA, LUA_TILE, MAP_TILES
from viewer.games.corsixth.settings import CorsixThSettings, CorsixThSnapshot
from viewer.games.corsixth.tiles import COMPASS_FROM_CPP, tile_under
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.frames import Frame
from viewer.geometry.transform import Transform

WRITTEN, USED = "corsixth.written", "corsixth.used"


@dataclass(frozen=True)
class Standing:
    """A footprint whose own tile is this Lua `tile`. `chosen` is its entry that is selected, if any.

    In its two frames a whole number is the middle of a tile, so that they read as the numbers in the file do.
    """

    kind: ObjectType
    footprint: Footprint
    tile: tuple[int, int]
    chosen: Entry | None

    @classmethod
    def of(cls, snapshot: CorsixThSnapshot) -> "Standing | None":
        """That of the selection, or else the one that the settings name, or else the first."""
        hospital, settings = snapshot.document, snapshot.settings
        if found := hospital.entry_at(snapshot.row):
            return cls(found[0], found[1], own_tile(snapshot), found[2])
        kinds = [kind for kind in hospital.object_types if kind.footprints]
        if not kinds:
            return None
        kind = next((kind for kind in kinds if kind.id == settings.object_id), kinds[0])
        footprint = next((each for each in kind.footprints if each.facing == settings.facing), kind.footprints[0])
        return cls(kind, footprint, own_tile(snapshot), None)

    def facing(self, facing: str) -> "Standing":
        footprint = next(each for each in self.kind.footprints if each.facing == facing)
        return replace(self, footprint=footprint, chosen=None)

    def remembered_in(self, settings: CorsixThSettings) -> CorsixThSettings:
        return replace(settings, object_id=self.kind.id, facing=self.footprint.facing)

    @property
    def shift(self) -> tuple[float, float]:
        """What the engine takes from the written numbers: those of the chosen entry, or else of the tiles."""
        chosen = self.chosen
        return self.footprint.shift_of(chosen) if chosen and chosen.field != ANIMATION else self.footprint.origin

    @property
    def frames(self) -> tuple[Frame, Frame]:
        used = Transform(USED, LUA.name, offset=-np.add(self.tile, 0.5))
        written = Transform(WRITTEN, USED, offset=self.shift)
        offsets = partial(Frame, axes=LUA.axes, unit="tile", decimals=0)
        return offsets(USED, used, "as used"), offsets(WRITTEN, written, "as written")

    @property
    def compass_from_used(self) -> Transform:
        return COMPASS_FROM_CPP @ Transform(CPP.name, USED, offset=np.subtract(self.tile, 0.5))

    def lua_tile(self, entry: Entry) -> Floats:
        return np.add(self.tile, self.footprint.used(entry))

    @property
    def places(self) -> dict[Entry, Offset]:
        return self.footprint.places(as_written=False)

    def takes(self, lua_tiles: Floats) -> Bools:
        taken = np.reshape([self.lua_tile(tile) for tile in self.footprint.tiles], (-1, 2))
        return np.asarray((lua_tiles[:, None] == taken).all(axis=2).any(axis=1))

    def entries_under(self, point_compass: Floats) -> list[Entry]:
        lua = tile_under(point_compass) + 1
        return [entry for entry in self.places if (self.lua_tile(entry) == lua).all()]

    def obstacles(self, tiles: TileMap) -> Iterator[tuple[Entry, str]]:
        """The tiles that the map's own flags refuse, with why. Of optional tiles, one that fits is enough."""
        found = [(tile, _obstacle(tiles, tile, self.lua_tile(tile))) for tile in self.footprint.tiles]
        has_option = any("optional" in tile.marks and not why for tile, why in found)
        return ((tile, why) for tile, why in found if why and not (has_option and "optional" in tile.marks))


def own_tile(snapshot: CorsixThSnapshot) -> tuple[int, int]:
    """The Lua tile that the object stands on. With no map it is (0, 0), so that Lua tiles are its offsets."""
    if snapshot.document.map_path is None:
        return 0, 0
    return snapshot.settings.object_tile or snapshot.document.free_tile


def on_map(lua_tile: ArrayLike) -> tuple[int, int]:
    x, y = LUA_TILE(np.asarray(lua_tile, np.float64)).astype(int).tolist()
    return x, y


def _obstacle(tiles: TileMap, tile: Entry, lua: Floats) -> str:
    if not ((lua >= 1) & (lua <= MAP_TILES)).all():
        return "off the map"
    needs = (
        TileFlag.HOSPITAL if "only_side" in tile.marks else TileFlag.BUILDABLE if tile.is_solid else TileFlag.PASSABLE
    )
    x, y = (lua - 1).astype(int)
    return "" if tiles.flags[y, x] & needs.value else f"not {needs.name}".lower()
