"""Asks a game's drill questions, keeps the score, and sums up the mistakes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats
from viewer.geometry.transform import FrameError
from viewer.learn.cases import Case
from viewer.learn.diagnosis import Diagnosis
from viewer.learn.drills import Question, new_seed, questions, summary
from viewer.ui.canvas.map_view import MapView
from viewer.ui.desk.desk import Desk
from viewer.ui.inspector.working_view import WorkingView
from viewer.ui.learn.practice_card import PracticeCard
from viewer.ui.widgets.controls import button, described, label, row, say

_CLICK_REACH_PX = 12


class DrillCard(PracticeCard):
    def __init__(self, desk: Desk, key: str, seed: str = "") -> None:
        title = f"Drill: {desk.model.tabs[key].coordinates.title}"
        super().__init__(desk, title, "The next question; one left unanswered does not count")
        self._key = key
        self._listening_to: MapView | None = None
        self._questions: list[Question] = []
        #: That of the question on show, from 1. Past the last comes the summary.
        self._number = 0
        self._marked: dict[int, Diagnosis] = {}
        tip = "All who type the same number or word here, then Enter, get the same questions"
        self.seed = described(QLineEdit(seed or new_seed(), maxLength=20), "Seed", tip)
        self.seed.returnPressed.connect(self.begin)
        self.text, self.verdict, self.score = label(), label(), label(role="dim", wrap=False)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.answer = described(QLineEdit(), "Answer", "Type the answer, then press Enter")
        self.answer.setPlaceholderText("your answer, then Enter")
        self.answer.returnPressed.connect(self._typed)
        self.working, self._heading_working = WorkingView(), label(role="dim")
        self.stop = button("Summary", "Stop here, and list the mistakes so far", self._sum_up)
        self.next.setAutoDefault(True)
        buttons = row(label("Seed", "dim", wrap=False), self.seed, self.stop, self.next, stretch=1)
        self.arrange(buttons, self.score, self.text, self.answer, self.verdict, self.working, self._heading_working)

    @property
    def question(self) -> Question:
        return self._questions[self._number - 1]

    def begin(self) -> None:
        self.seed.setText(self.seed.text().strip() or new_seed())
        self._questions, self._number, self._marked = questions(self._key, self.seed.text()), 0, {}
        self.go_on()

    def go_on(self) -> None:
        if self._number > len(self._questions):
            self.seed.clear()
            self.begin()
        elif self._number == len(self._questions):
            self._sum_up()
        elif self.desk.start_afresh(self._key):
            self._number += 1
            self._ask(self.question)
        else:
            self.finished.emit()

    def _ask(self, question: Question) -> None:
        self._clear(is_summary=False)
        QApplication.sendPostedEvents()
        view = self.desk.panel.maps[0]
        view.frame(question.view)
        self.text.setText(question.text)
        self.answer.clear()
        self.answer.setReadOnly(False)
        self.answer.setVisible(not question.by_click)
        say(self.verdict, "Answer with a click in the picture." if question.by_click else "", "notice")
        if question.by_click:
            self._listening_to, view.click_taker = view, self._clicked
        (view if question.by_click else self.answer).setFocus()

    def end(self) -> None:
        self._stop_listening()
        super().end()

    def _sum_up(self) -> None:
        self._number = len(self._questions) + 1
        self._clear(is_summary=True)
        self.answer.hide()
        skipped, mistakes = len(self._questions) - len(self._marked), summary(self._marked)
        self.text.setText(self._tally + (f", and {skipped} not answered." if skipped else "."))
        say(self.verdict, "\n\n".join(mistakes) or "No mistakes." * bool(self._marked), "" if mistakes else "good")
        self.next.setFocus()

    def _clear(self, *, is_summary: bool) -> None:
        self._stop_listening()
        self.point_out(())
        self.working.hide()
        self._heading_working.hide()
        self.stop.setEnabled(not is_summary)
        self.next.setText("Again" if is_summary else "Next")
        self._show_score()

    @property
    def _tally(self) -> str:
        return f"{sum(each.is_correct for each in self._marked.values())} right of {len(self._marked)}"

    def _show_score(self) -> None:
        where = f"Question {self._number} of {len(self._questions)}" + f" · {self._tally}" * bool(self._marked)
        self.score.setText("Summary" if self._number > len(self._questions) else where)

    def _stop_listening(self) -> None:
        if self._listening_to is not None:
            self._listening_to.click_taker = None
        self._listening_to = None

    def _clicked(self, point: Floats) -> None:
        reach = _CLICK_REACH_PX / self.desk.panel.maps[0].pixels_from_compass.scale
        self._mark(self.question.clicked(point, reach, self.desk.tab.snapshot.probe))

    def _typed(self) -> None:
        if self.answer.isReadOnly():
            self.go_on()
            return
        try:
            self._mark(self.question.typed(self.answer.text(), self.desk.tab.snapshot.probe))
        except (InputError, FrameError) as error:
            say(self.verdict, f"Not understood: {error}", "notice")

    def _mark(self, case: Case) -> None:
        self._stop_listening()
        self.answer.setReadOnly(True)
        diagnosis, route = case.diagnosis, self.question.route
        self._marked[self._number] = diagnosis
        self._show_score()
        say(
            self.verdict,
            diagnosis.summary(route.target.label if route else ""),
            "good" if diagnosis.is_correct else "error",
        )
        if route is None:
            say(self._heading_working, self.question.heading_working, "dim")
        else:
            self.working.display(route, self.question.given)
            self.working.show()
        self.show_case(case)
