"""Live for Speed: a fast stream into the open window, and scrubbing a long recording."""

import multiprocessing
import socket
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from tests.benchmarks.bench_pauses import LIMIT_MS, longest_pause_ms
from tests.benchmarks.harness import REFERENCE, Figure, application, empty_plot_frame_ms, sweep_ms, window_on
from tests.games.lfs.sockets import open_port, waiting
from viewer.games.lfs import demo
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.recording_csv import write_recording
from viewer.games.lfs.lap import SAMPLE, Lap
from viewer.games.lfs.outlet import Target
from viewer.games.lfs.packet import EVERYTHING, encode
from viewer.games.lfs.recorder import MAX_SAMPLES, Recorder
from viewer.games.lfs.shown import FASTEST

RATE_HZ, SECONDS = 1000, 30
REAL_FILES = "test1.raf", "BL1.pth", "WE1X_demo_lights.lyt"


def laps(seconds):
    """The demo lap over and over at 100 Hz, never quite on the same line."""
    samples = np.resize(demo.lap().samples, 100 * seconds)
    samples["time_s"] = np.arange(len(samples)) / 100
    samples["position"][:, :2] += 3 * np.sin(samples["time_s"][:, np.newaxis] / (7, 11))
    return Lap(f"{seconds} s", samples)


def beside_empty_plot(view, cost_ms):
    """(ours, an empty plot's) in ms. They take turns, and the round with the middle ratio counts."""
    rounds = [(cost_ms(), empty_plot_frame_ms(view)) for _ in range(3)]
    return sorted(rounds, key=lambda pair: pair[0] / pair[1])[1]


def frames():
    """Frames of the whole window, on an hour with a ghost. Each is a mean, so the inspector's turns count too."""
    lap = laps(3600)
    with window_on("lfs", Circuit.of(lap, demo.track(), None, title=lap.title, paths=())) as window:
        tab, panel = window.desk.tab, window.desk.panel
        tab.configure(replace(tab.snapshot.settings, ghost=FASTEST))
        slider, cursor, view = panel.transport.slider, panel.time_cursor, panel.map
        application().processEvents()

        def drag_ms(pixels):
            """The handle is held, and moved this far for each frame."""
            at = QPoint(8, slider.height() // 2)
            cursor.seek(0)
            QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=at)

            def move(step):
                at.setX(at.x() + step * pixels)
                QTest.mouseMove(slider, at)

            cost_ms = sweep_ms(move, 120)
            QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=at)
            return cost_ms

        def play_ms():
            cursor.play()
            cost_ms = sweep_ms(lambda _: cursor.catch_up(), 120)
            cursor.pause()
            return cost_ms

        for work, limit, cost_ms in (
            ("scrub an hour with a ghost", 5, lambda: drag_ms(2)),
            ("scrub it so fast that each frame is another lap", 5, lambda: drag_ms(10)),
            ("play it", 5, play_ms),
            ("pan its map", 4, lambda: sweep_ms(lambda step: view.pan(12 * step, 0))),
            ("zoom its map", 4, lambda: sweep_ms(lambda step: view.zoom(1.1**step))),
            ("zoom its plots", 4, lambda: sweep_ms(lambda step: panel.channels.plots[0].zoomed.emit(1.5**step), 20)),
        ):
            ours_ms, empty_ms = beside_empty_plot(view, cost_ms)
            yield Figure(f"LFS: {work}, whole window", ours_ms, "an empty plot", empty_ms, limit)


def pauses():
    """bench_pauses.py has the first visit and a .raf."""
    data = REFERENCE / "lfs/data"
    with tempfile.TemporaryDirectory() as folder, window_on("lfs") as window:
        write_recording(hour := Path(folder) / "hour.csv", laps(3600))
        opener, live = window.desk.opener, window.desk.panel.live
        live.port.setValue(0)
        longest_pause_ms(window, window.model.warm_up)
        for work, act in (
            ("open a lap, a path and a layout", lambda: opener.open([data / name for name in REAL_FILES])),
            ("open an hour's recording", lambda: opener.open([hour])),
            ("start to listen", live.listen.click),
        ):
            yield Figure(f"LFS: longest pause, {work}", longest_pause_ms(window, act), "limit", LIMIT_MS, 1)


def send(port, rig, forwarded):
    """Runs in a process of its own, as the game does, and counts what comes back to the rig."""
    rig.setblocking(False)
    lap = demo.lap()
    packets = [encode(lap.packet_values(n // 10) | {"time_ms": n}, EVERYTHING) for n in range(RATE_HZ * SECONDS)]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.bind(("127.0.0.1", 0))
        start = time.monotonic()
        for number, packet in enumerate(packets):
            time.sleep(max(0, start + number / RATE_HZ - time.monotonic()))
            sender.sendto(packet, ("127.0.0.1", port))
            forwarded.value += len(waiting(rig))
    time.sleep(0.5)
    forwarded.value += len(waiting(rig))


def stream():
    """How many samples were kept, how many packets were forwarded, and the gaps between frames in ms."""
    spawn = multiprocessing.get_context("spawn")
    with window_on("lfs") as window, open_port() as rig:
        live, painted, forwarded = window.desk.panel.live, [], spawn.Value("i")
        live.port.setValue(0)
        live.listen.click()
        live.listener.forward([Target(*rig.getsockname())])
        window.desk.panel.map.layers.append(lambda sketch: painted.append(time.monotonic()))
        game = spawn.Process(target=send, args=(live.listener.port, rig, forwarded))
        game.start()
        loop, watch = QEventLoop(), QTimer(interval=500)
        watch.timeout.connect(lambda: game.is_alive() or loop.quit())
        watch.start()
        loop.exec()
        application().processEvents()
        kept = len(live.listener.recorder)
        live.listener.recorder.clear()  # Or closing would ask to save it.
        return kept, forwarded.value, 1000 * np.diff(painted[2:])


def held_megabytes():
    """After a fifth more packets than the buffer holds."""
    tail = encode({})[4:]
    recorder = Recorder()
    for number in range(MAX_SAMPLES * 6 // 5):
        if number == MAX_SAMPLES:
            tracemalloc.start()  # Tracing is slow, and the buffer is made anew with the next packet.
        recorder.receive(number.to_bytes(4, "little") + tail, number / RATE_HZ)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 1e6


def measure():
    kept, forwarded, gaps_ms = stream()
    yield Figure("LFS: packets sent at 1,000 a second for 30 s", RATE_HZ * SECONDS, "kept", kept, 1, "packets")
    yield Figure("LFS: the same packets", RATE_HZ * SECONDS, "forwarded", forwarded, 1, "packets")
    yield Figure(
        "LFS: gap between frames meanwhile, 99th percentile", np.percentile(gaps_ms, 99), "a pause that is felt", 200, 1
    )
    yield from frames()
    yield from pauses()
    bound = MAX_SAMPLES * SAMPLE.itemsize / 1e6
    yield Figure("LFS: memory held after 600,000 packets", held_megabytes(), "500,000 bare samples", bound, 1.05, "MB")
