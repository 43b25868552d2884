"""Placements on a map, up to millions: one raster when many are in view, glyphs and labels when few."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from viewer.files.placements import Placements
from viewer.geometry.arrays import NORTH, Floats, Ints, unit
from viewer.geometry.frames import COMPASS
from viewer.geometry.picking import near
from viewer.geometry.transform import Transform
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.theme import Theme

HIDDEN = 0

_MOST_GLYPHS = 700
_MOST_LABELS = 60
_PICK_PX = 8
_TICK_PX = 10


class PointLayer:
    """Each row has a style number that picks its colour from `colours(theme)`, counting from 1.

    `HIDDEN` rows are neither drawn nor picked. Among glyphs, higher styles lie on top and are named first.
    """

    def __init__(self, view: View, colours: Callable[[Theme], Sequence[str]]) -> None:
        self._view = view
        self._colours = colours
        self.ticks = True
        #: The text beside a row when there is room, or "" for none.
        self.name_of: Callable[[int], str] = lambda row: ""
        self._placements = Placements.none(COMPASS)
        self._compass_from_world = Transform(COMPASS, COMPASS)
        self._forward = NORTH
        self._styles: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._xy: NDArray[np.float32] = np.empty((2, 0), np.float32)
        self._nearby: tuple[Floats, Floats, Ints] | None = None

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
        lowest, highest = np.array(self._view.box.viewRange()).T
        rows = self._rows_near(lowest, highest)
        xs, ys = self._xy if rows is None else self._xy[:, rows]
        inside = _between(xs, ys, lowest, highest)
        if np.count_nonzero(inside) > _MOST_GLYPHS:
            styles = self._styles if rows is None else self._styles[rows]
            self._draw_raster(sketch, xs, ys, styles, inside)
        else:
            self._draw_glyphs(sketch, np.flatnonzero(inside) if rows is None else rows[inside])

    def _project(self, rows: Ints | slice) -> None:
        flat = (self._view.plane_from_compass @ self._compass_from_world).points(self._placements.position[rows])
        self._xy[:, rows] = np.where(self._styles[rows] == HIDDEN, np.nan, np.clip(flat[:, :2].T, -1e30, 1e30))
        self._view.redraw()

    def _rows_near(self, lowest: Floats, highest: Floats) -> Ints | None:
        """A remembered superset of the rows in view, so that a close-up does not pay for the whole map.

        None stands for all rows, when most of them are near.
        """
        size = highest - lowest
        if self._nearby is not None:
            known_lowest, known_highest, _ = self._nearby
            covered = (known_lowest <= lowest).all() and (highest <= known_highest).all()
            if not covered or (known_highest - known_lowest > 6 * size).all():
                self._nearby = None
        if self._nearby is None:
            around = lowest - size, highest + size
            self._nearby = *around, np.flatnonzero(_between(self._xy[0], self._xy[1], *around))
        rows = self._nearby[2]
        return None if len(rows) > len(self._styles) / 3 else rows

    def _draw_raster(
        self,
        sketch: Sketch,
        xs: NDArray[np.float32],
        ys: NDArray[np.float32],
        styles: NDArray[np.uint8],
        inside: NDArray[np.bool_],
    ) -> None:
        (left, right), (_, top) = self._view.box.viewRange()
        width, height = sketch.size.width(), sketch.size.height()
        zoom = np.float32(width / (right - left))
        stride = width + 4
        with np.errstate(invalid="ignore", over="ignore"):
            cells = ((np.float32(top) - ys) * zoom).astype(np.int32)
            cells *= stride
            cells += ((xs - np.float32(left)) * zoom).astype(np.int32)
        # Rows out of view all land on one spare cell, which is cheaper than gathering the others.
        raster = np.zeros(stride * (height + 4), np.uint8)
        cells[~inside] = len(raster) - 1
        raster.put(cells, styles, mode="clip")
        for step in (1, stride) * (1 if np.count_nonzero(inside) > 8 * _MOST_GLYPHS else 2):
            raster[step:] = np.maximum(raster[step:], raster[:-step])
        image = QImage(raster.data, width + 1, height + 1, stride, QImage.Format.Format_Indexed8)
        image.setColorTable([0, *(QColor(colour).rgba() for colour in self._colours(sketch.theme))])
        sketch.painter.drawImage(QRectF(-1, -1, width + 1, height + 1), image)

    def _draw_glyphs(self, sketch: Sketch, rows: Ints) -> None:
        if not len(rows):
            return
        world, screen = sketch.within(self._compass_from_world), sketch.screen
        pixels, styles = world.pixels(self._placements.position[rows]), self._styles[rows]
        along = unit(world.pixels_from_frame.directions(self._placements.rotation[rows] @ self._forward))[:, :2]
        colours = self._colours(sketch.theme)
        for style in np.unique(styles):
            chosen, colour = styles == style, colours[style - 1]
            if self.ticks:
                screen.lines(pixels[chosen], pixels[chosen] + _TICK_PX * along[chosen], colour)
            screen.dots(pixels[chosen], colour, 3.2)
        if len(rows) <= 4 * _MOST_LABELS:
            for pixel in pixels:
                screen.keep_clear(pixel, 2)
            for index in np.argsort(-styles.astype(int), kind="stable")[:_MOST_LABELS]:
                if text := self.name_of(int(rows[index])):
                    screen.label(pixels[index], text, sketch.theme.dim, side="beside", priority=-1, size_px=10)


def _between(xs: NDArray[np.float32], ys: NDArray[np.float32], lowest: Floats, highest: Floats) -> NDArray[np.bool_]:
    (left, bottom), (right, top) = lowest.tolist(), highest.tolist()
    return np.asarray((xs >= left) & (xs <= right) & (ys >= bottom) & (ys <= top))
