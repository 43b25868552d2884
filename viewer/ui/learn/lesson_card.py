"""Plays a lesson on the real tabs."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from viewer.games.snapshot import AnySnapshot
from viewer.learn.lessons import Lesson, LessonStep
from viewer.learn.quantities import filled
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.card import Card
from viewer.ui.learn.gestures import LessonHands, controls_named
from viewer.ui.learn.spotlight import Spotlight
from viewer.ui.widgets.controls import Section, button, label, row, say


class LessonCard(Card):
    def __init__(self, desk: Desk, lesson: Lesson) -> None:
        super().__init__(desk, lesson.title)
        self.lesson = lesson
        self.index = 0
        self.hands = LessonHands(desk)
        self._as_set_up: AnySnapshot | None = None
        self.spotlights: dict[QWidget, Spotlight] = {}
        self.text, self.task, self.verdict = label(), label(role="notice"), label()
        self._count = label(role="dim", wrap=False)
        self.back = button("Back", "The step before", lambda: self.show_step(self.index - 1))
        self.show_me = button("Show me", "Do the task for me", self._do_task)
        self.next = button("Next", "The next step; the task can be skipped", lambda: self.show_step(self.index + 1))
        self.arrange(
            self.text, self.task, self.verdict, row(self._count, self.back, self.show_me, self.next, stretch=0)
        )
        for tab in desk.model.tabs.values():
            tab.changed.connect(self._judge)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    def begin(self) -> None:
        self.show_step(0)

    def end(self) -> None:
        self._as_set_up = None
        self._light_up([])
        self.desk.unfold(())
        super().end()

    def show_step(self, index: int) -> None:
        steps = self.lesson.steps
        if index == len(steps):
            self.finished.emit()
            return
        self._as_set_up = None
        if not self.desk.start_afresh(steps[index].tab):
            self.finished.emit()
            return
        self.index = index
        self.heading.setText(self.step.title)
        self._count.setText(f"{index + 1} of {len(steps)}")
        self.back.setEnabled(index > 0)
        self.next.setText("Next" if index + 1 < len(steps) else "Finish")
        self.desk.unfold(self.step.unfold)
        QApplication.sendPostedEvents()
        self.hands.perform(self.step.setup)
        self._as_set_up = self.desk.tab.snapshot
        self.point_out(self.step.marks_in(self._as_set_up))
        self._judge()
        QTimer.singleShot(50, self, self._scroll_to_spotlights)

    def _do_task(self) -> None:
        self.show_step(self.index)
        self.hands.perform(self.step.right)

    def _judge(self) -> None:
        if self._as_set_up is None:
            return
        step, snapshot = self.step, self.desk.model.tabs[self.step.tab].snapshot
        self.text.setText(filled(step.text, snapshot))
        self.task.setText(step.task)
        if step.is_met(snapshot):
            say(self.verdict, f"Done. {filled(step.done, snapshot)}", "good")
        else:
            say(self.verdict, "" if snapshot is self._as_set_up else "Not yet.", "dim")
        # The inspector reuses its fields, so a name can pass from one to another.
        named = [control for name in step.highlight for control in controls_named(self.desk, name, QWidget)[:1]]
        self._light_up([above if isinstance(above := control.parent(), Section) else control for control in named])

    def _light_up(self, targets: list[QWidget]) -> None:
        for target in self.spotlights.keys() - set(targets):
            self.spotlights.pop(target).deleteLater()
        for target in targets:
            if target not in self.spotlights:
                self.spotlights[target] = Spotlight(target)

    def _scroll_to_spotlights(self) -> None:
        for spotlight in reversed(self.spotlights.values()):
            spotlight.scroll_into_view()
