"""The two small pictures of the sidebar: the car in 3D, and its acceleration in its own axes."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent

from viewer.games.lfs import car_shape
from viewer.games.lfs.channels import g_g, g_g_reach
from viewer.games.lfs.settings import shown_lap
from viewer.geometry.arrays import NORTH, ORIGIN, Floats
from viewer.geometry.numbers import fixed
from viewer.geometry.orbit import KEY_DRAG_PX, Orbit
from viewer.geometry.shapes import arc
from viewer.ui.canvas.labels import Side
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import ARROWS_PX, View
from viewer.ui.panels.lfs.cursor import LfsTab
from viewer.ui.widgets.theme import mixed, translucent

_CAR_TIP = "Each loop turns the way that its angle grows. Drag, or press the arrows, to go round the car."
_G_G_TIP = "Accel in car axes, in g, over the last 8 s. It points into a turn."
_GROUND_RADIUS_M, _AXIS_M, _LOOP_M, _VIEW_M = 3.2, 3.5, 0.55, 8.4
_GROUND = arc(ORIGIN, _GROUND_RADIUS_M, 0, 360)[::2]
_SPOKE_G = 1.15
_HEIGHTS_PX = (150, 260)


class _Instrument(View):
    def __init__(self, tab: LfsTab, name: str, tip: str) -> None:
        super().__init__(name, tip)
        self._tab = tab
        self.setMinimumHeight(_HEIGHTS_PX[0])
        self.setMaximumHeight(_HEIGHTS_PX[1])
        tab.changed.connect(self.redraw)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The sidebar scrolls.


class GGPlot(_Instrument):
    def __init__(self, tab: LfsTab) -> None:
        super().__init__(tab, "g-g plot", _G_G_TIP)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.layers = [self._draw]

    def _draw(self, sketch: Sketch) -> None:
        theme, snapshot, screen = sketch.theme, self._tab.snapshot, sketch.screen
        sketch.fill(theme.surface)
        if not (lap := shown_lap(snapshot)):
            return
        points, centre = g_g(lap, snapshot.settings.time_s), self.size_px / 2
        px_per_g = centre.min() / g_g_reach(points) * np.array([1, -1])
        right, forward = spokes = np.diag(_SPOKE_G * px_per_g)
        for radius_g in (0.5, 1):
            screen.ring(centre, radius_g * px_per_g[0], theme.border, 1)
        screen.rules(centre - spokes, centre + spokes, theme.border)
        pixels = centre + points * px_per_g
        screen.lines(pixels[:-1], pixels[1:], theme.category(0), 0)
        screen.dots(pixels[0], theme.category(0), 4)
        screen.label(centre + right, "x right", theme.x, side="right", gap_px=0, size_px=10, backed=False)
        screen.label(centre + forward, "y forward", theme.y, side="above", gap_px=0, size_px=10, backed=False)
        screen.label(centre + 0.7 * px_per_g, "1 g", theme.dim, side="above-right", gap_px=0, size_px=10, backed=False)
        now = f"g-g: {fixed(points[0, 0], 2)}, {fixed(points[0, 1], 2)}"
        screen.label((1, 2 * centre[1] - 10), now, theme.dim, side="right", gap_px=0, size_px=10, backed=False)


class CarView(_Instrument):
    """It shows the axis and the positive sense of each of the car's three angles."""

    orbit: Orbit

    def __init__(self, tab: LfsTab) -> None:
        super().__init__(tab, "The car's attitude", _CAR_TIP)
        self.turn_to(Orbit(22, 26))
        self.on_drag = self._go_round
        self.layers = [self._draw]
        self.frame((0, 0, 1), _VIEW_M)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step_px := ARROWS_PX.get(Qt.Key(event.key())):
            self._go_round(*np.multiply(step_px, KEY_DRAG_PX))
        else:
            event.ignore()

    def _go_round(self, right_px: float, down_px: float) -> None:
        self.turn_to(self.orbit.dragged(right_px, down_px))

    def _draw(self, sketch: Sketch) -> None:
        theme, snapshot = sketch.theme, self._tab.snapshot
        sketch.fill(theme.surface)
        sketch.polygon(_GROUND, translucent(theme.dim, 0.08), theme.border)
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
    sketch.lines(0.3 * _AXIS_M * axis, _AXIS_M * axis, colour)
    sketch.lines(around[:-2], around[1:-1], colour)
    sketch.arrow(around[-4], around[-1], colour, 1)
    sketch.label(1.2 * _AXIS_M * axis, letter, colour, priority=5, bold=True, backed=False)
