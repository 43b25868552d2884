"""A pannable, zoomable picture of space, seen through a plane."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from viewer.geometry.arrays import ORIGIN, Floats, triples
from viewer.geometry.orbit import NORTH_UP, PLANE
from viewer.geometry.transform import Transform
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.labels import Labels
from viewer.ui.canvas.sketch import PIXELS, Sketch
from viewer.ui.controls import described
from viewer.ui.theme import current_theme

if TYPE_CHECKING:
    _GraphicsView = QGraphicsView  # pyqtgraph has no types; this is the class that it extends.
else:
    _GraphicsView = pg.GraphicsView

# pyqtgraph drops mouse moves above 100 a second, the last one of a drag included.
pg.setConfigOption("mouseRateLimit", 0)

Layer = Callable[[Sketch], None]

_DRAG_PX = 4
_PIXELS_PER_UNIT = (1e-4, 1e5)


@dataclass
class _Press:
    """A mouse button that is down."""

    start_px: Floats
    last_px: Floats
    handle: Handle | None
    pans: bool
    dragged: bool = False
    gesture: object = field(default_factory=object)


class View(_GraphicsView):
    """Layers draw in `compass`. `plane_from_compass` makes it a map, an isometric view or a 3D one.

    The wheel zooms about the cursor. A left drag moves a handle, or else calls `on_drag` with its step in
    pixels if that is set, or else pans; a middle or Shift drag always pans.
    """

    clicked = Signal(object)  # The pixel.
    hovered = Signal(object)  # The pixel, or None on leaving.
    released = Signal()

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, tip)
        # A tooltip over the picture would cover what the user is looking at.
        self.setAccessibleDescription(tip)
        self.setToolTip("")
        self.box = pg.ViewBox(lockAspect=True, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.box.sigRangeChanged.connect(self.redraw)
        pg.GraphicsView.setCentralItem(self, self.box)
        # `redraw` asks for every frame. Left to ask too, the scene paints a view twice when another view moves it.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setMinimumSize(120, 100)
        self.plane_from_compass = NORTH_UP
        self.layers: list[Layer] = []
        self.handles: Callable[[], Iterable[Handle]] = tuple
        self.on_drag: Callable[[float, float], object] | None = None
        self._press: _Press | None = None

    # Where things are

    @property
    def pixels_from_compass(self) -> Transform:
        (left, right), (bottom, top) = self.box.viewRange()
        width, height = self.viewport().width(), self.viewport().height()
        zoom = width / (right - left)
        offset = (-left * zoom, height / 2 + (bottom + top) / 2 * zoom)
        return Transform(PIXELS, PLANE, np.diag([zoom, -zoom, zoom]), offset) @ self.plane_from_compass

    @property
    def is_dragging(self) -> bool:
        return self._press is not None and self._press.dragged

    def pixel_of(self, points: ArrayLike) -> Floats:
        return self.pixels_from_compass.points(points)[..., :2]

    def point_at(self, pixel: ArrayLike, level_with: ArrayLike = ORIGIN) -> Floats:
        """The point under a pixel that is as deep in the picture as `level_with`."""
        mapping = self.pixels_from_compass
        x, y, _ = triples(pixel)
        return mapping.inverse().points((x, y, mapping.points(level_with)[2]))

    def sees(self, points: ArrayLike, margin_px: float = 0) -> bool:
        pixels, size = self.pixel_of(points), np.array([self.viewport().width(), self.viewport().height()])
        return bool(((pixels >= margin_px) & (pixels <= size - margin_px)).all())

    def sees_only(self, points: ArrayLike) -> bool:
        """Whether the whole view lies within the upright rectangle that holds these points."""
        pixels, size = self.pixel_of(points), np.array([self.viewport().width(), self.viewport().height()])
        return bool((pixels.min(axis=0) <= 0).all() and (pixels.max(axis=0) >= size).all())

    # Moving the view

    def set_plane(self, plane_from_compass: Transform) -> None:
        self.plane_from_compass = plane_from_compass
        self.redraw()

    def frame(self, points: ArrayLike, at_least: float = 0.0, padding: float = 0.06) -> None:
        """Fit points in `compass`, showing `at_least` this many units of the plane each way."""
        flat = self.plane_from_compass.points(points).reshape(-1, 3)[:, :2]
        flat = flat[np.isfinite(flat.sum(axis=1))]
        if len(flat):
            lowest, highest = flat.min(axis=0), flat.max(axis=0)
            half = np.maximum((highest - lowest) * (0.5 + padding), max(at_least / 2, 1e-3))
            x_range, y_range = np.column_stack([(lowest + highest) / 2 - half, (lowest + highest) / 2 + half])
            self.box.setRange(xRange=x_range, yRange=y_range, padding=0)

    def centre_on(self, point: ArrayLike) -> None:
        x, y = self.plane_from_compass.points(point)[:2] - np.mean(self.box.viewRange(), axis=1)
        self.box.translateBy(x=x, y=y)

    def pan(self, right_px: float, down_px: float) -> None:
        (left, right), _ = self.box.viewRange()
        per_pixel = (right - left) / self.viewport().width()
        self.box.translateBy(x=-right_px * per_pixel, y=down_px * per_pixel)

    def zoom(self, factor: float, about_px: ArrayLike | None = None) -> None:
        (left, right), _ = self.box.viewRange()
        zoom = self.viewport().width() / (right - left) * factor
        if zoom < _PIXELS_PER_UNIT[1] if factor > 1 else zoom > _PIXELS_PER_UNIT[0]:
            about = None if about_px is None else self.plane_from_compass.points(self.point_at(about_px))[:2]
            self.box.scaleBy((1 / factor, 1 / factor), center=None if about is None else pg.Point(*about))

    # Drawing

    def redraw(self) -> None:
        self.viewport().update()

    def draw(self, sketch: Sketch) -> None:
        for layer in self.layers:
            layer(sketch)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.resetTransform()
        theme, size = current_theme(), self.viewport().size()
        painter.fillRect(self.viewport().rect(), QColor(theme.canvas))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        labels = Labels(size, painter.device().devicePixelRatioF())
        try:
            self.draw(Sketch(painter, theme, size, labels, self.pixels_from_compass))
            labels.paint(painter)
        finally:
            painter.restore()

    # The mouse

    def handle_at(self, pixel: Floats) -> Handle | None:
        for handle in self.handles():
            if handle.covers is not None:
                if handle.covers(self.point_at(pixel, handle.point)):
                    return handle
            elif np.linalg.norm(self.pixel_of(handle.point) - pixel) <= handle.radius_px:
                return handle
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            pixel = _pixel(event)
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            pans = event.button() == Qt.MouseButton.MiddleButton or bool(shifted)
            self._press = _Press(pixel, pixel, None if pans else self.handle_at(pixel), pans)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, press = _pixel(event), self._press
        if press is None:
            over_handle = self.handle_at(pixel) is not None
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if over_handle else Qt.CursorShape.CrossCursor)
        elif press.dragged or np.linalg.norm(pixel - press.start_px) >= _DRAG_PX:
            press.dragged = True
            if press.handle is not None:
                grip = press.handle.point
                press.handle.drag(self.point_at(self.pixel_of(grip) + pixel - press.start_px, grip), press.gesture)
            else:
                (self.pan if press.pans or self.on_drag is None else self.on_drag)(*(pixel - press.last_px))
            press.last_px = pixel
        self.hovered.emit(pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        if press is not None and press.dragged:
            self.released.emit()
            self.redraw()
        elif press is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(press.start_px)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.3 ** (event.angleDelta().y() / 120), _pixel(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)


def _pixel(event: QMouseEvent | QWheelEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])
