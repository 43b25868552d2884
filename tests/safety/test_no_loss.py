"""Neither the user's edits nor another program's are lost when saving meets trouble."""

import itertools
import os
import shutil
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.driving import PLAIN
from tests.games.swg.tables import row, write
from viewer.model.tools import Tool
from viewer.ui.shell.application import ErrorReporter


@pytest.fixture
def files(user, tmp_path):
    folder = tmp_path / "moon"
    paths = [write(folder, [row(-tile, at=(100, 0, 100))], f"moon_{tile}_5.tab") for tile in (5, 6)]
    user.open(folder)
    user.window.commands.tools[Tool.MOVE].trigger()
    return paths


def lift(user, path):
    user.go_to(f"{path.name}:3")
    user.type_into(user.rows()["world"].fields[1], "7")


def is_lifted(path):
    return "100\t7\t100" in path.read_text()


def heights(user):
    return user.snapshot.document.placements.position[:, 1].tolist()


@pytest.mark.parametrize(("failing", "spared"), [("fsync", 2), ("replace", 1)])
def test_a_save_that_fails_at_the_second_file_changes_neither(user, files, monkeypatch, failing, spared):
    def fail_once(*arguments):
        if next(calls) == spared:
            raise OSError(28, "No space left on device")
        real(*arguments)

    for path in files:
        lift(user, path)
    before, calls, real = [path.read_bytes() for path in files], itertools.count(), getattr(os, failing)
    with monkeypatch.context() as patch:
        patch.setattr(os, failing, fail_once)
        user.window.commands.save.trigger()
    assert user.message().startswith(f"{files[1]}: cannot be written: No space left")
    assert ([path.read_bytes() for path in files], heights(user)) == (before, [7, 7])
    assert sorted(files[0].parent.iterdir()) == files
    user.window.commands.save.trigger()
    assert all(map(is_lifted, files))


def test_edits_to_a_file_whose_folder_was_deleted_can_still_be_saved(user, files, qtbot):
    lift(user, files[0])
    shutil.rmtree(files[0].parent)
    qtbot.waitUntil(lambda: "changed on disk" in user.window.status.message.text())
    user.will_answer("Overwrite")
    user.window.commands.save.trigger()
    assert is_lifted(files[0])


def test_a_deleted_file_stays_open(user, files, qtbot):
    shutil.rmtree(files[0].parent)
    qtbot.waitUntil(lambda: "Not reloaded" in user.window.status.message.text())
    assert heights(user) == [0, 0]


def test_a_change_to_a_file_whose_edit_was_undone_is_shown_at_once_and_kept_by_saving(user, files, qtbot):
    lift(user, files[0])
    user.window.commands.undo.trigger()
    lift(user, files[1])
    files[0].write_text(theirs := files[0].read_text().replace("100\t0\t100", "100\t30\t100"))
    qtbot.waitUntil(lambda: heights(user) == [30, 7])
    user.window.commands.save.trigger()
    assert (files[0].read_text(), is_lifted(files[1])) == (theirs, True)


def test_opening_the_same_files_again_and_choosing_save_shows_the_saved_edits(user, files):
    lift(user, files[0])
    user.will_answer("Save")
    user.open(files[0].parent)
    assert (is_lifted(files[0]), heights(user)) == (True, [7, 0])


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_dialog_and_the_edits_can_be_saved(user, files, qtbot, monkeypatch):
    lift(user, files[0])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", ErrorReporter(user.window))
        patch.setattr("viewer.model.editing.move", lambda *_, **__: 1 / 0)
        user.half_type(field := user.rows()["world"].fields[0], "50")
        # By way of the event loop, as a real key comes. A key sent from here would raise here.
        QApplication.postEvent(field, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN))
        qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    assert "ZeroDivisionError" in user.message()
    user.window.commands.save.trigger()
    assert is_lifted(files[0])


def test_a_saved_file_that_is_away_for_a_moment_keeps_its_history(user, files, qtbot):
    lift(user, files[0])
    user.window.commands.save.trigger()
    away = files[0].rename(files[0].parents[1] / "away")
    qtbot.waitUntil(lambda: "is gone" in user.window.status.message.text())
    away.rename(files[0])
    user.window.commands.undo.trigger()
    assert heights(user) == [0, 0]
