"""A fast OutSim stream into the open window, which forwards it."""

import multiprocessing
import socket
import time

from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmarks.harness import Figure, application, window_on
from tests.games.lfs.sockets import open_port, waiting
from viewer.games.lfs import demo
from viewer.games.lfs.outlet import Target
from viewer.games.lfs.packet import EVERYTHING, encode

RATE_HZ, SECONDS = 1000, 30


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
    """How many samples were kept, and how many packets were forwarded."""
    spawn = multiprocessing.get_context("spawn")
    with window_on("lfs") as window, open_port() as rig:
        live, forwarded = window.desk.panel.live, spawn.Value("i")
        live.port.setValue(0)
        live.listen.click()
        live.listener.forward([Target(*rig.getsockname())])
        game = spawn.Process(target=send, args=(live.listener.port, rig, forwarded))
        game.start()
        loop, watch = QEventLoop(), QTimer(interval=500)
        watch.timeout.connect(lambda: game.is_alive() or loop.quit())
        watch.start()
        loop.exec()
        application().processEvents()
        kept = len(live.listener.recorder)
        live.listener.recorder.clear()  # Or closing would ask to save it.
        return kept, forwarded.value


def measure():
    kept, forwarded = stream()
    for fate, count in ("kept", kept), ("forwarded", forwarded):
        yield Figure("Live for Speed: a stream of 30 s at 1,000 a second", RATE_HZ * SECONDS, fate, count, 1, "packets")
