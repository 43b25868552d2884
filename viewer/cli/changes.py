"""`diff`."""

import sys
from collections import Counter
from os.path import lexists
from pathlib import Path
from typing import Annotated

import typer

from viewer.changes.diff import Diff, Difference
from viewer.changes.wording import ChangeText, tally_text
from viewer.cli.cases import refuse_options
from viewer.cli.documents import AsJson, print_array
from viewer.cli.streams import tell
from viewer.files.errors import place_text
from viewer.games.registry import frame_tree
from viewer.rows.changes import ChangeKind

_CANNOT_TELL = 2


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD|PATH", readable=False)],
    new: Annotated[Path | None, typer.Argument(metavar="[NEW]", readable=False, show_default=False)] = None,
    since: Annotated[str | None, typer.Option(metavar="REV", help="Compare PATH with this git revision.")] = None,
    until: Annotated[str | None, typer.Option(metavar="REV", help="In place of the working tree.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say what moved, came, went or changed between two files or folders, or since a revision. Exits with 1 if any."""
    refuse_options(str(path) for path in (old, new) if path and not lexists(path))
    found = Diff.asked(old, new, since, until)
    if as_json:
        print_array(found.records())
    else:
        for difference in found.differences:
            _print(difference)
    sys.stdout.flush()
    for line in found.omissions:
        tell(f"not compared: {line}")
    if sys.stderr.isatty():
        counts = sum((Counter(each.changes.tally()) for each in found.differences), Counter[ChangeKind]())
        print(tally_text(counts).capitalize(), file=sys.stderr)
    if found.differences or found.omissions:
        raise typer.Exit(1 if found.differences else _CANNOT_TELL)


def _print(difference: Difference) -> None:
    for index in difference.changes.leading.tolist():
        text = ChangeText.of(difference.changes, index, difference.game.coordinates, frame_tree())
        side = difference.old if text.kind is ChangeKind.REMOVED else difference.new
        # A terminal would obey control characters from a file.
        words = "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(text))
        print(f"{place_text(side.actual(text.file), text.line)}: {words}")
