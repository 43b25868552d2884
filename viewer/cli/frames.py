"""`frames`, `convert` and `heading`."""

import re
from typing import Annotated

import typer

from viewer.cli.cases import answer_each
from viewer.files.pasted import read_number, read_numbers
from viewer.games.registry import frame_tree, frame_tree_with, heading_scale, heading_scales
from viewer.geometry.frames import Route
from viewer.geometry.numbers import exact
from viewer.geometry.working import axis_words, point_text, work

Source = Annotated[str, typer.Argument(metavar="FROM", help="A name that `coordscope frames` lists.")]
Target = Annotated[str, typer.Argument(metavar="TO", help="Another.")]


def frames() -> None:
    """List the frames and heading scales, with their axes and units."""
    from rich.console import Console
    from rich.table import Table

    tree = frame_tree()
    frame_table = Table("frame", "axes", "unit", "parent", box=None, pad_edge=False)
    families = {re.sub(r"\d+_\d+$", "I_J", frame.name): frame for frame in tree}
    for name, frame in families.items():
        parent = "" if frame.parent == frame.name else frame.parent
        frame_table.add_row(name, axis_words(frame, tree.transform(frame.name).linear), frame.unit, parent)
    scale_table = Table("heading scale", "meaning", "range", box=None, pad_edge=False)
    for scale in heading_scales().values():
        scale_table.add_row(scale.name, scale.description, scale.range_text)
    Console(width=120, markup=False).print(frame_table, "I_J stands for a tile, from 1_1 to 8_8.\n", scale_table)


def convert(
    source: Source,
    target: Target,
    numbers: Annotated[list[str] | None, typer.Argument(metavar="[X Y [Z]]", show_default=False)] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add each hop, with its arithmetic.")] = False,
) -> None:
    """Convert a point between two frames. Without numbers, reads one point a line from standard input."""
    route = frame_tree_with(source, target).route(source, target)
    answer_each(numbers, lambda text: _converted(route, read_numbers(text, route.source.unit), explain))


def heading(
    source: Source,
    target: Target,
    value: Annotated[list[str] | None, typer.Argument(metavar="[VALUE]", show_default=False)] = None,
) -> None:
    """Convert a heading between two scales. Without a value, reads one a line from standard input."""
    given, wanted = heading_scale(source), heading_scale(target)
    answer_each(value, lambda text: exact(float(wanted.from_bearing(given.to_bearing(read_number(text, given.unit))))))


def _converted(route: Route, numbers: list[float], explain: bool) -> str:
    route.source.check_count(numbers)
    stages = route.trace(numbers)
    lines = [" ".join(map(exact, stages[-1][: len(route.target.axes)]))]
    if explain:
        lines.append(f"{route.source.name}: ({point_text(route.source, stages[0])})")
        for worked in work(route, numbers):
            lines.append(f"to {worked.hop.target.name}: {worked.summary}")
            lines += [f"  {axis} = {terms} = {result}".replace("×", "*") for axis, terms, result in worked.sums]
    return "\n".join(lines)
