"""Selecting on a map: the rubber band, and the marks on what is selected."""

from collections.abc import Callable

import numpy as np

from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.picking import thinned
from viewer.geometry.shapes import rectangle
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import translucent

_MOST_RINGS = 150
_MARK_PX = 6


class RubberBand:
    """A box that is dragged out. `take` gets two opposite corners in `compass`, unless Esc ends it."""

    def __init__(self, view: View, take: Callable[[Floats], object]) -> None:
        self._view, self._take = view, take
        self._corners: Floats | None = None
        view.let_go.connect(self._end)

    def handle(self, start: Floats) -> Handle:
        def stretch(end: Floats) -> None:
            self._corners = np.array([start, end])
            self._view.redraw()

        return Handle(start, stretch)

    def draw(self, sketch: Sketch) -> None:
        if self._corners is not None:
            colour, box = sketch.theme.accent, rectangle(*sketch.pixels(self._corners).flat)
            sketch.screen.polygon(box, translucent(colour, 0.12), colour, dashed=True)

    def _end(self, keep: bool) -> None:
        corners, self._corners = self._corners, None
        if keep and corners is not None:
            self._take(corners)


def draw_selection(sketch: Sketch, snapshot: AnySnapshot) -> None:
    """A ring round each selected row that the probe is not on, and during a drag where they all would land."""
    placements, colour, start = snapshot.document.placements, sketch.theme.accent, snapshot.selected_pose
    rows = snapshot.selection.array
    if start is None or not (snapshot.carrying or len(rows) > 1):
        return
    world = sketch.within(snapshot.compass_from_world)
    # A game may show its rows away from where their numbers put them.
    shift = np.nan_to_num(snapshot.compass_from_world.inverse().points(start.position) - placements.position[rows[-1]])
    if snapshot.carrying:
        points = snapshot.carrier(snapshot.probe).points(placements.position[placements.with_contents(rows)] + shift)
        sketch.lines(start.position, snapshot.probe.position, colour, dashed=True)
        sketch.screen.dots(spots(world, points), colour, 3.2)
    else:
        pixels = spots(world, placements.position[rows[:-1] if snapshot.inspected.rows else rows] + shift)
        if len(pixels) > _MOST_RINGS:
            sketch.screen.dots(pixels, translucent(colour, 0.45), _MARK_PX)
        else:
            for pixel in pixels:
                sketch.screen.ring(pixel, _MARK_PX + 1, colour, 2)


def spots(sketch: Sketch, points: Floats) -> Floats:
    """The pixels to mark for points: those in view, and of a crowd only as many as it takes to cover it."""
    return thinned(sketch.pixels(points), np.array(sketch.size.toTuple()), _MARK_PX)
