import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

from tests.games.lfs.circling import circling, on_circle, round_track
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.recording_csv import write_recording
from viewer.ui.learn.gestures import LessonHands
from viewer.ui.panels.lfs.scenery import ghost_colour
from viewer.ui.widgets.theme import current_theme


@pytest.fixture
def first_tab():
    return "lfs"


def test_a_ghost_drives_alongside_and_the_plots_go_by_distance(user, tmp_path, monkeypatch):
    lap = circling([0, 5, 25, 50, 55], [-0.25, 0, 1, 2, 2.2])
    user.tab.open(Circuit.of(lap, round_track(), None, title="round.csv", paths=()))
    hands, plots = LessonHands(user.window.desk), user.panel.channels
    hands.perform([("choose", "Lap", "Lap 2, 0:25.00"), ("choose", "Ghost", "Fastest lap, 0:20.00")])
    user.pixels(plots)
    user.click_pixel(plots.plots[1].item.vb.mapViewToScene(QPointF(100 * np.pi, 0)).toTuple(), plots.plots[1])
    assert user.numbers("world") == pytest.approx([-100, 0, 0], abs=0.3)
    assert [readout.text() for readout in plots.readouts] == ["90.48 km/h   ghost 113.10", "2.50 s lost"]
    assert user.shows_colour(ghost_colour(current_theme()), on_circle([0.625])[0], within_px=8)
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "lap")) or True)
    user.will_answer("Lap 2")
    user.press(Qt.Key.Key_S)
    assert len((tmp_path / "lap.csv").read_text().splitlines()) == pytest.approx(2501, abs=1)


def test_another_file_is_the_ghost_and_stays_when_the_next_lap_is_opened(user, tmp_path, monkeypatch):
    for name, seconds in (("slow", 22), ("own", 20), ("next", 19)):
        write_recording(tmp_path / f"{name}.csv", circling([0, seconds], [0, 1], step_s=0.1))
    user.open(tmp_path / "own.csv")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *arguments: (str(tmp_path / "slow.csv"), ""))
    LessonHands(user.window.desk).choose("Ghost", "Another file…")
    user.qtbot.waitUntil(lambda: user.panel.laps.ghost.currentText() == "slow.csv")
    user.panel.time_cursor.seek(20)
    assert user.panel.channels.readouts[1].text() == "1.99 s gained"
    user.open(tmp_path / "next.csv")
    assert (user.snapshot.document.title, user.panel.laps.ghost.currentText()) == ("slow.csv + next.csv", "slow.csv")
