"""Every command of the window, and the menus that hold them."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from viewer.model.tools import Tool
from viewer.ui.desk.desk import Desk
from viewer.ui.inspector.copying import fill_copy_menu
from viewer.ui.learn.coach import Coach
from viewer.ui.shell.help import show_about, show_keys
from viewer.ui.shell.row_commands import RowCommands
from viewer.ui.widgets.controls import entry
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.theme import Appearance, ThemeChoice

Key = QKeySequence.StandardKey

_TOOLS = {
    Tool.INSPECT: ("Click to put the probe on a place or a thing", "I", "cursor-default-outline"),
    Tool.MOVE: ("Drag, nudge or type to move the selected row in its file", "M", "cursor-move"),
    Tool.MEASURE: ("Drag, or click two ends, for distance and bearing", "R", "ruler"),
}


class Actions(QObject):
    def __init__(
        self, window: QMainWindow, desk: Desk, coach: Coach, appearance: Appearance, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._appearance, self._preferences = window, desk, appearance, preferences
        self.history = QUndoGroup(self)
        for tab in desk.model.tabs.values():
            self.history.addStack(tab.undo_stack)
        self._panel_actions: list[QAction] = []
        #: Further commands for a right click, which act where the probe is.
        self.spot_commands: list[QAction] = []
        self._file_menu()
        self._edit_menu()
        self._view_menu()
        self.learn = self._menu("&Learn")
        coach.fill_menu(self.learn)
        self._help_menu()
        desk.menu_requested.connect(self._show_context_menu)
        desk.tab_changed.connect(self._follow_tab)
        desk.refreshed.connect(self._enable)

    def _show_context_menu(self, at: QPoint) -> None:
        menu = QMenu(self._window)
        fill_copy_menu(menu, self._desk.tab, prefix="Copy ")
        commands = (*self.rows.all, *self._desk.panel.edit_actions, *self.spot_commands)
        menu.addActions([command for command in commands if command.isEnabled()])
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(at)

    def _follow_tab(self) -> None:
        """Put only the current panel's commands in the menu, so that only their keys work."""
        self.history.setActiveStack(self._desk.tab.undo_stack)
        for earlier in self._panel_actions:
            self.edit.removeAction(earlier)
        self._panel_actions = list(self._desk.panel.edit_actions)
        self.edit.addActions(self._panel_actions)

    def _enable(self) -> None:
        tab = self._desk.tab
        for command in (self.save, self.save_copy):
            # With the Move tool on a row, a number may be half typed, and that is an edit too.
            command.setEnabled(bool(tab.unsaved) or tab.moves_selection)
        self.reload.setEnabled(bool(tab.open_paths))
        self.search.setEnabled(bool(self._desk.panel.outlines))
        self.side_view.setChecked(self._desk.wants_side_view)
        self.side_view.setEnabled(tab.snapshot.ground is not None)
        self.choose_ground.setVisible(tab.game.ground is not None)
        self.choose_ground.setEnabled(bool(tab.open_paths))

    def _step(self, *, back: bool) -> None:
        """Undo or redo, and show where."""
        tab, panel = self._desk.tab, self._desk.panel
        if (edit := tab.next_step(back=back)) is None:
            return

        def step() -> None:
            (tab.undo_stack.undo if back else tab.undo_stack.redo)()
            panel.bring_selection_into_view()
            tab.said.emit(f"{edit.label}: {'undone' if back else 'done again'}")

        tab.when_ready(edit, step, panel.refuse)

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        menu.setToolTipsVisible(True)
        self._window.menuBar().addMenu(menu)
        return menu

    def _file_menu(self) -> None:
        desk, opener = self._desk, self._desk.opener
        self.file = menu = self._menu("&File")
        add = partial(entry, menu)
        self.open = add("&Open…", "Open a game's files", opener.browse_files, Key.Open, "file-outline")
        tip = "Open a scene, a zone or a whole checkout"
        self.open_folder = add("Open &folder…", tip, opener.browse_folder, "Ctrl+Shift+O", "folder-open-outline")
        self.open_folder.setIconText("Folder")
        self.recent = QMenu("Open &recent", menu)
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addMenu(self.recent)
        tip = "Choose the folder of terrain, floors or navmeshes"
        self.choose_ground = add("Find the &ground…", tip, lambda: opener.ground.browse(desk.tab))
        self.reload = add("Re&load", "Read this tab's files again", lambda: opener.reload(desk.tab), "F5")
        menu.addMenu(desk.changes.menu)
        add("&Close files", "Go back to this tab's example", lambda: opener.open_example(desk.tab), "Ctrl+W")
        menu.addSeparator()
        tip = "Write the edited lines, and no others"
        self.save = add("&Save", tip, lambda: opener.saver.save(desk.tab), Key.Save, "content-save-outline")
        tip = "Write the edited files into another folder"
        self.save_copy = add("Save a cop&y…", tip, lambda: opener.saver.save_copy(desk.tab), "Ctrl+Shift+S")
        self.before_quit = menu.addSeparator()
        add("&Quit", "Close Coordscope", self._window.close, "Ctrl+Q")

    def _edit_menu(self) -> None:
        desk, history = self._desk, self.history
        self.edit = menu = self._menu("&Edit")
        add = partial(entry, menu)
        self.undo = add("&Undo", "Take back the last edit", partial(self._step, back=True), Key.Undo, "undo")
        self.redo = add("&Redo", "Make the edit again", partial(self._step, back=False), Key.Redo, "redo")
        for command, possible in ((self.undo, history.canUndoChanged), (self.redo, history.canRedoChanged)):
            command.setEnabled(False)
            possible.connect(command.setEnabled)
        menu.addSeparator()
        copy = QMenu("Copy a&s", menu)
        copy.aboutToShow.connect(lambda: fill_copy_menu(copy, desk.tab))
        menu.addMenu(copy)
        add("&Go to", "Type or paste a position", desk.go_to.take_keys, "Ctrl+G")
        self.search = add("&Find", "Search the rows", lambda: desk.panel.outlines[0].take_keys(), Key.Find)
        menu.addSeparator()
        group = QActionGroup(self)
        self.tools: dict[Tool, QAction] = {}
        for tool, (tip, keys, icon) in _TOOLS.items():
            self.tools[tool] = group.addAction(add(tool.value, tip, partial(desk.model.hand.take, tool), keys, icon))
            self.tools[tool].setCheckable(True)
        self._show_tool()
        desk.model.hand.changed.connect(self._show_tool)
        menu.addSeparator()
        self.rows = RowCommands(desk, menu)

    def _view_menu(self) -> None:
        desk, problems = self._desk, self._desk.problems
        self.view = menu = self._menu("&View")
        add = partial(entry, menu)
        self.fit = add("&Fit", "Show everything", lambda: desk.panel.fit(), "F", "fit-to-screen-outline")
        add("Find the &probe", "Bring the probe into view", lambda: desk.tab.reveal(), "P")
        add("Pro&blems", "Show or hide the list", lambda: problems.unfold(not problems.is_unfolded), "F8")
        tip = "Cut through the ground, along the tape or through the probe"
        self.side_view = add("&Side view", tip, self._toggle_side_view, "V", "image-filter-hdr")
        self.side_view.setCheckable(True)
        tip = "Keep the probe on the same spot in all the games"
        self.link = add("&Link tabs", tip, self._toggle_link, "Ctrl+L", "link-variant")
        self.link.setCheckable(True)
        self.link.setChecked(desk.model.linked)
        menu.addSeparator()
        for number, tab in enumerate(desk.model.tabs.values(), 1):
            add(tab.coordinates.title, "Show this tab", partial(desk.show_tab, tab), f"Ctrl+{number}")
        menu.addSeparator()
        group = QActionGroup(self)
        for choice in get_args(ThemeChoice):
            theme = add(
                f"{choice.capitalize()} theme", "Colours of the window", partial(self._appearance.choose, choice)
            )
            theme.setCheckable(True)
            group.addAction(theme).setChecked(choice == self._appearance.choice)

    def _help_menu(self) -> None:
        window, menu = self._window, self._menu("&Help")
        entry(menu, "&Keys and mouse", "List them all", lambda: show_keys(window, self._desk.model.games), "F1")
        entry(menu, "&About", "The version", lambda: show_about(window))

    def _show_tool(self) -> None:
        self.tools[self._desk.model.hand.tool].setChecked(True)

    def _toggle_side_view(self) -> None:
        self._desk.wants_side_view = self.side_view.isChecked()
        self._desk.refresh()

    def _toggle_link(self) -> None:
        model = self._desk.model
        model.linked = self.link.isChecked()
        model.share_probe(self._desk.tab)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._preferences.recent:
            name = str(path).replace("&", "&&")
            entry(self.recent, name, "Open it again", partial(self._desk.opener.open, [path]))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)
