"""What a 3D view draws around its model."""

import numpy as np

from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.stages import Stage
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.geometry.gizmo import axis_marks
from viewer.geometry.numbers import trimmed
from viewer.geometry.shapes import beyond, edge_heads, ground_grid, sides
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import mixed, translucent

_AXES_PX = 24
_HEADING_PX = 178
_MOST_NUMBERED = 80
_LEAST_ARROWED_PX = 30


def draw_ground(sketch: Sketch, stage: Stage, extent: Floats) -> None:
    """The grid, the frame's level axes on it, and the size of a square."""
    theme = sketch.theme
    starts, ends, step = ground_grid(extent)
    sketch.rules(starts, ends, mixed(theme.grid, theme.dim, 0.18))
    reach = np.abs(ends).max()
    for letter, axis in zip("xyz", stage.axes, strict=True):
        if letter != stage.convention.up[1] and sketch.sees(ORIGIN, 2000):
            sketch.rules(ORIGIN, reach * axis, translucent(theme.axis(letter), 0.6))
    text = f"grid {trimmed(step / stage.convention.metres, 6)} {stage.frame.unit}"
    corner = (sketch.size.width() - 4, sketch.size.height() - 11)
    sketch.screen.label(corner, text, theme.dim, side="left", gap_px=0, priority=20, size_px=10, backed=False)


def draw_axes(sketch: Sketch, stage: Stage) -> None:
    """The axes, in the corner. One seen end-on is a dot if it comes out of the screen, and a ring if it goes in."""
    theme, screen = sketch.theme, sketch.screen
    centre = np.array([_AXES_PX + 18, sketch.size.height() - _AXES_PX - 16])
    for index, tip, place, comes_out in axis_marks(sketch.pixels_from_frame.directions(stage.axes), centre, _AXES_PX):
        colour = theme.axis(letter := "XYZ"[index])
        if tip is None:
            screen.ring(centre, 4, colour, 1.5, colour if comes_out else theme.canvas)
            letter += " out" if comes_out else " in"
        else:
            screen.arrow(centre, tip, colour, 2)
        screen.write(place, letter, colour, bold=True)
        screen.keep_clear(place, 6)


def draw_heading(sketch: Sketch, title: str, stage: Stage) -> None:
    convention, screen = stage.convention, sketch.screen
    screen.box([(0, 0), (_HEADING_PX, 60)], translucent(sketch.theme.canvas, 0.75))
    screen.label((6, 14), title, side="right", gap_px=0, priority=100, bold=True, size_px=13, backed=False)
    lines = (f"{convention.hand_words}, {convention.up.upper()} up", f"front faces run {convention.winding_words}")
    for y, line in zip((33, 51), lines, strict=True):
        screen.label((6, y), line, sketch.theme.dim, side="right", gap_px=0, priority=99, backed=False)


def draw_face(sketch: Sketch, stage: Stage, pick: MeshPick, *, plainly: bool) -> None:
    """A face's outline, and unless `plainly` arrows and numbers in index order."""
    theme, screen = sketch.theme, sketch.screen
    corners = sketch.pixels(stage.outline_of(pick.face))
    if plainly:
        screen.lines(*sides(corners), theme.probe)
        return
    screen.lines(*sides(corners), theme.surface, 3.5)
    screen.lines(*sides(corners), theme.probe, 1.8)
    for head in edge_heads(corners, 6, _LEAST_ARROWED_PX)[:_MOST_NUMBERED]:
        screen.polygon(head, theme.probe, theme.surface)
    for index, place in enumerate(beyond(corners, 13)[:_MOST_NUMBERED]):
        screen.label(place, str(index + 1), theme.probe, priority=30 - index / 100, bold=True)
    screen.ring(sketch.pixels(stage.place_of(pick)), 3, fill=theme.probe)
