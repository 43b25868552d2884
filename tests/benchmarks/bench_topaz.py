"""The real 2 MB mob dump, the dial, and six real zones with their navmeshes."""

import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import sqlglot

from tests.benchmarks.harness import (
    REFERENCE,
    ROOT,
    Figure,
    empty_plot_frame_ms,
    frame_ms,
    median_ms,
    sweep_ms,
    window_on,
)
from tests.games.topaz.dumps import GAME, opened, write
from viewer.files.source import Source
from viewer.model.tools import Tool
from viewer.ui.shell.application import settle

MOBS = REFERENCE / "topaz" / "data" / "darkstar-2012" / "mob_spawn_points.sql"
ZONE = REFERENCE / "topaz" / "data" / "lsb-2026-yaml" / "phanauet_channel"
CHECKOUT = REFERENCE / "topaz" / "data" / "navmesh" / "checkout"


def measure():
    yield from _rows()
    yield from _navmeshes()
    yield from _worlds()


def _worlds():
    """Both open the real zone in a window. In the checkout the other zones are found first, as the window does."""
    names = "values:\n" + "".join(f"  zone_{number}: {number}\n" for number in range(1, 201))
    with tempfile.TemporaryDirectory() as folder, window_on("topaz") as window:
        alone, root = shutil.copytree(ZONE, Path(folder) / "alone"), Path(folder) / "checkout"
        write(root, names, "data/enums/zone.yaml")
        for number in range(1, 201):
            shutil.copytree(ZONE, root / "data" / "zones" / f"zone_{number}")

        def show(path):
            window.opener.open([path])
            settle(window)

        ours, peer = (median_ms(lambda path=path: show(path), 5) for path in (root, alone))
    yield Figure("Topaz: show the first of 200 zones", ours, "that zone alone", peer, 2)


def _check_ms(checkout):
    """The least of several runs of the command, as a user would time it."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([sys.executable, ROOT / "main.py", "check", checkout], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def _navmeshes():
    with tempfile.TemporaryDirectory() as folder:
        bare = _check_ms(shutil.copytree(CHECKOUT / "sql", Path(folder) / "checkout" / "sql"))
    yield Figure("Topaz: check six zones with their navmeshes", _check_ms(CHECKOUT), "without them", bare, 4)
    with window_on("topaz", GAME.with_ground(opened(CHECKOUT), Source())) as window:
        view = window.desk.panel.zone_map
        settle(window)  # Tiles that are still being made would count as the peer's time.
        empty = empty_plot_frame_ms(view)
        for where, span in (("all of Valkurm", 2000), ("Valkurm's edges", 150)):
            view.frame(window.desk.tab.snapshot.probe.position[None], span)
            settle(window)
            ours = sweep_ms(lambda step: view.pan(12 * step, 0))
            yield Figure(f"Topaz: pan over {where}", ours, "empty plot", empty, 4)
            settle(window)
            ours = sweep_ms(lambda step: view.zoom(1.03**step))
            yield Figure(f"Topaz: zoom over {where}", ours, "empty plot", empty, 4)


def _rows():
    text, start = MOBS.read_text(), time.process_time()
    sqlglot.parse(text, "mysql")
    peer = 1000 * (time.process_time() - start)
    ours = median_ms(lambda: opened(MOBS).problems, 5)
    yield Figure("Topaz: read and check the mob dump", ours, "sqlglot.parse", peer, 1 / 15)
    with window_on("topaz") as window:
        tab, panel = window.desk.tab, window.desk.panel
        empty = empty_plot_frame_ms(panel.dial)
        ours = frame_ms(panel.dial, lambda step: panel.control.put_b(replace(panel.control.b, x=37.0 + step)))
        yield Figure("Topaz: drag B, with tables and inspector", ours, "empty plot", empty, 15)
        tab.open(opened(MOBS))
        view = panel.zone_map
        empty = empty_plot_frame_ms(view)
        ours = frame_ms(view, lambda step: view.pan(12 * step, 0))
        yield Figure("Topaz: pan the fullest zone", ours, "empty plot", empty, 5)
        window.model.hand.take(Tool.MOVE)
        tab.select(int((view.table(tab.snapshot).shown & tab.snapshot.document.has_place).argmax()))
        ours = frame_ms(view, lambda step: tab.place(tab.snapshot.probe.shifted((step, 0, 0))))
        yield Figure("Topaz: nudge a spawn of the mob dump", ours, "empty plot", empty, 15)
