"""A pyqtgraph plot in the program's own look."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsView

from viewer.ui.canvas.labels import print_font
from viewer.ui.canvas.printing import Print
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.text_size import text_scale
from viewer.ui.widgets.theme import Theme

if TYPE_CHECKING:
    _PlotWidget = QGraphicsView  # pyqtgraph has no types; this is the class that it extends.
else:
    _PlotWidget = pg.PlotWidget

_TEXT_PX = 10


class Plot(_PlotWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__(enableMenu=False)  # type: ignore[call-overload]
        described(self, name, tip)
        self.item: pg.PlotItem = pg.PlotWidget.getPlotItem(self)
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        self.item.disableAutoRange()
        #: What a figure writes over it, as (colour, text), since it shows none of the controls that name its curves.
        self.key: Sequence[tuple[str, str]] = ()
        font = print_font(self.font())
        font.setPixelSize(_TEXT_PX)
        for side in ("left", "bottom"):
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.getAxis(side).setStyle(tickFont=font, maxTickLevel=1, tickLength=-3)
        self.sigDeviceRangeChanged.connect(self._lay_out)  # type: ignore[attr-defined]

    def lay_out_in(self, size: QSizeF, magnification: float) -> None:
        """Take this many pixels, each of which is `magnification` of the scene's."""
        self.item.setScale(magnification)
        self.item.setGeometry(QRectF(QPointF(), size))
        self.item.layout.activate()
        # These undo every scale above them.
        for text in (item for item in self.item.items if isinstance(item, pg.TextItem)):
            font = text.textItem.font()
            font.setPixelSize(round(_TEXT_PX * magnification))
            text.setFont(font)
            text.updateTextPos()

    @contextmanager
    def borrowed(self, for_print: Print) -> Iterator[None]:
        """Meanwhile it may be laid out for a figure."""
        try:
            yield
        finally:
            self._lay_out()

    def print_on(self, painter: QPainter, area: QRectF) -> None:
        """Curves and dots are redrawn in pixels: many readers of SVG would stretch their pens with the data."""
        box, scene = self.item.vb, self.scene()
        scene.prepareForPaint()  # type: ignore[attr-defined]
        with ExitStack() as putting_back:
            for item in (item for item in self.item.items if item.isVisible()):
                for path, pen, brush in _outlines(item, box.childTransform()):
                    stand_in = QGraphicsPathItem(path, box)
                    stand_in.setPen(QPen(pen.brush(), max(pen.widthF(), 1), pen.style(), c=Qt.PenCapStyle.RoundCap))
                    stand_in.setBrush(brush)
                    putting_back.callback(scene.removeItem, stand_in)
                    putting_back.callback(item.show)
                    item.hide()
            scene.render(painter, area, QRectF(QPointF(), area.size()))

    def _lay_out(self) -> None:
        self.lay_out_in(QSizeF(self.size()) / text_scale(), text_scale())

    def restyle(self, theme: Theme) -> None:
        if self.item.scale() != text_scale():
            self._lay_out()
        pg.PlotWidget.setBackground(self, theme.surface)
        for side in ("left", "bottom"):
            self.item.getAxis(side).setPen(theme.border)
            self.item.getAxis(side).setTextPen(theme.dim)


def _outlines(item: Any, pixels_from_data: QTransform) -> Iterator[tuple[QPainterPath, QPen, QBrush]]:
    """What a curve, a cursor's line or a set of dots draws, in the pixels of its box."""
    if isinstance(item, pg.PlotCurveItem):
        if (level := item.opts["fillLevel"]) is not None:
            for run in item.getPath().toSubpathPolygons():
                (under := QPainterPath()).addPolygon(run)
                under.lineTo(run.last().x(), level)
                under.lineTo(run.first().x(), level)
                yield pixels_from_data.map(under), pg.mkPen(None), item.opts["brush"]
        yield pixels_from_data.map(item.getPath()), item.opts["pen"] or pg.mkPen(None), QBrush()
    elif isinstance(item, pg.InfiniteLine):
        line = QPainterPath(QPointF(item.boundingRect().left(), 0))
        line.lineTo(item.boundingRect().right(), 0)
        yield item.mapToItem(item.getViewBox(), line), item.pen, QBrush()
    elif isinstance(item, pg.ScatterPlotItem):
        for spot in item.points():
            (disc := QPainterPath()).addEllipse(pixels_from_data.map(spot.pos()), spot.size() / 2, spot.size() / 2)
            yield disc, spot.pen(), spot.brush()
