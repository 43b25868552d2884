"""A pyqtgraph plot in the program's own look."""

from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGraphicsView

from viewer.ui.widgets.controls import described
from viewer.ui.widgets.theme import Theme

if TYPE_CHECKING:
    _PlotWidget = QGraphicsView  # pyqtgraph has no types; this is the class that it extends.
else:
    _PlotWidget = pg.PlotWidget


class Plot(_PlotWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, tip)
        self.item: pg.PlotItem = pg.PlotWidget.getPlotItem(self)
        self.item.setMenuEnabled(False)
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        self.item.disableAutoRange()
        font = QFont(self.font())
        font.setPixelSize(10)
        for side in ("left", "bottom"):
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.getAxis(side).setStyle(tickFont=font, maxTickLevel=1, tickLength=-3)

    def restyle(self, theme: Theme) -> None:
        pg.PlotWidget.setBackground(self, theme.surface)
        for side in ("left", "bottom"):
            self.item.getAxis(side).setPen(theme.border)
            self.item.getAxis(side).setTextPen(theme.dim)
