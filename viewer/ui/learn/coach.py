"""The Learn menu, and the place above the inspector where its cards appear."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QWidget

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.learn.checking import lesson_problems
from viewer.learn.drills import patterns
from viewer.learn.lessons import LESSON_SUFFIX, Lesson, lesson, lesson_keys, read_lesson
from viewer.learn.reference import wiki_and_engine
from viewer.model.tab import AnyTab
from viewer.rows.problems import Severity
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.card import Card
from viewer.ui.learn.diagnose_card import DiagnoseCard
from viewer.ui.learn.drill_card import DrillCard
from viewer.ui.learn.lesson_card import LessonCard
from viewer.ui.learn.practice_card import PracticeCard
from viewer.ui.learn.tables import show_conventions, show_wiki_and_engine
from viewer.ui.sharing.scenes import Scenes, fault_lines
from viewer.ui.widgets.controls import action, button, column, described, entry, label, row

_WELCOME = (
    "It shows where things stand in a game's files, and what is misplaced. Click anything to put the probe, the "
    "pink ring, on it. The examples' problems are planted."
)


class Coach(QWidget):
    """The place for one card. Lessons and drills use the examples, so beside work they get their own window."""

    finished = Signal()  # The user closed a card.
    shown = Signal()  # Another card or none, or the card needs other controls.

    def __init__(self, desk: Desk, scenes: Scenes, coach_for_practice: Callable[[], "Coach"]) -> None:
        super().__init__()
        self._coach_for_practice = coach_for_practice
        self._desk, self._scenes = desk, scenes
        self.card: Card | None = None
        self._column = column()
        self.setLayout(self._column)
        self.hide()
        desk.opener.opened.connect(self._make_way_for_files)
        desk.opener.delegates[LESSON_SUFFIX] = self.open_lesson
        self.wiki_and_engine = action(
            self,
            "Wi&ki and engine",
            "Where this game's community wiki and its engine disagree",
            lambda: show_wiki_and_engine(desk, desk.tab.coordinates),
            icon="book-open-outline",
        )
        desk.tab_changed.connect(lambda: self.wiki_and_engine.setEnabled(bool(wiki_and_engine(desk.tab.key))))

    def fill_menu(self, menu: QMenu) -> None:
        desk = self._desk
        titles = {key: tab.coordinates.title for key, tab in desk.model.tabs.items()}
        for key in lesson_keys(titles):
            name = titles.get(key, "what the games share")
            entry(menu, f"Lesson: {name}", "A few short steps on the live tab", partial(self.teach, key))
        entry(menu, "&Open a lesson…", "Take a lesson that someone wrote as a file", self._browse)
        menu.addSeparator()
        drills = QMenu("&Drills", menu)
        for key in filter(patterns, titles):
            entry(drills, titles[key], "Ten questions, and a summary of your mistakes", partial(self.drill, key))
        menu.addMenu(drills)
        entry(menu, "&Why is it there?", "Name the mistake in a conversion", self.diagnose, "Ctrl+Shift+D")
        menu.addSeparator()
        menu.addAction(self.wiki_and_engine)
        entry(menu, "All &conventions", "Axes, units and angles side by side", partial(show_conventions, desk))

    def teach(self, key: str) -> None:
        self._take(lesson(key))

    def open_lesson(self, path: Path) -> None:
        opener = self._desk.opener
        opener.loader.run(f"Opening {path.name}", partial(_sound_lesson, path), self._take, opener.failed.emit)

    def drill(self, key: str, seed: str = "") -> None:
        self._practise(lambda coach: DrillCard(coach._desk, key, seed))

    def diagnose(self) -> None:
        self.show_card(DiagnoseCard(self._desk))

    def welcome(self) -> None:
        desk, card = self._desk, Card(self._desk, "Welcome to Coordscope")
        elsewhere = described(QPushButton("See this spot in…"), "See this spot in", "Carry the probe to another game")
        elsewhere.setMenu(menu := QMenu(elsewhere))
        menu.aboutToShow.connect(lambda: self._offer_other_games(menu))
        taught = button(
            "Take a short lesson", "A few steps on this tab", lambda: self.teach(lesson_keys([desk.tab.key])[0])
        )
        card.arrange(label(_WELCOME), row(elsewhere, taught))
        self.show_card(card)

    def drop_welcome(self) -> None:
        if type(self.card) is Card:
            self.show_card(None)

    def show_card(self, card: Card | None) -> None:
        old, self.card = self.card, card
        if old is not None:
            old.hide()
            old.end()
            old.deleteLater()
        self.setVisible(card is not None)
        self.shown.emit()
        if card is not None:
            self._column.addWidget(card)
            card.finished.connect(self._finish)
            card.needs_changed.connect(self.shown)
            card.show()
            card.begin()

    def _offer_other_games(self, menu: QMenu) -> None:
        desk = self._desk
        menu.clear()
        for tab in desk.model.tabs.values():
            if tab is not desk.tab:
                entry(menu, tab.coordinates.title, "Show it there", partial(desk.visit, tab))

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a lesson", "", f"Lesson (*{LESSON_SUFFIX})")
        if name:
            self.open_lesson(Path(name))

    def _take(self, taught: Lesson) -> None:
        self._practise(lambda coach: LessonCard(coach._desk, coach._scenes, taught))

    def _practise(self, make: Callable[["Coach"], Card]) -> None:
        if isinstance(self.card, PracticeCard):
            # The files of its scenes are no work of the user's.
            self.show_card(None)
        coach = self._coach_for_practice() if self._desk.holds_work else self
        coach.show_card(make(coach))

    def _finish(self) -> None:
        self.show_card(None)
        self.finished.emit()

    def _make_way_for_files(self, tab: AnyTab) -> None:
        self.drop_welcome()
        if isinstance(self.card, PracticeCard) and self.card.gives_way_on(tab):
            self.show_card(None)


def _sound_lesson(path: Path, progress: Progress) -> Lesson:
    """The lesson, unless its own file has an error. What a scene lacks is told at its step."""
    read = read_lesson(path)
    problems = lesson_problems(read, progress)
    if errors := [each for each in problems if each.severity is Severity.ERROR and each.file == path]:
        raise InputError(fault_lines(errors))
    return read
