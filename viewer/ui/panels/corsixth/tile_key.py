"""The key in the corner of the isometric view: one tile at its true size, with the two unit steps."""

from PySide6.QtCore import QRectF

from viewer.games.corsixth.frames import SCREEN
from viewer.games.corsixth.tiles import corners
from viewer.geometry.numbers import joined
from viewer.geometry.transform import Transform
from viewer.ui.canvas.sketch import PIXELS, Sketch
from viewer.ui.theme import translucent

_CARD = QRectF(6, 6, 200, 74)
_TOP_CORNER_PX = (106, 29)


def draw_tile_key(sketch: Sketch) -> None:
    theme = sketch.theme
    sketch.screen.box([(_CARD.left(), _CARD.top()), (_CARD.right(), _CARD.bottom())], translucent(theme.surface, 0.92))
    tile = sketch.screen.within(Transform(PIXELS, SCREEN.name, offset=_TOP_CORNER_PX) @ SCREEN.link)
    tile.polygon(corners((0, 0)), translucent(theme.accent, 0.15), theme.border)
    for axis, way, step, across in (("x", "east", (1, 0), 66), ("y", "south", (0, 1), -66)):
        tile.arrow((0, 0), step, theme.axis(axis), 2)
        text = f"+{axis} {way}\n({joined(SCREEN.link.directions(step)[:2])})"
        sketch.screen.write((_TOP_CORNER_PX[0] + across, _TOP_CORNER_PX[1] + 17), text, theme.axis(axis), bold=True)
    tile.write((0.42, -0.32), "N", theme.dim, size_px=10)
    tile.write((-0.32, 0.42), "W", theme.dim, size_px=10)
    tile.dots((0, 0), theme.text, 3.5)
    sketch.screen.write((_TOP_CORNER_PX[0], 15), "owns its top corner, N and W edges", theme.text, size_px=10)
    sketch.screen.write((_TOP_CORNER_PX[0], 71), "a tile: 64 × 32 px", theme.dim, size_px=10)
    sketch.labels.reserve(_CARD)
