"""Whole processes, from start to their first result."""

import os
import statistics
import subprocess
import sys
import tempfile

from tests.benchmarks.harness import ROOT, Figure

# Once its picture has been painted, each posts itself a key, and leaves when the event loop delivers that.
_ANSWERING = """
import os
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent

def leave_on_answering(kind):
    paint = kind.paintEvent
    def painted(view, event):
        paint(view, event)
        QCoreApplication.postEvent(view, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Left, Qt.KeyboardModifier(0)))
    kind.paintEvent = painted
    kind.keyPressEvent = lambda view, event: os._exit(0)
"""
_BARE_WINDOW = f"""{_ANSWERING}
import pyqtgraph as pg
app = pg.mkQApp()
leave_on_answering(pg.PlotWidget)
plot = pg.PlotWidget(); plot.resize(1280, 800)
plot.show(); app.exec()
"""
_OUR_WINDOW = f"""{_ANSWERING}
from viewer.cli import main
from viewer.ui.canvas.map_view import MapView
leave_on_answering(MapView)
main()
"""


def compare(ours, peer, repeats=9):
    """Median processor time of each in ms, taking turns."""
    times = {0: [], 1: []}
    with tempfile.TemporaryDirectory() as settings:
        environment = {**os.environ, "XDG_CONFIG_HOME": settings}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for _ in range(repeats + 1):
            for side, arguments in enumerate((ours, peer)):
                process = subprocess.Popen(
                    [sys.executable, *arguments],
                    cwd=ROOT,
                    env=environment,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                _, status, usage = os.wait4(process.pid, 0)
                assert status == 0
                times[side].append(1000 * (usage.ru_utime + usage.ru_stime))
    return (statistics.median(found[1:]) for found in times.values())


def measure():
    ours, peer = compare(["-c", _OUR_WINDOW], ["-c", _BARE_WINDOW], 5)
    yield Figure("start until the window answers a key", ours, "bare pyqtgraph window", peer, 2.5)
    ours, peer = compare(["main.py", "convert", "swg.world", "compass", "1", "2", "3"], ["-c", "import numpy"])
    yield Figure("`coordscope convert`", ours, "import numpy", peer, 2.5)
