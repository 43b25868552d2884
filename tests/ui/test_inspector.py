"""What the inspector and the list of problems show at first, and what they keep folded."""

import re
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QLabel, QTextEdit

from tests.games.swg.tables import CELL, CHAIR, HOUSE, row, write
from viewer.games.registry import GAME_KEYS
from viewer.ui.shell.application import offscreen_environment, settle
from viewer.ui.shell.window import Window
from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.facts_view import FactsView
from viewer.ui.widgets.number_row import NumberRow

FORMS = {"quat wxyz", "quat xyzw", "axis-angle", "Euler", "matrix"}


def open_sections(window):
    return [s.title for s in window.desk.inspector.findChildren(Section) if s.isVisibleTo(window) and s.is_open]


@pytest.mark.parametrize(
    ("first_tab", "form"), [("swg", {"quat wxyz"}), ("corsixth", set()), ("topaz", set()), ("lfs", {"Euler"})]
)
def test_it_opens_on_the_one_rotation_form_that_the_files_hold(user, form):
    assert user.rows().keys() & FORMS == form


@pytest.mark.parametrize("first_tab", GAME_KEYS)
def test_the_source_row_is_on_screen_under_the_welcome_card_and_no_rows_overlap(user):
    user.window.coach.welcome()
    settle(user.window)
    inspector = user.window.desk.inspector
    tops = {w: w.mapTo(inspector, QPoint()).y() for w in inspector.findChildren(FactsView) if w.isVisible()}
    source = min(tops.keys() - {inspector.footing.words}, key=tops.get)
    assert 20 < source.height() < inspector.height() - tops[source]
    rows = sorted((w.mapTo(inspector, QPoint()).y(), w) for w in inspector.findChildren(NumberRow) if w.isVisible())
    assert all(top + w.fields[0].height() <= below for (top, w), (below, _) in pairwise(rows))


@pytest.mark.parametrize("first_tab", GAME_KEYS)
def test_the_first_screen_uses_no_term_of_ours_and_no_path_of_the_program(user, pytestconfig):
    settle(user.window)
    shown = [w.text() for kind in (QLabel, QAbstractButton) for w in user.window.findChildren(kind) if w.isVisible()]
    shown += [page.toPlainText() for page in user.window.findChildren(QTextEdit) if page.isVisible()]
    words = " ".join(shown).replace("\u200b", "")
    assert not re.findall(r"\b[Tt]he page\b|lossy|lsb20\d\d", words)
    assert str(pytestconfig.rootpath) not in words


def test_each_tab_remembers_what_was_opened_in_it(user, qtbot):
    user.unfold("In the other games")
    user.show("topaz")
    assert "In the other games" not in open_sections(user.window)
    user.show("swg")
    qtbot.addWidget(later := Window(user.window.preferences))
    assert "In the other games" in open_sections(later)


def test_the_working_leaves_out_a_hop_that_changes_nothing(user):
    working = user.window.desk.inspector.working.toPlainText()
    assert re.findall(r"To ([^:]+):", working) == ["tile 6_2", "world"]


def test_the_longest_sums_stay_on_one_line_each(user, tmp_path):
    tilted = (0.8, 0.2, 0.4, 0.4)
    rows = [row(1, 0, HOUSE, 0, (1234.567, 345.678, 1987.654), tilted), row(2, 1, CELL, 1)]
    user.open(write(tmp_path, [*rows, row(3, 2, CHAIR, 1, (-123.456, -23.456, -234.567))], "moon_1_1.tab"))
    user.go_to("moon_1_1.tab:5")
    settle(user.window)
    working = user.window.desk.inspector.working
    assert working.document().firstBlock().layout().lineCount() == len(working.toPlainText().splitlines()) == 9
    assert working.viewport().height() >= working.document().size().height()


def test_problems_are_grouped_by_cause_with_errors_first_and_notes_folded(user, tmp_path):
    lost = [row(-number, 77, CHAIR, 1, (number, 0, 0)) for number in range(1, 6)]
    stacked = [row(-10, at=(50, 0, 50)), row(-11, at=(50, 0, 50))]
    user.open(write(tmp_path, [*stacked, *lost]))
    user.window.desk.problems.unfold(True)
    first, *others = (tree := user.window.desk.problems.tree).lines()
    assert (first.text(0), first.text(1)) == ("● error  missing-container", "5 times")
    assert not any("missing-container" in line.text(0) for line in others)
    first.setExpanded(True)
    tree.setCurrentItem(first.child(2))
    assert user.tab.problem.line == 7


def test_notes_are_one_folded_line(user):
    *_, notes = user.window.desk.problems.tree.lines()
    assert re.fullmatch(r"● \d+ notes?", notes.text(0))
    notes.setExpanded(True)
    assert notes.child(0).text(0).startswith("● note ")


def test_a_picture_made_on_windows_is_told_where_the_fonts_are():
    assert offscreen_environment("win32", {"WINDIR": r"D:\Win"})["QT_QPA_FONTDIR"] == r"D:\Win\Fonts"
    assert "QT_QPA_FONTDIR" not in offscreen_environment("linux", {})
