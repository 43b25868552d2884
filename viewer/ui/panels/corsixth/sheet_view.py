"""An object's footprints side by side: each orientation as it is written, and as the engine uses it."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from PySide6.QtGui import QMouseEvent

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.footprint import Entry, Footprint
from viewer.games.corsixth.objects.changes import changes_by_grid
from viewer.games.corsixth.objects.sheet import Grid, Sheet
from viewer.games.corsixth.objects.standing import USED, WRITTEN, Standing
from viewer.games.corsixth.settings import CorsixThSettings
from viewer.games.corsixth.tiles import around, middle_under, tile_step
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.lossy import nearest
from viewer.geometry.numbers import trimmed
from viewer.geometry.transform import Transform
from viewer.model import moving
from viewer.model.tab import Tab
from viewer.model.tools import Tool
from viewer.rows.selection import Selectable
from viewer.ui.canvas.backdrop import Backdrop
from viewer.ui.canvas.furniture import draw_caption
from viewer.ui.canvas.handles import Handle
from viewer.ui.canvas.map_view import MapView
from viewer.ui.canvas.probe import ProbeMark
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.panels.corsixth.footprint_marks import (
    BADGE_PX,
    badge_pixels,
    draw_badges,
    draw_grid_changes,
    draw_tiles,
    legend_of,
)
from viewer.ui.widgets.theme import Theme
from viewer.ui.widgets.throttle import Throttle

_TITLE_PX = 14
_LEGEND_PX = 34
_MOST_NUMBERED = 16


class _NoProbeMark(ProbeMark):
    """The probe may be anywhere on the map, which is nowhere on the sheet."""

    def edge_arrow_covers(self, pixel: Floats) -> bool:
        return False

    def draw(self, sketch: Sketch) -> None:
        pass


class SheetView(MapView):
    """The grids lie still on the plane. `compass` is laid on the one in hand, so the shared tools work in that one."""

    tab: Tab[Hospital, CorsixThSettings]

    def __init__(self, tab: Tab[Hospital, CorsixThSettings]) -> None:
        super().__init__(tab, "Footprints", is_flat=False, headroom_px=_TITLE_PX)
        self.probe = _NoProbeMark(tab, self)
        self.probe.marked = False
        self.axes_frame = None
        self.layers = [self._draw_grids]
        self.pick, self.enclose, self.legend = self._rows_at, self._rows_within, self._legend
        self._sheet_of, self._changes_by_grid = lru_cache(1)(_sheet_of), lru_cache(1)(changes_by_grid)
        self._backdrop = Backdrop(self, self._draw_still)
        self._redraw_soon = Throttle(self, super().redraw)
        self._is_written = True
        self._fitted_to: tuple[object, ...] = ()
        tab.changed.connect(self._follow)
        self.box.sigResized.connect(self._follow)

    def redraw(self) -> None:
        """A drag on the map changes little here, and should not pay for two pictures in every frame."""
        if self.tab.is_dragging and not self.is_dragging:
            self._redraw_soon.ask()
        else:
            super().redraw()

    def fit(self) -> None:
        if sheet := self._sheet:
            legend = _LEGEND_PX * (sheet.size / self._room).max() / 2 * np.array([0, 1])
            self.box.show_around(-legend, sheet.size / 2 + legend)

    def reveal(self, points: Floats) -> None:
        if not self.sees(points):
            self.fit()

    def nudge_step(self, step_px: tuple[int, int]) -> Floats:
        return tile_step(*step_px)

    def pixel_in(self, grid: Grid, entry: Entry) -> Floats:
        """Where an entry is drawn: at its letter, or else in the middle of its tile."""
        pixels_from_grid = self.pixels_from_compass @ self._compass_from(grid)
        middle = pixels_from_grid.points(grid.places[entry])[:2]
        return badge_pixels(pixels_from_grid, grid.places).get(entry, middle)

    @property
    def grids(self) -> Sequence[Grid]:
        return sheet.grids if (sheet := self._sheet) else ()

    # The grid in hand

    @property
    def _room(self) -> Floats:
        return np.maximum(self.size_px - (0, _TITLE_PX + _LEGEND_PX), 1)

    @property
    def _sheet(self) -> Sheet | None:
        """Under a map there is room only for the orientation that stands on it."""
        if (standing := Standing.of(self.tab.snapshot)) is None:
            return None
        has_map = self.tab.snapshot.document.map_path is not None
        return self._sheet_of((standing.footprint,) if has_map else tuple(standing.kind.footprints), *self._room)

    def _follow(self) -> None:
        if (standing := Standing.of(self.tab.snapshot)) and (sheet := self._sheet):
            grid = sheet.grid_of(standing.footprint, is_written=self._is_written)
            self.set_plane(grid.plane_from_used(standing.shift, USED) @ standing.compass_from_used.inverse())
            if (layout := (standing.kind.id, *sheet.size, *self._room)) != self._fitted_to:
                self._fitted_to = layout
                self.fit()

    def _compass_from(self, grid: Grid) -> Transform:
        return self.plane_from_compass.inverse() @ grid.plane_from_grid

    def _grid_at(self, pixel: Floats) -> Grid | None:
        sheet = self._sheet
        return sheet.grid_at(self.plane_from_compass.points(self.point_at(pixel))) if sheet else None

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if grid := self._grid_at(self.pixel_at(event.position())):
            self._is_written = grid.is_written
            self._follow()
        super().mousePressEvent(event)

    def click_ground(self, point: Floats) -> None:
        """A bare tile. Its grid is taken in hand."""
        pixel = self.pixel_of(point)
        if (grid := self._grid_at(pixel)) and (standing := Standing.of(self.tab.snapshot)):
            self.tab.select(None)
            self.tab.configure(standing.facing(grid.footprint.facing).remembered_in(self.tab.snapshot.settings))
            super().click_ground(middle_under(self.point_under(pixel)))

    def _hover(self, pixel: Floats | None) -> None:
        """The numbers under the pointer are known only in the grids of the footprint on show."""
        grid, standing = None if pixel is None else self._grid_at(pixel), Standing.of(self.tab.snapshot)
        if pixel is None or self.is_dragging or not (grid and standing and grid.footprint is standing.footprint):
            if self.tab.cursor is not None:
                super()._hover(None)
        elif grid.is_written == self._is_written:
            super()._hover(pixel)
        else:
            used_from_plane = grid.plane_from_used(standing.shift, USED).inverse()
            self.tab.hover(
                (standing.compass_from_used @ used_from_plane @ self.plane_from_compass).points(self.point_at(pixel))
            )

    def handle_at(self, pixel: Floats) -> Handle | None:
        """A row may be taken hold of in a grid that is not in hand, and then `compass` moves under the pointer."""
        handle, rows, grid = super().handle_at(pixel), self._rows_at(pixel), self._grid_at(pixel)
        if handle is None or grid is None or not rows or self.tab.hand.tool is not Tool.MOVE or self._extends:
            return handle
        snapshot = self.tab.snapshot
        member = next((row for row in rows[:1] if row in snapshot.selection.rows), None)
        held = rows[0] if member is None else snapshot.selection.ending_on(member)
        middle = self._compass_from(grid).points(grid.places[self._entry(rows[0])])
        return Handle(middle, partial(self._carry, held))

    def _carry(self, held: Selectable, point: Floats) -> None:
        pixel = self.pixel_of(point)
        if not self.tab.snapshot.carrying:
            self.tab.select(held)
        middle, snapshot = middle_under(self.point_under(pixel)), self.tab.snapshot
        if not (snapshot.carrying and np.allclose(middle, snapshot.probe.position)):
            moving.drag(self.tab, middle)

    def _entry(self, row: int) -> Entry:
        hospital = self.tab.snapshot.document
        return hospital.entries[row - hospital.map_row_count][2]

    def _rows_at(self, pixel: Floats) -> list[int]:
        """The position whose letter is under a pixel, or else the tile."""
        if (grid := self._grid_at(pixel)) is None:
            return []
        pixels_from_grid = self.pixels_from_compass @ self._compass_from(grid)
        badges = badge_pixels(pixels_from_grid, grid.places)
        place = tuple(nearest(pixels_from_grid.inverse().points(pixel))[:2])
        found = [entry for entry, at in badges.items() if np.linalg.norm(at - pixel) <= BADGE_PX + 0.5]
        found = found or [tile for tile in grid.footprint.tiles if grid.places[tile] == place]
        return [self.tab.snapshot.document.row_of[entry] for entry in found]

    def _rows_within(self, corners: Floats) -> Ints:
        """Those that are written in the file, since only those can be moved."""
        pixels, row_of = self.pixel_of(corners), self.tab.snapshot.document.row_of
        lowest, highest = pixels.min(axis=0), pixels.max(axis=0)
        drawn = ((entry, self.pixel_in(grid, entry)) for grid in self.grids for entry in grid.places if entry.table)
        return np.unique([row_of[entry] for entry, at in drawn if ((lowest <= at) & (at <= highest)).all()]).astype(int)

    # Drawing

    def _draw_grids(self, sketch: Sketch) -> None:
        snapshot, theme, plane = self.tab.snapshot, sketch.theme, sketch.within(self.plane_from_compass.inverse())
        self._backdrop.draw(plane, self._sheet)
        if (standing := Standing.of(snapshot)) is None:
            draw_caption(sketch, "No footprint could be read: see Problems")
            return
        chosen = {found[2] for row in snapshot.selection.rows if (found := snapshot.document.entry_at(row))}
        changes = self._changes_by_grid(self.tab.comparison.changes) if self.tab.comparison else {}
        for grid in self.grids:
            inner = plane.within(grid.plane_from_grid)
            colour = theme.accent if grid.footprint is standing.footprint else theme.dim
            inner.label(grid.title_at, grid.title, colour, side="above", gap_px=3, priority=30, bold=True, backed=False)
            _draw_chosen(inner, grid, chosen)
            draw_grid_changes(inner, changes.get((grid.footprint.name, grid.is_written), ()))
        if snapshot.carrying or not snapshot.inspected.rows:
            self._draw_probe(plane, standing)

    def _draw_still(self, plane: Sketch) -> None:
        plane.fill(plane.theme.land)
        for grid in self.grids:
            _draw_grid(plane.within(grid.plane_from_grid), grid)

    def _draw_probe(self, plane: Sketch, standing: Standing) -> None:
        """Its tile, in the grid in hand."""
        snapshot = self.tab.snapshot
        grid = next(g for g in self.grids if (g.footprint, g.is_written) == (standing.footprint, self._is_written))
        tile = nearest(snapshot.probe_in(WRITTEN if grid.is_written else USED)[:2])
        if snapshot.carrying or grid.holds(tile):
            colour = plane.theme.accent if snapshot.carrying else plane.theme.probe
            plane.within(grid.plane_from_grid).polygon(around(tile), outline=colour, width=2)

    def _legend(self, theme: Theme) -> list[tuple[str, str]]:
        return legend_of(theme, [grid.footprint for grid in self.grids if grid.is_written]) if self.grids else []


def _sheet_of(footprints: tuple[Footprint, ...], width_px: float, height_px: float) -> Sheet:
    return Sheet.fitted(footprints, np.array([width_px, height_px]))


def _draw_grid(sketch: Sketch, grid: Grid) -> None:
    theme, (lowest, highest) = sketch.theme, grid.bounds
    sketch.polygon(grid.outline, theme.canvas)
    sketch.lines(*grid.rules, theme.border)
    draw_tiles(sketch, grid.footprint, grid.places)
    sketch.polygon(around((0, 0)), outline=theme.text, width=2)
    draw_badges(sketch, grid.places)
    if (highest - lowest).max() <= _MOST_NUMBERED:
        for axis, point, number in grid.numbers():
            sketch.write(point, f"{axis} 0" if number == 0 else trimmed(number), theme.axis(axis), size_px=10)


def _draw_chosen(sketch: Sketch, grid: Grid, chosen: set[Entry]) -> None:
    for entry in chosen & grid.places.keys():
        if entry.is_tile:
            sketch.polygon(around(grid.places[entry]), outline=sketch.theme.probe, width=2.5)
        else:
            pixel = badge_pixels(sketch.pixels_from_frame, grid.places)[entry]
            sketch.screen.ring(pixel, BADGE_PX + 2, sketch.theme.probe, 2.5)
