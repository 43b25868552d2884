"""How a scene's rows are grouped and searched in the outline."""

from itertools import pairwise

import numpy as np

from viewer.games.swg.assembly import CLIENT, Copy
from viewer.games.swg.frames import tile_name
from viewer.games.swg.scene import Scene
from viewer.games.swg.templates import short_name
from viewer.geometry.arrays import Bools, Ints
from viewer.geometry.numbers import joined


def groups(scene: Scene) -> tuple[list[str], Ints]:
    """The groups' names, and each row's group: its tile, or its area, or its file."""
    copies = scene.assembly.copies
    instanced = {copy.sheet for copy, later in pairwise(copies) if copy.sheet is later.sheet}

    def name_of(copy: Copy) -> str:
        if copy.area is None or copy.layer == CLIENT:
            return copy.sheet.path.name
        if scene.is_planet and copy.area.tile:
            return f"tile {tile_name(copy.area.tile)}"
        return copy.area.name + (f" at {joined(copy.area.corner[::2])}" if copy.sheet in instanced else "")

    keys = [name_of(copy) for copy in copies]
    names = {name: index for index, name in enumerate(sorted(set(keys)))}
    group = scene.assembly.per_row([names[key] for key in keys])
    towns = {int(group[row]): town for row, town in scene.assembly.towns.items()}
    return [f"{name} · {towns[index]}" if index in towns else name for name, index in names.items()], group


def order(scene: Scene) -> Ints:
    """Each row's rank in its group: buildings first and scenery last, then by name."""
    template = scene.assembly.rows.template
    by_name = np.argsort(np.argsort(np.array([short_name(value) for value in template.values], object)))
    return np.asarray(by_name[template.codes] - scene.assembly.kind * len(by_name))


def search(scene: Scene, text: str) -> Bools:
    """Rows that have every word: in their template, scripts, objvars or room, or as their id."""
    rows = scene.assembly.rows
    found = np.ones(len(rows), bool)
    for word in text.lower().split():
        has_word = np.zeros(len(rows), bool)
        for column in (rows.template, rows.scripts, rows.objvars, rows.room):
            has_word |= np.array([word in value.lower() for value in column.values], bool)[column.codes]
        if word.removeprefix("-").isdecimal() and len(word) < 12:
            has_word |= rows.objid == int(word)
        found &= has_word
    return found
