"""What can be done to the selected row, besides moving it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.games.swg import editing
from viewer.games.swg.scene import Scene
from viewer.games.swg.settings import Settings, SwgSnapshot
from viewer.model.tab import Tab
from viewer.ui.widgets.controls import action
from viewer.ui.widgets.dialogs import choose, tell


class RowActions:
    def __init__(self, panel: QWidget, tab: Tab[Scene, Settings]) -> None:
        self._panel = panel
        self._tab = tab
        self.duplicate = action(
            panel,
            "&Duplicate",
            "Copy the row and its contents",
            lambda: self._make(editing.duplicate),
            "Ctrl+D",
            "content-duplicate",
        )
        self.delete = action(
            panel,
            "De&lete",
            "Remove the row and its contents",
            lambda: self._make(editing.delete),
            "Del",
            "trash-can-outline",
        )
        self.into_cell = action(
            panel,
            "Move into a cell…",
            "Put it in a room, keeping its world pose",
            lambda: self._make(self._into_chosen_cell),
            icon="location-enter",
        )
        self.outdoors = action(
            panel,
            "Move outdoors",
            "Take it out of its room, keeping its world pose",
            lambda: self._make(editing.move_outdoors),
            icon="location-exit",
        )
        self.all = [self.duplicate, self.delete, self.into_cell, self.outdoors]
        for command in self.all:
            # Deleting selects the container, so a held key would take the room and then the building.
            command.setAutoRepeat(False)

    def display(self, snapshot: SwgSnapshot) -> None:
        scene, row = snapshot.document, snapshot.selection
        editable = row is not None and editing.is_editable(scene, row)
        free = row is not None and editable and scene.placements.is_placed(row) and not scene.assembly.is_cell[row]
        self.delete.setEnabled(editable)
        self.duplicate.setEnabled(free)
        self.into_cell.setEnabled(free)
        self.outdoors.setEnabled(free and row is not None and bool(scene.placements.depth[row]))

    def _make(self, edit_of: Callable[[Scene, int], Edit | None]) -> None:
        snapshot = self._tab.snapshot
        try:
            if snapshot.selection is not None and (edit := edit_of(snapshot.document, snapshot.selection)):
                self._tab.edit(edit)
                self._tab.said.emit(f"{edit.label}: done")
        except InputError as error:
            tell(self._panel, "Not done", f"Not done: {error}.")

    def _into_chosen_cell(self, scene: Scene, row: int) -> Edit | None:
        if not (cells := editing.cells_near(scene, row)):
            raise InputError("no building with cells is open within 500 m of it")
        names = [
            f"{scene.name_of(scene.outermost(cell))}: {scene.name_of(cell)} ({scene.place_of(cell)})" for cell in cells
        ]
        question = "The files hold no walls, so choose the room. The nearest buildings come first."
        index = choose(self._panel, "Move into a cell", question, names)
        # A reload while the question was open would make these rows another document's.
        return (
            None
            if index is None or scene is not self._tab.snapshot.document
            else editing.move_into(scene, row, cells[index])
        )
