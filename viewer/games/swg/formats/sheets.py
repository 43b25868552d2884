"""Reads each kind of placement table into `SheetRows`. The kind is told by the columns' names."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.lua.signs import is_script
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.swg.formats import columns
from viewer.games.swg.formats.columns import POSITION, QUATERNION, TEMPLATE, common_columns
from viewer.games.swg.formats.datatable import Datatable
from viewer.games.swg.formats.iff import template_crc
from viewer.games.swg.formats.linking import link_by_id, link_by_order
from viewer.games.swg.formats.rows import Form, PlacementSheet, SheetRows, crcs_by_template
from viewer.games.swg.formats.screenplay_sheet import read_screenplay_sheet
from viewer.games.swg.formats.tab_file import Header, read_tab
from viewer.games.swg.formats.values import read_float
from viewer.games.swg.frames import yaw_quaternions
from viewer.games.swg.templates import is_cell
from viewer.geometry.arrays import IDENTITY, Floats, Ints, unit
from viewer.geometry.numbers import exact
from viewer.geometry.rotation import as_quaternion
from viewer.rows.problems import Problem
from viewer.rows.text_column import TextColumn

# A column that shows what a table was meant to be, and one that such a table must have.
_NEEDS = (("cell_index", TEMPLATE), ("x1", "area"), ("room", "loc_x"), ("room", "spawns"))
_CELL_TEMPLATES = ("object/cell/shared_cell.iff", "object/cell/base/shared_base_cell.iff")


def read_sheet(
    table: Datatable, header: Header | None, known_templates: Mapping[int, str] | None = None
) -> PlacementSheet:
    """The rows of a table. `known_templates` gives names to the CRCs of a compiled table."""
    if table.has(TEMPLATE) or table.has("shared_template_crc"):
        form = Form.BUILDOUT if table.has(TEMPLATE) else Form.CLIENT_TABLE
        rows = _buildout(table, _templates(table, known_templates or {}))
    elif table.has("room", "loc_x") and (table.has("spawns") or table.has("object")):
        form, rows = Form.SPAWNS, _spawns(table)
    elif table.has("fltpx", "fltjx", "fltkx"):
        form, rows = Form.SPAWNS if table.has("strcellname") else Form.SPACE, _space(table)
    elif lacking := next((needed for sign, needed in _NEEDS if table.has(sign) and not table.has(needed)), None):
        raise InputError(f"the column {lacking} is missing", table.path, 1)
    else:
        raise InputError(
            f"this table places nothing that Coordscope reads: its columns ({', '.join(list(table.columns)[:4])}...) "
            "are not those of a buildout, a spawn table, a space buildout or an areas table",
            table.path,
        )
    written = table.columns.get(TEMPLATE)
    crcs = crcs_by_template(rows.template, table.ints("portal_layout_crc")) if table.has("portal_layout_crc") else {}
    templates = written if isinstance(written, TextColumn) else None
    others = _other_columns(table) if header else {}
    return PlacementSheet(table.path, form, rows, header, table.problems, templates, crcs, others)


def reread_sheet(text: TextFile) -> PlacementSheet:
    return read_screenplay_sheet(text) if is_script(text.path) else read_sheet(*read_tab(text, Progress()))


def reposed(sheet: PlacementSheet, text: TextFile, lines: Ints, edit: Edit) -> tuple[PlacementSheet, Ints] | None:
    """The sheet after an edit to only the poses on these lines, and its rows there. None if more may have changed."""
    if sheet.form is Form.SCREENPLAY:
        # A call may run over several lines.
        after = read_screenplay_sheet(text)
        return (after, np.arange(len(after.rows))) if np.array_equal(after.rows.line, sheet.rows.line) else None
    poses, indices = _read_poses(sheet, text, lines), np.searchsorted(sheet.rows.line, lines)
    return None if poses is None else (_with_poses(sheet, indices, poses, edit), indices)


def _read_poses(sheet: PlacementSheet, text: TextFile, lines: Ints) -> Floats | None:
    """The position and quaternion on each of these lines; None unless the lines were sound, and still are."""
    if sheet.form is not Form.BUILDOUT or sheet.header is None:
        return None
    places, types = [sheet.header.places[name] for name in POSITION + QUATERNION], sheet.header.types
    if any(types[place].letter != "f" or types[place].is_fussy for place in places):
        return None
    cells = [text.line(line).rstrip("\r\n").split("\t") for line in lines.tolist()]
    if {problem.line for problem in sheet.problems} & set(lines.tolist()) or min(map(len, cells)) <= max(places):
        return None
    readings = [read_float(row[place] or types[place].default) for row in cells for place in places]
    numbers, faults = zip(*readings, strict=True)
    return None if any(faults) else np.reshape(numbers, (-1, len(places)))


def _with_poses(sheet: PlacementSheet, rows: Ints, poses: Floats, edit: Edit) -> PlacementSheet:
    """The sheet after an edit that gave some of its rows new poses. Its fixes keep their places in the text."""

    def kept_in_place(problem: Problem) -> Problem:
        if problem.fix is None:
            return problem
        splices = tuple(replace(old, start=next(places), stop=next(places)) for old in problem.fix.splices)
        return replace(problem, fix=replace(problem.fix, splices=splices))

    spans = [(old.start, old.stop) for problem in sheet.problems if problem.fix for old in problem.fix.splices]
    places = iter(edit.shifted(sheet.path, np.ravel(spans)).tolist() if spans else ())
    return replace(sheet, rows=sheet.rows.posed(rows, poses), problems=[*map(kept_in_place, sheet.problems)])


def _templates(table: Datatable, known: Mapping[int, str]) -> TextColumn:
    name = TEMPLATE if table.has(TEMPLATE) else "shared_template_crc"
    if isinstance(column := table.columns[name], TextColumn):
        return TextColumn(column.codes, [value.strip() for value in column.values])
    known = {template_crc(template): template for template in _CELL_TEMPLATES} | dict(known)
    crcs, codes = np.unique(table.ints(name), return_inverse=True)
    return TextColumn(codes, [known.get(crc, f"crc {crc & 0xFFFFFFFF:08X}") for crc in crcs.tolist()])


def _buildout(table: Datatable, template: TextColumn) -> SheetRows:
    position, quat_wxyz = table.floats(*POSITION), table.floats(*QUATERNION)
    has_ids = table.has("objid") or table.has("container")
    for name in ("cell_index", "objid", "container") if has_ids else ("cell_index",):
        if not table.has(name):
            raise InputError(f"the column {name} is missing", table.path, 1)
    objid, container, cell_index = table.ints("objid"), table.ints("container"), table.ints("cell_index")
    if has_ids:
        parent, dropped = link_by_id(objid, container)
    else:
        marked = table.ints("portal_layout_crc") != 0 if table.has("portal_layout_crc") else None
        parent, dropped = link_by_order(template.where(is_cell), cell_index, marked)
    return SheetRows.of(
        table.line, template, position, quat_wxyz, objid=objid, container=container, cell_index=cell_index,
        parent=parent, dropped=dropped, scripts=table.text("scripts"), objvars=table.text("objvars"),
    )  # fmt: skip


def _spawns(table: Datatable) -> SheetRows:
    texts = _common_texts(table)
    yaws = table.floats(columns.YAW)[:, 0] if table.has(columns.YAW) else np.zeros(len(table))
    # A heroic table mixes commands, such as "waitForComplete:...", with its objects.
    commands = texts["template"].where(lambda name: ":" in name or not name)
    position = table.floats(*columns.LOCATION)
    return SheetRows.of(table.line, texts.pop("template"), position, yaw_quaternions(yaws), dropped=commands, **texts)


def _space(table: Datatable) -> SheetRows:
    up, forward, position = (table.floats(*names) for names in (columns.UP, columns.FORWARD, columns.POINT))
    texts = _common_texts(table)
    return SheetRows.of(table.line, texts.pop("template"), position, _quaternions_from_axes(up, forward), **texts)


def _common_texts(table: Datatable) -> dict[str, TextColumn]:
    found = {field: table.text(name) for field, name in common_columns(table.columns).items()}
    return {"template": TextColumn.repeated("", len(table))} | found


def _other_columns(table: Datatable) -> dict[str, TextColumn]:
    known = {*columns.POSE_COLUMNS, *columns.LINK_COLUMNS, *common_columns(table.columns).values()}
    return {
        name: column if isinstance(column, TextColumn) else TextColumn.of([*map(exact, column.tolist())])
        for name, column in table.columns.items()
        if name not in known
    }


def _quaternions_from_axes(up: Floats, forward: Floats) -> Floats:
    """Forward is kept and up is squared to it. The game takes a pair that spans nothing as the identity."""
    k = unit(np.nan_to_num(forward))
    i = unit(np.cross(np.nan_to_num(up), k))
    matrices = np.stack([i, np.cross(k, i), k], axis=-1)
    matrices[np.linalg.det(matrices) < 0.5] = IDENTITY
    return as_quaternion(matrices, "wxyz") if len(matrices) else np.empty((0, 4))
