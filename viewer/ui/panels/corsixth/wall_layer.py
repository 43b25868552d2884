"""Walls and doors: standing up in the isometric view, and as lines from above or from far away."""

import numpy as np
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QTransform

from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.map_file import TileMap
from viewer.games.corsixth.walls import HEIGHT_PX, Face, walls_of
from viewer.ui.canvas.sketch import Sketch, polygon_of
from viewer.ui.theme import Theme, mixed

_LOWEST_STANDING_PX = 4.5


def door_colour(theme: Theme) -> str:
    return theme.category(1)


class WallLayer:
    """Draws on a sketch that takes C++ world."""

    def __init__(self, tiles: TileMap) -> None:
        self._walls = walls_of(tiles)
        panels = self._walls.panels
        self._lowest, self._highest = panels.min(axis=1), panels.max(axis=1)
        self._panels = list(zip(self._walls.face.tolist(), map(polygon_of, panels), strict=True))

    def draw_flat(self, world: Sketch) -> None:
        walls, doors = self._walls, self._walls.face == Face.DOOR
        world.rules(walls.starts[~doors], walls.ends[~doors], world.theme.text)
        world.lines(walls.starts[doors], walls.ends[doors], door_colour(world.theme), 2.5)

    def draw_standing(self, world: Sketch) -> None:
        screen, theme, painter = world.within(SCREEN.link.inverse()), world.theme, world.painter
        if screen.pixels_per_unit * HEIGHT_PX < _LOWEST_STANDING_PX:
            self.draw_flat(world)
            return
        lowest, highest = screen.bounds()
        seen = np.flatnonzero(((self._highest >= lowest[:2]) & (self._lowest <= highest[:2])).all(axis=1))
        colours = (mixed(theme.land, theme.dim, 0.42), mixed(theme.land, theme.dim, 0.68), door_colour(theme))
        brushes = [QBrush(QColor(colour)) for colour in colours]
        mapping = screen.pixels_from_frame
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(QTransform(*mapping.linear[:2, :2].T.flat, *mapping.offset[:2]), combine=True)
        painter.setPen(QPen(QColor(mixed(theme.dim, theme.text, 0.3)), 0))
        for face, panel in map(self._panels.__getitem__, seen.tolist()):
            painter.setBrush(brushes[face])
            painter.drawConvexPolygon(panel)
        painter.restore()
