"""What `coordscope list` gives of a scene, and what it says that it leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from viewer.games.swg.assembly import Assembly
from viewer.games.swg.copies import CLIENT, SCREENPLAYS, SPAWNS, UNLISTED
from viewer.games.swg.formats.screenplay_sheet import PLANET
from viewer.geometry.arrays import Ints
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem
from viewer.rows.table import RowTable

#: The layers that are no part of what the server places from its buildouts, and why.
_LEFT_OUT_LAYERS = {
    UNLISTED: "in files that no area lists, which the server never loads",
    SPAWNS: "in the buildings' spawn tables; --all lists them",
    SCREENPLAYS: "in screenplays; --all lists them",
    CLIENT: "in the client's copy",
}


def listed_rows(assembly: Assembly, *, everything: bool) -> Ints:
    return np.flatnonzero(~assembly.in_layers([UNLISTED, CLIENT] if everything else list(_LEFT_OUT_LAYERS)))


def omissions(table: RowTable, read_problems: Sequence[Problem]) -> Iterator[str]:
    for name, why in _LEFT_OUT_LAYERS.items():
        if size := table.layer_sizes.get(name):
            yield f"left out {counted(size, 'row')} {why}"
    if unread := [problem.file.name for problem in read_problems if problem.code == "unreadable-file"]:
        names = ", ".join(unread[:3]) + (", …" if len(unread) > 3 else "")
        yield f"left out {counted(len(unread), 'file')} that cannot be read: {names}"


def with_written(
    records: Iterable[dict[str, Any]], rows: Ints, assembly: Assembly, table: RowTable
) -> Iterator[dict[str, Any]]:
    """The records of some rows. A screenplay's gain the planet, the cell's id and the numbers as they are written."""
    spawns = assembly.spawns
    for row, record in zip(rows.tolist(), records, strict=True):
        if spawn := spawns.get(row):
            written = [number.value for number in spawn.place]
            record |= {"planet": table.fields[PLANET][row] or None, "cell": spawn.cell_id, "written": written}
            record |= {} if spawn.turn else {"heading": None}
        yield record
