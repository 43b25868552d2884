"""Planets and towns by the names that players give them, and what is near a spot."""

import re

import numpy as np

from viewer.games.swg.document import Scene
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.picking import near

_CLASSIC = "tatooine naboo corellia rori talus dantooine dathomir endor yavin4 lok"
#: What /waypoint calls each scene.
PLANET_WORDS = {name: name for name in _CLASSIC.split()} | {
    "mustafar": "mustafar",
    "kashyyyk_main": "kachirho",
    "kashyyyk_hunting": "etyyy",
    "kashyyyk_dead_forest": "khowir",
}
_SHORTEST_NAME = 3
_TOWN_REACH = 600
_NEARBY_ROWS = 5


def planet_in(scene: Scene, text: str) -> re.Match[str] | None:
    """The first name of a planet, or of the open scene."""
    names = (r"yavin(?:[ _-]?(?:4|iv))?", "kashyyyk", *PLANET_WORDS, *PLANET_WORDS.values())
    own = [re.escape(scene.name)] if scene.name[:1].isalpha() and len(scene.name) >= _SHORTEST_NAME else []
    return re.search(rf"(?<![\w.])(?:{'|'.join((*names, *own))})(?!\w|\.\w)", text, re.IGNORECASE)


def is_open_planet(scene: Scene, name: str) -> bool:
    word = "yavin4" if name.lower().startswith("yavin") else name.lower()
    return word in (scene.name.lower(), PLANET_WORDS.get(scene.name), scene.name.lower().partition("_")[0])


def towns_named(scene: Scene, text: str) -> dict[int, str]:
    """The rows of the towns that have these words in their names; failing those, of such travel points."""
    words = _words(text)
    if len("".join(words)) < _SHORTEST_NAME:
        return {}
    for names in (scene.assembly.towns, scene.assembly.travel_points):
        exact = {row: name for row, name in names.items() if "".join(_words(name)) == "".join(words)}
        if found := exact or {row: name for row, name in names.items() if set(words) <= set(_words(name))}:
            return found
    return {}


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
    hidden = [copy.layer in snapshot.hidden_layers for copy in assembly.copies]
    rows = rows[~assembly.is_cell[rows] & ~np.array(hidden, bool)[assembly.copy_index[rows]]][:_NEARBY_ROWS]
    return [(row, float(np.linalg.norm((position[row] - point_world)[::2]))) for row in rows.tolist()]
