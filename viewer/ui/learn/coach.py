"""The Learn menu, and the place above the inspector where its cards appear."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from viewer.learn.drills import patterns
from viewer.learn.lessons import lesson, lesson_keys
from viewer.learn.reference import wiki_and_engine
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.card import Card
from viewer.ui.learn.diagnose_card import DiagnoseCard
from viewer.ui.learn.drill_card import DrillCard
from viewer.ui.learn.lesson_card import LessonCard
from viewer.ui.learn.tables import show_conventions, show_wiki_and_engine
from viewer.ui.widgets.controls import action, button, column, described, entry, label, row

_WELCOME = (
    "It shows where things stand in a game's files, and what is misplaced. Click anything to put the probe, the "
    "pink ring, on it. The examples' problems are planted."
)


class Coach(QWidget):
    """The place for one card. Lessons and drills use the examples, so beside work they get their own window."""

    finished = Signal()  # The user closed a card.
    shown = Signal()  # Another card, or none.

    def __init__(self, desk: Desk, coach_for_practice: Callable[[], "Coach"]) -> None:
        super().__init__()
        self._coach_for_practice = coach_for_practice
        self._desk = desk
        self.card: Card | None = None
        self._column = column()
        self.setLayout(self._column)
        self.hide()
        desk.opener.opened.connect(self._make_way_for_files)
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
        menu.addSeparator()
        drills = QMenu("&Drills", menu)
        for key in filter(patterns, titles):
            entry(drills, titles[key], "Endless questions", partial(self.drill, key))
        menu.addMenu(drills)
        entry(menu, "&Why is it there?", "Name the mistake in a conversion", self.diagnose, "Ctrl+Shift+D")
        menu.addSeparator()
        menu.addAction(self.wiki_and_engine)
        entry(menu, "All &conventions", "Axes, units and angles side by side", partial(show_conventions, desk))

    def teach(self, key: str) -> None:
        self._practise(lambda desk: LessonCard(desk, lesson(key)))

    def drill(self, key: str, seed: int | None = None) -> None:
        self._practise(lambda desk: DrillCard(desk, key, seed))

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

    def show_card(self, card: Card | None) -> None:
        if self.card is not None:
            self.card.end()
            self.card.hide()
            self.card.deleteLater()
        self.card = card
        self.setVisible(card is not None)
        self.shown.emit()
        if card is not None:
            self._column.addWidget(card)
            card.finished.connect(self._finish)
            card.show()
            card.begin()

    def _offer_other_games(self, menu: QMenu) -> None:
        desk = self._desk
        menu.clear()
        for tab in desk.model.tabs.values():
            if tab is not desk.tab:
                entry(menu, tab.coordinates.title, "Show it there", partial(desk.visit, tab))

    def _practise(self, make: Callable[[Desk], Card]) -> None:
        coach = self._coach_for_practice() if self._desk.holds_work else self
        coach.show_card(make(coach._desk))

    def _finish(self) -> None:
        self.show_card(None)
        self.finished.emit()

    def _make_way_for_files(self) -> None:
        if self.card is not None and not isinstance(self.card, DiagnoseCard):
            self.show_card(None)
