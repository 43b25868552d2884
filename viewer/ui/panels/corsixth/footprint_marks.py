"""A footprint, drawn on a sketch in which a whole number is the middle of a tile."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from viewer.games.corsixth.footprint import FIELDS, SIDES, Entry, Footprint, Offset
from viewer.games.corsixth.objects.changes import GridChange
from viewer.games.corsixth.tiles import around
from viewer.geometry.arrays import Floats
from viewer.geometry.shapes import sides
from viewer.geometry.transform import Transform
from viewer.rows.changes import ChangeKind
from viewer.ui.canvas.changes import colour_of
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import Theme, mixed, translucent

BADGE_PX = 7
_BADGE_STEP_PX = np.array([2 * BADGE_PX + 1, 0])

# Claimed sides lie inside their tile, so that it is clear whose they are.
_CLAIM_SIZE = 0.82
_LETTERED_FROM_PX = 12
_FULL_FROM_PX = 22


def draw_tiles(grid: Sketch, footprint: Footprint, places: Mapping[Entry, Offset]) -> None:
    theme = grid.theme
    for tile in footprint.tiles:
        is_optional = "optional" in tile.marks
        fill = "" if "only_side" in tile.marks else _fill(theme, is_solid=tile.is_solid)
        outline = mixed(theme.land, theme.text, 0.55)
        grid.polygon(
            around(places[tile]), fill and translucent(fill, 0.5 if is_optional else 0.92), outline, dashed=is_optional
        )
        starts, ends = sides(around(places[tile], _CLAIM_SIZE))
        if claimed := [SIDES.index(side) for side in footprint.sides_claimed_by(tile)]:
            grid.lines(
                starts[claimed],
                ends[claimed],
                _claim_colour(theme),
                1.5 if grid.pixels_per_unit >= _FULL_FROM_PX else 0.8,
            )


def badge_pixels(pixels_from_grid: Transform, places: Mapping[Entry, Offset]) -> dict[Entry, Floats]:
    """Where each position's letter goes. Those of one tile stand side by side."""
    by_tile: dict[Offset, list[Entry]] = defaultdict(list)
    for entry, place in places.items():
        if not entry.is_tile:
            by_tile[place].append(entry)
    return {
        entry: pixels_from_grid.points(place)[:2] + (index - (len(entries) - 1) / 2) * _BADGE_STEP_PX
        for place, entries in by_tile.items()
        for index, entry in enumerate(entries)
    }


def draw_badges(grid: Sketch, places: Mapping[Entry, Offset]) -> None:
    """A position that is not in the file is hollow."""
    if grid.pixels_per_unit < _LETTERED_FROM_PX:
        return
    theme, screen = grid.theme, grid.screen
    for entry, pixel in badge_pixels(grid.pixels_from_frame, places).items():
        colour = _badge_colour(theme, entry)
        screen.ring(pixel, BADGE_PX, colour, 1, colour if entry.table else theme.surface)
        screen.write(pixel, FIELDS[entry.field].letter, theme.surface if entry.table else colour, size_px=10, bold=True)
        screen.keep_clear(pixel, BADGE_PX)


def draw_grid_changes(grid: Sketch, changes: Iterable[GridChange]) -> None:
    """An arrow for a move, and for the rest an outline in the colour that the list of changes has."""
    for kind, was, now in changes:
        colour = colour_of(kind, grid.theme)
        if kind is ChangeKind.MOVED:
            grid.arrow(was, now, colour)
        else:
            grid.polygon(
                around(now, _CLAIM_SIZE), translucent(colour, 0.25), colour, 2, dashed=kind is ChangeKind.REMOVED
            )


def legend_of(theme: Theme, footprints: Iterable[Footprint]) -> list[tuple[str, str]]:
    entries = {entry.field: entry for footprint in footprints for entry in footprint.entries}
    letters = [
        (
            _badge_colour(theme, entries[name]),
            f"{field.letter} {field.label}{'' if field.is_shifted else ', not shifted'}",
        )
        for name, field in FIELDS.items()
        if field.letter and name in entries
    ]
    tiles = [(_fill(theme, is_solid=True), "solid"), (_fill(theme, is_solid=False), "standing")]
    return [*tiles, (_claim_colour(theme), "claimed side"), *letters]


def _fill(theme: Theme, *, is_solid: bool) -> str:
    return mixed(theme.land, theme.dim, 0.55) if is_solid else mixed(theme.land, theme.category(1), 0.28)


def _claim_colour(theme: Theme) -> str:
    return theme.category(0)


def _badge_colour(theme: Theme, entry: Entry) -> str:
    """The fields that the engine does not shift have a colour of their own."""
    return theme.text if FIELDS[entry.field].is_shifted else theme.category(4)
