"""A screenplay's spawns as the rows that every other SWG file is read into."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from viewer.files.lua.values import Number, String
from viewer.files.text import TextFile
from viewer.games.swg.formats.rows import Form, PlacementSheet, SheetRows
from viewer.games.swg.formats.screenplay import Role, Screenplay, Spawn, read_screenplay
from viewer.rows.script_problems import script_problems
from viewer.rows.text_column import TextColumn

PLANET = "planet"
_LARGEST_ID = 2**62
#: The values that the template, the pose and the container show.
_SHOWN = frozenset(
    {"template", PLANET, "east", "height", "north", "radians", "degrees", "qw", "qx", "qy", "qz", "cell"}
)


def read_screenplay_sheet(text: TextFile) -> PlacementSheet:
    """`container` holds each row's cell id, which the scene's buildouts may or may not have."""
    screenplay = read_screenplay(text)
    spawns = screenplay.spawns
    poses = np.reshape([(*(each.value for each in spawn.place), *_quaternion(spawn)) for spawn in spawns], (-1, 7))
    for spawn, pose in zip(spawns, poses.tolist(), strict=True):
        screenplay.script.check_size(spawn.source, pose)
    rows = SheetRows.of(
        text.lines_of([spawn.source.start for spawn in spawns]),
        TextColumn.of([_name(screenplay, spawn) for spawn in spawns]),
        poses[:, :3],
        poses[:, 3:],
        container=np.array([max(-_LARGEST_ID, min(spawn.cell_id, _LARGEST_ID)) for spawn in spawns], np.int64),
    )
    columns = {
        PLANET: TextColumn.of([spawn.text(PLANET) or screenplay.planet for spawn in spawns]),
        "other values": TextColumn.of([_other_values(screenplay, spawn) for spawn in spawns]),
    }
    problems = script_problems(screenplay.script, screenplay.computed)
    return PlacementSheet(
        text.path, Form.SCREENPLAY, rows, None, problems, other_columns=columns, screenplay=screenplay
    )


def _quaternion(spawn: Spawn) -> tuple[float, ...]:
    turn = [number.value for number in spawn.turn] or [0.0]
    if len(turn) > 1:
        return tuple(turn)
    half = (turn[0] if "radians" in spawn.values else math.radians(turn[0])) / 2
    return math.cos(half), 0.0, math.sin(half), 0.0


def _name(screenplay: Screenplay, spawn: Spawn) -> str:
    """Its template, or what the script has in place of one."""
    if isinstance(template := spawn.values.get("template"), String):
        return template.value
    if template is not None:
        return " ".join(screenplay.script.source(template).split())
    return spawn.route or ("stationary mobile" if spawn.form == "stationaryMobiles" else "spawn point")


def _other_values(screenplay: Screenplay, spawn: Spawn) -> str:
    """All that a change could touch besides its template and pose."""
    source = screenplay.script.source
    others = {name: source(value) for name, value in spawn.values.items() if name not in _SHOWN}
    if not spawn.turn:
        others |= {name: source(spawn.values[name]) for name in ("degrees", "radians") if name in spawn.values}
    if spawn.role is Role.AREA and isinstance(cell := spawn.values["cell"], Number):
        others["cell"] = source(cell)
    if spawn.place[0].spread or spawn.place[2].spread:
        others["spread"] = f"{spawn.place[0].spread:g} by {spawn.place[2].spread:g}"
    return ", ".join(f"{name} {text}" for name, text in others.items())


def planets_of(sheets: Iterable[PlacementSheet]) -> list[str]:
    """The planets of the screenplays among these, commonest first."""
    counts = Counter[str]()
    for column in (sheet.other_columns[PLANET] for sheet in sheets if sheet.screenplay):
        counts.update(dict(zip(column.values, np.bincount(column.codes).tolist(), strict=True)))
    return [planet for planet, _ in counts.most_common() if planet]
