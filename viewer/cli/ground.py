"""`ground`."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from viewer.cli.cases import answer_together, refuse_options
from viewer.files.pasted import read_numbers
from viewer.games.ground_file import ground_point, ground_records, open_ground
from viewer.geometry.numbers import joined


def ground(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Terrain, a building's layout, or a navmesh.")],
    numbers: Annotated[list[str] | None, typer.Argument(metavar="[X [Y] Z]", show_default=False)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """The ground at a point of a file's own frame. Without numbers, reads one point a line from standard input."""
    refuse_options([str(file)])
    surface, written = open_ground(file), json.dumps if as_json else _as_line
    for caveat in surface.caveats:
        print(f"coordscope: {caveat}", file=sys.stderr)

    def answer(points: Sequence[tuple[float, float, float]]) -> list[str]:
        return [written(record) for record in ground_records(surface, points)]

    answer_together(numbers, lambda text: ground_point(read_numbers(text)), answer)


def _as_line(record: Mapping[str, Any]) -> str:
    parts = ["no ground" if record["height"] is None else f"height {joined([record['height']])}"]
    if record["room"] is not None:
        parts.append(f"room {record['room']} {record['room_name']!r}")
    if len(record["floors"]) > 1:
        parts.append(f"floors at {joined(record['floors'])}")
    if record["water"] is not None:
        parts.append(f"water at {joined([record['water']])}")
    return "; ".join(parts)
