"""Which cell a point or a moved row is in, by the floors."""

from dataclasses import replace

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.formats.building_plan import STEP_UP_M
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.games.swg.ground.surface import LAND, STOREY_M, SceneSurface
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.ground import Footing
from viewer.rows.placements import NO_PARENT

# Further under a floor or over it than this, a point is in the rock or the sky.
_DEEPEST_M, _TALLEST_M = 1.0, 10.0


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
    """What these rows can stand on. That is not their own rooms, nor indoors the land in the walls or overhead."""
    if scene.site is None:
        return None
    surface, buildings = scene.site.surface, scene.site.buildings
    tops = set(scene.assembly.outermost(rows).tolist())
    if own := frozenset(buildings.keys() & set(rows.tolist())):
        return replace(surface, left_out=own)
    if len(tops) == 1 and (building := buildings.get(tops.pop())):
        return surface.seen_from(building, scene.placements.position[rows[-1]])
    return surface


def containers_after(scene: Scene, rows: Ints, ends_world: Floats) -> Ints:
    """The container for each row once it is at its end. A row keeps its own where the floors leave any doubt."""
    assembly, containers = scene.assembly, scene.placements.parent[rows]
    is_outdoors = containers == NO_PARENT
    is_built = np.isin(assembly.kind[rows], (ObjectKind.STRUCTURE, ObjectKind.BUILDING))
    is_free = np.where(is_outdoors, ~is_built, assembly.is_cell[containers] & ~assembly.is_cell[rows])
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
    return containers


def _from_outdoors(scene: Scene, surface: SceneSurface, rows: Ints, ends: Floats) -> list[int]:
    floor_y, parts = surface.under(ends)
    # What is higher may be on the roof.
    is_inside = (parts > LAND) & (ends[:, 1] - floor_y >= -_DEEPEST_M) & (ends[:, 1] - floor_y < STOREY_M)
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


def _cell_for(scene: Scene, row: int, room: tuple[PlacedBuilding, int] | None) -> int:
    """The cell row of a room, if there is one that is loaded when the row is; otherwise the row's own container."""
    if room is not None and (cell := scene.cell_of(room[0].row, room[1])) is not None:
        theirs, ours = scene.assembly.copy_of(cell), scene.assembly.copy_of(row)
        if theirs.sheet.is_editable and theirs.layer == ours.layer:
            return cell
    return int(scene.placements.parent[row])
