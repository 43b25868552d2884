import struct

import pytest
from PySide6.QtCore import Qt

from tests.games.lfs.sockets import closed_port, open_port, port_of, times_ms, waiting


@pytest.fixture
def first_tab():
    return "lfs"


def gather(user, opened, packets, until):
    user.qtbot.waitUntil(lambda: packets.extend(waiting(opened)) or bool(until(packets)))
    return packets


def test_playing_sends_every_sample_round_a_loop_and_a_step_sends_one(user):
    panel, box = user.panel, user.panel.sending
    user.unfold("Send to your program")
    user.press(Qt.Key.Key_End, view=panel.transport.repeat)
    with open_port() as own:
        box.address.setText(str(port_of(own)))
        panel.time_cursor.seek(32.7)
        assert waiting(own) == []
        user.click_on(box.send)
        played = times_ms(gather(user, own, [], lambda packets: len(packets) > 20))
        assert played == list(range(32_700, 32_700 + 10 * len(played), 10))
        user.press(Qt.Key.Key_K)
        assert user.snapshot.settings.time_s < 5
        panel.time_cursor.seek(20)
        gather(user, own, [], lambda packets: 20_000 in times_ms(packets))
        user.press(Qt.Key.Key_Period)
        assert times_ms(gather(user, own, [], len)) == [20_010]
        user.click_on(box.send)
        user.press(Qt.Key.Key_Period)
        assert (box.target, waiting(own)) == (None, [])


def test_a_change_of_speed_repeats_no_packet_and_a_pause_shows_the_last_one_sent(user, monkeypatch):
    monkeypatch.setattr("viewer.ui.panels.lfs.cursor._NOTICE_S", 0.3)  # Enough on a busy machine too.
    box, cursor = user.panel.sending, user.panel.time_cursor
    user.unfold("Send to your program")
    with open_port() as own:
        cursor.seek(0)
        user.type_into(box.address, str(port_of(own)))
        packets = gather(user, own, [], len)
        cursor.play_as(0.25, cursor.repeat)
        user.qtbot.wait(350)
        user.panel.transport.play.trigger()
        shown_ms = round(1000 * user.snapshot.settings.time_s)
        gather(user, own, packets, lambda packets: shown_ms in times_ms(packets))
        user.qtbot.wait(100)
        assert times_ms(packets + waiting(own)) == list(range(0, shown_ms + 1, 10))
        box.stop()


def test_a_bad_address_and_a_closed_port_are_explained(user):
    box = user.panel.sending
    user.unfold("Send to your program")
    user.type_into(box.address, "127.0.0.1:")
    user.qtbot.waitUntil(lambda: "is not an address" in box.error.text())
    with closed_port() as port:
        user.type_into(box.address, str(port))
        user.qtbot.waitUntil(lambda: f"Nothing is listening on 127.0.0.1:{port}" in box.error.text())
        box.stop()


def test_packets_are_forwarded_unchanged_while_the_window_stands_still_and_never_to_itself(user):
    live, box = user.panel.live, user.panel.live.forwarding
    user.unfold("Live from the game")
    live.port.setValue(0)
    live.listen.click()
    user.type_into(box.addresses, str(live.listener.port))
    user.qtbot.waitUntil(lambda: "own port" in box.status.text())
    assert not box.wanted.isChecked()
    with open_port() as game, open_port() as rig, open_port() as dash, closed_port() as closed:
        user.type_into(box.addresses, f"{closed}, {port_of(rig)}, 127.0.0.1:{port_of(dash)}")
        user.qtbot.waitUntil(lambda: len(live.listener.forward_routes) == 3)
        rig.settimeout(10)
        dash.settimeout(10)
        # No event is handled meanwhile, and they are more than a socket or the pipe to the window holds.
        for data in (b"junk", b"", *(struct.pack("<I60x", 10 * number) for number in range(1500))):
            game.sendto(data, ("127.0.0.1", live.listener.port))
            assert (rig.recv(999), dash.recv(999)) == (data, data)
        user.qtbot.waitUntil(lambda: len(live.listener.recorder) == 1500)
        user.qtbot.waitUntil(lambda: f"Nothing is listening on 127.0.0.1:{closed}" in box.status.text())
        live.listener.stop()
