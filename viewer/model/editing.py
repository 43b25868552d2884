"""The edits that every game with a row writer has, made of a snapshot's selection."""

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Ints
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.rows.document import Document
from viewer.rows.matching import by_number, match
from viewer.rows.selection import NOTHING, Selection
from viewer.rows.writer import RowWriter


def why_not_editable(snapshot: AnySnapshot) -> str:
    """Why the selection cannot be edited, if so. One that the probe has left counts as none."""
    writer: RowWriter | None = snapshot.document.writer
    if writer is None:
        return f"{snapshot.coordinates.title} files are opened read-only"
    refusal = writer.refusal(np.array(rows)) if (rows := snapshot.selection.rows) else ""
    return refusal or ("" if snapshot.inspected.rows else "no row is selected")


def why_not_movable(snapshot: AnySnapshot) -> str:
    is_nowhere = np.isnan(snapshot.document.placements.position[list(snapshot.selection.rows)]).any()
    return why_not_editable(snapshot) or ("this row has no position of its own" if is_nowhere else "")


def move(snapshot: AnySnapshot, pose: Pose, *, rehouses: bool = False) -> Edit:
    """The edit that takes the current row to a pose, and the rest of the selection with it."""
    writer, rows, name = _subject(snapshot)
    position, rotation = snapshot.carried(rows, pose)
    if rehouses and (splices := writer.rehouse(rows, position, rotation)):
        return Edit(f"Move {name}", tuple(splices))
    return Edit(f"Move {name}", tuple(writer.set_pose(rows, position, rotation)), only_poses=True)


def put_on_ground(snapshot: AnySnapshot) -> Edit:
    """The edit that lowers or lifts each selected row onto the floor that it stands over."""
    writer, rows, name = _subject(snapshot)
    placements = snapshot.document.placements
    position = placements.position[rows]
    position[:, 1] = snapshot.support.surface.under(position)[0] if snapshot.support else np.nan
    if np.isnan(position).any():
        raise InputError("there is no ground straight under or over it")
    splices = writer.set_pose(rows, position, placements.rotation[rows])
    return Edit(f"Put {name} on the ground", tuple(splices), only_poses=True)


def duplicate(snapshot: AnySnapshot) -> Edit:
    writer, rows, name = _subject(snapshot)
    return Edit(f"Duplicate {name}", tuple(writer.insert(rows)))


def delete(snapshot: AnySnapshot) -> Edit:
    writer, rows, name = _subject(snapshot)
    return Edit(f"Delete {name}", tuple(writer.remove(rows)))


def selection_after(before: AnySnapshot, document: Document, edit: Edit) -> Selection:
    """What an edit did is selected: the rows that it added, or else those that it moved or changed."""
    old, new = before.document.rows, document.rows
    among = old.placements.in_files(edit.files), new.placements.in_files(edit.files)
    matching = match(old, new, among, [by_number] if edit.only_poses else None)
    # A row that no map shows, such as a room's, may come and go with the one that the user meant.
    touched, kept = matching.added[new.shown[matching.added]], matching.follow(before.selection.rows)
    if not len(touched):
        if old.shown[matching.removed].any():
            return NOTHING
        touched = matching.new_rows[matching.moved() | matching.changed()]
        if np.isin(touched, kept).any() or not len(touched):
            return Selection(kept)
    touched = new.placements.outermost(touched)
    # A file that the game places several times gives a row in each place.
    groups = {old.group[row] for row in before.selection.rows}
    nearby = touched[new.group.at(touched).where(groups.__contains__)]
    return Selection(tuple((nearby if len(nearby) else touched).tolist()))


def _subject(snapshot: AnySnapshot) -> tuple[RowWriter, Ints, str]:
    if reason := why_not_editable(snapshot):
        raise InputError(reason)
    document = snapshot.document
    rows = document.placements.outermost(np.array(snapshot.selection.rows))
    return document.writer, rows, document.rows.label[rows[0]] if len(rows) == 1 else counted(len(rows), "row")
