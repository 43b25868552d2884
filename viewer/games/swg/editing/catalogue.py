"""The list that "Add here" offers."""

import numpy as np

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.adding import Addable
from viewer.games.swg.formats.game_tree import GameTree
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.housing import room_at
from viewer.games.swg.settings import SwgSnapshot
from viewer.games.swg.templates import PLACEHOLDER, is_cell, server_template
from viewer.geometry.numbers import counted


def catalogue(snapshot: SwgSnapshot, source: Source) -> list[Addable]:
    """The templates in use, commonest first for indoors or out; then the spawn tables' rows; then the checkout's."""
    scene = snapshot.document
    assembly, names = scene.assembly, scene.placements.name
    built = assembly.of_form(Form.BUILDOUT) & assembly.first_copy
    is_indoors = snapshot.settings.entered or room_at(snapshot.footing) is not None
    alike = built & ((scene.placements.depth > 0) == is_indoors)
    uses, likely = (np.bincount(names.codes[rows], minlength=len(names.values)) for rows in (built, alike))
    entries = {
        names.values[code]: Addable(names.values[code], f"{counted(int(uses[code]), 'row')} in {scene.name}")
        for code in np.lexsort((-uses, -likely)).tolist()
        if uses[code] and _is_offered(names.values[code])
    }
    spawned = np.flatnonzero(assembly.of_form(Form.SPAWNS, Form.SPACE) & scene.placements.placed)
    for row in spawned[np.unique(names.codes[spawned], return_index=True)[1]].tolist():
        if not (built.any() and server_template(names[row])):
            entries[names[row]] = Addable(names[row], f"as in {scene.placements.source(row)[0].name}", row)
    if scene.has_only_screenplays:
        raise InputError("a screenplay's rows can only be moved and turned here; Copy as gives a call to paste into it")
    tree = scene.tree and GameTree.at(scene.tree.folder, source.store)
    for template in filter(_is_offered, tree.templates.all_names() if tree else ()):
        entries.setdefault(template, Addable(template))
    return list(entries.values())


def _is_offered(template: str) -> bool:
    return server_template(template) == template and not is_cell(template) and PLACEHOLDER not in template
