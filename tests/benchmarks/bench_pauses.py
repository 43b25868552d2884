"""The longest that the window goes without answering, in a day's actions on real files."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import REFERENCE, ROOT, Figure, application, window_on
from tests.benchmarks.samples import laps
from viewer.games.lfs.formats.recording_csv import write_recording
from viewer.model import moving
from viewer.model.loading import Loader
from viewer.model.tools import Tool
from viewer.ui.panels.registry import panel_class

LIMIT_MS = 100
_REST_S, _IDLE_TURN_S = 0.6, 0.02


def longest_pause_ms(window, act):
    """Of `act` and all that follows from it. Each is run as the event loop would, and painting counts."""
    start = time.perf_counter()
    act()
    longest = (rested_from := time.perf_counter()) - start
    loaders = window.findChildren(Loader)
    while time.perf_counter() - rested_from < _REST_S:
        time.sleep(0.001)
        start = time.perf_counter()
        application().processEvents()
        longest = max(longest, turn := time.perf_counter() - start)
        if turn > _IDLE_TURN_S or any(loader.busy for loader in loaders):
            rested_from = time.perf_counter()
    return 1000 * longest


def editing_actions(window, place, words):
    desk, tab, rows = window.desk, window.desk.tab, window.commands.rows
    yield "go to a row", lambda: desk.go_to.go(place, ask=False)
    yield "nudge it", lambda: (tab.hand.take(Tool.MOVE), moving.walk(tab, tab.snapshot.probe.shifted((1, 0, 0))))
    yield "duplicate it", rows.duplicate.trigger
    yield "copy it", rows.copy.trigger
    yield "paste it", rows.paste.trigger
    yield "delete it", rows.delete.trigger
    yield "undo", window.commands.undo.trigger
    assert tab.undo_stack.index() == 3
    yield "save", lambda: desk.opener.saver.save(tab)
    yield "search", lambda: desk.panel.outlines[0].search.setText(words)
    yield "select the hits", lambda: desk.panel.outlines[0].select_found.click()
    yield "end the search", lambda: (tab.hand.take(Tool.INSPECT), desk.panel.outlines[0].search.clear())


def actions(window, folder):
    desk = window.desk
    yield "SWG", "open a checkout", lambda: desk.opener.open([folder / "swg/dsrc"])
    yield "SWG", "list the problems", lambda: desk.problems.unfold(True)
    for action in editing_actions(window, "tatooine_6_2.tab:36", "spawner"):
        yield "SWG", *action
    yield "SWG", "go to a town", lambda: desk.go_to.go("/waypoint 3440 -4820", ask=False)
    yield "SWG", "enter a building", desk.panel.enter.trigger
    yield "SWG", "switch planet", lambda: desk.tab.world_wanted.emit(desk.tab.worlds[1], lambda: None)
    for tab in list(window.model.tabs.values())[1:]:
        yield "first visit", tab.coordinates.title, lambda tab=tab: desk.show_tab(tab)
    yield "Topaz", "open a dump", lambda: desk.opener.open([folder / "topaz"])
    for action in editing_actions(window, "17199110", "goblin"):
        yield "Topaz", *action
    for path in ("corsixth/data/maps/City.map", "fuel/data/gltf/OrientationTest.glb", "lfs/data/test1.raf"):
        yield "the other tabs", f"open {Path(path).name}", lambda path=path: desk.opener.open([REFERENCE / path])
    for theme in ("dark", "light"):
        yield "the whole window", f"change to the {theme} theme", partial(window.appearance.choose, theme)
    for what in ("begin", "end"):
        yield "the whole window", f"{what} Present", window.presenter.present.trigger
    write_recording(hour := folder / "hour.csv", laps(3600))
    yield "the other tabs", "open an hour's recording", lambda: desk.opener.open([hour])


def pauses():
    with tempfile.TemporaryDirectory() as name, window_on("swg") as window:
        copies = {
            "swg": "swg/data",
            "topaz": "topaz/data/darkstar-2012",
            "topaz/navmeshes": "topaz/data/navmesh/checkout/navmeshes",
        }
        for copy, original in copies.items():
            shutil.copytree(REFERENCE / original, Path(name) / copy, copy_function=shutil.copyfile)
        yield "first visit", "make the tabs ready", longest_pause_ms(window, partial(window.model.warm_up, panel_class))
        for group, what, act in actions(window, Path(name)):
            yield group, what, longest_pause_ms(window, act)


def measure():
    """Each action counts with the middle of three runs. Those are processes, since a first time is the slowest."""
    command = [sys.executable, "-m", __spec__.name]
    runs = [json.loads(subprocess.check_output(command, cwd=ROOT)) for _ in range(3)]
    worst = {}
    for alike in zip(*runs, strict=True):
        group, what, pause_ms = sorted(alike)[1]
        worst[group] = max(worst.get(group, (0, "")), (pause_ms, what))
    for group, (pause_ms, what) in worst.items():
        yield Figure(f"longest pause, {group}: {what}", pause_ms, "limit", LIMIT_MS, 1)


if __name__ == "__main__":
    print(json.dumps(list(pauses())))
