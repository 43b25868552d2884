"""Placements on a map, up to millions: one raster when many are in view, glyphs and labels when few."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QTimer

from viewer.geometry.arrays import NORTH, Floats, Ints, unit
from viewer.geometry.frames import COMPASS
from viewer.geometry.picking import near
from viewer.geometry.transform import Transform
from viewer.rows.placements import Placements
from viewer.ui.canvas.raster import Raster, between
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import Theme

HIDDEN = 0

_MOST_GLYPHS = 700
_MOST_LABELS = 60
_MOST_LANDMARKS = 120
_CROWD = 5000
_PICK_PX = 8
_SHARPEN_MS = 120
_TICK_PX = 10
_NO_ROWS: Ints = np.empty(0, np.int64)


class PointLayer:
    """Each row has a style number that picks its colour from `colours(theme)`, counting from 1.

    `HIDDEN` rows are neither drawn nor picked. Among glyphs, higher styles lie on top and are named first.
    """

    def __init__(self, view: View, colours: Callable[[Theme], Sequence[str]]) -> None:
        self._view = view
        self._colours = colours
        self.ticks = True
        #: Styles whose glyphs are drawn larger, and over a raster too while there are few.
        self.landmarks: Sequence[int] = ()
        #: The text beside a row when there is room, or "" for none.
        self.name_of: Callable[[int], str] = lambda row: ""
        self._placements = Placements.none(COMPASS)
        self._compass_from_world = Transform(COMPASS, COMPASS)
        self._forward = NORTH
        self._styles: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._xy: NDArray[np.float32] = np.empty((2, 0), np.float32)
        self._nearby: tuple[Floats, Floats, Ints] | None = None
        self._raster: Raster | None = None
        self._over_raster = _NO_ROWS
        self._sharpen = QTimer(view, interval=_SHARPEN_MS, singleShot=True)
        self._sharpen.timeout.connect(self._forget_raster)

    def display(self, placements: Placements, compass_from_world: Transform, styles: NDArray[np.uint8]) -> None:
        """Call it again after the view's plane changes."""
        self._placements, self._styles = placements, styles
        self._compass_from_world = compass_from_world
        self._forward = compass_from_world.inverse().directions(NORTH)
        self._xy = np.empty((2, len(placements)), np.float32)
        self._nearby = None
        self._project(slice(None))

    def update_rows(self, rows: Ints) -> None:
        """Take in that these rows have moved."""
        self._project(rows)
        if self._nearby is not None:
            lowest, highest, known = self._nearby
            self._nearby = lowest, highest, np.concatenate([known, rows[~np.isin(rows, known)]])

    def pick(self, pixel: Floats) -> list[int]:
        """The rows under a pixel, nearest first."""
        here, aside = self._view.plane_from_compass.points(
            [self._view.point_at(pixel), self._view.point_at(pixel + np.array([_PICK_PX, 0]))]
        )
        rows: list[int] = near(self._xy[0], self._xy[1], here[0], here[1], aside[0] - here[0]).tolist()
        return rows

    def __call__(self, sketch: Sketch) -> None:
        lowest, highest = self._view.plane_bounds
        zoom, colours = sketch.size.width() / float(highest[0] - lowest[0]), self._colours(sketch.theme)
        if self._raster is None or not self._raster.serves(lowest, highest, zoom, colours):
            self._raster = None
            rows = self._rows_near(lowest, highest)
            xy = self._xy if rows is None else self._xy[:, rows]
            inside = between(xy, lowest, highest)
            if (count := np.count_nonzero(inside)) <= _MOST_GLYPHS:
                self._draw_glyphs(sketch, np.flatnonzero(inside) if rows is None else rows[inside])
                return
            styles = self._styles if rows is None else self._styles[rows]
            self._raster = Raster(xy, styles, lowest, highest, zoom, colours, dot_px=2 if count > _CROWD else 3)
            self._over_raster = self._landmarks_between(*self._raster.covers) if count <= _CROWD else _NO_ROWS
        self._raster.draw(sketch, self._view.plane_from_compass)
        self._draw_glyphs(sketch, self._over_raster[between(self._xy[:, self._over_raster], lowest, highest)])
        if not self._raster.is_sharp_at(zoom):
            self._sharpen.start()

    def _landmarks_between(self, lowest: Floats, highest: Floats) -> Ints:
        rows = np.flatnonzero(np.isin(self._styles, self.landmarks, kind="sort"))
        rows = rows[between(self._xy[:, rows], lowest, highest)]
        return rows if len(rows) <= _MOST_LANDMARKS else _NO_ROWS

    def _forget_raster(self) -> None:
        self._raster = None
        self._view.redraw()

    def _project(self, rows: Ints | slice) -> None:
        flat = (self._view.plane_from_compass @ self._compass_from_world).points(self._placements.position[rows])
        self._xy[:, rows] = np.where(self._styles[rows] == HIDDEN, np.nan, np.clip(flat[:, :2].T, -1e30, 1e30))
        self._forget_raster()

    def _rows_near(self, lowest: Floats, highest: Floats) -> Ints | None:
        """A remembered superset of the rows in and around the view, so that a close-up does not pay for the whole map.

        None stands for all rows, when most of them are near.
        """
        size = highest - lowest
        if self._nearby is not None:
            known_lowest, known_highest, _ = self._nearby
            covered = (known_lowest <= lowest - size / 2).all() and (highest + size / 2 <= known_highest).all()
            if not covered or (known_highest - known_lowest > 6 * size).all():
                self._nearby = None
        if self._nearby is None:
            around = lowest - size, highest + size
            self._nearby = *around, np.flatnonzero(between(self._xy, *around))
        rows = self._nearby[2]
        return None if len(rows) > len(self._styles) / 3 else rows

    def _draw_glyphs(self, sketch: Sketch, rows: Ints) -> None:
        if not len(rows):
            return
        world, screen = sketch.within(self._compass_from_world), sketch.screen
        pixels, styles = world.pixels(self._placements.position[rows]), self._styles[rows]
        along = unit(world.pixels_from_frame.directions(self._placements.rotation[rows] @ self._forward))[:, :2]
        colours = self._colours(sketch.theme)
        for style in sorted(set(styles.tolist())):
            chosen, colour = styles == style, colours[style - 1]
            if self.ticks:
                screen.lines(pixels[chosen], pixels[chosen] + _TICK_PX * along[chosen], colour)
            screen.dots(pixels[chosen], colour, 4.6 if style in self.landmarks else 3.2)
        if len(rows) <= 4 * _MOST_LABELS:
            for pixel in pixels:
                screen.keep_clear(pixel, 2)
            for index in np.argsort(-styles.astype(int), kind="stable")[:_MOST_LABELS]:
                if text := self.name_of(int(rows[index])):
                    screen.label(pixels[index], text, sketch.theme.dim, side="beside", priority=-1, size_px=10)
