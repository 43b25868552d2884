"""A frame of the whole window in each pan, zoom, drag and orbit, worked by the mouse, beside an empty plot's."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest

from tests.benchmarks.harness import REFERENCE, Figure, application, plot_like, window_on
from tests.benchmarks.samples import TATOOINE, TOPAZ, laps, write_torus
from tests.driving import LEFT, NONE, Driver
from tests.games.swg.tables import grounded
from viewer.files.source import Source
from viewer.games.corsixth.objects.standing import Standing
from viewer.games.lfs import demo
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.shown import FASTEST
from viewer.model.tools import Tool
from viewer.rows.selection import Selection
from viewer.ui.shell.application import settle

CANTINA = (3432, -4819, 0)
# A longer turn of the plot would pass for a rest, in which the window sharpens its picture.
_TURNS, _FRAMES_A_TURN = 20, 6
_USUAL_LIMIT = 4
_LIMITS = {"drag 1,000 rows": 5, "scrub or play an hour with a ghost": 5}


def swept(user, move):
    """The mean frame of a long movement there and back, and that of an empty plot as large as the picture.

    They take turns often, since a shared machine changes speed from one second to the next. Ours counts all threads.
    """
    ours_s = empty_s = 0.0
    with plot_like(user.panel.widget(1)) as plot:
        application().processEvents()
        for turn in range(_TURNS):
            step, start = 1 if turn < _TURNS / 2 else -1, time.process_time()
            for _ in range(_FRAMES_A_TURN):
                move(step)
                application().processEvents()
            ours_s, start = ours_s + time.process_time() - start, time.thread_time()
            plot.setUpdatesEnabled(True)
            for _ in range(_FRAMES_A_TURN):
                plot.getViewBox().translateBy(x=40 * step)
                plot.viewport().repaint()  # Handling events here would charge the plot for our timers.
            plot.setUpdatesEnabled(False)
            empty_s += time.thread_time() - start
    return 1000 * np.array([ours_s, empty_s]) / (_TURNS * _FRAMES_A_TURN)


def drag_ms(user, view, start_px, step_px=6, *, pans=False):
    """To the right and back. Whatever was carried is then put back."""
    at = np.array(start_px, float)

    def move(step):
        at[0] += step_px * step
        user.mouse(QEvent.Type.MouseMove, at, view, NONE, button)

    button = Qt.MouseButton.MiddleButton if pans else LEFT
    user.mouse(QEvent.Type.MouseButtonPress, at, view, button, button)
    cost = swept(user, move)
    assert view.is_dragging and user.tab.is_dragging == (not pans and view.on_drag is None)
    view.end_drag(keep=False)
    return cost


def pan_and_zoom(user, view, where):
    yield "pan", where, partial(drag_ms, user, view, (200, 200), 12, pans=True)
    yield "zoom", where, partial(swept, user, lambda step: view.zoom(1.05**step))


def drag_of_the_selection(user, view):
    user.window.model.hand.take(Tool.MOVE)
    assert user.tab.moves_selection
    return partial(drag_ms, user, view, view.pixel_of(user.snapshot.probe.position), 3)


def swg(user):
    tab, view = user.tab, user.map
    tab.open(scene := grounded(TATOOINE))
    for where, *place in (("the planet", (0, 0, 0), 17_000), ("a town", CANTINA, 900), ("a street", CANTINA, 250)):
        view.frame(*place)
        yield from pan_and_zoom(user, view, where)
    outdoors = np.flatnonzero(scene.assembly.loaded & (scene.placements.depth == 0) & (scene.rows.kind > 0))
    nearest_last = outdoors[np.argsort(-np.hypot(*(scene.placements.position[outdoors, ::2] - (3500, -4800)).T))]
    for verb, count, across in (("drag", 1, 250), ("drag 1,000 rows", 1000, 900)):
        tab.select(Selection(tuple(nearest_last[-count:].tolist())))
        view.frame(tab.snapshot.probe.position, across)
        yield verb, "in a town", drag_of_the_selection(user, view)
    tab.hand.take(Tool.INSPECT)
    tab.select(max(scene.site.buildings.values(), key=lambda building: len(building.plan.rooms.parts)).row)
    tab.configure(replace(tab.snapshot.settings, entered=True))
    yield from pan_and_zoom(user, view, "the largest plan")


def corsixth(user):
    tab, view, data = user.tab, user.panel.isometric, REFERENCE / "corsixth/data"
    tab.open(tab.game.load([data / "CorsixTH/Lua/objects", data / "maps/City.map"], Source()))
    for where, zoom in (("the whole map", 1), ("a few rooms", 6.6)):
        view.zoom(zoom)
        yield from pan_and_zoom(user, view, where)
    view.frame(view.window_corners, padding=1)
    yield "drag", "the game window", partial(drag_ms, user, view, view.pixel_of(view.window_corners[0]))
    own_tile = Standing.of(tab.snapshot).compass_from_used.points((0, 0))
    yield "drag", "a footprint", partial(drag_ms, user, view, view.pixel_of(own_tile))
    tab.select(0)
    yield "drag", "the camera", drag_of_the_selection(user, view)


def topaz(user):
    tab, dial = user.tab, user.panel.dial
    yield "drag", "A on the dial", partial(drag_ms, user, dial, dial.pixel_of(tab.snapshot.probe.position), 2)
    tab.open(tab.game.with_ground(tab.game.load([TOPAZ / "navmesh/checkout"], Source()), Source()))
    user.go_to("17199110")
    for where, across in (("all of Valkurm", 2000), ("its edges", 150)):
        user.map.frame(tab.snapshot.probe.position, across)
        yield from pan_and_zoom(user, user.map, where)
    user.map.centre_on(tab.snapshot.probe.position)
    yield "drag", "a mob", drag_of_the_selection(user, user.map)


def fuel(user):
    orbit = partial(drag_ms, user, user.map, (30, 200))
    yield "orbit", "the example", orbit
    yield from pan_and_zoom(user, user.map, "the example")
    with tempfile.TemporaryDirectory() as folder:
        user.tab.open(user.tab.game.load([write_torus(Path(folder), 200_000)], Source()))
        yield "orbit", "200,000 faces, of which it draws 2,000", orbit


def lfs(user):
    tab, panel, lap = user.tab, user.panel, laps(3600)
    tab.open(Circuit.of(lap, demo.track(), None, title=lap.title, paths=()))
    tab.configure(replace(tab.snapshot.settings, ghost=FASTEST))
    slider, cursor = panel.transport.slider, panel.time_cursor

    def scrub_ms():
        at = QPoint(8, slider.height() // 2)
        cursor.seek(0)
        QTest.mousePress(slider, LEFT, pos=at)

        def move(step):
            at.setX(at.x() + 2 * step)
            QTest.mouseMove(slider, at)

        cost_ms = swept(user, move)
        QTest.mouseRelease(slider, LEFT, pos=at)
        return cost_ms

    def play_ms():
        cursor.play()
        cost_ms = swept(user, lambda _: cursor.catch_up())
        cursor.pause()
        return cost_ms

    yield "scrub or play an hour with a ghost", "scrubbing", scrub_ms
    yield "scrub or play an hour with a ghost", "playing", play_ms
    yield from pan_and_zoom(user, panel.map, "an hour's trail")


def figures(movements):
    """Of three rounds, the one with the middle ratio counts."""
    with window_on(movements.__name__) as window:
        for verb, what, cost_ms in movements(user := Driver(window, QTest)):
            rounds = []
            for _ in range(3):
                settle(window)
                rounds.append(cost_ms())
            ours_ms, empty_ms = sorted(rounds, key=lambda pair: pair[0] / pair[1])[1]
            work = f"{user.tab.coordinates.title}: {verb}, {what}"
            yield verb, Figure(work, ours_ms, "empty plot", empty_ms, _LIMITS.get(verb, _USUAL_LIMIT))


def measure():
    """Of each tab's ways to pan, to zoom and so on, the slowest."""
    for movements in (swg, corsixth, topaz, fuel, lfs):
        by_verb = {}
        for verb, figure in figures(movements):
            by_verb.setdefault(verb, []).append(figure)
        yield from (max(alike, key=lambda figure: figure.ours / figure.peer) for alike in by_verb.values())
