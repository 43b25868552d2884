"""The little of a material library that the picture needs: a colour and a texture for each material."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from viewer.files.errors import InputError
from viewer.files.pasted import NUMBER, read_number
from viewer.files.text import TextFile
from viewer.games.fuel.formats.companions import Companions
from viewer.games.fuel.mesh import Material

# They may stand before a map's file name or after it, as in "-s 1 1 1 -clamp on".
_MAP_OPTION = re.compile(
    rf"(?<!\S)-(?:(?:blendu|blendv|bm|boost|cc|clamp|colorspace|imfchan|texres|type) \S+"
    rf"|mm(?: {NUMBER}){{1,2}}|[ost](?: {NUMBER}){{1,3}})(?!\S)",
    re.IGNORECASE,
)
# map_aat is a switch, and names no file.
_MAP = re.compile(r"map_(?!aat$)\w+|bump|disp|decal|norm|refl")
_PLAIN_COMMENT = re.compile(r"(?:^| )#(?: .*|$)")
_MOST_MARKS_TRIED = 8


def name_in(text: str, exists: Callable[[str], bool]) -> str:
    """The name that a statement gives. A # may be part of it, as in 3ds Max's "Material #25", or start a comment."""
    readings = _readings(text)
    return next(filter(exists, readings), readings[0])


def material_named(text: str, library: dict[str, Material]) -> Material:
    name = name_in(text, library.__contains__)
    return library.get(name, Material(name))


def read_materials(name: str, companions: Companions) -> dict[str, Material]:
    """A library's materials by name. One that cannot be read costs only the colours."""
    materials: dict[str, Material] = {}
    if not (content := companions.keep(name, "material library")):
        return materials
    folder, current = PurePosixPath(name.replace("\\", "/")).parent, Material()

    def located(picture: str) -> str:
        return str(folder / picture.strip('"'))

    try:
        for line in TextFile.decode(content, Path(name)).lines():
            keyword, *words = line.split() or [""]
            keyword, rest = keyword.lower(), " ".join(words)
            if keyword == "newmtl":
                current = Material(_readings(rest)[0])
            elif keyword == "kd":
                current = replace(current, colour=_colour(rest) or current.colour)
            elif _MAP.fullmatch(keyword) and (rest := _MAP_OPTION.sub("", rest).strip()):
                picture = companions.keep(located(name_in(rest, lambda each: companions.has(located(each)))), "texture")
                current = replace(current, picture=picture) if keyword == "map_kd" else current
            materials[current.name] = current
    except InputError as error:
        companions.do_without(InputError(f"material library {name}: {error.cause}"))
    # What follows a # in a material's name may have been a comment after all.
    return {short: each for whole, each in materials.items() for short in _readings(whole)} | materials


def _readings(text: str) -> list[str]:
    """The whole text, and then what stands before each of its # signs, longest first."""
    whole = _PLAIN_COMMENT.sub("", text).strip()
    cuts = [mark.start() for mark in re.finditer("#", whole)][:_MOST_MARKS_TRIED]
    return [whole, *(whole[:cut].strip() for cut in reversed(cuts))]


def _colour(text: str) -> tuple[float, ...]:
    """Red, green and blue, where one number is a grey. The spectral and xyz forms give none."""
    words = text.partition("#")[0].split()
    if len(words) not in (1, 3) or words[0] in ("spectral", "xyz"):
        return ()
    return tuple(map(read_number, words)) * (3 // len(words))
