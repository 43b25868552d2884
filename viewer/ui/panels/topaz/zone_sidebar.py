"""The zone map's controls: which zone, every row, and making a spawn A or B."""

from PySide6.QtWidgets import QTreeView, QWidget

from viewer.games.topaz.settings import TopazSnapshot, zone_shown
from viewer.ui.panels.topaz.pair_control import PairControl, TopazTab
from viewer.ui.rows.layers import Layers
from viewer.ui.rows.outline import Outline
from viewer.ui.widgets.controls import Choice, button, column, label, row


class ZoneSidebar(QWidget):
    def __init__(self, tab: TopazTab, control: PairControl) -> None:
        super().__init__()
        self._tab = tab
        self._control = control
        self._zone: int | None = None
        self.zones = Choice[int]("Zone", "The zone that the map shows", {}, self._choose_zone)
        self.zones.setPlaceholderText("Choose a zone")
        self._counts = label(role="dim")
        self.outline = Outline(tab, "name or id, in every zone")
        self.make_a = button("Make A", "Copy the selected spawn's pose to A on the dial", lambda: control.pin("A"))
        self.make_b = button("Make B", "Copy the selected spawn's pose to B on the dial", lambda: control.pin("B"))
        self.layers = Layers(self, tab)
        buttons = row(self.make_a, self.make_b)
        self.setLayout(column(self.zones, self.outline, self._counts, self.layers, buttons, stretch=1))

    def display(self, snapshot: TopazSnapshot) -> None:
        spawns, zone, selection = snapshot.document, zone_shown(snapshot), snapshot.row
        self.zones.offer(dict(zip(spawns.rows.group.values, spawns.zone_numbers, strict=True)))
        # Where the checkout has worlds, the outline chooses among them.
        self.zones.setVisible(not self._tab.worlds)
        if zone is not None:
            self.zones.show_value(zone)
        if zone != self._zone and zone is not None and selection is None:
            self._scroll_to(spawns.zones.title(zone))
        self._zone = zone
        self._counts.setText(spawns.census(zone))
        for each in (self.make_a, self.make_b):
            each.setEnabled(selection is not None and spawns.placements.is_placed(selection))

    def _scroll_to(self, title: str) -> None:
        """Unfold a zone at the top of the outline, which by itself follows only the selection."""
        self.outline.follow()
        tree, model = self.outline.tree, self.outline.tree.model()
        for group in (model.index(at, 0) for at in range(model.rowCount() if model and tree.rootIsDecorated() else 0)):
            if group.data() == title:
                tree.expand(group)
                tree.scrollTo(group, QTreeView.ScrollHint.PositionAtTop)

    def _choose_zone(self, zone: int) -> None:
        self._tab.select(None)
        self._control.configure(zone=zone)
