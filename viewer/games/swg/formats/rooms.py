"""Room names and doorways, from Holocore's building_cells.sdb."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.games.swg.formats.values import unquoted
from viewer.geometry.arrays import Floats
from viewer.rows.problems import Problem, Severity

_COLUMNS = ("building", "index", "name", "neighbors")


@dataclass(frozen=True)
class Room:
    """One cell of a building. `doorways` has two points for each, in the building's frame. Room 0 is the outside."""

    name: str
    doorways: Floats

    @property
    def middle(self) -> Floats | None:
        """Where to write its name. The file has no walls, so this is the middle of its doorways."""
        return self.doorways.mean(axis=(0, 1)) if len(self.doorways) else None


# By shared template, then by cell index.
Rooms = Mapping[str, Mapping[int, Room]]


def read_rooms(text: TextFile) -> tuple[Rooms, list[Problem]]:
    heading, *rows = ([unquoted(cell).strip() for cell in line.split("\t")] for line in text.lines() or [""])
    names = [name.lower() for name in heading]
    if not set(_COLUMNS) <= set(names):
        cause = f"of the .sdb files only building_cells.sdb is read: line 1 must name {', '.join(_COLUMNS)}, with tabs"
        raise InputError(cause, text.path, 1)
    rooms: dict[str, dict[int, Room]] = {}
    problems = []
    for line, row in enumerate(rows, 2):
        cells = dict(zip(names, row, strict=False))
        # Line 2 is for column types.
        if not any(row) or (line == 2 and not cells.get("index", "")[:1].isdigit()):
            continue
        try:
            ends = [neighbour[1:3] for neighbour in json.loads(cells.get("neighbors") or "[]")]
            doorways = np.array(ends, np.float64).reshape(len(ends), 2, 3)
            room = Room(cells["name"], doorways[(np.abs(doorways) < 1e6).all(axis=(1, 2))])
            index = int(cells["index"].removesuffix(".0"))  # As a spreadsheet may write it.
            rooms.setdefault(cells["building"], {})[index] = room
        except (KeyError, OverflowError, RecursionError, TypeError, ValueError):
            message = "this is not a building, an index, a name and a JSON list of doorways, so the room is left out."
            problems.append(Problem(Severity.WARNING, "bad-room", message, text.path, line))
    if not rooms:
        raise InputError("it lists no room that can be read", text.path, problems[0].line if problems else None)
    return rooms, problems
