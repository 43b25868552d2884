"""The little of a material library that the picture needs: a colour and a texture for each material."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from viewer.files.errors import InputError
from viewer.files.pasted import read_number
from viewer.files.text import TextFile
from viewer.games.fuel.companions import Companions
from viewer.games.fuel.mesh import Material

# What may come before a map's file name, such as "-s 1 1 1 -clamp on".
_MAP_OPTIONS = re.compile(r"^(?:-(?:imfchan|type)\s+\S+\s+|-[a-z]+(?:\s+(?:[-+]?[\d.]+|on|off))+\s+)*")
_OTHER_MAPS = ("map_", "bump", "disp", "decal", "norm", "refl")


def read_materials(name: str, companions: Companions) -> dict[str, Material]:
    """A library that cannot be read costs only the colours."""
    materials: dict[str, Material] = {}
    if not companions.keep(name, "material library"):
        return materials
    folder, current = PurePosixPath(name.replace("\\", "/")).parent, Material()
    try:
        for line in TextFile(companions.find(name, "material library")).lines:
            keyword, *words = line.partition("#")[0].split() or [""]
            keyword, rest = keyword.lower(), " ".join(words)
            if keyword == "newmtl":
                current = Material(rest)
            elif keyword == "kd" and len(words) == 3:
                current = replace(current, colour=tuple(map(read_number, words)))
            elif keyword.startswith(_OTHER_MAPS):
                picture = companions.keep(str(folder / _MAP_OPTIONS.sub("", rest).strip('"')), "texture")
                current = replace(current, picture=picture) if keyword == "map_kd" else current
            materials[current.name] = current
    except InputError as error:
        companions.do_without(InputError(f"material library {name}: {error.cause}"))
    return materials
