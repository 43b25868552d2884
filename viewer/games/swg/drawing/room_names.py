"""Where a room's name fits on its floor, clear of its walls and of what stands in it."""

from functools import lru_cache

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.drawing.plan_shapes import MOST_KEPT_PLANS, RoomShape
from viewer.games.swg.formats.building_plan import BuildingPlan
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.geometry.arrays import Bools, Floats

_GRID_STEPS = 13
_DOT_PX = 5
# Zoom is rounded down to these steps of an octave, so that the answers can be kept.
_STEPS_AN_OCTAVE = 4

#: The width and height of a text, in pixels.
Size = tuple[float, float]


def dots_in(scene: Scene, building: PlacedBuilding, shown: Bools) -> bytes:
    """The (x, z) of a building's shown rows in its own frame, in a form that answers can be kept by."""
    rows = scene.placements.with_contents(building.row)
    return building.in_building(scene.placements.position[rows[shown[rows]]])[:, ::2].tobytes()


def name_spot(plan: BuildingPlan, room: RoomShape, to_pixels: Floats, size: Size, dots: bytes) -> Floats | None:
    """The most central point at which a text fits, if any. `to_pixels` turns and scales the plan's (x, z)."""
    zoom = float(np.linalg.norm(to_pixels[:, 0]))
    step = 2 ** (np.floor(np.log2(zoom) * _STEPS_AN_OCTAVE) / _STEPS_AN_OCTAVE)
    return _fitting(plan, room, tuple((to_pixels * step / zoom).round(3).flat), size, dots)


@lru_cache(16 * MOST_KEPT_PLANS)
def _fitting(plan: BuildingPlan, room: RoomShape, matrix: tuple[float, ...], size: Size, dots: bytes) -> Floats | None:
    to_pixels, half, points = np.reshape(matrix, (2, 2)).T, np.array(size) / 2, _floor_points(plan, room)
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
def _floor_points(plan: BuildingPlan, room: RoomShape) -> Floats:
    """Points all over a room's floor, from its middle outwards."""
    corners = plan.rooms.triangles_of(room.cell).reshape(-1, 3)[:, ::2]
    xs, zs = np.linspace(corners.min(axis=0), corners.max(axis=0), _GRID_STEPS + 2)[1:-1].T
    spots = np.stack(np.meshgrid(xs, zs), axis=-1).reshape(-1, 2)
    floors = plan.rooms.floors(spots)
    own = floors.part == room.cell
    points = np.insert(spots[floors.spot[own]], 1, floors.y[own], axis=1)
    middle = points[:, ::2].mean(axis=0) if len(points) else 0
    return np.asarray(points[np.argsort(np.linalg.norm(points[:, ::2] - middle, axis=1), kind="stable")])
