"""Every command of the window, and the menus that hold them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QMenu

from viewer.model.tools import Tool
from viewer.ui.inspector.copying import fill_copy_menu
from viewer.ui.shell.help import show_about, show_keys
from viewer.ui.widgets.controls import action
from viewer.ui.widgets.theme import ThemeChoice

if TYPE_CHECKING:
    from viewer.ui.shell.window import Window

Key = QKeySequence.StandardKey

_TOOLS = {
    Tool.INSPECT: ("Click to put the probe on a place or a thing", "I", "cursor-default-outline"),
    Tool.MOVE: ("Drag, nudge or type to move the selected row in its file", "M", "cursor-move"),
    Tool.MEASURE: ("Drag, or click two ends, for distance and bearing", "R", "ruler"),
}


class Actions(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.history = QUndoGroup(self)
        for tab in window.model.tabs.values():
            self.history.addStack(tab.undo_stack)
        self._file_menu()
        self._edit_menu()
        self._view_menu()
        self.learn = self._menu("&Learn")
        window.coach.fill_menu(self.learn)
        self._help_menu()

    def show_context_menu(self, at: QPoint) -> None:
        menu = QMenu(self._window)
        fill_copy_menu(menu, self._window.tab, prefix="Copy ")
        menu.addActions(self._window.panel.edit_actions)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(at)

    def offer_panel_actions(self) -> None:
        """Only the current panel's are in the menu, so only their keys work."""
        for earlier in self._panel_actions:
            self._edit.removeAction(earlier)
        self._panel_actions: list[QAction] = list(self._window.panel.edit_actions)
        self._edit.addActions(self._panel_actions)

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        menu.setToolTipsVisible(True)
        self._window.menuBar().addMenu(menu)
        return menu

    def _file_menu(self) -> None:
        window, opener, menu = self._window, self._window.opener, self._menu("&File")
        self.open = action(self, "&Open…", "Open a game's files", opener.browse_files, Key.Open, "file-outline")
        self.open_folder = action(
            self,
            "Open &folder…",
            "Open a scene, a zone or a whole checkout",
            opener.browse_folder,
            "Ctrl+Shift+O",
            "folder-open-outline",
        )
        self.open_folder.setIconText("Folder")
        self.save = action(
            self,
            "&Save",
            "Write the edited lines, and no others",
            lambda: opener.saver.save(window.tab),
            Key.Save,
            "content-save-outline",
        )
        self.recent = QMenu("Open &recent", menu)
        self.recent.aboutToShow.connect(self._list_recent)
        self.reload = action(self, "Re&load", "Read this tab's files again", lambda: opener.reload(window.tab), "F5")
        menu.addActions([self.open, self.open_folder])
        menu.addMenu(self.recent)
        menu.addAction(self.reload)
        menu.addAction(
            action(
                self,
                "&Close files",
                "Go back to this tab's example",
                lambda: opener.open_example(window.tab),
                "Ctrl+W",
            )
        )
        menu.addSeparator()
        menu.addAction(self.save)
        menu.addAction(action(self, "&Export view as PNG…", "Save the picture", window.export_view, "Ctrl+E"))
        menu.addSeparator()
        menu.addAction(action(self, "&Quit", "Close Coordscope", window.close, "Ctrl+Q"))

    def _edit_menu(self) -> None:
        window, history = self._window, self.history
        self._edit = menu = self._menu("&Edit")
        self._panel_actions = []
        self.undo = action(self, "&Undo", "Take back the last edit", history.undo, Key.Undo, "undo")
        self.redo = action(self, "&Redo", "Make the edit again", history.redo, Key.Redo, "redo")
        for command, possible in ((self.undo, history.canUndoChanged), (self.redo, history.canRedoChanged)):
            command.setEnabled(False)
            possible.connect(command.setEnabled)
        copy = QMenu("&Copy as", menu)
        copy.aboutToShow.connect(lambda: fill_copy_menu(copy, window.tab))
        menu.addActions([self.undo, self.redo])
        menu.addSeparator()
        menu.addMenu(copy)
        menu.addAction(action(self, "&Go to", "Type or paste a position", window.focus_go_to, "Ctrl+G"))
        menu.addSeparator()
        group = QActionGroup(self)
        self.tools: dict[Tool, QAction] = {}
        for tool, (tip, keys, icon) in _TOOLS.items():
            self.tools[tool] = group.addAction(
                action(self, tool.value, tip, partial(window.model.set_tool, tool), keys, icon)
            )
            self.tools[tool].setCheckable(True)
        self._show_tool()
        window.model.tool_changed.connect(self._show_tool)
        menu.addActions(group.actions())
        menu.addSeparator()

    def _view_menu(self) -> None:
        window, menu = self._window, self._menu("&View")
        self.fit = action(self, "&Fit", "Show everything", lambda: window.panel.fit(), "F", "fit-to-screen-outline")
        self.link = action(
            self,
            "&Link tabs",
            "Keep the probe on the same spot in all the games",
            self._toggle_link,
            "Ctrl+L",
            "link-variant",
        )
        self.link.setCheckable(True)
        self.link.setChecked(window.model.linked)
        problems = window.problems
        menu.addActions(
            [
                self.fit,
                action(self, "Find the &probe", "Bring the probe into view", lambda: window.tab.reveal(), "P"),
                action(
                    self,
                    "Pro&blems",
                    "Show or hide the list",
                    lambda: problems.unfold(not problems.is_unfolded),
                    "F8",
                ),
                self.link,
            ]
        )
        menu.addSeparator()
        for number, tab in enumerate(window.model.tabs.values(), 1):
            menu.addAction(
                action(self, tab.coordinates.title, "Show this tab", partial(window.show_tab, tab), f"Ctrl+{number}")
            )
        menu.addSeparator()
        group = QActionGroup(self)
        for choice in get_args(ThemeChoice):
            entry = action(
                self,
                f"{choice.capitalize()} theme",
                "Colours of the window",
                partial(window.appearance.choose, choice),
            )
            entry.setCheckable(True)
            group.addAction(entry).setChecked(choice == window.appearance.choice)
        menu.addActions(group.actions())

    def _help_menu(self) -> None:
        window, menu = self._window, self._menu("&Help")
        menu.addAction(action(self, "&Keys and mouse", "List them all", lambda: show_keys(window), "F1"))
        menu.addAction(action(self, "&About", "The version", lambda: show_about(window)))

    def _show_tool(self) -> None:
        self.tools[self._window.model.tool].setChecked(True)

    def _toggle_link(self) -> None:
        model = self._window.model
        model.linked = self.link.isChecked()
        model.share_probe(self._window.tab)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._window.preferences.recent:
            name = str(path).replace("&", "&&")
            self.recent.addAction(action(self.recent, name, "Open it again", partial(self._window.opener.open, [path])))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)
