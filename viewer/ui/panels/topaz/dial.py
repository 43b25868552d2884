"""The dial as a view: it stays centred on A, and both entities can be moved and turned."""

from dataclasses import replace
from functools import partial

from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from viewer.games.topaz.angles import STEP_DEG
from viewer.games.topaz.dial import page
from viewer.games.topaz.dial.pair import entities, entity_at, pin_under, pose_of
from viewer.games.topaz.dial.shapes import fitted_radius, ground_distance, plane_about, ring_radius_px, spoke, view_span
from viewer.games.topaz.settings import TopazSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.pose import Pose
from viewer.model import moving
from viewer.ui.canvas.furniture import draw_ground
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.topaz.dial_drawing import A_KNOB, B_KNOB_PX, BODY_PX, arc_colours, draw_dial
from viewer.ui.panels.topaz.pair_control import PairControl, TopazTab
from viewer.ui.widgets.theme import Theme


class Dial(MapView):
    """A ring around A that fills the view; zooming changes its yalms. Keys act on the entity last touched."""

    def __init__(self, tab: TopazTab, control: PairControl) -> None:
        super().__init__(tab, "Facing dial")
        self.setAccessibleDescription(f"{self.accessibleDescription()} A and B choose which entity the keys move.")
        self._control = control
        self._ring_yalms = 1.0
        self.keys_move_b = False
        self.probe.marked = False
        self.turn_step_deg = STEP_DEG
        self.layers = [draw_ground, self._draw_pair]
        self.extra_handles = self._pair_handles
        self.legend = self._legend
        self.released.connect(self._centre_on_a)
        self.box.sigResized.connect(self._frame_ring)

    @property
    def ring_px(self) -> float:
        return ring_radius_px(self.size_px)

    def display(self, snapshot: TopazSnapshot, previous: TopazSnapshot | None) -> None:
        if not self.is_dragging:
            self._centre_on_a()
            has_b_moved = previous is not None and snapshot.settings.b_offset != previous.settings.b_offset
            if has_b_moved and not self.sees(pose_of(self._control.b).position):
                self.fit()
        pins = zip("AB", (pin_under(snapshot.settings, entity) for entity in entities(snapshot)), strict=True)
        self.caption = "   ".join(f"{letter}: {pin.name}" for letter, pin in pins if pin)

    def fit(self) -> None:
        at_a, at_b = (pose_of(entity).position for entity in (self._control.a, self._control.b))
        self._centre_on_a()
        self._ring_yalms = fitted_radius(at_a, at_b)
        self._frame_ring()

    def reveal(self, points: Floats) -> None:
        self.centre_on(self.tab.snapshot.probe.position)

    def zoom(self, factor: float, about_px: ArrayLike | None = None) -> None:
        super().zoom(factor, self.pixel_of(self.tab.snapshot.probe.position))
        self._ring_yalms = self.ring_px / self.pixels_from_compass.scale

    def click_ground(self, point: Floats) -> None:
        """A click on an entity gives it the keys; anywhere else it puts A there."""
        a, b, reach = self._control.a, self._control.b, (BODY_PX + 2) / self.pixels_from_compass.scale
        self.keys_move_b = ground_distance(pose_of(b).position, point) <= reach
        if not self.keys_move_b and ground_distance(pose_of(a).position, point) > reach:
            super().click_ground(point)
            self._control.put_b(b)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_A, Qt.Key.Key_B) and not event.modifiers():
            self.keys_move_b = event.key() == Qt.Key.Key_B
            self.redraw()
        else:
            super().keyPressEvent(event)

    def keyed_pose(self) -> Pose:
        return pose_of(self._control.b) if self.keys_move_b else super().keyed_pose()

    def place_keyed(self, pose: Pose) -> None:
        (self._control.put_b if self.keys_move_b else self._control.put_a)(entity_at(pose))

    def _frame_ring(self) -> None:
        self.frame(self.tab.snapshot.probe.position, view_span(self._ring_yalms, self.size_px))

    def _centre_on_a(self) -> None:
        self.set_plane(plane_about(self.tab.snapshot.probe.position))

    def _pair_handles(self) -> list[Handle]:
        a, b, pixel = self._control.a, self._control.b, 1 / self.pixels_from_compass.scale
        at_a, at_b = pose_of(a).position, pose_of(b).position
        return [
            Handle(at_b, self._drag_b, BODY_PX + 2),
            Handle(at_a, partial(self._drag_a, aims=False), BODY_PX + 2),
            Handle(spoke(at_b, B_KNOB_PX * pixel, b.rotation), self._aim_b),
            Handle(spoke(at_a, A_KNOB * self.ring_px * pixel, a.rotation), partial(self._drag_a, aims=True), 12),
        ]

    def _drag_a(self, point: Floats, *, aims: bool) -> None:
        self.keys_move_b, b = False, self._control.b
        if aims:
            self._control.put_a(entity_at(self.tab.snapshot.probe.looking_at(point)))
        else:
            moving.drag(self.tab, point.round(3))
            self._control.put_b(b)

    def _drag_b(self, point: Floats) -> None:
        self.keys_move_b, b = True, self._control.b
        self._control.put_b(entity_at(pose_of(b).over(point.round(3))))

    def _aim_b(self, point: Floats) -> None:
        self.keys_move_b, b = True, self._control.b
        self._control.put_b(replace(b, rotation=entity_at(pose_of(b).looking_at(point)).rotation))

    def _draw_pair(self, sketch: Sketch) -> None:
        draw_dial(sketch, self._control.a, self._control.b, self.tab.snapshot.settings.cone, self.ring_px)
        if self.hasFocus() and not sketch.is_for_print:
            sketch.ring(self.keyed_pose().position, BODY_PX + 3, sketch.theme.text, 1)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        arcs = page.arcs(self.tab.snapshot.settings.cone)
        return [(colour, arc.name) for colour, arc in zip(arc_colours(theme), arcs, strict=True)]
