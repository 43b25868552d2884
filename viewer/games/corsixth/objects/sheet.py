"""The layout of the sheet of an object's footprints: a small isometric grid for each, as written and as used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.games.corsixth.footprint import Entry, Footprint, Offset
from viewer.games.corsixth.frames import SCREEN
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import PLANE
from viewer.geometry.shapes import grid_lines, rectangle
from viewer.geometry.transform import Transform

#: The frame of one grid. A whole number is the middle of a tile.
GRID = "grid"

_PLANE_FROM_GRID = Transform(PLANE, GRID, np.diag([1, -1, 1]) @ SCREEN.link.linear)
# In the game's pixels, around a grid: room for its numbers at the sides, and for its title above.
_MARGIN = np.array([8, 18])
_LEAST_SPAN = 1
_NUMBERS_OFF = 0.8


@dataclass(frozen=True, eq=False)
class Grid:
    """One picture of a footprint, with its middle at `centre` of the sheet."""

    footprint: Footprint
    is_written: bool
    centre: tuple[float, float] = (0, 0)

    @property
    def title(self) -> str:
        return f"{self.footprint.facing}, as {'written' if self.is_written else 'used'}"

    @cached_property
    def places(self) -> dict[Entry, Offset]:
        return self.footprint.places(as_written=self.is_written)

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """Its lowest and highest tiles, which take in (0, 0)."""
        tiles = np.array([(0, 0), *self.places.values()], np.float64)
        lowest, highest = np.floor(tiles.min(axis=0)), np.ceil(tiles.max(axis=0))
        return np.minimum(lowest, highest - _LEAST_SPAN), highest

    def holds(self, tile: Floats) -> bool:
        lowest, highest = self.bounds
        return bool(((lowest <= tile) & (tile <= highest)).all())

    @property
    def outline(self) -> Floats:
        lowest, highest = self.bounds
        return rectangle(*lowest - 0.5, *highest + 0.5)

    @property
    def rules(self) -> tuple[Floats, Floats]:
        """The starts and ends of the lines between its tiles."""
        lowest, highest = self.bounds
        starts, ends = grid_lines(lowest, highest + 1, 1)
        return starts - (0.5, 0.5, 0), ends - (0.5, 0.5, 0)

    def numbers(self) -> Iterator[tuple[str, Offset, float]]:
        """Each x and y with where it is written: along the two near edges, at the end of its line of tiles."""
        (left, top), (right, bottom) = (bound.tolist() for bound in self.bounds)
        yield from (("x", (x, bottom + _NUMBERS_OFF), x) for x in np.arange(left, right + 1).tolist())
        yield from (("y", (right + _NUMBERS_OFF, y), y) for y in np.arange(top, bottom + 1).tolist())

    @cached_property
    def title_at(self) -> Floats:
        """Over its middle, level with its top corner."""
        return self.plane_from_grid.inverse().points(self.centre + self.size * (0, 0.5))

    @cached_property
    def plane_from_grid(self) -> Transform:
        middle = _PLANE_FROM_GRID.points(np.mean(self.bounds, axis=0))[:2]
        return Transform(PLANE, GRID, _PLANE_FROM_GRID.linear, self.centre - middle)

    @property
    def size(self) -> Floats:
        return np.asarray(np.ptp(_PLANE_FROM_GRID.points(self.outline), axis=0)[:2])

    def plane_from_used(self, shift: Offset, used: str) -> Transform:
        """Where the used numbers lie on the sheet, given what the engine takes from the written ones."""
        return self.plane_from_grid @ Transform(GRID, used, offset=shift if self.is_written else (0, 0))


@dataclass(frozen=True, eq=False)
class Sheet:
    """Grids in pairs, around (0, 0) of a plane whose unit is one of the game's pixels. Each has `pitch` to itself."""

    grids: Sequence[Grid]
    pitch: Floats
    size: Floats

    @classmethod
    def fitted(cls, footprints: Sequence[Footprint], room: Floats) -> "Sheet":
        """The arrangement that is largest in a picture of this width and height."""
        loose = [Grid(footprint, is_written) for footprint in footprints for is_written in (True, False)]
        pitch = np.max([grid.size for grid in loose], axis=0) + 2 * _MARGIN
        counts = [np.array([2 * pairs, -(-len(footprints) // pairs)]) for pairs in range(1, len(footprints) + 1)]
        count = max(counts, key=lambda count: (room / (count * pitch)).min())
        centres = (
            (np.divmod(index, count[0])[::-1] - (count - 1) / 2) * pitch * (1, -1) for index in range(len(loose))
        )
        grids = [Grid(grid.footprint, grid.is_written, (x, y)) for grid, (x, y) in zip(loose, centres, strict=True)]
        return cls(grids, pitch, count * pitch)

    def grid_at(self, point_plane: Floats) -> Grid:
        return min(self.grids, key=lambda grid: np.abs((point_plane[:2] - grid.centre) / self.pitch).max())

    def grid_of(self, footprint: Footprint, *, is_written: bool) -> Grid:
        return next(grid for grid in self.grids if grid.footprint is footprint and grid.is_written == is_written)
