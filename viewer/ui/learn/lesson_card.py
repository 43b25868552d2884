"""Plays a lesson on the real tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from viewer.games.snapshot import AnySnapshot
from viewer.learn.lessons import BuiltInStep, Lesson
from viewer.learn.quantities import filled
from viewer.scenes.reopening import Reopened, reopened
from viewer.ui.canvas.view import View
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.gestures import LessonHands, controls_named, controls_worked
from viewer.ui.learn.practice_card import PracticeCard
from viewer.ui.learn.spotlight import Spotlight
from viewer.ui.sharing.scenes import Scenes
from viewer.ui.sharing.sights import lay_out_now
from viewer.ui.widgets.controls import Section, button, label, row, say


class LessonCard(PracticeCard):
    def __init__(self, desk: Desk, scenes: Scenes, lesson: Lesson) -> None:
        super().__init__(desk, lesson.title, "The next step; the task can be skipped")
        self.lesson, self._scenes = lesson, scenes
        self.index = 0
        self.hands = LessonHands(desk)
        self._as_set_up: AnySnapshot | None = None
        #: Stands for the step whose scene is being read, if that is still wanted.
        self._awaited: object = None
        self.spotlights: dict[QWidget, Spotlight] = {}
        self.title, self.text, self.task, self.verdict = label(role="heading"), label(), label(role="notice"), label()
        self._count = label(role="dim", wrap=False)
        self.back = button("Back", "The step before", lambda: self.show_step(self.index - 1))
        self.show_me = button("Show me", "Do the task for me", self._do_task)
        buttons = row(self._count, self.back, self.show_me, self.next, stretch=0)
        self.arrange(buttons, self.title, self.text, self.task, self.verdict)
        self.show_me.setVisible(any(step.right for step in lesson.steps))
        for tab in desk.model.tabs.values():
            tab.changed.connect(self._judge)

    @property
    def step(self) -> BuiltInStep:
        return self.lesson.steps[self.index]

    def begin(self) -> None:
        self.show_step(0)

    def go_on(self) -> None:
        self.show_step(self.index + 1)

    def end(self) -> None:
        self._as_set_up = self._awaited = None
        self._light_up([])
        self.desk.unfold(())
        super().end()

    def show_step(self, index: int) -> None:
        desk, steps = self.desk, self.lesson.steps
        self._awaited = awaited = object()
        if index == len(steps):
            self.finished.emit()
        elif steps[index].scene:
            path, games = self.lesson.scene_of(steps[index]), desk.model.games
            deliver = partial(self._start_from_scene, awaited, index)
            desk.opener.loader.run(
                f"Opening {path.name}", partial(reopened, path, games), deliver, desk.opener.failed.emit
            )
        else:
            self._start(index, partial(desk.start_afresh, steps[index].tab))

    def _start_from_scene(self, awaited: object, index: int, scene: Reopened) -> None:
        if awaited is self._awaited:
            self._start(index, partial(self._scenes.show, scene, partial(self.show_step, index)))

    def _start(self, index: int, set_up: Callable[[], bool]) -> None:
        """`set_up` returns False if the user would rather keep their work, and then the step stays as it was."""
        before, self._as_set_up = self._as_set_up, None
        if not set_up():
            self._as_set_up = before
            return
        self.index, count = index, len(self.lesson.steps)
        self.claim(self.desk.tab)
        self.title.setText(self.step.title)
        self._count.setText(f"{index + 1} of {count}")
        self.back.setEnabled(index > 0)
        self.next.setText("Next" if index + 1 < count else "Finish")
        self.desk.unfold(self.step.unfold)
        lay_out_now()
        self.hands.perform(self.step.setup)
        pictures = [view for name in self.step.highlight for view in controls_named(self.desk, name, View)]
        self.needs = [*controls_worked(self.desk, self.step.right), *pictures]
        self.needs_changed.emit()
        self._as_set_up = self.desk.tab.snapshot
        self.point_out(self.step.marks_in(self._as_set_up))
        self._judge()
        QTimer.singleShot(50, self, self._scroll_to_spotlights)

    def _do_task(self) -> None:
        self.show_step(self.index)
        self.hands.perform(self.step.right)

    def _judge(self) -> None:
        if (start := self._as_set_up) is None:
            return
        step, snapshot = self.step, self.desk.model.tabs[start.coordinates.key].snapshot
        self.text.setText(filled(step.text, snapshot))
        say(self.task, filled(step.task, snapshot))
        if step.goal and not step.unmet(snapshot):
            say(self.verdict, f"Done. {filled(step.done, snapshot)}", "good")
        else:
            is_tried = step.goal and snapshot is not start
            say(self.verdict, f"Not yet. {step.miss(snapshot, start)}" if is_tried else "", "")
        # The inspector reuses its fields, so a name can pass from one to another.
        named = [control for name in step.highlight for control in controls_named(self.desk, name, QWidget)[:1]]
        self._light_up([above if isinstance(above := control.parent(), Section) else control for control in named])

    def _light_up(self, targets: list[QWidget]) -> None:
        for target in self.spotlights.keys() - set(targets):
            self.spotlights[target].hide()
            self.spotlights.pop(target).deleteLater()
        for target in targets:
            if target not in self.spotlights:
                self.spotlights[target] = Spotlight(target)

    def _scroll_to_spotlights(self) -> None:
        for spotlight in reversed(self.spotlights.values()):
            spotlight.scroll_into_view()
