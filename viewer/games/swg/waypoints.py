"""/waypoint, whose numbers are the radar's: world coordinates less a display offset."""

import re

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import NUMBER, read_numbers
from viewer.games.base import Reading, reading_in
from viewer.games.swg.areas import Area, radar_area
from viewer.games.swg.frames import WORLD
from viewer.games.swg.scene import Scene
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.geometry.numbers import joined

COMMAND = re.compile(r"(?:^|\s)/(?:waypoint|way|wp)\b\s*(?:([A-Za-z]\w*)\s+)?(.*)", re.IGNORECASE | re.DOTALL)

_LEADING_NUMBERS = re.compile(rf"(?:[\s,(]*{NUMBER}(?![\w.])\)?){{2,3}}")
_CLASSIC = "tatooine naboo corellia rori talus dantooine dathomir endor yavin4 lok"
_PLANET_WORDS = {name: name for name in _CLASSIC.split()} | {
    "mustafar": "mustafar",
    "kashyyyk_main": "kachirho",
    "kashyyyk_hunting": "etyyy",
    "kashyyyk_dead_forest": "khowir",
}


def command(scene: Scene, point_world: Floats) -> str:
    area = radar_area(scene.areas, point_world)
    if area is not None and area.is_instance:
        # The server's code adds no offset in an instance, and a planet's word would mean its main map.
        return f"/waypoint {joined(point_world, 1, ' ')}"
    shown = point_world - (area.display_offset if area else ORIGIN)
    return " ".join(filter(None, ("/waypoint", _PLANET_WORDS.get(scene.name), joined(shown, 1, " "))))


def read(snapshot: SwgSnapshot, planet: str | None, rest: str) -> list[Reading]:
    """Several readings when the probe is in an instance and the numbers could be of that or of the main map."""
    scene, shown = snapshot.document, _shown_point(rest)
    is_elsewhere = planet and planet.lower() not in (scene.name.lower(), _PLANET_WORDS.get(scene.name))
    aside = f". It names {planet}, and the open scene is {scene.name}" if is_elsewhere else ""
    readings = []
    for offset, how in _offsets(snapshot, shown, names_planet=planet is not None):
        found = reading_in(snapshot, WORLD.name, (shown + offset).tolist())
        readings.append(Reading(f"a waypoint{how}: {found.explanation}{aside}", found.pose))
    return readings


def _shown_point(text: str) -> Floats:
    if not (match := _LEADING_NUMBERS.match(text)):
        raise InputError("/waypoint takes x z, or x height z, after the planet")
    words = text.split()
    spaced = [word for word in words[:3] if re.fullmatch(rf"\(?{NUMBER}(,\d+)?[,)]?", word)]
    # Spaces part the numbers, so a comma inside one is a decimal comma.
    numbers = read_numbers(" ".join(spaced) if len(spaced) > 1 and words[: len(spaced)] == spaced else match[0])
    return np.array(numbers if len(numbers) == 3 else (numbers[0], 0, numbers[1]))


def _offsets(snapshot: SwgSnapshot, shown: Floats, *, names_planet: bool) -> list[tuple[Floats, str]]:
    """What may have to be added to the numbers, each with words that say so."""
    areas = snapshot.document.areas
    here = radar_area(areas, snapshot.probe_in(WORLD.name))
    main = next((area for area in areas if area.display_origin is not None and not area.is_instance), None)
    if here is not None and not here.is_instance and not names_planet:
        return [_offset_of(here)]
    if main is None and here is None:
        # Every copy of a dungeon reads the same, so any that holds rows will do.
        here = next((c.area for c in snapshot.document.assembly.copies if c.area and c.area.is_instance), None)
    found = []
    if here is not None and here.is_instance and not (names_planet and main):
        if here.holds(shown):
            found.append((ORIGIN, " in world numbers"))
        if here.display_offset.any() and here.holds(shown + here.display_offset):
            found.append(_offset_of(here))
    if main is not None and (not found or radar_area(areas, shown + main.display_offset) is not None):
        found.append(_offset_of(main))
    return found or [(ORIGIN, "")]


def _offset_of(area: Area) -> tuple[Floats, str]:
    offset, where = area.display_offset, f"in this copy of {area.name}" if area.is_instance else "on the main map"
    return offset, f" {where}, whose radar counts from ({joined(offset[::2])})" if offset.any() else ""
