"""What the inspector says about the selection, the probe and the cursor."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from viewer.games.inspection import Facts, Inspection
from viewer.games.inspector import Inspector
from viewer.games.swg import copying, row_frames
from viewer.games.swg.client_copy import row_caveat
from viewer.games.swg.copies import CLIENT, UNLISTED
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.columns import POSITION, QUATERNION
from viewer.games.swg.formats.values import read_objvars
from viewer.games.swg.frames import WORLD
from viewer.games.swg.housing import holder_at, support_of
from viewer.games.swg.places import nearest_rows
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
# About three lines of the inspector. What is cut off is scripts and objvars, which have their own sections.
_SOURCE_LETTERS = 150
_GLUE = "\N{NO-BREAK SPACE}"


class SwgInspector(Inspector[Scene, SwgSettings]):
    live_frames = staticmethod(row_frames.live_frames)
    copies = staticmethod(copying.copies)

    def inspect(self, snapshot: SwgSnapshot) -> Inspection:
        scene, row = snapshot.document, snapshot.inspected.current
        point = snapshot.probe_in(WORLD.name)
        frames = tuple(frames_around(snapshot, point))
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
        notice = " ".join(filter(None, (_notice(scene, row), _layout_notice(scene, row), edited or scene.caveat)))
        return Inspection(scene.name_of(row), subtitle, frames, route, facts=tuple(_source(scene, row)), notice=notice)

    def surface(self, snapshot: SwgSnapshot) -> Surface | None:
        return site.surface if (site := snapshot.document.site) else None

    def support(self, snapshot: SwgSnapshot) -> Surface | None:
        return support_of(snapshot.document, np.array(snapshot.inspected.rows, np.int64))

    def readout(self, snapshot: SwgSnapshot, point: Floats) -> str:
        tree, entered = snapshot.tree, snapshot.settings.entered
        holder = holder_at(snapshot.document, snapshot.ground.footing(point)) if snapshot.ground else None
        names = frames_around(snapshot, WORLD.link.points(point), indoors=entered and holder is None)
        if holder is not None:
            tree = tree.extended(frame for frame in frames_down_to(snapshot, holder) if frame.name not in tree)
            names = [*map(row_frame, [holder, *snapshot.document.placements.containers(holder)]), *names]
        return " | ".join(ground_text(tree, name, point) for name in reversed(names))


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


def _layout_notice(scene: Scene, row: int) -> str:
    top = scene.outermost(row)
    if scene.ground is None or scene.assembly.kind[top] != ObjectKind.BUILDING:
        return ""
    is_found = scene.placements.name[top] in scene.ground.plans
    return "" if is_found else "The building's layout was not found, so its rooms are not drawn or checked."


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
    text = _wrapped_by_group({name: value.replace(" ", _GLUE) for name, value in cells.items()})
    if sheet.header is not None:
        text = _wrapped_by_group(written := sheet.header.cells_of(scene.line_of(row) or ""))
        shown_below = (rows.scripts[row], rows.objvars[row], "")
        cells = {name: written[name.lower()] for name in sheet.header.names if written[name.lower()] not in shown_below}
        for group in (POSITION, QUATERNION):
            if cells.keys() >= set(group):
                cells[" ".join(group)] = "  ".join(cells.pop(name) for name in group)
    yield Facts("Source row", (("", f"{scene.place_of(row)}, {sheet.form.value}"), ("", text)), leading=True)
    yield Facts(
        "Columns", tuple((name.removeprefix("server_").removesuffix("_crc"), text) for name, text in cells.items())
    )
    if scripts := [name for name in rows.scripts[row].replace(",", ":").split(":") if name not in ("", "none")]:
        yield Facts("Scripts", tuple(("", name) for name in scripts))
    if objvars := read_objvars(rows.objvars[row]):
        yield Facts("Objvars", tuple(objvars.items()))


def _wrapped_by_group(cells: Mapping[str, str]) -> str:
    """A row's values as text that breaks between its groups of columns, but not in a position or a quaternion."""
    text, before, least = "", "", _SOURCE_LETTERS
    for name, value in cells.items():
        is_glued = any(name in group and before in group for group in (POSITION, QUATERNION))
        # Rich text would close tabs up to one narrow space.
        text, before = text + _GLUE + (_GLUE if is_glued else " ") + value, name
        least = max(least, len(text)) if name.startswith(POSITION + QUATERNION) else least
    return (text if len(text) <= least else text[:least] + "…").strip()


def _meant_near(scene: Scene, point_compass: Floats) -> list[Problem]:
    """Problems of rows that a player would miss at this spot."""
    return [
        problem
        for problem in scene.problems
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
