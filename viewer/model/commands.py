"""The one undo command."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

from viewer.files.edits import Edit


class SwapCommand(QUndoCommand):
    """Holds an edit and swaps it for its opposite, so that undo and redo are the same step."""

    def __init__(self, edit: Edit, apply: Callable[[Edit], Edit]) -> None:
        super().__init__(edit.label)
        self._edit = edit
        self._apply = apply

    def redo(self) -> None:
        self._edit = self._apply(self._edit)

    def undo(self) -> None:
        self.redo()
