"""Walls and doors: standing up in the isometric view, and as lines from above."""

from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from viewer.games.corsixth.formats.map_file import TileMap
from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.walls import WallFace, walls_of
from viewer.geometry.arrays import Floats
from viewer.ui.canvas.sketch import Sketch, polygon_of
from viewer.ui.widgets.theme import Theme, mixed

_THICK_DOORS_FROM_PX = 6
_LARGEST_KEPT_PIXELS = 6_000_000


def door_colour(theme: Theme) -> str:
    return theme.category(1)


class WallLayer:
    """A map's walls and doors. It draws on a sketch that takes C++ world.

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
        self._corner = self._lowest.min(axis=0, initial=np.inf)
        self._image_at = lru_cache(1)(self._image)

    def draw_flat(self, world: Sketch) -> None:
        walls, doors = self._walls, self._walls.face == WallFace.DOOR
        world.rules(walls.starts[~doors], walls.ends[~doors], world.theme.text)
        draw = partial(world.lines, width=3) if world.pixels_per_unit >= _THICK_DOORS_FROM_PX else world.rules
        draw(walls.starts[doors], walls.ends[doors], door_colour(world.theme))

    def draw_standing(self, world: Sketch) -> None:
        if not self._panels:
            return
        screen, painter = world.within(SCREEN.link.inverse()), world.painter
        scale, ratio = screen.pixels_per_unit, world.pixel_ratio
        if world.is_for_print or self._size_px(scale, ratio).prod() > _LARGEST_KEPT_PIXELS:
            lowest, highest = screen.bounds()
            seen = ((self._highest >= lowest[:2]) & (self._lowest <= highest[:2])).all(axis=1)
            self._paint(painter, scale, screen.pixels((0, 0)), np.flatnonzero(seen).tolist())
            return
        image = self._image_at(round(scale, 9), ratio)
        painter.drawImage(QPointF(*np.round(screen.pixels(self._corner) * ratio) / ratio), image)

    def _size_px(self, scale: float, ratio: float) -> Floats:
        return np.asarray((self._highest.max(axis=0) - self._corner) * scale * ratio + 2)

    def _image(self, scale: float, ratio: float) -> QImage:
        width, height = self._size_px(scale, ratio)
        image = QImage(int(width), int(height), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(0)
        with QPainter(image) as painter:
            self._paint(painter, scale, -scale * self._corner, range(len(self._panels)))
        return image

    def _paint(self, painter: QPainter, scale: float, origin_px: Floats, rows: Iterable[int]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(QTransform(scale, 0, 0, scale, *origin_px), combine=True)
        painter.setPen(self._outline)
        for brush, panel in map(self._panels.__getitem__, rows):
            painter.setBrush(brush)
            painter.drawConvexPolygon(panel)
        painter.restore()
