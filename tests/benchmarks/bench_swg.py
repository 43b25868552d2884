"""The real Tatooine."""

import numpy as np
import pandas as pd

from tests.benchmarks.harness import REFERENCE, Figure, empty_plot_frame_ms, frame_ms, median_ms, sweep_ms, window_on
from tests.games.swg.tables import SERVER, grounded, opened
from viewer.games.swg.ground.surface import SceneSurface
from viewer.model import moving
from viewer.model.tools import Tool
from viewer.rows.selection import Selection
from viewer.ui.shell.application import settle

TATOOINE = REFERENCE / SERVER / "buildout" / "tatooine"


def move_ms(window, rows):
    """One edit that moves these rows, with all that the window then does."""
    tab, view = window.desk.tab, window.desk.panel.map
    tab.select(Selection(tuple(rows.tolist())))
    view.frame(tab.snapshot.probe.position, 250)

    def move(step):
        tab.place(tab.snapshot.probe.shifted((step, 0, 0)))

    steps = tab.undo_stack.count()
    cost = frame_ms(view, move)
    assert tab.undo_stack.count() > steps
    return cost


def moves(window):
    scene = window.desk.tab.snapshot.document
    window.model.hand.take(Tool.MOVE)
    outdoors = np.flatnonzero(scene.assembly.loaded & (scene.placements.depth == 0) & (scene.rows.kind > 0))
    near = outdoors[np.argsort(np.hypot(*(scene.placements.position[outdoors, ::2] - (3500, -4800)).T))[:100]]
    spread = np.append(np.random.default_rng(1).choice(np.setdiff1d(outdoors, near), 99, replace=False), near[-1])
    one = move_ms(window, near[-1:])
    for name, rows in (
        ("100 neighbours", near),
        (f"100 rows of {len(set(scene.placements.file[spread]))} files", spread),
    ):
        yield Figure(f"SWG: move {name}", move_ms(window, rows), "one row", one, 3)


def drag(window):
    tab, view = window.desk.tab, window.desk.panel.map
    scene = tab.snapshot.document
    outdoors = np.flatnonzero(scene.assembly.loaded & (scene.placements.depth == 0) & (scene.rows.kind > 0))
    rows = outdoors[np.argsort(-np.hypot(*(scene.placements.position[outdoors, ::2] - (3500, -4800)).T))[-1000:]]
    window.model.hand.take(Tool.MOVE)
    tab.select(Selection(tuple(rows.tolist())))
    view.frame(tab.snapshot.probe.position, 900)
    settle(window)
    tab.begin_drag()
    ours = sweep_ms(lambda step: moving.drag(tab, tab.snapshot.probe.position + np.array([2 * step, 0, 0])))
    assert tab.snapshot.carrying
    tab.end_drag(keep=False)
    return Figure("SWG: drag 1,000 rows over the ground", ours, "empty plot", empty_plot_frame_ms(view), 5)


def ground():
    works = (lambda: opened(TATOOINE).problems, lambda: grounded(TATOOINE).problems)
    without, ours = np.median([[median_ms(work, 1) for work in works] for _ in range(5)], axis=0)
    yield Figure("SWG: check Tatooine with its ground", ours, "without", without, 4)
    surface = grounded(TATOOINE).site.surface
    crowded = SceneSurface.of(
        surface.terrain, [*surface.buildings, *surface.buildings[:1] * (900 - len(surface.buildings))]
    )
    points = iter(np.random.default_rng(1).normal((3440, 5, -4820), 5, (99, 1, 3)))
    one = median_ms(lambda: crowded.under(next(points)))
    yield Figure("SWG: the ground at one point, 900 buildings", one, "the limit", 3, 1)


def measure():
    files = sorted(TATOOINE.glob("*.tab"))
    works = (lambda: [pd.read_csv(file, sep="\t", skiprows=[1]) for file in files], lambda: opened(TATOOINE).problems)
    # In turns, so that a busy spell of the machine weighs on both.
    peer, ours = np.median([[median_ms(work, 1) for work in works] for _ in range(9)], axis=0)
    yield Figure("SWG: read, resolve and check Tatooine", ours, "pandas.read_csv", peer, 2)
    yield from ground()
    with window_on("swg", opened(TATOOINE)) as window:
        view = window.desk.panel.map
        empty = empty_plot_frame_ms(view)
        for name, across in (("the planet", 17_000), ("Mos Eisley", 900), ("a few streets", 250)):
            view.frame((3500, -4800, 0) if across < 17_000 else (0, 0, 0), across)
            ours = sweep_ms(lambda step: view.pan(12 * step, 0))
            yield Figure(f"SWG: pan {name}", ours, "empty plot", empty, 5)
        yield from moves(window)
    with window_on("swg", grounded(TATOOINE)) as window:
        yield drag(window)
