"""One game's share of the model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from viewer.changes.comparison import Comparison
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.files.text import TextFile
from viewer.games.coordinates import Coordinates
from viewer.games.game import Game
from viewer.games.go_to import Reading
from viewer.games.locating import World
from viewer.games.marks import Mark, Note
from viewer.games.snapshot import D, S, Snapshot
from viewer.geometry.arrays import Floats, Ints, triples
from viewer.geometry.frames import FrameTree
from viewer.geometry.pose import Pose
from viewer.model import editing
from viewer.model.checkout import Checkout
from viewer.model.commands import SwapCommand
from viewer.model.tools import Hand, Tool
from viewer.rows.groups import as_selection
from viewer.rows.problems import Problem
from viewer.rows.selection import NOTHING, Selectable, Selection, selection_of
from viewer.rows.table import RowTable

# An edit of more rows than these takes a felt time to read.
_MOST_ROWS_READ_AT_ONCE = 100_000


class Tab(QObject, Generic[D, S]):
    """The current snapshot and its undo stack. Every change goes through here."""

    changed = Signal()
    opened = Signal()  # Another document, so views fit it. A reload sends only `changed`.
    probe_moved = Signal()
    searched = Signal()
    cursor_moved = Signal()
    reveal_requested = Signal(object)  # Points in `compass` to bring into view.
    said = Signal(str)  # A line for the status bar.
    ground_wanted = Signal()  # Its document now lies on other ground.
    world_wanted = Signal(object, object)  # A `World`, and what to call once it is on show.
    work_requested = Signal(str, object, object, object)  # The arguments of `Loader.run`.

    def __init__(
        self, parent: QObject, coordinates: Coordinates, game: Callable[[], Game[D, S]], tree: FrameTree, hand: Hand
    ) -> None:
        super().__init__(parent)
        self._game = game
        self.coordinates = coordinates
        self.key = coordinates.key
        self.hand = hand
        self.undo_stack = QUndoStack(self)
        self.is_example = True
        #: The example, if it was read ahead of need.
        self.first_example: D | None = None
        self.checkout = Checkout()
        #: Whether the document's ground has been sought in vain.
        self.lacks_ground = False
        self.is_streaming = False
        self.cursor: Floats | None = None
        self.problem: Problem | None = None
        self.comparison: Comparison | None = None
        self.marks: Sequence[Mark] = ()
        self.notes: Sequence[Note] = ()
        self.has_unsaved_notes = False
        self.search_text = ""
        self._found = lru_cache(1)(_found)
        self._tree = tree
        self._snapshot: Snapshot[D, S] | None = None
        self._shared_probe: Pose | None = None
        self._before_drag: Snapshot[D, S] | None = None
        self._foreseen: editing.Outcome[D] | None = None
        self.files_in_history: set[Path] = set()

    @property
    def game(self) -> Game[D, S]:
        return self._game()

    @property
    def snapshot(self) -> Snapshot[D, S]:
        """The example is read when it is first needed."""
        if self._snapshot is None:
            first = self.game.first_snapshot(self.first_example or self.game.load((), Source()), self._tree)
            self._snapshot = replace(first, probe=self._shared_probe or first.probe)
        return self._snapshot

    @property
    def open_paths(self) -> tuple[Path, ...]:
        return () if self.is_example else self.snapshot.document.paths

    @property
    def worlds(self) -> Sequence[World]:
        """Those of the open checkout, if it has several."""
        return self.checkout.worlds

    @property
    def world(self) -> World | None:
        return self.checkout.world_of(self.open_paths)

    @property
    def unsaved(self) -> list[TextFile]:
        """The edited files of every world."""
        return [*self.snapshot.document.unsaved, *self.checkout.unsaved]

    def other_tables(self) -> Callable[[Progress], Iterator[tuple[World, RowTable | None]]]:
        """Work for another thread, which gives the rows of each world that is not on show."""
        here = self.world
        others = [world for world in self.worlds if world != here]
        return partial(self.checkout.tables.each, self.game, others, self.unsaved)

    @property
    def saving_caveat(self) -> str:
        caveats = [visit.saving_caveat for visit in self.checkout.unsaved_visits().values()]
        return " ".join(dict.fromkeys(filter(None, (self.snapshot.document.saving_caveat, *caveats))))

    # Documents

    def open(
        self, document: D, *, is_example: bool = False, afresh: bool = False, unsaved: Sequence[TextFile] = ()
    ) -> None:
        """`afresh`, no settings are carried over. Of the `unsaved` files, some may be other worlds'."""
        self.is_example = is_example
        self.checkout = Checkout() if is_example else Checkout.around(document, self.game.locator, unsaved)
        self.search("")
        if afresh:
            self._snapshot = None
        if not self.has_unsaved_notes:
            self.notes = ()
        self._show(document, keeps_history=False)

    def switch(self, document: D) -> None:
        """Show another world of the checkout, read with the `unsaved` files. Edits and their history stay."""
        self.checkout.leave(self.snapshot, self.files_in_history)
        self._show(document, keeps_history=self.checkout.enter(document))
        visit = self.world and self.checkout.visits.get(self.world)
        if visit and not visit.probe.coincides(self.snapshot.probe):
            self.go_to(Reading("", visit.probe))

    def _show(self, document: D, *, keeps_history: bool) -> None:
        self.lacks_ground, self.problem = False, None
        first = self.game.first_snapshot(document, self._tree, self._snapshot.settings if self._snapshot else None)
        if document.writer is not None and not self.is_example:
            # The next key could delete a row that the user never chose.
            first = replace(first, selection=NOTHING)
        self._snapshot = first
        if not keeps_history:
            self._forget_history()
        self._publish(first, first.probe)
        self.hover(None)
        self.opened.emit()

    def mark_saved(self) -> None:
        self.checkout.mark_saved()
        self.revise(self.snapshot.document.as_saved())
        self.undo_stack.setClean()

    def open_example(self, *, afresh: bool = False) -> None:
        self.open(self.game.load((), Source()), is_example=True, afresh=afresh)

    def discard_elsewhere(self) -> None:
        """Drop the edits of the worlds that are not on show."""
        if self.checkout.unsaved:
            self.checkout.aside.clear()
            self._forget_history()

    def revise(self, document: D) -> None:
        """Take another reading of the same files. The selection stays, and so does history that still fits."""
        before = self.snapshot
        after = replace(before, document=document, selection=document.successor_of(before.selection, before.document))
        self.problem, self._snapshot = None, after
        old, new = before.document.texts, document.texts
        is_stale = any(f not in new or new[f].text != old[f].text for f in self.files_in_history & old.keys())
        if not self.checkout.enter(document) or is_stale:
            self._forget_history()
        self._publish(after, after.selected_pose if before.inspected != NOTHING else None)

    def lay_ground(self, ground: object) -> None:
        """Put what the game's finder found under the rows, or note that it found nothing."""
        self.lacks_ground = ground is None
        snapshot = self.snapshot
        if ground is not snapshot.document.ground:
            snapshot = replace(snapshot, document=replace(snapshot.document, ground=ground))
        self._publish(snapshot)

    def note_checked(self) -> None:
        """The document's problems are now known, and the inspector may speak of them."""
        self._publish(replace(self.snapshot))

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

    def show_layer(self, name: str, is_shown: bool) -> None:
        """Rows that are hidden leave the selection."""
        snapshot = self.snapshot
        if is_shown:
            self._publish(replace(snapshot, hidden_layers=snapshot.hidden_layers - {name}))
        else:
            seen = tuple(row for row in snapshot.selection.rows if snapshot.document.rows.layer[row] != name)
            self._publish(replace(snapshot, hidden_layers=snapshot.hidden_layers | {name}, selection=Selection(seen)))

    # The probe and the selection

    def move_probe(self, pose: Pose) -> None:
        self._publish(self.snapshot, pose)

    def select(self, chosen: Selectable, pose: Pose | None = None) -> None:
        """Select something, which puts the probe on it unless a pose is given."""
        self.problem = None
        snapshot = self._selecting(chosen)
        self._publish(snapshot, pose or snapshot.selected_pose)

    def select_rows(self, rows: Ints) -> None:
        self.select(as_selection(self.snapshot.document.placements, rows))

    def toggle(self, row: int) -> None:
        """Add a row to the selection, or take it out."""
        selection = self.snapshot.group
        self.select(selection.without(row) if row in selection.rows else selection.ending_on(row))

    def search(self, text: str) -> None:
        if text != self.search_text:
            self.search_text = text
            self.searched.emit()

    @property
    def hits(self) -> Ints:
        """The rows that the search finds."""
        return self._found(self.snapshot.document.rows, self.search_text)

    def follow(self, probe: Pose) -> None:
        """Take a probe that was moved in a linked tab."""
        if self._snapshot is None:
            self._shared_probe = probe
        else:
            self._publish(replace(self._snapshot, probe=probe))

    def hover(self, point: Floats | None) -> None:
        self.cursor = point
        self.cursor_moved.emit()

    def reveal(self, points: ArrayLike | None = None) -> None:
        """Ask the views to show these points in `compass`, or else the probe."""
        self.reveal_requested.emit(triples(self.snapshot.probe.position if points is None else points).reshape(-1, 3))

    def reveal_rows(self, rows: Ints) -> None:
        positions = self.snapshot.document.placements.position[rows]
        if len(placed := positions[np.isfinite(positions).all(axis=1)]):
            self.reveal(self.snapshot.compass_from_world.points(placed))

    def point_out(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.changed.emit()

    def show_comparison(self, comparison: Comparison | None) -> None:
        if comparison is not self.comparison:
            self.comparison = comparison
            self.changed.emit()

    def annotate(self, notes: Sequence[Note], *, are_saved: bool = False) -> None:
        self.notes, self.has_unsaved_notes = notes, bool(notes) and not are_saved
        self.changed.emit()

    def go_to(self, reading: Reading) -> None:
        self.select(reading.selection, reading.pose)
        if reading.settings is not None:
            self.configure(reading.settings)
        self.reveal(reading.points)

    def show_problem(self, problem: Problem) -> None:
        snapshot = self._selecting(problem.row)
        pose = snapshot.selected_pose
        if pose is None and problem.points is not None:
            pose = snapshot.probe.at(problem.points[0])
        self.problem = problem
        self._publish(snapshot, pose)
        if pose is not None:
            self.reveal(problem.points)

    # Editing

    @property
    def why_not_moved(self) -> str:
        """Why the Move tool would leave the files alone, if it is on and would."""
        return editing.why_not_movable(self.snapshot) if self.hand.tool is Tool.MOVE else ""

    @property
    def moves_selection(self) -> bool:
        """Whether handles, arrows and typing edit the selected rows. Otherwise they move only the probe."""
        return self.hand.tool is Tool.MOVE and not self.why_not_moved

    def place(self, pose: Pose, *, rehouses: bool = False) -> None:
        """Put the probe at a pose, and with the Move tool the selected rows too, if wished into the room there."""
        if not self.moves_selection:
            if reason := self.why_not_moved:
                self.said.emit(f"Only the probe moves: {reason}")
            self.move_probe(pose)
        elif self._before_drag is not None:
            self._publish(replace(self.snapshot, carrying=True), pose)
        else:
            try:
                self.edit(editing.move(self.snapshot, pose, rehouses=rehouses))
            except InputError as error:
                self.said.emit(f"Not moved: {error}")

    @property
    def is_dragging(self) -> bool:
        return self._before_drag is not None

    def begin_drag(self) -> None:
        """Until the drag ends, `place` only carries the selection about."""
        self._before_drag = self.snapshot

    def end_drag(self, keep: bool) -> None:
        """Make one edit of what was carried, or put everything back as it was before the drag."""
        before, self._before_drag, now = self._before_drag, None, self.snapshot
        if before is not None and not keep:
            self._publish(replace(before, document=now.document), before.probe)
        elif now.carrying:
            self._publish(replace(now, carrying=False), now.selected_pose)
            self.place(now.probe, rehouses=not (now.selected_pose and now.selected_pose.coincides(now.probe)))
        else:
            self.changed.emit()  # Whatever lagged during the drag catches up.

    def edit(self, edit: Edit) -> None:
        """Make an edit as one undo step. If the result cannot be read, `InputError` is raised and nothing changes."""
        if self.snapshot.document.is_changed_by(edit):
            opposite = self._apply(edit)
            self.undo_stack.push(SwapCommand(opposite, partial(self._replay, self.world, self.snapshot.probe)))
            self.files_in_history.update(edit.files)

    def when_ready(self, edit: Edit, make: Callable[[], object], refuse: Callable[[str], object]) -> None:
        """Call `make`, which makes or replays an edit: at once, or in a large document once a worker has read it."""
        before = self.snapshot
        if len(before.document.placements) <= _MOST_ROWS_READ_AT_ONCE:
            make()
            return

        def deliver(outcome: editing.Outcome[D]) -> None:
            if self.snapshot.document.texts is before.document.texts:
                self._foreseen = outcome
                make()
                self._foreseen = None
            else:
                refuse("the files changed meanwhile")

        own, _ = edit.parted(before.document.texts)
        self.work_requested.emit(edit.label, lambda _: editing.Outcome.of(before, own), deliver, refuse)

    def next_step(self, *, back: bool) -> Edit | None:
        """The edit that Undo or Redo would make."""
        command = self.undo_stack.command(self.undo_stack.index() - back)
        return command.edit if isinstance(command, SwapCommand) else None

    def _apply(self, edit: Edit) -> Edit:
        before, outcome = self.snapshot, self._foreseen
        if outcome is None or outcome.earlier is not before.document:
            outcome = editing.Outcome.of(before, edit)
        self._snapshot = replace(before, document=outcome.document, selection=NOTHING)
        self.select(outcome.selection)
        return outcome.opposite

    def _replay(self, world: World | None, probe: Pose, edit: Edit) -> Edit:
        """Undo or redo. What was done in another world takes the user back to the spot."""
        here, away = edit.parted(self.snapshot.document.texts)
        # Other worlds' files come first, so that no view is told of half a step.
        undoing = self.checkout.edit(away).splices if away.splices else ()
        if here.splices:
            undoing += self._apply(here).splices
        else:
            self.changed.emit()
        if world is not None and world != self.world:

            def show_where() -> None:
                self.go_to(Reading("", probe))
                self.said.emit(f"{edit.label}: that was here, in {world.name}")

            self.world_wanted.emit(world, show_where)
        return replace(edit, splices=undoing)

    def _forget_history(self) -> None:
        self.files_in_history.clear()
        self.undo_stack.clear()
        if self.unsaved:
            self.undo_stack.resetClean()

    def _selecting(self, chosen: Selectable) -> Snapshot[D, S]:
        """Nothing is selected unseen, so the layers of what is chosen are shown."""
        snapshot, selection = self.snapshot, selection_of(chosen)
        layer = snapshot.document.rows.layer
        layers = {layer.values[code] for code in set(layer.codes[selection.array].tolist())}
        return replace(snapshot, selection=selection, hidden_layers=snapshot.hidden_layers - layers)

    def _publish(self, snapshot: Snapshot[D, S], probe: Pose | None = None) -> None:
        self._snapshot = snapshot if probe is None else replace(snapshot, probe=probe)
        if probe is not None:
            self.probe_moved.emit()
        self.changed.emit()


def _found(table: RowTable, text: str) -> Ints:
    return np.flatnonzero(table.search(text) if text else ())


AnyTab = Tab[Any, Any]
