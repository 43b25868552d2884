import csv
import math
import socket
import struct
import time
from pathlib import Path

import numpy as np
import pytest

from tests.games.lfs.sockets import closed_port, open_port, port_of, times_ms, waiting
from viewer.files.source import Source
from viewer.games.lfs.formats.recording_csv import read_recording
from viewer.games.lfs.outlet import read_target
from viewer.games.lfs.playback import Playback

RECORDING = Path(__file__).parents[1] / "games/lfs/formats/recording_v1.csv"


def test_send_gives_a_classic_packet_a_sample_at_the_pace_asked(cli):
    with open_port() as own:
        began_s = time.perf_counter()
        status, out, _ = cli("send", RECORDING, "--to", port_of(own), "--speed", 5)
        assert time.perf_counter() - began_s >= 0.51 / 5
        assert (status, out) == (0, f"Sent 3 packets to 127.0.0.1:{port_of(own)}\n")
        packets = waiting(own)
    assert times_ms(packets) == [13040, 13050, 0]
    motion = 0.01, -0.02, 0.375, math.pi / 2, 0.125, -0.0625, -1.5, 4.25, 0.175, -20.5, 0.25, 2.5
    assert packets[0] == struct.pack("<I12f3i", 13040, *motion, 983040, 1966080, 983040)


def test_a_loop_keeps_its_pace_and_its_time_goes_on():
    lap = read_recording(RECORDING, Source())[0]
    playback = Playback(type(lap)("", lap.samples[:2]), 0.01, speed=2, loops=True, began_s=100)
    dues_s, packets = zip(*(each for each, _ in zip(playback.packets(), range(4), strict=False)), strict=True)
    assert dues_s == pytest.approx([100, 100.005, 100.01, 100.015])
    assert times_ms(packets) == [13050, 13060, 13070, 13080]
    assert playback.time_at(100.007) == pytest.approx(0.004)


def test_a_closed_port_is_one_line(cli):
    with closed_port() as port:
        status, out, err = cli("send", RECORDING, "--to", f"127.0.0.1:{port}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"nothing is listening on 127.0.0.1:{port}" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "127.0.0.1"], "write HOST:PORT"),
        (["--to", "127.0.0.1:70000"], "from 1 to 65535"),
        (["--to", "0"], "from 1 to 65535"),
        (["--to", "127.0.1:{}"], "not an IP address"),
        (["--to", "rig:{}"], "no computer is known by the name 'rig'"),
        (["--to", "{}", "--speed", "0"], "--speed"),
        (["--to", "{}", "--speed", "nan"], "--speed"),
        (["--to", "{}", "--lap", "1"], "--path"),
    ],
)
def test_bad_arguments_are_one_line_and_send_nothing(cli, monkeypatch, arguments, cause):
    def unknown(*arguments, **options):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with open_port() as own:
        status, _, err = cli("send", RECORDING, *(argument.format(port_of(own)) for argument in arguments))
        assert (status, err.count("\n"), waiting(own)) == (2, 1, [])
    assert cause in err


def test_an_address_is_read_in_each_of_its_forms():
    texts = ("4123", " :4123", "127.0.0.1: 4123", "[::1]:4123")
    assert [str(read_target(text)) for text in texts] == [*["127.0.0.1:4123"] * 3, "[::1]:4123"]


def test_the_export_of_a_raf_agrees_with_what_the_game_stored(cli, reference, tmp_path):
    data = reference / "lfs/data"
    assert cli("export", data / "test1.raf", tmp_path / "lap.csv")[0] == 0
    table = np.genfromtxt(tmp_path / "lap.csv", delimiter=",", names=True)
    stored = np.frombuffer((data / "test1.raf").read_bytes(), "21V,3i1,<f4,<f4,160V", offset=1024)
    felt_g = np.column_stack([table[f"felt_{axis}_g"] for axis in "xyz"])
    assert np.median(np.abs(felt_g - stored["f1"] / 20), axis=0).max() < 0.05
    assert table["speed_m_s"] == pytest.approx(stored["f2"], abs=0.3)
    assert table["distance_m"] == pytest.approx(stored["f3"], abs=0.5)


def test_vectors_are_exported_in_the_cars_axes_and_the_file_opens_again(cli, tmp_path):
    cli("export", RECORDING, tmp_path / "out.csv")
    first = next(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    # The car faces west with its nose up by 0.125 rad.
    assert float(first["vel_car_y_m_s"]) == pytest.approx(20.5 * math.cos(0.125) + 2.5 * math.sin(0.125), abs=1e-4)
    assert float(first["accel_car_y_m_s2"]) == pytest.approx(1.5 * math.cos(0.125) + 0.175 * math.sin(0.125), abs=1e-4)
    assert cli("check", tmp_path / "out.csv")[0] == 0


def test_export_never_replaces_what_it_reads_and_names_a_missing_lap(cli, reference, tmp_path):
    (own := tmp_path / "run.csv").write_bytes(RECORDING.read_bytes())
    assert [cli("export", own, out)[0] for out in (own, tmp_path / "run.raf")] == [2, 2]
    assert own.read_bytes() == RECORDING.read_bytes()
    data = reference / "lfs/data"
    err = cli("export", data / "test1.raf", own, "--lap", 2, "--path", data / "BL1.pth")[2]
    assert "there is no lap 2: it has 1 lap of BL1.pth" in err
