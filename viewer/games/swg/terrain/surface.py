"""A planet as a `Surface`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import isfinite
from pathlib import Path

import numpy as np

from viewer.games.swg.terrain import sampling
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.doubts import Doubt
from viewer.games.swg.terrain.flattening import Flattening, placed_layers
from viewer.games.swg.terrain.layers import Layer
from viewer.games.swg.terrain.posts import Patch
from viewer.games.swg.terrain.water import WaterTable, highest_water
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.surface import NO_PART, Floors, Relief, Surface


@dataclass(frozen=True, eq=False)
class Terrain(Surface):
    """The ground inside a `box`, in squares with sides of `square` metres. Its parts are its materials."""

    box: Box
    square: float
    layers: tuple[Layer, ...]
    water_tables: tuple[WaterTable, ...]
    #: For each part, a name such as "sand", "rock" or "stone" (paving). Parts share names, and some have none.
    surfaces: tuple[str, ...]
    doubts: tuple[Doubt, ...]

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        return np.array(self.box[:2]), np.array(self.box[2:])

    @property
    def missing_bitmaps(self) -> dict[Path, bool]:
        """Each bitmap that could not be read, and whether heights depend on it."""
        missing: dict[Path, bool] = {}
        for doubt in self.doubts:
            if path := doubt.missing_bitmap:
                missing[path] = missing.get(path, False) or doubt.of_heights
        return missing

    @property
    def caveats(self) -> list[str]:
        return list(
            dict.fromkeys(f"some heights may be wrong: {doubt.cause}" for doubt in self.doubts if doubt.of_heights)
        )

    def in_doubt(self, spots: Floats) -> Bools:
        """Whether the height at each of (n, 2) spots may not be the game's."""
        doubtful = np.zeros(len(spots), np.bool_)
        for box in {doubt.box for doubt in self.doubts if doubt.of_heights}:
            # The ground beside the box leans on posts inside it.
            doubtful |= box.grown(self.square / 2).holds(*spots.T)
        return doubtful

    def part_name(self, part: int) -> str:
        return self.surfaces[part] if 0 <= part < len(self.surfaces) else ""

    def is_land(self, part: int) -> bool:
        return True

    def floors(self, spots: Floats) -> Floors:
        y, part = self._ground(spots)
        spot = np.flatnonzero(part != NO_PART)
        return Floors(spot, y[spot], part[spot])

    def under(self, points: Floats) -> tuple[Floats, Ints]:
        """The ground at each point's spot, even where the point is beneath it."""
        return self._ground(points[:, ::2])

    @np.errstate(all="ignore")
    def heights(self, spots: Floats) -> Floats:
        """The y at each of (n, 2) spots, or NaN. It is quicker than `under`, which also finds the material."""
        if len(spots) == 1 and self.box.holds(*spots.T).all():
            y = sampling.height_at(self.layers, self.square / 2, *spots.T)
            return np.where(np.isfinite(y), y, np.nan)
        return self._ground(spots, bare=True)[0]

    def water(self, spots: Floats) -> Floats:
        return self._water(self.water_tables, spots)

    def is_lava(self, spots: Floats) -> Bools:
        """Whether what `water` gives at each of (n, 2) spots is lava."""
        return np.equal(self._water(self._lava_tables, spots), self.water(spots))

    @np.errstate(all="ignore")
    def relief(self, xs: Floats, zs: Floats, ceiling: float | None = None) -> Relief:
        y, water, lava = np.full((3, len(zs), len(xs)), np.nan, np.float32)
        part = np.full(y.shape, NO_PART, np.int16)
        gap = self.square / 2
        step_x, step_z = (float(each[1] - each[0]) if len(each) > 1 else gap for each in (xs, zs))
        columns = slice(xs.searchsorted(self.box.west), xs.searchsorted(self.box.east, "right"))
        rows = slice(zs.searchsorted(self.box.south), zs.searchsorted(self.box.north, "right"))
        xs, zs = xs[columns], zs[rows]
        if len(xs) and len(zs):
            if max(step_x, step_z) < gap:
                y[rows, columns], part[rows, columns] = sampling.ground_over(self.layers, gap, xs, zs)
            else:
                y[rows, columns], part[rows, columns] = sampling.posts_over(self.layers, xs, zs, (step_x, step_z))
            patch = sampling.grid_patch(xs, zs)
            for level, tables in ((water, self.water_tables), (lava, self._lava_tables)):
                level[rows, columns] = highest_water(tables, patch, len(patch)).reshape(len(zs), len(xs))
        absent = ~np.isfinite(y) | (y > (np.inf if ceiling is None else ceiling))
        y[absent], part[absent] = np.nan, NO_PART
        return Relief(y, part, water if self.water_tables else None, lava == water if self._lava_tables else None)

    @np.errstate(all="ignore")
    def flattened(self, flattenings: Iterable[Flattening]) -> Terrain:
        """This terrain after some buildings have levelled it, in turn. Those that are nowhere are passed over."""
        buildings = [each for each in flattenings if isfinite(each.x + each.z + each.yaw_rad)]
        placed, doubts = placed_layers(buildings, self.layers), list(self.doubts)
        for building, layer in zip(buildings, placed, strict=True):
            # A building spreads the height at its origin, right or wrong.
            origin = Box(building.x, building.z, building.x, building.z)
            source = next((doubt for doubt in doubts if doubt.of_heights and doubt.box.covers(origin)), None)
            if source and not source.box.covers(layer.box):
                doubts.append(replace(source, box=layer.box))
        return replace(self, layers=(*self.layers, *placed), doubts=tuple(doubts))

    @property
    def _lava_tables(self) -> list[WaterTable]:
        return [table for table in self.water_tables if table.is_lava]

    @np.errstate(all="ignore")
    def _ground(self, spots: Floats, *, bare: bool = False) -> tuple[Floats, Ints]:
        y, part = np.full(len(spots), np.nan), np.full(len(spots), NO_PART)
        if (on_map := self.box.holds(*spots.T)).any():
            y[on_map], part[on_map] = sampling.ground_at(self.layers, self.square / 2, *spots[on_map].T, bare=bare)
        absent = ~np.isfinite(y)
        y[absent], part[absent] = np.nan, NO_PART
        return y, part

    @np.errstate(all="ignore")
    def _water(self, tables: Iterable[WaterTable], spots: Floats) -> Floats:
        return highest_water(tables, Patch.of(spots[:, 0], spots[:, 1], self.box), len(spots)).astype(np.float64)
