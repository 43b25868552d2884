"""The field that takes a pasted position."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from viewer.files.errors import InputError
from viewer.games.go_to import understand
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.dialogs import choose


class GoToBox(QLineEdit):
    tab_wanted = Signal(object)
    answered = Signal(str)  # How it read the text, or why it could not.

    def __init__(self, model: Model, current_tab: Callable[[], AnyTab]) -> None:
        super().__init__(clearButtonEnabled=True)
        described(self, "Go to", "Paste numbers, a table row, a chat command or a line of script, then press Enter")
        self._model = model
        self._current_tab = current_tab
        self.textEdited.connect(lambda: self.answered.emit(""))
        self.returnPressed.connect(self._submit)

    def take_keys(self) -> None:
        self.setFocus()
        self.selectAll()

    def go(self, text: str, *, ask: bool = True) -> str:
        """Returns how the text was read. Without `ask`, the first of several readings is taken."""
        snapshot, readings = understand(text, self._model.destinations(self._current_tab()))
        index: int | None = 0
        if ask and len(readings) > 1:
            question = "That could mean more than one place. Read it as:"
            index = choose(self, "Go to", question, [reading.explanation for reading in readings])
        if index is None:
            return ""
        tab = self._model.tabs[snapshot.coordinates.key]
        self.tab_wanted.emit(tab)
        tab.go_to(readings[index])
        return f"Read as {readings[index].explanation}"

    def _submit(self) -> None:
        self.setModified(False)
        try:
            self.answered.emit(self.go(self.text()))
        except InputError as error:
            self.answered.emit(f"Not understood: {error}")
