import math
import struct

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog
from scipy.ndimage import binary_erosion

from tests.games.lfs.dumps import wireshark
from tests.games.lfs.sockets import open_port
from tests.ui.looking import coloured, lies_on
from viewer.games.lfs import demo
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.shell.application import settle
from viewer.ui.widgets.controls import Section
from viewer.ui.widgets.theme import current_theme, mixed

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def first_tab():
    return "lfs"


@pytest.fixture
def panel(user):
    panel = user.panel
    panel.live.port.setValue(0)
    user.unfold("Live from the game")
    return panel


@pytest.fixture
def own_socket():
    with open_port() as opened:
        yield opened


def westward(time_ms, x_m=15):
    """A car at (x, 30, 15) that faces west at 20 m/s and accelerates to the north, which is its right."""
    return struct.pack("<I12f3i", time_ms, 0, 0, 0, math.pi / 2, 0, 0, 0, 5, 0, -20, 0, 0, x_m * 65536, 1966080, 983040)


def fact(user, label):
    return next(text for facts in user.snapshot.inspection.facts for name, text in facts.rows if name == label)


def count_of(user, colour, widget):
    return np.count_nonzero(np.abs(user.pixels(widget) - QColor(colour).getRgb()[:3]).max(axis=-1) < 70)


def test_it_opens_on_the_car_with_its_vectors_and_plots_drawn(user, panel):
    theme, car = current_theme(), demo.lap().samples[860]
    assert user.window.desk.inspector.title.text() == "Car at 8.60 s"
    assert user.numbers("car") == [0, 0, 0]
    for field, colour in (("velocity", theme.category(1)), ("acceleration", theme.category(0))):
        along = car[field] / np.linalg.norm(car[field])
        assert user.shows_colour(colour, car["position"] + 40 * along)
    for view in (panel.car_view, *panel.channels.plots):
        assert all(count_of(user, colour, view) > 10 for colour in (theme.y, theme.z))
    assert count_of(user, theme.category(0), panel.g_g) > 80
    assert "assumed" in fact(user, "AngVel, car")
    assert panel.live.listener.port is None


def test_the_nodes_of_the_path_crowd_out_no_name(user, panel, monkeypatch):
    reserved = []
    monkeypatch.setattr(Sketch, "keep_clear", lambda sketch, point, radius_px: reserved.append(sketch.pixels(point)))
    user.pixels()
    cone, finish = user.map.pixel_of([demo.layout().position[-1], demo.track().lanes[0].centre[0]])
    assert [np.linalg.norm(reserved - pixel, axis=1).min() < 1 for pixel in (cone, finish)] == [True, False]


def test_the_trail_the_plots_the_slider_and_the_keys_move_one_cursor(user, panel):
    user.click(demo.lap().samples["position"][2000])
    assert user.window.desk.inspector.title.text() == "Car at 20.00 s"
    assert (panel.transport.slider.value(), panel.channels.plots[1].line.value()) == (2000, 20)
    user.press(Qt.Key.Key_Right, view=panel.transport.slider)
    user.press(Qt.Key.Key_Period)
    assert user.snapshot.settings.time_s == 20.02
    plot = panel.channels.plots[0]
    user.click_pixel(plot.item.vb.mapViewToScene(QPointF(5, 0)).toTuple(), plot)
    assert user.snapshot.settings.time_s == pytest.approx(5)
    user.drag(*demo.lap().samples["position"][[500, 600]])
    assert user.numbers("world") == pytest.approx(demo.lap().samples["position"][600], abs=0.2)


def test_playing_leaves_a_clicked_point_where_it_is_and_stops_in_another_tab(user, panel):
    user.click((-60, -20, 0))
    seen_from_car = user.numbers("car")
    user.press(Qt.Key.Key_K)
    user.qtbot.waitUntil(lambda: user.snapshot.settings.time_s > 8.7)
    user.qtbot.waitUntil(lambda: user.numbers("car") != seen_from_car)
    assert user.numbers("world")[:2] == pytest.approx([-60, -20])
    user.show("corsixth")
    assert not panel.time_cursor.is_running


def test_a_pasted_packet_is_decoded_and_its_car_is_a_frame(user, panel):
    user.press(Qt.Key.Key_B)
    panel.packet.hex.setText("00 zz")
    assert "not hexadecimal" in panel.packet.summary.text()
    panel.packet.hex.setText(westward(7).hex(" "))
    assert "983040, 1966080, 983040" in panel.packet.table.toPlainText()
    user.qtbot.mouseClick(panel.packet.use, LEFT)
    assert (fact(user, "Vel, car"), fact(user, "Accel, car")) == ("0.00, 20.00, 0.00 m/s", "5.00, 0.00, 0.00 m/s²")
    assert fact(user, "coded as") == "InSim word 16384, layout byte 192"
    user.click((-25, 60, 0))
    assert user.numbers("car") == pytest.approx([30, 40, 0], abs=1e-3)
    assert user.numbers("raw") == [-25 * 65536, 60 * 65536, 983040]


def test_go_to_takes_raw_positions_and_packets(user, panel):
    user.go_to("{983040, 1966080, 983040}")
    assert user.numbers("world") == [15, 30, 15]
    user.go_to(westward(0, x_m=-7).hex())
    assert user.numbers("world") == [-7, 30, 15]


def test_a_dump_pasted_into_go_to_or_the_packet_view_is_the_packet(user, panel):
    user.go_to(wireshark(westward(0, x_m=-7)))
    assert user.numbers("world") == [-7, 30, 15]
    user.press(Qt.Key.Key_B, view=user.map)
    QApplication.clipboard().setText(wireshark(westward(7)))
    panel.packet.hex.paste()
    assert panel.packet.summary.text() == "Pasted: 64 bytes, classic."
    assert "983040, 1966080, 983040" in panel.packet.table.toPlainText()


def test_packets_through_a_real_socket_are_shown_saved_and_opened_again(user, panel, own_socket, tmp_path, monkeypatch):
    live = panel.live
    user.qtbot.mouseClick(live.listen, LEFT)
    assert f"OutSim Port {live.listener.port}" in live.cfg.text()
    not_a_number = westward(5030)[:40] + struct.pack("<f", math.nan) + westward(5030)[44:]
    for data in (westward(5000), westward(5020, 14), westward(5010), b"junk", b"", not_a_number, westward(0, 100)):
        own_socket.sendto(data, ("127.0.0.1", live.listener.port))
    user.qtbot.waitUntil(lambda: "3 samples kept" in live.status.text())
    assert "1 restart" in live.status.text()
    assert all(f"1 packet not used: {reason}" in live.unused.text() for reason in ("late", "4 bytes", "0 bytes", "NaN"))
    user.qtbot.waitUntil(lambda: user.numbers("world") == [100, 30, 15])
    assert user.shows_colour(current_theme().probe, (102, 30, 15))
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "run")) or True)
    user.qtbot.mouseClick(panel.save, LEFT)
    user.open(tmp_path / "run.csv")
    assert user.snapshot.document.lap.samples["position"][:, 0].tolist() == [15, 14, 100]
    assert user.numbers("world") == [15, 30, 15]
    user.window.close()
    assert live.listener.port is None


def test_the_demo_lap_arrives_over_loopback_in_the_chosen_opts(user, panel):
    panel.live.opts.setText("1ff")
    user.qtbot.mouseClick(panel.live.demo, LEFT)
    user.qtbot.waitUntil(lambda: len(user.snapshot.settings.feed or ()) > 10)
    arrived = user.snapshot.settings.feed.samples["position"]
    assert arrived == pytest.approx(demo.lap().samples["position"][: len(arrived)], abs=1 / 65536)
    assert "280 bytes, Opts 1ff" in panel.live.status.text()
    user.press(Qt.Key.Key_K)
    paused_s = user.snapshot.settings.time_s
    user.qtbot.waitUntil(lambda: len(user.snapshot.settings.feed) > len(arrived) + 10)
    assert user.snapshot.settings.time_s == paused_s


def test_a_port_in_use_and_a_silent_one_are_explained(user, panel, own_socket, monkeypatch):
    live = panel.live
    live.port.setValue(own_socket.getsockname()[1])
    user.qtbot.mouseClick(live.demo, LEFT)
    assert "is in use" in live.error.text()
    assert (live.listener.port, live.listener.sends_demo) == (None, False)
    monkeypatch.setattr("viewer.ui.panels.lfs.live_box._QUIET_S", 0.05)
    live.port.setValue(0)
    user.qtbot.mouseClick(live.listen, LEFT)
    user.qtbot.waitUntil(live.help.isVisible)
    assert (live.error.isVisible(), live.cfg.isVisible()) == (False, True)
    own_socket.sendto(westward(0), ("127.0.0.1", live.listener.port))
    user.qtbot.waitUntil(lambda: not live.cfg.isVisible())
    user.qtbot.wait(150)
    assert not live.help.isVisible()
    live.listener.recorder.clear()


def test_a_lap_a_path_and_a_layout_open_together_and_objects_are_true_to_size(user, panel, reference):
    data = reference / "lfs/data"
    for name in ("test1.raf", "KY1.pth", "WE1X_demo_lights.lyt", "BL1.pth"):
        user.open(data / name)
    assert user.snapshot.document.title == "test1.raf + WE1X_demo_lights.lyt + BL1.pth"
    assert user.shows_colour(current_theme().probe, (-58.49, 120.63, 6.6))
    layout = user.snapshot.document.layout
    user.map.frame(layout.position[17], 20)
    heading = math.radians(158.90625)
    right = np.array([math.cos(heading), math.sin(heading), 0])
    near_end, past_end = (layout.position[17] + metres * right for metres in (3.8, 4.6))
    assert user.shows_colour(current_theme().category(6), near_end)
    assert not user.shows_colour(current_theme().category(6), past_end)
    user.click(near_end)
    assert (user.window.desk.inspector.title.text(), fact(user, "width")) == (
        "InSim checkpoint 2",
        "8 m, across its heading",
    )
    assert (fact(user, "InSim word"), fact(user, "layout byte")) == ("28928", "241")


def test_a_path_alone_has_nodes_to_click_and_no_car(user, panel, reference):
    user.open(reference / "lfs/data/BL1.pth")
    user.map.frame((-61.4501, 123.6113), 100)
    user.click((-61.4501, 123.6113, 0))
    assert user.snapshot.inspection.facts[0].title == "Node 301 of the path"
    assert "car" not in user.rows()
    assert not panel.transport.isEnabled()


def record(user, samples):
    """Straight into the recorder: the sockets have tests of their own."""
    recorder = user.panel.live.listener.recorder
    for index in range(recorder.total, recorder.total + samples):
        recorder.receive(westward(10 * index), index / 100)
    return recorder


def test_an_unsaved_recording_is_asked_about_before_it_is_lost(user, panel, tmp_path, monkeypatch):
    recorder = record(user, 3)
    user.qtbot.mouseClick(panel.live.demo, LEFT)
    assert "Clear the recording first" in panel.live.error.text()
    user.will_answer("Cancel")
    assert not user.window.close()
    panel.live.clear.setEnabled(True)
    user.will_answer("Cancel")
    user.qtbot.mouseClick(panel.live.clear, LEFT)
    assert len(recorder) == 3
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "run")) or True)
    user.will_answer("Save")
    assert user.window.close()
    assert len((tmp_path / "run.csv").read_text().splitlines()) == 4


def test_save_as_csv_writes_the_lap_that_is_shown(user, panel, reference, tmp_path, monkeypatch):
    recorder = record(user, 3)
    user.open(reference / "lfs/data/test1.raf")
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "run")) or True)
    user.press(Qt.Key.Key_S)
    assert recorder.unsaved == 3
    user.open(tmp_path / "run.csv")
    lap = user.snapshot.document.lap
    assert (len(lap), list(user.snapshot.document.problems)) == (9586, [])
    assert lap.samples["position"][0] == pytest.approx([-58.4938, 120.6319, 6.6132], abs=1e-4)
    assert fact(user, "Time") == "0 ms, on line 2"
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "live")) or True)
    user.qtbot.keyClick(panel.sources, Qt.Key.Key_Down)
    user.qtbot.mouseClick(panel.save, LEFT)
    assert (len((tmp_path / "live.csv").read_text().splitlines()), recorder.unsaved) == (4, 0)


def test_a_users_lap_opens_on_its_sample_alone_with_room_for_the_map(user, reference):
    panel = user.panel
    assert panel.prediction.currentText() == "dt 1 s"
    user.open(reference / "lfs/data/test1.raf")
    assert (panel.prediction.currentText(), panel.live.isVisible(), panel.sending.isVisible()) == ("Off", False, False)
    unfolded = [each.title for each in user.window.desk.inspector.findChildren(Section) if each.body.isVisible()]
    assert sorted(unfolded) == ["Position and heading", "Sample 1"]
    assert (user.map.size_px >= (600, 330)).all()


def test_packets_that_arrive_during_a_long_save_are_kept_as_unsaved(user, panel, tmp_path, monkeypatch):
    monkeypatch.setattr("viewer.games.lfs.formats.recording_csv._BLOCK_ROWS", 2)
    monkeypatch.setattr("viewer.ui.panels.lfs.saving._PROGRESS_AFTER_MS", 0)
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "run")) or True)
    recorder = record(user, 9)
    QTimer.singleShot(0, lambda: record(user, 2))
    assert panel.live.saver.save_live()
    assert (len((tmp_path / "run.csv").read_text().splitlines()), recorder.unsaved) == (10, 2)
    recorder.clear()


def test_the_dot_of_the_g_g_plot_lies_the_way_that_the_car_is_pushed(user):
    sample = demo.lap().samples[demo.lap().index_at(user.snapshot.settings.time_s)]
    heading, (east, north, _) = sample["angles"][0], sample["acceleration"]
    pixels = user.pixels(user.panel.g_g.viewport())
    dot = binary_erosion((pixels == QColor(current_theme().category(0)).getRgb()[:3]).all(axis=-1), np.ones((4, 4)))
    down, right = np.argwhere(dot).mean(axis=0) - np.array(dot.shape) / 2
    assert math.atan2(-down, right) % math.tau == pytest.approx(
        (math.atan2(north, east) - heading) % math.tau, abs=0.06
    )


def test_the_road_is_as_wide_as_its_path_says_and_the_trail_goes_through_the_samples(user):
    lane, theme, driven = demo.track().lanes[0], current_theme(), demo.lap().samples["position"][[1500, 1510, 1520]]
    node = np.linalg.norm(lane.centre - driven[1], axis=1).argmin()
    user.map.frame(driven[1], 60)
    settle(user.window)
    pixels = user.pixels()
    right = np.cross(lane.forward[node], (0, 0, 1))
    across = [lane.centre[node] + share * limit * right for share in (0.85, 1.15) for limit in lane.road_limits[node]]
    road = coloured(pixels, mixed(theme.land, theme.dim, 0.16), 4)
    assert lies_on(road, user.map.pixel_of(across), 1) == [True, True, False, False]
    assert all(lies_on(pixels.max(axis=-1) < 190, user.map.pixel_of(driven), 1))


def test_the_attitude_s_y_axis_leaves_the_car_along_its_heading(user, panel):
    view, heading = panel.car_view, demo.lap().samples["angles"][860, 0]
    red, green, _ = np.moveaxis(user.pixels(view.viewport()), -1, 0)
    ahead = np.outer([2.9, 3.2, 3.4], (-math.sin(heading), math.cos(heading), 0))
    assert all(lies_on(green - red > 30, view.pixel_of(ahead), 1))
