"""The one undo command."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

from viewer.files.edits import Edit


class SwapCommand(QUndoCommand):
    """Holds the opposite of an edit that was made. Undo and redo are one step: apply it, and keep its opposite."""

    def __init__(self, opposite: Edit, apply: Callable[[Edit], Edit]) -> None:
        super().__init__(opposite.label)
        self.edit = opposite
        self._apply = apply
        self._is_made = True

    def redo(self) -> None:
        # The stack calls this on being given the command, too.
        if not self._is_made:
            self.edit, self._is_made = self._apply(self.edit), True

    def undo(self) -> None:
        self.edit, self._is_made = self._apply(self.edit), False
