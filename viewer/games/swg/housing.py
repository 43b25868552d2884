"""Which cell a point or a moved row is in, by the floors."""

from dataclasses import replace

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.formats.building_plan import STEP_UP_M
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

_Room = tuple[PlacedBuilding, int]


def room_at(footing: Footing | None) -> _Room | None:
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
    if (_is_built(scene, rows) & (scene.placements.parent[rows] == NO_PARENT)).any():
        # Rows that are selected with it, in other buildings, still need their floors.
        homes = tops.difference(rows.tolist())
        return replace(surface, left_out=frozenset(buildings.keys() - homes))
    if len(tops) == 1 and (building := buildings.get(tops.pop())):
        return surface.seen_from(building, scene.placements.position[rows[-1]])
    return surface


def containers_after(scene: Scene, rows: Ints, ends_world: Floats) -> Ints:
    """The container for each row once it is at its end. A row keeps its own where the floors leave any doubt."""
    assembly, containers = scene.assembly, scene.placements.parent[rows]
    is_outdoors = containers == NO_PARENT
    is_free = np.where(is_outdoors, ~_is_built(scene, rows), assembly.is_cell[containers] & ~assembly.is_cell[rows])
    homes = np.where(is_outdoors, NO_PARENT, assembly.outermost(rows))
    for home in np.unique(homes[is_free]).tolist():
        some = np.flatnonzero(is_free & (homes == home))
        if (surface := support_of(scene, rows[some])) is None:
            break
        # A building that moves too will not be where its rooms are now.
        surface = replace(surface, left_out=frozenset(rows.tolist()))
        if home == NO_PARENT:
            containers[some] = _from_outdoors(scene, surface, rows[some], ends_world[some])
        elif surface.indoors is not None:
            containers[some] = _from_indoors(scene, surface, surface.indoors[0], rows[some], ends_world[some])
        else:
            continue
        for index, room in _holes_entered(scene, surface, rows[some], ends_world[some]).items():
            containers[some[index]] = _cell_for(scene, int(rows[some[index]]), room)
    return containers


def _is_built(scene: Scene, rows: Ints) -> Bools:
    return np.isin(scene.assembly.kind[rows], (ObjectKind.STRUCTURE, ObjectKind.BUILDING))


def _is_on_storey(clearances: Floats) -> Bools:
    return (clearances >= -_DEEPEST_M) & (clearances < STOREY_M)


def _from_outdoors(scene: Scene, surface: SceneSurface, rows: Ints, ends: Floats) -> list[int]:
    floor_y, parts = surface.under(ends)
    # What is higher may be on the roof.
    is_inside = (parts > LAND) & _is_on_storey(ends[:, 1] - floor_y)
    return [
        _cell_for(scene, row, surface.room_of(part) if inside else None)
        for row, part, inside in zip(rows.tolist(), parts.tolist(), is_inside, strict=True)
    ]


def _from_indoors(scene: Scene, surface: SceneSurface, building: PlacedBuilding, rows: Ints, ends: Floats) -> list[int]:
    before, (floor_y, after) = surface.under(scene.placements.position[rows])[1], surface.under(ends)
    floors, is_walled = building.rooms_world.floors(ends[:, ::2]), surface.is_walled_in(ends[:, ::2])
    is_on_a_floor = (after > LAND) & (np.abs(ends[:, 1] - floor_y) <= STEP_UP_M)
    containers = []
    for index, row in enumerate(rows.tolist()):
        own, room = scene.room_index(row), surface.room_of(int(after[index]))
        # A lamp under the ceiling or a picture in the wall may be over another floor all along.
        may_hang = own in floors.part[floors.spot == index] or (is_walled[index] and not is_on_a_floor[index])
        if own not in building.plan.rooms.floored_parts or (may_hang and before[index] == after[index]):
            room = None
        elif room is None and (after[index] == LAND or not is_walled[index]):
            containers.append(NO_PARENT)
            continue
        containers.append(_cell_for(scene, row, room))
    return containers


def _holes_entered(scene: Scene, surface: SceneSurface, rows: Ints, ends: Floats) -> dict[int, _Room]:
    """The room round each row that ends in a hole, by its index. One that was in that room's holes is left alone."""
    if not (after := _rooms_round_holes(scene, surface, rows, ends)):
        return {}
    before = _rooms_round_holes(scene, surface, rows, scene.placements.position[rows])
    return {index: room for index, room in after.items() if room != before.get(index)}


def _rooms_round_holes(scene: Scene, surface: SceneSurface, rows: Ints, points: Floats) -> dict[int, _Room]:
    """The nearest room on its storey, by index, for each point that is inside outer walls and over no floor."""
    floor_y, parts = surface.under(points)
    floorless = np.flatnonzero((parts <= LAND) | (floor_y - points[:, 1] > _DEEPEST_M))
    rooms: dict[int, _Room] = {}
    for near, boxes in surface.boxes.near(points[floorless, ::2], 0):
        for box in np.unique(boxes).tolist():
            building, some = surface.buildings[box], floorless[near[boxes == box]]
            some = some[building.covers(points[some, ::2])]
            if building.row in surface.left_out or not len(some):
                continue
            some = some[~building.is_open_air(points[some], STOREY_M)]
            own = [scene.room_index(row) if scene.outermost(row) == building.row else 0 for row in rows[some].tolist()]
            found, cells = _nearest_cells(building, points[some], np.array(own, np.int64))
            rooms |= {index: (building, cell) for index, cell in zip(some[found].tolist(), cells.tolist(), strict=True)}
    return rooms


def _nearest_cells(building: PlacedBuilding, points: Floats, own_cells: Ints) -> tuple[Ints, Ints]:
    """The points that have a floor's edge near on their storey, and its cell. In its own cell's wall, that one wins."""
    floored = np.array(building.rooms_world.floored_parts, np.int64)
    point, cell = np.arange(len(points)).repeat(len(floored)), np.tile(floored, len(points))
    edges, distances = building.rooms_world.nearest_edge(points[point, ::2], cell)
    clearances = points[point, 1] - edges[:, 1]
    hangs = (cell == own_cells[point]) & (distances <= _WALL_M) & (clearances >= -_DEEPEST_M)
    near = np.flatnonzero(hangs | ((distances <= _HOLE_M) & _is_on_storey(clearances)))
    chosen = near[least_of_each(point[near], ~hangs[near], distances[near])]
    return point[chosen], cell[chosen]


def _cell_for(scene: Scene, row: int, room: _Room | None) -> int:
    """The cell row of a room, if there is one that is loaded when the row is; otherwise the row's own container."""
    if room is not None and (cell := scene.cell_of(room[0].row, room[1])) is not None:
        theirs, ours = scene.assembly.copy_of(cell), scene.assembly.copy_of(row)
        if theirs.sheet.is_editable and theirs.layer == ours.layer:
            return cell
    return int(scene.placements.parent[row])
