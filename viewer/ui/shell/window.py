"""The main window: puts the parts together, and keeps them on the current tab."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QTabWidget, QWidget

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.model.tools import Tool
from viewer.ui.canvas.map_view import MapView
from viewer.ui.files.opening import Opener
from viewer.ui.inspector.inspector import Inspector
from viewer.ui.learn.coach import Coach
from viewer.ui.panels.base import AnyPanel
from viewer.ui.panels.registry import make_panel
from viewer.ui.problems.view import ProblemsView
from viewer.ui.shell.actions import Actions
from viewer.ui.shell.go_to_box import GoToBox
from viewer.ui.shell.status import Status
from viewer.ui.shell.tabbing import move_focus
from viewer.ui.shell.toolbar import ToolBar
from viewer.ui.widgets.controls import Section, column, described, holder, splitter, tool_button
from viewer.ui.widgets.dialogs import tell
from viewer.ui.widgets.folds import Folds
from viewer.ui.widgets.icons import paint_icons
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.theme import Appearance
from viewer.ui.widgets.unfinished import finish_input

_FIRST_SIZE = QSize(1440, 900)
_TITLE_BAR = QSize(8, 40)
_PROBLEMS_PX = 170
_INSPECTOR_PX = 396
# Laying out the inspector costs more than a picture does, and numbers cannot be read any faster.
_STREAMED_REFRESH_MS = 200


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, main: "Window | None" = None) -> None:
        """Given the `main` window, this one is for a lesson or a drill beside it, and remembers nothing."""
        super().__init__(main)
        self.is_for_practice = main is not None
        self.preferences = preferences
        self.appearance: Appearance = main.appearance if main else Appearance(self, preferences.theme)
        self.model = Model(self)
        self.model.linked = preferences.flag("linked", False)
        self._order = list(self.model.tabs.values())
        self._panels: dict[AnyTab, AnyPanel] = {}
        self.folds = Folds(preferences)
        self._catch_up = QTimer(self, singleShot=True, interval=_STREAMED_REFRESH_MS)
        self._catch_up.timeout.connect(self._refresh)
        first = self.model.tabs.get(preferences.text("tab"), self._order[0])

        self.tabs = QTabWidget(documentMode=True)
        described(self.tabs.tabBar(), "Games", "One tab a game; Ctrl and its number shows it")
        self.tabs.tabBar().setDrawBase(False)
        for tab in self._order:
            self.tabs.addTab(holder(column()), tab.coordinates.title)
        self.tabs.setCurrentIndex(self._order.index(first))
        self.problems = ProblemsView(first)
        self.inspector = Inspector(first, self.folds)
        self.opener = Opener(self, self.model, preferences)
        self.status = Status(self.opener.loader.cancel)
        self.go_to = GoToBox(self.tabs, lambda: self.tab)
        self.coach = Coach(self)
        self.commands = Actions(self)
        self._lay_out()
        self._connect()
        self._tab_changed()
        if not preferences.flag("welcomed", False):
            preferences.set("welcomed", True)
            self.coach.welcome()

    @property
    def tab(self) -> AnyTab:
        return self._order[self.tabs.currentIndex()]

    @property
    def panel(self) -> AnyPanel:
        """The current tab's panel, made when first needed."""
        # By index alone: in the middle of a tab change, `currentWidget` is still the old page.
        index = self.tabs.currentIndex()
        tab, page = self._order[index], self.tabs.widget(index)
        if tab not in self._panels:
            self._panels[tab] = panel = make_panel(tab)
            panel.restoreState(self.preferences.layout(f"sidebar/{tab.key}"))
            for view in panel.findChildren(MapView):
                view.menu_requested.connect(self.commands.show_context_menu)
            for section in panel.findChildren(Section):
                self.folds.adopt(tab.key, section)
            layout = page.layout() if page else None
            assert layout is not None
            layout.addWidget(panel)
            panel.show()
        return self._panels[tab]

    @property
    def holds_work(self) -> bool:
        """Whether it has any file, edit or recording of the user's."""
        in_tabs = any(not tab.is_example or tab.undo_stack.count() for tab in self._order)
        return in_tabs or self.opener.loader.busy or any(panel.holds_work for panel in self._panels.values())

    def practice_window(self) -> "Window":
        window = Window(self.preferences, self)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.setGeometry(self.geometry().adjusted(24, 24, 0, 0))
        window.show()
        return window

    def start_afresh(self, key: str) -> bool:
        """Show a game's example as it is at first, unless that would lose edits that the user wants kept."""
        tab = self.model.tabs[key]
        if not self.opener.saver.may_discard(tab):
            return False
        self.model.set_tool(Tool.INSPECT)
        tab.start_afresh()
        self.show_tab(tab)
        return True

    def show_tab(self, tab: AnyTab) -> None:
        finish_input()
        self.tabs.setCurrentIndex(self._order.index(tab))

    def visit(self, tab: AnyTab) -> None:
        """Show the same spot in another game."""
        source = self.tab
        self.show_tab(tab)
        self.model.carry_probe(source, tab)

    def unfold(self, topics: Iterable[str]) -> None:
        """Open these sections of the inspector for now, in place of any that were opened so before."""
        self.folds.lent = set(topics)
        self._refresh()

    def focus_go_to(self) -> None:
        self.go_to.setFocus()
        self.go_to.selectAll()

    def export_view(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Export view", f"{self.tab.key}.png", "PNG picture (*.png)")
        if name:
            try:
                save_picture(self.panel.picture, Path(name))
            except InputError as error:
                tell(self, "Not exported", str(error))
            else:
                self.status.say(f"Exported {name}")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt also calls this when the control with the focus goes away. The keys then belong to the picture."""
        focused = self.focusWidget()
        if focused is not None and not (focused.isVisible() and focused.isEnabled()):
            return self.focus_picture()
        return move_focus(self, forwards=forwards)

    def focus_picture(self) -> bool:
        panel = self._panels.get(self.tab)
        (panel.maps[0] if panel and panel.maps else self).setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.focus_picture()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Opening may ask a question, and the program that was dragged from waits until this returns.
        QTimer.singleShot(0, self, lambda: self.opener.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_input()
        may_close = all(self.opener.saver.may_discard(tab) for tab in self._order)
        may_close = may_close and all(panel.may_close() for panel in self._panels.values())
        if not (may_close and all(window.close() for window in self.findChildren(Window))):
            event.ignore()
            return
        self.opener.loader.shut_down()
        for panel in self._panels.values():
            panel.shut_down()
        if not self.is_for_practice:
            self._remember()

    def _lay_out(self) -> None:
        self._upright = splitter(Qt.Orientation.Vertical, {self.tabs: 600, self.problems: 0}, stretch=0)
        beside = holder(column(self.coach, self.inspector, stretch=1))
        self._across = splitter(Qt.Orientation.Horizontal, {self._upright: 800, beside: _INSPECTOR_PX}, stretch=0)
        self.tabs.setCornerWidget(tool_button(self.commands.link, with_text=True))
        self.setCentralWidget(self._across)
        self.addToolBar(ToolBar(self.commands, self.model, self.go_to))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _TITLE_BAR))
        self.restoreGeometry(self.preferences.layout("geometry"))
        self._across.restoreState(self.preferences.layout("inspector"))
        self.problems.unfolded.connect(self._make_room_for_problems)
        self.problems.unfold(self.preferences.flag("problems_unfolded", False))
        self._upright.restoreState(self.preferences.layout("problems"))

    def _remember(self) -> None:
        state = {
            "geometry": self.saveGeometry(),
            "inspector": self._across.saveState(),
            "problems": self._upright.saveState(),
            "problems_unfolded": self.problems.is_unfolded,
            "tab": self.tab.key,
            "linked": self.model.linked,
            "theme": self.appearance.choice,
        } | {f"sidebar/{tab.key}": panel.saveState() for tab, panel in self._panels.items()}
        for key, value in state.items():
            self.preferences.set(key, value)
        self.preferences.write()

    def _connect(self) -> None:
        self.tabs.currentChanged.connect(self._tab_changed)
        self.model.tool_changed.connect(self._refresh)
        self.appearance.changed.connect(self._restyle)
        self.inspector.visit_wanted.connect(self.visit)
        self.tabs.tabBarClicked.connect(finish_input)
        self.go_to.tab_wanted.connect(self.show_tab)
        self.opener.opened.connect(self.show_tab)
        self.opener.failed.connect(partial(tell, self, "Not opened"))
        self.opener.loader.progressed.connect(self.status.show_progress)
        self.commands.history.cleanChanged.connect(self._show_title)
        for tab in self._order:
            tab.changed.connect(self._refresh_if_current)
            tab.cursor_moved.connect(self._show_cursor)
            tab.said.connect(self.status.say)

    def _make_room_for_problems(self, unfolded: bool) -> None:
        height = _PROBLEMS_PX if unfolded else 0
        self._upright.setSizes([max(self._upright.height() - height, 400), height])

    def _tab_changed(self) -> None:
        self.commands.history.setActiveStack(self.tab.undo_stack)
        self.commands.offer_panel_actions()
        self.go_to.setPlaceholderText(f"paste a position, such as {self.tab.game.go_to_hint}")
        if not self.tabs.tabBar().hasFocus():
            self.focus_picture()
        self._show_cursor()
        self._refresh()

    def _refresh_if_current(self) -> None:
        if self.sender() is not self.tab:
            return
        if not self.tab.is_streaming:
            self._refresh()
        elif not self._catch_up.isActive():
            self._catch_up.start()

    def _refresh(self) -> None:
        self.inspector.display(self.tab)
        self.problems.display(self.tab)
        self._show_title()

    def _show_cursor(self) -> None:
        self.status.show_cursor(self.tab, self.panel.mouse_hint)

    def _show_title(self) -> None:
        tab, edited = self.tab, not self.tab.undo_stack.isClean()
        title = tab.snapshot.document.title + (" (example)" if tab.is_example else "")
        title = f"Practice: {title}" if self.is_for_practice else title
        self.setWindowTitle(f"{'* ' if edited else ''}{title} - Coordscope")
        # A number that is half typed is an edit too.
        self.commands.save.setEnabled(edited or tab.moves_selection)
        self.commands.reload.setEnabled(bool(tab.open_paths))

    def _restyle(self) -> None:
        paint_icons(self)
        for panel in self._panels.values():
            panel.restyle()
        self.problems.restyle()
        self._refresh()


def save_picture(widget: QWidget, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    widget.grab().save(buffer, "PNG")
    write_safely(path, bytes(buffer.data().data()))
