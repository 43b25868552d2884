"""What maps share: ruled ground, and in the corners a compass with the game's axes, a scale bar and a legend."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from viewer.geometry.arrays import NORTH, unit
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import measured
from viewer.geometry.shapes import round_length
from viewer.geometry.transform import Transform
from viewer.ui.canvas.labels import TextStyle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import translucent

_MARGIN_PX = 10
_ROSE_PX = 34
_SCALE_BAR_PX = 110
_LEGEND_LINE_PX = 16
_BACKING_OPACITY = 0.88


def draw_ground(sketch: Sketch) -> None:
    sketch.fill(sketch.theme.land)
    draw_grid(sketch)


def draw_grid(sketch: Sketch, *, over_ground: bool = False) -> None:
    """A line across the picture from each tick of the rulers."""
    if sketch.scales:
        (xs, ys), width, height = (scale.ticks_px for scale in sketch.scales), sketch.size.width(), sketch.size.height()
        starts, ends = [(x, 0) for x in xs] + [(0, y) for y in ys], [(x, height) for x in xs] + [(width, y) for y in ys]
        colour = translucent(sketch.theme.text, 0.06) if over_ground else translucent(sketch.theme.grid, 0.6)
        sketch.screen.rules(np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2)), colour)


def draw_compass(sketch: Sketch, frame: Frame, compass_from_frame: Transform) -> None:
    """North, and those axes of a frame that lie in the picture. `sketch` takes `compass`."""
    theme, screen = sketch.theme, sketch.screen
    centre = np.array([sketch.size.width() - _ROSE_PX - _MARGIN_PX, _ROSE_PX + _MARGIN_PX])
    screen.ring(centre, _ROSE_PX, theme.border, 1, translucent(theme.surface, _BACKING_OPACITY))
    sketch.labels.furnish(QRectF(QPointF(*centre - _ROSE_PX), QPointF(*centre + _ROSE_PX)))
    on_screen = sketch.pixels_from_frame.directions
    for name, direction in zip(frame.axes, unit(on_screen(compass_from_frame.linear.T)), strict=False):
        if np.hypot(*direction[:2]) > 0.3:
            along = unit(direction[:2])
            screen.arrow(centre, centre + 14 * along, theme.axis(name), 1.6)
            screen.write(centre + 20 * along, name[0], theme.axis(name), bold=True)
    north = centre + _ROSE_PX * unit(on_screen(NORTH)[:2])
    screen.ring(north, 7, fill=theme.text)
    screen.write(north, "N", theme.surface, bold=True)


def draw_scale_bar(sketch: Sketch, unit_name: str) -> None:
    length = round_length(_SCALE_BAR_PX / sketch.pixels_per_unit)
    left, right = _MARGIN_PX + 2, _MARGIN_PX + 2 + length * sketch.pixels_per_unit
    y = sketch.size.height() - _MARGIN_PX - 2
    sketch.screen.box([(left - 6, y - 19), (right + 6, y + 7)], translucent(sketch.theme.surface, _BACKING_OPACITY))
    sketch.screen.path([(left, y - 5), (left, y), (right, y), (right, y - 5)], sketch.theme.text, 1.2)
    sketch.screen.write(((left + right) / 2, y - 10), measured(length, unit_name, 6), sketch.theme.text)
    sketch.labels.furnish(QRectF(0, y - 20, right + 6, 40))


def draw_legend(sketch: Sketch, entries: Sequence[tuple[str, str]]) -> None:
    """Entries are (colour, text). They run along the bottom, beside the scale bar, to hide little of the map."""
    theme, style = sketch.theme, TextStyle(sketch.theme.text, "", 10, False)
    right = sketch.size.width() - _MARGIN_PX // 2
    lines: list[list[tuple[str, str, int]]] = []
    for colour, text in entries:
        width = round(sketch.labels.size_of(text, style).width()) + 14
        if not lines or sum(entry[2] for entry in lines[-1]) + width > right - _SCALE_BAR_PX - 3 * _MARGIN_PX:
            lines.append([])
        lines[-1].append((colour, text, width))
    for index, line in enumerate(lines):
        top = sketch.size.height() - _MARGIN_PX // 2 - (len(lines) - index) * _LEGEND_LINE_PX
        left = right - sum(width for _, _, width in line) - 4
        sketch.screen.box([(left, top), (right, top + _LEGEND_LINE_PX)], translucent(theme.surface, _BACKING_OPACITY))
        sketch.labels.furnish(QRectF(left, top, right - left, _LEGEND_LINE_PX))
        for colour, text, width in line:
            sketch.screen.dots((left + 9, top + 8), colour, 3.5)
            sketch.labels.write(sketch.painter, QPointF(left + 13, top + 2), text, style)
            left += width


def draw_caption(sketch: Sketch, text: str) -> None:
    """What the picture shows, at its top left."""
    sketch.screen.label((_MARGIN_PX, _MARGIN_PX + 8), text, side="right", gap_px=0, priority=100, bold=True, size_px=12)
