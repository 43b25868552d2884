"""A plot of one channel, with the cursor on it."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from viewer.games.lfs.page import Page
from viewer.games.lfs.traces import Trace, steadied, tick_step, value_range
from viewer.ui.canvas.plot import Plot
from viewer.ui.panels.lfs.scenery import ghost_colour
from viewer.ui.widgets.theme import Theme, current_theme, mixed

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_MOST_CURVES = 3


class _Curve(pg.PlotCurveItem):  # type: ignore[misc]
    """It claims the whole plot, since pyqtgraph takes longer to measure a curve than to draw it."""

    def __init__(self) -> None:
        super().__init__(antialias=True, connect="finite")

    def boundingRect(self) -> QRectF:
        box = self.getViewBox()
        return cast(QRectF, box.viewRect()) if isinstance(box, pg.ViewBox) else QRectF()


class TracePlot(Plot):
    sought = Signal(float)  # A place on the level axis.
    stepped = Signal(int)
    zoomed = Signal(float)

    def __init__(self, name: str, *, is_numbered: bool) -> None:
        """Plots that lie one above another need only the lowest to be numbered."""
        super().__init__(name, "Click or drag to move the cursor; the wheel shows more or less")
        self.curves, self.ghost_curves = ([_Curve() for _ in range(_MOST_CURVES)] for _ in range(2))
        self.losses, self.gaps = _Curve(), _Curve()
        self._unit = ""
        self.line = pg.InfiniteLine()
        for item in (self.losses, self.gaps, *self.ghost_curves, *self.curves, self.line):
            self.item.addItem(item, ignoreBounds=True)
        self.item.getAxis("left").setWidth(40)
        self.item.getAxis("left").tickSpacing = lambda lowest, highest, _: [
            (tick_step((lowest, highest), self.item.vb.height()), 0)
        ]
        self.item.getAxis("bottom").setHeight(15)
        self.item.getAxis("bottom").tickStrings = lambda values, scale, spacing: [
            f"{v:.8g} {self._unit}" for v in values
        ]
        self.item.showAxis("bottom", is_numbered)
        self.item.layout.setContentsMargins(0, 6, 8, 0 if is_numbered else 6)
        self.setMinimumHeight(56)
        self._shown: tuple[object, ...] = ()

    def restyle(self, theme: Theme) -> None:
        super().restyle(theme)
        self.line.setPen(theme.probe)
        self.losses.setPen(theme.error)
        self.gaps.setPen(theme.warning)
        self._shown = ()

    def display(self, page: Page, colours: Sequence[str], own: Trace, ghosts: Trace | None, *, steadily: bool) -> None:
        """`steadily`, the upright axis stays as it is for as long as it serves."""
        if self._shown == (shown := (page.range, own, ghosts)):
            return
        self._shown, self._unit = shown, page.unit
        values = value_range(*filter(None, (own, ghosts)))
        values = steadied(tuple(self.item.viewRange()[1]), values) if steadily else values
        _draw(self.curves, own, colours)
        theme = current_theme()
        pale = [mixed(colour, theme.surface, 0.58) for colour in colours]
        _draw(self.ghost_curves, ghosts, pale if len(colours) > 1 else [ghost_colour(theme)])
        for marks, places in ((self.losses, own.losses), (self.gaps, own.gaps)):
            marks.setVisible(len(places) > 0)
            if len(places):
                marks.setData(np.repeat(places, 2), np.tile(values, len(places)), connect="pairs")
        if self.item.viewRange() != [list(page.range), list(values)]:
            self.item.setRange(xRange=page.range, yRange=values, padding=0)
            self.item.vb.updateMatrix()  # Left until it is painted, that asks for a second painting.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            place = self.item.vb.mapSceneToView(QPointF(event.position())).x()
            self.sought.emit(float(np.clip(place, *self.item.viewRange()[0])))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(1.5 ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            event.ignore()


def _draw(curves: Sequence[pg.PlotCurveItem], trace: Trace | None, colours: Sequence[str]) -> None:
    for index, curve in enumerate(curves):
        if trace and index < len(colours) and np.isfinite(values := trace.values[:, index]).any():
            curve.setData(trace.places, values, pen=colours[index], connect="finite")
            curve.show()
        else:
            curve.hide()
