"""A building's layout together with the floors that it names, all in the building's frame."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.files.triangles import check_stacking, check_triangle_count
from viewer.games.swg.formats.floor_file import Floor, read_floor
from viewer.games.swg.formats.named_files import Read, data_file
from viewer.games.swg.formats.portal_layout import PortalLayout, read_portal_layout
from viewer.geometry.arrays import Floats
from viewer.geometry.in_plan import outer_rings
from viewer.geometry.triangle_surface import Segments, TriangleSurface

STEP_UP_M = 0.5
_APPEARANCE = "appearance"


@dataclass(frozen=True, eq=False)
class BuildingPlan:
    """The parts of `rooms` are cell numbers from 1. `outside` is the floor of cell 0, which is no room.

    A floor file is missing if it could not be read, and broken if what it holds could not. Its room keeps its name.
    """

    path: Path
    layout: PortalLayout
    rooms: TriangleSurface
    outside: Floor | None
    missing_floors: tuple[InputError, ...]
    broken_floors: tuple[InputError, ...]

    @cached_property
    def outline(self) -> Floats:
        """(n, 2, 3) ends of the walls as seen from outside; failing those, of the walls round the rooms."""
        if self.outside and len(self.outside.walls):
            return self.outside.walls
        pairs = [np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in self._rings_round_rooms]
        return np.insert(np.concatenate([np.empty((0, 2, 2)), *pairs]), 1, 0.0, axis=2)

    @cached_property
    def footprint(self) -> list[Floats]:
        """Closed (n, 2) rings of (x, z) round the outline; none where it does not close, as at the mouth of a cave.

        They may overlap and all turn one way: fill them by the winding rule.
        """
        if not (self.outside and len(self.outside.walls)):
            return self._rings_round_rooms
        # Steps close some outlines with open edges. The apron's rim is open too, and is broken so that it closes none.
        spots, ends = self.outside.triangles[..., ::2], self.outside.open_edges[..., ::2]
        is_rim = (ends == spots.min(axis=(0, 1))) | (ends == spots.max(axis=(0, 1)))
        steps = self.outside.open_edges[~is_rim.any(axis=(1, 2))]
        return outer_rings(np.concatenate([self.outside.walls, self.outside.doors, steps]))

    @cached_property
    def _rings_round_rooms(self) -> list[Floats]:
        # Walls that lead to no door are those of furniture.
        walls, doors = self.rooms.walls.ends, self.rooms.doors.ends
        return outer_rings(np.concatenate([walls, doors]), holding=doors) or outer_rings(walls)


def read_building_plan(data: bytes, path: Path, read: Read) -> BuildingPlan:
    """From a .pob file, whose floors are looked for by its own place."""
    layout = read_portal_layout(data, path)
    by_name: dict[str, Floor | None] = {"": None}
    missing: list[InputError] = []
    broken: list[InputError] = []
    floors, triangle_count = {}, 0
    for index, cell in enumerate(layout.cells):
        if cell.floor not in by_name:
            by_name[cell.floor] = _floor_named(cell.floor, path, read, missing, broken)
        if floor := by_name[cell.floor]:
            floors[index] = floor
            check_triangle_count(triangle_count := triangle_count + len(floor.triangles), path)
    outside = floors.pop(0, None)
    rooms = TriangleSurface(
        np.concatenate([np.empty((0, 3, 3)), *(floor.triangles for floor in floors.values())]),
        np.array(list(floors), np.int64).repeat([len(floor.triangles) for floor in floors.values()]),
        walls=Segments.of_parts((index, floor.walls) for index, floor in floors.items()),
        doors=Segments.of_parts((index, floor.doors) for index, floor in floors.items()),
        names=[cell.name for cell in layout.cells],
        step_up=STEP_UP_M,
    )
    check_stacking(rooms, path)
    return BuildingPlan(path, layout, rooms, outside, tuple(missing), tuple(broken))


def _floor_named(
    name: str, layout: Path, read: Read, missing: list[InputError], broken: list[InputError]
) -> Floor | None:
    try:
        path = _floor_path(name, layout)
        try:
            data = read(path)
        except InputError as error:
            missing.append(error)
            return None
        return read_floor(data, path)
    except InputError as error:
        broken.append(error)
        return None


def _floor_path(name: str, layout: Path) -> Path:
    """Names count from the folder that holds `appearance`. Outside such a tree, the layout's own folder plays it."""
    top, _, rest = name.replace("\\", "/").partition("/")
    appearance = next((folder for folder in layout.parents[:3] if folder.name.lower() == _APPEARANCE), layout.parent)
    if top.lower() == _APPEARANCE:
        return data_file(appearance, rest, layout)
    return data_file(appearance.parent if appearance.name.lower() == _APPEARANCE else appearance, name, layout)
