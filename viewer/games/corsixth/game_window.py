"""The game's window on the map: how it starts, scrolls and zooms, by the rules of the engine's `GameUI`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError
from viewer.files.records import Within
from viewer.games.corsixth.frames import CLAMP, CPP, LARGEST_ZOOM, LUA, SCREEN, window_frame
from viewer.games.corsixth.picking import TilePick, lua_from_screen, settled
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.frames import Frame
from viewer.geometry.lossy import FLOOR, nearest
from viewer.geometry.shapes import rectangle

SIDE_RANGE_PX = (100, 16384)

_MAP_HEIGHT_PX = 4096
_MAP_CENTRE_PX = np.array([0, _MAP_HEIGHT_PX / 2])
_GRIP_PX = 6
_TITLE_PX = (220, 20)
#: Half the size of a number of the grid, with some air.
_NUMBER_PX = np.array([26, 16])
_SCREEN_FROM_LUA = SCREEN.link @ LUA.link.inverse()
_Side = Annotated[int, Within(*SIDE_RANGE_PX)]


@dataclass(frozen=True)
class GameWindow:
    """The game's window. `offset` is the absolute screen pixel at its top left; `limited` is the scroll limit."""

    size: tuple[_Side, _Side] = (640, 480)
    offset: tuple[int, int] = (0, 0)
    zoom: Annotated[float, Within(0.01, LARGEST_ZOOM)] = 1.0
    limited: bool = True

    @property
    def frame(self) -> Frame:
        return window_frame(self.offset, self.zoom)

    @property
    def outline(self) -> Floats:
        """Its corners in absolute screen pixels, clockwise from the top left."""
        return rectangle(*self.offset, *self.screen_from_window(self.size))

    @property
    def centre(self) -> Floats:
        return np.asarray(self.offset + self._half_view)

    @property
    def limit_outline(self) -> Floats:
        """The diamond of absolute screen pixels that the scroll limit keeps `centre` in."""
        return np.asarray(_MAP_CENTRE_PX + self._reach * np.array([(0, -0.5), (1, 0), (0, 0.5), (-1, 0)]))

    @property
    def smallest_zoom(self) -> float:
        return (self.size[0] + 2 * self.size[1]) / (2 * _MAP_HEIGHT_PX) + 0.001

    def screen_from_window(self, pixel: ArrayLike) -> Floats:
        return np.asarray(self.offset + np.asarray(pixel, dtype=np.float64) / self.zoom)

    def pick(self, point_compass: Floats) -> TilePick:
        """The tile under a point. A player can click a whole pixel of this window, so that takes the engine's sums."""
        cpp = CPP.link.points(point_compass)
        exact = settled(LUA.link.points(cpp))
        pixel = self.frame.link.points(SCREEN.link.points(cpp))[:2]
        if np.abs(pixel - nearest(pixel)).max() > 1e-7:
            return TilePick(exact)
        lua = lua_from_screen(self.screen_from_window(nearest(pixel)))
        return TilePick(lua, tipped=bool((FLOOR(lua) != FLOOR(exact)).any()))

    def started_on(self, camera_lua: ArrayLike) -> GameWindow:
        """The window centred on a tile at zoom 1. The engine does not apply the limit here."""
        centre = _SCREEN_FROM_LUA.points(camera_lua)[:2] + np.array([0, 16])
        return replace(self, zoom=1.0)._at(nearest(centre - np.array(self.size) / 2))

    def scrolled(self, step_px: ArrayLike) -> GameWindow:
        wanted = self.offset + np.asarray(step_px, dtype=np.float64)
        middle, reach = _MAP_CENTRE_PX - self._half_view, self._reach
        across, down = np.abs(wanted - middle)
        excess = (across + 2 * down - reach) / 5
        if excess <= 0 or not self.limited:
            return self._at(nearest(wanted))
        on_limit = np.clip((across - excess, down - 2 * excess), 0, (reach, reach / 2))
        return self._at(FLOOR(middle + np.copysign(on_limit, wanted - middle)))

    def scrolled_to(self, offset: ArrayLike) -> GameWindow:
        return self.scrolled(np.subtract(offset, self.offset))

    def zoomed(self, zoom: float, cursor_px: ArrayLike | None = None) -> GameWindow:
        """The window zoomed about a pixel, by default its centre. Raises `InputError` where the engine refuses."""
        after = replace(self, zoom=1.0 if abs(zoom - 1) < 0.001 else zoom)
        if zoom <= 0 or after._reach < 0:
            raise InputError(f"the game refuses this zoom: a window of this size needs about {self.smallest_zoom:.3f}")
        if zoom > LARGEST_ZOOM:
            raise InputError(f"the largest zoom here is {LARGEST_ZOOM}")
        cursor = np.array(self.size) / 2 if cursor_px is None else np.asarray(cursor_px)
        held = _SCREEN_FROM_LUA.points(CLAMP(lua_from_screen(self.screen_from_window(cursor))))[:2]
        return after.scrolled_to(held - cursor / after.zoom)

    def resized(self, size_px: ArrayLike) -> GameWindow:
        width, height = nearest(size_px).astype(int).tolist()
        if min(width, height) < SIDE_RANGE_PX[0] or max(width, height) > SIDE_RANGE_PX[1]:
            raise InputError(f"a side of the window is {SIDE_RANGE_PX[0]} to {SIDE_RANGE_PX[1]} pixels")
        after = replace(self, size=(width, height))
        return replace(after, zoom=max(self.zoom, after.smallest_zoom)).scrolled((0, 0))

    def stretched_to(self, corner: Floats) -> GameWindow:
        """The window with its bottom right corner as near to an absolute screen pixel as it may be."""
        return self.resized(self.frame.link.points(corner)[:2].clip(*SIDE_RANGE_PX))

    def with_limit(self, limited: bool) -> GameWindow:
        return replace(self, limited=limited).scrolled((0, 0))

    @property
    def _half_view(self) -> Floats:
        return np.asarray(np.array(self.size) / self.zoom / 2)

    @property
    def _reach(self) -> float:
        """Half the width of the limit's diamond."""
        return _MAP_HEIGHT_PX - self.size[1] / self.zoom - self.size[0] / self.zoom / 2

    def _at(self, offset: Floats) -> GameWindow:
        return replace(self, offset=(int(offset[0]), int(offset[1])))


def grips_window(pixel: Floats, top_left_px: Floats, bottom_right_px: Floats) -> bool:
    """Whether a pixel of a picture is on the window's frame or title. Its inside is left for panning the map."""
    outside_by = np.maximum(top_left_px - pixel, pixel - bottom_right_px).max()
    right, up = (pixel - top_left_px) * (1, -1)
    return bool(abs(outside_by) <= _GRIP_PX or (0 <= right <= _TITLE_PX[0] and 0 <= up <= _TITLE_PX[1]))


def crowds_title(pixels: Floats, top_left_px: Floats) -> Bools:
    """Whether numbers written at these pixels of a picture would touch the window's title."""
    half = np.divide(_TITLE_PX, 2)
    return np.asarray((np.abs(pixels - top_left_px - half * (1, -1)) < half + _NUMBER_PX).all(axis=-1))
