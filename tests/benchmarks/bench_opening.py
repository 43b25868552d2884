"""Opening and checking real files."""

import gc
import shutil
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import sqlglot

from tests.benchmarks.harness import Figure, application, in_turns, median_ms, window_on
from tests.benchmarks.samples import TATOOINE, TOPAZ
from tests.games.swg import tables
from tests.games.topaz import dumps
from viewer.ui.shell.application import settle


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
    window.desk.opener.open_example(window.desk.tab)
    settle(window)
    gc.collect()
    start = time.process_time()
    window.desk.opener.open([TATOOINE])
    return start


def ground_in_the_window():
    with window_on("swg") as window:
        tab, view, runs = window.desk.tab, window.desk.panel.map, []
        stages = (
            lambda: tab.snapshot.document.name == "tatooine",
            lambda: view.relief.covers_view,
            lambda: view.relief.is_sharp,
        )
        for _ in range(5):
            start = begin_opening(window)
            with patch.object(tab.game, "ground", None):
                without = ms_until_painted(view, stages[0], start)
                application().processEvents()
            start = begin_opening(window)
            rows, coarse, sharp = (ms_until_painted(view, stage, start) for stage in stages)
            runs.append((without, coarse - rows, sharp - rows))
    rows, coarse, sharp = np.median(runs, axis=0)
    yield Figure("Tatooine's coarse ground, after its rows", coarse, "the rows", rows, 1)
    yield Figure("its sharp ground", sharp, "the rows", rows, 10)


def tatooine():
    files = sorted(TATOOINE.glob("*.tab"))
    peer, ours, with_ground = in_turns(
        lambda: [pd.read_csv(file, sep="\t", skiprows=[1]) for file in files],
        lambda: tables.opened(TATOOINE).problems,
        lambda: tables.grounded(TATOOINE).problems,
    )
    yield Figure("read, place and check Tatooine", ours, "pandas.read_csv", peer, 2)
    yield Figure("the same with its ground", with_ground, "without", ours, 4)


def mob_dump():
    dump = TOPAZ / "darkstar-2012/mob_spawn_points.sql"
    text, start = dump.read_text(), time.process_time()
    sqlglot.parse(text, "mysql")
    peer = 1000 * (time.process_time() - start)
    ours = median_ms(lambda: dumps.opened(dump).problems, 5)
    return Figure("read and check Topaz's 2 MB mob dump", ours, "sqlglot.parse", peer, 1 / 15)


def first_of_many_zones():
    zone = TOPAZ / "lsb-2026-yaml/phanauet_channel"
    names = "values:\n" + "".join(f"  zone_{number}: {number}\n" for number in range(1, 201))
    with tempfile.TemporaryDirectory() as folder, window_on("topaz") as window:
        alone, root = shutil.copytree(zone, Path(folder) / "alone"), Path(folder) / "checkout"
        dumps.write(root, names, "data/enums/zone.yaml")
        for number in range(1, 201):
            shutil.copytree(zone, root / "data" / "zones" / f"zone_{number}")

        def show(path):
            window.desk.opener.open([path])
            settle(window)
            assert window.desk.tab.open_paths[0].is_relative_to(path.resolve())

        ours, peer = in_turns(lambda: show(root), lambda: show(alone))
    return Figure("show the first of 200 Topaz zones", ours, "that zone alone", peer, 2)


def measure():
    yield from tatooine()
    yield from ground_in_the_window()
    yield mob_dump()
    yield first_of_many_zones()
