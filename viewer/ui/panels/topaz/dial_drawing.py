"""How the dial looks: A in the middle of a 256-step ring, with its arcs, and B with its own."""

import numpy as np

from viewer.games.topaz import angles
from viewer.games.topaz.angles import HALF_TURN, TURN, Entity, Rules
from viewer.games.topaz.dial import page
from viewer.games.topaz.dial.explaining import turn_text
from viewer.games.topaz.dial.pair import pose_of
from viewer.games.topaz.dial.shapes import (
    arc_name_places,
    ground_distance,
    is_westward,
    ring_label_place,
    spoke,
    sweep,
    wedges,
)
from viewer.geometry.arrays import Floats
from viewer.ui.canvas.labels import Side
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, translucent

BODY_PX = 10
B_KNOB_PX = 40
# Shares of the ring's radius.
A_KNOB = 0.86
_TURN_ARC = 0.36
_ARC_NAMES = 0.68

_B_ARCS_PX = 28
# Every so many steps, a tick of this length in pixels.
_TICKS = {1: 3, 8: 6, 32: 10}
_SIDES: tuple[Side, ...] = ("right", "right", "below", "left", "left", "left", "above", "right")


def arc_colours(theme: Theme) -> list[str]:
    return [theme.category(3), theme.category(0), theme.category(2)]


def draw_dial(sketch: Sketch, a: Entity, b: Entity, cone: int, ring_px: float) -> None:
    theme, pixel = sketch.theme, 1 / sketch.pixels_per_unit
    at_a, at_b, radius = pose_of(a).position, pose_of(b).position, ring_px * pixel
    world, turn = angles.world_angle(Rules.WIKI, a, b), angles.facing_angle(Rules.WIKI, a, b)
    _draw_arcs(sketch, at_a, radius, a.rotation, cone, turn)
    for arc in page.arcs(cone):
        for steps in arc_name_places(a.rotation, arc):
            sketch.label(spoke(at_a, _ARC_NAMES * radius, steps), arc.name, theme.dim, backed=False, priority=1)
    _draw_ring(sketch, at_a, radius)
    sketch.ring(at_b, _B_ARCS_PX, fill=translucent(theme.land, 0.85))
    _draw_arcs(sketch, at_b, _B_ARCS_PX * pixel, b.rotation, cone, angles.facing_angle(Rules.WIKI, b, a))
    if ground_distance(at_a, at_b):
        sketch.lines(at_a, at_b, theme.text, 1.4)
        _draw_world_angle(sketch, at_a, radius, world, "A→B", theme.text)
        _draw_world_angle(sketch, at_a, radius, (world + HALF_TURN) % TURN, "B→A", theme.dim)
        _draw_turn(sketch, at_a, _TURN_ARC * radius, a.rotation, turn)
    _draw_entity(sketch, at_b, B_KNOB_PX * pixel, b.rotation, "B", theme.accent)
    _draw_entity(sketch, at_a, A_KNOB * radius, a.rotation, "A", theme.probe)


def draw_body(sketch: Sketch, point: Floats, letter: str, colour: str) -> None:
    sketch.ring(point, BODY_PX, sketch.theme.land, 1.5, colour)
    sketch.write(point, letter, sketch.theme.surface, size_px=12, bold=True)
    sketch.keep_clear(point, BODY_PX)


def _draw_arcs(sketch: Sketch, centre: Floats, radius: float, rotation: int, cone: int, turn: int) -> None:
    """Draw an entity's arcs. The one that holds the other entity is strong."""
    for arc, colour in zip(page.arcs(cone), arc_colours(sketch.theme), strict=True):
        for wedge in wedges(centre, radius, rotation, arc):
            sketch.polygon(wedge, translucent(colour, 0.3 if arc.holds(turn) else 0.11))


def _draw_ring(sketch: Sketch, centre: Floats, radius: float) -> None:
    theme, pixel = sketch.theme, 1 / sketch.pixels_per_unit
    sketch.ring(centre, radius / pixel, theme.dim, 1)
    for every, length_px in _TICKS.items():
        steps = np.arange(0, TURN, every)
        sketch.lines(spoke(centre, radius, steps), spoke(centre, radius - length_px * pixel, steps), theme.dim)
    for rotation, side in zip(page.ROTATIONS, _SIDES, strict=True):
        point, text = spoke(centre, radius + 4 * pixel, rotation), f"{page.point_of(rotation)} {rotation}"
        sketch.label(point, text, theme.dim, side=side, gap_px=1, priority=10)


def _draw_world_angle(sketch: Sketch, centre: Floats, radius: float, steps: int, name: str, colour: str) -> None:
    on_ring = spoke(centre, radius, steps)
    sketch.lines(centre, on_ring, translucent(colour, 0.6), dashed=True)
    sketch.dots(on_ring, colour, 3.5)
    at, outside_px, gap_px = ring_label_place(steps)
    point = spoke(centre, radius + outside_px / sketch.pixels_per_unit, at)
    side: Side = "left" if is_westward(steps) else "right"
    sketch.label(point, f"{name} {steps}", colour, side=side, gap_px=gap_px, priority=20, bold=True)


def _draw_turn(sketch: Sketch, centre: Floats, radius: float, rotation: int, turn: int) -> None:
    colour = sketch.theme.probe
    if turn:
        points = sweep(centre, radius, rotation, turn)
        sketch.path(points, colour, 2)
        sketch.arrow(points[max(len(points) - 4, 0)], points[-1], colour, 2)
    middle = spoke(centre, radius + 24 / sketch.pixels_per_unit, rotation + turn / 2)
    sketch.label(middle, turn_text(turn), colour, bold=True, size_px=12, priority=30)


def _draw_entity(sketch: Sketch, centre: Floats, reach: float, rotation: int, letter: str, colour: str) -> None:
    knob = spoke(centre, reach, rotation)
    sketch.arrow(centre, spoke(centre, reach - 5 / sketch.pixels_per_unit, rotation), colour, 2.2)
    sketch.ring(knob, 5, colour, 2, sketch.theme.land)
    sketch.keep_clear(knob, 5)
    draw_body(sketch, centre, letter, colour)
