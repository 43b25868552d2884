"""The edits that every game with a row writer has, made of a snapshot's selection."""

from dataclasses import dataclass
from typing import Any, Generic, Self

import numpy as np

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.snapshot import AnySnapshot, D, Snapshot
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import counted
from viewer.geometry.pose import Pose
from viewer.rows.document import Document
from viewer.rows.groups import as_selection, middle
from viewer.rows.matching import by_number, match
from viewer.rows.selection import NOTHING, Selection
from viewer.rows.writer import RowWriter

_MOST_COMPARED = 200


def why_not_editable(snapshot: AnySnapshot, *, needs_probe: bool = True) -> str:
    """Why the selection cannot be edited, if so. For most edits, one that the probe has left counts as none."""
    writer: RowWriter | None = snapshot.document.writer
    if writer is None:
        return f"{snapshot.coordinates.title} files are opened read-only"
    refusal = writer.refusal(snapshot.selection.array) if snapshot.selection.rows else ""
    return refusal or ("" if (snapshot.inspected if needs_probe else snapshot.group).rows else "no row is selected")


def why_not_movable(snapshot: AnySnapshot, *, needs_probe: bool = True) -> str:
    rows = snapshot.selection.array
    is_nowhere = np.isnan(snapshot.document.placements.position[rows]).any()
    nowhere = f"{'one of these rows' if len(rows) > 1 else 'this row'} has no position of its own"
    return why_not_editable(snapshot, needs_probe=needs_probe) or (nowhere if is_nowhere else "")


def can_reshape(snapshot: AnySnapshot) -> bool:
    row, document = snapshot.row, snapshot.document
    is_one_shape = len(snapshot.selection.rows) == 1 and row in document.rows.shapes
    return is_one_shape and not why_not_editable(snapshot) and bool(document.writer.can_reshape(row))


def fields_of(snapshot: AnySnapshot) -> dict[str, str | None]:
    """The fields that all the selected rows have. One whose text differs between them has None."""
    if why_not_editable(snapshot):
        return {}
    writer: RowWriter = snapshot.document.writer
    rows = snapshot.selection.rows
    first, *others = map(writer.fields_of, rows[-_MOST_COMPARED:])
    return {
        name: text if len(rows) <= _MOST_COMPARED and all(other[name] == text for other in others) else None
        for name, text in first.items()
        if all(name in other for other in others)
    }


def middle_of(snapshot: AnySnapshot) -> Floats:
    """That of the selection, in `compass`."""
    return snapshot.compass_from_world.points(middle(snapshot.document.placements, snapshot.selection.array))


def name_of(document: Document, rows: Ints) -> str:
    return document.rows.label[rows[0]] if len(rows) == 1 else counted(len(rows), "row")


def move(snapshot: AnySnapshot, pose: Pose, *, rehouses: bool = False) -> Edit:
    """The edit that takes the current row to a pose, and the rest of the selection with it."""
    writer, rows, name = _subject(snapshot)
    position, rotation = snapshot.carried(rows, pose)
    if rehouses and (splices := writer.rehouse(rows, position, rotation)):
        return Edit(f"Move {name}", tuple(splices))
    return Edit(f"Move {name}", tuple(writer.set_pose(rows, position, rotation)), only_poses=True)


def turn(snapshot: AnySnapshot, clockwise_deg: float, pivot: Floats) -> Edit:
    """The edit that turns the selection as one body about the vertical through a point of `compass`."""
    writer, rows, name = _subject(snapshot, needs_probe=False)
    assert snapshot.selected_pose is not None
    position, rotation = snapshot.carried(rows, snapshot.selected_pose.turned_about(pivot, clockwise_deg))
    return Edit(f"Turn {name}", tuple(writer.set_pose(rows, position, rotation)), only_poses=True)


def move_corner(snapshot: AnySnapshot, ring: int, corner: int, point: Floats) -> Edit:
    writer, (row,), name = _subject(snapshot)
    position = snapshot.compass_from_world.inverse().points(point)
    return Edit(f"Reshape {name}", tuple(writer.set_corner(int(row), ring, corner, position)))


def set_field(snapshot: AnySnapshot, field: str, text: str) -> Edit:
    """The edit that gives every selected row a value, also one that another of them contains."""
    writer, rows = _subject(snapshot)[0], snapshot.selection.array
    return Edit(f"Set {field} of {name_of(snapshot.document, rows)}", tuple(writer.set_field(rows, field, text)))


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


@dataclass(frozen=True, eq=False)
class Outcome(Generic[D]):
    """What an edit makes of the `earlier` document."""

    earlier: D
    document: D
    selection: Selection
    opposite: Edit

    @classmethod
    def of(cls, before: Snapshot[D, Any], edit: Edit) -> Self:
        document, opposite = before.document.edited(edit)
        return cls(before.document, document, _selection_after(before, document, edit), opposite)


def _selection_after(before: AnySnapshot, document: Document, edit: Edit) -> Selection:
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
    return as_selection(new.placements, nearby if len(nearby) else touched)


def _subject(snapshot: AnySnapshot, *, needs_probe: bool = True) -> tuple[RowWriter, Ints, str]:
    if reason := why_not_editable(snapshot, needs_probe=needs_probe):
        raise InputError(reason)
    document = snapshot.document
    rows = document.placements.outermost(snapshot.selection.array)
    return document.writer, rows, name_of(document, rows)
