"""`list` and `check`."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os.path import lexists
from pathlib import Path
from typing import Annotated

import typer

from viewer.changes.new_problems import problems_since
from viewer.cli.cases import refuse_options
from viewer.cli.streams import tell
from viewer.files.errors import InputError, place_text
from viewer.games.batch import open_to_list, problems_in
from viewer.geometry.numbers import joined, trimmed
from viewer.rows.problems import Problem, Severity, by_cause, tally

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


def check(
    paths: Annotated[list[Path], typer.Argument(readable=False)],
    as_json: AsJson = False,
    since: Annotated[str | None, typer.Option(metavar="REV", help="Only what this git revision did not have.")] = None,
    level: Annotated[Severity, typer.Option(help="Only problems as bad as this, or worse.")] = Severity.NOTE,
    github: Annotated[bool, typer.Option("--github", help="Print annotations for GitHub Actions.")] = False,
) -> None:
    """Report what is misplaced or doubtful. Exits with 1 if there are errors."""
    from viewer.learn.checking import is_scene_or_lesson, problems_of  # Late, so that `list` does not wait for it.

    refuse_options(str(path) for path in paths if not lexists(path))
    if as_json and github:
        raise InputError("--json and --github are two forms of output; give one")
    of_games = [path for path in paths if not is_scene_or_lesson(path)]
    found = problems_in(of_games) if since is None else problems_since(of_games, since)
    found += [problem for path in paths if is_scene_or_lesson(path) for problem in problems_of(path)]
    problems = [problem for problem in found if problem.severity.reaches(level)]
    if as_json:
        print_array(problem.record() for problem in problems)
    else:
        for problem in problems:
            print(_annotation(problem) if github else problem)
    sys.stdout.flush()
    if problems or sys.stderr.isatty():
        print(f"{'Problems' if since is None else 'New problems'}: {tally(problems)}", file=sys.stderr)
    for group in by_cause(replace(problem, cause="") for problem in problems):
        print(f"{len(group):7} {group[0].severity} {group[0].code}", file=sys.stderr)
    if any(problem.severity is Severity.ERROR for problem in problems):
        raise typer.Exit(1)


def _annotation(problem: Problem) -> str:
    """A workflow command. GitHub finds the line only by a path from the top of the workspace."""
    file, top = problem.file.resolve(), Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    path = file.relative_to(top) if file.is_relative_to(top) else problem.file
    properties = {"file": path.as_posix(), "line": problem.line, "title": problem.code}
    written = ",".join(f"{name}={_escaped(str(value), ':,')}" for name, value in properties.items() if value)
    command = "notice" if problem.severity is Severity.NOTE else problem.severity
    return f"::{command} {written}::{_escaped(problem.message)}"


def _escaped(text: str, also: str = "") -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in "%\r\n" + also})


def print_array(records: Iterable[Mapping[str, object]]) -> None:
    """A JSON array with one object a line, written as it is made."""
    separator = "\n"
    sys.stdout.write("[")
    for record in records:
        sys.stdout.write(separator + json.dumps(record, allow_nan=False))
        separator = ",\n"
    sys.stdout.write("\n]\n")
