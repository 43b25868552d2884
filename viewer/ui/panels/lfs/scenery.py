"""What lies still on the map: the road and the trail."""

import numpy as np

from viewer.games.lfs import demo
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.pth import Track
from viewer.games.lfs.trail import LapTrail
from viewer.geometry.shapes import round_length
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, mixed

_TRAIL_STEP_PX, _HASTY_STEP_PX = 5, 20
_TICK_SPACING_PX, _TICK_PX = 70, 9


def trail_colour(theme: Theme) -> str:
    return mixed(theme.dim, theme.text, 0.2)


def ghost_colour(theme: Theme) -> str:
    return theme.category(5)


def draw_track(sketch: Sketch, track: Track) -> None:
    theme, main = sketch.theme, track.lanes[0]
    for lane in reversed(track.lanes):
        left, right = map(lane.line, lane.edges(lane.road_limits))
        sketch.polygon(np.vstack([left, right[::-1]]), mixed(theme.land, theme.dim, 0.16 if lane is main else 0.08))
        for edge in (left, right):
            sketch.path(edge, mixed(theme.land, theme.dim, 0.6))
        for edge in lane.edges(lane.outer_limits):
            sketch.path(lane.line(edge), mixed(theme.land, theme.dim, 0.22))
    for node in track.lines.values():
        sketch.path(main.edges(main.road_limits)[:, node], theme.text, 2.5)
    if track.pole is not None:
        sketch.ring(track.pole, 3, theme.text)


def draw_trail(sketch: Sketch, trail: LapTrail, *, hastily: bool = False) -> None:
    colour, per_pixel_m, bounds = trail_colour(sketch.theme), 1 / sketch.pixels_per_unit, sketch.bounds()
    sketch.lines(*trail.segments(*bounds, (_HASTY_STEP_PX if hastily else _TRAIL_STEP_PX) * per_pixel_m), colour)
    if hastily:
        return
    points, noses = trail.ticks(*bounds, round_length(_TICK_SPACING_PX * per_pixel_m))
    for point, nose in zip(points, noses, strict=True):
        sketch.pointer(point, nose, _TICK_PX, colour, 1)


def name_places(sketch: Sketch, circuit: Circuit) -> None:
    places = dict(demo.landmarks()) if circuit.is_demo else {}
    if track := circuit.track:
        right_edge = track.lanes[0].edges(track.lanes[0].road_limits)[1]
        places |= {name: right_edge[node] for name, node in track.lines.items()}
        places |= {} if track.pole is None else {"pole": track.pole}
        places |= {lane.name: lane.centre[len(lane.centre) // 2] for lane in track.lanes[1:]}
    for name, point in places.items():
        sketch.label(point, name, sketch.theme.dim, side="beside", gap_px=4, size_px=10)
