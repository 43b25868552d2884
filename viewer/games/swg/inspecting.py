"""The frames around the selection, and what the inspector says about it."""

import math
from collections.abc import Iterator

import numpy as np

from viewer.games.inspection import Facts, Inspection
from viewer.games.swg import templates
from viewer.games.swg.areas import radar_area
from viewer.games.swg.assembly import CLIENT, UNLISTED
from viewer.games.swg.cells import read_objvars
from viewer.games.swg.editing import upright
from viewer.games.swg.frames import ENGINE_GRID, FARTHEST_INDOORS, WORLD, Grid
from viewer.games.swg.scene import Scene
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.orbit import PLANE
from viewer.geometry.picking import near
from viewer.geometry.transform import Transform
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem

AREA = "swg.area"
RADAR = "swg.radar"

_NEARBY_ROWS = 5
_NEARBY_REACH = 200
_MISSED_REACH = 10
_TOWN_REACH = 600
# About three lines of the inspector. What is cut off is scripts and objvars, which have their own sections.
_SOURCE_LETTERS = 150


def row_frame(row: int) -> str:
    return f"swg.row.{row}"


def live_frames(snapshot: SwgSnapshot) -> list[Frame]:
    """The radar's frame where it differs; the selection's area, its containers, and the selection itself."""
    scene, row = snapshot.document, snapshot.selection
    area = radar_area(scene.areas, WORLD.link.points(snapshot.probe.position))
    frames = [WORLD.child(RADAR, "radar", area.display_offset)] if area and area.display_offset.any() else []
    if row is None or not scene.placements.is_placed(row):
        return frames
    placements, copy = scene.placements, scene.assembly.copy_of(scene.outermost(row))
    above, corner = WORLD, copy.corner
    if copy.area and copy.area.tile:
        above = snapshot.fixed_tree[ENGINE_GRID.frame_name(copy.area.tile)]
    elif corner.any():
        frames.append(above := WORLD.child(AREA, "area", corner))
    for held in [*placements.containers(row), row]:
        turn = placements.local_rotation[held]
        position = placements.local_position[held] - corner * (placements.parent[held] == NO_PARENT)
        # A flat matrix has no inverse, so the frame takes the rotation that faces the same way.
        turn = turn if abs(np.linalg.det(turn)) > 1e-6 else upright(turn)
        frames.append(above := above.child(row_frame(held), _frame_label(scene, held), position, turn))
    return frames


def frames_around(snapshot: SwgSnapshot, point_world: Floats, *, indoors: bool = True) -> list[str]:
    """The frames to show a point in, innermost first."""
    tree, row = snapshot.tree, snapshot.selection
    names = []
    if indoors and row is not None and _is_near_selection(snapshot):
        lineage = [frame.name for frame in tree.lineage(row_frame(row)) if frame.placed]
        is_top = snapshot.document.placements.parent[row] == NO_PARENT
        # The probe may have been put anywhere in the plan of a building that is itself selected.
        names = lineage if snapshot.settings.entered and is_top and snapshot.inspected is None else lineage[1:]
    for grid in dict.fromkeys((ENGINE_GRID, snapshot.settings.grid)) if snapshot.document.is_planet else ():
        if not any(name.startswith(grid.prefix) for name in names):
            names += _tile_frame(grid, point_world)
    return [*names, WORLD.name, *([RADAR] if RADAR in tree else [])]


def inspect(snapshot: SwgSnapshot) -> Inspection:
    scene, row = snapshot.document, snapshot.inspected
    point = snapshot.probe_in(WORLD.name)
    frames = tuple(frames_around(snapshot, point))
    route = (frames[0], WORLD.name) if frames[0] != WORLD.name else (WORLD.name, frames[-1])
    if row is None:
        subtitle = "click a thing, or paste a waypoint into Go to"
        if snapshot.selection is not None and snapshot.selected_pose is not None and _is_near_selection(snapshot):
            # Along the ground, as in the list of what is near: a waypoint often has no height.
            distance = float(np.linalg.norm((snapshot.probe.position - snapshot.selected_pose.position)[:2]))
            subtitle = f"{trimmed(distance, 1)} m from {scene.described(snapshot.selection)}"
        return Inspection(
            "Probe", subtitle, frames, route, facts=tuple(_surroundings(snapshot, point)), notice=scene.caveat
        )
    subtitle = scene.place_of(row) + (f" · id {scene.row_id(row)}" if scene.row_id(row) else "")
    notice = " ".join(filter(None, (_notice(scene, row), scene.edit_caveat(row) or scene.caveat)))
    return Inspection(scene.name_of(row), subtitle, frames, route, facts=tuple(_source(scene, row)), notice=notice)


def enterable_building(snapshot: SwgSnapshot) -> int | None:
    """The top-level row that the selection is, or is in, if that holds anything."""
    scene, row = snapshot.document, snapshot.selection
    if row is None or not scene.placements.is_placed(row):
        return None
    building = scene.outermost(row)
    return building if building != row or len(scene.placements.children(row)) else None


def entered_building(snapshot: SwgSnapshot) -> int | None:
    return enterable_building(snapshot) if snapshot.settings.entered else None


def plan_from_compass(snapshot: SwgSnapshot, building: int) -> Transform:
    """The view in which a building's own x runs to the right and its z up the screen."""
    placing = snapshot.fixed_tree.pose_from(WORLD.name, *_world_pose(snapshot.document, building))
    return Transform(COMPASS, PLANE, placing.rotation, placing.position).inverse()


def plan_extent(snapshot: SwgSnapshot, building: int) -> Floats:
    """Its contents and doorways in `compass`, less any row that is kilometres astray."""
    scene = snapshot.document
    origin, turn = _world_pose(scene, building)
    doorways = [room.doorways.reshape(-1, 3) @ turn.T + origin for room in scene.rooms_of(building).values()]
    points = np.vstack([scene.placements.position[scene.placements.with_contents(building)], *doorways])
    return WORLD.link.inverse().points(points[np.linalg.norm(points - origin, axis=1) <= FARTHEST_INDOORS])


def _world_pose(scene: Scene, row: int) -> tuple[Floats, Floats]:
    return scene.placements.position[row], scene.placements.rotation[row]


def town_near(scene: Scene, point_world: Floats) -> str | None:
    towns, position = scene.assembly.towns, scene.placements.position
    distances = {name: float(np.linalg.norm((position[row] - point_world)[::2])) for row, name in towns.items()}
    return min((name for name in distances if distances[name] <= _TOWN_REACH), key=distances.__getitem__, default=None)


def nearest_rows(snapshot: SwgSnapshot, point_world: Floats, reach: float) -> list[tuple[int, float]]:
    """The rows on show within reach along the ground, each with its distance, nearest first."""
    assembly, position = snapshot.document.assembly, snapshot.document.placements.position
    rows = near(position[:, 0], position[:, 2], point_world[0], point_world[2], reach)
    hidden = [copy.layer in snapshot.settings.hidden_layers for copy in assembly.copies]
    rows = rows[~assembly.is_cell[rows] & ~np.array(hidden, bool)[assembly.copy_index[rows]]][:_NEARBY_ROWS]
    return [(row, float(np.linalg.norm((position[row] - point_world)[::2]))) for row in rows.tolist()]


def _is_near_selection(snapshot: SwgSnapshot) -> bool:
    """Kilometres away, the frames of the selection's room and tile would only mislead."""
    pose = snapshot.selected_pose
    return pose is not None and (
        snapshot.settings.entered or bool(np.linalg.norm(snapshot.probe.position - pose.position) <= FARTHEST_INDOORS)
    )


def _tile_frame(grid: Grid, point_world: Floats) -> list[str]:
    tile = grid.tile_at(point_world)
    return [grid.frame_name(tile)] if tile else []


def _frame_label(scene: Scene, row: int) -> str:
    if scene.assembly.is_cell[row]:
        return f"cell {scene.assembly.rows.cell_index[row]}"
    if templates.is_inventory(scene.placements.name[row]):
        return "inventory"
    return "building" if scene.placements.parent[row] == NO_PARENT else scene.name_of(row)


def _notice(scene: Scene, row: int) -> str:
    assembly, placements, copy = scene.assembly, scene.placements, scene.assembly.copy_of(row)
    if not placements.is_placed(row):
        return "The game gives this row no place, so the numbers below are the probe's, not the row's."
    if assembly.in_inventory[row]:
        return (
            f"It is in an inventory, which ignores its contents' coordinates. The row's "
            f"({joined(assembly.rows.position[row])}) has no effect: it is wherever its container is."
        )
    if copy.area and not copy.area.holds(placements.position[scene.outermost(row)]):
        return f"It lies outside {copy.area.name}, the area of its file. See Problems."
    if copy.layer == UNLISTED:
        return "No area lists this file, so the server never loads it."
    return "This is the client's copy, not the server's row." if copy.layer == CLIENT else ""


def _source(scene: Scene, row: int) -> Iterator[Facts]:
    rows, sheet = scene.assembly.rows, scene.assembly.copy_of(row).sheet
    cells = {
        "template": rows.template[row],
        "objid": str(rows.objid[row]),
        "container": str(rows.container[row]),
        "cell_index": str(rows.cell_index[row]),
        "px py pz": joined(rows.position[row], 4, "  "),
        "qw qx qy qz": joined(rows.quat_wxyz[row], 6, "  "),
    }
    if sheet.header is not None:
        written = sheet.header.cells_of(scene.line_of(row) or "")
        shown_below = (rows.scripts[row], rows.objvars[row], "")
        cells = {name: written[name.lower()] for name in sheet.header.names if written[name.lower()] not in shown_below}
        for group in (("px", "py", "pz"), ("qw", "qx", "qy", "qz")):
            if cells.keys() >= set(group):
                cells[" ".join(group)] = "  ".join(cells.pop(name) for name in group)
    line = scene.line_of(row)
    # Rich text would close tabs up to one narrow space.
    text = "\N{NO-BREAK SPACE} ".join(cells.values() if line is None else line.strip().split("\t"))
    text = text if len(text) <= _SOURCE_LETTERS else text[:_SOURCE_LETTERS] + "…"
    yield Facts("Source row", (("", f"{scene.place_of(row)}, {sheet.form.value}"), ("", text)), leading=True)
    yield Facts(
        "Columns", tuple((name.removeprefix("server_").removesuffix("_crc"), text) for name, text in cells.items())
    )
    if scripts := [name for name in rows.scripts[row].replace(",", ":").split(":") if name not in ("", "none")]:
        yield Facts("Scripts", tuple(("", name) for name in scripts))
    if objvars := read_objvars(rows.objvars[row]):
        yield Facts("Objvars", tuple(objvars.items()))


def _meant_near(scene: Scene, point_compass: Floats) -> list[Problem]:
    """Problems of rows that a player would miss at this spot."""
    return [
        problem
        for problem in scene.problems
        if problem.points is not None and math.dist(problem.points[-1][:2], point_compass[:2]) <= _MISSED_REACH
    ][:_NEARBY_ROWS]


def _surroundings(snapshot: SwgSnapshot, point_world: Floats) -> Iterator[Facts]:
    scene = snapshot.document
    files = dict.fromkeys(c.sheet.path.name for c in scene.assembly.copies if c.area and c.area.holds(point_world))
    rows = [("files", ", ".join(files))] if files else []
    rows += [
        ("astray", f"{scene.described(problem.row)} belongs here; see {problem.code} in Problems")
        for problem in _meant_near(scene, snapshot.probe.position)
        if problem.row is not None
    ]
    rows += [
        (f"{trimmed(distance, 1)} m", scene.described(row))
        for row, distance in nearest_rows(snapshot, point_world, _NEARBY_REACH)
    ]
    if rows:
        yield Facts("At this spot", tuple(rows), leading=True)
