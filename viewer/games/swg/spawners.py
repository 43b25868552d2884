"""What spawners make, how far they spread it, and the routes that their patrols walk."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from viewer.files.lua.values import Number
from viewer.games.swg.formats.screenplay import Role, Spawn
from viewer.games.swg.formats.values import read_float
from viewer.geometry.arrays import IDENTITY, Floats, Ints
from viewer.geometry.numbers import trimmed
from viewer.rows.placements import NO_PARENT, Placements
from viewer.rows.table import Shape

#: A spawner looks this far for the points of its patrol.
POINT_REACH_M = 700
_SQUARE = np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)])


@dataclass(frozen=True)
class Patrol:
    """The names of a spawner's points. If it `loops` it goes round them, and otherwise to and fro."""

    names: Sequence[str]
    loops: bool


@dataclass(frozen=True)
class Spawners:
    """What the rows' objvars and the screenplays say, by row. None of it hangs on where they stand."""

    spawns: Mapping[int, str]
    radii: Mapping[int, float]
    patrols: Mapping[int, Patrol]
    point_names: Mapping[int, str]
    points: Mapping[str, Sequence[int]]
    #: The points of each route of a screenplay, by its copy and name.
    circuits: Mapping[tuple[int, str], Sequence[int]]
    #: How far to either side, in x and z, a random position may fall.
    spreads: Mapping[int, tuple[float, float]]

    @classmethod
    def of(cls, objvar: Callable[[str], Mapping[int, str]], scripted: Mapping[int, Spawn], copy_index: Ints) -> Self:
        written = objvar("fltRadius")
        metres = {text: read_float(text)[0] for text in set(written.values())}
        ways = objvar("patrolPathType")
        patrols = {
            row: Patrol([name for name in names.split(":") if name], ways.get(row) == "cycle")
            for row, names in objvar("strPatrolPointNames").items()
        }
        point_names, points = objvar("pointName"), dict[str, list[int]]()
        for row, name in point_names.items():
            points.setdefault(name, []).append(row)
        radii = {row: metres[text] for row, text in written.items() if metres[text] > 0}
        circuits, spreads = dict[tuple[int, str], list[int]](), {}
        for row, spawn in scripted.items():
            if spawn.route:
                circuits.setdefault((int(copy_index[row]), spawn.route), []).append(row)
            elif spawn.role is Role.AREA and isinstance(radius := spawn.values["radius"], Number):
                radii[row] = radius.value
            elif spawn.place[0].spread or spawn.place[2].spread:
                spreads[row] = spawn.place[0].spread, spawn.place[2].spread
        return cls(objvar("strSpawns"), radii, patrols, point_names, points, circuits, spreads)

    @cached_property
    def reaches(self) -> tuple[Ints, Floats]:
        """`radii` as two columns."""
        return np.array(list(self.radii), np.int64), np.array(list(self.radii.values()), float)

    @cached_property
    def labels(self) -> Mapping[int, str]:
        """Such as "tusken_raider (20 m)" for a spawner, and its name for a point."""
        widths = {radius: f" ({trimmed(radius, 1)} m)" for radius in set(self.radii.values())}
        made = {
            row: name.replace("\\", "/").rpartition("/")[2] + widths.get(self.radii.get(row, 0), "")
            for row, name in self.spawns.items()
        }
        stops = {
            row: f"{name}, point {n}" for (_, name), rows in self.circuits.items() for n, row in enumerate(rows, 1)
        }
        return {**self.point_names, **made, **stops}

    def stops(self, spawner: int, position: Floats) -> Iterator[tuple[str, int | None]]:
        """Each name of a patrol, with the nearest row in reach that has it."""
        here = position[spawner].tolist()
        for name in self.patrols[spawner].names:
            away = ((math.dist(here, position[row].tolist()), row) for row in self.points.get(name, ()))
            yield name, min((pair for pair in away if pair[0] <= POINT_REACH_M), default=(0, None))[1]

    def shapes(self, placements: Placements) -> dict[int, Shape]:
        """A spawner's patrol, a screenplay's route at its first point, and the box that a random position falls in."""
        position, shapes = placements.position, {}
        for row, patrol in self.patrols.items():
            if stops := [stop for _, stop in self.stops(row, position) if stop is not None]:
                shapes[row] = Shape("patrol", (position[[row, *stops]],), patrol.loops, is_derived=True)
        is_placed = placements.placed.tolist() if self.circuits or self.spreads else []
        for rows in self.circuits.values():
            if len(stops := [row for row in rows if is_placed[row]]) > 1:
                shapes[stops[0]] = Shape("route", (position[stops],), closed=True, is_derived=True)
        for row, (x, z) in self.spreads.items():
            if is_placed[row]:
                turn = IDENTITY if (cell := placements.parent[row]) == NO_PARENT else placements.rotation[cell]
                corners = position[row] + _SQUARE * (x, 0, z) @ turn.T
                shapes[row] = Shape("random range", (corners,), closed=True, is_derived=True)
        return shapes
