"""The changes as a table, whose lines are worded only when they come into view."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from viewer.changes.comparison import Comparison
from viewer.files.errors import place_text
from viewer.rows.problems import Problem, worst_first
from viewer.ui.canvas.changes import colour_of
from viewer.ui.widgets.controls import tooltip
from viewer.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

HEADINGS = ("Change", "Row", "Before", "Now", "Problems")
_BESIDE_A_COPY = ("Difference", "Row", "The copy", "Here", "Problems")
_CHANGE, _ROW, _BEFORE, _NOW, PROBLEMS = range(len(HEADINGS))
_TOP = QModelIndex()


class ChangeList(QAbstractTableModel):
    """A line for each change that a person would count."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.comparison: Comparison | None = None

    def display(self, comparison: Comparison | None) -> None:
        is_new = (comparison and comparison.changes) is not (self.comparison and self.comparison.changes)
        if is_new:
            self.beginResetModel()
        self.comparison = comparison
        if is_new:
            self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.comparison.changes.leading) if self.comparison and not parent.isValid() else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        headings = _BESIDE_A_COPY if self.comparison and self.comparison.changes.is_with_copy else HEADINGS
        return headings[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.comparison is None or role not in (Role.DisplayRole, Role.ForegroundRole, Role.ToolTipRole):
            return None
        comparison, theme = self.comparison, current_theme()
        change = int(comparison.changes.leading[index.row()])
        text, brought, cured = comparison.text(change), comparison.brought.get(change), comparison.cured.get(change)
        if role == Role.ToolTipRole:
            return tooltip(f"{place_text(text.file.name, text.line)}: {text}")
        if role == Role.ForegroundRole:
            of_problems = theme.severity(worst_first(brought)[0].severity) if brought else theme.good
            colours = {_CHANGE: colour_of(text.kind, theme), _BEFORE: theme.dim, PROBLEMS: of_problems}
            return QColor(colours.get(index.column(), theme.text))
        problems = ", ".join([*_codes("brings", brought), *_codes("cures", cured)])
        return " ".join((text.brief, text.label, text.before, text.now, problems)[index.column()].splitlines())


def _codes(verb: str, problems: Sequence[Problem] | None) -> list[str]:
    codes = dict.fromkeys(problem.code for problem in worst_first(problems or ()))
    return [f"{verb} {', '.join(codes)}"] if codes else []
