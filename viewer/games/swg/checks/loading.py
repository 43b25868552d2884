"""Buildouts that compile, and then stop the server that loads them."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import quoted
from viewer.games.swg.checks.reporting import ERROR, Check, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.columns import POSITION, QUATERNION, TEMPLATE
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.templates import server_template
from viewer.rows.problems import Problem

_NEEDED = (TEMPLATE, "cell_index", *POSITION, *QUATERNION, "scripts", "objvars")
_IDS = ("objid", "container")


def columns(scene: Scene) -> Iterator[Problem]:
    for path, sheet in scene.assembly.sheets.items():
        if sheet.form is not Form.BUILDOUT or sheet.header is None:
            continue
        if lacking := [name for name in _NEEDED if name not in sheet.header.places]:
            message = f"the server stops on a buildout with no column {' or '.join(lacking)}. Add it, even if empty."
            yield Problem(ERROR, "bad-header", message, path, 1)
        line = sheet.header.written
        written = sheet.header.cells_of(line)
        if wrong := [name for name in (*_NEEDED, *_IDS) if written.get(name, name).strip() != name]:
            effect = "stops for lack of" if wrong[0] in _NEEDED else "does not find"
            message = (
                f"the server matches names exactly, so with {quoted(written[wrong[0]])} it {effect} the column "
                f"{wrong[0]}. Write {', '.join(wrong)} in lower case, without quotes."
            )
            mended = sheet.header.rewritten(line, {name: name for name in wrong})
            fix = Edit("Rewrite the names", (scene.texts[path].replacing_line(1, mended),))
            yield Problem(ERROR, "bad-header", message, path, 1, fix=fix)


def template_paths(scene: Scene) -> Iterator[Problem]:
    for path, sheet in scene.assembly.sheets.items():
        if (written := sheet.written_templates) is None:
            continue
        for index in np.flatnonzero(written.where(lambda text: server_template(text) != text)).tolist():
            row, text = scene.row_at(path, int(sheet.rows.line[index])), written[index]
            assert row is not None
            meant = server_template(text)
            cause = _template_fault(text)
            advice = f"Write {meant}" if meant else "Give it a path such as object/tangible/a.iff, or delete the row"
            message = f"{quoted(text)} is no server template ({cause}), so the server stops on this row. {advice}."
            fix = partial(commands.set_column, scene, row, TEMPLATE, meant, "Rewrite the template") if meant else None
            yield problem(scene, row, ERROR, "bad-template", message, fix, cause=cause)


def _template_fault(text: str) -> str:
    if not text.strip():
        return "the cell is empty"
    if server_template(text) is None:
        return "not a path of the form object/....iff"
    return "a space beside the path" if text != text.strip() else "shared_ marks the client's"


CHECKS: tuple[Check, ...] = (columns, template_paths)
