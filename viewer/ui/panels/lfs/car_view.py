"""The car in 3D, with the axis and the positive sense of each of its three angles."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from viewer.games.lfs import car_shape
from viewer.games.lfs.settings import shown_lap
from viewer.geometry.arrays import NORTH, ORIGIN, Floats
from viewer.geometry.orbit import KEY_DRAG_PX, Orbit
from viewer.geometry.shapes import arc
from viewer.ui.canvas.labels import Side
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import ARROWS_PX, View
from viewer.ui.panels.lfs.cursor import LfsTab
from viewer.ui.widgets.theme import mixed, translucent

_TIP = "Each loop turns the way that its angle grows. Drag, or press the arrows, to go round the car."
_GROUND_RADIUS_M, _AXIS_M, _LOOP_M, _VIEW_M = 3.2, 3.5, 0.55, 9.6


class CarView(View):
    def __init__(self, tab: LfsTab) -> None:
        super().__init__("The car's attitude", _TIP)
        self._tab = tab
        self.orbit = Orbit(22, 26)
        self.set_plane(self.orbit.plane_from_compass)
        self.on_drag = self._go_round
        self.layers = [self._draw]
        tab.changed.connect(self.redraw)
        self.frame((0, 0, 0.5), _VIEW_M)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step_px := ARROWS_PX.get(Qt.Key(event.key())):
            self._go_round(*np.multiply(step_px, KEY_DRAG_PX))
        else:
            event.ignore()

    def _go_round(self, right_px: float, down_px: float) -> None:
        self.orbit = self.orbit.dragged(right_px, down_px)
        self.set_plane(self.orbit.plane_from_compass)

    def _draw(self, sketch: Sketch) -> None:
        theme, snapshot = sketch.theme, self._tab.snapshot
        sketch.fill(theme.surface)
        sketch.polygon(arc(ORIGIN, _GROUND_RADIUS_M, 0, 360), translucent(theme.dim, 0.08), theme.border)
        sketch.lines(ORIGIN, _GROUND_RADIUS_M * NORTH, theme.dim)
        sketch.label(_GROUND_RADIUS_M * NORTH, "N", theme.dim, side="beside", gap_px=2, size_px=10, backed=False)
        if not (lap := shown_lap(snapshot)):
            return
        angles = lap.samples["angles"][lap.index_at(snapshot.settings.time_s)]
        senses, towards_viewer = car_shape.sense_arcs(angles, _LOOP_M), self.plane_from_compass.linear[2]
        for sense in (sense for sense in senses if sense[1] @ towards_viewer < 0):
            _draw_sense(sketch, *sense)
        for face, cosine in car_shape.faces_in_sight(angles, towards_viewer):
            sketch.polygon(face, mixed(theme.surface, theme.dim, 0.6 - 0.45 * cosine), theme.dim)
        for sense in (sense for sense in senses if sense[1] @ towards_viewer >= 0):
            _draw_sense(sketch, *sense)
        right_px, bottom_px = sketch.size.width() - 1, sketch.size.height() - 10
        corners: list[tuple[tuple[int, int], Side]] = [
            ((1, 9), "right"),
            ((1, bottom_px), "right"),
            ((right_px, bottom_px), "left"),
        ]
        for text, (letter, _, _), (corner, side) in zip(car_shape.angle_texts(angles), senses, corners, strict=True):
            sketch.screen.label(corner, text, theme.axis(letter), side=side, gap_px=0, priority=9, size_px=10)


def _draw_sense(sketch: Sketch, letter: str, axis: Floats, loop: Floats) -> None:
    colour, around = sketch.theme.axis(letter), loop + 0.85 * _AXIS_M * axis
    sketch.lines(0.3 * _AXIS_M * axis, _AXIS_M * axis, colour, 1.4)
    sketch.path(around[:-1], colour, 1.3)
    sketch.arrow(around[-4], around[-1], colour, 1)
    sketch.label(1.2 * _AXIS_M * axis, letter, colour, priority=5, bold=True, backed=False)
