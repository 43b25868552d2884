"""What the inspector says: the pair on the dial, or the selected row on the zone map."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from viewer.files.bundled import shown_path
from viewer.files.errors import place_text
from viewer.games.inspection import Facts, Inspection
from viewer.games.inspector import Inspector, Quantity
from viewer.games.topaz import angles
from viewer.games.topaz.angles import Entity, Rules
from viewer.games.topaz.copies import copies
from viewer.games.topaz.dial.explaining import other_units, turn_text, verdict_sentence
from viewer.games.topaz.dial.page import degrees_text, point_of
from viewer.games.topaz.dial.pair import entities, pin_under, pinned_pair, pose_of
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.navmesh_file import SEARCH_REACH
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.frames import ADDON, WORLD
from viewer.games.topaz.ground.navmeshes import gap_text
from viewer.games.topaz.row_table import are_placeholders
from viewer.games.topaz.script_facts import is_inside, script_facts, script_notice
from viewer.games.topaz.settings import TopazSettings, TopazSnapshot, zone_shown
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE
from viewer.geometry.arrays import Bools
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import counted, exact, fixed, joined
from viewer.geometry.triangle_surface import TriangleSurface

_LONGEST_SOURCE = 240
FRAME_A, FRAME_B = "topaz.a", "topaz.b"

# A mesh only approximates the ground, so within this many yalms of a floor a row is on it.
_ON_THE_MESH = 1.0
_PAIR = "A and B, by the wiki"
_NOTES = Facts(
    "How the game counts",
    (
        ("Axes", "x grows east, z north and y downwards. Add-ons call z Y, and y Z."),
        ("Rotation", "One byte: 256 steps a turn, clockwise from east. Trigonometry runs the other way."),
        ("World angle", "The direction from one entity to the other on the same scale, however either is turned."),
        ("Facing angle", "The shorter turn from a rotation to a world angle: 128 at most, and negative to the left."),
        ("Arcs", "The wiki compares the unsigned angle with half a cone. Lua takes the whole cone and halves it."),
        ("Order", "a:isBehind(b) asks whether A is in B's rear arc. Only isFacing uses the caller's rotation."),
    ),
)


class TopazInspector(Inspector[Spawns, TopazSettings]):
    copies = staticmethod(copies)

    def live_frames(self, snapshot: TopazSnapshot) -> list[Frame]:
        """A's and B's own frames, which are the server's at rotation 0: x ahead, y down, z to the left."""
        frames = []
        for name, label, entity in zip((FRAME_A, FRAME_B), ("A's frame", "B's frame"), entities(snapshot), strict=True):
            turn = pose_of(entity).turned(-90).rotation
            frames.append(WORLD.child(name, label, entity.position, WORLD.link.linear @ turn @ WORLD.link.linear.T))
        return frames

    def rows_here(self, snapshot: TopazSnapshot) -> Bools:
        return np.asarray(snapshot.document.zone == zone_shown(snapshot))

    def surface(self, snapshot: TopazSnapshot) -> TriangleSurface | None:
        """The dial has no ground."""
        return snapshot.document.mesh_of(zone_shown(snapshot)) if snapshot.settings.on_map else None

    def inspect(self, snapshot: TopazSnapshot) -> Inspection:
        spawns, settings, row = snapshot.document, snapshot.settings, snapshot.inspected.current
        zone, facts = zone_shown(snapshot), list[Facts]()
        title, subtitle, notice = "Probe", "" if zone is None else f"in {spawns.zones.title(zone)}", ""
        if row is not None:
            file, line = spawns.placements.source(row)
            title, subtitle = spawns.rows.label[row], place_text(file.name, line)
            subtitle += f" · id {spawns.id[row]}" * (spawns.rows.id_of(row) is not None)
            notice = _notice(spawns, row)
            facts += [
                Facts("Source row", (*_row_facts(spawns, row), *self._gap_facts(snapshot, row)), leading=True),
                Facts("Id and file", _origin(spawns, row)),
            ]
        frames, route = (WORLD.name, ADDON.name), (WORLD.name, ADDON.name)
        if not settings.on_map:
            a, b = entities(snapshot)
            pin = pin_under(settings, a)
            title = f"A: {title}" if row is not None else f"A: {pin.name}" if pin else "Entity A"
            route = (WORLD.name, FRAME_B)
            facts += [
                Facts(_PAIR, _pair_facts(a, b), leading=True),
                Facts("In degrees and radians", _unit_facts(a, b)),
                Facts("The server's helpers", _helper_facts(a, b, settings.cone)),
            ]
        elif settings.pin_b and settings.pin_b.zone == zone:
            names = (("A", settings.pin_a.name if settings.pin_a else "the probe"), ("B", settings.pin_b.name))
            sentence = verdict_sentence(*pinned_pair(snapshot), settings.cone)
            facts.append(Facts(_PAIR, (*names, ("", sentence)), leading=True))
        spot = (*_regions_at(snapshot), *_areas_at(snapshot)) if settings.on_map else ()
        return Inspection(title, subtitle, frames, route, facts=(*facts, _NOTES), notice=notice, spot_facts=spot)

    def _gap_facts(self, snapshot: TopazSnapshot, row: int) -> tuple[tuple[str, str], ...]:
        mesh, footing = self.surface(snapshot), snapshot.footing
        if mesh is None or footing is None or not snapshot.document.has_place[row]:
            return ()
        if snapshot.document.kind[row] == SpawnKind.AREA:
            return ()
        if footing.clearance is not None and abs(footing.clearance) <= _ON_THE_MESH:
            return ()
        (nearest,), (gap,) = mesh.nearest(footing.point[None], SEARCH_REACH)
        needless = "; an NPC needs none" * bool(snapshot.document.kind[row] == SpawnKind.NPC)
        return ("gap", gap_text(gap) + needless), *([] if np.isnan(gap) else [("nearest", joined(nearest))])

    def quantities(self, snapshot: TopazSnapshot) -> Mapping[str, Quantity]:
        (a, b), cone = entities(snapshot), snapshot.settings.cone
        found: dict[str, Quantity] = {
            "world_angle_back": angles.world_angle(Rules.WIKI, b, a),
            "size": abs(angles.facing_angle(Rules.WIKI, a, b)),
        }
        for rules in Rules:
            found |= {f"{rules}_{name}": value for name, value in asdict(angles.judge(rules, a, b, cone)).items()}
        return found


def _regions_at(snapshot: TopazSnapshot) -> tuple[tuple[str, str], ...]:
    """Each region that the probe is in, with what spawns there."""
    spawns = snapshot.document
    if not spawns.regions.in_zone(zone := zone_shown(snapshot)):
        return ()
    rows, labels = spawns.regions.around(zone, snapshot.probe_in(WORLD.name)), spawns.rows.label
    facts = (
        fact for row in rows for fact in (("region", labels[row]), ("spawns", spawns.regions.population(row, labels)))
    )
    return tuple(facts) or (("region", "none"),)


def _areas_at(snapshot: TopazSnapshot) -> tuple[tuple[str, str], ...]:
    """The trigger areas that a player at the probe would set off."""
    spawns, at = snapshot.document, snapshot.probe_in(WORLD.name).round(6).tolist()
    rows = np.flatnonzero((spawns.kind == SpawnKind.AREA) & (spawns.zone == zone_shown(snapshot))).tolist()
    labels = [spawns.rows.label[row] for row in rows if is_inside(spawns.points[row], at)]
    return (("triggers", ", ".join(labels)),) if labels else ()


def _pair_facts(a: Entity, b: Entity) -> tuple[tuple[str, str], ...]:
    there, back = angles.world_angle(Rules.WIKI, a, b), angles.world_angle(Rules.WIKI, b, a)
    turn, turn_back = angles.facing_angle(Rules.WIKI, a, b), angles.facing_angle(Rules.WIKI, b, a)
    whole, flat = angles.server_distance(a, b), angles.server_distance(a, b, flat=True)
    return (
        ("world angle", f"A→B {there} {point_of(there)} · B→A {back} {point_of(back)}"),
        ("facing angle", f"A→B {turn_text(turn)} · B→A {turn_text(turn_back)}"),
        ("distance", f"{fixed(whole, 3)} yalms" + f", {fixed(flat, 3)} on the ground" * (whole != flat)),
    )


def _unit_facts(a: Entity, b: Entity) -> tuple[tuple[str, str], ...]:
    steps = {
        "A faces": a.rotation,
        "B faces": b.rotation,
        "world A→B": angles.world_angle(Rules.WIKI, a, b),
        "world B→A": angles.world_angle(Rules.WIKI, b, a),
        "facing A→B": angles.facing_angle(Rules.WIKI, a, b),
        "facing B→A": angles.facing_angle(Rules.WIKI, b, a),
    }
    return tuple((name, other_units(value)) for name, value in steps.items())


def _helper_facts(a: Entity, b: Entity, cone: int) -> tuple[tuple[str, str], ...]:
    newest = angles.judge(Rules.LSB2026, a, b, cone)
    flank = "B's left" if newest.left else "B's right" if newest.right else "neither"
    radians = angles.rotation_to_radian(a.rotation)
    return (
        ("rotationToRadian", f"{fixed(radians, 6)} for A, still clockwise"),
        ("radianToRotation", f"turns that back into {angles.radian_to_rotation(radians)}"),
        ("nearPosition", f"1 yalm behind B is {joined(angles.near_position(b, 1, math.pi).position)}"),
        ("left and right", f"A is on {flank} flank; only LandSandBoat 2026 can ask"),
    )


def _row_facts(spawns: Spawns, row: int) -> tuple[tuple[str, str], ...]:
    kind, rotation = SpawnKind(int(spawns.kind[row])), int(spawns.rotation[row])
    rows = [("", _source_text(spawns, row)), ("kind", f"{kind.label} in {spawns.zones.title(int(spawns.zone[row]))}")]
    if row in spawns.points:
        rows += script_facts(spawns, row)
    elif row in spawns.roams:
        rows.append(("region", ", ".join(spawns.roams[row])))
    elif kind is SpawnKind.REGION:
        outline, *holes = spawns.rows.shapes[row].rings
        rows.append(("outline", counted(len(outline), "corner") + f", {counted(len(holes), 'hole')}" * bool(holes)))
        rows.append(("spawns", spawns.regions.population(row, spawns.rows.label)))
    elif row in spawns.rows.shapes:
        path = spawns.rows.shapes[row]
        rows.append(("walks", f"{len(path.rings[0])} points, {'in a loop' if path.closed else 'out and back'}"))
    elif not spawns.faces[row]:
        rows.append(("faces", "the row gives no rotation"))
    else:
        written = exact(spawns.written_rotation[row])
        if spawns.in_radians[row]:
            rows.append(("rotation", f"{written} radians clockwise from east"))
            rows.append(("loads as", f"{rotation}, which faces {point_of(rotation)}"))
        else:
            rows.append(("faces", f"{point_of(rotation)}, {degrees_text(rotation)} clockwise from east"))
    return tuple(rows)


def _source_text(spawns: Spawns, row: int) -> str:
    """The row as its file has it, on one line: its own part of a script or a long INSERT, or its YAML entry."""
    path, line = spawns.placements.source(row)
    file = spawns.texts[path]
    start, stop = file.span_of(line)
    if point := spawns.points.get(row):
        start, stop = point.value.start, point.value.stop
    elif not is_sql(path):
        entry = re.compile(r"( *).*(?:\s*\n\1 .*)*").match(file.text, start)
        stop = entry.end() if entry else stop
    elif stop - start > _LONGEST_SOURCE:
        start = max(file.text.rfind("(", start, int(spawns.offset[row]) + 1), start)
        stop = end + 1 if (end := file.text.find("),", start, stop)) > 0 else stop
    return " ".join(file.text[start : min(stop, start + 4 * _LONGEST_SOURCE)].split())[:_LONGEST_SOURCE]


def _origin(spawns: Spawns, row: int) -> tuple[tuple[str, str], ...]:
    identifier, file = int(spawns.id[row]), ("file", shown_path(spawns.placements.source(row)[0]))
    if spawns.kind_of(row).is_zone_line:
        return ("key", spawns.placements.name[row]), file
    zone, index = divmod(identifier - FIRST_ID, IDS_A_ZONE)
    return (("id", f"{FIRST_ID} + {IDS_A_ZONE} × {zone} + {index}"), file) if identifier // FIRST_ID == 1 else (file,)


def _notice(spawns: Spawns, row: int) -> str:
    if row in spawns.points:
        return script_notice(spawns, row)
    if row in spawns.disabled:
        return "It has no template, so the server does not spawn it."
    if row in spawns.roams:
        if not spawns.regions.of_spawn(row):
            return "It has no fixed position, and its region is not in the open files."
        return "It spawns anywhere in its region. Its dot only stands for it."
    if row in spawns.rows.shapes:
        return "The probe is on its first corner. The Move tool drags the corners."
    if not spawns.placements.is_placed(row):
        fate = "NPCs load there, mostly hidden" if spawns.kind[row] == SpawnKind.NPC else "the server gives it no place"
        return f"Unplaced: it has no position but (0, 0, 0), and {fate}. The numbers below are the probe's."
    if are_placeholders(spawns.written[row]):
        return "(1, 1, 1) is probably a placeholder: the mob loads there until a script moves it."
    return ""
