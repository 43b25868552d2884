"""A view joined to a tab: the same hands, the same probe and the same furniture in every game."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from viewer.geometry.arrays import Floats, Ints, unit
from viewer.geometry.frames import COMPASS
from viewer.geometry.picking import next_in_stack
from viewer.geometry.pose import Pose
from viewer.geometry.scales import Alignment, alignments
from viewer.geometry.shapes import round_length
from viewer.model import moving
from viewer.model.tab import AnyTab
from viewer.model.tools import Tool
from viewer.rows.selection import Selectable, Selection, selection_of
from viewer.ui.canvas.changes import draw_changes
from viewer.ui.canvas.furniture import draw_caption, draw_compass, draw_legend, draw_scale_bar
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.marks import draw_marks, draw_notes, draw_problem
from viewer.ui.canvas.probe import ProbeMark
from viewer.ui.canvas.selecting import RubberBand, draw_selection
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.tape import Tape
from viewer.ui.canvas.view import ARROWS_PX, View
from viewer.ui.widgets.theme import Theme

Modifier = Qt.KeyboardModifier

_TIP = "Click to inspect, drag to pan, and turn the wheel to zoom. Arrows nudge the probe, and [ and ] turn it."
_TURNS = {Qt.Key.Key_BracketLeft: -1, Qt.Key.Key_BracketRight: 1}
_STOREYS = {Qt.Key.Key_PageUp: 1, Qt.Key.Key_PageDown: -1}
_ZOOMS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}
_COMMAND_KEYS = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
# Alt, alone or with Ctrl, is how many keyboards type [ and ].
_SHORTCUT_MODIFIERS = (Modifier.ControlModifier, Modifier.MetaModifier)
_REVEAL_MARGIN_PX = 30


class MapView(View):
    """A panel adds `layers` and sets whichever of the attributes below it needs."""

    menu_requested = Signal(QPoint)

    def __init__(self, tab: AnyTab, name: str, *, is_flat: bool = True, headroom_px: int = 0) -> None:
        super().__init__(name, _TIP, headroom_px=headroom_px)
        self.tab = tab
        self._aligned: list[Alignment] = []
        self._aligned_for: tuple[object, ...] = ()
        if is_flat:
            self.add_rulers(self._alignments, tab.coordinates.world)
        self.probe = ProbeMark(tab, self)
        self.tape = Tape(self, tab)
        #: What is under a pixel, nearest first.
        self.pick: Callable[[Floats], Sequence[Selectable]] = lambda pixel: ()
        #: The rows that a box with these two corners takes. Without it there is no rubber band.
        self.enclose: Callable[[Floats], Ints] | None = None
        #: The panel's own handles. The probe's come first.
        self.extra_handles: Callable[[], Iterable[Handle]] = tuple
        #: The points that Fit shows.
        self.extent: Callable[[], ArrayLike] = lambda: tab.snapshot.probe.position
        self.legend: Callable[[Theme], Sequence[tuple[str, str]]] = lambda theme: ()
        self.caption = ""
        #: The frame whose axes and unit the compass and scale bar show; None shows neither.
        self.axes_frame: str | None = tab.coordinates.world
        #: Units of the plane to show around something revealed.
        self.close_up = 100.0
        #: One press of a turn key.
        self.turn_step_deg = 5.0
        #: While set, it gets the point of each click, and the click does nothing else.
        self.click_taker: Callable[[Floats], object] | None = None
        self.handles = self._handles
        #: Those held at the last press of a button.
        self._modifiers = Modifier.NoModifier
        self.clicked.connect(self._route_click)
        self.hovered.connect(self._hover)
        self.grabbed.connect(tab.begin_drag)
        self.let_go.connect(tab.end_drag)
        self._band = RubberBand(self, self._select_within)
        tab.changed.connect(self.redraw)
        tab.searched.connect(self.redraw)
        tab.hand.changed.connect(self._forget_tape)
        tab.opened.connect(self._forget_tape)

    def fit(self) -> None:
        self.frame(self.extent(), self.close_up)

    def reveal(self, points: Floats) -> None:
        """Bring points into view, close enough to tell them from their neighbours."""
        lowest, highest = self.plane_bounds
        if (highest - lowest).min() > 8 * self.close_up or len(points) > 1:
            # Most changes are a few steps long, and their arrows show only from nearer.
            self.frame(points, self.close_up / (4 if self.tab.comparison else 1), padding=0.2)
        elif not self.sees(points, _REVEAL_MARGIN_PX):
            self.centre_on(points[0])

    def point_under(self, pixel: ArrayLike) -> Floats:
        return self.point_at(pixel, self.tab.snapshot.probe.position)

    def click(self, pixel: Floats) -> None:
        snapshot = self.tab.snapshot
        if self.probe.edge_arrow_covers(pixel):
            self.centre_on(snapshot.probe.position)
        elif self.tab.hand.tool is Tool.MEASURE:
            self.tape.click(self._measured_point(pixel))
            self.redraw()
        elif self._extends:
            self._toggle_at(pixel)
        elif stack := self._stack_at(pixel):
            self.tab.select(chosen := next_in_stack(stack, snapshot.inspected))
            if len(stack) > 1:
                self.tab.said.emit(f"{stack.index(chosen) + 1} of {len(stack)} here; click again for the next")
        else:
            self.click_ground(snapshot.landed(self.point_under(pixel)))

    def click_ground(self, point: Floats) -> None:
        self.tab.select(None, self.tab.snapshot.probe.at(point))

    def ruler_frames(self) -> Sequence[str]:
        """The frames that the rulers offer, where their axes lie along the picture's edges."""
        return self.tab.snapshot.inspection.frames

    def nudge_step(self, step_px: tuple[int, int]) -> Floats:
        """How far one press of the arrow that points this way moves things, in `compass`."""
        step = self.pixels_from_compass.inverse().directions(step_px)
        snapped = self.tab.hand.snap.step if self.tab.moves_selection else 0
        return unit(step) * (snapped or round_length(8 * float(np.linalg.norm(step))))

    def keyed_pose(self) -> Pose:
        """What the arrows and the turn keys act on."""
        return self.tab.snapshot.probe

    def place_keyed(self, pose: Pose) -> None:
        moving.walk(self.tab, pose)

    def draw(self, sketch: Sketch) -> None:
        super().draw(sketch)
        snapshot = self.tab.snapshot
        draw_changes(sketch, self.tab)
        draw_selection(sketch, snapshot)
        draw_problem(sketch, self.tab.problem)
        draw_marks(sketch, self.tab.marks)
        draw_notes(sketch, self.tab.notes)
        self.tape.draw(sketch)
        self._band.draw(sketch)
        if self.axes_frame is not None:
            frame, compass_from_frame = (
                snapshot.tree[self.axes_frame],
                snapshot.tree.transform(COMPASS, self.axes_frame),
            )
            draw_compass(sketch, frame, compass_from_frame)
            draw_scale_bar(sketch.within(compass_from_frame), frame.unit)
        draw_legend(sketch, self.legend(sketch.theme))
        if self.caption:
            draw_caption(sketch, self.caption)
        self.probe.draw(sketch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.is_dragging:
            if key == Qt.Key.Key_Escape:
                self.end_drag(keep=False)
        elif key in ARROWS_PX:
            self._nudge(ARROWS_PX[key], event.modifiers())
        elif event.modifiers() & _COMMAND_KEYS in _SHORTCUT_MODIFIERS or not self._obey(key):
            # A shortcut that is disabled just now, such as Ctrl+], must not act as its bare key.
            event.ignore()

    def _obey(self, key: Qt.Key) -> bool:
        """Do what a bare key asks, and say whether it asks anything."""
        probe = self.tab.snapshot.probe
        if key in _TURNS:
            snapped = self.tab.hand.snap.angle_deg if self.tab.moves_selection else 0
            self.place_keyed(self.keyed_pose().turned(_TURNS[key] * (snapped or self.turn_step_deg)))
        elif key in _STOREYS:
            moving.climb(self.tab, _STOREYS[key])
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key], self.pixel_of(probe.position) if self.sees(probe.position) else None)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._modifiers = Modifier.NoModifier
            self._route_click(self.pixel_of(probe.position))
        elif key == Qt.Key.Key_N and self.rulers:
            self.rulers.ask_frame()
        elif key == Qt.Key.Key_Escape:
            self._forget_tape()
            self.tab.select(None)
        else:
            return False
        return True

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pixel = self.pixel_at(QPointF(event.pos()))
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if by_mouse and self.is_furniture(pixel):
            return
        if by_mouse and self.tab.hand.tool is not Tool.MEASURE and not self.probe.covers(pixel):
            self._modifiers = Modifier.NoModifier
            if not (len(self.tab.snapshot.inspected.rows) > 1 and self._member_at(pixel) is not None):
                self.click(pixel)
        self.menu_requested.emit(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._modifiers = event.modifiers()
        if self._extends:
            # With Ctrl, Shift adds to the selection, and does not pan.
            event.setModifiers(Modifier.ControlModifier)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._modifiers = Modifier.NoModifier

    @property
    def _extends(self) -> bool:
        return self.enclose is not None and bool(self._modifiers & Modifier.ControlModifier)

    def _toggle_at(self, pixel: Floats) -> None:
        """On bare ground only the probe moves, which gives the selection a spot to be turned about."""
        snapshot = self.tab.snapshot
        if rows := [picked.current for picked in self._stack_at(pixel) if picked.current is not None]:
            self.tab.toggle(rows[0])
        else:
            self.tab.move_probe(snapshot.probe.at(snapshot.landed(self.point_under(pixel))))

    def _select_within(self, corners: Floats) -> None:
        assert self.enclose is not None
        if not len(rows := self.enclose(corners)):
            self.tab.said.emit("No row is in that box")
        elif self._modifiers & Modifier.ShiftModifier:
            self.tab.select_rows(np.union1d(self.tab.snapshot.group.array, rows))
        else:
            self.tab.select_rows(rows)

    def _member_at(self, pixel: Floats) -> int | None:
        """The selected row under a pixel, if there is one."""
        rows = self.tab.snapshot.selection.rows
        return next((picked.current for picked in self._stack_at(pixel) if picked.current in rows), None)

    def _alignments(self) -> list[Alignment]:
        """They stay as they are during a drag."""
        state = self.tab.snapshot, self.plane_from_compass
        if state != self._aligned_for and not (self._aligned and self.tab.is_dragging):
            self._aligned_for = state
            self._aligned = alignments(self.tab.snapshot.tree, self.ruler_frames(), self.plane_from_compass)
        return self._aligned

    def _stack_at(self, pixel: Floats) -> list[Selection]:
        return [selection_of(picked) for picked in self.pick(pixel)]

    def _route_click(self, pixel: Floats) -> None:
        if self.click_taker is None:
            self.click(pixel)
        else:
            self.click_taker(self.point_under(pixel))

    def _nudge(self, step_px: tuple[int, int], modifiers: Modifier) -> None:
        if modifiers & Modifier.ControlModifier:
            self.pan(-60 * step_px[0], -60 * step_px[1])
            return
        times = 10 if modifiers & Modifier.ShiftModifier else 1
        self.place_keyed(self.keyed_pose().shifted(times * self.nudge_step(step_px)))

    def _handles(self) -> Iterable[Handle]:
        return [*self.probe.handles(), *self.extra_handles()]

    def handle_at(self, pixel: Floats) -> Handle | None:
        tool = self.tab.hand.tool
        if tool is Tool.MEASURE:
            start = self._measured_point(pixel)
            return Handle(self.point_under(pixel), lambda end: self._stretch_tape(start, end))
        if self._extends:
            return self._band.handle(self.point_under(pixel))
        own, row = super().handle_at(pixel), self._row_handle(pixel) if tool is Tool.MOVE else None
        # A probe that holds nothing must not hide the row under it.
        return (own or row) if self.tab.moves_selection else (row or own)

    def _row_handle(self, pixel: Floats) -> Handle | None:
        """The Move tool takes hold of a row. One that is selected brings the others along."""
        snapshot, stack = self.tab.snapshot, self._stack_at(pixel)
        if not stack or not stack[0].rows:
            return None
        member = self._member_at(pixel) if len(snapshot.selection.rows) > 1 else None
        held = stack[0] if member is None else snapshot.selection.ending_on(member)
        if (pose := snapshot.pose_of(held)) is None:
            return None

        def carry(point: Floats) -> None:
            if self.tab.snapshot.selection is not held or self.tab.snapshot is snapshot:
                self.tab.select(held)
            moving.drag(self.tab, point)

        return Handle(pose.position, carry)

    def _stretch_tape(self, start: Floats, end: Floats) -> None:
        self.tape.stretch(start, self._measured_point(self.pixel_of(end)))
        self.redraw()

    def _measured_point(self, pixel: Floats) -> Floats:
        """The tape is level, and its ends hold on to rows."""
        poses = map(self.tab.snapshot.pose_of, self._stack_at(pixel)[:1])
        held = next((self.pixel_of(pose.position) for pose in poses if pose is not None), pixel)
        return self.point_under(held)

    def _hover(self, pixel: Floats | None) -> None:
        if self.tab.is_dragging and self.tab.hand.tool is not Tool.MEASURE:
            # The inspector has the numbers of what is dragged, so the status bar goes back to its hint.
            if self.tab.cursor is not None:
                self.tab.hover(None)
        elif pixel is None or not self.is_panning:
            self.tab.hover(None if pixel is None else self.tab.snapshot.landed(self.point_under(pixel)))
        if pixel is not None and self.tape.awaits_end:
            self.tape.end = self.point_under(pixel)
            self.redraw()

    def _forget_tape(self) -> None:
        self.tape.clear()
        self.redraw()
