"""What a game gets from the shared layer for a reader and a row writer. Saving and reloading are tried on it too."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from tests import sixth_game
from tests.sixth_game import Camping
from viewer.games.registry import game_named
from viewer.rows.selection import Selection
from viewer.ui.shell.application import settle
from viewer.ui.shell.window import Window
from viewer.ui.widgets.theme import current_theme

TENTS = "1 cook 10 20\n2 guard 60 20\n3 guard 60 -40\n"


@pytest.fixture
def first_tab():
    return "camp"


@pytest.fixture
def games(tmp_path):
    (example := tmp_path / "example.camp").write_text("7 tent 0 0\n")
    return [game_named("topaz"), Camping(example)]


@pytest.fixture
def path(user, tmp_path):
    (path := tmp_path / "site" / "my.camp").parent.mkdir()
    path.write_text(TENTS)
    user.open(path)
    settle(user.window)
    return path


def text(user):
    return next(iter(user.snapshot.document.texts.values())).text


def move_the_cook(user):
    user.click((10, 20, 0))
    user.keys("M")
    user.type_into(user.rows()["world"].fields[0], "15")


def test_it_takes_under_eighty_lines():
    assert len(Path(sixth_game.__file__).read_text().splitlines()) < 80


def test_its_rows_are_on_the_map_and_in_the_inspector(user, path):
    assert user.shows_colour(current_theme().category(0), (60, -40, 0))
    user.click((60, -40, 0))
    inspector = user.window.desk.inspector
    assert (inspector.title.text(), inspector.subtitle.text()) == ("guard", "my.camp:3")
    assert user.numbers("world") == [60, -40, 0]


def test_its_rows_are_searched_and_chosen_in_the_outline(user, path):
    outline = user.panel.outline
    outline.search.setText("guard")
    settle(user.window)
    assert outline.found.text() == "2 rows found"
    user.click_on(outline.tree.viewport(), outline.tree.visualRect(outline.tree.model().index(0, 0)).center().toTuple())
    assert user.numbers("world") == [60, 20, 0]


def test_it_is_moved_duplicated_deleted_undone_and_saved(user, path):
    user.keys("M")
    user.drag((10, 20, 0), (30, 0, 0))
    user.keys("Ctrl+D")
    assert user.window.desk.inspector.subtitle.text() == "my.camp:2"
    user.click((60, 20, 0))
    user.keys("Del", "Del", "Ctrl+S")
    assert path.read_text() == "1 cook 30 0\n4 cook 30 0\n3 guard 60 -40\n"
    user.keys("Ctrl+Z")
    assert user.numbers("world") == [60, 20, 0]
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert path.read_text() == TENTS


def test_several_rows_move_and_turn_as_one_body_in_one_step(user, path):
    user.tab.select(Selection((1, 2, 0)))
    user.keys("M")
    user.type_into(user.rows()["bearing"].fields[0], "90")
    assert (text(user), user.tab.undo_stack.count()) == ("1 cook 10 20\n2 guard 10 -30\n3 guard -50 -30\n", 1)
    assert user.snapshot.selection == Selection((1, 2, 0))


def test_an_edit_leaves_the_snapshot_before_it_as_it_was(user, path):
    before = user.snapshot
    move_the_cook(user)
    assert (before.document.texts[path].text, before.document.placements.position[0, 0]) == (TENTS, 10)


def test_delete_first_shows_a_selection_that_is_out_of_view(user, path):
    user.click((10, 20, 0))
    user.map.pan(5000, 0)
    user.keys("Del")
    assert (text(user), user.map.sees((10, 20, 0))) == (TENTS, True)
    user.keys("Del")
    assert text(user) == TENTS.removeprefix("1 cook 10 20\n")


def test_the_learn_menu_offers_only_what_there_is(user):
    learn = user.window.commands.learn
    drills = next(entry.menu() for entry in learn.actions() if entry.menu())
    assert [entry.text() for entry in learn.actions()][:3] == [
        "Lesson: Topaz",
        "Lesson: what the games share",
        "&Open a lesson…",
    ]
    assert [entry.text() for entry in drills.actions()] == ["Topaz"]
    assert not user.window.coach.wiki_and_engine.isEnabled()


def test_undoing_to_clean_shows_what_another_program_wrote(user, path, qtbot):
    move_the_cook(user)
    path.write_text(theirs := TENTS + "9 scout 0 0\n")
    qtbot.waitUntil(lambda: "changed on disk" in user.window.status.message.text())
    user.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: text(user) == theirs)


def test_a_change_made_while_the_file_loads_is_shown(user, path, qtbot, monkeypatch):
    def read_and_change(text):
        monkeypatch.undo()
        path.write_text("9 scout 0 0\n")
        return read(text)

    read = sixth_game.read_camp
    monkeypatch.setattr(sixth_game, "read_camp", read_and_change)
    user.open(path)
    qtbot.waitUntil(lambda: text(user) == "9 scout 0 0\n")


def test_a_folder_that_goes_and_comes_back_is_reloaded(user, path, qtbot):
    shutil.rmtree(path.parent)
    qtbot.waitUntil(lambda: "Not reloaded" in user.window.status.message.text())
    path.parent.mkdir()
    path.write_text("9 scout 0 0\n")
    qtbot.waitUntil(lambda: text(user) == "9 scout 0 0\n")


def test_touching_a_saved_file_or_adding_one_beside_it_keeps_the_history(user, path, qtbot):
    move_the_cook(user)
    user.keys("Ctrl+S")
    os.utime(path, (1, 1))
    path.with_stem("other").write_text(TENTS)
    qtbot.waitUntil(lambda: "Reloaded" in user.window.status.message.text())
    user.keys("Ctrl+Z")
    assert text(user) == TENTS


def test_a_conflict_can_be_saved_as_a_copy(user, path, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    move_the_cook(user)
    path.write_text(theirs := "9 scout 0 0\n")
    user.will_answer("Save a copy…")
    user.keys("Ctrl+S")
    copy = tmp_path / "coordscope-camp-edits" / "my.camp"
    assert (path.read_text(), copy.read_text()) == (theirs, TENTS.replace("10", "15"))


def test_edits_that_a_run_left_behind_are_offered_at_the_next_start(user, path, games, qtbot):
    def start():
        qtbot.addWidget(window := Window(user.window.preferences, games))
        window.recovery.offer()
        return window

    move_the_cook(user)
    settle(user.window)
    assert start().desk.tab.is_example, "they are not offered while their own run goes on"
    for lock in (user.window.preferences.folder / "unsaved").glob("*.lock"):
        lock.unlink()
    user.will_answer("Restore")
    later = start()
    qtbot.waitUntil(lambda: later.windowTitle() == "* camp - Coordscope")
    later.commands.save.trigger()
    assert path.read_text() == TENTS.replace("10", "15")
    later.close()
    assert not list((user.window.preferences.folder / "unsaved").glob("*.json"))


@pytest.mark.parametrize(
    ("written", "numbers"), [("my.camp:3", [60, -40, 0]), ("site/my.camp:2", [60, 20, 0]), ("Cook", [10, 20, 0])]
)
def test_go_to_finds_a_row_by_its_line_or_its_name(user, path, written, numbers):
    user.go_to(written)
    assert (user.numbers("world"), len(user.snapshot.selection.rows)) == (numbers, 1)
