"""The forms in which the game writes a position, for Go to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from itertools import chain

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import NUMBER, read_number, read_numbers, tidy
from viewer.games.go_to import GoTo, Reading, reading_in
from viewer.games.locating import World
from viewer.games.topaz.angles import Entity, checked_byte, radian_to_rotation
from viewer.games.topaz.dial.pair import entity_at, pose_of
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.sql import syntax
from viewer.games.topaz.formats.sql.tables import (
    TABLES,
    ZONE_SETTINGS,
    SqlNotation,
    notations,
    usual_columns,
)
from viewer.games.topaz.frames import ADDON, WORLD
from viewer.games.topaz.ground.mesh_view import with_ground_around
from viewer.games.topaz.settings import TopazSettings, TopazSnapshot
from viewer.games.topaz.zones import FIRST_ID, IDS_A_ZONE, plain_name, zone_of
from viewer.geometry.numbers import joined
from viewer.rows.selection import selection_of

_COMMAND = re.compile(r"[!@]pos\b(.*)", re.IGNORECASE)
_GO_TO_ID = re.compile(r"[!@]gotoid\b\s*(\S*)", re.IGNORECASE)
_GO_TO_ZONE = re.compile(r"[!@]zone\b(.*)", re.IGNORECASE)
_PRINTED = re.compile(
    rf"(?:position:\s*X\s+(\S+)\s+Y\s+(\S+)\s+Z\s+({NUMBER}))(?:\s+Rot\s+(\S+))?(?:\s+\(Zone:\s*(\d+)\))?",
    re.IGNORECASE,
)
_SET_POS = re.compile(r"\bset(?:Pos|Spawn)\s*\(([^()]*)\)")
_ZONE_NAME = re.compile(r",\s*(?:xi|tpz|dsp)\.zone\.(\w+)")
_AT = re.compile(r"\b(?:at|from|dock):\s*\[([^\[\]]*)\]")
_ADDON = re.compile(r"\s*(?:add-?on|windower|ashita)\b[\s:]*(.*)", re.IGNORECASE)


class TopazGoTo(GoTo[Spawns, TopazSettings]):
    hint = "!pos -317.4 -52.5 308.7"

    def read_text(self, snapshot: TopazSnapshot, text: str) -> Sequence[Reading]:
        if insert := syntax.INSERT.search(text):
            return _read_sql(snapshot, text, insert)
        if match := _COMMAND.search(text):
            return [_read_command(snapshot, match[1])]
        if match := _GO_TO_ID.search(text):
            if not match[1]:
                raise InputError("!gotoid takes the id of a mob or an NPC")
            return [_read_id(snapshot, read_number(match[1]))]
        if match := _GO_TO_ZONE.search(text):
            return [_read_zone(snapshot, match[1].strip())]
        if match := _PRINTED.search(text):
            x, y, z, rotation, zone = (None if word is None else read_number(word) for word in match.groups())
            return [_reading(snapshot, "what !pos prints", [x or 0.0, y or 0.0, z or 0.0], rotation, zone)]
        if match := _SET_POS.search(text):
            return [_read_set_pos(snapshot, match[1])]
        if match := _AT.search(text):
            return [_read_at(snapshot, match[1])]
        if match := _ADDON.fullmatch(text):
            return [reading_in(snapshot, ADDON.name, read_numbers(match[1]))]
        is_zone = snapshot.document.zones.named(text) in snapshot.document.zone_numbers
        return [_read_zone(snapshot, text)] if is_zone else ()

    def world_named(self, text: str, worlds: Sequence[World]) -> World | None:
        """The zone that the text names, by its number, its name or an id. One with no folder may be in SQL or Lua."""
        if not (zone := plain_name(_zone_in(text))):
            return None
        named = (world for world in worlds if zone in map(plain_name, world.aliases))
        return next(chain(named, (world for world in worlds if not world.aliases)), None)

    def read_numbers(self, snapshot: TopazSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        """Readings of bare numbers. One is an id. Of four, the last is a rotation in files and a zone in `!pos`."""
        if len(numbers) == 1:
            return [_read_id(snapshot, numbers[0])]
        if len(numbers) != 4:
            return [reading_in(snapshot, WORLD.name, numbers)]
        as_zone = _reading(snapshot, "x y z zone", numbers[:3], zone=numbers[3])
        return (
            [_reading(snapshot, "x y z rotation", numbers[:3], numbers[3]), as_zone] if numbers[3] < 256 else [as_zone]
        )


def read_entity(snapshot: TopazSnapshot, text: str, entity: Entity) -> list[float] | None:
    """x, y, z and rotation from text in one of the game's forms. What it does not give stays as in `entity`."""
    readings = TopazGoTo().read_text(replace(snapshot, probe=pose_of(entity)), tidy(text))
    return list(astuple(entity_at(readings[0].pose))) if readings else None


def _zone_in(text: str) -> str:
    """The number or name of the zone that text is about, if it says."""
    if insert := syntax.INSERT.search(text):
        text = first[1] if (first := re.match(r"\(\W*(\d+)", text[insert.end() :])) else ""
    elif match := _COMMAND.search(text):
        with suppress(InputError):  # Reading the text says what is wrong with it.
            return joined(_command_numbers(match[1])[3:][-1:])
    elif match := _GO_TO_ID.search(text):
        text = match[1]
    elif match := _GO_TO_ZONE.search(text):
        return match[1]
    elif match := _PRINTED.search(text):
        return match[5] or ""
    elif match := _SET_POS.search(text):
        return "".join(match[1].split(",")[4:]).rpartition(".")[2]
    is_id = re.fullmatch(r"\s*[0-9]{8}\s*", text) and int(text) // FIRST_ID == 1
    return str(zone_of(np.array(int(text)))) if is_id else ""


def _read_zone(snapshot: TopazSnapshot, name: str) -> Reading:
    spawns = snapshot.document
    zone = int(name) if re.fullmatch("[0-9]{1,4}", name) else spawns.zones.named(name)
    if zone not in (*spawns.zone_numbers, spawns.first_zone):
        raise InputError(f"!zone takes the number or name of a zone that is open, and {quoted(name)} is none")
    points = spawns.written[spawns.has_place & (spawns.zone == zone)]
    pose = snapshot.probe_at(WORLD.name, points[0].tolist()) if len(points) else snapshot.probe
    settings, extent = replace(snapshot.settings, zone=zone, on_map=True), snapshot.compass_from_world.points(points)
    if len(points) and (mesh := spawns.mesh_of(zone)):
        extent = with_ground_around(mesh, extent)
    return Reading(spawns.zones.title(zone), pose, settings=settings, points=extent if len(points) else None)


def _read_id(snapshot: TopazSnapshot, identifier: float) -> Reading:
    spawns = snapshot.document
    if not len(rows := np.flatnonzero((spawns.id == identifier) & ~spawns.in_script)):
        zone = spawns.zones.title(int(zone_of(np.array(int(identifier)))))
        advice = f"; open the mobs and NPCs of {zone}" * (identifier // FIRST_ID == 1)
        raise InputError(f"no open row has the id {joined([identifier])}{advice}")
    row = int(rows[spawns.kind[rows].argmax()])
    return Reading(f"the id of {spawns.rows.label[row]}", snapshot.pose_of(selection_of(row)) or snapshot.probe, row)


def _read_command(snapshot: TopazSnapshot, arguments: str) -> Reading:
    numbers = _command_numbers(arguments)
    if len(numbers) == 5:
        return _reading(snapshot, "a !pos comment, taken to be x y z rotation zone", numbers[:3], *numbers[3:])
    return _reading(snapshot, "!pos, which always sets rotation 0", numbers[:3], 0, *numbers[3:])


def _command_numbers(arguments: str) -> list[float]:
    """The numbers of `!pos`, which may be followed by a player's name or a remark."""
    words = re.split(r"[A-Za-z(]{2}|--|[(/]|\s[A-Za-z]", arguments, maxsplit=1)[0]
    return _counted(read_numbers(words), "!pos", 5)


def _read_set_pos(snapshot: TopazSnapshot, arguments: str) -> Reading:
    numbers = _counted(read_numbers(_ZONE_NAME.sub("", arguments).replace(",", " ")), "setPos", 5)
    name = _ZONE_NAME.search(arguments)
    if name and len(numbers) == 4 and (zone := snapshot.document.zones.named(name[1])) >= 0:
        numbers.append(zone)
    return _reading(snapshot, "setPos", numbers[:3], *numbers[3:])


def _read_at(snapshot: TopazSnapshot, values: str) -> Reading:
    numbers = _counted(read_numbers(values.replace(",", " ")), "at", 4)
    if len(numbers) == 4 and numbers[3] % 1:
        return _reading(snapshot, "a zone line's at, in radians", numbers[:3], int(radian_to_rotation(numbers[3])))
    return _reading(snapshot, "a YAML at", numbers[:3], numbers[3] if len(numbers) == 4 else 0)


def _read_sql(snapshot: TopazSnapshot, text: str, insert: re.Match[str]) -> Sequence[Reading]:
    table = insert["table"].lower()
    if table not in TABLES or table == ZONE_SETTINGS:
        return ()
    if not (row := syntax.ANY_ROW.match(text, insert.end())):
        raise InputError("that INSERT has no whole row of values")
    values = syntax.values_of(row[0])
    columns = syntax.defined_columns(insert["columns"], 0) if insert["columns"] else _columns(snapshot, table, values)
    if len(columns) != len(values) or not (found := notations(table, columns)):
        raise InputError(f"that row does not give one value for each column, with an id and a position of {table}")
    roles, words = found[0].roles, dict(zip(columns, map(syntax.text_of, values), strict=True))
    identifier, *position = (read_number(words[name]) for name in (roles.id, *roles.position.split()))
    rotation = read_number(words[roles.rotation]) if roles.rotation in words else None
    if rotation is not None and roles.radians:
        rotation = int(radian_to_rotation(rotation))
    zone = read_number(words[roles.zone]) if roles.zone else int(zone_of(np.array(int(identifier))))
    return [_reading(snapshot, f"a row of {table}", position, rotation, zone)]


def _columns(snapshot: TopazSnapshot, table: str, values: list[str]) -> tuple[str, ...]:
    """The columns of a row that names none. An open file's own order comes first."""
    for run in snapshot.document.runs:
        known = run.notation
        if isinstance(known, SqlNotation) and (known.table, len(known.columns)) == (table, len(values)):
            return known.columns
    return usual_columns(table, values)


def _counted(numbers: list[float], form: str, most: int) -> list[float]:
    if not 3 <= len(numbers) <= most:
        raise InputError(f"{form} takes x, y and z, and at most {most} numbers; this has {len(numbers)}")
    return numbers


def _reading(
    snapshot: TopazSnapshot,
    form: str,
    position: Sequence[float],
    rotation: float | None = None,
    zone: float | None = None,
) -> Reading:
    x, y, z = position
    explanation, pose = f"{form}: x, y, z = {joined(position)}", snapshot.probe_at(WORLD.name, position)
    if rotation is not None:
        pose = pose_of(Entity(x, y, z, checked_byte(rotation, "a rotation")))
        explanation += f", rotation {rotation:.0f}"
    if zone is None:
        return Reading(explanation, pose)
    if zone % 1 or not 0 <= zone < IDS_A_ZONE:
        raise InputError(f"the number after the position is a zone's id, and {joined([zone])} is none")
    explanation += f", in {snapshot.document.zones.title(int(zone))}"
    return Reading(explanation, pose, settings=replace(snapshot.settings, zone=int(zone)))
