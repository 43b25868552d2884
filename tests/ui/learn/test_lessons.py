import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel, QWidget

from tests.games.swg.tables import HOUSE_ROWS, write
from viewer.games.registry import GAME_KEYS
from viewer.learn.lessons import SHARED, lesson
from viewer.learn.quantities import filled, names_in, place
from viewer.model.tools import Tool
from viewer.ui.learn.gestures import LessonHands, controls_named
from viewer.ui.shell.window import Window
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences


class RealHands(LessonHands):
    """Clicks, drags and types with real events, on what is really in view."""

    def __init__(self, user):
        super().__init__(user.window.desk)
        self.user = user

    def point(self, where):
        point = place(self.user.snapshot, where).position
        assert self.user.map.sees(point), where
        return point

    def click(self, where):
        self.user.click(self.point(where))

    def drag(self, start, end):
        self.user.drag(self.point(start), self.point(end))

    def type(self, name, text):
        self.user.type_into(controls_named(self.user.window.desk, name, NumberField)[0], text)


def numbers_quoted(user, step):
    """Those of its text that are a position, a heading or part of a quaternion."""
    names = [name for name in names_in(step.text) if "." in name and not name.startswith("settings.")]
    return {float(filled(f"{{{name}}}", user.snapshot)) for name in names}


def numbers_shown(user):
    inspector = user.window.desk.inspector
    texts = [each.text() for kind in (NumberField, QLabel) for each in inspector.findChildren(kind) if each.isVisible()]
    return set(map(float, re.findall(r"-?\d+(?:\.\d+)?", " ".join(texts))))


@pytest.mark.parametrize("key", [*GAME_KEYS, SHARED])
def test_every_step_fails_on_a_wrong_action_and_passes_on_a_right_one(user, key):
    user.window.coach.teach(key)
    card, hands = user.window.coach.card, RealHands(user)
    next_at = set()
    for index, step in enumerate(lesson(key).steps):
        assert (card.index, card.verdict.text(), user.tab.key) == (index, "", step.tab), step.title
        assert all(controls_named(user.window.desk, name, QWidget) for name in step.highlight), step.title
        assert len(card.spotlights) == len(step.highlight)
        assert all(user.map.sees(mark.pose.position) for mark in user.tab.marks), step.title
        hands.perform(step.wrong)
        assert card.verdict.text().startswith("Not yet. ") and card.verdict.text() != "Not yet. ", step.title
        assert numbers_quoted(user, step) <= numbers_shown(user), step.title
        next_at.add(card.next.mapTo(user.window, card.next.rect().center()).toTuple())
        card.show_step(index)
        hands.perform(step.right)
        assert card.verdict.text().startswith("Done."), step.title
        card.show_me.click()
        assert card.verdict.text().startswith("Done."), step.title
        assert not {"{", "}"} & set(card.text.text() + card.verdict.text())
        card.next.click()
    assert (user.window.coach.card, len(next_at)) == (None, 1)
    for tab in (user.window.model.tabs[each] for each in {step.tab for step in lesson(key).steps}):
        first = tab.game.first_snapshot(tab.snapshot.document, tab.snapshot.fixed_tree)
        assert (tab.snapshot.settings, tab.snapshot.probe.coincides(first.probe)) == (first.settings, True)
        assert not tab.marks


def test_the_numbers_in_the_text_follow_the_probe(user):
    user.window.coach.teach("swg")
    user.drag((-3000, 3000, 0), (-1500, 4000, 0))
    assert user.window.coach.card.text.text().endswith("The probe is at x -1500, z 4000.")


def test_a_lesson_leaves_open_files_and_edits_alone(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.go_to("moon_5_5.tab:5")
    user.window.model.hand.take(Tool.MOVE)
    user.type_into(user.rows()["world"].fields[1], "9")
    before = user.snapshot
    user.window.coach.teach("swg")
    (practice,) = user.window.findChildren(Window)
    for _ in lesson("swg").steps:
        card = practice.coach.card
        card.show_me.click()
        card.next.click()
    assert not practice.isVisible()
    assert (user.snapshot, user.tab.undo_stack.count(), user.window.model.hand.tool) == (before, 1, Tool.MOVE)


def test_opening_a_file_ends_the_lesson(user, tmp_path):
    user.window.coach.teach("swg")
    user.open(write(tmp_path, HOUSE_ROWS))
    assert user.window.coach.card is None


def test_the_first_start_offers_a_lesson_and_later_ones_do_not(application, qtbot, tmp_path):
    cards = []
    for _ in range(2):
        qtbot.addWidget(window := Window(Preferences(tmp_path / "preferences.ini")))
        cards.append(window.coach.card)
        window.close()
    assert (cards[0].heading.text(), cards[1]) == ("Welcome to Coordscope", None)


@pytest.mark.parametrize("first_tab", ["topaz"])
def test_an_own_lesson_starts_from_its_scene_and_takes_its_files_away_again(user):
    user.open(Path(__file__).parents[2] / "scenes" / "format_1" / "lesson.toml")
    card = user.window.coach.card
    assert card.text.text().startswith("The chair is at x 0, z 10 in its cell 1.")
    user.click((104, 194, 6))
    assert card.verdict.text().startswith("Not yet. Try ")
    user.click((100, 200, 5))
    assert card.verdict.text() == "Done. It stands at x 100."
    card.finished.emit()
    assert (user.tab.is_example, user.tab.notes, user.window.desk.holds_work) == (True, (), False)
