"""Problems as a tree: a line for each cause, with its cases under it, and all the notes folded into one."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from viewer.files.errors import place_text
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem, Severity, by_cause
from viewer.ui.widgets.controls import described, tooltip
from viewer.ui.widgets.theme import current_theme

_MESSAGE_COLUMN = 2


class Line(QTreeWidgetItem):
    """One problem, or a heading whose lines are made when it is first unfolded."""

    def __init__(self, texts: Sequence[str], problems: Sequence[Problem], *, is_heading: bool) -> None:
        super().__init__(list(texts))
        self.problems = problems
        self.is_heading = is_heading
        self.key = (problems[0].severity, texts[0], problems[0].cause if texts[_MESSAGE_COLUMN] else "")
        self.setForeground(0, QColor(current_theme().severity(problems[0].severity)))
        self.setToolTip(_MESSAGE_COLUMN, tooltip(texts[_MESSAGE_COLUMN]))
        if is_heading:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class ProblemTree(QTreeWidget):
    chosen = Signal(object)  # The problem.

    def __init__(self) -> None:
        super().__init__(columnCount=3)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        described(self, "List of problems", "Click a problem to go to it")
        self.setMinimumHeight(48)
        self.header().setResizeContentsPrecision(50)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(_MESSAGE_COLUMN, QHeaderView.ResizeMode.Stretch)
        self._notes: Line | None = None
        self.itemExpanded.connect(self._fill)
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)

    def lines(self, parent: QTreeWidgetItem | None = None) -> Iterator[Line]:
        """Those that are on show, from the top."""
        parent = parent or self.invisibleRootItem()
        for line in map(parent.child, range(parent.childCount())):
            assert isinstance(line, Line)
            yield line
            if line.isExpanded():
                yield from self.lines(line)

    def display(self, problems: Sequence[Problem]) -> None:
        unfolded = {line.key for line in self.lines() if line.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.blockSignals(False)
        notes = [problem for problem in problems if problem.severity is Severity.NOTE]
        self.addTopLevelItems(_causes([problem for problem in problems if problem.severity is not Severity.NOTE]))
        self._notes = Line((f"● {counted(len(notes), 'note')}", "", ""), notes, is_heading=True) if notes else None
        if self._notes is not None:
            self.addTopLevelItem(self._notes)
        for line in self.lines():
            line.setExpanded(line.is_heading and line.key in unfolded)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _fill(self, line: Line) -> None:
        if not line.childCount():
            line.addChildren(_causes(line.problems) if line is self._notes else [*map(_case, line.problems)])

    def _choose(self) -> None:
        """A heading stands for its first case."""
        for line in self.selectedItems():
            if isinstance(line, Line) and line is not self._notes:
                self.chosen.emit(line.problems[0])


def _causes(problems: Sequence[Problem]) -> list[QTreeWidgetItem]:
    return [_heading(group) if group[1:] else _case(group[0], alone=True) for group in by_cause(problems)]


def _heading(group: Sequence[Problem]) -> Line:
    first = group[0]
    return Line((_title(first), f"{len(group):,} times", first.cause or first.message), group, is_heading=True)


def _case(problem: Problem, *, alone: bool = False) -> Line:
    texts = (_title(problem) if alone else "", place_text(problem.file.name, problem.line), problem.message)
    return Line(texts, [problem], is_heading=False)


def _title(problem: Problem) -> str:
    return f"● {problem.severity}  {problem.code}"
