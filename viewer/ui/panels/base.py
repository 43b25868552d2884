"""What the window expects of a game's tab."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.snapshot import D, S, Snapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.pose import Pose
from viewer.model.tab import Tab
from viewer.ui.canvas.map_view import MapView
from viewer.ui.rows.outline import Outline
from viewer.ui.widgets.controls import scroller
from viewer.ui.widgets.dialogs import tell
from viewer.ui.widgets.throttle import Throttle

_SIDEBAR_PX = 236


class Panel(QSplitter, Generic[D, S]):
    """A sidebar and a picture. A subclass builds its widgets, calls `arrange`, and may implement `display`.

    A hidden panel is not refreshed until it is shown again.
    """

    #: The keys that only this tab has, and what they do, for Help.
    keys: ClassVar[tuple[tuple[str, str], ...]] = ()
    #: What the status bar says of the mouse, until it is over a map.
    mouse_hint: ClassVar[str] = "Click to inspect · drag to pan · wheel to zoom · right click to copy"

    def __init__(self, tab: Tab[D, S]) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.tab = tab
        #: Offered in the Edit menu and on a right click while this tab is current.
        self.edit_actions: list[QAction] = []
        self._shown: Snapshot[D, S] | None = None
        self._needs_first_view = True
        self._needs_restyling = False
        self._refresh_in_a_drag = Throttle(self, self._refresh_if_visible)
        tab.changed.connect(self._changed)
        tab.opened.connect(self._opened)
        tab.reveal_requested.connect(self.reveal)

    def arrange(self, sidebar: QLayout, picture: QWidget) -> None:
        sidebar.setContentsMargins(8, 8, 8, 6)
        side = scroller(sidebar)
        side.setMinimumWidth(200)
        self.addWidget(side)
        self.addWidget(picture)
        self.setStretchFactor(1, 1)
        self.setSizes([_SIDEBAR_PX, 600])

    @property
    def maps(self) -> list[MapView]:
        """The maps on show, the main one first."""
        return [view for view in self.findChildren(MapView) if view.isVisibleTo(self)]

    @property
    def outlines(self) -> list[Outline]:
        return [outline for outline in self.findChildren(Outline) if outline.isVisibleTo(self)]

    def display(self, snapshot: Snapshot[D, S], previous: Snapshot[D, S] | None) -> None:
        """Bring the widgets into line. Maps redraw by themselves."""

    def recolour(self) -> None:
        """Make anew whatever keeps the theme's colours. `display` follows."""

    def edit(self, make: Callable[[Snapshot[D, S]], Edit | None], *, at_probe: bool = False) -> None:
        """Make an edit of the selection, or at the probe, if the user can see that. `make` may raise `InputError`."""
        snapshot = self.tab.snapshot
        if self._bring_into_view(snapshot.probe if at_probe else snapshot.selected_pose):
            self.tab.said.emit(
                f"Nothing was changed: the {'probe' if at_probe else 'selection'} was out of view. Here it is"
            )
            return
        try:
            # A reload while `make` asked a question would leave the edit with another text's places.
            if (edit := make(snapshot)) is not None and snapshot.document.texts is self.tab.snapshot.document.texts:
                self.tab.when_ready(edit, partial(self._make, edit), self.refuse)
        except InputError as error:
            self.refuse(str(error))

    def _make(self, edit: Edit) -> None:
        is_change = self.tab.snapshot.document.is_changed_by(edit)
        self.tab.edit(edit)
        self.tab.said.emit(f"{edit.label}: {'done' if is_change else 'there was nothing to change'}")

    def refuse(self, cause: str) -> None:
        tell(self, "Not done", f"Not done: {cause}.")

    def bring_selection_into_view(self) -> None:
        self._bring_into_view(self.tab.snapshot.selected_pose)

    def _bring_into_view(self, pose: Pose | None) -> bool:
        """Returns whether it was out of view."""
        if pose is None or any(view.sees(pose.position) for view in self.maps):
            return False
        self.tab.reveal(pose.position)
        return True

    def first_view(self) -> None:
        """Frame a document that was just opened."""
        self.fit()

    def fit(self) -> None:
        for view in self.maps:
            view.fit()

    def reveal(self, points: Floats) -> None:
        for view in self.maps:
            view.reveal(points)

    def restyle(self) -> None:
        """Refresh everything, for a new theme or text size. What the user has arranged stays."""
        self._needs_restyling = True
        self._refresh_if_visible()

    @property
    def holds_work(self) -> bool:
        """Whether it has something of the user's that is in no file, such as a recording."""
        return False

    def may_close(self) -> bool:
        """Ask the user about work that closing would lose. Edits to the document are asked about elsewhere."""
        return True

    def shut_down(self) -> None:
        """Stop timers and sockets; the window is closing."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh_if_visible()

    def _changed(self) -> None:
        if self.tab.is_dragging:
            self._refresh_in_a_drag.ask()
        else:
            self._refresh_if_visible()

    def _opened(self) -> None:
        self._needs_first_view = True
        self._refresh_if_visible()

    def _refresh_if_visible(self) -> None:
        if not self.isVisible():
            return
        is_restyled, self._needs_restyling = self._needs_restyling, False
        if is_restyled:
            self.recolour()
        if is_restyled or self._shown is not self.tab.snapshot:
            previous, self._shown = self._shown, self.tab.snapshot
            self.display(self._shown, previous)
        if self._needs_first_view:
            self._needs_first_view = False
            self.first_view()


AnyPanel = Panel[Any, Any]
