"""The real Tatooine with its terrain and rooms, in the whole window."""

import time
from dataclasses import replace

from tests.benchmarks.bench_swg import TATOOINE
from tests.benchmarks.harness import Figure, application, empty_plot_frame_ms, sweep_ms, window_on

CANTINA = (3432, -4819, 0)
VIEWS = {"the planet": ((0, 0, 0), 17_000), "Mos Eisley": (CANTINA, 900), "a few streets": (CANTINA, 250)}


def ms_until(is_done, start):
    """Process time, of all threads."""
    while not is_done():
        time.sleep(0.002)
        application().processEvents()
    application().processEvents()
    return 1000 * (time.process_time() - start)


def opening(window):
    """How long the rows take, and then the first ground and the sharp view."""
    from viewer.ui.shell.application import settle

    tab, relief = window.desk.tab, window.desk.panel.map.relief
    window.desk.opener.open_example(tab)
    settle(window)
    start = time.process_time()
    window.desk.opener.open([TATOOINE])
    rows = ms_until(lambda: tab.snapshot.document.name == "tatooine", start)
    if tab.game.ground is None:
        return rows, 0, 0
    coarse = ms_until(lambda: relief.covers_view, start)
    return rows, coarse - rows, ms_until(lambda: relief.is_sharp, start) - rows


def openings(window):
    game, runs = window.desk.tab.game, []
    # In turns, so that a busy spell of the machine weighs on both.
    for _ in range(3):
        game.ground = None
        without, *_ = opening(window)
        del game.ground
        runs.append((without, *opening(window)))
    without, rows, coarse, sharp = (sorted(column)[1] for column in zip(*runs, strict=True))
    yield Figure("Ground: Tatooine's rows appear", rows, "without ground", without, 1.15)
    yield Figure("Ground: then the coarse planet", coarse, "the rows", without, 1)
    yield Figure("Ground: or the sharp planet", sharp, "the rows", without, 10)
    view = window.desk.panel.map
    for name in ("Mos Eisley", "a few streets"):
        start = time.process_time()
        view.frame(*VIEWS[name])
        application().processEvents()
        yield Figure(f"Ground: sharpen {name}", ms_until(lambda: view.relief.is_sharp, start), "the rows", without, 10)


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
