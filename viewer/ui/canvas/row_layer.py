"""A row table on a map, up to millions: one raster when many are in view, glyphs and labels when few."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QTimer

from viewer.geometry.arrays import NORTH, Floats, Ints, unit
from viewer.geometry.frames import COMPASS
from viewer.geometry.picking import near, near_segments
from viewer.geometry.transform import Transform
from viewer.model.tab import AnyTab
from viewer.rows.groups import caught
from viewer.rows.placements import Placements
from viewer.rows.table import RowKind, RowTable
from viewer.ui.canvas.raster import Raster, between, flattened
from viewer.ui.canvas.selecting import spots
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import Theme, mixed

_MOST_GLYPHS = 700
_MOST_LABELS = 60
_MOST_LANDMARKS = 120
_CROWD = 5000
_PICK_PX = 8
_SHARPEN_MS = 120
_TICK_PX = 10
# From further off than this, glyphs are small and plain, so that the ground shows between them.
_OVERVIEW_PX_PER_UNIT = 0.25
_HIGHLIGHT = "#ffe14d"
_NO_ROWS: Ints = np.empty(0, np.int64)


def colour_of(kind: RowKind, theme: Theme) -> str:
    colour = theme.category(kind.colour) if isinstance(kind.colour, int) else getattr(theme, kind.colour)
    return mixed(colour, theme.land, kind.fade)


class RowLayer:
    """Draws and picks the shown rows of whatever table `rows` gives. It works anew only when that is another table."""

    def __init__(self, view: View, tab: AnyTab, rows: Callable[[], RowTable]) -> None:
        self._view = view
        self._tab = tab
        self._rows = rows
        self._table = RowTable.of(Placements.none(COMPASS))
        self._plane = view.plane_from_compass
        self._compass_from_world = Transform(COMPASS, COMPASS)
        #: Each row's kind, counted from 1, as the raster wants it.
        self._styles: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._xy: NDArray[np.float32] = np.empty((2, 0), np.float32)
        self._strokes = self._table.strokes
        #: The lowest and the highest (x, y) of each stroke in the plane, as (2, 2, n).
        self._stroke_boxes: Floats = np.empty((2, 2, 0))
        self._kinds_present: list[RowKind] = []
        self._nearby: tuple[Floats, Floats, Ints] | None = None
        self._raster: Raster | None = None
        self._over_raster = _NO_ROWS
        self._sharpen = QTimer(view, interval=_SHARPEN_MS, singleShot=True)
        self._sharpen.timeout.connect(self._forget_raster)

    def pick(self, pixel: Floats) -> list[int]:
        """The rows under a pixel, nearest first, and then those whose shapes are."""
        self._follow()
        here, aside = self._plane.points([self._view.point_at(at) for at in (pixel, pixel + np.array([_PICK_PX, 0]))])
        rows: list[int] = near(self._xy[0], self._xy[1], here[0], here[1], aside[0] - here[0]).tolist()
        to_pixels = self._view.pixels_from_compass @ self._compass_from_world
        ends = to_pixels.points(self._strokes.ends)[..., :2]
        return list(dict.fromkeys(rows + self._strokes.owner[near_segments(ends, pixel, _PICK_PX)].tolist()))

    def enclosed(self, corners: Floats) -> Ints:
        """The rows that a box with two opposite corners in `compass` takes."""
        self._follow()
        flat = self._plane.points(corners)[:, :2]
        return caught(self._table, between(self._xy, flat.min(axis=0), flat.max(axis=0)))

    def extent(self) -> Floats:
        """Points in `compass` that take in all that is shown."""
        self._follow()
        shown = self._table.placements.position[self._table.shown]
        return self._compass_from_world.points(np.vstack([shown, self._strokes.ends.reshape(-1, 3)]))

    def legend(self, theme: Theme) -> list[tuple[str, str]]:
        self._follow()
        return [(colour_of(kind, theme), kind.name) for kind in reversed(self._kinds_present) if kind.name]

    def __call__(self, sketch: Sketch) -> None:
        self._follow()
        lowest, highest = self._view.plane_bounds
        self._draw_shapes(sketch.within(self._compass_from_world), lowest, highest)
        zoom = sketch.size.width() / float(highest[0] - lowest[0])
        colours = [colour_of(kind, sketch.theme) for kind in self._table.kinds]
        halo = sketch.labels.halo
        if self._raster is None or not self._raster.serves(lowest, highest, zoom, colours, halo):
            self._raster = None
            rows = self._rows_near(lowest, highest)
            xy = self._xy if rows is None else self._xy[:, rows]
            inside = between(xy, lowest, highest)
            if (count := np.count_nonzero(inside)) <= _MOST_GLYPHS:
                self._draw_glyphs(sketch, np.flatnonzero(inside) if rows is None else rows[inside])
                return
            styles = self._styles if rows is None else self._styles[rows]
            self._raster = Raster(xy, styles, lowest, highest, zoom, colours, 2 if count > _CROWD else 3, halo)
            self._over_raster = self._landmarks_between(*self._raster.covers) if count <= _CROWD else _NO_ROWS
        self._raster.draw(sketch, self._view.plane_from_compass)
        self._draw_glyphs(sketch, self._over_raster[between(self._xy[:, self._over_raster], lowest, highest)])
        if not self._raster.is_sharp_at(zoom):
            self._sharpen.start()

    def _landmarks_between(self, lowest: Floats, highest: Floats) -> Ints:
        rows = np.flatnonzero(np.array([False, *(kind.is_landmark for kind in self._table.kinds)])[self._styles])
        rows = rows[between(self._xy[:, rows], lowest, highest)]
        return rows if len(rows) <= _MOST_LANDMARKS else _NO_ROWS

    def _forget_raster(self) -> None:
        self._raster = None
        self._view.redraw()

    def _follow(self) -> None:
        table, plane = self._rows(), self._view.plane_from_compass
        if table is self._table and plane is self._plane:
            return
        self._table, self._plane, self._nearby, self._raster = table, plane, None, None
        self._compass_from_world = self._tab.snapshot.fixed_tree.transform(COMPASS, table.placements.frame)
        self._xy = flattened(table.placements.position, plane @ self._compass_from_world, table.shown)
        self._styles = table.kind.astype(np.uint8) + 1
        self._strokes = table.strokes
        flat_ends = (plane @ self._compass_from_world).points(self._strokes.ends)[..., :2]
        self._stroke_boxes = np.sort(flat_ends, axis=1).transpose(1, 2, 0).copy()
        drawn = np.append(table.kind[~np.isnan(self._xy[0])], table.kind[self._strokes.owner])
        self._kinds_present = [table.kinds[index] for index in np.flatnonzero(np.bincount(drawn)).tolist()]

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

    def _draw_hits(self, world: Sketch) -> None:
        """What the search finds is marked as with a highlighter: over a crowd, and under glyphs."""
        if len(hits := self._tab.hits):
            table, strokes, is_hit = self._table, self._strokes, np.zeros(len(self._table), bool)
            is_hit[hits] = True
            starts = strokes.ends[strokes.is_first & is_hit[strokes.owner], 0]
            points = np.vstack([table.placements.position[hits[table.shown[hits]]], starts])
            world.screen.dots(spots(world, points), _HIGHLIGHT, 7, world.theme.text)

    def _draw_shapes(self, world: Sketch, lowest: Floats, highest: Floats) -> None:
        table, (low, high) = self._table, self._stroke_boxes
        if not len(seen := np.flatnonzero(((high >= lowest[:, None]) & (low <= highest[:, None])).all(axis=0))):
            return
        pixels, owners = world.pixels(self._strokes.ends[seen]), self._strokes.owner[seen]
        styles = np.where(np.isin(owners, self._tab.snapshot.selection.array), len(table.kinds), table.kind[owners])
        colours = [*(colour_of(kind, world.theme) for kind in table.kinds), world.theme.probe]
        for style in sorted(set(styles.tolist())):
            starts, ends = pixels[styles == style].swapaxes(0, 1)
            world.screen.lines(starts, ends, colours[style])
        # A row with no point of its own is named at the start of its shape.
        for index in np.flatnonzero(self._strokes.is_first[seen] & np.isnan(self._xy[0, owners]))[:_MOST_LABELS]:
            start, colour = pixels[index, 0], colours[styles[index]]
            world.screen.dots(start, colour, 2.6)
            ink = mixed(colour, world.theme.text, 0.5)
            world.screen.label(start, table.label[owners[index]], ink, side="beside", priority=-1, size_px=10)

    def _draw_glyphs(self, sketch: Sketch, rows: Ints) -> None:
        self._draw_hits(sketch.within(self._compass_from_world))
        if not len(rows):
            return
        table, world, screen = self._table, sketch.within(self._compass_from_world), sketch.screen
        pixels, kinds = world.pixels(table.placements.position[rows]), table.kind[rows]
        forward = table.placements.rotation[rows] @ self._compass_from_world.inverse().directions(NORTH)
        along = unit(world.pixels_from_frame.directions(forward))[:, :2]
        halo = sketch.theme.land if sketch.labels.halo else ""
        is_overview = bool(halo) and sketch.pixels_per_unit < _OVERVIEW_PX_PER_UNIT
        for index in sorted(set(kinds.tolist())):
            chosen, colour = kinds == index, colour_of(kind := table.kinds[index], sketch.theme)
            if kind.faces and not is_overview:
                screen.lines(pixels[chosen], pixels[chosen] + _TICK_PX * along[chosen], colour)
            radius_px = 4.6 if kind.is_landmark else 1.2 if kind.is_minor else 3.2
            radius_px *= 0.65 if is_overview else 1
            screen.dots(pixels[chosen], colour, radius_px, "" if kind.is_minor else halo)
        matters = np.array([not kind.is_minor for kind in table.kinds])[kinds]
        rows, pixels, kinds = rows[matters], pixels[matters], kinds[matters]
        if len(rows) <= 4 * _MOST_LABELS:
            ink = mixed(sketch.theme.dim, sketch.theme.text, 0.5 if halo else 0)
            for pixel in pixels:
                screen.keep_clear(pixel, 2)
            for index in np.argsort(-kinds.astype(int), kind="stable")[:_MOST_LABELS]:
                if table.kinds[kinds[index]].is_named_on_map:
                    text = table.label[rows[index]]
                    screen.label(pixels[index], text, ink, side="beside", priority=-1, size_px=10)
