"""The planets, by the names that players and scripts give them."""

import re
from collections.abc import Iterable

CLASSIC = ("tatooine", "naboo", "corellia", "rori", "talus", "dantooine", "dathomir", "endor", "yavin4", "lok")
#: What /waypoint calls each scene.
PLANET_WORDS = {name: name for name in CLASSIC} | {
    "mustafar": "mustafar",
    "kashyyyk_main": "kachirho",
    "kashyyyk_hunting": "etyyy",
    "kashyyyk_dead_forest": "khowir",
}
SHORTEST_NAME = 3
_NICKNAMES = {"yavin4": ("yavin",), "kashyyyk_main": ("kashyyyk",)}


def names_of(scene: str) -> tuple[str, ...]:
    """A scene's own name, and then its others."""
    return tuple(dict.fromkeys((scene, PLANET_WORDS.get(scene, scene), *_NICKNAMES.get(scene, ()))))


def planet_in(text: str, scenes: Iterable[str]) -> re.Match[str] | None:
    """The first name of a planet, or of one of these scenes."""
    names = (r"yavin(?:[ _-]?(?:4|iv))?", "kashyyyk", *PLANET_WORDS, *PLANET_WORDS.values())
    own = [re.escape(scene) for scene in scenes if scene[:1].isalpha() and len(scene) >= SHORTEST_NAME]
    return re.search(rf"(?<![\w.])(?:{'|'.join((*names, *own))})(?!\w|\.\w)", text, re.IGNORECASE)


def is_name_of(scene: str, name: str) -> bool:
    return ("yavin4" if name.lower().startswith("yavin") else name.lower()) in names_of(scene.lower())
