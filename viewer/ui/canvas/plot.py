"""A pyqtgraph plot in the program's own look."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsView

from viewer.ui.canvas.labels import print_font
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
        #: What a figure writes over it, as (colour, text), since it shows none of the controls that name its curves.
        self.key: Sequence[tuple[str, str]] = ()
        font = print_font(self.font())
        font.setPixelSize(10)
        for side in ("left", "bottom"):
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.getAxis(side).setStyle(tickFont=font, maxTickLevel=1, tickLength=-3)

    def restyle(self, theme: Theme) -> None:
        pg.PlotWidget.setBackground(self, theme.surface)
        for side in ("left", "bottom"):
            self.item.getAxis(side).setPen(theme.border)
            self.item.getAxis(side).setTextPen(theme.dim)
