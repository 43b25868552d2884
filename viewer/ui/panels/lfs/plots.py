"""The time plots and the g-g plot."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from viewer.games.lfs.channels import Channel, g_g, g_g_reach, plotted
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.time_page import TimePage
from viewer.geometry.numbers import fixed
from viewer.geometry.shapes import arc
from viewer.ui.canvas.plot import Plot
from viewer.ui.panels.lfs.cursor import TimeCursor
from viewer.ui.widgets.theme import Theme, current_theme

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class TimePlot(Plot):
    def __init__(self, name: str, cursor: TimeCursor, page: TimePage) -> None:
        super().__init__(name, "Click or drag to move the cursor; the wheel shows more or less time")
        self._cursor, self._page = cursor, page
        self.curves = [pg.PlotCurveItem(skipFiniteCheck=True, antialias=True) for _ in range(3)]
        self.line = pg.InfiniteLine()
        for item in (*self.curves, self.line):
            self.item.addItem(item, ignoreBounds=True)
        self.item.getAxis("left").setWidth(40)
        self.item.getAxis("bottom").setHeight(15)
        self.item.getAxis("bottom").tickStrings = lambda values, scale, spacing: [f"{v:.8g} s" for v in values]
        self.item.layout.setContentsMargins(0, 6, 8, 0)
        self.setMinimumHeight(56)
        self._plotted = lru_cache(1)(plotted)

    def restyle(self, theme: Theme) -> None:
        super().restyle(theme)
        self.line.setPen(theme.probe)

    def display(self, lap: Lap, time_s: float, channel: Channel) -> None:
        self.line.setValue(time_s)
        times_s, values, value_range = self._plotted(lap, channel, self._page.range_s)
        for index, curve in enumerate(self.curves):
            curve.setVisible(index < len(channel.curves))
            if index < len(channel.curves):
                curve.setData(times_s, values[:, index], pen=current_theme().axis(channel.curves[index][0]))
        self.item.setRange(xRange=self._page.range_s, yRange=value_range, padding=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            time_s = self.item.vb.mapSceneToView(QPointF(event.position())).x()
            self._cursor.seek(float(np.clip(time_s, *self._page.range_s)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._page.zoom(1.5 ** (event.angleDelta().y() / 120))
        self._cursor.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._cursor.step(step)
        else:
            event.ignore()


class GGPlot(Plot):
    def __init__(self) -> None:
        super().__init__("g-g plot", "Accel in car axes, in g, over the last 8 s. It points into a turn.")
        self.item.setAspectLocked()
        self.item.hideAxis("left")
        self.item.hideAxis("bottom")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rings = [arc((0, 0), radius, 0, 360)[:, :2] for radius in (0.5, 1)]
        spokes = [np.array([(-1.15, 0), (1.15, 0)]), np.array([(0, -1.15), (0, 1.15)])]
        self._rules = [pg.PlotCurveItem(*points.T, antialias=True) for points in (*rings, *spokes)]
        self.history, self.dot = pg.PlotCurveItem(antialias=True), pg.ScatterPlotItem(size=8, pen=None)
        self._names = {"x": pg.TextItem("x right", anchor=(1, 0)), "y": pg.TextItem("y forward", anchor=(0.5, 0.8))}
        self._names |= {"ring": pg.TextItem("1 g", anchor=(0, 1)), "now": pg.TextItem(anchor=(0.5, 0.2))}
        for text, place in zip(self._names.values(), ((1.42, 0), (0, 1.15), (0.62, 0.62), (0, -1.15)), strict=True):
            text.setPos(*place)
            text.setFont(self.item.getAxis("left").style["tickFont"])
        for item in (*self._rules, *self._names.values(), self.history, self.dot):
            self.item.addItem(item, ignoreBounds=True)

    def restyle(self, theme: Theme) -> None:
        super().restyle(theme)
        for rule in self._rules:
            rule.setPen(theme.border)
        for name, text in self._names.items():
            text.setColor(theme.axis(name))
        self.history.setPen(theme.category(0))
        self.dot.setBrush(theme.category(0))

    def display(self, lap: Lap, time_s: float) -> None:
        points = g_g(lap, time_s)
        self.history.setData(*points.T)
        self.dot.setData(*points[:1].T)
        self._names["now"].setText(f"g-g: {fixed(points[0, 0], 2)}, {fixed(points[0, 1], 2)}")
        reach = g_g_reach(points)
        self.item.setRange(xRange=(-reach, reach), yRange=(-reach, reach), padding=0)
