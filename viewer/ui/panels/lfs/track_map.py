"""The main picture: the track from above, with the car and its vectors."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage, QPainter

from viewer.games.lfs import car_shape
from viewer.games.lfs.frames import WORLD
from viewer.games.lfs.lap import Lap, ghost
from viewer.games.lfs.settings import LfsSnapshot, car_pose, probe_rides, shown_lap, shows_scenery
from viewer.games.lfs.trail import Trail, sample_near
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import fixed, trimmed
from viewer.geometry.picking import near
from viewer.ui.canvas.furniture import draw_ground
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.point_layer import PointLayer
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.lfs import scenery
from viewer.ui.panels.lfs.cursor import Cursor, LfsTab
from viewer.ui.widgets.theme import Theme

_PICK_PX, _CAR_PX, _ARC_PX = 6, 24, 26
_PX_PER_M_S, _PX_PER_M_S2, _LONGEST_ARROW_PX = 3.0, 6.5, 170
_KEEP_IN_VIEW_PX = 24
_AROUND_A_NEW_CAR_M, _SMALLEST_FIT_M = 300, 20
# A growing trail is redrawn whole only after this many more samples.
_SETTLE_SAMPLES = 1000


def vector_colours(theme: Theme) -> dict[str, str]:
    return {"Vel": theme.category(1), "Accel": theme.category(0), "turn in 3 s": theme.category(2)}


class TrackMap(MapView):
    """All that lies still is kept as an image, so moving the cursor costs the same however long the lap is."""

    def __init__(self, tab: LfsTab, cursor: Cursor) -> None:
        super().__init__(tab, "Map of the track")
        self._cursor = cursor
        self.points = PointLayer(self, lambda theme: (scenery.object_colour(theme),))
        self.points.ticks = False  # Circles have no heading, so the layout draws its own.
        self.points.name_of = self._name_on_map
        self.layers = [self._draw_still, self.points, self._draw_car]
        self.pick, self.extent, self.legend, self.extra_handles = self._pick, self._extent, self._legend, self._car_grip
        self.close_up = 120
        self._listed: tuple[object, ...] = ()
        self._settled: Trail | None = None
        self._still: tuple[tuple[object, ...], QImage] = (), QImage()

    def display(self, snapshot: LfsSnapshot, previous: LfsSnapshot | None) -> None:
        circuit = snapshot.document
        if (listed := (circuit, shows_scenery(snapshot))) != self._listed:
            self._listed = listed
            shown = (np.arange(len(circuit.placements)) < circuit.object_count) & shows_scenery(snapshot)
            self.points.display(circuit.placements, WORLD.link.inverse(), shown.astype(np.uint8))
        self.probe.marked = not probe_rides(snapshot)
        car, before = car_pose(snapshot), previous and car_pose(previous)
        # The map goes after a car that drives out of view, but not one that the user has panned away from.
        was_seen = car and before and not car.coincides(before) and self.sees(before.position)
        if car and was_seen and not self.is_dragging and not self.sees(car.position, _KEEP_IN_VIEW_PX):
            self.centre_on(car.position)

    def fit(self) -> None:
        alone = self.tab.snapshot.settings.feed is not None
        self.frame(self.extent(), _AROUND_A_NEW_CAR_M if alone else _SMALLEST_FIT_M, padding=0.14)

    def click_ground(self, point: Floats) -> None:
        if (index := self._sample_near(point, _PICK_PX)) is None:
            super().click_ground(point)
        else:
            self._cursor.seek_sample(index, takes_probe=True)

    def _sample_near(self, point: Floats, within_px: float) -> int | None:
        if not (lap := shown_lap(snapshot := self.tab.snapshot)):
            return None
        radius_m = within_px / self.pixels_from_compass.scale
        return sample_near(lap, point, radius_m, lap.index_at(snapshot.settings.time_s))

    def _pick(self, pixel: Floats) -> list[int]:
        """An object's own point comes first, then the trail, then lines, rims and nodes."""
        snapshot, point = self.tab.snapshot, self.point_under(pixel)
        circuit, rows = snapshot.document, self.points.pick(pixel)
        if rows or not shows_scenery(snapshot) or self._sample_near(point, _PICK_PX) is not None:
            return rows
        radius_m = _PICK_PX / self.pixels_from_compass.scale
        if circuit.layout:
            rows = np.flatnonzero(circuit.layout.distances_m(point) <= radius_m).tolist()
        xs, ys, _ = circuit.placements.position.T
        return rows or near(xs, ys, point[0], point[1], radius_m).tolist()

    def _car_grip(self) -> list[Handle]:
        car = car_pose(self.tab.snapshot)
        return [Handle(car.position, self._drag_car, _CAR_PX / 2)] if car else []

    def _drag_car(self, point: Floats, gesture: object) -> None:
        if (index := self._sample_near(point, 8 * _PICK_PX)) is not None:
            self._cursor.seek_sample(index)

    def _draw_still(self, sketch: Sketch) -> None:
        snapshot: LfsSnapshot = self.tab.snapshot
        circuit, lap = snapshot.document if shows_scenery(snapshot) else None, shown_lap(snapshot)
        self._settle(lap, grows=snapshot.settings.feed is not None)
        ratio = self.devicePixelRatioF()
        key = (circuit, self._settled, sketch.theme, sketch.scales, ratio, sketch.pixels_from_frame.matrix.tobytes())
        if key != self._still[0]:
            image = QImage(sketch.size * ratio, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                still = replace(sketch, painter=painter)
                draw_ground(still)
                if circuit and circuit.track:
                    scenery.draw_track(still, circuit.track)
                if circuit and circuit.layout:
                    scenery.draw_layout(still, circuit.layout)
                if self._settled:
                    scenery.draw_trail(still, self._settled)
            self._still = key, image
        sketch.painter.drawImage(0, 0, self._still[1])
        if lap and (settled := len(self._settled.samples) if self._settled else 1) < len(lap):
            scenery.draw_trail(sketch, Trail(lap.samples[settled - 1 :]))
        if circuit:
            scenery.name_places(sketch, circuit)

    def _settle(self, lap: Lap | None, *, grows: bool) -> None:
        count = len(lap) - grows * (len(lap) % _SETTLE_SAMPLES) if lap else 0
        known = self._settled
        if not lap or not count:
            self._settled = None
        elif not known or len(known.samples) != count or not np.may_share_memory(known.samples, lap.samples):
            self._settled = Trail(lap.samples[:count])

    def _draw_car(self, sketch: Sketch) -> None:
        snapshot: LfsSnapshot = self.tab.snapshot
        if not (lap := shown_lap(snapshot)):
            return
        index, theme = lap.index_at(snapshot.settings.time_s), sketch.theme
        sample, car, per_pixel_m = lap.samples[index], lap.pose(index), 1 / sketch.pixels_per_unit
        velocity, acceleration, turn = vector_colours(theme).values()
        enlarged = max(1.0, _CAR_PX * per_pixel_m / car_shape.LENGTH_M)
        body = car.position + enlarged * car_shape.OUTLINE @ car.rotation.T
        sketch.polygon(body, theme.probe if probe_rides(snapshot) else theme.text, theme.land)
        sketch.keep_clear(car.position, _CAR_PX / 2)
        arc = car.position + car_shape.turn_rate_arc(car.forward, sample["angular_velocity"][2], _ARC_PX * per_pixel_m)
        sketch.path(arc, turn, 2)
        for point in arc[::4]:
            sketch.keep_clear(point, 2)
        if len(arc) > 4:
            sketch.arrow(arc[-5], arc[-1], turn, 1.5)
        for name, vector, unit, scale, colour in (
            ("Vel", sample["velocity"], "m/s", _PX_PER_M_S, velocity),
            ("Accel", sample["acceleration"], "m/s²", _PX_PER_M_S2, acceleration),
        ):
            if (length_px := min(np.hypot(*vector[:2]) * scale, _LONGEST_ARROW_PX)) > 2:
                text = f"{name} {fixed(float(np.linalg.norm(vector)), 1)} {unit}"
                sketch.pointer(car.position, vector, length_px, colour, 2.2)
                tip = car.position + length_px * per_pixel_m * vector * (1, 1, 0) / np.hypot(*vector[:2])
                sketch.label(tip, text, colour, side="beside", gap_px=8, priority=5, bold=True)
        if (ahead_s := snapshot.settings.ghost_s) is not None and (found := ghost(lap, index, ahead_s)):
            sketch.lines(found.predicted, found.real, theme.text)
            sketch.ring(found.predicted, 5, theme.text, 1.3)
            sketch.dots(found.real, theme.text, 3)
            sketch.keep_clear(found.predicted, 3)
            text = f"ghost, {trimmed(found.dt_s)} s{' ago' if found.looks_back else ''}"
            sketch.label(found.predicted, text, side="beside", gap_px=9, priority=3, size_px=10)

    def _name_on_map(self, row: int) -> str:
        circuit = self.tab.snapshot.document
        is_named = row < circuit.object_count and (circuit.layout.size_m[row] or self.pixels_from_compass.scale > 6)
        return circuit.placements.name[row] if is_named else ""

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        snapshot = self.tab.snapshot
        entries = [(colour, name) for name, colour in vector_colours(theme).items()]
        entries = [*entries, (scenery.trail_colour(theme), "trail, heading")] if shown_lap(snapshot) else []
        if snapshot.document.layout and not snapshot.document.is_demo:
            entries.append((scenery.object_colour(theme), "layout"))
        return entries

    def _extent(self) -> Floats:
        snapshot: LfsSnapshot = self.tab.snapshot
        parts = [snapshot.document.placements.position] if shows_scenery(snapshot) else []
        if lap := shown_lap(snapshot):
            parts.append(lap.samples["position"])
        points = np.vstack(parts)
        return points if len(points) else snapshot.probe.position
