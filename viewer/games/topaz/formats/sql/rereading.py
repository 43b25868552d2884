"""Reads only the statements that an edit touched, since a whole dump takes too long for the window to wait."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from viewer.files.edits import Edit
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnRun
from viewer.games.topaz.formats.sql.reader import read_sql
from viewer.games.topaz.formats.sql.tables import SqlNotation


def reread_sql(file: SpawnFile, content: TextFile, edit: Edit) -> SpawnFile | None:
    """The dump after an edit. None unless it is, before and after, one sound table that the edit lies inside."""
    if file.problems or file.clues.numbered or len(_layouts(file.runs)) != 1:
        return None
    old, splices, growth = SpawnRun.chain(file.runs), edit.splices_in(file.path), len(content.text) - len(file.text)
    # From the statement before the first splice up to the one after the last.
    heads = np.append(old.head, len(file.text))
    earlier, later = heads[heads < splices[0].start], heads[heads > splices[-1].stop]
    if not len(earlier):
        return None
    start, stop = int(earlier[-1]), int(later[0]) if len(later) else len(file.text)
    preamble = file.text[: heads[0]]
    part = SpawnFile(replace(content, text=preamble + content.text[start : stop + growth]))
    read_sql(part, Progress())
    if part.problems or part.clues.numbered or _layouts(part.runs) != _layouts(file.runs):
        return None
    middle = (_shifted(run, start - len(preamble)) for run in part.runs)
    run = SpawnRun.chain([old.only(old.head < start), *middle, _shifted(old.only(old.head >= stop), growth)])
    return replace(file, content=content, runs=[replace(run, line=content.lines_of(run.offset))])


def _layouts(runs: Sequence[SpawnRun]) -> set[object]:
    return {(run.kind, run.notation.columns) for run in runs if isinstance(run.notation, SqlNotation)}


def _shifted(run: SpawnRun, distance: int) -> SpawnRun:
    return replace(run, offset=run.offset + distance, head=run.head + distance)
