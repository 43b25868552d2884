"""A scene's ground, as its rows lay it out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from viewer.games.swg.assembly import Assembly
from viewer.games.swg.copies import CLIENT, UNLISTED
from viewer.games.swg.frames import upright, yaw_of
from viewer.games.swg.ground.buildings import PlacedBuilding
from viewer.games.swg.ground.files import GroundFiles
from viewer.games.swg.ground.surface import SceneSurface
from viewer.games.swg.templates import short_name
from viewer.games.swg.terrain.flattening import Flattening
from viewer.games.swg.terrain.surface import Terrain
from viewer.geometry.arrays import Ints
from viewer.geometry.triangle_surface import MAX_COORDINATE
from viewer.rows.placements import NO_PARENT, Placements


@dataclass(frozen=True, eq=False)
class Site:
    """It is the same object through edits that neither move nor renumber a building.

    `buildings` has each outdoor row that has a plan, by row, in any layer. `surface` has those that the server loads.
    """

    buildings: Mapping[int, PlacedBuilding]
    surface: SceneSurface


def site_of(files: GroundFiles, assembly: Assembly) -> Site:
    placements = assembly.placements
    is_loaded = ~assembly.in_layers([CLIENT, UNLISTED])
    levellers, rows = _outdoors(placements, files.flattenings), _outdoors(placements, files.plans)
    levellers = levellers[is_loaded[levellers]]
    # The building's own height plays no part in flattening.
    footings = _poses(placements, levellers, slice(None, None, 2))
    terrain = files.kept("terrain", footings, lambda: _flattened(files, placements, levellers))
    if assembly.lacks_building or (assembly.lacks_area and assembly.given_corner is None):
        terrain = None  # The positions are not the world's.

    def site() -> Site:
        buildings = {row: _building(files, placements, row) for row in rows.tolist()}
        return Site(buildings, SceneSurface.of(terrain, [buildings[row] for row in rows[is_loaded[rows]].tolist()]))

    return files.kept("site", (terrain, rows.tobytes(), is_loaded[rows].tobytes(), _poses(placements, rows)), site)


def _outdoors(placements: Placements, templates: Mapping[str, object]) -> Ints:
    rows = np.flatnonzero(placements.name.where(templates.__contains__) & (placements.parent == NO_PARENT))
    return np.asarray(rows[(np.abs(placements.position[rows, ::2]) < MAX_COORDINATE).all(axis=1)])


def _poses(placements: Placements, rows: Ints, axes: slice = slice(None)) -> object:
    names = [placements.name[row] for row in rows.tolist()]
    return names, placements.position[rows, axes].tobytes(), placements.rotation[rows].tobytes()


def _flattened(files: GroundFiles, placements: Placements, rows: Ints) -> Terrain | None:
    if files.terrain is None or not len(rows):
        return files.terrain
    return files.terrain.flattened(
        Flattening(files.flattenings[placements.name[row]], x, z, np.radians(yaw_of(placements.rotation[row])))
        for row, (x, z) in zip(rows.tolist(), placements.position[rows, ::2].tolist(), strict=True)
    )


def _building(files: GroundFiles, placements: Placements, row: int) -> PlacedBuilding:
    template, turn = placements.name[row], placements.rotation[row]
    turn = turn if abs(np.linalg.det(turn)) > 1e-6 else upright(turn)
    return PlacedBuilding(row, short_name(template), files.plans[template], placements.position[row], turn)
