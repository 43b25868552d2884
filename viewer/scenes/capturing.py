"""From what a tab shows to a saved scene."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from viewer.files.errors import InputError
from viewer.files.records import stored
from viewer.games.marks import Note
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.orbit import Orbit
from viewer.geometry.pose import Pose
from viewer.rows.problems import Problem
from viewer.rows.selection import Selection
from viewer.scenes.saved_scene import Point, SavedNote, SavedProbe, SavedRow, SavedScene, SavedView
from viewer.scenes.settings import settings_of, written_settings

MOST_SELECTED = 1000

_DECIMALS = 9


@dataclass(frozen=True, eq=False)
class Viewpoint:
    """What a view takes in, in `compass` and its units, and the label of the frame that was chosen for its rulers."""

    centre: Floats
    size: Floats
    orbit: Orbit | None = None
    rulers: str = ""


@dataclass(frozen=True, eq=False)
class Sight:
    """All that a scene is about. With no `paths` the snapshot is of the example; with no `viewpoint` it is fitted."""

    snapshot: AnySnapshot
    paths: Sequence[Path]
    ground_folder: Path | None
    viewpoint: Viewpoint | None
    tape: tuple[Floats, Floats] | None
    notes: Sequence[Note]
    problem: Problem | None
    has_side_view: bool


def captured(sight: Sight, file: Path) -> SavedScene:
    """The scene to write as `file`."""
    snapshot, selection, folder = sight.snapshot, sight.snapshot.selection, file.resolve().parent
    world_from_compass = snapshot.fixed_tree.transform(snapshot.coordinates.world)

    def in_world(point: Floats) -> Point:
        return _point(world_from_compass.points(point))

    view, tape = sight.viewpoint, sight.tape
    return SavedScene(
        tab=snapshot.coordinates.key,
        files=tuple(_relative(path, folder) for path in sight.paths),
        ground=_relative(sight.ground_folder, folder) if sight.ground_folder else "",
        hidden_layers=snapshot.hidden_layers,
        side_view=sight.has_side_view,
        tape=None if tape is None else (in_world(tape[0]), in_world(tape[1])),
        problem=sight.problem.code if sight.problem else "",
        view=None if view is None else _view(view, in_world(view.centre)),
        probe=_probe(snapshot.probe, in_world(snapshot.probe.position)),
        settings=written_settings(snapshot.coordinates.key, snapshot.settings),
        pick=None if type(selection) is Selection else stored(selection, type(selection), terse=True),
        selected=tuple(_row(snapshot, row) for row in selection.rows[-MOST_SELECTED:]),
        note=tuple(SavedNote(note.text, in_world(note.point)) for note in sight.notes),
    )


def left_out(snapshot: AnySnapshot, *, has_unsaved_edits: bool, is_compared: bool) -> list[str]:
    """What is on show and will not come back with its scene."""
    settings, kept = snapshot.settings, {each.field for each in settings_of(snapshot.coordinates.key).values()}
    others = [field for field in fields(settings) if field.name not in kept] if settings else []
    parts = {
        "your unsaved edits": has_unsaved_edits,
        "the comparison": is_compared,
        "live or pasted data": any(getattr(settings, field.name) is not field.default for field in others),
        f"more than {MOST_SELECTED:,} of the selected rows": len(snapshot.selection.rows) > MOST_SELECTED,
    }
    return [part for part, is_so in parts.items() if is_so]


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        raise InputError("a scene finds its files by relative paths, so save it on the drive of this", path) from None


def _point(numbers: ArrayLike, decimals: int = _DECIMALS) -> Point:
    x, y, z = (round(number, decimals) + 0.0 for number in np.asarray(numbers, np.float64).tolist())
    return x, y, z


def _view(view: Viewpoint, centre: Point) -> SavedView:
    width, height = (float(f"{side:.12g}") for side in view.size)
    orbit = (view.orbit.bearing_deg, view.orbit.elevation_deg) if view.orbit else None
    return SavedView(centre, (width, height), orbit, view.rulers)


def _probe(probe: Pose, position: Point) -> SavedProbe:
    bearing = probe.bearing_deg
    if bearing is not None and np.allclose(Pose().facing(bearing).rotation, probe.rotation, rtol=0, atol=1e-10):
        return SavedProbe(position, round(bearing, _DECIMALS))
    right, forward, up = (_point(axis, 12) for axis in probe.rotation.T)
    return SavedProbe(position, axes=(right, forward, up))


def _row(snapshot: AnySnapshot, row: int) -> SavedRow:
    placements = snapshot.document.placements
    file, line = placements.source(row)
    position = _point(placements.position[row]) if placements.is_placed(row) else None
    return SavedRow(placements.name[row], file.name, line or None, snapshot.document.rows.id_of(row), position)
