"""The controls that choose a footprint, and put it on the map."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.objects.standing import Standing
from viewer.games.corsixth.settings import CorsixThSettings, CorsixThSnapshot
from viewer.model.tab import Tab
from viewer.ui.panels.corsixth.views import stand_object
from viewer.ui.widgets.controls import Choice, column, holder, label, row, toggle
from viewer.ui.widgets.number_row import NumberRow


class ObjectControls(QWidget):
    """They are there only while objects are open."""

    def __init__(self, tab: Tab[Hospital, CorsixThSettings]) -> None:
        super().__init__()
        self._tab = tab
        self.object: Choice[str] = Choice("Object", "The object whose footprints are shown", {}, self._choose_object)
        self.facing: Choice[str] = Choice("Facing", "The orientation that stands on the map", {}, self._choose_facing)
        self.tile = NumberRow(lambda tile: stand_object(tab, tile), caption_px=44, copyable=False)
        self.sheet = toggle(
            "Footprints",
            "Show this orientation under the map, as it is written and as the engine uses it",
            lambda shown: tab.configure(replace(tab.snapshot.settings, footprints=shown)),
        )
        self._on_map = holder(column(self.tile, self.sheet))
        self._no_map = label("Open a map to try it on one.", "dim")
        self.facing.setMinimumContentsLength(3)
        self.setLayout(
            column(label("Object", "heading"), row(self.object, self.facing, stretch=0), self._on_map, self._no_map)
        )
        tab.changed.connect(self._remember)

    def display(self, snapshot: CorsixThSnapshot) -> None:
        standing, has_map = Standing.of(snapshot), snapshot.document.map_path is not None
        self.setVisible(standing is not None)
        if standing is None:
            return
        self.object.offer({name: name for name in sorted(k.id for k in snapshot.document.object_types if k.footprints)})
        self.object.show_value(standing.kind.id)
        self.facing.offer({footprint.facing: footprint.facing for footprint in standing.kind.footprints})
        self.facing.show_value(standing.footprint.facing)
        self.tile.display("on tile", "The Lua tile that it stands on. Or drag it there", ("x", "y"), standing.tile, 0)
        self.sheet.setChecked(snapshot.settings.footprints)
        self._on_map.setVisible(has_map)
        self._no_map.setVisible(not has_map)

    def _choose_object(self, object_id: str) -> None:
        self._show(replace(self._tab.snapshot.settings, object_id=object_id))

    def _choose_facing(self, facing: str) -> None:
        self._show(replace(self._tab.snapshot.settings, facing=facing))

    def _show(self, settings: CorsixThSettings) -> None:
        if self._tab.snapshot.document.entry_at(self._tab.snapshot.row):
            self._tab.select(None)
        self._tab.configure(settings)

    def _remember(self) -> None:
        """The footprint of a selected row stays on show once that is let go."""
        snapshot = self._tab.snapshot
        standing = Standing.of(snapshot)
        if (
            standing
            and standing.chosen
            and (settings := standing.remembered_in(snapshot.settings)) != snapshot.settings
        ):
            self._tab.configure(settings)
