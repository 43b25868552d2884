"""What is drawn over the map. Each function takes a sketch in C++ world."""

from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.formats.map_file import TileMap
from viewer.games.corsixth.frames import CPP, SCREEN
from viewer.games.corsixth.game_window import GameWindow, crowds_title
from viewer.games.corsixth.numbering import label_step
from viewer.games.corsixth.objects.standing import Standing
from viewer.games.corsixth.picking import CPP_TILE
from viewer.games.corsixth.settings import CorsixThSnapshot
from viewer.games.corsixth.tiles import area_between, around, corners, outlines_under
from viewer.geometry.arrays import Floats
from viewer.geometry.lossy import FLOOR
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.shapes import rectangle, sides
from viewer.ui.canvas.labels import Side
from viewer.ui.canvas.row_layer import colour_of
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.canvas.tape import Tape
from viewer.ui.panels.corsixth.footprint_marks import draw_tiles
from viewer.ui.widgets.theme import Theme, translucent

_DETAILED_FROM_PX = 8
_NAMED_EDGES_FROM_PX = 70
_NUMBERED_FOOTPRINT_FROM_PX = 30


def window_colour(theme: Theme) -> str:
    return theme.category(2)


def draw_numbers(world: Sketch, snapshot: CorsixThSnapshot) -> None:
    """The grid's numbers: on every tile or corner if there is room, or else on every second, fourth and so on."""
    numbering = snapshot.settings.numbering
    if numbering is None:
        return
    step = label_step(world.pixels_from_frame, world.size.width() * world.size.height())
    cpp = numbering.lattice(*world.bounds(), step)
    window_px = world.within(SCREEN.link.inverse()).pixels(snapshot.settings.window.offset)
    cpp = cpp[world.sees(numbering.anchors(cpp)) & ~crowds_title(world.pixels(numbering.anchors(cpp)), window_px)]
    if (standing := Standing.of(snapshot)) and len(cpp):
        cpp = cpp[~standing.takes(FLOOR(numbering.anchors(cpp)) + 1)]
    anchors, theme = numbering.anchors(cpp), world.theme
    on_its_own_tile = numbering.of_tiles and step == 1
    if not on_its_own_tile:
        world.dots(anchors, theme.text, 1.6)
    side: Side = "centre" if on_its_own_tile else "above"
    for pixel, text in zip(world.pixels(anchors), numbering.texts(snapshot.tree, cpp), strict=True):
        world.screen.label(pixel, text, side=side, gap_px=2, size_px=10, backed=False)


def draw_origin(world: Sketch) -> None:
    theme = world.theme
    if world.pixels_per_unit >= _DETAILED_FROM_PX:
        world.lines((0, 0), (1, 0), theme.x, 2.5)
        world.lines((0, 0), (0, 1), theme.y, 2.5)
    world.dots((0, 0), theme.text, 3.5)


def name_places(world: Sketch, hospital: Hospital) -> None:
    """The names of the markers and the parcels, which must win over the grid's numbers."""
    compass = world.within(CPP.link)
    for row in range(hospital.marker_count):
        name, colour = hospital.placements.name[row], colour_of(hospital.rows.kind_of(row), world.theme)
        compass.label(hospital.centre_of(row), name, colour, side="beside", gap_px=14, priority=20, bold=True)
    for parcel, middle in hospital.parcel_middles.items():
        compass.label(middle, f"parcel {parcel}", side="beside", gap_px=0, priority=10, size_px=10)


def draw_game_window(world: Sketch, window: GameWindow, *, named: bool) -> None:
    screen, colour, outline = world.within(SCREEN.link.inverse()), window_colour(world.theme), window.outline
    if window.limited:
        screen.rules(*sides(window.limit_outline), colour)
    screen.lines(*sides(outline), colour, 2)
    screen.dots([outline[0, :2], window.centre], colour, 3)
    if named:
        screen.ring(outline[2], 4.5, colour, 2, world.theme.surface)
        screen.keep_clear(outline[2], 5)
        text = f"game window {window.size[0]} × {window.size[1]}, zoom {trimmed(window.zoom)}"
        screen.label(outline[0], text, colour, side="above-right", gap_px=3, priority=30, bold=True)


def draw_pick(world: Sketch, window: GameWindow, point_compass: Floats, colour: str, *, named: bool = False) -> None:
    """The tile that the game picks, with the corner and edges that it owns. Off the map, also the tile pointed at."""
    pick = window.pick(point_compass)
    picked = corners(CPP_TILE(pick.lua))
    top, right, _, left = picked
    if not pick.is_on_map:
        pointed_at = corners(FLOOR(pick.lua) - 1)
        world.polygon(pointed_at, outline=colour)
        world.rules(pointed_at.mean(axis=0), picked.mean(axis=0), colour)
        text = f"clamped to Lua tile {joined(top[:2] + 1)}"
        world.label(picked.mean(axis=0), text, colour, side="beside", gap_px=14, priority=40)
    if world.pixels_per_unit < _DETAILED_FROM_PX:
        world.polygon(picked, colour)
        return
    world.polygon(picked, translucent(colour, 0.25))
    world.lines(top, [right, left], colour, 2.5)
    world.dots(top, colour, min(4.5, max(2, round(world.pixels_per_unit / 5))))
    if named and world.pixels_per_unit >= _NAMED_EDGES_FROM_PX:
        world.label(top, "owns this corner and these two edges", colour, side="above", priority=40)


def draw_standing(compass: Sketch, standing: Standing, tiles: TileMap, *, named: bool) -> None:
    """An object where it stands, with the tiles that the map refuses. Unlike the rest, it takes `compass`."""
    used, theme, places = compass.within(standing.compass_from_used), compass.theme, standing.places
    draw_tiles(used, standing.footprint, places)
    for tile, _ in standing.obstacles(tiles):
        used.polygon(around(places[tile]), translucent(theme.error, 0.45), theme.error)
    if not named:
        return
    top = min(map(sum, places.values()), default=0) / 2 - 0.5
    is_close = used.pixels_per_unit >= _NUMBERED_FOOTPRINT_FROM_PX
    text = f"{standing.kind.id} on ({joined(standing.tile)})" if is_close else standing.kind.id
    used.label((top, top), text, side="above", gap_px=2, priority=18, size_px=10, bold=is_close)
    if is_close:
        for tile in standing.footprint.tiles:
            used.label(places[tile], joined(standing.lua_tile(tile)), priority=19, size_px=10, backed=False)


def draw_faulty_tiles(world: Sketch, points_compass: Floats, colour: str) -> None:
    seen = points_compass[world.within(CPP.link).sees(points_compass, world.pixels_per_unit)]
    world.rules(*sides(outlines_under(seen)), colour)


def draw_measured_area(world: Sketch, tape: Tape) -> None:
    if tape.start is not None and tape.end is not None:
        lowest, highest = area_between(tape.start, tape.end)
        world.polygon(rectangle(*lowest, *highest), translucent(world.theme.accent, 0.2), world.theme.accent)
