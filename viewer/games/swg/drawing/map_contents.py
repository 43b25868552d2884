"""What the map shows: the scene from above, against the client's copy, or the plan of one building."""

from dataclasses import replace

import numpy as np

from viewer.games.swg.copies import CLIENT
from viewer.games.swg.document import Scene
from viewer.games.swg.drawing.plan_storeys import extent
from viewer.games.swg.frames import ENGINE_GRID, FARTHEST_INDOORS, WORLD
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.frames import COMPASS
from viewer.geometry.orbit import PLANE
from viewer.geometry.transform import Transform
from viewer.rows.table import RowKind, RowTable

_CLIENT_KINDS = (
    RowKind("client's copy", "accent", 0.4),
    RowKind("missing in client", "good"),
    RowKind("only in client", "error"),
)
_ROOM_COLOURS = 8
_MOST_ROOMS_A_COLOUR = 2


def map_table(scene: Scene, building: int | None) -> RowTable:
    """The rows as the map colours them: by room in a building's plan, and else by kind or by how the client differs."""
    table = scene.rows
    if building is not None:
        return _plan_table(scene, building)
    if scene.comparison is None:
        return table
    kind, (copied, missing, extra) = table.kind.copy(), len(table.kinds) + np.arange(len(_CLIENT_KINDS))
    kind[scene.assembly.in_layers([CLIENT])] = copied
    kind[scene.comparison.missing], kind[scene.comparison.extra] = missing, extra
    return replace(table, kind=kind, kinds=(*table.kinds, *_CLIENT_KINDS))


def _plan_table(scene: Scene, building: int) -> RowTable:
    table, contents = scene.rows, scene.placements.with_contents(building)
    rooms = np.array([scene.room_index(row) for row in contents[1:].tolist()], np.int64)
    kind, is_inside = np.zeros_like(table.kind), np.zeros(len(table), bool)
    # The legend names the last kind first.
    kind[contents[1:]], is_inside[contents] = _ROOM_COLOURS - rooms % _ROOM_COLOURS, True
    used = np.unique(rooms[table.shown[contents[1:]]])
    kinds = [replace(table.kind_of(building), name="", is_named_on_map=True)]
    for colour in reversed(range(_ROOM_COLOURS)):
        names = [f"cell {room}" if room else "room not known" for room in used[used % _ROOM_COLOURS == colour]]
        kinds.append(
            RowKind(", ".join(names[:_MOST_ROOMS_A_COLOUR]) + ", …" * (len(names) > _MOST_ROOMS_A_COLOUR), colour)
        )
    return replace(table.only(is_inside), kind=kind, kinds=kinds)


def caption(scene: Scene, building: int | None) -> str:
    if building is not None:
        return "The building's own frame: x right, z up the screen"
    if (found := scene.comparison) is None:
        return ""
    counts = f"{len(found.moved):,} moved, {len(found.missing):,} missing, {len(found.extra):,} extra"
    return f"Against the client: {found.matched:,} paired; {counts}"


def scene_extent(scene: Scene) -> Floats:
    """Points in `compass` that take in the planet, or else the areas in use."""
    assembly, edge = scene.assembly, ENGINE_GRID.half_width
    used = [copy.area.outline for copy in assembly.copies if copy.area]
    if assembly.is_planet and len({area.tobytes() for area in used}) != 1:
        # The extra room in the south is for the legend.
        return np.array([(-edge, -1.06 * edge, 0), (edge, edge, 0)])
    outlines = used or [area.outline for area in assembly.areas]
    return WORLD.link.inverse().points(np.vstack(outlines) if outlines else scene.placements.position)


def enterable_building(snapshot: SwgSnapshot) -> int | None:
    """The top-level row that the selection is, or is in, if that holds anything or has a plan."""
    scene, row = snapshot.document, snapshot.row
    if row is None or not scene.placements.is_placed(row):
        return None
    building = scene.outermost(row)
    has_plan = scene.site is not None and building in scene.site.buildings
    return building if building != row or has_plan or len(scene.placements.children(row)) else None


def entered_building(snapshot: SwgSnapshot) -> int | None:
    return enterable_building(snapshot) if snapshot.settings.entered else None


def plan_from_compass(snapshot: SwgSnapshot, building: int) -> Transform:
    """The view in which a building's own x runs to the right and its z up the screen."""
    placing = snapshot.fixed_tree.pose_from(WORLD.name, *_world_pose(snapshot.document, building))
    return Transform(COMPASS, PLANE, placing.rotation, placing.position).inverse()


def plan_extent(snapshot: SwgSnapshot, building: int) -> Floats:
    """A building's contents, and its plan or doorways, in `compass`, less any row that is kilometres astray."""
    scene = snapshot.document
    origin, turn = _world_pose(scene, building)
    doorways = [room.doorways.reshape(-1, 3) @ turn.T + origin for room in scene.rooms_of(building).values()]
    placed = scene.site and scene.site.buildings.get(building)
    walls = [placed.in_world(extent(placed.plan))] if placed else doorways
    points = np.vstack([scene.placements.position[scene.placements.with_contents(building)], *walls])
    return WORLD.link.inverse().points(points[np.linalg.norm(points - origin, axis=1) <= FARTHEST_INDOORS])


def _world_pose(scene: Scene, row: int) -> tuple[Floats, Floats]:
    return scene.placements.position[row], scene.placements.rotation[row]


def reaches_between(scene: Scene, shown: Bools, lowest: Floats, highest: Floats, least: float) -> tuple[Ints, Floats]:
    """The shown rows whose radius is at least so much and reaches into a box of the world, with those radii."""
    rows, radii = scene.assembly.spawners.reaches
    spots, margins = scene.placements.position[rows, ::2], radii[:, None]
    is_near = ((spots + margins >= lowest[::2]) & (spots - margins <= highest[::2])).all(axis=1)
    seen = is_near & shown[rows] & (radii >= least)
    return rows[seen], radii[seen]
