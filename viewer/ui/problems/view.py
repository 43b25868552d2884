"""The current tab's problems, under the picture."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from viewer.files.errors import InputError
from viewer.geometry.numbers import counted
from viewer.model.loading import Loader
from viewer.model.tab import AnyTab
from viewer.rows.problems import Problem, brought, tally
from viewer.ui.problems.tree import ProblemTree
from viewer.ui.widgets.controls import ElidedLabel, button, column, described, holder, label, row
from viewer.ui.widgets.dialogs import ask, tell
from viewer.ui.widgets.icons import set_icon

# Checking follows an edit after a pause, and off the GUI thread, so that a run of nudges never waits for it.
_CHECK_DELAY_MS = 120


class ProblemsView(QWidget):
    """A bar with the count, which unfolds into the list and the whole message of the chosen problem."""

    unfolded = Signal(bool)
    ground_wanted = Signal()

    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self._tab = tab
        self._listed: Sequence[Problem] | None = None
        self._check = QTimer(self, interval=_CHECK_DELAY_MS, singleShot=True)
        self._check.timeout.connect(self._start_checking)
        self._checker = Loader(self)
        self.heading = described(QToolButton(), "Problems", "Show or hide what is doubtful in the open files")
        self.heading.setProperty("role", "heading")
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.clicked.connect(lambda: self.unfold(not self.is_unfolded))
        self.aside = ElidedLabel("dim")
        self.aside.setContentsMargins(4, 2, 0, 0)
        self.find_ground = button("", "Choose the folder that holds it", self.ground_wanted.emit)
        self.find_ground.setAccessibleName("Find the ground")
        self.find_ground.setProperty("role", "quiet")
        self.tree = ProblemTree()
        self.tree.chosen.connect(self._choose)
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fix_button = button("Fix", "Make the edit that the message describes; it can be undone", self._fix)
        self._detail = holder(row(self.message, self.fix_button, stretch=0))
        self._body = holder(column(self.tree, self._detail, stretch=0))
        layout = column(row(self.heading, self.aside, self.find_ground, stretch=1), self._body, stretch=1)
        layout.setContentsMargins(6, 0, 6, 2)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.unfold(False)

    @property
    def is_unfolded(self) -> bool:
        return not self._body.isHidden()

    def unfold(self, is_open: bool) -> None:
        self._body.setVisible(is_open)
        set_icon(self.heading, "chevron-down" if is_open else "chevron-right")
        self.setMaximumHeight(10_000 if is_open else self.heading.sizeHint().height() + 4)
        self.unfolded.emit(is_open)

    def display(self, tab: AnyTab) -> None:
        self._tab = tab
        if tab.snapshot.document.is_checked:
            self._list()
        else:
            self._check.start()
        self.find_ground.setVisible(tab.lacks_ground)
        self.find_ground.setText(f"No ground found. Show {tab.game.ground.gain}…" if tab.game.ground else "")
        problem = tab.problem
        self._detail.setVisible(problem is not None)
        self.message.setText(problem.message if problem else "")
        self.fix_button.setVisible(problem is not None and problem.fix is not None)
        if problem is None:
            self.tree.clearSelection()
        elif problem.fix is not None:
            self.fix_button.setText(problem.fix.label.replace("&", "&&"))

    def restyle(self) -> None:
        self._listed = None
        self.display(self._tab)

    def _start_checking(self) -> None:
        if self._checker.busy:
            self._check.start()
        else:
            tab, document = self._tab, self._tab.snapshot.document
            self._checker.run("Checking", lambda _: document.problems, lambda _: tab.note_checked(), tab.said.emit)

    def _list(self) -> None:
        snapshot = self._tab.snapshot
        if (problems := snapshot.problems) is not self._listed:
            self._listed = problems
            self.heading.setText(f"Problems: {tally(problems)}")
            self.tree.display(problems)
        self.aside.setText("planted in this example, for you to find" if problems and self._tab.is_example else "")

    def _choose(self, problem: Problem) -> None:
        # A list that is older than the last edit has rows and fixes that may point at other lines.
        if self._tab.snapshot.document.is_checked and self._tab.snapshot.problems is self._listed:
            self._tab.show_problem(problem)

    def _fix(self) -> None:
        problem, document = self._tab.problem, self._tab.snapshot.document
        if problem is None or problem.fix is None:
            return
        try:
            worse = brought(document.problems, document.edited(problem.fix)[0].problems)
        except InputError as error:
            tell(self, "Not done", f"Not done: {error}.")
            return
        if worse:
            question = f"This fix brings {counted(len(worse), 'new problem')}.\n\n{worse[0].code}: {worse[0].message}"
            if ask(self, problem.fix.label, question, ("Fix anyway",)) is None:
                return
        if document is self._tab.snapshot.document:
            self._tab.edit(problem.fix)
            self._tab.reveal()
