"""The edit that undoes one change of a comparison, and leaves the others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from viewer.files.edits import Edit, Splice
from viewer.files.errors import InputError
from viewer.files.text import TextFile
from viewer.geometry.arrays import Floats
from viewer.rows.changes import SHAPE, Change, ChangeKind, Changes
from viewer.rows.document import Document
from viewer.rows.matching import UNPAIRED
from viewer.rows.placements import NO_PARENT
from viewer.rows.writer import RowWriter

_Step = Callable[[RowWriter], Iterable[Splice]]


def why_not_taken_back(changes: Changes, index: int) -> str:
    """Why a change cannot be taken back, as far as is known without trying."""
    change, writer = changes[index], changes.new.writer
    if writer is None:
        return "these files are opened read-only"
    if changes.is_with_copy and change.new_row is None:
        return "only the copy has this row, and not all that a row needs"
    if (change.old_row or 0) >= len(changes.old.rows) or (change.new_row or 0) >= len(changes.new.rows):
        return "this is no row that can be edited"
    return "" if change.new_row is None else writer.refusal(np.array([change.new_row]))


def take_back(changes: Changes, index: int) -> Edit:
    """An edit of the new document, or an `InputError` with the reason why there is none."""
    if reason := why_not_taken_back(changes, index):
        raise InputError(reason)
    change, document = changes[index], changes.new
    name = (
        changes.old.rows.label[change.old_row or 0] if change.new_row is None else document.rows.label[change.new_row]
    )
    label, steps = f"Take back the change to {name}", _in_place(changes, change) or _by_rewriting(changes, index)
    if len(steps) == 1:
        assert document.writer
        only_poses = change.kind is ChangeKind.MOVED and not change.fields and change.distance is not None
        return Edit(label, tuple(steps[0](document.writer)), only_poses)
    # Each step counts in the text that the one before it left, so the edit is what they come to in the end.
    for step in steps:
        assert document.writer
        document = document.edited(Edit(label, tuple(step(document.writer))))[0]
    pairs = ((before, document.texts[file]) for file, before in changes.new.texts.items())
    return Edit(label, tuple(_splice(before, after.text) for before, after in pairs if before.text != after.text))


def _in_place(changes: Changes, change: Change) -> Sequence[_Step]:
    """The steps that give a row its old pose and values; none if it has to be written anew."""
    old_row, new_row, writer, old_writer = change.old_row, change.new_row, changes.new.writer, changes.old.writer
    if old_row is None or new_row is None or writer is None:
        return ()
    rows, steps = np.array([new_row]), list[_Step]()
    if change.kind is ChangeKind.MOVED:
        if change.distance is None:
            return ()
        steps.append(lambda writer: writer.set_pose(rows, *_old_pose(changes, old_row, new_row)))
    values = old_writer.fields_of(old_row) if old_writer and change.fields else {}
    for name in change.fields:
        if name == SHAPE and not steps and writer.can_reshape(new_row) and (moves := _corners(changes, change)):
            steps += [lambda writer, move=move: writer.set_corner(new_row, *move) for move in moves]
        elif name in values and name in writer.fields_of(new_row):
            steps.append(lambda writer, name=name: writer.set_field(rows, name, values[name]))  # type: ignore[misc]
        else:
            return ()
    return steps


def _old_pose(changes: Changes, old_row: int, new_row: int) -> tuple[Floats, Floats]:
    """Where a row was, in the world; or if it is inside something, in that as it stands now."""
    old, new = changes.old.placements, changes.new.placements
    container = new.parent[new_row]
    if container == NO_PARENT or changes.matching.successor[old.parent[old_row]] != container:
        return old.position[[old_row]], old.rotation[[old_row]]
    turn = new.rotation[container]
    return new.position[container] + old.local_position[[old_row]] @ turn.T, turn @ old.local_rotation[[old_row]]


def _corners(changes: Changes, change: Change) -> list[tuple[int, int, Floats]]:
    """The ring, number and old place of each corner that moved; none if corners came or went."""
    was, now = changes.old.rows.shapes.get(change.old_row or 0), changes.new.rows.shapes.get(change.new_row or 0)
    if not (was and now and [*map(len, was.rings)] == [*map(len, now.rings)]):
        return []
    rings = enumerate(zip(was.rings, now.rings, strict=True))
    return [(ring, int(at), old[at]) for ring, (old, new) in rings for at in np.flatnonzero((old != new).any(axis=1))]


def _by_rewriting(changes: Changes, index: int) -> Sequence[_Step]:
    """The steps that take out the new row and put back the old, each with its contents."""
    change, steps = changes[index], list[_Step]()
    sides = (changes.old, change.old_row, changes.old_rows), (changes.new, change.new_row, changes.new_rows)
    for document, row, changed_rows in sides:
        if row is not None and _holds_other_changes(document, row, changed_rows[changes.leader != index]):
            raise InputError("things in it have changes of their own; take those back first")
    if change.old_row is not None:
        container = changes.old.placements.parent[change.old_row]
        if container != NO_PARENT and changes.matching.successor[container] == UNPAIRED:
            raise InputError("what it was in is gone too; take that back first")
    if change.new_row is not None:
        steps.append(lambda writer: writer.remove(np.array([change.new_row])))
    if change.old_row is not None:
        steps.append(lambda writer: writer.restore(changes.old, np.array([change.old_row])))
    return steps


def _holds_other_changes(document: Document, row: int, changed_rows: np.ndarray) -> bool:
    return bool(np.isin(document.placements.with_contents(row)[1:], changed_rows).any())


def _splice(file: TextFile, text: str) -> Splice:
    """The one splice of whole lines that makes a file's text another."""
    lines, others = file.lines(), replace(file, text=text).lines()
    head = len(commonprefix([lines, others]))  # noqa: RUF071 - they are no paths
    tail = len(commonprefix([lines[head:][::-1], others[head:][::-1]]))  # noqa: RUF071
    start, stop = file.line_starts[head], file.line_starts[len(lines) - tail]
    return Splice(file.path, int(start), int(stop), "".join(others[head : len(others) - tail]))
