"""Rows that share an id, or a place."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import numpy as np

from viewer.files.problems import Problem
from viewer.games.swg import editing
from viewer.games.swg.assembly import CLIENT, UNLISTED
from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.rows import Form
from viewer.games.swg.scene import Scene
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Bools
from viewer.geometry.grouping import repeats

_MIXERS = (0x1F3D5B79A1C3E5F7, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)


def repeated_ids(scene: Scene) -> Iterator[Problem]:
    assembly, objid = scene.assembly, scene.assembly.rows.objid
    rows = np.flatnonzero(_loaded(scene) & (objid != 0))
    # A negative id is private to its file; a positive one is used as it is.
    owner = np.where(objid[rows] < 0, scene.placements.file[rows] + 1, 0)
    spare_id = cache(lambda copy: next(editing.unused_ids(assembly.copies[copy])))
    containers = cache(lambda copy: set(assembly.copies[copy].sheet.rows.container.tolist()))
    for first, *others in map(np.ndarray.tolist, repeats(rows, objid[rows] + (owner << 33))):
        for row in others:
            message = (
                f"id {objid[row]} is also that of {scene.name_of(first)} at {scene.place_of(first)}. The server "
                "silently skips whichever it loads second. Give one of them an unused negative id."
            )
            copy = int(assembly.copy_index[row])
            fix = partial(editing.set_cells, scene, row, "Give it a new id", {"objid": spare_id(copy)})
            # Of two containers with one id, it is not plain which the contents were meant for.
            yield problem(scene, row, ERROR, "duplicate-id", message, None if objid[row] in containers(copy) else fix)
    has_ids = assembly.of_copies([copy.sheet.has_ids for copy in assembly.copies])
    for row in flagged(scene, has_ids & (objid == 0)):
        message = (
            "its objid is 0, which stands for the world, so nothing can refer to it. Give it an unused negative id."
        )
        yield problem(scene, row, WARNING, "id-zero", message)


def positive_ids(scene: Scene) -> dict[int, str]:
    """The file and line of each. Positive ids are the same in every scene of a galaxy."""
    objid = scene.assembly.rows.objid
    return {int(objid[row]): scene.place_of(row) for row in np.flatnonzero(_loaded(scene) & (objid > 0)).tolist()}


def shared_ids(scene: Scene, ids_elsewhere: Mapping[int, str] | None = None) -> Iterator[Problem]:
    """By default, against the scenes that this one has been checked against."""
    elsewhere, objid = ids_elsewhere or scene.ids_elsewhere, scene.assembly.rows.objid
    for row in flagged(scene, _loaded(scene) & np.isin(objid, list(elsewhere))) if elsewhere else ():
        message = (
            f"id {objid[row]} is also used in another scene, at {elsewhere[int(objid[row])]}. What the server does "
            "then is unverified; within a scene it skips one. Give one of them an unused negative id."
        )
        yield problem(scene, row, WARNING, "id-in-two-scenes", message)


def stacks(scene: Scene) -> Iterator[Problem]:
    assembly, placements = scene.assembly, scene.placements
    solid = ~assembly.is_cell & ~assembly.in_inventory & (assembly.kind != Kind.PLACEHOLDER)
    rows = np.flatnonzero(_loaded(scene) & solid & placements.placed)
    centimetres = np.round(placements.position.T[:, rows].clip(-1e9, 1e9) * 100).astype(np.int64)
    templates = placements.name.codes[rows]
    # Sorting one mixed number is far quicker than sorting rows; a chance match is weeded out below.
    keys = templates + sum(axis * mixer for axis, mixer in zip(centimetres, _MIXERS, strict=True))
    for first, *others in map(np.ndarray.tolist, repeats(np.arange(len(rows)), keys)):
        if same := [index for index in others if (centimetres[:, index] == centimetres[:, first]).all()]:
            more = f", as do {len(same) - 1} more" if len(same) > 1 else ""
            message = (
                f"it stands exactly on another {scene.name_of(int(rows[first]))}, at {scene.place_of(int(rows[first]))}"
                f"{more}. The game creates them all, which is often meant for spawners. If not, delete one."
            )
            yield problem(scene, int(rows[same[0]]), NOTE, "stacked", message)


def _loaded(scene: Scene) -> Bools:
    assembly = scene.assembly
    server = assembly.of_form(Form.BUILDOUT) & ~assembly.in_layers([UNLISTED, CLIENT])
    return np.asarray(server & assembly.first_copy & ~assembly.rows.dropped)


CHECKS: tuple[Check, ...] = (repeated_ids, shared_ids, stacks)
