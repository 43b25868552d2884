"""Keeps a tab's comparison up with its document."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from viewer.changes.baseline import Baseline
from viewer.changes.comparison import Comparison
from viewer.changes.sides import Side, changes_between
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games.game import AnyGame
from viewer.geometry.frames import FrameTree
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab
from viewer.rows.changes import Changes
from viewer.rows.document import Document
from viewer.rows.matching import UNPAIRED

# A run of nudges never waits for the comparison.
_PAUSE_MS = 120
_LONG_MOVE = 40


class _Earlier:
    """A baseline's document, read once for as long as the open files stay the same on the disk."""

    def __init__(self, game: AnyGame, baseline: Baseline, tree: FrameTree) -> None:
        self.baseline, self._game, self._tree = baseline, game, tree
        self._read: tuple[object, Document] | None = None

    def compare(self, document: Document, progress: Progress) -> Comparison | None:
        """None if the baseline was the document's counterpart, and that is no longer open."""
        if self.baseline.store is not None:
            changes = changes_between(self._document(document, progress), document)
        elif document.counterpart:
            changes = Changes.of_poses(document, document.counterpart.matching)
        else:
            return None
        return Comparison.of(self.baseline.title, changes, self._game.coordinates, self._tree)

    def _document(self, like: Document, progress: Progress) -> Document:
        store, state = self.baseline.store, (like.paths, {path: seen.checksum for path, seen in like.seen.items()})
        assert store is not None
        if self._read is None or self._read[0] != state:
            self._read = state, Side(like.paths[0], store).opened(self._game, like.paths, Source(progress, store=store))
        if (old := self._read[1]).paths and old.ground is not like.ground:
            self._read = state, (old := replace(old, ground=like.ground))
        return old.resumed(like) if old.paths else old


class Comparer(QObject):
    """Holds a tab against a baseline, from `start` until `stop` or until other files are opened.

    A counterpart that is opened with the document starts a comparison by itself.
    """

    failed = Signal(str)

    def __init__(self, parent: QObject, tab: AnyTab) -> None:
        super().__init__(parent)
        self._tab, self._checkout = tab, tab.checkout
        self._earlier: _Earlier | None = None
        self._followed: Document | None = None
        self._had_counterpart = False
        self._wants_framing = False
        self._loader = Loader(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._compare)
        tab.changed.connect(self._follow)

    @property
    def baseline(self) -> Baseline | None:
        return self._earlier.baseline if self._earlier else None

    @property
    def is_up_to_date(self) -> bool:
        comparison = self._tab.comparison
        return comparison is not None and comparison.changes.new is self._tab.snapshot.document

    def start(self, baseline: Baseline, *, frames: bool = True) -> None:
        self._begin(baseline)
        self._wants_framing = frames
        self._tab.show_comparison(None)
        self._compare()

    def start_now(self, baseline: Baseline) -> None:
        """`start` that waits, and raises `InputError`."""
        comparison = self._begin(baseline).compare(self._tab.snapshot.document, Progress())
        self._wants_framing = True
        self._show(comparison and comparison.checked())

    def stop(self) -> None:
        self._loader.cancel()
        self._pause.stop()
        self._earlier = None
        self._tab.show_comparison(None)

    def step_to(self, index: int) -> None:
        """Make a change the current one, select its row, and show it."""
        tab, comparison = self._tab, self._tab.comparison
        if comparison is None:
            return
        if self._has_rows_on_show(comparison):
            self._go_to(comparison, index)
        tab.show_comparison(replace(comparison, current=index))

    def _has_rows_on_show(self, comparison: Comparison) -> bool:
        """Until it has caught up with an edit, its rows may be numbered otherwise."""
        document, compared = self._tab.snapshot.document, comparison.changes.new
        return document is compared or document.rows.has_rows_of(compared.rows)

    def _go_to(self, comparison: Comparison, index: int) -> None:
        tab, row, points = self._tab, int(comparison.changes.new_rows[index]), comparison.points(np.array([index]))
        if UNPAIRED < row < len(tab.snapshot.document.rows):
            tab.select(row)
        else:
            self._enter_space_of(comparison, index)
            tab.select(None, tab.snapshot.probe.at(points[0]) if len(points) else None)
        if len(points):
            # Showing one point keeps the user's zoom, and a short move is in view with it.
            tab.reveal(points if np.ptp(points[:, :2], axis=0).max() > _LONG_MOVE else points[:1])

    def _enter_space_of(self, comparison: Comparison, index: int) -> None:
        """Bring the zone of a change on show, which selecting any row of it does."""
        snapshot = self._tab.snapshot
        if index not in comparison.in_space_of(snapshot.interpreter.rows_here(snapshot)):
            for neighbour in np.flatnonzero(snapshot.document.rows.group.codes == comparison.group[index])[:1].tolist():
                self._tab.select(neighbour)

    def _begin(self, baseline: Baseline) -> _Earlier:
        self._loader.cancel()
        self._checkout, self._followed = self._tab.checkout, self._tab.snapshot.document
        self._earlier = _Earlier(self._tab.game, baseline, self._tab.snapshot.fixed_tree)
        return self._earlier

    def _follow(self) -> None:
        tab, document, followed = self._tab, self._tab.snapshot.document, self._followed
        if document is not followed:
            self._followed = document
            if tab.checkout is not self._checkout:
                self._checkout, self._had_counterpart = tab.checkout, False
                self.stop()
            elif tab.comparison and followed and followed.paths != document.paths:
                tab.show_comparison(None)  # Another world's changes must not lie over this one meanwhile.
            had, self._had_counterpart = self._had_counterpart, document.counterpart is not None
            if self._earlier:
                self._pause.start()
            elif document.counterpart and not had:
                self.start(Baseline(document.counterpart.title, None), frames=False)

    def _compare(self) -> None:
        if self._loader.busy:
            self._pause.start()
        elif self._earlier:
            work = partial(self._earlier.compare, self._tab.snapshot.document)
            self._loader.run("Comparing", work, self._show_and_check, self._fail)

    def _show_and_check(self, comparison: Comparison | None) -> None:
        """The changes are shown first, since the checks take longer."""
        if comparison and comparison.changes.new.paths != self._tab.snapshot.document.paths:
            return
        self._show(comparison)
        if comparison and self.is_up_to_date:
            self._loader.run("Checking", lambda _: comparison.checked(), self._show, self._fail)

    def _show(self, comparison: Comparison | None) -> None:
        tab, shown = self._tab, self._tab.comparison
        if comparison is None:
            self.stop()
        elif comparison.changes.new.paths == tab.snapshot.document.paths:
            is_same = shown and shown.changes is comparison.changes
            current = shown.current if shown and is_same else None
            if not is_same and comparison.changes.new is tab.snapshot.document:
                current = comparison.index_of(tab.snapshot.row)
            tab.show_comparison(replace(comparison, current=current))
            if self._wants_framing and len(comparison.changes) and self._has_rows_on_show(comparison):
                self._frame(comparison)
            self._wants_framing = False

    def _frame(self, comparison: Comparison) -> None:
        """Show all the changes of the space on show, or if it has none, of the first that has."""
        tab = self._tab
        if not len(comparison.in_space_of(tab.snapshot.interpreter.rows_here(tab.snapshot))):
            self._enter_space_of(comparison, int(comparison.changes.leading[0]))
        if len(points := comparison.points(comparison.in_space_of(tab.snapshot.interpreter.rows_here(tab.snapshot)))):
            tab.reveal(np.vstack([points, points[:1]]))

    def _fail(self, reason: str) -> None:
        self.stop()
        self.failed.emit(reason)
