"""`convert` and `heading`. Scripts call them often, so they import no reader, scipy or Qt."""

from typing import Annotated

import typer

from viewer.cli.cases import answer_each
from viewer.files.pasted import read_number, read_numbers
from viewer.games.registry import heading_scale
from viewer.games.routes import tree_between
from viewer.geometry.frames import Route
from viewer.geometry.numbers import exact
from viewer.geometry.working import point_text, work

FromName = Annotated[str, typer.Argument(metavar="FROM", help="A name that `coordscope frames` lists.")]
ToName = Annotated[str, typer.Argument(metavar="TO", help="Another.")]
Via = Annotated[
    str | None,
    typer.Option("--via", metavar="NAME", help="As this real importer or exporter does it; see frames --pipelines."),
]


def convert(
    source: FromName,
    target: ToName,
    numbers: Annotated[list[str] | None, typer.Argument(metavar="[X Y [Z]]", show_default=False)] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add each hop, with its arithmetic.")] = False,
    via: Via = None,
) -> None:
    """Convert a point between two frames. Without numbers, reads one point a line from standard input."""
    route = tree_between(source, target, via).route(source, target)
    answer_each(numbers, lambda text: _converted(route, read_numbers(text, route.source.unit), explain))


def heading(
    source: FromName,
    target: ToName,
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
