"""`facing`: the angles and arcs between two Topaz entities."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from viewer.cli.cases import answer_each
from viewer.files.errors import InputError
from viewer.files.pasted import read_numbers
from viewer.games.topaz.angles import DEFAULT_CONE, Rules, checked_byte, judge, typed_entity
from viewer.geometry.numbers import exact

_ARCS = ("facing", "infront", "behind", "beside")


def facing(
    numbers: Annotated[list[str] | None, typer.Argument(metavar="[AX AY AZ AROT BX BY BZ BROT]")] = None,
    rules: Annotated[Rules, typer.Option(help="The wiki page's rules, or a server's.")] = Rules.WIKI,
    cone: Annotated[int, typer.Option(help="The full width of an arc, in 256ths of a turn.")] = DEFAULT_CONE,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Topaz angles from A to B, whether A faces B, and whether A is in front of, behind or beside B."""
    checked_byte(cone, "--cone")

    def answer(text: str) -> str:
        if len(values := read_numbers(text)) != 8:
            raise InputError(f"facing takes 8 numbers, AX AY AZ AROT BX BY BZ BROT, and this is {len(values)}")
        verdict = asdict(judge(rules, typed_entity(values[:4]), typed_entity(values[4:]), cone))
        record = {name: verdict[name] for name in ("world_angle", "facing_angle", "distance", *_ARCS)}
        if as_json:
            return json.dumps(record)
        return " ".join(
            f"{name}={str(value).lower() if name in _ARCS else exact(value)}" for name, value in record.items()
        )

    answer_each(numbers, answer)
