"""The frames that come and go with the selection and the probe."""

import numpy as np

from viewer.games.swg import templates
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.areas import radar_area
from viewer.games.swg.frames import ENGINE_GRID, FARTHEST_INDOORS, WORLD, Grid, upright
from viewer.games.swg.housing import holder_at
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame
from viewer.rows.placements import NO_PARENT

RADAR = "swg.radar"


def row_frame(row: int) -> str:
    return f"swg.row.{row}"


def area_frame(scene: Scene, row: int) -> str:
    return f"swg.area.{scene.assembly.copy_index[scene.outermost(row)]}"


def live_frames(snapshot: SwgSnapshot) -> list[Frame]:
    """The radar's frame where it differs, the frames down to the selection, and those down to the probe's room."""
    scene = snapshot.document
    area = radar_area(scene.assembly.areas, WORLD.link.points(snapshot.probe.position))
    frames = [WORLD.child(RADAR, "radar", area.display_offset)] if area and area.display_offset.any() else []
    holder = probe_holder(snapshot)
    for row in (snapshot.row, holder):
        if row is not None and row != NO_PARENT and scene.placements.is_placed(row):
            frames += frames_down_to(snapshot, row)
    return list({frame.name: frame for frame in frames}.values())


def probe_holder(snapshot: SwgSnapshot) -> int | None:
    """For a probe that is on no row, the cell that it is in, or `NO_PARENT` outdoors; None if the floors cannot say."""
    scene, row = snapshot.document, snapshot.row
    if scene.site is None or snapshot.inspected.current is not None:
        return None
    if (holder := holder_at(scene, snapshot.footing)) is not None:
        return holder
    is_unknown = row is not None and (snapshot.settings.entered or scene.outermost(row) not in scene.site.buildings)
    return None if is_unknown else NO_PARENT


def frames_down_to(snapshot: SwgSnapshot, row: int) -> list[Frame]:
    """A row's area, unless that is a tile; its containers; and the row itself."""
    scene, frames = snapshot.document, []
    placements, copy = scene.placements, scene.assembly.copy_of(scene.outermost(row))
    above, corner = WORLD, copy.corner
    if copy.area and copy.area.tile:
        above = snapshot.fixed_tree[ENGINE_GRID.frame_name(copy.area.tile)]
    elif corner.any():
        frames.append(above := WORLD.child(area_frame(scene, row), "area", corner))
    for held in [*placements.containers(row), row]:
        turn = placements.local_rotation[held]
        position = placements.local_position[held] - corner * (placements.parent[held] == NO_PARENT)
        # A flat matrix has no inverse, so the frame takes the rotation that faces the same way.
        turn = turn if abs(np.linalg.det(turn)) > 1e-6 else upright(turn)
        frames.append(above := above.child(row_frame(held), _frame_label(scene, held), position, turn))
    return frames


def frames_around(snapshot: SwgSnapshot, point_world: Floats, *, indoors: bool = True) -> list[str]:
    """The frames to show a point in, innermost first."""
    tree, row = snapshot.tree, snapshot.row
    names = []
    holder = probe_holder(snapshot) if indoors else None
    if holder is not None and holder != NO_PARENT:
        names = [frame.name for frame in tree.lineage(row_frame(holder)) if frame.placed]
    elif indoors and row is not None and is_near_selection(snapshot):
        lineage = [frame.name for frame in tree.lineage(row_frame(row)) if frame.placed]
        is_top = snapshot.document.placements.parent[row] == NO_PARENT
        # The probe may have been put anywhere in the plan of a building that is itself selected.
        names = lineage if snapshot.settings.entered and is_top and snapshot.inspected.current is None else lineage[1:]
        if holder == NO_PARENT:
            names = lineage[int(snapshot.document.placements.depth[row]) + 1 :]
    for grid in dict.fromkeys((ENGINE_GRID, snapshot.settings.grid)) if snapshot.document.assembly.is_planet else ():
        if not any(name.startswith(grid.prefix) for name in names):
            names += _tile_frame(grid, point_world)
    return [*names, WORLD.name, *([RADAR] if RADAR in tree else [])]


def is_near_selection(snapshot: SwgSnapshot) -> bool:
    """Whether the probe is near the selection. Kilometres away, the frames of that room and tile would only mislead."""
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
