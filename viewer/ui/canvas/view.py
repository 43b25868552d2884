"""A pannable, zoomable picture of space, seen through a plane."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QGraphicsWidget, QStyleOptionGraphicsItem, QWidget

from viewer.geometry.arrays import ORIGIN, Floats, triples
from viewer.geometry.framing import pixels_from_plane
from viewer.geometry.orbit import NORTH_UP, Orbit
from viewer.geometry.scales import Alignment
from viewer.geometry.transform import Transform
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.labels import Labels
from viewer.ui.canvas.plane_box import PlaneBox
from viewer.ui.canvas.printing import Print
from viewer.ui.canvas.rulers import RULER_PX, Rulers
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.text_size import text_scale
from viewer.ui.widgets.theme import current_theme
from viewer.ui.widgets.unfinished import HoldsInput

if TYPE_CHECKING:
    _GraphicsView = QGraphicsView  # pyqtgraph has no types; this is the class that it extends.
else:
    _GraphicsView = pg.GraphicsView

Layer = Callable[[Sketch], None]

#: One pixel in the direction of each arrow key.
ARROWS_PX = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}

_DRAG_PX = 4


@dataclass
class _Press:
    """A mouse button that is down."""

    button: Qt.MouseButton
    start_px: Floats
    last_px: Floats
    handle: Handle | None
    pans: bool
    #: From the pointer to the handle's point.
    grip_px: Floats
    dragged: bool = False


class _Picture(QGraphicsWidget):
    """The item that layers paint. It takes pixels: Qt's own transforms are too coarse far from the origin."""

    def __init__(self, parent: QGraphicsItem, paint: Callable[[QPainter], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        self._paint(painter)


class View(_GraphicsView, HoldsInput):
    """Layers draw in `compass`. `plane_from_compass` makes it a map, an isometric view or a 3D one.

    `box` holds the part of the plane that is shown. The picture starts at the viewport's (0, 0), and its centre is
    that of what lies below `headroom_px`. Its pixels grow with the text size, and so does all that is drawn in them.

    The wheel zooms about the cursor. A left drag moves a handle, or else calls `on_drag` with its step in
    pixels if that is set, or else pans; a middle or Shift drag always pans.
    """

    clicked = Signal(object)  # The pixel.
    hovered = Signal(object)  # The pixel, or None on leaving.
    grabbed = Signal()  # A handle begins to move.
    let_go = Signal(bool)  # Whether that move is kept.
    released = Signal()
    reframed = Signal()

    def __init__(self, name: str, tip: str, *, headroom_px: int = 0) -> None:
        super().__init__()
        described(self, name, tip)
        # A tooltip over the picture would cover what the user is looking at.
        self.setAccessibleDescription(tip)
        self.setToolTip("")
        # The scene only paints: input is handled here, a dropped file is the window's, and `redraw` asks for frames.
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setBackgroundBrush(Qt.BrushStyle.NoBrush)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.box = PlaneBox()
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self.scene().addItem(self.box)
        self._picture = _Picture(self.box, self._paint)
        self._headroom_px = headroom_px
        self.rulers: Rulers | None = None
        self._mapping: tuple[tuple[object, ...], Transform] | None = None
        self.setMinimumSize(120, 100)
        self.plane_from_compass = NORTH_UP
        #: How a 3D view looks at space.
        self.orbit: Orbit | None = None
        self._for_print: Print | None = None
        #: The first must cover the picture.
        self.layers: list[Layer] = [lambda sketch: sketch.fill(sketch.theme.canvas)]
        self.handles: Callable[[], Iterable[Handle]] = tuple
        self.on_drag: Callable[[float, float], object] | None = None
        self._press: _Press | None = None
        self._furniture: list[QRectF] = []
        self._lay_out()
        self.box.sigRangeChanged.connect(self._reframe)
        self.box.sigResized.connect(self._reframe)
        self.sigDeviceRangeChanged.connect(self._lay_out)  # type: ignore[attr-defined]

    def add_rulers(self, offer: Callable[[], Sequence[Alignment]], usual: str) -> None:
        self.rulers = Rulers(self, self._picture, offer, usual)
        self._lay_out()

    def sizeHint(self) -> QSize:
        """Qt's own hint is the scene's size, which here follows the view's."""
        return QSize(256, 192)

    def _lay_out(self) -> None:
        self.lay_out_in(QSizeF(self.size()) / text_scale(), text_scale())

    def lay_out_in(self, size: QSizeF, magnification: float) -> None:
        """Take this many pixels, rulers included, each of which is `magnification` of the scene's."""
        edge_px, top_px = RULER_PX if self.rulers else 0, self._headroom_px
        width, height = math.ceil(size.width()), math.ceil(size.height())
        self.box.setScale(magnification)
        self._picture.setGeometry(0, -top_px, width, height)
        self.box.setGeometry(0, top_px * magnification, max(width - edge_px, 1), max(height - edge_px - top_px, 1))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and hasattr(self, "rulers"):
            self._lay_out()

    # Where things are

    @property
    def pixels_from_compass(self) -> Transform:
        state = (self.box.viewRange(), self.plane_from_compass, self.box.width())
        if self._mapping is None or self._mapping[0] != state:
            mapping = pixels_from_plane(*self.plane_bounds, self.box.width(), self._headroom_px)
            self._mapping = state, mapping @ self.plane_from_compass
        return self._mapping[1]

    @property
    def plane_bounds(self) -> tuple[Floats, Floats]:
        """The lowest and highest (x, y) of the plane that are in view."""
        lowest, highest = np.array(self.box.viewRange(), np.float64).T
        return lowest, highest

    @property
    def picture_size(self) -> QSize:
        """The viewport's size, less the rulers."""
        return QSize(round(self.box.width()), round(self.box.height()) + self._headroom_px)

    @property
    def size_px(self) -> Floats:
        """`picture_size` as (width, height)."""
        return np.array(self.picture_size.toTuple(), np.float64)

    @property
    def is_dragging(self) -> bool:
        return self._press is not None and self._press.dragged

    @property
    def is_panning(self) -> bool:
        """The same place then stays under the pointer."""
        return self._press is not None and self._press.dragged and self._press.handle is None and self.on_drag is None

    def pixel_at(self, position: QPointF) -> Floats:
        """The pixel at a mouse event's position."""
        return np.array((position / float(self.box.scale())).toTuple(), np.float64)

    def pixel_of(self, points: ArrayLike) -> Floats:
        return self.pixels_from_compass.points(points)[..., :2]

    def point_at(self, pixel: ArrayLike, level_with: ArrayLike = ORIGIN) -> Floats:
        """The point under a pixel that is as deep in the picture as `level_with`."""
        mapping = self.pixels_from_compass
        x, y, _ = triples(pixel)
        return mapping.inverse().points((x, y, mapping.points(level_with)[2]))

    def line_across(self, point: Floats) -> tuple[Floats, Floats]:
        """The ends of the line from the picture's left edge to its right that passes through a point."""
        y = self.pixel_of(point)[1]
        return self.point_at((0, y), point), self.point_at((self.size_px[0], y), point)

    def sees(self, points: ArrayLike, margin_px: float = 0) -> bool:
        pixels, size = self.pixel_of(points), self.size_px
        return bool(((pixels >= margin_px) & (pixels <= size - margin_px)).all())

    # Moving the view

    def set_plane(self, plane_from_compass: Transform) -> None:
        self.plane_from_compass = plane_from_compass
        self.redraw()

    def turn_to(self, orbit: Orbit) -> None:
        self.orbit = orbit
        self.set_plane(orbit.plane_from_compass)

    def frame(self, points: ArrayLike, at_least: float = 0.0, padding: float = 0.06) -> None:
        """Fit points in `compass`, showing `at_least` this many units of the plane each way."""
        flat = self.plane_from_compass.points(points).reshape(-1, 3)[:, :2]
        flat = flat[np.isfinite(flat.sum(axis=1))]
        if len(flat):
            lowest, highest = flat.min(axis=0), flat.max(axis=0)
            self.box.show_around((lowest + highest) / 2, np.maximum((highest - lowest) * (0.5 + padding), at_least / 2))

    def centre_on(self, point: ArrayLike) -> None:
        self.box.show_around(self.plane_from_compass.points(point)[:2], self.box.half_size)

    def pan(self, right_px: float, down_px: float) -> None:
        units_per_px = self.box.viewRect().width() / self.box.width()
        self.box.translateBy((-right_px * units_per_px, down_px * units_per_px))

    def zoom(self, factor: float, about_px: ArrayLike | None = None) -> None:
        about = self.box.centre if about_px is None else self.plane_from_compass.points(self.point_at(about_px))[:2]
        self.box.zoom(factor, about)

    def _reframe(self) -> None:
        self.redraw()
        self.reframed.emit()

    # Drawing

    def redraw(self) -> None:
        self.viewport().update()

    def draw(self, sketch: Sketch) -> None:
        for layer in self.layers:
            layer(sketch)

    @contextmanager
    def borrowed(self, for_print: Print) -> Iterator[None]:
        """Meanwhile it draws for a figure, and at any size keeps in view all that is in view now."""
        target, (lowest, highest) = (self.box.centre, self.box.half_size), self.plane_bounds
        self._for_print = for_print
        self.box.show_around((lowest + highest) / 2, (highest - lowest) / 2)
        try:
            yield
        finally:
            self._for_print = None
            self._lay_out()
            self.box.show_around(*target)

    def print_on(self, painter: QPainter, area: QRectF) -> None:
        self._measure_rulers()
        self.scene().render(painter, area, QRectF(QPointF(), area.size()))

    def _measure_rulers(self) -> None:
        if self.rulers:
            self.rulers.measure(*self.plane_bounds, self.picture_size, current_theme())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._measure_rulers()
        super().paintEvent(event)

    def _paint(self, painter: QPainter) -> None:
        theme, size = current_theme(), self.picture_size
        for_print = self._for_print
        ratio = for_print.pixel_ratio if for_print else self.devicePixelRatioF() * self.box.scale()
        labels, scales = Labels(size, ratio, as_vectors=bool(for_print)), self.rulers.scales if self.rulers else ()
        sketch = Sketch(painter, theme, size, labels, self.pixels_from_compass, scales, for_print)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(sketch)
        labels.paint(painter)
        if self.rulers:
            self.rulers.draw(sketch.screen)
        self._furniture = labels.furniture

    # The mouse

    def is_furniture(self, pixel: Floats) -> bool:
        """Whether a legend, a ruler or the like hides the picture there."""
        return any(area.contains(QPointF(*pixel)) for area in self._furniture)

    def handle_at(self, pixel: Floats) -> Handle | None:
        for handle in self.handles():
            if handle.covers is not None:
                if handle.covers(self.point_at(pixel, handle.point)):
                    return handle
            elif np.linalg.norm(self.pixel_of(handle.point) - pixel) <= handle.radius_px:
                return handle
        return None

    @property
    def has_input(self) -> bool:
        return self.is_dragging

    def finish_input(self) -> bool:
        self.end_drag(keep=True)
        return True

    def end_drag(self, *, keep: bool) -> None:
        """Whatever the pointer does next is ignored until a button is pressed again."""
        press, self._press = self._press, None
        if press is not None and press.dragged:
            if press.handle is not None:
                self.let_go.emit(keep)
            self.released.emit()
            self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_input()
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self.setFocus()
            pixel = self.pixel_at(event.position())
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            pans = event.button() == Qt.MouseButton.MiddleButton or bool(shifted)
            handle = None if pans or self.is_furniture(pixel) else self.handle_at(pixel)
            grip_px = (self.pixel_of(handle.point) if handle else pixel) - pixel
            self._press = _Press(event.button(), pixel, pixel, handle, pans, grip_px)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and not event.buttons() & self._press.button:
            # A menu or a dialog had the release.
            self.finish_input()
        pixel, press = self.pixel_at(event.position()), self._press
        covered = press is None and self.is_furniture(pixel)
        if covered and self.rulers and self.rulers.corner_covers(pixel):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif covered:
            self.viewport().unsetCursor()
        elif press is None:
            over_handle = self.handle_at(pixel) is not None
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if over_handle else Qt.CursorShape.CrossCursor)
        elif press.dragged or np.linalg.norm(pixel - press.start_px) >= _DRAG_PX:
            self._drag(press, pixel)
        self.hovered.emit(None if covered else pixel)

    def _drag(self, press: _Press, pixel: Floats) -> None:
        is_first, press.dragged = not press.dragged, True
        if press.handle is None:
            (self.pan if press.pans or self.on_drag is None else self.on_drag)(*(pixel - press.last_px))
        else:
            if is_first:
                self.grabbed.emit()
            press.handle.drag(self.point_at(pixel + press.grip_px, press.handle.point))
        press.last_px = pixel

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        self.finish_input()
        if press is None or press.dragged or press.button != Qt.MouseButton.LeftButton:
            return
        if self.rulers and self.rulers.corner_covers(press.start_px):
            self.rulers.ask_frame()
        elif not self.is_furniture(press.start_px):
            self.clicked.emit(press.start_px)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_input()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.3 ** (event.angleDelta().y() / 120), self.pixel_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
