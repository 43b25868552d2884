"""A map of a document's rows. A game adds its ground and its overlays."""

from functools import lru_cache

from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats
from viewer.model.tab import AnyTab
from viewer.rows.table import RowTable
from viewer.ui.canvas.backdrop import Backdrop
from viewer.ui.canvas.furniture import draw_grid, draw_ground
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.relief_layer import ReliefLayer
from viewer.ui.canvas.row_layer import RowLayer
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.rows.corners import Corners


class RowMap(MapView):
    def __init__(self, tab: AnyTab, name: str = "Map") -> None:
        super().__init__(tab, name)
        self._without_layers = lru_cache(1)(_without_layers)
        self.rows = RowLayer(self, tab, self.rows_in_shown_layers)
        self.backdrop = Backdrop(self, self.draw_backdrop)
        self.relief = ReliefLayer(self, self.backdrop.forget_soon, self.backdrop.forget)
        self.reframed.connect(self.relief.wait_for_rest)
        tab.opened.connect(self.relief.clear)
        self.corners = Corners(self, tab)
        self.layers = [self.draw_under, self.rows, self.draw_over, self.corners.draw]
        self.enclose = self.rows.enclosed
        self.pick, self.extent, self.legend = self.rows.pick, self.rows.extent, self.rows.legend

    def table(self, snapshot: AnySnapshot) -> RowTable:
        """The rows as this map has them: the same object for as long as they do not change."""
        rows: RowTable = snapshot.document.rows
        return rows

    def handle_at(self, pixel: Floats) -> Handle | None:
        """A corner comes before the probe, which may stand on it."""
        return self.corners.handle_at(pixel) or super().handle_at(pixel)

    def draw_under(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        if snapshot.ground is None:
            draw_ground(sketch)
        else:
            self.backdrop.draw(sketch, (snapshot.ground.surface, snapshot.level))
            draw_grid(sketch, over_ground=True)

    def draw_backdrop(self, sketch: Sketch) -> None:
        """The ground. It is kept as an image until the surface or the storey changes, so it may be slow to draw."""
        sketch.fill(sketch.theme.canvas)
        if (ground := self.tab.snapshot.ground) is not None:
            self.relief.draw(sketch, ground, self.tab.snapshot.level, smooth=not self.backdrop.is_hasty)

    def draw_over(self, sketch: Sketch) -> None:
        """Whatever lies on top of the rows."""

    def rows_in_shown_layers(self) -> RowTable:
        snapshot = self.tab.snapshot
        return self._without_layers(self.table(snapshot), snapshot.hidden_layers)


def _without_layers(table: RowTable, hidden: frozenset[str]) -> RowTable:
    return table.only(~table.layer.where(hidden.__contains__))
