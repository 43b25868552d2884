"""Drawing in the numbers of any frame.

Points go through the model's float64 transforms and reach Qt as pixels, so a panel needs no maths of its own
and nothing loses precision far from the origin. Widths, radii and gaps are in pixels.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar, cast

import numpy as np
import pyqtgraph as pg
import shiboken6
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF, QTransform

from viewer.geometry.arrays import Floats, triples, unit
from viewer.geometry.framing import PIXELS
from viewer.geometry.scales import Scale
from viewer.geometry.shapes import rectangle
from viewer.geometry.transform import Transform
from viewer.ui.canvas.labels import Label, Labels, Side, TextStyle
from viewer.ui.canvas.printing import Print
from viewer.ui.widgets.theme import Theme, translucent

T = TypeVar("T")

_UNMOVED = Transform(PIXELS, PIXELS)
_HALO_PX = 1.1
# A true hairline is as thin as the printer can draw.
_PRINTED_HAIRLINE_PX = 0.7


@dataclass(frozen=True)
class Sketch:
    painter: QPainter
    theme: Theme
    size: QSize
    labels: Labels
    pixels_from_frame: Transform
    #: What the rulers show, across and down, if the picture has any.
    scales: tuple[Scale, ...] = ()
    for_print: Print | None = None

    @property
    def is_for_print(self) -> bool:
        """Whether it is a figure, in which no line or lettering may go through an image."""
        return self.for_print is not None

    @property
    def pixel_ratio(self) -> float:
        """The samples to a pixel that an image needs in order to be sharp."""
        return self.labels.pixel_ratio

    def within(self, this_from_frame: Transform) -> Sketch:
        """The same picture, taking the numbers of another frame."""
        return self._taking(self.pixels_from_frame @ this_from_frame)

    @cached_property
    def screen(self) -> Sketch:
        """The same picture, taking pixels from its top left."""
        return self._taking(_UNMOVED)

    def _taking(self, pixels_from_frame: Transform) -> Sketch:
        return Sketch(self.painter, self.theme, self.size, self.labels, pixels_from_frame, self.scales, self.for_print)

    @cached_property
    def pixels_per_unit(self) -> float:
        return float(np.linalg.norm(self.pixels_from_frame.linear[:2], axis=0).max())

    def pixels(self, points: ArrayLike) -> Floats:
        if self.pixels_from_frame is _UNMOVED:
            return np.asarray(points, dtype=np.float64)[..., :2]
        return self.pixels_from_frame.points(points)[..., :2]

    def bounds(self) -> tuple[Floats, Floats]:
        """The lowest and highest numbers of this frame that are in view."""
        corners = self.pixels_from_frame.inverse().points(rectangle(0, 0, self.size.width(), self.size.height()))
        return corners.min(axis=0), corners.max(axis=0)

    def sees(self, points: ArrayLike, margin_px: float = 0.0) -> np.ndarray:
        pixels = self.pixels(points)
        limit = np.array([self.size.width(), self.size.height()]) + margin_px
        return np.asarray(((pixels >= -margin_px) & (pixels <= limit)).all(axis=-1))

    def lines(self, starts: ArrayLike, ends: ArrayLike, colour: str, width: float = 1, *, dashed: bool = False) -> None:
        """Separate segments: one, or arrays of them."""
        pairs = np.concatenate(np.broadcast_arrays(self.pixels(starts), self.pixels(ends)), axis=-1).reshape(-1, 4)
        self._use(colour, width, dashed=dashed)
        if len(pairs):
            # A QLineF is four doubles.
            pairs = np.ascontiguousarray(pairs)
            self.painter.drawLines(_seen_as(QLineF, pairs), len(pairs))

    def path(self, points: ArrayLike, colour: str, width: float = 1, *, dashed: bool = False) -> None:
        """A line through points. A row of NaN breaks it."""
        points = triples(points)
        if dashed:
            self._use(colour, width, dashed=True)
            for run in np.split(self.pixels(points), np.flatnonzero(np.isnan(points.sum(axis=1)))):
                self.painter.drawPolyline(polygon_of(run[np.isfinite(run.sum(axis=1))]))
        else:
            # Qt strokes separate segments many times faster than one wide path.
            whole = np.isfinite((points[:-1] + points[1:]).sum(axis=1))
            self.lines(points[:-1][whole], points[1:][whole], colour, width)

    def polygon(
        self, points: ArrayLike, fill: str = "", outline: str = "", width: float = 1, *, dashed: bool = False
    ) -> None:
        self._use(outline, width, fill, dashed=dashed)
        self.painter.drawPolygon(polygon_of(self.pixels(points)))

    def fill(self, colour: str) -> None:
        self.painter.fillRect(QRectF(QPointF(), self.size), QColor(colour))

    def box(self, points: ArrayLike, fill: str) -> None:
        """Fills the upright rectangle on the screen that holds these points: far quicker than a polygon."""
        pixels = self.pixels(points).clip(-1, (self.size.width() + 1, self.size.height() + 1))
        corners = (QPointF(*corner.round()) for corner in (pixels.min(axis=0), pixels.max(axis=0)))
        self.painter.fillRect(QRectF(*corners).toRect(), QColor(fill))

    def rules(self, starts: ArrayLike, ends: ArrayLike, colour: str) -> None:
        """Hairlines without smoothing: crisp for a grid, and quick."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.is_for_print)
        self.lines(starts, ends, colour, _PRINTED_HAIRLINE_PX if self.is_for_print else 0)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dots(self, points: ArrayLike, colour: str, radius_px: float, halo: str = "") -> None:
        if self.is_for_print:
            centres = self.pixels(points).reshape(-1, 2)
            for fill, radius in _discs(colour, radius_px, halo):
                # A round cap on a stroke of next to no length is a disc, and thousands make one short path.
                ends = np.stack([centres, centres + np.array([0.01, 0])], axis=1).reshape(-1, 2).round(2)
                self._use(fill, 2 * radius)
                self.painter.drawPath(pg.arrayToQPath(*ends.T, connect="pairs"))
            return
        picture, centres = _dot_picture(colour, radius_px, halo, self.pixel_ratio), self.pixels(points).reshape(-1, 2)
        if len(centres):
            # A fragment is ten doubles: its centre, its source rectangle, two scales, a rotation and an opacity.
            fragments, scale = np.empty((len(centres), 10)), 1 / self.pixel_ratio
            fragments[:, :2], fragments[:, 2:] = centres, (0, 0, *picture.size().toTuple(), scale, scale, 0, 1)
            self.painter.drawPixmapFragments(_seen_as(QPainter.PixmapFragment, fragments), len(centres), picture)

    def ring(self, point: ArrayLike, radius_px: float, outline: str = "", width: float = 1.5, fill: str = "") -> None:
        self._use(outline, width, fill)
        self.painter.drawEllipse(QPointF(*self.pixels(point)), radius_px, radius_px)

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: str, width: float = 2, text: str = "") -> None:
        """`text` goes beyond the tip."""
        # Plain complex numbers: numpy's overhead on two-number arrays was a fifth of a frame.
        tail, tip = (complex(*self.pixels(point).tolist()) for point in (start, end))
        along = (tip - tail) / (abs(tip - tail) or 1)
        head = min(5 + 2.2 * width, abs(tip - tail)) * along
        ends = (tail, tip - 0.8 * head, tip, tip - head * (1 - 0.45j), tip - head * (1 + 0.45j))
        shaft_start, shaft_end, *corners = (QPointF(point.real, point.imag) for point in ends)
        self._use(colour, width)
        self.painter.drawLine(shaft_start, shaft_end)
        self._use("", 0, colour)
        self.painter.drawPolygon(corners)
        if text:
            level: Side = "right" if along.real >= 0 else "left"
            upright: Side = "below" if along.imag > 0 else "above"
            side = level if abs(along.real) >= abs(along.imag) else upright
            self.label(end, text, colour, side=side, gap_px=2, priority=5, bold=True)

    def pointer(
        self,
        start: ArrayLike,
        direction: ArrayLike,
        length_px: float,
        colour: str,
        width: float = 2,
        text: str = "",
    ) -> None:
        """An arrow of fixed length on the screen, whatever the zoom."""
        tail = self.pixels(start)
        along = unit(self.pixels_from_frame.directions(direction)[:2])
        self.screen.arrow(tail, tail + length_px * along, colour, width, text)

    def image(self, image: QImage, frame_from_image: Transform, *, smooth: bool = False) -> None:
        """An image whose pixel (column, row) lies where the transform puts it."""
        mapping = self.pixels_from_frame @ frame_from_image
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        # Rounding lets Qt see a plain shift for what it is, and copy rather than resample.
        self.painter.setTransform(
            QTransform(*mapping.linear[:2, :2].T.round(11).flat, *mapping.offset[:2]), combine=True
        )
        self.painter.drawImage(0, 0, image)
        self.painter.restore()

    def label(
        self,
        point: ArrayLike,
        text: str,
        colour: str = "",
        *,
        side: Side = "centre",
        gap_px: float = 7,
        priority: float = 0,
        size_px: int = 11,
        bold: bool = False,
        backed: bool = True,
    ) -> None:
        """Shown only if it fits in view, and clear of every label of higher priority."""
        backing = translucent(self.theme.land, 0.8) if backed else ""
        style = TextStyle(colour or self.theme.text, backing, size_px, bold)
        x, y = self.pixels(point).tolist()
        self.labels.add(Label(x, y, text, style, side, gap_px, priority))

    def write(self, point: ArrayLike, text: str, colour: str, *, size_px: int = 11, bold: bool = False) -> None:
        """Centred on a point and always shown, unlike a label: for the lettering of a fixed diagram."""
        size = self.labels.size_of(text, style := TextStyle(colour, "", size_px, bold))
        top_left = np.round(self.pixels(point) - (size.width() / 2, size.height() / 2))
        self.labels.write(self.painter, QPointF(*top_left), text, style)

    def keep_clear(self, point: ArrayLike, radius_px: float) -> None:
        """Keep labels off a mark."""
        x, y = self.pixels(point).tolist()
        self.labels.reserve(QRectF(x - radius_px, y - radius_px, 2 * radius_px, 2 * radius_px))

    def _use(self, outline: str, width: float, fill: str = "", *, dashed: bool = False) -> None:
        self.painter.setPen(_pen(outline, width, dashed))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)


@lru_cache(maxsize=1024)
def _pen(colour: str, width: float, dashed: bool) -> QPen:
    style = Qt.PenStyle.NoPen if not colour else Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _seen_as(kind: type[T], rows: Floats) -> T:
    """The first of an array's rows as a Qt structure, so that Qt can read them all where they lie."""
    return cast(T, shiboken6.wrapInstance(rows.ctypes.data, kind))


def polygon_of(pixels: Floats) -> QPolygonF:
    polygon = QPolygonF()
    polygon.resize(len(pixels))
    if len(pixels):
        memory = shiboken6.VoidPtr(polygon.data(), 16 * len(pixels), True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, np.float64).reshape(-1, 2)[:] = pixels  # type: ignore[call-overload]
    return polygon


def _discs(colour: str, radius_px: float, halo: str) -> list[tuple[str, float]]:
    return [(halo, radius_px + _HALO_PX)] * bool(halo) + [(colour, radius_px)]


@lru_cache(maxsize=256)
def _dot_picture(colour: str, radius_px: float, halo: str, pixel_ratio: float) -> QPixmap:
    """Stamping a ready dot is several times faster than drawing a smooth circle."""
    discs = _discs(colour, radius_px, halo)
    side = math.ceil(2 * discs[0][1] * pixel_ratio) + 2
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for fill, radius in discs:
            painter.setBrush(QColor(fill))
            painter.drawEllipse(QPointF(side / 2, side / 2), radius * pixel_ratio, radius * pixel_ratio)
    return QPixmap.fromImage(image)
