"""Editing, undo, saving and reloading, through the window."""

import os
import signal
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.games.swg.tables import HEADER, HOUSE_ROWS, row, write
from viewer.files.bundled import resource
from viewer.files.edits import Edit
from viewer.files.recovery import UnsavedWork
from viewer.model.tools import Snap, Tool
from viewer.rows.problems import Problem, Severity
from viewer.ui.shell.application import settle
from viewer.ui.shell.window import Window

CRATE = row(-1, at=(150, 0, 150), template="object/tangible/crate.iff")


@pytest.fixture
def path(user, tmp_path):
    user.open(path := write(tmp_path, [*HOUSE_ROWS, CRATE]))
    user.go_to("moon_5_5.tab:6")
    user.window.commands.tools[Tool.MOVE].trigger()
    return path


def test_a_drag_is_one_undo_step_and_saving_changes_one_line(user, path):
    original = path.read_text()
    user.window.model.hand.snap = Snap(5, 45)
    user.drag((150, 150, 0), (171, 139, 0))
    assert (user.tab.undo_stack.count(), user.window.windowTitle()) == (1, "* moon_5_5.tab - Coordscope")
    user.window.commands.save.trigger()
    assert path.read_text() == original.replace("150\t0\t150", "170\t0\t140")
    user.window.commands.undo.trigger()
    assert user.numbers("world") == [150, 0, 150]
    user.window.commands.save.trigger()
    assert path.read_text() == original


def test_arrows_and_typing_edit_too_and_only_with_the_move_tool(user, path):
    user.window.model.hand.snap = Snap(0.5, 90)
    user.press(Qt.Key.Key_Left)
    user.press(Qt.Key.Key_BracketRight)
    user.type_into(user.rows()["world"].fields[1], "7")
    edited = row(-1, 0, "object/tangible/crate.iff", 0, (149.5, 7, 150), (0.7071068, 0, 0.7071068, 0))
    assert user.snapshot.document.line_of(3) == edited
    user.window.commands.tools[Tool.INSPECT].trigger()
    user.press(Qt.Key.Key_Left)
    assert user.snapshot.document.line_of(3) == edited


def test_undoing_a_delete_selects_the_row_again(user, path):
    user.window.commands.rows.delete.trigger()
    assert (len(user.snapshot.document.placements), user.snapshot.row) == (3, None)
    user.window.commands.undo.trigger()
    assert user.window.desk.inspector.title.text() == "crate"


def test_closing_with_edits_asks(user, path):
    user.type_into(user.rows()["world"].fields[1], "7")
    user.will_answer("Cancel")
    assert not user.window.close()
    user.will_answer("Save")
    assert user.window.close()
    assert "150\t7\t150" in path.read_text()


def test_a_file_changed_by_another_program_reloads_keeping_view_and_selection(user, path, qtbot):
    pixel = user.map.pixel_of((0, 0, 0))
    for x in (160, 170):
        write(path.parent, [row(-9), *HOUSE_ROWS, CRATE.replace("150", str(x), 1)], "new").replace(path)
        qtbot.waitUntil(lambda x=x: user.numbers("world") == [x, 0, 150])
    assert user.window.desk.inspector.subtitle.text().startswith("moon_5_5.tab:7")
    assert user.map.pixel_of((0, 0, 0)) == pytest.approx(pixel)


def test_neither_side_of_a_conflict_is_lost_without_asking(user, path, qtbot):
    user.type_into(user.rows()["world"].fields[1], "7")
    path.write_text(theirs := HEADER + row(-5))
    qtbot.waitUntil(lambda: "changed on disk" in user.window.status.message.text())
    user.will_answer("Cancel")
    user.window.commands.save.trigger()
    assert (path.read_text(), user.numbers("world")) == (theirs, [150, 7, 150])
    user.will_answer("Overwrite")
    user.window.commands.save.trigger()
    assert "150\t7\t150" in path.read_text()


def test_a_failed_save_keeps_the_edits(user, path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    original = path.read_bytes()
    user.type_into(user.rows()["world"].fields[1], "7")
    monkeypatch.setattr("os.fsync", full_disk)
    user.window.commands.save.trigger()
    assert "No space left" in user.message()
    assert (path.read_bytes(), user.window.commands.save.isEnabled()) == (original, True)


def test_edits_to_the_example_are_saved_as_a_copy(user, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    (example,) = resource("examples/swg").rglob("tessara_6_2_ws.tab")
    original = example.read_text()
    user.window.commands.tools[Tool.MOVE].trigger()
    user.type_into(user.rows()["cell 4"].fields[0], "11")
    user.window.commands.save.trigger()
    qtbot.waitUntil(lambda: not user.tab.is_example)
    assert next(tmp_path.rglob(example.name)).read_text() == original.replace("\t9\t0.6\t48", "\t11\t0.6\t48")
    assert example.read_text() == original


def test_saving_says_when_players_will_not_see_the_change(user, path):
    user.type_into(user.rows()["world"].fields[1], "7")
    user.window.commands.save.trigger()
    banner = user.window.desk.banner
    assert (banner.isVisible(), banner.text().startswith("Saved. Players will not see")) == (True, True)


@pytest.mark.parametrize(("answer", "steps"), [("Cancel", 0), ("Fix anyway", 1)])
def test_a_fix_that_would_bring_a_new_problem_asks_first(user, path, answer, steps):
    orphaning = Edit("Remove the house", (user.snapshot.document.texts[path].replacing_line(3),))
    user.tab.show_problem(Problem(Severity.WARNING, "made-up", "It is in the way.", path, fix=orphaning))
    user.will_answer(answer)
    user.window.desk.problems.fix_button.click()
    assert user.tab.undo_stack.count() == steps


@pytest.mark.skipif(os.name != "posix", reason="sends itself a POSIX signal")
def test_ctrl_c_in_the_terminal_keeps_the_edits_for_the_next_start(tmp_path, pytestconfig):
    script = """
import os, signal
from viewer.model import editing
from viewer.ui.files.recovering import Recovery
from viewer.ui.shell import application

def edit_and_interrupt(recovery):
    tab = recovery.parent().desk.tab
    tab.edit(editing.delete(tab.snapshot))
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
Recovery.offer = edit_and_interrupt
application.run([])
"""
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    ended = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, env=environment, timeout=60)
    ((text,),) = (UnsavedWork.read(file).texts for file in tmp_path.rglob("unsaved/*.json"))
    assert (ended.returncode, text.saved.count("\n") - text.text.count("\n")) == (-signal.SIGINT, 1)


@pytest.mark.parametrize("ending", ["undo", "close"])
def test_a_slow_disk_holds_up_no_edit_and_leaves_no_stale_ones_for_recovery(user, path, monkeypatch, ending):
    began, may_finish, write_work = threading.Event(), threading.Event(), UnsavedWork.write
    folder = user.window.preferences.folder / "unsaved"

    def write_slowly(work, file):
        began.set()
        assert may_finish.wait(10)
        write_work(work, file)
        written.append(file)

    written = []
    monkeypatch.setattr(UnsavedWork, "write", write_slowly)
    user.press(Qt.Key.Key_Left)
    user.qtbot.waitUntil(began.is_set)
    user.window.commands.undo.trigger()
    threading.Timer(0.05, may_finish.set).start()
    (settle if ending == "undo" else Window.close)(user.window)
    assert (len(written), list(folder.glob("*.json"))) == (1, [])
