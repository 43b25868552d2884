"""The real Tatooine with its terrain and rooms, in the whole window."""

import gc
import time
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from tests.benchmarks.bench_swg import TATOOINE
from tests.benchmarks.harness import Figure, application, empty_plot_frame_ms, sweep_ms, window_on

CANTINA = (3432, -4819, 0)
VIEWS = {"the planet": ((0, 0, 0), 17_000), "Mos Eisley": (CANTINA, 900), "a few streets": (CANTINA, 250)}


def ms_until_painted(view, is_done, start):
    """To the first frame in which something is so, in the process time of all threads."""
    times = []

    def note(sketch):
        if is_done():
            times.append(time.process_time())

    view.layers.append(note)
    while not times:
        time.sleep(0.002)
        application().processEvents()
    view.layers.remove(note)
    return 1000 * (times[0] - start)


def begin_opening(window):
    from viewer.ui.shell.application import settle

    window.desk.opener.open_example(window.desk.tab)
    settle(window)
    gc.collect()
    start = time.process_time()
    window.desk.opener.open([TATOOINE])
    return start


def openings(window):
    tab, view, runs = window.desk.tab, window.desk.panel.map, []
    stages = (
        lambda: tab.snapshot.document.name == "tatooine",
        lambda: view.relief.covers_view,
        lambda: view.relief.is_sharp,
    )
    # In turns, so that a busy spell of the machine weighs on both.
    for _ in range(5):
        start = begin_opening(window)
        with patch.object(tab.game, "ground", None):
            without = ms_until_painted(view, stages[0], start)
            application().processEvents()
        start = begin_opening(window)
        rows, coarse, sharp = (ms_until_painted(view, stage, start) for stage in stages)
        runs.append((without, rows, coarse - rows, sharp - rows))
    without, rows, coarse, sharp = np.median(runs, axis=0)
    yield Figure("Ground: Tatooine's rows appear", rows, "without ground", without, 1.1)
    yield Figure("Ground: then the coarse planet", coarse, "the rows", without, 1)
    yield Figure("Ground: or the sharp planet", sharp, "the rows", without, 10)
    for name in ("Mos Eisley", "a few streets"):
        start = time.process_time()
        view.frame(*VIEWS[name])
        yield Figure(f"Ground: sharpen {name}", ms_until_painted(view, stages[2], start), "the rows", without, 10)


def movements(window, name):
    from viewer.ui.shell.application import settle

    view = window.desk.panel.map
    for verb, move in (("pan", lambda step: view.pan(12 * step, 0)), ("zoom", lambda step: view.zoom(1.05**step))):
        settle(window)
        empty = empty_plot_frame_ms(view)
        yield Figure(f"Ground: {verb} {name}", sweep_ms(move, 120), "empty plot", empty, 4)


def measure():
    with window_on("swg") as window:
        from viewer.geometry.tiling import TILE_PX
        from viewer.ui.canvas.relief_layer import MOST_TILES

        yield from openings(window)
        tab, view = window.desk.tab, window.desk.panel.map
        for name, place in VIEWS.items():
            view.frame(*place)
            yield from movements(window, name)
        buildings = tab.snapshot.document.site.buildings.values()
        tab.select(max(buildings, key=lambda building: len(building.plan.rooms.parts)).row)
        tab.configure(replace(tab.snapshot.settings, entered=True))
        yield from movements(window, "the largest plan")
        yield Figure("Ground: a full cache of tiles", MOST_TILES * 4 * TILE_PX**2 / 2**20, "limit", 256, 1, "MiB")
