"""What lies under the objects: a planet's tiles, or another scene's areas."""

from functools import partial

from viewer.games.swg.formats.areas import Area
from viewer.games.swg.frames import ENGINE_GRID, MAP_HALF_WIDTH, WIKI_GRID, WORLD, Grid, tile_name
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import joined
from viewer.geometry.shapes import grid_lines, rectangle
from viewer.ui.canvas.furniture import draw_grid
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.theme import mixed, translucent

_ROOMY_TILE_PX = 150
_LETTERED_PX_PER_METRE = 0.0125


def _square(half_width: float) -> Floats:
    return rectangle(-half_width, -half_width, half_width, half_width)


def draw_blank_land(sketch: Sketch, snapshot: SwgSnapshot) -> None:
    """What stands in for terrain."""
    theme, assembly = sketch.theme, snapshot.document.assembly
    sketch.fill(theme.canvas if assembly.is_planet or assembly.areas else theme.land)
    if assembly.is_planet and snapshot.settings.shows_wiki:
        sketch.box(_square(ENGINE_GRID.half_width), mixed(theme.land, theme.canvas, 0.5))
        sketch.box(_square(MAP_HALF_WIDTH), mixed(theme.land, theme.warning, 0.22))
        sketch.box(_square(WIKI_GRID.half_width), theme.land)
    elif assembly.is_planet:
        sketch.box(_square(ENGINE_GRID.half_width), theme.land)
    else:
        world = sketch.within(WORLD.link.inverse())
        for area in _distinct_areas(snapshot):
            world.box(area.outline, theme.land)


def draw_tiles(sketch: Sketch, snapshot: SwgSnapshot) -> None:
    theme, grid, over_ground = sketch.theme, snapshot.settings.grid, snapshot.ground is not None
    if snapshot.settings.shows_wiki:
        _draw_wiki_border(sketch, over_ground)
    world = sketch.within(WORLD.link.inverse())
    tile_px = grid.size * sketch.pixels_per_unit
    if (tile := grid.tile_at(snapshot.probe_in(WORLD.name))) and tile_px < sketch.size.width():
        corners = [grid.corner(tile), grid.corner((tile[0] + 1, tile[1] + 1))]
        if over_ground:
            (west, south, _), (east, north, _) = WORLD.link.inverse().points(corners)
            sketch.polygon(rectangle(west, south, east, north), outline=translucent(theme.accent, 0.7))
        else:
            world.box(corners, translucent(theme.accent, 0.07))
    if tile_px > 2 * _ROOMY_TILE_PX:
        draw_grid(sketch, over_ground=over_ground)
    edge = grid.half_width
    ink = translucent(theme.text, 0.2) if over_ground else mixed(theme.border, theme.dim, 0.3)
    sketch.rules(*grid_lines((-edge, -edge), (edge, edge), grid.size), ink)
    _name_tiles(world, grid, tile_px)
    sketch.label((0, 0), "0, 0", theme.dim, side="beside", gap_px=4, size_px=10, priority=-2)
    sketch.dots((0, 0), theme.dim, 2)


def draw_areas(sketch: Sketch, snapshot: SwgSnapshot) -> None:
    theme, world = sketch.theme, sketch.within(WORLD.link.inverse())
    draw_grid(sketch, over_ground=snapshot.ground is not None)
    for area in _distinct_areas(snapshot):
        world.polygon(area.outline, outline=mixed(theme.border, theme.dim, 0.5))
        world.label(area.outline[3], area.name, theme.dim, side="right", gap_px=3, size_px=10, priority=1)
        world.dots(area.corner, theme.dim, 2)


def _distinct_areas(snapshot: SwgSnapshot) -> list[Area]:
    return list({area.bounds: area for area in reversed(snapshot.document.assembly.areas)}.values())


def _draw_wiki_border(sketch: Sketch, over_ground: bool) -> None:
    """The community wiki's map and its border, inside the engine's square."""
    theme, inner_edge = sketch.theme, WIKI_GRID.half_width
    for half_width, ink in ((MAP_HALF_WIDTH, theme.warning), (inner_edge, translucent(theme.warning, 0.5))):
        corners = _square(half_width)
        sketch.rules(corners, corners[[1, 2, 3, 0]], ink)
    if sketch.pixels_per_unit >= _LETTERED_PX_PER_METRE:
        name = partial(sketch.label, gap_px=2, size_px=10, priority=2)
        across = f"the game's map: {2 * MAP_HALF_WIDTH} m across"
        name((0, ENGINE_GRID.half_width), across, theme.warning, side="above", bold=True, backed=False)
        border = f"↑ the community wiki's {MAP_HALF_WIDTH - inner_edge:g} m no-travel border"
        # Terrain would make it hard to read.
        name((0, -ENGINE_GRID.half_width if over_ground else inner_edge), border, theme.warning, side="below")


def _name_tiles(world: Sketch, grid: Grid, tile_px: float) -> None:
    if tile_px < 26:
        return
    screen, dim = world.screen, world.theme.dim
    for tile, corner, pixel, seen in zip(
        grid.tiles, grid.corners, world.pixels(grid.corners), world.sees(grid.corners), strict=True
    ):
        if seen:
            text = tile_name(tile) + (f"  from ({joined(corner[::2])})" if tile_px > _ROOMY_TILE_PX else "")
            screen.label(pixel, text, dim, side="above-right", gap_px=4, size_px=10, priority=1, backed=False)
