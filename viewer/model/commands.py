"""The one undo command."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

from viewer.files.edits import Edit


class SwapCommand(QUndoCommand):
    """Holds an edit and swaps it for its opposite, so that undo and redo are the same step.

    Commands of one `gesture` rewrite the same lines, so the first one's opposite undoes them all.
    """

    def __init__(self, edit: Edit, apply: Callable[[Edit], Edit], gesture: object | None) -> None:
        super().__init__(edit.label)
        self._edit = edit
        self._apply = apply
        self._gesture = gesture

    def redo(self) -> None:
        self._edit = self._apply(self._edit)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, SwapCommand) and other._gesture is self._gesture and other._spans == self._spans

    @property
    def _spans(self) -> list[tuple[object, ...]]:
        return [(splice.file, splice.line, splice.count) for splice in self._edit.splices]
