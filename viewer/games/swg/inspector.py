"""What the inspector says about the selection, the probe and the cursor."""

import math
from functools import lru_cache

import numpy as np

from viewer.games.inspection import Inspection
from viewer.games.inspector import Inspector
from viewer.games.swg import copying, row_frames
from viewer.games.swg.client_copy import row_caveat
from viewer.games.swg.copies import CLIENT, UNLISTED
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.formats.screenplay_sheet import PLANET
from viewer.games.swg.frames import WORLD
from viewer.games.swg.housing import holder_at, is_built, room_at, support_of
from viewer.games.swg.places import nearest_rows
from viewer.games.swg.row_facts import row_facts
from viewer.games.swg.row_frames import frames_around, frames_down_to, is_near_selection, row_frame
from viewer.games.swg.settings import SwgSettings, SwgSnapshot
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.surface import Surface
from viewer.geometry.working import ground_text
from viewer.rows.problems import Problem

_MOST_ASTRAY = 5
_NEARBY_REACH = 200
_MISSED_REACH = 10


class SwgInspector(Inspector[Scene, SwgSettings]):
    live_frames = staticmethod(row_frames.live_frames)
    copies = staticmethod(copying.copies)

    def inspect(self, snapshot: SwgSnapshot) -> Inspection:
        scene, row = snapshot.document, snapshot.inspected.current
        point = snapshot.probe_in(WORLD.name)
        frames = tuple(frames_around(snapshot, point))
        if row is not None and not (scene.placements.depth[row] or scene.assembly.copy_of(row).sheet.form.has_corner):
            # The first frame is the one that the row's own numbers are in.
            frames = tuple(sorted(frames, key=WORLD.name.__ne__))
        route = (frames[0], WORLD.name) if frames[0] != WORLD.name else (WORLD.name, frames[-1])
        if row is None:
            subtitle = "click a thing, or paste a waypoint into Go to"
            if snapshot.row is not None and snapshot.selected_pose is not None and is_near_selection(snapshot):
                # Along the ground, as in the list of what is near: a waypoint often has no height.
                distance = float(np.linalg.norm((snapshot.probe.position - snapshot.selected_pose.position)[:2]))
                subtitle = f"{trimmed(distance, 1)} m from {scene.described(snapshot.row)}"
            here, nearby = _spot_facts(snapshot, point), tuple(dict(nearest_rows(snapshot, point, _NEARBY_REACH)))
            return Inspection("Probe", subtitle, frames, route, notice=scene.caveat, spot_facts=here, nearby=nearby)
        subtitle = scene.place_of(row) + (f" · id {scene.rows.id_of(row)}" if scene.rows.id_of(row) else "")
        edited = row_caveat(scene.assembly, scene.texts.get(scene.placements.source(row)[0]), row)
        own = _notice(scene, row) or _room_notice(snapshot, row)
        caveat = "" if scene.has_only_screenplays else scene.caveat
        notice = " ".join(filter(None, (own, _layout_notice(scene, row), edited or caveat)))
        return Inspection(scene.name_of(row), subtitle, frames, route, facts=row_facts(scene, row), notice=notice)

    def surface(self, snapshot: SwgSnapshot) -> Surface | None:
        return site.surface if (site := snapshot.document.site) else None

    def support(self, snapshot: SwgSnapshot) -> Surface | None:
        return _support(snapshot.document, snapshot.inspected.rows)

    def readout(self, snapshot: SwgSnapshot, point: Floats) -> str:
        tree, entered = snapshot.tree, snapshot.settings.entered
        holder = holder_at(snapshot.document, snapshot.ground.footing(point)) if snapshot.ground else None
        names = frames_around(snapshot, WORLD.link.points(point), indoors=entered and holder is None)
        if holder is not None:
            tree = tree.extended(frame for frame in frames_down_to(snapshot, holder) if frame.name not in tree)
            names = [*map(row_frame, [holder, *snapshot.document.placements.containers(holder)]), *names]
        return " | ".join(ground_text(tree, name, point) for name in reversed(names))


@lru_cache(1)
def _support(scene: Scene, rows: tuple[int, ...]) -> Surface | None:
    return support_of(scene, np.array(rows, np.int64))


def _notice(scene: Scene, row: int) -> str:
    assembly, placements, copy = scene.assembly, scene.placements, scene.assembly.copy_of(row)
    if assembly.spawn_of(row) and (notice := _screenplay_notice(scene, row)):
        return notice
    if not placements.is_placed(row):
        return "The game gives this row no place, so the numbers below are the probe's, not the row's."
    if assembly.in_inventory[row]:
        return (
            f"It is in an inventory, so it is wherever its container is, and the game ignores the row's "
            f"({joined(assembly.rows.position[row])})."
        )
    if copy.area and not copy.area.holds(placements.position[scene.outermost(row)]):
        return f"It lies outside {copy.area.name}, the area of its file. See Problems."
    if copy.layer == UNLISTED:
        return "No area lists this file, so the server never loads it."
    return "This is the client's copy, not the server's row." if copy.layer == CLIENT else ""


def _screenplay_notice(scene: Scene, row: int) -> str:
    if scene.is_elsewhere[row]:
        return f"It is on {scene.table.fields[PLANET][row]}, and the map is of {scene.name}."
    if scene.lacks_rooms[row]:
        return (
            f"It is in cell {scene.assembly.rows.container[row]}, which no open file has, so the numbers below are "
            f"the probe's. Open the buildouts or the world snapshot of {scene.name} too."
        )
    return ""


def _room_notice(snapshot: SwgSnapshot, row: int) -> str:
    """Why a row that was dragged into a room is not of that room."""
    scene, room = snapshot.document, None if snapshot.carrying else room_at(snapshot.footing)
    if room is None or is_built(scene, np.array([row]))[0] or scene.assembly.is_cell[row]:
        return ""
    (building, number), ours = room, scene.assembly.copy_of(row)
    if (scene.outermost(row), scene.room_index(row)) == (building.row, number):
        return ""
    if ours.sheet.form is Form.SCREENPLAY:
        cell = scene.cell_of(building.row, number)
        is_barred = cell is None or scene.assembly.rows.objid[cell] <= 0
        reason = "a screenplay can name only a cell with a positive id"
    elif ours.sheet.form is Form.SPAWNS:
        is_barred, reason = scene.outermost(row) != building.row, "its table is another building's"
    else:
        is_barred = ours.layer != scene.assembly.copy_of(building.row).layer
        reason = "the two are not loaded together"
    place = f"{building.cell_name(number)} of {building.name}"
    return f"It stands in {place} without being in it: {reason}." if is_barred else ""


def _layout_notice(scene: Scene, row: int) -> str:
    top = scene.outermost(row)
    if scene.ground is None or scene.assembly.kind[top] != ObjectKind.BUILDING:
        return ""
    is_found = scene.placements.name[top] in scene.ground.plans
    return "" if is_found else "The building's layout was not found, so its rooms are not drawn or checked."


def _meant_near(scene: Scene, point_compass: Floats) -> list[Problem]:
    """Problems of rows that a player would miss at this spot. The checks are too slow to wait for."""
    return [
        problem
        for problem in (scene.problems if scene.is_checked else ())
        if problem.points is not None and math.dist(problem.points[-1][:2], point_compass[:2]) <= _MISSED_REACH
    ][:_MOST_ASTRAY]


def _spot_facts(snapshot: SwgSnapshot, point_world: Floats) -> tuple[tuple[str, str], ...]:
    scene = snapshot.document
    files = dict.fromkeys(c.sheet.path.name for c in scene.assembly.copies if c.area and c.area.holds(point_world))
    rows = [("files", ", ".join(files))] if files else []
    rows += [
        ("astray", f"{scene.described(problem.row)} belongs here; see {problem.code} in Problems")
        for problem in _meant_near(scene, snapshot.probe.position)
        if isinstance(problem.row, int)
    ]
    return tuple(rows)
