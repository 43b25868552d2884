"""What Go to reads: a .tab row, a file and line, /waypoint, a town, and Core3's spawn calls and tables.

Core3 names the height z and north y, but takes them in the order x, z, y: the same numbers as px, py, pz.
"""

import math
import re
from collections.abc import Sequence
from os.path import isfile

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import NUMBER, read_number, read_numbers
from viewer.games.go_to import GoTo, Reading, reading_in
from viewer.games.locating import World
from viewer.games.swg import places, waypoints
from viewer.games.swg.document import Scene
from viewer.games.swg.frames import ENGINE_GRID, WORLD, engine_matrix, tile_name, yaw_quaternions
from viewer.games.swg.planets import is_name_of, planet_in
from viewer.games.swg.row_frames import RADAR
from viewer.games.swg.settings import SwgSettings, SwgSnapshot
from viewer.geometry.arrays import IDENTITY, ORIGIN, Floats
from viewer.geometry.numbers import joined

# The radar cuts each number to a whole one, so a reported spot can be this far off.
_RADAR_REACH = 1.5

_CALL = re.compile(r"\b(spawnMobile|spawnSceneObject)\s*\((.*)\)", re.DOTALL)
_MOBILE_TABLE = re.compile(r"""\{\s*(["'][\w/.]+["']\s*,[^{}]*)\}""")
# Core3's order of fields, or a Lua table with no height. In the order x, y, z the names are the engine's.
_NAMED_FIELDS = re.compile(r"\bx\s*=[^=]*\bz\s*=[^=]*\by\s*=|^(?!.*\bz\s*=).*\{[^{}]*\bx\s*=[^=]*\by\s*=", re.DOTALL)
_FIELD = re.compile(rf"\b(\w+)\s*=\s*({NUMBER})\s*(?=[;}}]|,(?!\d)|$|[A-Za-z]\w*\s*=)")
_TAB_ROW = re.compile(r"""^\s*(?:(-?\d+)\s+(-?\d+)\s+)?"?(object/[^\s"]+)"?\s+(-?\d+)((?:\s+\S+){7})""")
_FILE_LINE = re.compile(r"(?<![\w.-])([\w.-]+?\.tab):(\d{1,9})\b")
_SCRIPT_LINE = re.compile(r"(?<![\w.-])([\w.-]+?\.lua):\d{1,9}\b")


class SwgGoTo(GoTo[Scene, SwgSettings]):
    hint = "/waypoint 3561 -4795"

    def read_text(self, snapshot: SwgSnapshot, text: str) -> Sequence[Reading]:
        if readings := waypoints.read_command(snapshot, text):
            return [_with_nearest(snapshot, reading) for reading in readings]
        if match := _CALL.search(text):
            return (_core3(snapshot, match[1], _arguments(match[2])[1:]),)
        if _NAMED_FIELDS.search(text):
            return (_core3_fields(snapshot, text),)
        if match := _MOBILE_TABLE.search(text):
            return (_core3(snapshot, "spawnMobile", _arguments(match[1])),)
        if match := _TAB_ROW.match(text):
            return (_tab_row(snapshot, match),)
        if match := _FILE_LINE.search(text):
            return (_file_line(snapshot, match[1], int(match[2])),)
        return [_with_nearest(snapshot, found) for found in waypoints.read_place(snapshot, text)] or _towns(
            snapshot, text
        )

    def world_named(self, text: str, worlds: Sequence[World]) -> World | None:
        if match := _FILE_LINE.search(text):
            return next((world for world in worlds if _has_file(world, match[1])), None)
        names = [world.name for world in worlds]
        if match := _SCRIPT_LINE.search(text):
            # Core3 starts the name of a city's or a cave's file with its planet.
            return next((world for world in worlds if match[1].lower().startswith(f"{world.name}_")), None)
        planet = waypoints.planet_given(text, names)
        if planet is None and (match := _CALL.search(text)):
            planet = "".join(_arguments(match[2])[:1]).strip("\"'")
        # A template's path often holds the name of another planet than its row's.
        if planet is None and re.search(r"object/|[{=]", text):
            return None
        if planet is None and (match := planet_in(text, names)):
            planet = match[0]
        if planet is None:
            return places.world_with_town(re.sub(r"[-+]?\d[\d.]*", " ", text), worlds)
        return next((world for world in worlds if is_name_of(world.name, planet)), None)

    def read_numbers(self, snapshot: SwgSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        scene = snapshot.document
        if len(numbers) == 1 and (row := scene.row_with_id(int(numbers[0]), snapshot.row)) is not None:
            return (_row_reading(snapshot, row, f"object id {numbers[0]:.0f}"),)
        readings = [reading_in(snapshot, WORLD.name, numbers)]
        if RADAR in snapshot.tree:
            readings.insert(0, reading_in(snapshot, RADAR, numbers))
        return [_with_nearest(snapshot, reading) for reading in readings]


def _has_file(world: World, name: str) -> bool:
    return any(path.name == name or isfile(path / name) for path in world.paths)


def _towns(snapshot: SwgSnapshot, text: str) -> list[Reading]:
    scene = snapshot.document
    towns = places.towns_named(scene, text)
    if not towns and (planet := planet_in(text, [scene.name])) and places.is_open_planet(scene, planet[0]):
        towns = places.towns_named(scene, text.replace(planet[0], " "))
    return [_row_reading(snapshot, row, name) for row, name in sorted(towns.items(), key=lambda town: town[1])]


def _arguments(text: str) -> list[str]:
    return [argument.strip() for argument in re.findall(r"""(?:"[^"]*"|'[^']*'|\([^)]*\)|[^,])+""", text)]


def _core3(snapshot: SwgSnapshot, call: str, arguments: list[str]) -> Reading:
    """The reading of a spawn call, whose `arguments` start at the template."""
    if call == "spawnMobile" and len(arguments) >= 7:
        *position, yaw, cell_id = map(_lua_number, arguments[2:7])
        quat = yaw_quaternions(yaw).tolist()
    elif call == "spawnSceneObject" and len(arguments) in (6, 9):
        *position, cell_id = map(_lua_number, arguments[1:5])
        quat = [_lua_number(argument) for argument in arguments[5:]]
        quat = quat if len(quat) == 4 else yaw_quaternions(math.degrees(quat[0])).tolist()
    else:
        forms = "x, z, y, heading, cell" if call == "spawnMobile" else "x, z, y, cell, then a heading or a quaternion"
        raise InputError(f"this {call} has too few or too many arguments: it ends with {forms}")
    return _placed(snapshot, f"Core3's {call}", _cell_with_id(snapshot, cell_id), ORIGIN, position, quat)


def _core3_fields(snapshot: SwgSnapshot, text: str) -> Reading:
    fields = {name.lower(): read_number(number) for name, number in _FIELD.findall(text)}
    if not fields.keys() >= {"x", "y"} or ("z" not in fields and re.search(r"\bz\s*=", text)):
        raise InputError("Core3's x, z and y must be plain numbers here")
    cell_id = next((fields[name] for name in ("cellid", "cell", "parentid") if name in fields), 0)
    quat = yaw_quaternions(fields.get("heading", fields.get("direction", 0))).tolist()
    if fields.keys() >= {"ow", "oy"}:
        quat = [fields.get(name, 0) for name in ("ow", "ox", "oy", "oz")]
    position = (fields["x"], fields.get("z", 0), fields["y"])
    return _placed(snapshot, "Core3's fields (y is north)", _cell_with_id(snapshot, cell_id), ORIGIN, position, quat)


def _cell_with_id(snapshot: SwgSnapshot, cell_id: float) -> int | None:
    cell = snapshot.document.row_with_id(int(cell_id))
    if cell_id and cell is None:
        raise InputError(f"this is in cell {cell_id:.0f}, and no open file has that id")
    return cell


def _lua_number(text: str) -> float:
    if match := re.fullmatch(r"(-?)\s*math\.rad\((.*)\)", text):
        return math.radians(read_number(match[2])) * (-1 if match[1] else 1)
    return read_number(text)


def _tab_row(snapshot: SwgSnapshot, match: re.Match[str]) -> Reading:
    scene, rows = snapshot.document, snapshot.document.assembly.rows
    numbers = read_numbers(match[5])
    same = rows.template.where(match[3].__eq__) & (rows.objid == int((match[1] or "0")[:12]))
    same_rows = np.flatnonzero(same)
    if len(exact := same_rows[(np.abs(rows.position[same_rows] - numbers[:3]) < 1e-3).all(axis=1)]):
        return _row_reading(snapshot, int(exact[0]), "a .tab row")
    known = int(same_rows[0]) if match[1] and len(same_rows) else None
    container = int((match[2] or "0")[:12])
    if container:
        if (cell := scene.row_with_id(container, known)) is None:
            raise InputError(f"this row is in container {container}, and no open file has that id")
        return _placed(snapshot, "a .tab row", cell, ORIGIN, numbers[:3], numbers[3:])
    corner, where = _likely_corner(snapshot, known)
    return _placed(snapshot, f"a .tab row of {where}", None, corner, numbers[:3], numbers[3:])


def _likely_corner(snapshot: SwgSnapshot, known: int | None) -> tuple[Floats, str]:
    """The corner for a pasted row, which does not name its file: that of its id, or else where the probe is."""
    scene, probe = snapshot.document, snapshot.probe_in(WORLD.name)
    if known is not None:
        return scene.assembly.copy_of(known).corner, scene.placements.source(known)[0].name
    if scene.assembly.is_planet and (tile := ENGINE_GRID.tile_at(probe)):
        return ENGINE_GRID.corner(tile), f"tile {tile_name(tile)}, where the probe was"
    area = next((area for area in scene.assembly.areas if area.holds(probe)), None)
    return (area.corner, f"{area.name}, where the probe was") if area else (ORIGIN, "an unknown area")


def _placed(
    snapshot: SwgSnapshot,
    what: str,
    cell: int | None,
    corner: Floats,
    position: Sequence[float],
    quat: Sequence[float],
) -> Reading:
    scene, placements = snapshot.document, snapshot.document.placements
    if cell is not None and not placements.is_placed(cell):
        raise InputError(f"{what} is in a container that the game drops")
    origin, turn = (corner, IDENTITY) if cell is None else (placements.position[cell], placements.rotation[cell])
    world = origin + turn @ position
    pose = snapshot.tree.pose_from(WORLD.name, world, turn @ engine_matrix(quat))
    inside = "" if cell is None else f" in {scene.name_of(cell)} of {scene.name_of(scene.outermost(cell))}"
    reading = _with_nearest(snapshot, Reading(f"{what}{inside}: world ({joined(world)})", pose))
    return Reading(reading.explanation, pose, cell if reading.selection is None else reading.selection)


def _file_line(snapshot: SwgSnapshot, name: str, line: int) -> Reading:
    scene = snapshot.document
    for file in scene.placements.files:
        if file.name.lower() == name.lower() and (row := scene.row_at(file, line)) is not None:
            return _row_reading(snapshot, row, "a file and line")
    raise InputError(f"no open file {quoted(name)} has a row on line {line}")


def _row_reading(snapshot: SwgSnapshot, row: int, what: str) -> Reading:
    pose = snapshot.document.pose_of(row, snapshot.fixed_tree) or snapshot.probe
    return Reading(f"{what}: {snapshot.document.described(row)}", pose, row)


def _with_nearest(snapshot: SwgSnapshot, reading: Reading) -> Reading:
    """Select the row that stands at the spot, if one does. The probe stays where the text put it."""
    for row, _ in places.nearest_rows(snapshot, WORLD.link.points(reading.pose.position), _RADAR_REACH)[:1]:
        return Reading(f"{reading.explanation}. There stands {snapshot.document.described(row)}", reading.pose, row)
    return reading
