"""The probe in 3D: an arrow and a ring for each of a frame's axes."""

from collections.abc import Callable, Iterator

from viewer.geometry.arrays import Floats
from viewer.geometry.gizmo import Gizmo
from viewer.geometry.picking import least_distance
from viewer.geometry.pose import Pose
from viewer.geometry.transform import Transform
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import translucent

ARROW_PX, RING_PX = 52, 22
_GRIP_PX = 6


class ProbeGizmo:
    def __init__(self, probe: Pose, compass_from_frame: Transform, pixels_from_compass: Transform) -> None:
        self._pixels_from_compass = pixels_from_compass
        self._gizmo = Gizmo(probe, compass_from_frame.linear.T, pixels_from_compass.linear[2])
        self._per_px = 1 / pixels_from_compass.scale

    def draw(self, sketch: Sketch) -> None:
        theme, centre = sketch.theme, self._gizmo.pose.position
        for index, ring in self._rings():
            sketch.path(ring, translucent(theme.axis("xyz"[index]), 0.85), 1)
        for index, shaft in self._shafts():
            sketch.lines(centre, shaft[-2], theme.surface, 3.5)
            sketch.arrow(centre, shaft[-1], theme.axis("xyz"[index]), 1.8, "XYZ"[index])
        sketch.ring(centre, 4, theme.surface, 1.5, theme.probe)

    def handle_at(self, pixel: Floats, grip: Floats, place: Callable[[Pose], object]) -> Handle | None:
        """The centre, arrow or ring at a pixel. `grip` is the point under it, as deep in the picture as the probe."""
        gizmo = self._gizmo

        def distance_px(points: Floats) -> float:
            return least_distance(self._pixels_from_compass.points(points)[..., :2], pixel)

        if distance_px(gizmo.pose.position) <= _GRIP_PX:
            return Handle(gizmo.pose.position, lambda to: place(gizmo.pose.at(to)))
        near = [(distance_px(shaft), gizmo.slid, index) for index, shaft in self._shafts()]
        near += [(distance_px(ring), gizmo.swung, index) for index, ring in self._rings()]
        distance, move, index = min(near, key=lambda option: option[0])
        return Handle(grip, lambda to: place(move(index, grip, to))) if distance <= _GRIP_PX else None

    def _shafts(self) -> Iterator[tuple[int, Floats]]:
        shafts = (self._gizmo.shaft(i, (RING_PX + _GRIP_PX) * self._per_px, ARROW_PX * self._per_px) for i in range(3))
        return ((index, shaft) for index, shaft in enumerate(shafts) if shaft is not None)

    def _rings(self) -> Iterator[tuple[int, Floats]]:
        rings = (self._gizmo.ring(index, RING_PX * self._per_px) for index in range(3))
        return ((index, ring) for index, ring in enumerate(rings) if ring is not None)
