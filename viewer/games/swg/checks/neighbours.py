"""Rows that are odd only beside those around them: on top of another, or far above or below them all."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

import numpy as np

from viewer.games.swg.checks.reporting import NOTE, WARNING, Check, flagged, problem
from viewer.games.swg.checks.terrain import is_judged, land_under, off_the_land
from viewer.games.swg.copies import CLIENT
from viewer.games.swg.document import Scene
from viewer.games.swg.editing import commands
from viewer.games.swg.formats.rows import Form
from viewer.games.swg.frames import HIGHEST
from viewer.games.swg.templates import ObjectKind
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.geometry.picking import near
from viewer.rows.placements import NO_PARENT
from viewer.rows.problems import Problem
from viewer.rows.text_column import TextColumn

_STACKED_WITHIN = 0.01
_MIXERS = np.array([0x1F3D5B79A1C3E5F7, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D])
_SAME_TURN = 0.01
_RUN_GAP = 10
_PLOT = 100
# The most by which a sound row of the shipped tables clears its neighbours is 85 m, at a lava fall.
_ODD_HEIGHT = 200
_FEWEST_NEIGHBOURS = 2


def stacks(scene: Scene) -> Iterator[Problem]:
    assembly, placements, objid = scene.assembly, scene.placements, scene.assembly.rows.objid
    solid = ~assembly.is_cell & ~assembly.in_inventory & (assembly.kind != ObjectKind.PLACEHOLDER)
    # Points and spawners that are told apart by their objvars are different things.
    rows, under = _first_at_same_spot(
        placements.position, _identities(scene), assembly.loaded & solid & placements.placed
    )
    # Of two rows with one id the server creates only one, and that is an error of its own.
    one_id = (objid[rows] == objid[under]) & (objid[rows] != 0)
    one_id &= (objid[rows] > 0) | (placements.file[rows] == placements.file[under])
    rows, under = rows[~one_id], under[~one_id]
    # Pieces that cross at one spot are meant.
    is_alike = np.abs(placements.rotation[rows] - placements.rotation[under]).max(axis=(1, 2), initial=0) <= _SAME_TURN
    is_alike |= assembly.kind[rows] == ObjectKind.SPAWNER
    for run in _runs(scene, dict(zip(rows[is_alike].tolist(), under[is_alike].tolist(), strict=True))):
        row, first = next(iter(run.items()))
        more = ", and rows below it are doubles too" if len(run) > 1 else ""
        message = (
            f"it stands within 1 cm of another {scene.name_of(first)}, at {scene.place_of(first)}{more}. "
            "The game creates them all. Unless that is meant, delete the doubles."
        )
        is_plain = all(_is_plain_copy(scene, double, original) for double, original in run.items())
        cause = "spawners, often meant" if assembly.kind[row] == ObjectKind.SPAWNER else placements.source(row)[0].name
        fix = partial(commands.delete_repeats, scene, list(run)) if is_plain else None
        yield problem(scene, row, NOTE, "stacked", message, fix, cause=cause)


def _identities(scene: Scene) -> Ints:
    spawners, codes = scene.assembly.spawners, scene.placements.name.codes.astype(np.int64)
    names = {**spawners.point_names, **spawners.spawns}
    codes[list(names)] += (np.int64(1) + TextColumn.of(list(names.values())).codes) * len(scene.placements.name.values)
    return codes


def _runs(scene: Scene, doubles: Mapping[int, int]) -> list[dict[int, int]]:
    """Doubles that one slip made: those of one stack, or of one block that was pasted twice."""
    files, runs = scene.placements.file, list[dict[int, int]]()
    run_of: dict[int, dict[int, int]] = {}
    for before, (row, original) in zip([None, *doubles], doubles.items(), strict=False):
        follows = before is not None and row - before <= _RUN_GAP and files[before] == files[row]
        follows = follows and original < next(iter(runs[-1]))
        if (run := run_of.get(original) or (runs[-1] if follows else None)) is None:
            runs.append(run := {})
        run[row], run_of[original] = original, run
    return runs


def _is_plain_copy(scene: Scene, row: int, original: int) -> bool:
    rows = scene.assembly.rows
    is_same = all(column.codes[row] == column.codes[original] for column in (rows.scripts, rows.objvars))
    return is_same and not len(scene.placements.children(row))


def _first_at_same_spot(points: Floats, identities: Ints, among: Bools) -> tuple[Ints, Ints]:
    """The rows that stand where an earlier one of the same identity does, and the first of those for each."""
    first = np.arange(len(points), dtype=np.int32)
    # An axis can part two near points in only one of four staggered grids, so some grid keeps them together.
    for stagger in range(4):
        waiting, keys = _sharing_boxes(points, identities, among, stagger)
        while len(waiting):
            _, starts, box = np.unique(keys, return_index=True, return_inverse=True)
            leaders = waiting[starts][box]
            is_near = np.linalg.norm(points[waiting] - points[leaders], axis=1) <= _STACKED_WITHIN
            first[waiting[is_near]] = np.minimum(first[waiting[is_near]], leaders[is_near])
            is_left = ~is_near & (np.abs(points[waiting]) < 1e9).all(axis=1)
            waiting, keys = waiting[is_left], keys[is_left]
    rows = np.flatnonzero(first != np.arange(len(points)))
    return rows, first[rows].astype(np.int64)


def _sharing_boxes(points: Floats, identities: Ints, among: Bools, stagger: int) -> tuple[Ints, Ints]:
    """The rows that share a box of a grid with another of their identity, and a key for each. It spares memory."""
    keys = identities[among]
    for axis, mixer in enumerate(_MIXERS):
        keys += (
            (np.floor(points[:, axis][among].clip(-1e9, 1e9) / _STACKED_WITHIN).astype(np.int64) + stagger) >> 2
        ) * mixer
    ordered = np.sort(keys)
    if not len(shared := ordered[1:][ordered[1:] == ordered[:-1]]):
        return shared, shared
    is_shared = shared.take(np.searchsorted(shared, keys), mode="clip") == keys
    return np.flatnonzero(among)[is_shared], keys[is_shared]


def odd_heights(scene: Scene) -> Iterator[Problem]:
    assembly, placements = scene.assembly, scene.placements
    outdoors = (placements.parent == NO_PARENT) & ~assembly.of_form(Form.SPACE, Form.SPAWNS, Form.SCREENPLAY)
    outdoors &= ~assembly.in_layers([CLIENT]) & (assembly.kind != ObjectKind.PLACEHOLDER)
    heights = placements.position[:, 1]
    rows = np.flatnonzero(outdoors & (np.abs(heights) <= HIGHEST))
    if not len(rows) or np.ptp(heights[rows]) <= _ODD_HEIGHT:
        return
    east, north = placements.position[rows, ::2].T
    for sign, side in ((1, "above"), (-1, "below")):
        clearance = np.zeros(len(heights))
        clearance[rows] = _clearance(placements.position[rows, ::2], sign * heights[rows])
        # Hundreds of shipped rows give their height as 0, whatever the ground's.
        odd = np.array(flagged(scene, (clearance > _ODD_HEIGHT) & (heights != 0)), np.int64)
        for row, land_y in zip(odd.tolist(), land_under(scene, odd).tolist(), strict=True):
            # Further off, the others may be at the foot of a cliff.
            x, y, z = placements.position[row]
            if len(near(east, north, x, z, _PLOT)) <= _FEWEST_NEIGHBOURS:
                continue
            message = (
                f"at a height of {y:,.0f} m it is {clearance[row]:,.0f} m {side} every other row within "
                f"{_PLOT} m, and the game puts it there. Unless that is meant, "
            )
            if np.isnan(land_y):
                yield problem(scene, row, WARNING, "odd-height", message + "type the ground's height.")
            elif abs(y - land_y) > _ODD_HEIGHT and not is_judged(placements.name[row]):
                message += f"put it on the ground, which is at y {land_y:,.0f}."
                yield off_the_land(scene, row, WARNING, "odd-height", message, land_y)


def _clearance(ground: Floats, heights: Floats) -> Floats:
    """How far each point is above all others in its plot and the eight around; 0 or less if it is not, or alone."""
    stride = 2**26
    keys, plot = np.unique(np.floor(ground.clip(-1e9, 1e9) / _PLOT).astype(np.int64) @ (stride, 1), return_inverse=True)
    tops, others = np.full((2, len(keys)), -np.inf)
    np.maximum.at(tops, plot, heights)
    is_top = heights == tops[plot]
    np.maximum.at(others, plot[~is_top], heights[~is_top])
    others = np.where(np.bincount(plot[is_top]) > 1, tops, others)
    for east, north in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        wanted = keys + east * stride + north
        beside = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        exists = keys[beside] == wanted
        others = np.where(exists, np.maximum(others, tops[beside]), others)
    return np.where(np.isfinite(others[plot]), heights - others[plot], 0)


CHECKS: tuple[Check, ...] = (stacks, odd_heights)
