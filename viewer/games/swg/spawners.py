"""What spawners make, how far they spread it, and the routes that their patrols walk."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from viewer.games.swg.formats.rows import SheetRows
from viewer.games.swg.formats.values import read_float
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import trimmed
from viewer.rows.table import Shape

#: A spawner looks this far for the points of its patrol.
POINT_REACH_M = 700


@dataclass(frozen=True)
class Patrol:
    """The names of a spawner's points. If it `loops` it goes round them, and otherwise to and fro."""

    names: Sequence[str]
    loops: bool


@dataclass(frozen=True)
class Spawners:
    """What the rows' objvars say, by row. None of it hangs on where they stand."""

    spawns: Mapping[int, str]
    radii: Mapping[int, float]
    patrols: Mapping[int, Patrol]
    point_names: Mapping[int, str]
    points: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, rows: SheetRows) -> Self:
        written = rows.objvar("fltRadius")
        metres = {text: read_float(text)[0] for text in set(written.values())}
        ways = rows.objvar("patrolPathType")
        patrols = {
            row: Patrol([name for name in names.split(":") if name], ways.get(row) == "cycle")
            for row, names in rows.objvar("strPatrolPointNames").items()
        }
        point_names, points = rows.objvar("pointName"), dict[str, list[int]]()
        for row, name in point_names.items():
            points.setdefault(name, []).append(row)
        radii = {row: metres[text] for row, text in written.items() if metres[text] > 0}
        return cls(rows.objvar("strSpawns"), radii, patrols, point_names, points)

    @cached_property
    def reaches(self) -> tuple[Ints, Floats]:
        """`radii` as two columns."""
        return np.array(list(self.radii), np.int64), np.array(list(self.radii.values()), float)

    def labels(self) -> dict[int, str]:
        """Such as "tusken_raider (20 m)" for a spawner, and its name for a point."""
        spreads = {radius: f" ({trimmed(radius, 1)} m)" for radius in set(self.radii.values())}
        made = {
            row: name.rpartition("/")[2] + spreads.get(self.radii.get(row, 0), "") for row, name in self.spawns.items()
        }
        return {**self.point_names, **made}

    def stops(self, spawner: int, position: Floats) -> Iterator[tuple[str, int | None]]:
        """Each name of a patrol, with the nearest row in reach that has it."""
        here = position[spawner].tolist()
        for name in self.patrols[spawner].names:
            away = ((math.dist(here, position[row].tolist()), row) for row in self.points.get(name, ()))
            yield name, min((pair for pair in away if pair[0] <= POINT_REACH_M), default=(0, None))[1]

    def routes(self, position: Floats) -> dict[int, Shape]:
        """The line that each patrol walks, from its spawner."""
        found = {row: [stop for _, stop in self.stops(row, position) if stop is not None] for row in self.patrols}
        return {
            row: Shape("patrol", (position[np.array([row, *stops])],), self.patrols[row].loops)
            for row, stops in found.items()
            if stops
        }
