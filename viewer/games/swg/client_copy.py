"""Edits that players will not see, because the client has its own copy of the rows and the server never sends them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from viewer.files.text import TextFile
from viewer.games.swg.assembly import Assembly
from viewer.games.swg.copies import MAIN
from viewer.games.swg.formats.columns import TEMPLATE
from viewer.games.swg.formats.rows import Form, PlacementSheet
from viewer.games.swg.formats.sheets import reread_sheet
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Bools, Ints
from viewer.rows.placements import NO_PARENT

_VISIBLE_KINDS = (ObjectKind.SCENERY, ObjectKind.STRUCTURE, ObjectKind.OBJECT, ObjectKind.TERMINAL)


def saving_caveat(assembly: Assembly, unsaved: Sequence[TextFile]) -> str:
    """Why players will not see what was done to these files, if so."""
    mirrored = [text for text in unsaved if _is_mirrored(assembly, text)]
    parts = []
    if changed := [text.path.name for text in mirrored if _changes_what_is_drawn(assembly, text)]:
        parts.append(
            f"Players will not see the changes to outdoor terminals and props in {', '.join(changed)} until the "
            "client's buildout is rebuilt too: the client draws those from its own copy."
        )
    if renumbered := [text.path.name for text in mirrored if _is_renumbered(assembly, text)]:
        parts.append(
            f"In {', '.join(renumbered)} ids come from the order of the rows, so adding or deleting one renumbers "
            "those below it. They no longer match the client's until its buildout is rebuilt."
        )
    return " ".join(parts)


def row_caveat(assembly: Assembly, text: TextFile | None, row: int) -> str:
    """Why players will not see what was done to a row or to its file's `text`, if so."""
    if text is None or not text.is_unsaved or not _is_mirrored(assembly, text):
        return ""
    if _is_drawn_by_client(assembly, row) and not _is_saved(text, int(assembly.rows.line[row])):
        return "Players see this edit only once the client's buildout is rebuilt."
    return "This file's rows are renumbered: rebuild the client's buildout." if _is_renumbered(assembly, text) else ""


def _is_mirrored(assembly: Assembly, text: TextFile) -> bool:
    """Whether the client has a copy of a file. An event's rows are sent by the server."""
    is_buildout = assembly.sheets[text.path].form is Form.BUILDOUT
    return is_buildout and assembly.copies[assembly.copies_of[text.path][0]].layer == MAIN


def _is_drawn_by_client(assembly: Assembly, rows: Ints | slice | int) -> Bools:
    """Whether rows are outdoor terminals, props or buildings without cells."""
    outdoors = (assembly.rows.parent[rows] == NO_PARENT) & ~assembly.rows.dropped[rows]
    return np.asarray(outdoors & np.isin(assembly.kind[rows], _VISIBLE_KINDS))


def _changes_what_is_drawn(assembly: Assembly, text: TextFile) -> bool:
    saved = text.as_on_disk()
    return _drawn_lines(text, assembly.sheets[text.path]) != _drawn_lines(saved, reread_sheet(saved))


def _drawn_lines(text: TextFile, sheet: PlacementSheet) -> Counter[str]:
    alone = Assembly([sheet], None)
    return Counter(text.line(line).rstrip("\r\n") for line in alone.rows.line[_is_drawn_by_client(alone, slice(None))])


def _is_saved(text: TextFile, line: int) -> bool:
    written = text.newline[-1] + text.line(line).rstrip("\r\n")
    return text.saved.endswith(written) or any(written + end in text.saved for end in "\r\n")


def _is_renumbered(assembly: Assembly, text: TextFile) -> bool:
    """Whether rows were put in or taken out of a table whose ids come from their order."""
    sheet = assembly.sheets[text.path]
    if sheet.has_ids or sheet.header is None:
        return False
    place = sheet.header.places[TEMPLATE]

    def templates(version: TextFile) -> list[str]:
        return ["".join(line.split("\t")[place : place + 1]).strip() for line in version.lines()[2:] if line.strip()]

    return templates(text) != templates(text.as_on_disk())
