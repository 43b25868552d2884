"""The real 2 MB mob dump, and the dial."""

import time
from dataclasses import replace

import sqlglot

from tests.benchmarks.harness import REFERENCE, Figure, empty_plot_frame_ms, frame_ms, median_ms, window_on
from tests.games.topaz.dumps import opened
from viewer.model.tools import Tool

MOBS = REFERENCE / "topaz" / "data" / "darkstar-2012" / "mob_spawn_points.sql"


def measure():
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
