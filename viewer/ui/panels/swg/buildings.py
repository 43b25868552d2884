"""Buildings as their outlines from afar, and as floor plans from nearby."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath, QTransform

from viewer.games.swg.drawing.plan_shapes import MOST_KEPT_PLANS, RoomShape, is_dug_in, yard_rings
from viewer.games.swg.drawing.plan_storeys import Storey, buildings_between, compass_from_building, extent, ground_floor
from viewer.games.swg.drawing.room_names import Size, dots_in, floor_points, room_names, stepped
from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.frames import WORLD
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.ui.canvas.labels import TextStyle, text_size
from viewer.ui.canvas.sketch import Sketch, polygon_of
from viewer.ui.widgets.theme import building_colours, mixed, translucent

_OUTLINES_PX_PER_METRE = 0.2
_ROOMS_PX_PER_METRE = 1.1
_NAMES_PX_PER_METRE = 2.2
_BOLD_WALLS_PX_PER_METRE = 4.0
# A room is named once it covers this many pixels.
_NAMED_AREA_PX = 2600
_NAME_PX, _LABEL_MARGIN_PX = 10, 2
# Qt crosses two paths in a time that grows with the square of their corners.
_MOST_CROSSED_CORNERS = 3000

Visit = tuple[PlacedBuilding, Storey]


def prepare(plans: Iterable[BuildingPlan]) -> None:
    """Work out ahead, on any thread, what a map draws of these plans. For a town that takes several frames' time."""
    for storey in map(ground_floor, islice(plans, MOST_KEPT_PLANS)):
        _ = storey.dimmed_walls, storey.doors, extent(storey.plan), _shell_paths(storey.plan)
        for room in storey.rooms:
            _ = floor_points(storey.plan, room), _room_path(room)


def draw_buildings(sketch: Sketch, snapshot: SwgSnapshot, visit: Visit | None) -> None:
    """Each shows its ground floor, but for the one that is visited."""
    if sketch.pixels_per_unit < _OUTLINES_PX_PER_METRE:
        return
    for building, storey in _in_view(sketch, snapshot, visit):
        inside = sketch.within(compass_from_building(building))
        if sketch.pixels_per_unit < _ROOMS_PX_PER_METRE:
            _draw_shell(inside, building.plan)
        else:
            _draw_storey(inside, storey, tinted=False)


def name_rooms(sketch: Sketch, snapshot: SwgSnapshot, visit: Visit | None) -> None:
    if sketch.pixels_per_unit >= _NAMES_PX_PER_METRE:
        _name_rooms(sketch, snapshot, _in_view(sketch, snapshot, visit), tinted=False)


def draw_plan(sketch: Sketch, building: PlacedBuilding, storey: Storey) -> None:
    """One building alone, each room in the colour of its rows."""
    _draw_storey(sketch.within(compass_from_building(building)), storey, tinted=True)


def name_plan(sketch: Sketch, snapshot: SwgSnapshot, visit: Visit) -> None:
    _name_rooms(sketch, snapshot, [visit], tinted=True)


def _in_view(sketch: Sketch, snapshot: SwgSnapshot, visit: Visit | None) -> list[Visit]:
    seen = buildings_between(snapshot, *sketch.within(WORLD.link.inverse()).bounds())
    others = [(each, ground_floor(each.plan)) for each in seen if visit is None or each is not visit[0]]
    return [*others, visit] if visit and len(others) < len(seen) else others


def _draw_shell(inside: Sketch, plan: BuildingPlan) -> None:
    colours = building_colours(inside.theme)
    if is_dug_in(plan):
        _stroke(inside, plan.outline, translucent(colours.wall, 0.45))
    else:
        footprint, yards = _shell_paths(plan)
        _fill(inside, footprint, colours.mass)
        _fill(inside, yards, mixed(colours.mass, colours.floor, 0.5))
        _stroke(inside, plan.outline, translucent(colours.wall, 0.75))


def _draw_storey(inside: Sketch, storey: Storey, *, tinted: bool) -> None:
    theme, colours = inside.theme, building_colours(inside.theme)
    # From outside, the shell hides the other storeys.
    if storey.inside:
        _draw_shell(inside, storey.plan)
    for room in storey.dimmed:
        _fill(inside, _room_path(room), translucent(mixed(colours.floor, colours.mass, 0.35), 0.55))
    _stroke(inside, storey.dimmed_walls, translucent(colours.wall, 0.25))
    if not storey.inside:
        _draw_shell(inside, storey.plan)
    for room in storey.rooms:
        floor = mixed(colours.floor, theme.category(room.cell), 0.13) if tinted else colours.floor
        _fill(inside, _room_path(room), floor)
    if storey.inside:
        _stroke(inside, storey.dimmed_walls, translucent(colours.wall, 0.16))
    is_bold = inside.pixels_per_unit >= _BOLD_WALLS_PX_PER_METRE
    _stroke(inside, storey.doors, colours.door, 2 if is_bold else 1)
    _stroke(inside, storey.walls[0], colours.wall, 1.4 if is_bold else 1)


def _name_rooms(sketch: Sketch, snapshot: SwgSnapshot, visits: Sequence[Visit], *, tinted: bool) -> None:
    world, theme = sketch.within(WORLD.link.inverse()), sketch.theme
    to_pixels = stepped(world.pixels_from_frame.linear[:2, ::2])
    least_px2 = _NAMED_AREA_PX / (8 if tinted else 1)
    for visit in visits:
        dots = dots_in(snapshot.document, visit[0], snapshot.hidden_layers)
        for cell, text, point in room_names(*visit, to_pixels, least_px2, dots, _name_sizer(sketch.is_for_print)):
            colour = mixed(theme.category(cell), theme.text, 0.3) if tinted else theme.dim
            world.label(point, text, colour, priority=2, size_px=_NAME_PX, bold=True, backed=False)


def _name_size(text: str, for_print: bool) -> Size:
    box = text_size(text, TextStyle("", "", _NAME_PX, bold=True), for_print)
    return box.width() - _LABEL_MARGIN_PX, box.height() - _LABEL_MARGIN_PX


@cache
def _name_sizer(for_print: bool) -> Callable[[str], Size]:
    """Always the same object, since names are kept by it."""
    return partial(_name_size, for_print=for_print)


def _stroke(inside: Sketch, ends: Floats, colour: str, width: float = 1) -> None:
    inside.lines(ends[:, 0], ends[:, 1], colour, width)


def _fill(inside: Sketch, path: QPainterPath, colour: str) -> None:
    """A path in the (x, z) of the sketch's frame."""
    mapping, painter = inside.pixels_from_frame, inside.painter
    painter.save()
    painter.setTransform(QTransform(*mapping.linear[:2, ::2].T.flat, *mapping.offset[:2]), combine=True)
    painter.fillPath(path, QColor(colour))
    painter.restore()


@lru_cache(16 * MOST_KEPT_PLANS)
def _room_path(room: RoomShape) -> QPainterPath:
    return _path_of(room.rings)


@lru_cache(MOST_KEPT_PLANS)
def _shell_paths(plan: BuildingPlan) -> tuple[QPainterPath, QPainterPath]:
    footprint, outside = _path_of(plan.footprint), _path_of(yard_rings(plan))
    is_simple = footprint.elementCount() + outside.elementCount() <= _MOST_CROSSED_CORNERS
    return footprint, footprint.intersected(outside) if is_simple else QPainterPath()


def _path_of(rings: Sequence[Floats]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for ring in rings:
        path.addPolygon(polygon_of(ring))
    return path
