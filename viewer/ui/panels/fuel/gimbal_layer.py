"""The probe's rotation as nested rings, one for each of a convention's turns."""

import numpy as np

from viewer.games.fuel.stages import Stage
from viewer.geometry.gimbal import Gimbal
from viewer.geometry.numbers import trimmed
from viewer.geometry.pose import Pose
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import translucent

_INNER_PX, _GAP_PX = 76, 16
_HEAD_DEG = 12
# A wing and a fin, along the probe's right, forward and up: the same in every view, as the axes' letters are not.
_DART_PX = np.array([[(0, 70, 0), (-30, -30, 0), (30, -30, 0)], [(0, 0, 0), (0, -30, 0), (0, -36, 28)]])
_FIRST_LINE_PX, _LINE_PX = 72, 17


def draw_gimbal(sketch: Sketch, stage: Stage, gimbal: Gimbal, probe: Pose) -> None:
    """The first turn is the innermost ring. Each has its axle, and an arrow as long as it has turned so far."""
    theme, per_px = sketch.theme, stage.axes / sketch.pixels_per_unit
    centre, lines = probe.position, []
    for sheet in _DART_PX:
        corners = centre + sheet @ probe.rotation.T / sketch.pixels_per_unit
        sketch.polygon(corners, translucent(theme.probe, 0.25), theme.probe)
    for index, turn in enumerate(gimbal.turns):
        colour, to_compass = theme.axis(turn.letter), (_INNER_PX + index * _GAP_PX) * per_px
        sketch.path(centre + turn.arc(360) @ to_compass, translucent(colour, 0.6), 1.2)
        sketch.lines(centre - turn.axis @ to_compass, centre + turn.axis @ to_compass, colour, 1, dashed=True)
        if abs(turn.angle_deg) > 1:
            arc = centre + turn.arc(turn.angle_deg) @ to_compass
            sketch.polygon([centre, *arc], translucent(colour, 0.12))
            sketch.path(arc[:-2], colour, 3)
            sketch.arrow(
                arc[-1 - min(len(arc) - 1, round(len(arc) * _HEAD_DEG / abs(turn.angle_deg)))], arc[-1], colour, 3
            )
        angle = f"{trimmed(turn.angle_deg, 1)}°"
        about = f" about {turn.letter.upper()}" * (turn.name != turn.letter)
        words = f"{index + 1}. {turn.name} {angle}{about}" if turn.name else f"no Euler angles: one turn of {angle}"
        lines.append((words, colour))
    if gimbal.is_locked:
        lines.append((f"gimbal lock: {gimbal.turns[0].name} and {gimbal.turns[2].name} share an axle", theme.warning))
    for index, (words, colour) in enumerate(lines):
        place = 6, _FIRST_LINE_PX + index * _LINE_PX
        sketch.screen.label(place, words, colour, side="right", gap_px=0, priority=98, bold=True)
