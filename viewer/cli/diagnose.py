"""`diagnose`."""

from typing import Annotated

import typer

from viewer.cli.convert import FromName, ToName
from viewer.cli.documents import AsJson, print_array
from viewer.games.registry import frame_tree_with
from viewer.geometry.pose import Pose
from viewer.learn.cases import examine


def diagnose(
    source: FromName,
    target: ToName,
    given: Annotated[str, typer.Option("--input", help="The point or heading that went in.")],
    got: Annotated[str, typer.Option("--got", help="What came out.")],
    as_json: AsJson = False,
) -> None:
    """Name the mistakes that turn an input into a wrong result, between two frames or two heading scales."""
    diagnosis = examine(frame_tree_with(source, target), source, target, given, got, Pose()).diagnosis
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
