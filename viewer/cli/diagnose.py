"""`diagnose`."""

from typing import Annotated

import typer

from viewer.cli.convert import FromName, ToName, Via
from viewer.cli.documents import AsJson, print_array
from viewer.games.routes import tree_between
from viewer.geometry.pose import Pose
from viewer.learn.cases import Kind, examine


def diagnose(
    source: FromName,
    target: ToName,
    given: Annotated[str, typer.Option("--input", help="The numbers that went in.")],
    got: Annotated[str, typer.Option("--got", help="What came out.")],
    kind: Annotated[Kind, typer.Option("--as", help="What the numbers are; two scales take a heading.")] = "point",
    via: Via = None,
    as_json: AsJson = False,
) -> None:
    """Name the mistakes that turn an input into a wrong result, between two frames or two heading scales."""
    diagnosis = examine(tree_between(source, target, via), source, target, given, got, Pose(), kind=kind).diagnosis
    if as_json:
        records = (
            {"code": code, "message": f"{text} {diagnosis.conclusion}".strip()} for code, text in diagnosis.findings()
        )
        print_array(records)
        return
    for code, text in diagnosis.findings():
        print(f"{code}: {text}")
    if diagnosis.conclusion:
        print(diagnosis.conclusion)
