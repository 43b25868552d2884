"""The row of tools under the menus."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton

from viewer.model.tools import Tool
from viewer.ui.desk.desk import Desk
from viewer.ui.shell.actions import Actions
from viewer.ui.widgets.controls import Choice, label, menu_button


class ToolBar(QToolBar):
    def __init__(self, actions: Actions, desk: Desk) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._desk, self._hand = desk, desk.model.hand
        self.addActions([actions.open, actions.open_folder, actions.save])
        self.addSeparator()
        self.addActions([actions.undo, actions.redo])
        self.addSeparator()
        self.addActions([actions.fit, actions.side_view])
        self.addSeparator()
        self.addActions(list(actions.tools.values()))
        self._snaps = [self.addWidget(choice) for choice in self._snap_choices()]
        self.addSeparator()
        self.addWidget(label("Go to ", wrap=False))
        self.addWidget(desk.go_to)
        for action in self.actions():
            if isinstance(button := self.widgetForAction(action), QToolButton):
                button.setAccessibleName(action.iconText())
                if action in (actions.undo, actions.redo):
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        tip = "Lessons, drills, and help with a conversion that went wrong"
        self.addWidget(menu_button("school-outline", "Learn", tip, actions.learn))
        desk.refreshed.connect(self._show_snaps)
        self._show_snaps()

    def _snap_choices(self) -> list[Choice[float]]:
        steps = {"No snap": 0.0} | {f"Snap {step:g}": step for step in (0.01, 0.1, 0.5, 1, 5, 10)}
        angles = {"Any angle": 0.0} | {f"Snap {angle:g}°": angle for angle in (1, 5, 15, 45, 90)}
        choices = [
            Choice("Snap position", "Round dragged positions, in the row's own frame", steps, self._snap_step),
            Choice("Snap angle", "Round dragged headings, in the row's own frame", angles, self._snap_angle),
        ]
        for choice in choices:
            choice.setMinimumContentsLength(7)
        return choices

    def _snap_step(self, step: float) -> None:
        self._hand.snap = replace(self._hand.snap, step=step)

    def _snap_angle(self, angle_deg: float) -> None:
        self._hand.snap = replace(self._hand.snap, angle_deg=angle_deg)

    def _show_snaps(self) -> None:
        for snap in self._snaps:
            snap.setVisible(self._hand.tool is Tool.MOVE and self._desk.tab.snapshot.document.writer is not None)
