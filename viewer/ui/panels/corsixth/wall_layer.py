"""Walls and doors: standing up in the isometric view, and as lines from above."""

from functools import partial
from itertools import compress

from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QTransform

from viewer.games.corsixth.formats.map_file import TileMap
from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.walls import WallFace, walls_of
from viewer.ui.canvas.sketch import Sketch, polygon_of
from viewer.ui.widgets.theme import Theme, mixed

_THICK_DOORS_FROM_PX = 6


def door_colour(theme: Theme) -> str:
    return theme.category(1)


class WallLayer:
    """A map's walls and doors. It draws on a sketch that takes C++ world."""

    def __init__(self, tiles: TileMap, theme: Theme) -> None:
        self._walls = walls_of(tiles)
        panels = self._walls.panels
        colours = (mixed(theme.land, theme.dim, 0.45), mixed(theme.land, theme.dim, 0.72), door_colour(theme))
        brushes = [QBrush(QColor(colour)) for colour in colours]
        self._panels = [(brushes[face], polygon_of(p)) for face, p in zip(self._walls.face, panels, strict=True)]
        self._outline = QPen(QColor(mixed(theme.dim, theme.text, 0.3)), 0)
        self._lowest, self._highest = panels.min(axis=1), panels.max(axis=1)

    def draw_flat(self, world: Sketch) -> None:
        walls, doors = self._walls, self._walls.face == WallFace.DOOR
        world.rules(walls.starts[~doors], walls.ends[~doors], world.theme.text)
        draw = partial(world.lines, width=3) if world.pixels_per_unit >= _THICK_DOORS_FROM_PX else world.rules
        draw(walls.starts[doors], walls.ends[doors], door_colour(world.theme))

    def draw_standing(self, world: Sketch) -> None:
        screen, painter = world.within(SCREEN.link.inverse()), world.painter
        scale, (lowest, highest) = screen.pixels_per_unit, screen.bounds()
        seen = ((self._highest >= lowest[:2]) & (self._lowest <= highest[:2])).all(axis=1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(QTransform(scale, 0, 0, scale, *screen.pixels((0, 0))), combine=True)
        painter.setPen(self._outline)
        for brush, panel in compress(self._panels, seen):
            painter.setBrush(brush)
            painter.drawConvexPolygon(panel)
        painter.restore()
