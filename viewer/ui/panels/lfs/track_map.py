"""The main picture: the track from above, with the car and its vectors."""

from collections.abc import Sequence
from functools import lru_cache

from viewer.games.lfs import car_shape
from viewer.games.lfs.formats.pth import Track
from viewer.games.lfs.frames import RAW, WORLD
from viewer.games.lfs.ghost import Ghost, gained_text
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.prediction import predict
from viewer.games.lfs.settings import LfsSnapshot, all_points, car_pose, probe_rides, shown_lap, shows_scenery
from viewer.games.lfs.shown import shown_ghost
from viewer.games.lfs.trail import LapTrail, sample_near
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import trimmed
from viewer.rows.placements import Placements
from viewer.rows.table import RowTable
from viewer.ui.canvas.furniture import draw_grid
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.lfs import scenery
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor
from viewer.ui.rows.row_map import RowMap
from viewer.ui.widgets.theme import Theme, translucent

_PICK_PX, _ARC_PX, _KEEP_IN_VIEW_PX = 6, 26, 24
_AROUND_A_NEW_CAR_M, _SMALLEST_FIT_M = 300, 20
_TURN = "turn in 3 s"
_NO_ROWS = RowTable.of(Placements.none(WORLD.name))


def _vector_colours(theme: Theme) -> dict[str, str]:
    return {"Vel": theme.category(1), "Accel": theme.category(0), _TURN: theme.category(2)}


def _draw_ghost(sketch: Sketch, ghost: Ghost, index: int) -> None:
    theme, own_index = sketch.theme, ghost.own.index_of(index)
    pose, colour = ghost.pose_at(float(ghost.own.lap.times_s[own_index])), scenery.ghost_colour(theme)
    sketch.polygon(car_shape.outline(pose, sketch.pixels_per_unit), translucent(colour, 0.45), colour, 1.5)
    sketch.keep_clear(pose.position, car_shape.LENGTH_PX / 3)
    text = gained_text(ghost.gained_at(own_index))
    sketch.label(pose.position, text, colour, side="beside", gap_px=16, priority=6, bold=True)


class TrackMap(RowMap):
    """The track from above. What lies still is kept as an image, so the cursor moves as quickly on a long lap."""

    def __init__(self, tab: LfsTab, cursor: TimeCursor) -> None:
        super().__init__(tab, "Map of the track")
        self._cursor = cursor
        self.pick, self.legend, self.extra_handles = self._pick, self._legend, self._car_grip
        self.extent = lambda: all_points(tab.snapshot)
        self.close_up = 120
        self._trail_of = lru_cache(1)(LapTrail)

    def table(self, snapshot: LfsSnapshot) -> RowTable:
        return snapshot.document.rows if shows_scenery(snapshot) else _NO_ROWS

    def display(self, snapshot: LfsSnapshot, previous: LfsSnapshot | None) -> None:
        self.probe.marked = not probe_rides(snapshot)
        car, before = car_pose(snapshot), previous and car_pose(previous)
        # The map goes after a car that drives out of view, but not one that the user has panned away from.
        was_seen = car and before and not car.coincides(before) and self.sees(before.position)
        if car and was_seen and not self.is_dragging and not self.sees(car.position, _KEEP_IN_VIEW_PX):
            self.centre_on(car.position)

    def ruler_frames(self) -> Sequence[str]:
        """Not the car's, whose numbers would change with every frame."""
        return WORLD.name, RAW.name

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
        """The rows under a pixel. Objects come before the trail, and that before nodes."""
        rows = self.rows.pick(pixel)
        objects = [row for row in rows if row < self.tab.snapshot.document.object_count]
        return objects if objects or self._sample_near(self.point_under(pixel), _PICK_PX) is not None else rows

    def _car_grip(self) -> list[Handle]:
        car = car_pose(self.tab.snapshot)
        return [Handle(car.position, self._drag_car, car_shape.LENGTH_PX / 2)] if car else []

    def _drag_car(self, point: Floats) -> None:
        if (index := self._sample_near(point, 8 * _PICK_PX)) is not None:
            self._cursor.seek_sample(index)

    def draw_under(self, sketch: Sketch) -> None:
        snapshot: LfsSnapshot = self.tab.snapshot
        self.backdrop.draw(sketch, self._still())
        sketch.labels.halo = ""  # Names lie across the road's lines, so they need their whole backing.
        draw_grid(sketch, over_ground=True)
        if (lap := shown_lap(snapshot)) and lap.settled:
            scenery.draw_trail(sketch, LapTrail(Lap(lap.title, lap.samples[len(lap.settled) - 1 :])))
        if shows_scenery(snapshot):
            scenery.name_places(sketch, snapshot.document)

    def draw_backdrop(self, sketch: Sketch) -> None:
        sketch.fill(sketch.theme.land)
        track, trail = self._still()
        if track:
            scenery.draw_track(sketch, track)
        if trail:
            scenery.draw_trail(sketch, trail, hastily=self.backdrop.is_hasty)

    def _still(self) -> tuple[Track | None, LapTrail | None]:
        snapshot: LfsSnapshot = self.tab.snapshot
        track, lap = snapshot.document.track if shows_scenery(snapshot) else None, shown_lap(snapshot)
        return track, self._trail_of(lap.settled or lap) if lap else None

    def draw_over(self, sketch: Sketch) -> None:
        snapshot: LfsSnapshot = self.tab.snapshot
        if not (lap := shown_lap(snapshot)):
            return
        index, theme, zoom = lap.index_at(snapshot.settings.time_s), sketch.theme, sketch.pixels_per_unit
        sample, car, colours = lap.samples[index], lap.pose(index), _vector_colours(theme)
        if ghost := shown_ghost(snapshot):
            _draw_ghost(sketch, ghost, index)
        sketch.polygon(car_shape.outline(car, zoom), theme.probe if probe_rides(snapshot) else theme.text, theme.land)
        sketch.keep_clear(car.position, car_shape.LENGTH_PX / 2)
        arc = car.position + car_shape.turn_rate_arc(car.forward, sample["angular_velocity"][2], _ARC_PX / zoom)
        sketch.path(arc, colours[_TURN], 2)
        for point in arc[::4]:
            sketch.keep_clear(point, 2)
        if len(arc) > 4:
            sketch.arrow(arc[-5], arc[-1], colours[_TURN], 1.5)
        for name, tip, text in car_shape.vector_arrows(sample, zoom):
            sketch.arrow(car.position, tip, colours[name], 2.2)
            sketch.label(tip, text, colours[name], side="beside", gap_px=8, priority=5, bold=True)
        if (ahead_s := snapshot.settings.prediction_s) is not None and (found := predict(lap, index, ahead_s)):
            sketch.lines(found.predicted, found.real, theme.text)
            sketch.ring(found.predicted, 5, theme.text, 1.3)
            sketch.dots(found.real, theme.text, 3)
            sketch.keep_clear(found.predicted, 3)
            text = f"predicted, {trimmed(found.dt_s)} s{' ago' if found.looks_back else ''}"
            sketch.label(found.predicted, text, side="beside", gap_px=9, priority=3, size_px=10)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        vectors = [(colour, name) for name, colour in _vector_colours(theme).items()]
        of_car = [*vectors, (scenery.trail_colour(theme), "trail, heading")] if shown_lap(self.tab.snapshot) else []
        ghost = [(scenery.ghost_colour(theme), "ghost")] if shown_ghost(self.tab.snapshot) else []
        return [*of_car, *ghost, *dict.fromkeys(self.rows.legend(theme))]
