"""The map twice: as the game shows it, and from above. They differ only in their plane, and move together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.frames import CPP, LUA, SCREEN, WINDOW
from viewer.games.corsixth.game_window import GameWindow, grips_window
from viewer.games.corsixth.objects.standing import Standing, on_map
from viewer.games.corsixth.settings import CorsixThSettings
from viewer.games.corsixth.tiles import COMPASS_FROM_CPP, MAP_OUTLINE, tile_step, tile_under
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import COMPASS
from viewer.geometry.orbit import PLANE
from viewer.geometry.shapes import rectangle
from viewer.geometry.transform import Transform
from viewer.model.tab import Tab
from viewer.model.tools import Tool
from viewer.ui.canvas.furniture import draw_compass, draw_scale_bar
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.corsixth import marks
from viewer.ui.panels.corsixth.ground import TileGround
from viewer.ui.panels.corsixth.tile_key import draw_tile_key
from viewer.ui.panels.corsixth.wall_layer import WallLayer, door_colour
from viewer.ui.rows.row_map import RowMap
from viewer.ui.widgets.theme import Theme

_SCREEN_FROM_COMPASS = SCREEN.link @ CPP.link
_COMPASS_FROM_SCREEN = _SCREEN_FROM_COMPASS.inverse()
_ISOMETRIC = Transform(PLANE, SCREEN.name, np.diag([1, -1, 1])) @ _SCREEN_FROM_COMPASS
_PICK_PX = 8


def stand_object(tab: Tab[Hospital, CorsixThSettings], lua_tile: ArrayLike) -> None:
    """Put the object on a tile. The probe goes along if it is on one of the object's rows."""
    before = tab.snapshot
    after = replace(before, settings=replace(before.settings, object_tile=on_map(lua_tile)))
    if after.settings != before.settings:
        tab.configure(after.settings, after.selected_pose if before.inspected.rows else None)


class HospitalView(RowMap):
    """A map in either plane. A click means its own point, never a row near it: which tile that is, is the question."""

    tab: Tab[Hospital, CorsixThSettings]

    def __init__(self, tab: Tab[Hospital, CorsixThSettings], name: str, *, is_main: bool) -> None:
        super().__init__(tab, name)
        self.pick, self.enclose = self._markers_at, None
        self.extra_handles = self._object_handles
        self.turn_step_deg = 90
        self.axes_frame = None
        self._is_main = is_main
        self._ground_of, self._walls_of = lru_cache(1)(TileGround), lru_cache(1)(WallLayer)
        tab.cursor_moved.connect(self.redraw)

    def ruler_frames(self) -> Sequence[str]:
        """The same whatever is inspected, though a footprint's own frames lie along no edge."""
        return CPP.name, LUA.name, SCREEN.name, WINDOW

    def nudge_step(self, step_px: tuple[int, int]) -> Floats:
        """What is in a file moves by whole tiles: right is east, and down is south."""
        return tile_step(*step_px) if self.tab.moves_selection else super().nudge_step(step_px)

    def draw_under(self, sketch: Sketch) -> None:
        snapshot = self.tab.snapshot
        self.backdrop.draw(sketch, self._ground(sketch.theme))
        if standing := Standing.of(snapshot):
            marks.draw_standing(sketch, standing, snapshot.document.tiles, named=self._is_main)

    def draw_backdrop(self, sketch: Sketch) -> None:
        world, walls = sketch.within(COMPASS_FROM_CPP), self._walls_of(self.tab.snapshot.document.tiles, sketch.theme)
        sketch.fill(sketch.theme.canvas)
        self._ground(sketch.theme).draw(world)
        (walls.draw_standing if self._is_main else walls.draw_flat)(world)

    def draw_over(self, sketch: Sketch) -> None:
        world, theme, tab = sketch.within(COMPASS_FROM_CPP), sketch.theme, self.tab
        snapshot, window = tab.snapshot, tab.snapshot.settings.window
        if tab.problem is not None and tab.problem.points is not None:
            marks.draw_faulty_tiles(world, tab.problem.points, theme.severity(tab.problem.severity))
        marks.draw_origin(world)
        if self._is_main:
            marks.name_places(world, snapshot.document)
            marks.draw_numbers(world, snapshot)
        marks.draw_game_window(world, window, named=self._is_main)
        marks.draw_measured_area(world, self.tape)
        marks.draw_pick(world, window, snapshot.probe.position, theme.probe)
        if tab.cursor is not None:
            marks.draw_pick(world, window, tab.cursor, theme.accent, named=self._is_main)
            sketch.ring(tab.cursor, 3, theme.land, 1, theme.text)

    def _markers_at(self, pixel: Floats) -> list[int]:
        """Only the Move tool picks: the cameras and heliports that it can take hold of."""
        hospital = self.tab.snapshot.document
        rows = range(hospital.marker_count if self.tab.hand.tool is Tool.MOVE else 0)
        tile = tile_under(self.point_under(pixel))
        return [
            row
            for row, centre in zip(rows, map(hospital.centre_of, rows), strict=True)
            if (tile_under(centre) == tile).all() or np.linalg.norm(self.pixel_of(centre) - pixel) <= _PICK_PX
        ]

    def _object_handles(self) -> Iterator[Handle]:
        if standing := Standing.of(self.tab.snapshot):
            middle, covers = standing.compass_from_used.points((0, 0)), standing.entries_under
            yield Handle(middle, self._drag_object, covers=lambda point: bool(covers(point)))
            yield Handle(middle, self._drag_object)

    def _drag_object(self, own_tile_middle: Floats) -> None:
        stand_object(self.tab, tile_under(own_tile_middle) + 1)

    def _ground(self, theme: Theme) -> TileGround:
        snapshot = self.tab.snapshot
        return self._ground_of(snapshot.document.tiles, snapshot.settings.overlay, theme)


class IsometricView(HospitalView):
    """The map as the game shows it. Its plane is the absolute screen, so its unit is one of the game's pixels."""

    def __init__(self, tab: Tab[Hospital, CorsixThSettings]) -> None:
        super().__init__(tab, "Isometric map", is_main=True)
        self.set_plane(_ISOMETRIC)
        self.layers.append(self._draw_furniture)
        self.close_up = 300
        self.extent = lambda: COMPASS_FROM_CPP.points(MAP_OUTLINE)
        self.extra_handles = self._object_and_window_handles
        self.legend = self._legend

    @property
    def window_corners(self) -> Floats:
        return _COMPASS_FROM_SCREEN.points(self._game_window.outline)

    @property
    def _game_window(self) -> GameWindow:
        return self.tab.snapshot.settings.window

    def set_game_window(self, window: GameWindow) -> None:
        self.tab.configure(replace(self.tab.snapshot.settings, window=window))

    def _object_and_window_handles(self) -> Iterator[Handle]:
        yield from self._object_handles()
        top_left, _, bottom_right, _ = self.window_corners
        yield Handle(bottom_right, self._stretch_window)
        yield Handle(top_left, self._scroll_window, covers=self._grips_window)

    def _grips_window(self, point: Floats) -> bool:
        top_left, _, bottom_right, _ = self.pixel_of(self.window_corners)
        return grips_window(self.pixel_of(point), top_left, bottom_right)

    def _scroll_window(self, top_left: Floats) -> None:
        self.set_game_window(self._game_window.scrolled_to(_SCREEN_FROM_COMPASS.points(top_left)[:2]))

    def _stretch_window(self, bottom_right: Floats) -> None:
        self.set_game_window(self._game_window.stretched_to(_SCREEN_FROM_COMPASS.points(bottom_right)))

    def _draw_furniture(self, sketch: Sketch) -> None:
        """The key, the compass and the scale bar, which is in pixels: a tile's length depends on its direction."""
        if self.tab.snapshot.settings.teaching:
            draw_tile_key(sketch)
            text = "origin: screen and C++ (0, 0), Lua (1, 1)"
            sketch.label((0, 0), text, side="beside", gap_px=10, priority=25, size_px=10)
        draw_compass(sketch, LUA, self.tab.snapshot.tree.transform(COMPASS, LUA.name))
        draw_scale_bar(sketch.within(_COMPASS_FROM_SCREEN), SCREEN.unit)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        entries = [*self._ground(theme).legend, (door_colour(theme), "door"), *self.rows.legend(theme)]
        return [*entries, (marks.window_colour(theme), "scroll limit")] if self._game_window.limited else entries


class TopDownView(HospitalView):
    """The map with north up. It follows the isometric view, so whatever would move it moves that view instead."""

    def __init__(self, tab: Tab[Hospital, CorsixThSettings], leader: IsometricView) -> None:
        super().__init__(tab, "Map from above", is_main=False)
        self.caption = "From above: x right, y down"
        self.legend = lambda theme: ()
        self._leader = leader
        leader.reframed.connect(self._follow)

    def fit(self) -> None:
        self._follow()

    def reveal(self, points: Floats) -> None:
        self._follow()

    def centre_on(self, point: ArrayLike) -> None:
        self._leader.centre_on(point)

    def pan(self, right_px: float, down_px: float) -> None:
        self.centre_on(self.point_at(self.size_px / 2 - (right_px, down_px)))

    def zoom(self, factor: float, about_px: ArrayLike | None = None) -> None:
        self._leader.zoom(factor, None if about_px is None else self._leader.pixel_of(self.point_at(about_px)))

    def _follow(self) -> None:
        (left, bottom), (right, top) = self._leader.plane_bounds
        # From above that rectangle is a diamond. Giving up its tips makes the tiles half as large again.
        self.frame(_ISOMETRIC.inverse().points(rectangle(left, bottom, right, top)), padding=-0.17)
