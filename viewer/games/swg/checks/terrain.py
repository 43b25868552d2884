"""Outdoor rows against the land. Most of what is sunk or raised is meant, so only gross faults are found."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from viewer.games.swg.checks.reporting import NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.copies import CLIENT
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.frames import HIGHEST
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.numbers import fixed, trimmed
from viewer.geometry.picking import near
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem, Severity

_UNSEEN = ("spawn", "waypoint", "patrol", "placeholder", "weather_object", "/particle/", "soundobject")
_BURIED_M = 2.0
_FLOATING_M = 1.0
_LEVEL_M = 0.05
# A thing may stand on another row, or on any part of a structure, whose size is not known.
_ROW_REACH_M = 10.0
_STRUCTURE_REACH_M = 40.0
# Twice the radius of the widest shipped flattening.
_FLATTENING_REACH_M = 128.0


def ground_files(scene: Scene) -> Iterator[Problem]:
    yield from scene.ground.problems if scene.ground else ()


def land_under(scene: Scene, rows: Ints) -> Floats:
    """The height of the land at each row; NaN where there is none, or it may not be the game's."""
    terrain = scene.site.surface.terrain if scene.site else None
    if terrain is None or not len(rows):
        return np.full(len(rows), np.nan)
    points = scene.placements.position[rows]
    return np.where(terrain.in_doubt(points[:, ::2]), np.nan, terrain.heights(points[:, ::2]))


def is_judged(template: str) -> bool:
    """Walls and rocks are sunk on purpose, and a spawner's own height seldom matters."""
    return template.startswith("object/tangible/") and not _is_unseen(template)


def off_the_land(scene: Scene, row: int, severity: Severity, code: str, message: str, land_y: float) -> Problem:
    """A problem whose fix puts the row on the ground."""
    x, y, z = scene.placements.position[row]
    meant = np.array([x, land_y, z])
    fix = partial(commands.move, scene, row, meant, None, "Put on the ground")
    cause = "py left at 0" if y == 0 else scene.placements.source(row)[0].name
    return problem(scene, row, severity, code, message, fix, meant, cause=cause)


def heights(scene: Scene) -> Iterator[Problem]:
    if scene.site is None or scene.site.surface.terrain is None:
        return
    assembly, placements = scene.assembly, scene.placements
    is_seen = (placements.parent == NO_PARENT) & placements.placed & ~placements.name.where(_is_unseen)
    is_seen &= (assembly.kind != ObjectKind.PLACEHOLDER) & ~assembly.in_layers([CLIENT]) & ~scene.is_elsewhere
    is_checked = is_seen & placements.name.where(is_judged) & (np.abs(placements.position[:, 1]) <= HIGHEST)
    # What a spawn table makes while the game runs is put on the ground.
    rows = np.array(flagged(scene, is_checked & ~assembly.of_form(Form.SPAWNS, Form.SPACE)), np.int64)
    land, y = land_under(scene, rows), placements.position[rows, 1]

    unknown = scene.ground.unknown_flattenings if scene.ground else {}
    unread = _Nearby(scene, is_seen & placements.name.where(unknown.__contains__))
    for index in np.flatnonzero(land - y > _BURIED_M).tolist():
        message = (
            f"{scene.name_of(row := int(rows[index]))} is {trimmed(land[index] - y[index], 2)} m below the ground, "
            f"which is at y {fixed(land[index], 2)}, and the game leaves it there. Put it on the ground."
        )
        for building in unread.of(row, _FLATTENING_REACH_M)[:1].tolist():
            file = unknown[placements.name[building]]
            message += (
                f" But {scene.name_of(building)} nearby may flatten the ground: "
                f"{file.name if file else 'its template'} could not be read."
            )
        yield off_the_land(scene, row, WARNING, "buried", message, land[index])

    others = _Nearby(scene, is_seen)
    structures = _Nearby(scene, is_seen & np.isin(assembly.kind, (ObjectKind.STRUCTURE, ObjectKind.BUILDING)))
    water = scene.site.surface.water(placements.position[rows, ::2])
    for index in np.flatnonzero((y - land > _FLOATING_M) & ~(y - water <= _FLOATING_M)).tolist():
        beside = others.of(row := int(rows[index]), _ROW_REACH_M)
        if (placements.position[beside, 1] <= y[index] + _LEVEL_M).any() or len(structures.of(row, _STRUCTURE_REACH_M)):
            continue
        message = (
            f"{scene.name_of(row)} is {trimmed(y[index] - land[index], 2)} m above the ground, which is at y "
            f"{fixed(land[index], 2)}, with nothing near to stand on. Unless that is meant, put it on the ground."
        )
        yield off_the_land(scene, row, NOTE, "floating", message, land[index])


class _Nearby:
    """Finds which of some rows are near another, along the ground."""

    def __init__(self, scene: Scene, among: Bools) -> None:
        self._position, self._rows = scene.placements.position, np.flatnonzero(among)
        self._xs, self._zs = self._position[self._rows, 0], self._position[self._rows, 2]

    def of(self, row: int, reach: float) -> Ints:
        x, _, z = self._position[row]
        rows = self._rows[near(self._xs, self._zs, x, z, reach)]
        return np.asarray(rows[rows != row])


def _is_unseen(template: str) -> bool:
    return any(word in template for word in _UNSEEN)


CHECKS: tuple[Check, ...] = (ground_files, heights)
