"""The middle of the window: a tab for each game, with the inspector and the problems kept on the current one."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget

from viewer.model.loading import Loader
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.model.tools import Tool
from viewer.ui.canvas.map_view import MapView
from viewer.ui.changes.pane import ChangesPane
from viewer.ui.desk.banner import Banner
from viewer.ui.desk.go_to_box import GoToBox
from viewer.ui.files.opening import Opener
from viewer.ui.inspector.inspector import InspectorPane
from viewer.ui.panels.base import AnyPanel
from viewer.ui.panels.registry import panel_class
from viewer.ui.problems.view import ProblemsView
from viewer.ui.rows.side_view import SideView
from viewer.ui.widgets.controls import Section, column, described, holder, splitter
from viewer.ui.widgets.folds import Folds
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.throttle import Throttle
from viewer.ui.widgets.unfinished import finish_input

_PROBLEMS_PX = 170
_SIDE_VIEW_PX = 160
_CHANGES_PX = 170
_INSPECTOR_PX = 396
# Laying out the inspector costs more than a picture does, and numbers cannot be read any faster.
_STREAMED_REFRESH_MS = 200
_BETWEEN_PANELS_MS = 150


class Desk(QSplitter):
    tab_changed = Signal()
    refreshed = Signal()
    menu_requested = Signal(QPoint)

    def __init__(self, model: Model, preferences: Preferences) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.model = model
        self.panels: dict[AnyTab, AnyPanel] = {}
        self._preferences = preferences
        self._folds = Folds(preferences)
        self._order = list(model.tabs.values())
        self._catch_up = QTimer(self, singleShot=True, interval=_STREAMED_REFRESH_MS)
        self._prepare_soon = QTimer(self, singleShot=True, interval=_BETWEEN_PANELS_MS)
        first = model.tabs.get(preferences.text("tab"), self._order[0])
        self.tabs = QTabWidget(documentMode=True)
        described(self.tabs.tabBar(), "Games", "One tab a game; Ctrl and its number shows it")
        self.tabs.tabBar().setDrawBase(False)
        self._pages = {tab: holder(column()) for tab in self._order}
        for tab, page in self._pages.items():
            self.tabs.addTab(page, tab.coordinates.title)
        self.tabs.setCurrentIndex(self._order.index(first))
        self.problems = ProblemsView(first)
        self.changes = ChangesPane(model, first)
        self.side_view = SideView(lambda: next(iter(self.panel.maps), None))
        self.wants_side_view = preferences.flag("side_view", False)
        self.inspector = InspectorPane(model, first, self._folds)
        self._pose_refresh = Throttle(self, self.inspector.display_pose)
        self.opener = Opener(self, model, preferences)
        self.go_to = GoToBox(model, lambda: self.tab)
        self.banner = Banner(self.tabs, lambda: next(iter(self.panel.maps), self.panel))
        #: The inspector's column, at whose top a card may be put.
        self.beside = column(self.inspector, stretch=0)
        self._lay_out()
        self._connect()

    @property
    def tab(self) -> AnyTab:
        return self._order[self.tabs.currentIndex()]

    @property
    def panel(self) -> AnyPanel:
        # Its page is found by the tab: in the middle of a tab change, `currentWidget` is still the old one.
        return self._panel_of(self.tab)

    @property
    def holds_work(self) -> bool:
        """Whether it has any file, edit or recording of the user's."""
        in_tabs = any(
            not tab.is_example or tab.has_unsaved_notes or tab.undo_stack.count() or not tab.undo_stack.isClean()
            for tab in self._order
        )
        return in_tabs or self.opener.loader.busy or any(panel.holds_work for panel in self.panels.values())

    def show_tab(self, tab: AnyTab) -> None:
        finish_input()
        self.tabs.setCurrentIndex(self._order.index(tab))

    def visit(self, tab: AnyTab) -> None:
        """Show the same spot in another game."""
        probe = self.tab.snapshot.probe
        self.show_tab(tab)
        left = tab.snapshot.probe.position
        tab.select(None, probe)
        tab.reveal()
        if not any(view.sees(left) for view in self.panel.maps):
            self.banner.say(
                f"The same spot in {tab.coordinates.title}, far from what is open here. F shows that again."
            )

    def start_afresh(self, key: str) -> bool:
        """Show a game's example as it is at first, unless that would lose edits that the user wants kept."""
        tab = self.model.tabs[key]
        if not self.opener.saver.may_discard(tab):
            return False
        self.model.hand.take(Tool.INSPECT)
        tab.open_example(afresh=True)
        self.show_tab(tab)
        return True

    def unfold(self, topics: Iterable[str]) -> None:
        """Open these sections of the inspector for now, in place of any that were opened so before."""
        self._folds.lent = set(topics)
        self.refresh()

    def focus_picture(self) -> None:
        panel = self.panels.get(self.tab)
        (panel.maps[0] if panel and panel.maps else self).setFocus()

    def follow_tab(self) -> None:
        # Qt would keep room for the most demanding page, even while it is hidden.
        for tab, page in self._pages.items():
            policy = QSizePolicy.Policy.Preferred if tab is self.tab else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        self.panel.show()
        self.banner.hide()
        if not self.tabs.tabBar().hasFocus():
            self.focus_picture()
        self.go_to.setPlaceholderText(f"paste a position, such as {self.tab.game.go_to.hint}")
        self.tab_changed.emit()
        self.refresh()

    def refresh(self) -> None:
        self.inspector.display(self.tab)
        self.problems.display(self.tab)
        self.changes.display(self.tab)
        self.side_view.setVisible(self.wants_side_view and self.tab.snapshot.ground is not None)
        self.side_view.follow()
        self.refreshed.emit()

    def restyle(self) -> None:
        for panel in self.panels.values():
            panel.restyle()
        self.problems.restyle()
        self.refresh()

    def may_close(self) -> bool:
        if not finish_input():
            return False
        # A tab that was never shown has no edits, and need not read its example to say so.
        edited = (tab for tab in self._order if not tab.undo_stack.isClean())
        return all(map(self.opener.saver.may_discard, edited)) and all(p.may_close() for p in self.panels.values())

    def shut_down(self) -> None:
        for loader in self.findChildren(Loader):
            loader.shut_down()
        for panel in self.panels.values():
            panel.shut_down()

    def layout_state(self) -> dict[str, object]:
        """What to remember, by the keys of the preferences."""
        return {
            "inspector": self.saveState(),
            "problems": self._upright.saveState(),
            "problems_unfolded": self.problems.is_unfolded,
            "side_view": self.wants_side_view,
            "tab": self.tab.key,
        } | {f"sidebar/{tab.key}": panel.saveState() for tab, panel in self.panels.items()}

    def _panel_of(self, tab: AnyTab) -> AnyPanel:
        """It is made when first needed."""
        if tab not in self.panels:
            self.panels[tab] = panel = panel_class(tab.key)(tab)
            panel.restoreState(self._preferences.layout(f"sidebar/{tab.key}"))
            for view in panel.findChildren(MapView):
                view.menu_requested.connect(self.menu_requested)
            for section in panel.findChildren(Section):
                self._folds.adopt(tab.key, section)
            page = self._pages[tab].layout()
            assert page is not None
            page.addWidget(panel)
            panel.show()
        return self.panels[tab]

    def _prepare_a_panel(self) -> None:
        """One at a time, and not while a button is held, so that the window answers in between."""
        if waiting := [tab for tab in self._order if tab not in self.panels]:
            if not QGuiApplication.mouseButtons():
                self._panel_of(waiting[0])
            self._prepare_soon.start()

    def _lay_out(self) -> None:
        sizes_px = {self.tabs: 600, self.side_view: _SIDE_VIEW_PX, self.changes: _CHANGES_PX}
        pictures = splitter(Qt.Orientation.Vertical, sizes_px, stretch=0)
        self._upright = splitter(Qt.Orientation.Vertical, {pictures: 600, self.problems: 0}, stretch=0)
        self.addWidget(self._upright)
        self.addWidget(holder(self.beside))
        self.setStretchFactor(0, 1)
        self.setSizes([800, _INSPECTOR_PX])
        self.restoreState(self._preferences.layout("inspector"))
        self.problems.unfolded.connect(self._make_room_for_problems)
        self.problems.unfold(self._preferences.flag("problems_unfolded", False))
        self._upright.restoreState(self._preferences.layout("problems"))

    def _connect(self) -> None:
        self._catch_up.timeout.connect(self.refresh)
        self._prepare_soon.timeout.connect(self._prepare_a_panel)
        self.model.warmed_up.connect(self._prepare_soon.start)
        self.tabs.currentChanged.connect(self.follow_tab)
        self.tabs.tabBarClicked.connect(finish_input)
        self.model.hand.changed.connect(self.refresh)
        self.inspector.visit_wanted.connect(self.visit)
        self.problems.ground_wanted.connect(lambda: self.opener.ground.browse(self.tab))
        self.changes.menu.open_wanted.connect(self.opener.open)
        self.go_to.tab_wanted.connect(self.show_tab)
        self.go_to.answered.connect(self.banner.say)
        self.opener.saver.warned.connect(self.banner.say)
        self.opener.opened.connect(self.show_tab)
        for tab in self._order:
            tab.changed.connect(self._refresh_if_current)

    def _make_room_for_problems(self, unfolded: bool) -> None:
        height = _PROBLEMS_PX if unfolded else 0
        self._upright.setSizes([max(self._upright.height() - height, 400), height])

    def _refresh_if_current(self) -> None:
        if self.sender() is not self.tab:
            return
        if not (self.tab.is_streaming or self.tab.is_dragging):
            self.refresh()
            return
        if self.tab.is_dragging:
            self._pose_refresh.ask()
        if not self._catch_up.isActive():
            self._catch_up.start()
