"""The main window: puts the desk, the menus and the bars together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from viewer.games.game import AnyGame
from viewer.model.model import Model
from viewer.model.tools import Tool
from viewer.ui.desk.desk import Desk
from viewer.ui.files.recovering import Recovery
from viewer.ui.learn.coach import Coach
from viewer.ui.sharing.figures import Figures
from viewer.ui.sharing.scenes import Scenes
from viewer.ui.shell.actions import Actions
from viewer.ui.shell.presenting import Presenter
from viewer.ui.shell.status import Status
from viewer.ui.shell.tabbing import move_focus
from viewer.ui.shell.toolbar import ToolBar
from viewer.ui.widgets.controls import tool_button
from viewer.ui.widgets.dialogs import tell
from viewer.ui.widgets.icons import paint_icons
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.theme import Appearance

_MOVE_HINT = "Drag a row to move it · drag its arrow to turn it · arrows nudge · Esc takes a drag back"
_FIRST_SIZE = QSize(1440, 900)
_TITLE_BAR = QSize(8, 40)
_DEEPEST_LAYOUT = 10


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, games: Sequence[AnyGame] = (), main: "Window | None" = None) -> None:
        """The main window or, given `main`, one for a lesson or a drill beside it, which remembers no layout."""
        super().__init__(main)
        self.is_for_practice = main is not None
        self.preferences = preferences
        self.appearance: Appearance = (
            main.appearance if main else Appearance(self, preferences.theme, preferences.text_px)
        )
        self.model = Model(games, self)
        self.model.linked = preferences.flag("linked", False)
        self.desk = Desk(self.model, preferences)
        self.status = Status(self.desk.opener.loader.cancel)
        self.scenes, self.figures = Scenes(self.desk, preferences), Figures(self.desk)
        self.coach = Coach(self.desk, self.scenes, self._coach_for_practice)
        self.commands = Actions(self, self.desk, self.coach, self.appearance, preferences)
        self.presenter = Presenter(self, self.desk, self.coach, self.appearance, preferences)
        self.recovery = Recovery(self, self.model, self.desk.opener, preferences.folder / "unsaved")
        self._fill_menus()
        self._lay_out()
        self._connect()
        self.desk.follow_tab()
        if not preferences.flag("welcomed", False):
            preferences.set("welcomed", True)
            self.coach.welcome()

    def event(self, event: QEvent) -> bool:
        """Painting starts here, so it keeps the interpreter. Else each of its calls into Python waits for a worker."""
        if event.type() == QEvent.Type.UpdateRequest:
            # A change of size climbs one layout at a time, and Qt would paint each squeezed state on the way.
            for _ in range(_DEEPEST_LAYOUT):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Move the focus. Qt also asks when the focused control goes away, and then it goes to the picture."""
        focused = self.focusWidget()
        if focused is None or (focused.isVisible() and focused.isEnabled()):
            return move_focus(self, forwards=forwards)
        self.desk.focus_picture()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.desk.focus_picture()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Opening may ask a question, and the program that was dragged from waits until this returns.
        QTimer.singleShot(0, self, lambda: self.desk.opener.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        may_close = self.desk.may_close() and all(map(self.scenes.may_discard_notes, self.model.tabs.values()))
        if not (may_close and all(window.close() for window in self.findChildren(Window))):
            event.ignore()
            return
        self.presenter.end()
        self.desk.shut_down()
        self.recovery.shut_down()
        if not self.is_for_practice:
            own = {"geometry": self.saveGeometry(), "linked": self.model.linked, "theme": self.appearance.choice}
            for key, value in (self.desk.layout_state() | self.presenter.layout_state() | own).items():
                self.preferences.set(key, value)
            self.preferences.write()

    def _fill_menus(self) -> None:
        commands, scenes, figures = self.commands, self.scenes, self.figures
        commands.file.insertSeparator(commands.before_quit)
        commands.file.insertActions(commands.before_quit, [scenes.save, figures.export, figures.copy])
        commands.spot_commands += [scenes.pin, scenes.unpin_all]
        commands.edit.addSeparator()
        commands.edit.addActions([scenes.pin, scenes.unpin_all])
        commands.edit.addSeparator()
        self.presenter.fill_menu(commands.view)

    def _lay_out(self) -> None:
        self.desk.beside.insertWidget(0, self.coach)
        self.desk.tabs.setCornerWidget(tool_button(self.commands.link, with_text=True))
        self.setCentralWidget(self.desk)
        self.addToolBar(ToolBar(self.commands, self.desk))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _TITLE_BAR))
        self.restoreGeometry(self.preferences.layout("geometry"))

    def _connect(self) -> None:
        desk = self.desk
        self.appearance.changed.connect(self._restyle)
        self.coach.finished.connect(self._end_practice)
        self.model.hand.changed.connect(self._show_cursor)
        desk.refreshed.connect(self._show_title)
        desk.tab_changed.connect(self._show_cursor)
        desk.tab_changed.connect(partial(self.status.say, ""))
        desk.opener.failed.connect(partial(tell, self, "Not opened"))
        desk.opener.loader.progressed.connect(self.status.show_progress)
        for tab in self.model.tabs.values():
            tab.cursor_moved.connect(self._show_cursor)
            tab.said.connect(self.status.say)

    def _coach_for_practice(self) -> Coach:
        window = Window(self.preferences, self.model.games, self)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.setGeometry(self.geometry().adjusted(24, 24, 0, 0))
        window.show()
        return window.coach

    def _end_practice(self) -> None:
        if self.is_for_practice and not self.desk.holds_work:
            self.close()

    def _show_cursor(self) -> None:
        tab = self.desk.tab
        moves = tab.hand.tool is Tool.MOVE and tab.snapshot.document.writer is not None
        self.status.show_cursor(tab, _MOVE_HINT if moves else self.desk.panel.mouse_hint)

    def _show_title(self) -> None:
        tab = self.desk.tab
        title = tab.snapshot.document.title + (" (example)" if tab.is_example else "")
        title = f"Practice: {title}" if self.is_for_practice else title
        self.setWindowTitle(f"{'* ' if tab.unsaved else ''}{title} - Coordscope")

    def _restyle(self) -> None:
        paint_icons(self)
        self.desk.restyle()
