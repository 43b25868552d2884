"""Where a room's name fits on its floor, clear of its walls and of what stands in it."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.drawing.plan_shapes import MOST_KEPT_PLANS, RoomShape
from viewer.games.swg.drawing.plan_storeys import Storey
from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.geometry.arrays import Floats

_GRID_STEPS = 13
_DOT_PX = 5
# Zoom is rounded down to these steps of an octave, so that the answers can be kept.
_STEPS_AN_OCTAVE = 4

#: The width and height of a text, in pixels.
Size = tuple[float, float]
#: A 2x2 matrix, row after row, in a form that answers can be kept by.
Matrix = tuple[float, ...]


def dots_in(scene: Scene, building: PlacedBuilding, hidden_layers: frozenset[str]) -> bytes:
    """The (x, z) of a building's shown rows in its own frame, in a form that answers can be kept by."""
    known = _dots_by_building(scene, hidden_layers)
    if building not in known:
        table, rows = scene.rows, scene.placements.with_contents(building.row)
        rows = rows[table.shown[rows] & [table.layer[row] not in hidden_layers for row in rows.tolist()]]
        known[building] = building.in_building(scene.placements.position[rows])[:, ::2].tobytes()
    return known[building]


@lru_cache(1)
def _dots_by_building(scene: Scene, hidden_layers: frozenset[str]) -> dict[PlacedBuilding, bytes]:
    return {}


def stepped(to_pixels: Floats) -> Matrix:
    """A matrix that turns and scales (x, z), at the step of zoom under its own."""
    zoom = float(np.linalg.norm(to_pixels[:, 0]))
    step = 2 ** (np.floor(np.log2(zoom) * _STEPS_AN_OCTAVE) / _STEPS_AN_OCTAVE)
    return tuple((to_pixels * step / zoom).round(3).ravel().tolist())


@lru_cache(MOST_KEPT_PLANS)
def room_names(
    building: PlacedBuilding,
    storey: Storey,
    to_pixels: Matrix,
    least_px2: float,
    dots: bytes,
    size_of: Callable[[str], Size],
) -> list[tuple[int, str, Floats]]:
    """The cell, text and world point of each name. A room that is too small or too full for it has only its number."""
    plan, matrix, names = storey.plan, np.reshape(to_pixels, (2, 2)) @ building.turn[::2, ::2], []
    least_area = least_px2 / np.square(to_pixels[:2]).sum()
    for room in (room for room in storey.rooms if room.area >= least_area):
        name = plan.rooms.part_name(room.cell)
        for text in (name if name == f"r{room.cell}" else f"{room.cell} {name}", str(room.cell)):
            if (point := _name_spot(plan, room, matrix, size_of(text), dots)) is not None:
                names.append((room.cell, text, building.in_world(point)))
                break
    return names


def _name_spot(plan: BuildingPlan, room: RoomShape, matrix: Floats, size: Size, dots: bytes) -> Floats | None:
    """The most central point at which a text fits, if any. The matrix takes the plan's (x, z) to pixels."""
    to_pixels, half, points = matrix.T, np.array(size) / 2, floor_points(plan, room)
    middles = (points[:, ::2] @ to_pixels)[:, None]
    starts, ends = (np.concatenate([room.walls, room.doors])[..., ::2] @ to_pixels).swapaxes(0, 1)
    # A wall crosses a box unless one of the box's sides, or the wall's own line, parts them.
    along, offsets = (ends - starts) / 2, (starts + ends) / 2 - middles
    crosses = (np.abs(offsets) <= half + np.abs(along)).all(axis=2)
    crosses &= np.abs(offsets[..., 0] * along[:, 1] - offsets[..., 1] * along[:, 0]) <= np.abs(along) @ half[::-1]
    covers = (np.abs(np.frombuffer(dots).reshape(-1, 2) @ to_pixels - middles) <= half + _DOT_PX).all(axis=2)
    fitting = points[~crosses.any(axis=1) & ~covers.any(axis=1)]
    return np.asarray(fitting[0]) if len(fitting) else None


@lru_cache(16 * MOST_KEPT_PLANS)
def floor_points(plan: BuildingPlan, room: RoomShape) -> Floats:
    """Points all over a room's floor, from its middle outwards."""
    corners = plan.rooms.triangles_of(room.cell).reshape(-1, 3)[:, ::2]
    xs, zs = np.linspace(corners.min(axis=0), corners.max(axis=0), _GRID_STEPS + 2)[1:-1].T
    spots = np.stack(np.meshgrid(xs, zs), axis=-1).reshape(-1, 2)
    floors = plan.rooms.floors(spots)
    own = floors.part == room.cell
    points = np.insert(spots[floors.spot[own]], 1, floors.y[own], axis=1)
    middle = points[:, ::2].mean(axis=0) if len(points) else 0
    return np.asarray(points[np.argsort(np.linalg.norm(points[:, ::2] - middle, axis=1), kind="stable")])
