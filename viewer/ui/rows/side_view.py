"""The ground and the rows seen from the side: along the Measure tape, or else across the map through the probe."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent

from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import measured
from viewer.geometry.picking import near
from viewer.rows.profile import Profile, profile
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.plot import Plot
from viewer.ui.canvas.row_layer import colour_of
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, current_theme, mixed, translucent

_FOLLOW_DELAY_MS = 40
_PICK_PX = 8
_LEAST_HEIGHT = 6.0
_CAPTION_PX = 22


class SideView(Plot):
    def __init__(self, current_map: Callable[[], MapView | None]) -> None:
        super().__init__(
            "Side view", "Ground, water, floors and nearby rows at their heights; click a row to select it"
        )
        self.setToolTip("")
        self.setMinimumHeight(110)
        self._current_map = current_map
        self._map: MapView | None = None
        self._line: tuple[Floats, Floats] | None = None
        self.profile: Profile | None = None
        self._water, self._land, self._floors = (pg.PlotCurveItem(antialias=True) for _ in range(3))
        self._dots, self._probe = pg.ScatterPlotItem(size=8), pg.ScatterPlotItem(size=15, brush=None)
        self._name = pg.TextItem()
        for item in (self._water, self._land, self._floors, self._dots, self._probe, self._name):
            self.item.addItem(item, ignoreBounds=True)
        self.item.getAxis("left").setWidth(44)
        self.item.getAxis("left").setStyle(hideOverlappingLabels=False)
        self.item.getAxis("left").setTickDensity(0.9)
        self.item.showGrid(y=True, alpha=0.4)
        self.item.layout.setContentsMargins(0, 0, 10, 2)
        self._soon = QTimer(self, interval=_FOLLOW_DELAY_MS, singleShot=True)
        self._soon.timeout.connect(self.cut)

    def follow(self) -> None:
        if (self.isVisible() or self._map) and not self._soon.isActive():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._map and self.profile and event.button() == Qt.MouseButton.LeftButton:
            pixels = [self.pixel_of(point).toTuple() for point in self.profile.row_points]
            xs, ys = np.reshape(pixels, (-1, 2)).T
            for index in near(xs, ys, event.position().x(), event.position().y(), _PICK_PX)[:1]:
                self._map.tab.select(int(self.profile.rows[index]))

    def pixel_of(self, point: Floats) -> QPointF:
        pixel: QPointF = self.item.vb.mapViewToScene(QPointF(*point))
        return pixel

    def _attach(self, view: MapView | None) -> None:
        if self._map is not None:
            self._map.layers.remove(self._draw_line)
            self._map.redraw()
            for signal in (self._map.reframed, self._map.tape.changed):
                signal.disconnect(self.follow)
        self._map = view
        if view is not None:
            view.layers.append(self._draw_line)
            for signal in (view.reframed, view.tape.changed):
                signal.connect(self.follow)

    def cut(self) -> None:
        if (view := self._current_map() if self.isVisible() else None) is not self._map:
            self._attach(view)
        if view is None or (ground := (snapshot := view.tab.snapshot).ground) is None:
            self._line = self.profile = None
            return
        self._line = view.tape.ends or view.line_across(snapshot.probe.position)
        self.profile = cut = profile(ground, snapshot.rows_here, *self._line, snapshot.probe.position)
        theme, table = current_theme(), snapshot.document.rows
        self.restyle(theme)
        self._show_ground(cut, ground.surface.up, theme)
        brushes = [pg.mkBrush(colour_of(kind, theme)) for kind in table.kinds]
        self._dots.setData(
            pos=cut.row_points, brush=[brushes[kind] for kind in table.kind[cut.rows]], pen=theme.surface
        )
        self._probe.setData(pos=[] if cut.probe is None else [cut.probe], pen=pg.mkPen(theme.probe, width=2))
        row = snapshot.inspected.current
        self._name.setText("" if row is None or cut.probe is None else table.label[row], theme.text)
        if cut.probe is not None:
            # It slides from the right of the probe to its left, so that it never leaves the plot.
            self._name.setAnchor((cut.probe[0] / cut.distances[-1], 1.3))
            self._name.setPos(*cut.probe)
        unit = snapshot.tree[snapshot.coordinates.world].unit
        length, reach = (measured(float(size), unit, 1) for size in (cut.distances[-1], cut.reach))
        where = "along the tape" if view.tape.ends else "across the map, through the probe"
        self.item.setTitle(
            f"Height (y) over {length} {where}; rows within {reach}", color=theme.dim, size="11px", justify="left"
        )
        self.item.titleLabel.setMinimumWidth(0)
        self.item.layout.setRowFixedHeight(0, _CAPTION_PX)
        view.redraw()

    def _show_ground(self, cut: Profile, up: int, theme: Theme) -> None:
        low, high = cut.y_range(_LEAST_HEIGHT)
        self.item.vb.invertY(up < 0)
        self.item.setRange(xRange=cut.distances[[0, -1]], yRange=(low, high), padding=0)
        for curve, ys, colour in (
            (self._water, cut.water, theme.category(5)),
            (self._land, cut.land, theme.category(6)),
        ):
            fill = mixed(colour, theme.surface, 0.72)
            curve.setData(
                cut.distances,
                ys,
                pen=pg.mkPen(colour, width=1.5),
                brush=fill,
                fillLevel=low if up > 0 else high,
                connect="finite",
            )
        self._floors.setData(*cut.floors.reshape(-1, 2).T, pen=pg.mkPen(theme.text, width=2), connect="pairs")

    def _draw_line(self, sketch: Sketch) -> None:
        if self._line is not None and self._map is not None and self._map.tape.ends is None:
            sketch.lines(*self._line, translucent(sketch.theme.probe, 0.55), dashed=True)
