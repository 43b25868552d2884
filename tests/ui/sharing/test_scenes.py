import shutil
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.games.swg.tables import HOUSE_ROWS, write
from viewer.files.bundled import resource
from viewer.games.marks import Note
from viewer.geometry.orbit import Orbit
from viewer.ui.shell.application import settle


def inside_a_building(user):
    user.go_to("tessara_6_2_ws.tab:17")
    user.panel.enter.trigger()
    user.map.rulers.choose_labelled("building")


def scrolled_and_relabelled(user):
    user.click_pixel((300, 200))
    user.type_into(user.panel.window_zoom.fields[0], "2")
    user.panel.numbering.textActivated.emit("C++ tile")
    user.panel.overlay.textActivated.emit("parcel")


def on_the_dial(user):
    user.panel.views.setCurrentIndex(0)
    user.tab.configure(replace(user.snapshot.settings, b_offset=(6.0, 0.0, -2.0), cone=32))


def orbited(user):
    user.panel.camera.turn_to(Orbit(50, 10))
    user.tab.configure(replace(user.snapshot.settings, shows_normals=True, wants_front=True))


def later_in_the_lap(user):
    user.panel.time_cursor.seek(20.0, takes_probe=True)


JOBS = {
    "swg": ("dsrc/sku.0/sys.server/compiled/game/datatables/buildout/tessara/tessara_6_2_ws.tab", inside_a_building),
    "corsixth": ("larkfield.map", scrolled_and_relabelled),
    "topaz": ("sql/mob_spawn_points.sql", on_the_dial),
    "fuel": ("pickup.obj", orbited),
    "lfs": (None, later_in_the_lap),
}


def seen(user):
    settle(user.window)
    user.window.desk.banner.hide()
    user.map.clearFocus()
    return user.pixels(), {caption: row.texts for caption, row in user.rows().items()}, user.snapshot.inspection.title


@pytest.mark.parametrize("first_tab", JOBS)
def test_a_scene_reopens_to_the_same_picture_and_numbers_after_its_folder_has_moved(user, first_tab, tmp_path):
    (file, job), folder = JOBS[first_tab], tmp_path / "here"
    (folder / "class").mkdir(parents=True)
    if file:
        shutil.copytree(resource("examples", first_tab), folder / "game")
        user.open(folder / "game" / file)
        settle(user.window)
    job(user)
    settle(user.window)
    user.wheel((200, 150), 1)
    user.map.pan(25, -15)
    user.map.tape.stretch(user.map.point_under((90, 130)), user.map.point_under((250, 190)))
    user.tab.annotate([Note('Say "why" \\ é', user.map.point_under((150, 260)))])
    picture, *numbers = seen(user)
    assert user.window.scenes.save_as(folder / "class" / "a.coordscope")
    user.tab.open_example(afresh=True)
    user.map.zoom(0.3)
    assert np.abs(seen(user)[0].mean() - picture.mean()) > 0.01
    user.open(folder.rename(tmp_path / "there") / "class" / "a.coordscope")
    again, *numbers_again = seen(user)
    assert numbers_again == numbers
    # What was drawn before a pan may lie a part of a pixel off.
    beside = [np.roll(picture, step, axis=(0, 1)) for step in product((-1, 0, 1), repeat=2)]
    assert (np.abs(again - beside).max(axis=-1).min(axis=0) > 60).mean() < 0.0005
    assert [note.text for note in user.tab.notes] == ['Say "why" \\ é']
    assert not any(panel.holds_work for panel in user.window.desk.panels.values())


def test_a_missing_file_is_named_and_the_rest_opens(user, tmp_path):
    write(tmp_path, HOUSE_ROWS)
    (scene := tmp_path / "a.coordscope").write_text('scene = 1\ntab = "swg"\nfiles = ["gone.tab", "moon_5_5.tab"]')
    before = sorted(tmp_path.iterdir())
    user.open(scene)
    assert user.message() == "a.coordscope:3: gone.tab is missing, so the scene opens without it."
    assert (len(user.snapshot.document.rows), sorted(tmp_path.iterdir())) == (3, before)


def test_edits_that_are_saved_as_a_scene_opens_are_in_what_it_shows(user, tmp_path):
    user.open(write(tmp_path, HOUSE_ROWS))
    user.window.scenes.save_as(scene := tmp_path / "a.coordscope")
    user.tab.select(len(HOUSE_ROWS) - 1)
    user.window.commands.rows.delete.trigger()
    user.will_answer("Save")
    user.open(scene)
    assert (len(user.snapshot.document.rows), user.tab.unsaved) == (len(HOUSE_ROWS) - 1, [])


def test_a_note_is_pinned_changed_and_not_lost_unasked(user):
    def note(text):
        def answer():
            QApplication.activeModalWidget().setTextValue(text)
            QApplication.activeModalWidget().accept()

        QTimer.singleShot(0, answer)
        user.window.scenes.pin.trigger()
        return [note.text for note in user.tab.notes]

    assert (note("one"), note("two")) == (["one"], ["two"])
    user.press(Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert (note("three"), note("")) == (["two", "three"], ["two"])
    user.will_answer("Cancel")
    assert not user.window.close()
