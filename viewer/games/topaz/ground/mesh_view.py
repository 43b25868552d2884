"""How much of a navmesh the map shows, and which rows and edges belong to the storey on show. y grows downwards."""

import numpy as np

from viewer.games.topaz.frames import COMPASS_FROM_WORLD, WORLD
from viewer.geometry.arrays import Bools, Floats
from viewer.geometry.triangle_surface import TriangleSurface
from viewer.rows.table import RowTable

# Floors that are closer than this are one storey.
_APART = 2.5
# One storey may slope by this much.
_MOST_RISE = 8
# How far beyond its rows a zone is framed: a share of their extent, and at least some yalms.
_SURROUND, _LEAST_SURROUND = 0.15, 80


def with_ground_around(mesh: TriangleSurface, points: Floats) -> Floats:
    """Points in `compass`, and a box round the mesh near them. Many meshes run far out over sea or scenery."""
    corners = mesh.walls.ends.reshape(-1, 3)
    # Old tables park mobs at places such as (1000, 1000, 1000).
    points = points[np.ptp(WORLD.link.points(points), axis=1) != 0]
    spots = WORLD.link.points(points[np.isfinite(points).all(axis=1)])[:, ::2]
    if len(spots):
        margin = max(_SURROUND * np.ptp(spots, axis=0).max(), _LEAST_SURROUND)
        is_near = (corners[:, ::2] >= spots.min(axis=0) - margin) & (corners[:, ::2] <= spots.max(axis=0) + margin)
        corners = corners[is_near.all(axis=1)]
    box = [corners.min(axis=0), corners.max(axis=0)] if len(corners) else np.empty((0, 3))
    return np.vstack([points, COMPASS_FROM_WORLD.points(box)])


def on_other_storeys(mesh: TriangleSurface, table: RowTable, level: float) -> Bools:
    """The shown rows, where floors overlap, that are far from a level or not on the floor that is nearest to it."""
    rows = np.flatnonzero(table.shown & table.placements.placed)
    points = table.placements.position[rows]
    own, _ = mesh.under(points)
    shown, _ = mesh.under(np.insert(points[:, ::2], 1, level, axis=1))
    overlaps = np.bincount(mesh.floors(points[:, ::2]).spot, minlength=len(rows)) > 1
    far = np.zeros(len(table), bool)
    far[rows] = (np.abs(own - shown) > _APART) | (overlaps & (np.abs(own - level) > _MOST_RISE))
    return far


def edges_on_show(mesh: TriangleSurface, lowest: Floats, highest: Floats, level: float | None) -> Floats:
    """The (n, 2, 3) ends of the border within a box, where the floor that the map shows there is its own."""
    ends = mesh.walls.ends
    a, b = ends[..., ::2].swapaxes(0, 1)
    ends = ends[((np.maximum(a, b) >= lowest[::2]) & (np.minimum(a, b) <= highest[::2])).all(axis=1)]
    middles = ends.mean(axis=1)
    floors, ceiling = mesh.floors(middles[:, ::2]), -np.inf if level is None else level - _APART
    own = middles[floors.spot, 1]
    is_cut_away, own_is_cut_away = floors.y < ceiling, own < ceiling
    hides = np.where(is_cut_away == own_is_cut_away, floors.y < own, own_is_cut_away)
    return np.asarray(np.delete(ends, floors.spot[hides & (np.abs(floors.y - own) > _APART)], axis=0))
