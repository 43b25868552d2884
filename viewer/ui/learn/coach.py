"""The Learn menu, and the place above the inspector where its cards appear."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from viewer.learn.lessons import lesson, lesson_keys
from viewer.ui.learn.card import Card
from viewer.ui.learn.diagnose_card import DiagnoseCard
from viewer.ui.learn.drill_card import DrillCard
from viewer.ui.learn.lesson_card import LessonCard
from viewer.ui.learn.tables import show_conventions, show_wiki_and_engine
from viewer.ui.widgets.controls import action, button, column, described, label, row

if TYPE_CHECKING:
    from viewer.ui.shell.window import Window

_WELCOME = (
    "It shows where things stand in a game's files, and what is misplaced. Click anything to put the probe, the "
    "pink ring, on it. The problems in this example are planted."
)


class Coach(QWidget):
    """Lessons and drills use the examples. If the window holds the user's work, they get a window of their own."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self.card: Card | None = None
        self._column = column()
        self.setLayout(self._column)
        self.hide()
        window.opener.opened.connect(self._make_way_for_files)
        self.wiki_and_engine = action(
            self,
            "Wi&ki and engine",
            "Where this game's community wiki and its engine disagree",
            lambda: show_wiki_and_engine(window, window.tab.game),
            icon="book-open-outline",
        )

    def fill_menu(self, menu: QMenu) -> None:
        window = self._window
        titles = {key: tab.coordinates.title for key, tab in window.model.tabs.items()}
        for key in lesson_keys():
            name = titles.get(key, "what the games share")
            menu.addAction(
                action(self, f"Lesson: {name}", "A few short steps on the live tab", partial(self.teach, key))
            )
        menu.addSeparator()
        drills = QMenu("&Drills", menu)
        drills.addActions(
            [action(self, title, "Endless questions", partial(self.drill, key)) for key, title in titles.items()]
        )
        menu.addMenu(drills)
        menu.addAction(
            action(self, "&Why is it there?", "Name the mistake in a conversion", self.diagnose, "Ctrl+Shift+D")
        )
        menu.addSeparator()
        menu.addAction(self.wiki_and_engine)
        menu.addAction(
            action(self, "All &conventions", "Axes, units and angles side by side", partial(show_conventions, window))
        )

    def teach(self, key: str) -> None:
        self._practise(lambda window: LessonCard(window, lesson(key)))

    def drill(self, key: str, seed: int | None = None) -> None:
        self._practise(lambda window: DrillCard(window, key, seed))

    def diagnose(self) -> None:
        self.show_card(DiagnoseCard(self._window))

    def welcome(self) -> None:
        window, card = self._window, Card(self._window, "Welcome to Coordscope")
        elsewhere = described(QPushButton("See this spot in…"), "See this spot in", "Carry the probe to another game")
        elsewhere.setMenu(menu := QMenu(elsewhere))
        menu.aboutToShow.connect(lambda: self._offer_other_games(menu))
        taught = button("Take a short lesson", "A few steps on this tab", lambda: self.teach(window.tab.key))
        card.arrange(label(_WELCOME), row(elsewhere, taught))
        self.show_card(card)

    def show_card(self, card: Card | None) -> None:
        if self.card is not None:
            self.card.end()
            self.card.hide()
            self.card.deleteLater()
        self.card = card
        self.setVisible(card is not None)
        if card is not None:
            self._column.addWidget(card)
            card.finished.connect(self._finish)
            card.show()
            card.begin()

    def _offer_other_games(self, menu: QMenu) -> None:
        window = self._window
        menu.clear()
        for tab in window.model.tabs.values():
            if tab is not window.tab:
                menu.addAction(action(menu, tab.coordinates.title, "Show it there", partial(window.visit, tab)))

    def _practise(self, make: Callable[[Window], Card]) -> None:
        host = self._window.practice_window() if self._window.holds_work else self._window
        host.coach.show_card(make(host))

    def _finish(self) -> None:
        self.show_card(None)
        if self._window.is_for_practice and not self._window.holds_work:
            self._window.close()

    def _make_way_for_files(self) -> None:
        if self.card is not None and not isinstance(self.card, DiagnoseCard):
            self.show_card(None)
