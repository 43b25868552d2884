import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget

from viewer.games.registry import GAME_KEYS, heading_scale
from viewer.geometry.headings import direction_of
from viewer.learn.drills import patterns, questions
from viewer.ui.learn.tables import show_conventions
from viewer.ui.widgets.theme import LIGHT


def answer(user, *, rightly):
    card = user.window.coach.card
    question, probe = card.question, user.snapshot.probe.position
    if question.route is None:
        bearing = heading_scale(question.source).to_bearing(question.given[0]) + (0 if rightly else 90)
        point = probe + direction_of(bearing) * 40 / user.map.pixels_from_compass.scale
        text = heading_scale(question.target).text(bearing)
    else:
        point = question.tree.transform("compass", question.source).points(question.given)
        assert not question.by_click or user.map.sees(point)
        point = point if rightly or not question.by_click else user.map.point_at(user.map.pixel_of(point) + 40)
        numbers = question.route.trace(question.given)[-1][: len(question.route.target.axes)] + (0 if rightly else 1)
        text = " ".join(f"{number:.3f}" for number in numbers)
    if question.by_click:
        user.click_pixel(user.map.pixel_of(point))
    else:
        user.type_into(card.answer, text)
    return card.verdict.text()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_each_kind_of_question_is_marked_and_scored(user, key):
    user.window.coach.drill(key, "4")
    card, count = user.window.coach.card, len(patterns(key))
    for rightly in [True] * count + [False] * count:
        assert answer(user, rightly=rightly).startswith("Right" if rightly else "Not right"), card.question.text
        assert [mark.tone for mark in user.tab.marks] == (["good"] if rightly else ["good", "ghost"])
        assert card.question.route is None or card.working.isVisible()
        card.next.click()
    card.stop.click()
    assert card.text.text() == f"{count} right of {2 * count}, and {10 - 2 * count} not answered."


def test_a_wrong_answer_is_diagnosed_and_drawn_as_a_ghost(user):
    user.window.coach.drill("swg", "1")
    card = user.window.coach.card
    card.next.click()
    x, y, z = card.question.given
    user.type_into(card.answer, "nonsense")
    assert card.score.text() == "Question 2 of 10"
    user.type_into(card.answer, f"{x} {y} {z}")
    assert "was left out" in card.verdict.text()
    assert user.shows_colour(LIGHT.error, (x, z, y), within_px=14)
    card.stop.click()
    assert card.verdict.text().startswith("Missing offset, in question 2. ")


def test_a_seed_gives_a_class_the_same_questions(user):
    user.window.coach.drill("swg")
    card = user.window.coach.card
    user.type_into(card.seed, "Class 7B")
    # By hand from random.Random("class7b"), whose numbers Python promises to keep.
    assert "tile 6_6 has px, py, pz = 400, 0, 100." in card.text.text()
    assert questions("swg", "class7b")[9].text != questions("swg", "class7c")[9].text


def test_diagnose_works_from_the_selections_own_cell(user):
    user.window.coach.diagnose()
    card = user.window.coach.card
    assert (card.source.currentText(), card.target.currentText()) == ("cell 4", "world")
    card.given.setText("9 0.6 48")
    user.type_into(card.got, "3549 12.6 -4772")
    assert "missing-rotation" in card.findings.text()
    assert "(3574.904, 12.6, -4785.843)" in card.verdict.text()
    assert np.array([mark.pose.position for mark in user.tab.marks])[1] == pytest.approx((3549, -4772, 12.6))
    user.qtbot.keyClick(card.kind, Qt.Key.Key_Down)
    card.given.setText("30")
    user.type_into(card.got, "-30")
    assert "wrong-sense" in card.findings.text()
    card.finished.emit()
    assert user.tab.marks == ()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_each_tab_opens_its_own_wiki_and_engine_table(user, key):
    user.show(key)
    user.window.coach.wiki_and_engine.trigger()
    (table,) = (t for t in user.window.findChildren(QTableWidget) if "wiki and engine" in t.accessibleName())
    assert table.accessibleName().startswith(user.tab.coordinates.title)
    assert table.rowCount() >= 5


def test_the_conventions_table_is_drawn_from_the_model(user):
    table = show_conventions(user.window).findChild(QTableWidget)
    rows = {
        table.item(row, 1).text(): [table.item(row, column).text() for column in range(2, 9)]
        for row in range(table.rowCount())
    }
    assert rows["swg.world"] == ["x east, y up, z north", "left", "m", "degrees clockwise from north", "wxyz", "-", "-"]
    assert rows["fuel"] == ["x east, y up, z south", "right", "m", "-", "xyzw", "clockwise", "top left"]
    assert rows["unreal"][:3] == ["x north, y east, z up", "left", "cm"]
    assert not table.item(0, 0).data(Qt.ItemDataRole.DecorationRole).isNull()


def test_a_drill_shown_in_a_live_window_warns_of_nothing(user, qtbot, qtlog):
    user.window.coach.drill("corsixth")
    user.window.coach.card.working.show()
    qtbot.wait(20)
    assert [record.message for record in qtlog.records if "Negative" in record.message] == []
