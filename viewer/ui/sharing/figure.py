"""A tab's pictures alone, on white, drawn afresh for a page of any size."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from viewer.geometry.slicing import sliced
from viewer.ui.canvas.labels import Labels, TextStyle
from viewer.ui.canvas.plot import Plot
from viewer.ui.canvas.printing import Print
from viewer.ui.canvas.view import View
from viewer.ui.desk.desk import Desk
from viewer.ui.files.exporting import image_of
from viewer.ui.inspector.numbers_page import numbers_page, paint_page
from viewer.ui.widgets.theme import PAPER, current_theme, imposed

# On a larger page than this the lettering grows in step, so that the figure is the same, only sharper.
_USUAL_AREA_PX = 760 * 500
_WORKING_SHARE, _WORKING_TEXT_PX = 0.3, 12
_GAP_PX, _KEY_PX = 6, 16
_LEAST_PIXEL_RATIO, _MOST_PIXEL_RATIO = 2.0, 3.0


@dataclass(frozen=True)
class FigureChoices:
    width_px: int = 1920
    height_px: int = 1280
    with_working: bool = False

    @property
    def size(self) -> QSize:
        return QSize(self.width_px, self.height_px)


class Figure:
    """The figure of the desk's current tab. It is whole once it has no `slow_parts`."""

    def __init__(self, desk: Desk, choices: FigureChoices) -> None:
        self._desk, self.choices = desk, choices
        self._pictures_share = 1 - _WORKING_SHARE * choices.with_working
        area_px = choices.width_px * choices.height_px * self._pictures_share
        self._scale = max(1.0, math.sqrt(area_px / _USUAL_AREA_PX))
        self.for_print = Print(min(max(self._scale, _LEAST_PIXEL_RATIO), _MOST_PIXEL_RATIO))

    def slow_parts(self) -> dict[Hashable, Callable[[], Any]]:
        """What must still be made and put in `for_print.made`. A rehearsal on a single pixel finds that out."""
        self.for_print.wanted = {}
        image_of(self.paint, QSize(1, 1))
        return self.for_print.wanted

    def paint(self, painter: QPainter) -> None:
        """`painter` takes the figure's own pixels."""
        page = QRectF(QPointF(), QSizeF(self.choices.size) / self._scale)
        painter.scale(self._scale, self._scale)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        painter.fillRect(page, QColor(PAPER.surface))
        right = page.width() * self._pictures_share
        with self._on_paper(), ExitStack() as putting_back:
            areas = self._areas((1, 1, right - 1, page.height() - 1))
            # All are laid out before any is drawn, since some follow others.
            for picture in areas:
                putting_back.enter_context(picture.borrowed(self.for_print))
            for picture, area in areas.items():
                picture.lay_out_in(area.size(), 1)
            for picture, area in areas.items():
                self._paint_picture(painter, picture, area)
            if self.choices.with_working:
                area = page.adjusted(right + 2 * _GAP_PX, _GAP_PX, -_GAP_PX, -_GAP_PX)
                paint_page(painter, numbers_page(self._desk.tab.snapshot, area.size(), _WORKING_TEXT_PX), area)

    def _areas(self, page: Sequence[float]) -> dict[View | Plot, QRectF]:
        desk = self._desk
        parts = [*desk.panel.findChildren(QWidget), desk.side_view]
        pictures = [part for part in parts if isinstance(part, View | Plot) and part.isVisibleTo(desk)]
        corners = [(picture.mapTo(desk, QPoint()), picture) for picture in pictures]
        boxes = [(at.x(), at.y(), at.x() + picture.width(), at.y() + picture.height()) for at, picture in corners]
        areas = {}
        for picture, box in zip(pictures, sliced(boxes, page, _GAP_PX).round().tolist(), strict=True):
            area = QRectF(QPointF(*box[:2]), QPointF(*box[2:]))
            areas[picture] = area.adjusted(0, _KEY_PX, 0, 0) if isinstance(picture, Plot) and picture.key else area
        return areas

    def _paint_picture(self, painter: QPainter, picture: View | Plot, area: QRectF) -> None:
        painter.save()
        painter.setClipRect(area)
        picture.print_on(painter, area)
        painter.restore()
        if isinstance(picture, View):
            painter.setPen(QPen(QColor(PAPER.border), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(area)
            return
        lettering, at = Labels(QSize(), 1, as_vectors=True), area.topLeft() - QPointF(0, _KEY_PX)
        for colour, text in picture.key:
            lettering.write(painter, at, text, style := TextStyle(colour, "", 11, False))
            at += QPointF(lettering.size_of(text, style).width() + _GAP_PX, 0)

    @contextmanager
    def _on_paper(self) -> Iterator[None]:
        """Plots and textures hold their colours, so those of the dark theme are changed for the while."""
        is_dark = current_theme().is_dark
        try:
            with imposed(PAPER):
                if is_dark:
                    self._restyle()
                yield
        finally:
            if is_dark:
                self._restyle()

    def _restyle(self) -> None:
        self._desk.panel.restyle()
        self._desk.side_view.cut()
