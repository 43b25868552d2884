"""A generated planet of a million rows: buildings of one cell and eight things, spread over 64 files."""

import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from tests.benchmarks.harness import ROOT, Figure, application, frame_ms, median_ms, plot_like, sweep_ms, window_on
from tests.driving import Driver
from tests.games.swg.tables import CELL, HOUSE, row, write
from viewer.games.swg.editing import commands as editing
from viewer.games.swg.frames import ENGINE_GRID
from viewer.model import moving
from viewer.model.tools import Tool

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


def open_in(window, folder):
    """Process time in ms, and the longest that the window went without answering."""
    start, beats = time.process_time(), [time.perf_counter()]
    window.desk.opener.open([folder])
    while window.desk.opener.loader.busy:
        time.sleep(0.01)
        application().processEvents()
        beats.append(time.perf_counter())
    return 1000 * (time.process_time() - start), 1000 * max(later - earlier for earlier, later in pairwise(beats))


def drag_ms(window):
    """The cost of a frame of a drag, and of the edit that ends one."""
    tab, view = window.desk.tab, window.desk.panel.map
    window.model.hand.take(Tool.MOVE)
    tab.select(0)
    # On open ground, so that both planets draw the same picture.
    view.frame(start := np.array([-8600.0, -8600.0, 5]), 60)
    tab.begin_drag()
    frame = frame_ms(view, lambda step: moving.drag(tab, start + step))
    tab.end_drag(keep=True)
    edit = frame_ms(view, lambda step: moving.drag(tab, start + 2 * step), 5)
    tab.undo_stack.setIndex(0)
    window.model.hand.take(Tool.INSPECT)
    view.fit()
    QTest.qWait(5000)  # The checks run again once the edits pause.
    return frame, edit


def recheck_ms(scene):
    edit = editing.move(scene, 0, scene.placements.position[0] + (0, 1, 0), None)
    return median_ms(lambda: scene.edited(edit)[0].problems, 3)


def measure():
    import pyqtgraph as pg

    with tempfile.TemporaryDirectory() as name, window_on("swg") as window:
        small, large = planet(Path(name) / "small", 100_000), planet(Path(name) / "large", 1_000_000)
        peak = float(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, large], cwd=ROOT))
        yield Figure("open 1,000,000 rows: peak memory", peak, "limit", 1024, 1, "MiB")
        small_ms, _ = open_in(window, small)
        small_drag, _ = drag_ms(window)
        large_ms, stall_ms = open_in(window, large)
        yield Figure("open 1,000,000 rows", large_ms, "100,000 rows", small_ms, 12)
        yield Figure("open 1,000,000 rows: longest pause of the window", stall_ms, "the whole read", large_ms, 1 / 5)
        drag, edit = drag_ms(window)
        yield Figure("drag a building among 1,000,000 rows", drag, "among 100,000", small_drag, 1.5)
        yield Figure("the edit that ends that drag", edit, "opening", large_ms, 1 / 20)
        yield Figure(
            "check 1,000,000 rows again", recheck_ms(window.desk.tab.snapshot.document), "opening", large_ms, 1 / 20
        )

        view, position = window.desk.panel.map, window.desk.tab.snapshot.document.placements.position
        user, pixels = Driver(window, None), iter(np.random.default_rng(2).uniform(200, 800, (99, 2)))
        pan = sweep_ms(lambda step: view.pan(12 * step, 0))
        zoom = sweep_ms(lambda step: view.zoom(1.05**step), 30)
        click = median_ms(lambda: user.click_pixel(next(pixels)), 31)
        with plot_like(view) as plot:
            plot.addItem(scatter := pg.ScatterPlotItem(position[:, 0], position[:, 2], size=2, pen=None))
            box = plot.getViewBox()
            peer = sweep_ms(lambda step: box.translateBy(x=150 * step), 6)
            yield Figure("pan 1,000,000 placements", pan, "ScatterPlotItem", peer, 1 / 20)
            peer = sweep_ms(lambda step: box.scaleBy((1.05**-step, 1.05**-step)), 30)
            yield Figure("zoom 1,000,000 placements", zoom, "ScatterPlotItem", peer, 1 / 20)
            peer = median_ms(lambda: scatter.pointsAt(QPointF(100, 100)), 5)
            yield Figure("click to filled inspector, same scene", click, "its pointsAt", peer, 1 / 10)
