import math
import struct

import numpy as np
import pytest

from viewer.files.source import Source
from viewer.games.lfs.formats.recording_csv import read_recording, write_recording
from viewer.games.lfs.live_text import cfg_lines
from viewer.games.lfs.recorder import LATE, OTHER_SENDER, REPEATED, Recorder
from viewer.games.lfs.timing import intervals_ms, mishaps


def datagram(time_ms, heading=0.0, x_raw=0, tail=b""):
    return struct.pack("<I12f3i", time_ms, 0, 0, 0, heading, *[0] * 8, x_raw, 0, 0) + tail


def fed(times_ms, capacity=1000):
    recorder = Recorder(capacity)
    for index, time_ms in enumerate(times_ms):
        recorder.receive(datagram(time_ms), index / 100)
    return recorder


def test_late_and_repeated_packets_are_counted_and_dt_comes_from_time():
    recorder = fed([100, 110, 140, 120, 140, 150])
    assert recorder.lap.times_s.tolist() == [0, 0.01, 0.04, 0.05]
    assert recorder.refused == {LATE: 1, REPEATED: 1}


def test_the_clock_wraps_without_a_restart():
    recorder = fed([2**32 - 10, 0, 10])
    assert (recorder.lap.times_s.tolist(), recorder.restarts) == ([0, 0.01, 0.02], 0)


def test_a_restart_begins_a_run_and_time_goes_on():
    samples = fed([90_000, 90_010, 0, 10]).lap.samples
    assert samples["run"].tolist() == [0, 0, 1, 1]
    assert samples["time_s"].tolist() == [0, 0.01, 0.51, 0.52]


def test_a_short_rewind_is_a_restart_after_silence_or_when_it_persists():
    recorder = fed([900])
    recorder.receive(datagram(500), 5.0)
    assert (recorder.restarts, len(recorder)) == (1, 2)
    assert fed([900, *range(0, 400, 10)]).restarts == 1


def test_a_second_sender_is_kept_out():
    recorder = Recorder(10)
    for time_ms, sender in ((10, 1), (99_000, 2), (20, 1)):
        recorder.receive(datagram(time_ms, tail=struct.pack("<i", sender)), 0)
    assert (len(recorder), recorder.refused) == (2, {OTHER_SENDER: 1})


def test_packets_without_time_go_by_arrival():
    recorder = Recorder(10)
    recorder.opts = 8
    for arrival_s in (7, 7.25):
        recorder.receive(datagram(0)[4:], arrival_s)
    assert recorder.lap.times_s.tolist() == [0, 0.25]


def test_junk_is_counted_under_a_bounded_number_of_reasons():
    recorder = Recorder(10)
    for data in (datagram(1, math.nan), datagram(2, 1e9), *(bytes(size) for size in range(300, 800))):
        recorder.receive(data, 0)
    assert recorder.lap is None
    assert list(recorder.refused)[:2] == [
        "NaN or infinity in an angle",
        "an angle is impossibly large: wrong Opts, or not OutSim",
    ]
    assert recorder.refused.total() == 502
    assert len(recorder.refused) <= 13


def test_a_full_buffer_drops_the_oldest_and_leaves_an_earlier_lap_alone():
    recorder = fed(range(0, 1000, 10), capacity=100)
    earlier = recorder.lap
    recorder.receive(datagram(1000), 1)
    assert recorder.lap.samples["game_time_ms"].tolist() == list(range(200, 1010, 10))
    assert earlier.samples["game_time_ms"].tolist() == list(range(0, 1000, 10))
    assert recorder.forgotten == 20


def test_the_rate_is_of_recent_packets():
    recorder = fed(range(0, 5000, 10))
    assert (recorder.rate_hz(4.99), recorder.rate_hz(60)) == pytest.approx((100, 0))


def test_cfg_lines_give_opts_in_hex():
    assert cfg_lines("127.0.0.1", 4123, 511).splitlines()[3:] == ["OutSim Port 4123", "OutSim ID 0", "OutSim Opts 1ff"]


def test_demo_packets_never_join_a_real_recording_or_count_as_unsaved():
    recorder = Recorder(10)
    recorder.receive(datagram(0, x_raw=65536), 0, is_demo=True)
    assert recorder.unsaved == 0
    for time_ms, is_demo in ((10, False), (20, True), (30, False)):
        recorder.receive(datagram(time_ms), time_ms / 1000, is_demo=is_demo)
    assert (recorder.lap.samples["game_time_ms"].tolist(), recorder.unsaved) == ([10, 30], 2)


def test_the_settled_part_of_a_live_lap_is_its_start_and_seldom_changes():
    recorder, settled = Recorder(capacity=2500), set()
    for index in range(3200):
        recorder.receive(struct.pack("<I60x", 10 * index), index / 100)
        lap = recorder.lap
        assert np.array_equal(lap.settled.times_s, lap.times_s[: len(lap.settled)])
        assert len(lap) - len(lap.settled) < 1000
        settled.add(lap.settled)
    assert len(settled) < 10


def test_losses_and_gaps_are_told_from_jitter_and_survive_saving(tmp_path):
    recorder = Recorder(5000)
    for time_ms in (*range(0, 15_000, 10), *range(15_030, 16_000, 10), *range(16_500, 17_000, 10)):
        paused_s = 2 * (time_ms >= 500)
        recorder.receive(datagram(time_ms), time_ms / 1000 + 0.004 * (time_ms == 100) + paused_s)
    write_recording(tmp_path / "run.csv", recorder.lap)
    for lap in (recorder.lap, read_recording(tmp_path / "run.csv", Source())[0]):
        found = mishaps(lap)
        assert (found.lost_text, lap.times_s[found.after_loss].tolist()) == ("3 lost", [15.03])
        assert lap.times_s[found.after_gap].tolist() == [0.5, 16.5]
        assert intervals_ms(lap, slice(10, 12)) == pytest.approx(np.array([(14, 10), (6, 10)]))
