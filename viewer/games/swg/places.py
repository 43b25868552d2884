"""Planets and towns, by the names that players give them."""

import re

from viewer.games.swg.scene import Scene

_CLASSIC = "tatooine naboo corellia rori talus dantooine dathomir endor yavin4 lok"
#: What /waypoint calls each scene.
PLANET_WORDS = {name: name for name in _CLASSIC.split()} | {
    "mustafar": "mustafar",
    "kashyyyk_main": "kachirho",
    "kashyyyk_hunting": "etyyy",
    "kashyyyk_dead_forest": "khowir",
}
_SHORTEST_NAME = 3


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
