"""The tab: the dial or the zone map, each with its own sidebar."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar

from viewer.games.topaz.dial.explaining import verdict_sentence
from viewer.games.topaz.dial.pair import entities
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.settings import TopazSettings, TopazSnapshot, zone_shown
from viewer.geometry.arrays import Floats
from viewer.ui.panels.base import Panel
from viewer.ui.panels.topaz.comparison import ComparisonDetail, ServerComparison
from viewer.ui.panels.topaz.dial import Dial
from viewer.ui.panels.topaz.dial_sidebar import DialSidebar
from viewer.ui.panels.topaz.pair_control import PairControl, TopazTab
from viewer.ui.panels.topaz.zone_map import ZoneMap
from viewer.ui.panels.topaz.zone_sidebar import ZoneSidebar
from viewer.ui.widgets.controls import ElidedLabel, column, described, holder


class TopazPanel(Panel[Spawns, TopazSettings]):
    keys = (("A or B", "on the dial, whom the keys move"),)

    def __init__(self, tab: TopazTab) -> None:
        super().__init__(tab)
        self.control = PairControl(tab)
        self.dial, self.dial_sidebar = Dial(tab, self.control), DialSidebar(self.control)
        self.zone_map, self.zone_sidebar = ZoneMap(tab), ZoneSidebar(tab, self.control)
        self.comparison = ServerComparison()
        self.verdict = ElidedLabel("heading")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.views = described(QTabBar(), "View", "The facing dial, or the map of a zone's spawns")
        self.views.setDrawBase(False)
        self.views.addTab("Dial")
        self.views.addTab("Zone map")
        self.views.currentChanged.connect(self._choose_view)
        dial_page = holder(column(self.verdict, self.dial, self.comparison, stretch=1))
        self._pictures = QStackedWidget()
        self._pictures.addWidget(dial_page)
        self._pictures.addWidget(self.zone_map)
        self.zone_sidebar.hide()
        self.arrange(column(self.views, column(self.dial_sidebar, self.zone_sidebar), stretch=1), self._pictures)

    def display(self, snapshot: TopazSnapshot, previous: TopazSnapshot | None) -> None:
        settings = snapshot.settings
        if (zone := zone_shown(snapshot)) != settings.zone:
            # The zone outlasts the selection that led to it.
            self.control.configure(zone=zone)
            return
        self.dial_sidebar.setVisible(not settings.on_map)
        self.zone_sidebar.setVisible(settings.on_map)
        self._pictures.setCurrentIndex(settings.on_map)
        with QSignalBlocker(self.views):
            self.views.setCurrentIndex(settings.on_map)
        if settings.on_map:
            self.zone_sidebar.display(snapshot)
            self.zone_map.display(snapshot)
            return
        a, b = entities(snapshot)
        self.verdict.setText(verdict_sentence(a, b, settings.cone))
        self.dial_sidebar.display(a, b, settings)
        unasked = ComparisonDetail.DISPUTED_CALLS if snapshot.document.is_example else ComparisonDetail.REASONS
        self.comparison.display(
            a, b, settings.cone, ComparisonDetail.ALL_CALLS if settings.shows_all_calls else unasked
        )
        self.dial.display(snapshot, previous)
        if previous is not None and previous.settings.on_map:
            self.dial.fit()

    def reveal(self, points: Floats) -> None:
        """Bring points into view. A row, such as a problem's, is shown on the map."""
        if self.tab.snapshot.row is not None:
            self.control.configure(on_map=True)
        super().reveal(points)

    def _choose_view(self, index: int) -> None:
        if index:
            self.control.configure(on_map=True)
        else:
            self.control.show_dial()
