"""Whole processes, from start to their first result."""

import os
import statistics
import subprocess
import sys
import tempfile

from tests.benchmarks.harness import ROOT, Figure

# Each leaves as soon as its picture has been painted.
_BARE_WINDOW = """
import os, PySide6, pyqtgraph as pg
app = pg.mkQApp()
plot = pg.PlotWidget(); plot.resize(1280, 800)
paint = plot.paintEvent
plot.paintEvent = lambda event: (paint(event), os._exit(0))
plot.show(); app.exec()
"""
_OUR_WINDOW = """
import os
from viewer.cli import main
from viewer.ui.canvas.view import View
paint = View.paintEvent
View.paintEvent = lambda *arguments: (paint(*arguments), os._exit(0))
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
    yield Figure("start to first picture", ours, "bare pyqtgraph window", peer, 1.5)
    ours, peer = compare(["main.py", "convert", "swg.world", "compass", "1", "2", "3"], ["-c", "import numpy"])
    yield Figure("`coordscope convert`", ours, "import numpy", peer, 2.5)
