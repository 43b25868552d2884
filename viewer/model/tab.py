"""One game's share of the model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.base import D, Game, Reading, S, Snapshot, ground_axes
from viewer.games.marks import Mark
from viewer.games.registry import coordinates, game_named
from viewer.geometry.arrays import Floats, triples
from viewer.geometry.pose import Pose
from viewer.model.commands import SwapCommand
from viewer.model.tools import Tool
from viewer.rows.document import TextDocument
from viewer.rows.problems import Problem

if TYPE_CHECKING:
    from viewer.model.model import Model


class Tab(QObject, Generic[D, S]):
    """A document with its selection, settings and undo stack. The example is read when first looked at."""

    changed = Signal()
    opened = Signal()  # Another document, so views fit it. A reload sends only `changed`.
    cursor_moved = Signal()
    reveal_requested = Signal(object)  # Points in `compass` to bring into view.
    said = Signal(str)  # A line for the status bar.
    work_requested = Signal(str, object, object, object)  # The arguments of `Loader.run`.

    def __init__(self, model: Model, key: str) -> None:
        super().__init__(model)
        self.model = model
        self.key = key
        self.coordinates = coordinates(key)
        self.undo_stack = QUndoStack(self)
        self.is_example = True
        self.is_streaming = False
        self.edit_count = 0
        self.cursor: Floats | None = None
        self.problem: Problem | None = None
        self.marks: Sequence[Mark] = ()
        self._snapshot: Snapshot[D, S] | None = None
        self._shared_probe: Pose | None = None
        self._before_drag: Snapshot[D, S] | None = None

    @property
    def game(self) -> Game[D, S]:
        """Its readers are imported here, so a tab that is never shown costs the start nothing."""
        return game_named(self.key)

    @property
    def snapshot(self) -> Snapshot[D, S]:
        if self._snapshot is None:
            first = self._first_snapshot(self.game.example())
            self._snapshot = replace(first, probe=self._shared_probe or first.probe)
        return self._snapshot

    @property
    def open_paths(self) -> tuple[Path, ...]:
        return () if self.is_example else self.snapshot.document.paths

    # Documents

    def open(self, document: D, *, is_example: bool = False) -> None:
        self.is_example = is_example
        self.problem = None
        first = self._first_snapshot(document)
        if isinstance(document, TextDocument) and not is_example:
            # The next key could delete a row that the user never chose.
            first = replace(first, selection=None)
        self._snapshot = first
        self.undo_stack.clear()
        self._publish(first, first.probe)
        self.opened.emit()

    def start_afresh(self) -> None:
        """The example as it is at first, with no settings or probe carried over."""
        self._snapshot = self._shared_probe = None
        self.open(self.game.example(), is_example=True)

    def reload(self, document: D) -> None:
        """Take the same files read anew, keeping the selection if its row is still there."""
        before = self.snapshot
        self.problem = None
        after = replace(before, document=document, settings=self.game.reloaded(before, document), selection=None)
        if before.selection is not None:
            after = replace(after, selection=document.row_like(before.document, before.selection))
        self.undo_stack.clear()
        self._publish(after, after.selected_pose if before.inspected is not None else None)

    def configure(self, settings: S, probe: Pose | None = None) -> None:
        """Given a `probe`, it moves in the same step, so no view sees one change without the other."""
        self._publish(replace(self.snapshot, settings=settings), probe)

    def stream(self, settings: S, probe: Pose | None = None) -> None:
        """`configure`, as one frame of many. A view that is costly to refresh may catch up a little later."""
        self.is_streaming = True
        try:
            self.configure(settings, probe)
        finally:
            self.is_streaming = False

    # The probe and the selection

    def move_probe(self, pose: Pose) -> None:
        self._publish(self.snapshot, pose)

    def select(self, row: int | None, pose: Pose | None = None) -> None:
        """Select a row, which puts the probe on it unless a pose is given."""
        self.problem = None
        snapshot = replace(self.snapshot, selection=row)
        self._publish(snapshot, pose or snapshot.selected_pose)

    def follow(self, probe: Pose) -> None:
        """Take a probe that was moved in a linked tab."""
        if self._snapshot is None:
            self._shared_probe = probe
        else:
            self._snapshot = replace(self._snapshot, probe=probe)
            self.changed.emit()

    def hover(self, point: Floats | None) -> None:
        self.cursor = point
        self.cursor_moved.emit()

    def reveal(self, points: ArrayLike | None = None) -> None:
        """Ask the views to show these points in `compass`, or else the probe."""
        self.reveal_requested.emit(triples(self.snapshot.probe.position if points is None else points).reshape(-1, 3))

    def point_out(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.changed.emit()

    def go_to(self, reading: Reading) -> None:
        self.select(reading.selection, reading.pose)
        if reading.settings is not None:
            self.configure(reading.settings)
        self.reveal()

    def show_problem(self, problem: Problem) -> None:
        snapshot = replace(self.snapshot, selection=problem.row)
        pose = snapshot.selected_pose
        if pose is None and problem.points is not None:
            pose = snapshot.probe.at(problem.points[0])
        self.problem = problem
        self._publish(snapshot, pose)
        if pose is not None:
            self.reveal(problem.points)

    # Editing

    @property
    def moves_selection(self) -> bool:
        """Whether handles, arrows and typing edit the selected row. Otherwise they move only the probe."""
        row = self.snapshot.inspected
        return self.model.tool is Tool.MOVE and row is not None and self.game.can_move(self.snapshot, row)

    @property
    def why_not_moved(self) -> str:
        """Why the Move tool would leave the files alone, if it is on and would."""
        if self.model.tool is not Tool.MOVE or self.moves_selection:
            return ""
        if not isinstance(self.snapshot.document, TextDocument):
            return f"{self.game.title} files are opened read-only"
        return "no row is selected" if self.snapshot.inspected is None else "this row is read-only"

    def place(self, pose: Pose, gesture: object = None) -> None:
        """Put the probe at a pose, and with the Move tool the selected row too."""
        row = self.snapshot.selection
        if row is None or not self.moves_selection:
            if reason := self.why_not_moved:
                self.said.emit(f"Only the probe moves: {reason}")
            self.move_probe(pose)
        elif self._before_drag is not None:
            self._publish(replace(self.snapshot, carrying=True), pose)
        else:
            try:
                self.edit(self.game.move(self.snapshot, row, pose))
            except InputError as error:
                self.said.emit(f"Not moved: {error}")

    def drag(self, point: Floats, gesture: object = None) -> None:
        """`place` over a point, snapped in the frame that the row's own numbers are in."""
        snapshot, frame = self.snapshot, self.snapshot.inspection.frames[0]
        pose = snapshot.probe.over(point)
        if self.moves_selection:
            axes = ground_axes(snapshot.tree, frame)
            pose = self.model.snap.position(pose, snapshot.tree.transform(frame), axes)
        self.place(pose)

    def aim(self, point: Floats, gesture: object = None) -> None:
        """`place` facing a point, snapped likewise."""
        snapshot = self.snapshot
        pose = snapshot.probe.looking_at(point)
        if self.moves_selection:
            unturned = snapshot.tree.pose_from(snapshot.inspection.frames[0], (0, 0, 0))
            pose = self.model.snap.heading(pose, unturned.bearing_deg or 0.0)
        self.place(pose)

    def begin_drag(self) -> None:
        """Until the drag ends, `place` only carries the selection about."""
        self._before_drag = self.snapshot

    def end_drag(self, keep: bool) -> None:
        """Make one edit of what was carried, or put everything back as it was before the drag."""
        before, self._before_drag, now = self._before_drag, None, self.snapshot
        if before is not None and not keep:
            self._publish(before, before.probe)
        elif now.carrying:
            self._publish(replace(now, carrying=False), now.selected_pose)
            self.place(now.probe)

    def edit(self, edit: Edit) -> None:
        if self._text_document().is_changed_by(edit):
            self.undo_stack.push(SwapCommand(edit, self._apply))

    def _apply(self, edit: Edit) -> Edit:
        document, row = self._text_document(), self.snapshot.selection
        focus_before = None if row is None else document.placements.source(row)
        opposite = document.apply(edit)
        self.edit_count += 1
        if document.moved is None or edit.focus != focus_before:
            row = document.row_at(*edit.focus) if edit.focus else None
        self.select(row)
        # A move is undone on the row that moved, whatever has been selected since.
        return replace(opposite, focus=focus_before if document.moved is None else edit.focus)

    def _text_document(self) -> TextDocument:
        document = self.snapshot.document
        if not isinstance(document, TextDocument):
            raise InputError(f"{document.title} is opened read-only")
        return document

    def _first_snapshot(self, document: D) -> Snapshot[D, S]:
        opening = self.game.opening(document, self._snapshot.settings if self._snapshot else None)
        snapshot = Snapshot(self.game, self.model.tree, document, opening.settings, opening.probe, opening.selection)
        return replace(snapshot, probe=snapshot.selected_pose or opening.probe)

    def _publish(self, snapshot: Snapshot[D, S], probe: Pose | None = None) -> None:
        if probe is not None:
            snapshot = replace(snapshot, probe=probe)
        self._snapshot = snapshot
        if probe is not None:
            self.model.share_probe(self)
        self.changed.emit()


AnyTab = Tab[Any, Any]
