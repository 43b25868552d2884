"""A generated planet of a million rows: buildings of one cell and eight things, spread over 64 files."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.bench_pauses import editing_actions, longest_pause_ms
from tests.benchmarks.harness import ROOT, Figure, application, plot_like, sweep_ms, window_on
from tests.games.swg.tables import CELL, HOUSE, row, write
from viewer.games.swg.frames import ENGINE_GRID
from viewer.ui.shell.application import settle

_MOST_MIB = 895
_PEAK_MEMORY = """
import resource, sys
from pathlib import Path
from tests.benchmarks.harness import application, window_on
with window_on("swg") as window:
    window.desk.opener.open([Path(sys.argv[1])])
    while window.desk.opener.loader.busy:
        application().processEvents()
    window.grab()
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def planet(folder, count):
    random = np.random.default_rng(1)
    for i, j in ENGINE_GRID.tiles:
        rows = []
        for first in range(1, count // 64, 10):
            (x, z), half = random.uniform(0, 2048, 2).round(2), random.uniform(-1.5, 1.5)
            rows += [row(-first, 0, HOUSE, 0, (x, 5, z), np.round((np.cos(half), 0, np.sin(half), 0), 6))]
            rows += [row(-first - 1, -first, CELL, 1)]
            for n, at in enumerate(random.uniform(-20, 20, (8, 3)).round(4).tolist()):
                rows += [row(-first - 2 - n, -first - 1, f"object/tangible/furniture/chair_{n}.iff", 1, at)]
        write(folder, rows, f"moon_{i}_{j}.tab")
    return folder


def open_ms(window, folder):
    start = time.process_time()
    window.desk.opener.open([folder])
    while window.desk.opener.loader.busy:
        time.sleep(0.01)
        application().processEvents()
    return 1000 * (time.process_time() - start)


def peak_mib(folder):
    return float(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, folder], cwd=ROOT))


def measure():
    import pyqtgraph as pg

    with tempfile.TemporaryDirectory() as name, window_on("swg") as window:
        small, large = planet(Path(name) / "small", 100_000), planet(Path(name) / "large", 1_000_000)
        yield Figure("open 1,000,000 rows: peak memory", peak_mib(large), "limit", _MOST_MIB, 1, "MiB")
        small_ms = open_ms(window, small)
        settle(window)
        yield Figure("open them", open_ms(window, large), "100,000 rows", small_ms, 12)
        settle(window)
        view, position = window.desk.panel.map, window.desk.tab.snapshot.document.placements.position
        pan = sweep_ms(lambda step: view.pan(12 * step, 0))
        zoom = sweep_ms(lambda step: view.zoom(1.05**step), 30)
        with plot_like(view) as plot:
            plot.addItem(pg.ScatterPlotItem(position[:, 0], position[:, 2], size=2, pen=None))
            box = plot.getViewBox()
            peer = sweep_ms(lambda step: box.translateBy(x=150 * step), 6)
            yield Figure("pan them", pan, "ScatterPlotItem", peer, 1 / 20)
            peer = sweep_ms(lambda step: box.scaleBy((1.05**-step, 1.05**-step)), 30)
            yield Figure("zoom them", zoom, "ScatterPlotItem", peer, 1 / 20)
        actions = editing_actions(window, "moon_5_5.tab:5", "chair_3")
        pause_ms, what = max((longest_pause_ms(window, act), what) for what, act in actions)
        yield Figure(f"longest pause among them: {what}", pause_ms, "limit", 250, 1)
