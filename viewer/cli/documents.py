"""`list` and `check`."""

import json
import sys
from collections.abc import Iterable, Mapping
from os.path import lexists
from pathlib import Path
from typing import Annotated

import typer

from viewer.cli.cases import refuse_options
from viewer.cli.streams import tell
from viewer.files.errors import place_text
from viewer.games.batch import open_to_list, problems_in
from viewer.geometry.numbers import joined, trimmed
from viewer.rows.problems import Severity, tally

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def list_placements(
    path: Path,
    as_json: AsJson = False,
    everything: Annotated[bool, typer.Option("--all", help="Also list spawn tables, space and Lua scripts.")] = False,
) -> None:
    """List every placement in a file or folder, with its world position and heading."""
    batch = open_to_list(path, everything=everything)
    for _, document in batch.documents:
        if document.caveat:
            tell(f"{document.title}: {document.caveat}")
    for line in batch.omissions():
        tell(line)
    records = batch.records()
    if as_json:
        print_array(records)
        return
    for record in records:
        position = "nowhere" if record["position"] is None else joined(record["position"], 6, " ")
        heading = "-" if record["heading"] is None else trimmed(record["heading"], 6)
        identifier = "-" if record["id"] is None else record["id"]
        name = " ".join(record["name"].split())
        if name.startswith(("=", "+", "-", "@", '"')) or not name.isprintable():
            # In quotes, a spreadsheet does not take it for a formula, nor a terminal for a command.
            name = repr(name)
        print(f"{place_text(record['file'], record['line'])}\t{identifier}\t{name}\t{position}\t{heading}")


def check(paths: Annotated[list[Path], typer.Argument(readable=False)], as_json: AsJson = False) -> None:
    """Report what is misplaced or doubtful. Exits with 1 if there are errors."""
    refuse_options(str(path) for path in paths if not lexists(path))
    problems = problems_in(paths)
    if as_json:
        print_array(problem.record() for problem in problems)
    else:
        for problem in problems:
            print(problem)
        if sys.stderr.isatty():
            print(f"Problems: {tally(problems)}", file=sys.stderr)
    if any(problem.severity is Severity.ERROR for problem in problems):
        raise typer.Exit(1)


def print_array(records: Iterable[Mapping[str, object]]) -> None:
    """A JSON array with one object a line, written as it is made."""
    separator = "\n"
    sys.stdout.write("[")
    for record in records:
        sys.stdout.write(separator + json.dumps(record, allow_nan=False))
        separator = ",\n"
    sys.stdout.write("\n]\n")
