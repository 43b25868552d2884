"""Live for Speed: a fast stream into the open window, and scrubbing a long recording."""

import multiprocessing
import socket
import time
import tracemalloc
from itertools import count

import numpy as np

from tests.benchmarks.harness import Figure, application, frame_ms, window_on
from viewer.games.lfs import demo
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import SAMPLE, Lap
from viewer.games.lfs.packet import EVERYTHING, encode
from viewer.games.lfs.recorder import MAX_SAMPLES, Recorder

RATE_HZ, SECONDS = 1000, 30


def laps(seconds):
    """The demo lap over and over at 100 Hz, never quite on the same line."""
    samples = np.resize(demo.lap().samples, 100 * seconds)
    samples["time_s"] = np.arange(len(samples)) / 100
    samples["position"][:, :2] += 3 * np.sin(samples["time_s"][:, np.newaxis] / (7, 11))
    return Lap(f"{seconds} s", samples)


def scrub_ms(lap):
    with window_on("lfs", Circuit.of(lap, demo.track(), None, title=lap.title, paths=())) as window:
        shares = (step * 0.381966 % 1 for step in count())
        return frame_ms(
            window.desk.panel.map, lambda _: window.desk.panel.time_cursor.seek_sample(int(next(shares) * len(lap)))
        )


def send(port):
    """Runs in a process of its own, as the game does."""
    lap = demo.lap()
    packets = [encode(lap.packet_values(n // 10) | {"time_ms": n}, EVERYTHING) for n in range(RATE_HZ * SECONDS)]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.bind(("127.0.0.1", 0))
        start = time.monotonic()
        for number, packet in enumerate(packets):
            time.sleep(max(0, start + number / RATE_HZ - time.monotonic()))
            sender.sendto(packet, ("127.0.0.1", port))


def stream():
    """How many samples were kept, and the gaps between frames in ms."""
    from PySide6.QtCore import QEventLoop, QTimer

    with window_on("lfs") as window:
        live, frames = window.desk.panel.live, []
        live.port.setValue(0)
        live.listen.click()
        window.desk.panel.map.layers.append(lambda sketch: frames.append(time.monotonic()))
        sender = multiprocessing.get_context("spawn").Process(target=send, args=(live.listener.port,))
        sender.start()
        loop, watch = QEventLoop(), QTimer(interval=500)
        watch.timeout.connect(lambda: sender.is_alive() or loop.quit())
        watch.start()
        loop.exec()
        application().processEvents()
        kept = len(live.listener.recorder)
        live.listener.recorder.clear()  # Or closing would ask to save it.
        return kept, 1000 * np.diff(frames[2:])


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
    kept, gaps_ms = stream()
    yield Figure("LFS: packets sent at 1,000 a second for 30 s", RATE_HZ * SECONDS, "kept", kept, 1, "packets")
    yield Figure(
        "LFS: gap between frames meanwhile, 99th percentile", np.percentile(gaps_ms, 99), "a pause that is felt", 200, 1
    )
    yield Figure("LFS: scrub an hour at 100 Hz, whole window", scrub_ms(laps(3600)), "a minute", scrub_ms(laps(60)), 2)
    bound = MAX_SAMPLES * SAMPLE.itemsize / 1e6
    yield Figure("LFS: memory held after 600,000 packets", held_megabytes(), "500,000 bare samples", bound, 1.05, "MB")
