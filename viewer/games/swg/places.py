"""Towns by the names that players give them, and what is near a spot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

import numpy as np

from viewer.files.store import DISK
from viewer.games.locating import World
from viewer.games.swg.assembly import town_of
from viewer.games.swg.document import Scene
from viewer.games.swg.locating import tables_in
from viewer.games.swg.planets import SHORTEST_NAME, is_name_of
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.picking import near

K = TypeVar("K")

# The largest shipped table has 561 kB.
_SEARCHED_BYTES = 2**21
_TOWN_REACH = 600
_NEARBY_ROWS = 5
_TRAVEL_POINT = re.compile(rb"travel\.point_name\|4\|([^|\t]*)")


def is_open_planet(scene: Scene, name: str) -> bool:
    return is_name_of(scene.name, name) or name.lower() == scene.name.lower().partition("_")[0]


def towns_named(scene: Scene, text: str) -> dict[int, str]:
    """The rows of the towns that have these words in their names; failing those, of such travel points."""
    return _called(scene.assembly.towns, text) or _called(scene.assembly.travel_points, text)


def world_with_town(text: str, worlds: Sequence[World]) -> World | None:
    """The one world that has such a town or travel point. Its tables are only searched, which is quick."""
    if len("".join(_words(text))) < SHORTEST_NAME:
        return None
    points = {(world, name): name for world in worlds for name in _travel_points(world)}
    found = _called({key: town_of(name) for key, name in points.items()}, text) or _called(points, text)
    homes = {world for world, _ in found}
    return homes.pop() if len(homes) == 1 else None


def _travel_points(world: World) -> Iterator[str]:
    with suppress(OSError):
        for table in tables_in(world.paths[0], DISK):
            yield from (name.decode("latin-1") for name in _TRAVEL_POINT.findall(DISK.head(table, _SEARCHED_BYTES)))


def _called(names: Mapping[K, str], text: str) -> dict[K, str]:
    """The names that are these words, or else those that have them all."""
    words = _words(text)
    if len("".join(words)) < SHORTEST_NAME:
        return {}
    exact = {key: name for key, name in names.items() if "".join(_words(name)) == "".join(words)}
    return exact or {key: name for key, name in names.items() if set(words) <= set(_words(name))}


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower().replace("'", "")) if word not in ("the", "in", "on", "at")]


def town_near(scene: Scene, point_world: Floats) -> str | None:
    towns, position = scene.assembly.towns, scene.placements.position
    distances = {name: float(np.linalg.norm((position[row] - point_world)[::2])) for row, name in towns.items()}
    return min((name for name in distances if distances[name] <= _TOWN_REACH), key=distances.__getitem__, default=None)


def nearest_rows(snapshot: SwgSnapshot, point_world: Floats, reach: float) -> list[tuple[int, float]]:
    """The rows on show within reach along the ground, each with its distance, nearest first."""
    assembly, position = snapshot.document.assembly, snapshot.document.placements.position
    rows = near(position[:, 0], position[:, 2], point_world[0], point_world[2], reach)
    is_hidden = snapshot.document.rows.layer.at(rows).where(snapshot.hidden_layers.__contains__)
    rows = rows[~assembly.is_cell[rows] & ~is_hidden][:_NEARBY_ROWS]
    return [(row, float(np.linalg.norm((position[row] - point_world)[::2]))) for row in rows.tolist()]
