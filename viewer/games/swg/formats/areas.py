"""The rectangles that a scene's files are placed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats.datatable import Datatable
from viewer.games.swg.frames import ENGINE_GRID, Tile, tile_name
from viewer.geometry.arrays import Bools, Floats

_TILE_FILE = re.compile(r".+_([1-8])_([1-8])(?:_ws)?", re.IGNORECASE)
_CHUNK = 100


@dataclass(frozen=True)
class Area:
    """One row of an areas table. A name that is on several rows is placed once for each."""

    name: str
    x1: float
    z1: float
    x2: float
    z2: float
    event: str = ""
    #: What the radar counts from here, as (x, z), if this area sets it.
    display_origin: tuple[float, float] | None = None
    #: Whether it has a load level, as nearly every copy of a dungeon has.
    is_instance: bool = False
    #: Whether only a file's name says that it is here.
    from_name: bool = False

    @property
    def corner(self) -> Floats:
        return np.array([self.x1, 0.0, self.z1])

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.x1, self.z1, self.x2, self.z2

    @property
    def outline(self) -> Floats:
        return np.array([(self.x1, 0, self.z1), (self.x2, 0, self.z1), (self.x2, 0, self.z2), (self.x1, 0, self.z2)])

    @cached_property
    def tile(self) -> Tile | None:
        """The tile of the planet grid that it is, if it is one."""
        tile = ENGINE_GRID.tile_at(self.corner)
        return tile if tile and self.bounds == _tile_bounds(tile) else None

    @property
    def display_offset(self) -> Floats:
        """What the radar subtracts from a world position here."""
        x, z = self.display_origin or (0.0, 0.0)
        return np.array([x, 0.0, z])

    def holds(self, point_world: Floats) -> bool:
        return bool(self.x1 <= point_world[0] <= self.x2 and self.z1 <= point_world[2] <= self.z2)


def read_areas(table: Datatable) -> list[Area]:
    corners = table.floats("x1", "z1", "x2", "z2")
    if not (np.abs(corners) < 1e7).all():
        row = int(np.argmin((np.abs(corners) < 1e7).all(axis=1)))
        raise InputError("this area's corners are not numbers of any world", table.path, int(table.line[row]))
    composite_names = ("compositex1", "compositez1", "compositex2", "compositez2")
    composites = np.nan_to_num(table.floats(*composite_names)) if table.has(*composite_names) else corners
    names, events, joined = table.text("area"), table.text("eventrequired"), table.text("compositename")
    internal, load_levels = table.ints("internal", default=1), table.text("requiredloadlevel")
    areas = []
    for row in range(len(table)):
        x1, z1, x2, z2 = (composites if joined[row] else corners)[row].tolist()
        shown_from = None if internal[row] or events[row] else ((x1 + x2) / 2, (z1 + z2) / 2)
        x1, z1, x2, z2 = corners[row].tolist()
        areas.append(Area(names[row].strip(), x1, z1, x2, z2, events[row], shown_from, bool(load_levels[row])))
    return areas


def _tile_bounds(tile: Tile) -> tuple[float, float, float, float]:
    x, _, z = ENGINE_GRID.corner(tile).tolist()
    return x, z, x + ENGINE_GRID.size, z + ENGINE_GRID.size


def area_from_name(name: str) -> Area | None:
    """`<planet>_i_j` and its `_ws` twin lie on tile i_j in every classic planet's table."""
    match = _TILE_FILE.fullmatch(name)
    return Area(name, *_tile_bounds((int(match[1]), int(match[2]))), from_name=True) if match else None


def tile_area(point_world: Floats) -> Area | None:
    """The tile of a classic planet that a point is on."""
    tile = ENGINE_GRID.tile_at(point_world)
    return Area(tile_name(tile), *_tile_bounds(tile), from_name=True) if tile else None


def radar_area(areas: Sequence[Area], point_world: Floats) -> Area | None:
    """The area that says what the radar shows at a point."""
    return next((area for area in areas if area.display_origin is not None and area.holds(point_world)), None)


def inside(bounds: Floats, points_world: Floats) -> Bools:
    """Whether each point lies in its own (x1, z1, x2, z2), edges included."""
    ground = points_world[..., ::2]
    return np.asarray(((ground >= bounds[..., :2]) & (ground <= bounds[..., 2:])).all(axis=-1))


def chunk_overlaps(area: Area, point_world: Floats) -> bool:
    """The server creates a top-level object only if its 100 m chunk overlaps its area."""
    x, z = (point_world[::2] // _CHUNK * _CHUNK).tolist()
    return bool(x <= area.x2 and x + _CHUNK > area.x1 and z <= area.z2 and z + _CHUNK > area.z1)
