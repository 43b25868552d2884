"""Asks a game's drill questions, and keeps the score."""

import numpy as np
from PySide6.QtWidgets import QApplication, QLineEdit

from viewer.files.errors import InputError
from viewer.geometry.arrays import Floats
from viewer.geometry.transform import FrameError
from viewer.learn.cases import Case
from viewer.learn.drills import questions
from viewer.ui.canvas.map_view import MapView
from viewer.ui.desk.desk import Desk
from viewer.ui.inspector.working_view import WorkingView
from viewer.ui.learn.card import Card
from viewer.ui.widgets.controls import button, described, label, row, say

_CLICK_REACH_PX = 12


class DrillCard(Card):
    def __init__(self, desk: Desk, key: str, seed: int | None = None) -> None:
        super().__init__(desk, f"Drill: {desk.model.tabs[key].coordinates.title}")
        self._key = key
        self._questions = questions(key, np.random.default_rng(seed))
        self._listening_to: MapView | None = None
        self._right = self._answered = 0
        self.text, self.verdict, self.score = label(), label(), label(role="dim", wrap=False)
        self.answer = described(QLineEdit(), "Answer", "Type the answer, then press Enter")
        self.answer.setPlaceholderText("your answer, then Enter")
        self.answer.returnPressed.connect(self._typed)
        self.working, self._heading_working = WorkingView(), label(role="dim")
        self.next = button("Next question", "Another question; one left unanswered does not count", self.begin)
        self.next.setAutoDefault(True)
        self.arrange(
            self.text,
            self.answer,
            self.verdict,
            self.working,
            self._heading_working,
            row(self.score, self.next, stretch=0),
        )

    def begin(self) -> None:
        self._stop_listening()
        if not self.desk.start_afresh(self._key):
            self.finished.emit()
            return
        QApplication.sendPostedEvents()
        self.question = question = next(self._questions)
        view = self.desk.panel.maps[0]
        view.frame(question.view)
        self.point_out(())
        self.text.setText(question.text)
        self.answer.clear()
        self.answer.setReadOnly(False)
        self.answer.setVisible(not question.by_click)
        self.working.hide()
        self._heading_working.hide()
        say(self.verdict, "Answer with a click in the picture." if question.by_click else "", "notice")
        if question.by_click:
            self._listening_to, view.click_taker = view, self._clicked
        (view if question.by_click else self.answer).setFocus()

    def end(self) -> None:
        self._stop_listening()
        super().end()

    def _stop_listening(self) -> None:
        if self._listening_to is not None:
            self._listening_to.click_taker = None
        self._listening_to = None

    def _clicked(self, point: Floats) -> None:
        reach = _CLICK_REACH_PX / self.desk.panel.maps[0].pixels_from_compass.scale
        self._mark(self.question.clicked(point, reach, self.desk.tab.snapshot.probe))

    def _typed(self) -> None:
        if self.answer.isReadOnly():
            self.begin()
            return
        try:
            self._mark(self.question.typed(self.answer.text(), self.desk.tab.snapshot.probe))
        except (InputError, FrameError) as error:
            say(self.verdict, f"Not understood: {error}", "notice")

    def _mark(self, case: Case) -> None:
        self._stop_listening()
        self.answer.setReadOnly(True)
        diagnosis, route = case.diagnosis, self.question.route
        self._answered += 1
        self._right += diagnosis.is_correct
        self.score.setText(f"{self._right} right of {self._answered}")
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
