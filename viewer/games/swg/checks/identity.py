"""Rows that share an id, or a place."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from viewer.files.problems import Problem
from viewer.games.swg.assembly import CLIENT, UNLISTED
from viewer.games.swg.checks.reporting import ERROR, NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.rows import Form
from viewer.games.swg.scene import Scene
from viewer.games.swg.templates import Kind
from viewer.geometry.arrays import Bools, Ints


def repeated_ids(scene: Scene) -> Iterator[Problem]:
    assembly, objid = scene.assembly, scene.assembly.rows.objid
    rows = np.flatnonzero(_loaded(scene) & (objid != 0))
    # A negative id is private to its file; a positive one is used as it is.
    owner = np.where(objid[rows] < 0, scene.placements.file[rows] + 1, 0)
    for first, *others in _groups(rows, objid[rows] + (owner << 33)):
        for row in others:
            message = (
                f"id {objid[row]} is also that of {scene.name_of(first)} at {scene.place_of(first)}. The server "
                "silently skips whichever it loads second. Give one of them an unused negative id."
            )
            yield problem(scene, row, ERROR, "duplicate-id", message)
    has_ids = assembly.of_copies([copy.sheet.has_ids for copy in assembly.copies])
    for row in flagged(scene, has_ids & (objid == 0)):
        message = (
            "its objid is 0, which stands for the world, so nothing can refer to it. Give it an unused negative id."
        )
        yield problem(scene, row, WARNING, "id-zero", message)


def ids_shared_with(scene: Scene, others: Iterable[Scene]) -> Iterator[Problem]:
    """Positive ids are the same in every scene of a galaxy."""
    rows = _with_positive_ids(scene)
    for other in others:
        if other.name == scene.name:
            continue
        theirs = _with_positive_ids(other)
        ids, here, there = np.intersect1d(
            scene.assembly.rows.objid[rows], other.assembly.rows.objid[theirs], return_indices=True
        )
        for objid, row, their_row in zip(ids, rows[here].tolist(), theirs[there].tolist(), strict=True):
            message = (
                f"id {objid} is also used in another scene, at {other.place_of(their_row)}. What the server does "
                "then is unverified; within a scene it skips one. Give one of them an unused negative id."
            )
            yield problem(scene, row, WARNING, "id-in-two-scenes", message)


def stacks(scene: Scene) -> Iterator[Problem]:
    assembly, placements = scene.assembly, scene.placements
    solid = ~assembly.is_cell & ~assembly.in_inventory & (assembly.kind != Kind.PLACEHOLDER)
    rows = np.flatnonzero(_loaded(scene) & solid & placements.placed)
    centimetres = np.round(placements.position[rows].clip(-1e9, 1e9) * 100).astype(np.int64)
    columns = np.column_stack([centimetres, placements.name.codes[rows]])
    # Sorting one mixed number is far quicker than sorting rows; a chance match is weeded out below.
    keys = columns @ np.array([0x1F3D5B79A1C3E5F7, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F])
    for first, *others in _groups(np.arange(len(rows)), keys):
        if same := [index for index in others if (columns[index] == columns[first]).all()]:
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


def _with_positive_ids(scene: Scene) -> Ints:
    return np.flatnonzero(_loaded(scene) & (scene.assembly.rows.objid > 0))


def _groups(rows: Ints, keys: NDArray[np.int64]) -> Iterator[list[int]]:
    """The rows of each key that occurs more than once, in order."""
    order = np.argsort(keys, kind="stable")
    edges = np.flatnonzero(np.concatenate([[True], keys[order][1:] != keys[order][:-1], [True]]))
    for index in np.flatnonzero(np.diff(edges) > 1):
        yield rows[order[edges[index] : edges[index + 1]]].tolist()


CHECKS: tuple[Check, ...] = (repeated_ids, stacks)
