"""Walls and doors: standing up in the isometric view, and as lines from above."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.map_file import TileMap
from viewer.games.corsixth.walls import Face, walls_of
from viewer.geometry.arrays import Floats
from viewer.ui.canvas.sketch import Sketch, polygon_of
from viewer.ui.widgets.theme import Theme, mixed

_THICK_DOORS_FROM_PX = 6
_LARGEST_KEPT_PIXELS = 6_000_000


def door_colour(theme: Theme) -> str:
    return theme.category(1)


class WallLayer:
    """Draws on a sketch that takes C++ world.

    From far away thousands of walls are in view but their picture is small, so it is kept until the zoom changes.
    """

    def __init__(self, tiles: TileMap, theme: Theme) -> None:
        self._walls = walls_of(tiles)
        panels = self._walls.panels
        colours = (mixed(theme.land, theme.dim, 0.45), mixed(theme.land, theme.dim, 0.72), door_colour(theme))
        brushes = [QBrush(QColor(colour)) for colour in colours]
        self._panels = [(brushes[face], polygon_of(p)) for face, p in zip(self._walls.face, panels, strict=True)]
        self._outline = QPen(QColor(mixed(theme.dim, theme.text, 0.3)), 0)
        self._lowest, self._highest = panels.min(axis=1), panels.max(axis=1)
        self._kept: tuple[tuple[float, float], QImage] | None = None

    def draw_flat(self, world: Sketch) -> None:
        walls, doors = self._walls, self._walls.face == Face.DOOR
        world.rules(walls.starts[~doors], walls.ends[~doors], world.theme.text)
        draw = partial(world.lines, width=3) if world.pixels_per_unit >= _THICK_DOORS_FROM_PX else world.rules
        draw(walls.starts[doors], walls.ends[doors], door_colour(world.theme))

    def draw_standing(self, world: Sketch) -> None:
        if not self._panels:
            return
        screen, painter = world.within(SCREEN.link.inverse()), world.painter
        scale, ratio = screen.pixels_per_unit, painter.device().devicePixelRatioF()
        corner = self._lowest.min(axis=0)
        size_px = (self._highest.max(axis=0) - corner) * scale * ratio + 2
        if size_px.prod() > _LARGEST_KEPT_PIXELS:
            lowest, highest = screen.bounds()
            seen = ((self._highest >= lowest[:2]) & (self._lowest <= highest[:2])).all(axis=1)
            self._paint(painter, scale, screen.pixels((0, 0)), np.flatnonzero(seen).tolist())
            return
        key = round(scale, 9), ratio
        if self._kept is None or self._kept[0] != key:
            image = QImage(int(size_px[0]), int(size_px[1]), QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(ratio)
            image.fill(0)
            with QPainter(image) as keeper:
                self._paint(keeper, scale, -scale * corner, range(len(self._panels)))
            self._kept = key, image
        painter.drawImage(QPointF(*np.round(screen.pixels(corner) * ratio) / ratio), self._kept[1])

    def _paint(self, painter: QPainter, scale: float, origin_px: Floats, rows: Iterable[int]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(QTransform(scale, 0, 0, scale, *origin_px), combine=True)
        painter.setPen(self._outline)
        for brush, panel in map(self._panels.__getitem__, rows):
            painter.setBrush(brush)
            painter.drawConvexPolygon(panel)
        painter.restore()
