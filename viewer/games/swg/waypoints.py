"""/waypoint and places as players write them. Their numbers are the radar's: the world's less a display offset."""

import re
from collections.abc import Sequence

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import NUMBER, read_numbers
from viewer.games.go_to import Reading, reading_in
from viewer.games.swg import places
from viewer.games.swg.document import Scene
from viewer.games.swg.formats.areas import Area, radar_area
from viewer.games.swg.frames import WORLD
from viewer.games.swg.planets import PLANET_WORDS, planet_in
from viewer.games.swg.settings import SwgSnapshot
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.geometry.numbers import counted, joined

_COMMAND = re.compile(r"(?:^|\s)/(waypoint|way|wp|teleport|planetwarp)\b\s*(.*)", re.IGNORECASE | re.DOTALL)
_COLOUR = re.compile(r"\b(?:blue|green|orange|yellow|purple|white|red)\b", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[A-Za-z]\w*(?=\s)")
_BEFORE_NUMBERS = re.compile(r"^[\s,:@]*(?:at\b)?\s*", re.IGNORECASE)
_LEADING_NUMBERS = re.compile(rf"(?:[\s,(]*{NUMBER}(?![\w.])\)?){{2,3}}")
_NUMBERS_AMONG_WORDS = re.compile(r"(\D*?)([-+]?\.?\d[-+\d\s.,;/]*\d)(\D*)")


def command(scene: Scene, point_world: Floats) -> str:
    area = radar_area(scene.assembly.areas, point_world)
    if area is not None and area.is_instance:
        # The server's code adds no offset in an instance, and a planet's word would mean its main map.
        return f"/waypoint {joined(point_world, 1, ' ')}"
    shown = point_world - (area.display_offset if area else ORIGIN)
    return " ".join(filter(None, ("/waypoint", PLANET_WORDS.get(scene.name), joined(shown, 1, " "))))


def planet_given(text: str, scenes: Sequence[str]) -> str | None:
    """The planet that a command names before its numbers, or nothing if it names none. None for any other text."""
    if not (command := _COMMAND.search(text)):
        return None
    named = planet_in(_COLOUR.sub("", command[2].replace("/", " "), count=1).lstrip(), scenes)
    return named[0] if named and not named.start() else ""


def read_command(snapshot: SwgSnapshot, text: str) -> list[Reading]:
    """The readings of /waypoint or /teleport, with a planet and a colour or without."""
    if not (command := _COMMAND.search(text)):
        return []
    scene, rest = snapshot.document, command[2].replace("/", " ")
    if not _LEADING_NUMBERS.match(rest):
        rest = _COLOUR.sub("", rest, count=1).lstrip()
    named = planet_in(rest, [scene.name])
    if named := named if named and not named.start() else _FIRST_WORD.match(rest):
        rest = rest[named.end() :]
    planet, point = named[0] if named else None, _shown_point(_BEFORE_NUMBERS.sub("", rest), command[1].lower())
    if command[1].lower().startswith("w"):
        return _from_radar(snapshot, planet, point)
    found = _reading_at(snapshot, point)
    return [Reading(f"a teleport: {found.explanation}{_if_elsewhere(scene, planet)}", found.pose)]


def read_place(snapshot: SwgSnapshot, text: str) -> list[Reading]:
    """The readings of numbers beside the name of a planet or town, such as "Dathomir at 2547 -1673"."""
    scene = snapshot.document
    planet = planet_in(text, [scene.name])
    rest = f"{text[: planet.start()]} {text[planet.end() :]}" if planet else text
    if not (match := _NUMBERS_AMONG_WORDS.fullmatch(rest)):
        return []
    if not planet and not places.towns_named(scene, f"{match[1]} {match[3]}"):
        return []
    numbers = read_numbers(match[2].replace("/", " "))
    if len(numbers) not in (2, 3):
        raise InputError(f"a place on a planet is x z, or x height z, and this has {counted(len(numbers), 'number')}")
    return _from_radar(snapshot, planet[0] if planet else scene.name, _with_height(numbers))


def _from_radar(snapshot: SwgSnapshot, planet: str | None, shown: Floats) -> list[Reading]:
    """The readings of a radar's numbers: several if they could be of the probe's instance or of the main map."""
    aside = _if_elsewhere(snapshot.document, planet)
    readings = []
    for offset, how in _offsets(snapshot, shown, names_planet=planet is not None):
        found = _reading_at(snapshot, shown + offset)
        readings.append(Reading(f"a waypoint{how}: {found.explanation}{aside}", found.pose))
    return readings


def _reading_at(snapshot: SwgSnapshot, point_world: Floats) -> Reading:
    """A point with no height is on the ground, or where that is not known, at 0."""
    x, y, z = point_world.tolist()
    if np.isnan(y):
        site = snapshot.document.site
        y = float(np.nan_to_num(site.surface.under(point_world[None])[0][0])) if site else 0.0
    return reading_in(snapshot, WORLD.name, (x, y, z))


def _if_elsewhere(scene: Scene, planet: str | None) -> str:
    is_elsewhere = planet and not places.is_open_planet(scene, planet)
    return f". It names {planet}, and the open scene is {scene.name}" if is_elsewhere else ""


def _shown_point(text: str, command: str) -> Floats:
    if not (match := _LEADING_NUMBERS.match(text)):
        raise InputError(f"/{command} takes x z, or x height z, after the planet")
    words = text.split()
    spaced = [word for word in words[:3] if re.fullmatch(rf"\(?{NUMBER}(,\d+)?[,)]?", word)]
    # Spaces part the numbers, so a comma inside one is a decimal comma.
    numbers = read_numbers(" ".join(spaced) if len(spaced) > 1 and words[: len(spaced)] == spaced else match[0])
    return _with_height(numbers)


def _with_height(numbers: list[float]) -> Floats:
    return np.array(numbers if len(numbers) == 3 else (numbers[0], np.nan, numbers[1]))


def _offsets(snapshot: SwgSnapshot, shown: Floats, *, names_planet: bool) -> list[tuple[Floats, str]]:
    """What may have to be added to the numbers, each with words that say so."""
    areas = snapshot.document.assembly.areas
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
