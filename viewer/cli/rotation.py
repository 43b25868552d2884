"""`rotation`."""

from typing import Annotated

import typer

from viewer.cli.cases import answer_each
from viewer.cli.convert import FromName, ToName, Via
from viewer.files.pasted import NO_UNIT, read_fields
from viewer.games.routes import tree_between
from viewer.geometry.numbers import joined
from viewer.geometry.rotation_forms import Form, RotationRoute

_FORMS = "euler (the system's own fields and order, in degrees), wxyz, xyzw, or matrix (by rows)."
_DECIMALS = 9


def rotation(
    source: FromName,
    target: ToName,
    numbers: Annotated[list[str] | None, typer.Argument(metavar="[NUMBERS]", show_default=False)] = None,
    given: Annotated[Form, typer.Option("--in", metavar="FORM", help=_FORMS)] = "euler",
    wanted: Annotated[Form, typer.Option("--out", metavar="FORM", help="The same, for the result.")] = "euler",
    via: Via = None,
) -> None:
    """Convert a rotation between two frames. Without numbers, reads one rotation a line from standard input."""
    route = RotationRoute(tree_between(source, target, via), source, target, given, wanted)
    names, unit = route.given.names, "degrees" if given == "euler" else NO_UNIT
    answer_each(numbers, lambda text: joined(route.converted(read_fields(text, names, unit)).flat, _DECIMALS, " "))
