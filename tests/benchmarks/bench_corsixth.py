"""The whole window on the real map with the most walls and the game's own objects, worked by the mouse."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from tests.benchmarks.harness import REFERENCE, Figure, application, empty_plot_frame_ms, sweep_ms, window_on
from viewer.files.source import Source
from viewer.games.corsixth.game import GAME
from viewer.games.corsixth.objects.standing import Standing
from viewer.model.tools import Tool

DATA = REFERENCE / "corsixth" / "data"
MAP, OBJECTS = DATA / "maps" / "City.map", DATA / "CorsixTH" / "Lua" / "objects"
LEFT = Qt.MouseButton.LeftButton


def drag_ms(view, start_px, step_px=8):
    """A frame of a drag to the right and back."""
    at = np.array(start_px, float)

    def send(kind, button, held):
        event = QMouseEvent(kind, QPointF(*at), QPointF(*at), button, held, Qt.KeyboardModifier.NoModifier)
        application().sendEvent(view.viewport(), event)

    def move(step):
        at[0] += step_px * step
        send(QEvent.Type.MouseMove, Qt.MouseButton.NoButton, LEFT)

    application().processEvents()
    send(QEvent.Type.MouseButtonPress, LEFT, LEFT)
    cost = sweep_ms(move)
    assert view.is_dragging
    send(QEvent.Type.MouseButtonRelease, LEFT, Qt.MouseButton.NoButton)
    return cost


def pause_ms(work):
    """What the GUI thread spends on some work, and on painting the result."""
    start = time.thread_time()
    work()
    application().processEvents()
    return 1000 * (time.thread_time() - start)


def on_the_map(window):
    panel, tab = window.desk.panel, window.desk.tab
    view = panel.isometric
    for name, zoom in (("the whole map", 1), ("a quarter of it", 2.2), ("a few rooms", 3)):
        view.zoom(zoom)
        yield f"pan {name}", drag_ms(view, (100, 100))
    view.fit()
    yield "zoom in and out", sweep_ms(lambda step: view.zoom(1.1**step))
    view.frame(panel.isometric.window_corners, padding=1)
    yield "drag the game window", drag_ms(view, view.pixel_of(view.window_corners[0]))
    window.model.hand.take(Tool.MOVE)
    yield "drag the camera", drag_ms(view, view.pixel_of(tab.snapshot.document.centre_of(0)))


def with_objects(window):
    panel, tab = window.desk.panel, window.desk.tab
    standing = Standing.of(tab.snapshot)
    own_tile_px = panel.isometric.pixel_of(standing.compass_from_used.points((0, 0)))
    yield "drag a footprint over the map", drag_ms(panel.isometric, own_tile_px)
    grid = panel.sheet.grids[0]
    yield "drag a footprint's tile", drag_ms(panel.sheet, panel.sheet.pixel_in(grid, grid.footprint.tiles[0]), 3)


def measure():
    with window_on("swg") as window:
        tab = window.model.tabs["corsixth"]
        yield Figure("CorsixTH: pause at the first visit", pause_ms(lambda: window.desk.show_tab(tab)), "limit", 100, 1)
        empty_ms = empty_plot_frame_ms(window.desk.panel.widget(1))
        for name, paths, works in (("a map", [MAP], on_the_map), ("objects too", [OBJECTS, MAP], with_objects)):
            document = GAME.load(paths, Source())
            yield Figure(f"CorsixTH: pause to show {name}", pause_ms(lambda d=document: tab.open(d)), "limit", 100, 1)
            for work, ours_ms in works(window):
                yield Figure(f"CorsixTH: {work}", ours_ms, "empty plot", empty_ms, 4)
