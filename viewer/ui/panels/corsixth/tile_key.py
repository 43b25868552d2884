"""The key in the corner of the isometric view: one tile at its true size, with the two unit steps."""

from PySide6.QtCore import QRect, QRectF

from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.tiles import corners
from viewer.geometry.framing import PIXELS
from viewer.geometry.numbers import joined
from viewer.geometry.transform import Transform
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import translucent

_CARD = QRect(6, 6, 200, 74)
_TOP_CORNER_PX = (100, 23)


def draw_tile_key(sketch: Sketch) -> None:
    card = sketch.screen.within(Transform(PIXELS, PIXELS, offset=(_CARD.x(), _CARD.y())))
    card.box([(0, 0), (_CARD.width(), _CARD.height())], translucent(sketch.theme.surface, 0.92))
    _draw_card(card)
    sketch.labels.furnish(QRectF(_CARD))


def _draw_card(sketch: Sketch) -> None:
    theme = sketch.theme
    tile = sketch.within(Transform(PIXELS, SCREEN.name, offset=_TOP_CORNER_PX) @ SCREEN.link)
    tile.polygon(corners((0, 0)), translucent(theme.accent, 0.15), theme.border)
    for axis, way, step, across in (("x", "east", (1, 0), 66), ("y", "south", (0, 1), -66)):
        tile.arrow((0, 0), step, theme.axis(axis), 2)
        text = f"+{axis} {way}\n({joined(SCREEN.link.directions(step)[:2])})"
        sketch.write((_TOP_CORNER_PX[0] + across, _TOP_CORNER_PX[1] + 17), text, theme.axis(axis), bold=True)
    tile.write((0.42, -0.32), "N", theme.dim, size_px=10)
    tile.write((-0.32, 0.42), "W", theme.dim, size_px=10)
    tile.dots((0, 0), theme.text, 3.5)
    sketch.write((_TOP_CORNER_PX[0], 9), "owns its top corner, N and W edges", theme.text, size_px=10)
    sketch.write((_TOP_CORNER_PX[0], 65), "a tile: 64 × 32 px", theme.dim, size_px=10)
