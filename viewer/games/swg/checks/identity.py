"""Rows that share an id."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import numpy as np

from viewer.files.edits import Edit
from viewer.games.swg.checks.repeats import advice, is_repeat
from viewer.games.swg.checks.reporting import ERROR, WARNING, Check, flagged, problem
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.editing.parcels import unused_ids
from viewer.geometry.grouping import repeats
from viewer.rows.problems import Problem


def repeated_ids(scene: Scene) -> Iterator[Problem]:
    assembly, objid = scene.assembly, scene.assembly.rows.objid
    rows = np.flatnonzero(assembly.loaded & (objid != 0))
    # A negative id is private to its file; a positive one is used as it is.
    owner = np.where(objid[rows] < 0, scene.placements.file[rows] + 1, 0)
    spare_id = cache(lambda copy: next(unused_ids(assembly.copies[copy].sheet)))
    containers = cache(lambda copy: set(assembly.copies[copy].sheet.rows.container.tolist()))
    groups = map(np.ndarray.tolist, repeats(rows, objid[rows] + (owner << 33)))
    first_with_id = {row: first for first, *others in groups for row in others}
    for row, first in first_with_id.items():
        message = f"id {objid[row]} is also that of {scene.name_of(first)} at {scene.place_of(first)}"
        copy, file = int(assembly.copy_index[row]), scene.placements.source(row)[0].name
        if is_repeat(scene, row, first):
            message += f", and this row only repeats that one, so the server skips one. {advice(scene, row, first)}"
            fix = partial(_delete_repeat, scene, row, first_with_id)
            yield problem(scene, row, ERROR, "duplicate-id", message, fix, cause=f"repeated rows in {file}")
        else:
            message += ". The server silently skips whichever it loads second. Give one of them an unused negative id."
            renumber = partial(commands.set_column, scene, row, "objid", spare_id(copy), "Give it a new id")
            # Of two containers with one id, it is not plain which the contents were meant for.
            new_id = None if objid[row] in containers(copy) else renumber
            yield problem(scene, row, ERROR, "duplicate-id", message, new_id, cause="two things with one id")
    has_ids = assembly.of_copies([copy.sheet.has_ids for copy in assembly.copies])
    for row in flagged(scene, has_ids & (objid == 0)):
        message = (
            "its objid is 0, which stands for the world, so nothing can refer to it. Give it an unused negative id."
        )
        yield problem(scene, row, WARNING, "id-zero", message)


def _delete_repeat(scene: Scene, row: int, first_with_id: Mapping[int, int]) -> Edit | None:
    """The edit that deletes a repeat and the repeated contents below it, unless it holds something of its own."""
    rows, copy_index = scene.assembly.rows, scene.assembly.copy_index
    block, ids = [row], {rows.objid[row]}
    while (below := block[-1] + 1) in first_with_id and rows.container[below] in ids:
        if copy_index[below] != copy_index[row] or not is_repeat(scene, below, first_with_id[below]):
            break
        block.append(below)
        ids.add(rows.objid[below])
    contents = scene.placements.with_contents(row)
    if not np.isin(contents[copy_index[contents] == copy_index[row]], block).all():
        return None
    return commands.delete_repeats(scene, block)


def shared_ids(scene: Scene, ids_elsewhere: Mapping[int, str] | None = None) -> Iterator[Problem]:
    """Ids that other scenes use too: by default, those that this one has been checked against."""
    elsewhere, objid = ids_elsewhere or scene.ids_elsewhere, scene.assembly.rows.objid
    for row in flagged(scene, scene.assembly.loaded & np.isin(objid, list(elsewhere))) if elsewhere else ():
        message = (
            f"id {objid[row]} is also used in another scene, at {elsewhere[int(objid[row])]}. What the server does "
            "then is unverified; within a scene it skips one. Give one of them an unused negative id."
        )
        yield problem(scene, row, WARNING, "id-in-two-scenes", message)


CHECKS: tuple[Check, ...] = (repeated_ids, shared_ids)
