"""Which cell a point or a moved row is in, by the floors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.formats.building_plan import STEP_UP_M
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.games.swg.ground.surface import LAND, STOREY_M, SceneSurface
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.ground import Footing
from viewer.geometry.triangle_surface import least_of_each
from viewer.rows.placements import NO_PARENT

# Further under a floor or over it than this, a point is in the rock or the sky.
_DEEPEST_M, _TALLEST_M = 1.0, 10.0
# In plan: how far from a floor a hole in it may reach, and how deep in a wall a thing may hang.
_HOLE_M, _WALL_M = 4.0, 1.0
# Within this of the height that the land gives it, a row was put there by the land.
_LANDED_M = 1e-3


class RoomOf(NamedTuple):
    """A building's row, and the number of one of its cells."""

    building: int
    number: int


def room_at(footing: Footing | None) -> tuple[PlacedBuilding, int] | None:
    """The building and the number of the cell that a point is in."""
    if footing is None or footing.storey is None or not isinstance(footing.surface, SceneSurface):
        return None
    is_within = -_DEEPEST_M <= (footing.clearance or 0) <= _TALLEST_M
    return footing.surface.room_of(int(footing.column.part[footing.storey])) if is_within else None


def holder_at(scene: Scene, footing: Footing | None) -> int | None:
    """The row of the cell that a point is in, or of its building if the server makes that cell itself."""
    if (room := room_at(footing)) is None:
        return None
    cell = scene.cell_of(room[0].row, room[1])
    return room[0].row if cell is None else cell


def support_of(scene: Scene, rows: Ints) -> SceneSurface | None:
    """What these rows can stand on. For a structure that is the land, and indoors not the land in the walls."""
    if scene.site is None:
        return None
    surface, buildings = scene.site.surface, scene.site.buildings
    tops = set(scene.assembly.outermost(rows).tolist())
    if (is_built(scene, rows) & (scene.placements.parent[rows] == NO_PARENT)).any():
        # Rows that are selected with it, in other buildings, still need their floors.
        homes = tops.difference(rows.tolist())
        return replace(surface, left_out=frozenset(buildings.keys() - homes))
    if len(tops) == 1 and (building := buildings.get(tops.pop())):
        return surface.seen_from(building, scene.placements.position[rows[-1]])
    return surface


def rooms_after(scene: Scene, rows: Ints, ends_world: Floats) -> tuple[dict[int, RoomOf | None], Floats]:
    """The new room, by index, of each row that ends in another; None is outdoors. In doubt a row keeps its own.

    The ends come back too, since a row that the land carried over a hole in a floor takes that floor's height.
    """
    assembly, parents, ends = scene.assembly, scene.placements.parent[rows], ends_world.copy()
    is_outdoors = parents == NO_PARENT
    is_in_room = (assembly.is_cell[parents] | assembly.of_form(Form.SPAWNS)[rows]) & ~assembly.is_cell[rows]
    is_free = np.where(is_outdoors, ~is_built(scene, rows), is_in_room)
    homes, rooms = np.where(is_outdoors, NO_PARENT, assembly.outermost(rows)), dict[int, RoomOf | None]()
    for home in np.unique(homes[is_free]).tolist():
        some = np.flatnonzero(is_free & (homes == home))
        if (surface := support_of(scene, rows[some])) is None:
            break
        # A building that moves too will not be where its rooms are now.
        surface = replace(surface, left_out=frozenset(rows.tolist()))
        owns = [None if home == NO_PARENT else RoomOf(home, scene.room_index(row)) for row in rows[some].tolist()]
        starts = scene.placements.position[rows[some]]
        if home == NO_PARENT:
            found = _from_outdoors(surface, ends[some], STOREY_M)
        elif surface.indoors is not None:
            found = _from_indoors(surface, surface.indoors[0], owns, starts, ends[some])
        else:
            continue
        for index, (room, floor_y) in _holes_entered(surface, owns, starts, ends[some]).items():
            clearance = starts[index, 1] - surface.under(starts[index, None])[0][0]
            found[index], ends[some[index]] = room, _off_the_land(surface, ends[some[index]], clearance, floor_y)
        rooms |= {at: room for at, room, own in zip(some.tolist(), found, owns, strict=True) if room != own}
    return rooms, ends


def rooms_of_new(scene: Scene, points: Floats, stay_out: Bools, may_hang: Bools) -> tuple[list[RoomOf | None], Floats]:
    """The room of a new row at each point, and the points as `rooms_after` gives them. Some may hang high in a room."""
    if scene.site is None:
        return [None] * len(points), points
    surface, points = scene.site.surface, points.copy()
    rooms = _from_outdoors(surface, points, np.where(may_hang, _TALLEST_M, STOREY_M))
    for index, (room, floor_y) in _rooms_round_holes(surface, [None] * len(points), points).items():
        rooms[index] = room
        if len(points) == 1 and not stay_out[index]:
            points[index] = _off_the_land(surface, points[index], 0, floor_y)
    return [None if is_out else room for room, is_out in zip(rooms, stay_out, strict=True)], points


def is_built(scene: Scene, rows: Ints) -> Bools:
    return np.isin(scene.assembly.kind[rows], (ObjectKind.STRUCTURE, ObjectKind.BUILDING))


def _is_on_storey(clearances: Floats, height: Floats | float = STOREY_M) -> Bools:
    return (clearances >= -_DEEPEST_M) & (clearances < height)


def _room_of(surface: SceneSurface, part: int) -> RoomOf | None:
    return RoomOf(room[0].row, room[1]) if (room := surface.room_of(part)) else None


def _off_the_land(surface: SceneSurface, point: Floats, clearance: float, floor_y: float) -> Floats:
    """A point at this clearance over the land, put as high over a floor. Any other stays as it is."""
    is_landed = abs(point[1] - clearance - surface.land_y(point[None, ::2])[0]) <= _LANDED_M
    return np.array([point[0], floor_y + clearance, point[2]]) if is_landed else point


def _from_outdoors(surface: SceneSurface, ends: Floats, tallest: Floats | float) -> list[RoomOf | None]:
    floor_y, parts = surface.under(ends)
    # What is higher may be on the roof.
    is_inside = _is_on_storey(ends[:, 1] - floor_y, tallest)
    return [_room_of(surface, part) for part in np.where(is_inside, parts, LAND).tolist()]


def _from_indoors(
    surface: SceneSurface, building: PlacedBuilding, owns: Sequence[RoomOf | None], starts: Floats, ends: Floats
) -> list[RoomOf | None]:
    before, (floor_y, after) = surface.under(starts)[1], surface.under(ends)
    floors, is_walled = building.rooms_world.floors(ends[:, ::2]), surface.is_walled_in(ends[:, ::2])
    is_on_a_floor = (after > LAND) & (np.abs(ends[:, 1] - floor_y) <= STEP_UP_M)
    rooms = []
    for index, own in enumerate(owns):
        number, room = own.number if own else 0, _room_of(surface, int(after[index]))
        # A lamp under the ceiling or a picture in the wall may be over another floor all along.
        may_hang = number in floors.part[floors.spot == index] or (is_walled[index] and not is_on_a_floor[index])
        is_unknown = number not in building.plan.rooms.floored_parts
        is_in_wall = room is None and after[index] != LAND and is_walled[index]
        rooms.append(own if is_unknown or is_in_wall or (may_hang and before[index] == after[index]) else room)
    return rooms


def _holes_entered(
    surface: SceneSurface, owns: Sequence[RoomOf | None], starts: Floats, ends: Floats
) -> dict[int, tuple[RoomOf, float]]:
    """The holes that rows end in. One that was in that room's holes already is left alone."""
    if not (after := _rooms_round_holes(surface, owns, ends)):
        return {}
    before = {index: room for index, (room, _) in _rooms_round_holes(surface, owns, starts).items()}
    return {index: hole for index, hole in after.items() if hole[0] != before.get(index)}


def _rooms_round_holes(
    surface: SceneSurface, owns: Sequence[RoomOf | None], points: Floats
) -> dict[int, tuple[RoomOf, float]]:
    """By index, for each point inside outer walls and over no floor: the nearest room on its storey, and its y."""
    floor_y, parts = surface.under(points)
    floorless = np.flatnonzero((parts <= LAND) | (floor_y - points[:, 1] > _DEEPEST_M))
    rooms = {}
    for near, boxes in surface.boxes.near(points[floorless, ::2], 0):
        for box in np.unique(boxes).tolist():
            building, some = surface.buildings[box], floorless[near[boxes == box]]
            some = some[building.covers(points[some, ::2])]
            if building.row in surface.left_out or not len(some):
                continue
            some = some[~building.is_open_air(points[some], STOREY_M)]
            own = [room.number if (room := owns[at]) and room.building == building.row else 0 for at in some.tolist()]
            for found, cell, y in _nearest_cells(building, points[some], np.array(own, np.int64)):
                rooms[int(some[found])] = RoomOf(building.row, cell), y
    return rooms


def _nearest_cells(building: PlacedBuilding, points: Floats, own_cells: Ints) -> Iterator[tuple[int, int, float]]:
    """Each point that has a floor's edge near on its storey, with that cell and y. A wall of its own cell wins."""
    floored = np.array(building.rooms_world.floored_parts, np.int64)
    point, cell = np.arange(len(points)).repeat(len(floored)), np.tile(floored, len(points))
    edges, distances = building.rooms_world.nearest_edge(points[point, ::2], cell)
    clearances = points[point, 1] - edges[:, 1]
    hangs = (cell == own_cells[point]) & (distances <= _WALL_M) & (clearances >= -_DEEPEST_M)
    near = np.flatnonzero(hangs | ((distances <= _HOLE_M) & _is_on_storey(clearances)))
    chosen = near[least_of_each(point[near], ~hangs[near], distances[near])]
    return zip(point[chosen].tolist(), cell[chosen].tolist(), edges[chosen, 1].tolist(), strict=True)
