"""The panel of a game that has only rows."""

from typing import Any

from viewer.model.tab import AnyTab
from viewer.ui.panels.base import Panel
from viewer.ui.rows.layers import Layers
from viewer.ui.rows.outline import Outline
from viewer.ui.rows.row_map import RowMap
from viewer.ui.widgets.controls import column


class RowPanel(Panel[Any, Any]):
    def __init__(self, tab: AnyTab) -> None:
        super().__init__(tab)
        self.map, self.outline, self.layers = RowMap(tab), Outline(tab), Layers(self, tab)
        self.arrange(column(self.outline, self.layers, stretch=0), self.map)
