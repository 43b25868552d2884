"""A world pose as the numbers of a row: in its container's frame, and in its table's columns."""

from collections.abc import Mapping, Sequence

import numpy as np

from viewer.files.errors import InputError
from viewer.games.swg.formats import columns
from viewer.games.swg.formats.values import read_float
from viewer.games.swg.frames import engine_matrix, upright, yaw_of
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import trimmed
from viewer.geometry.rotation import as_quaternion
from viewer.rows.placements import NO_PARENT, Placements

# A float32 holds about this much at a tile's far edge.
POSITION_DECIMALS = 4
# Fewer would round a small turn's w up to 1, which the engine reads as no turn.
QUATERNION_DECIMALS = 7
YAW_DECIMALS = 4

#: New text for some of a line's columns, by their names.
Changes = Mapping[str, str]
#: A position and a rotation.
RowPose = tuple[Floats, Floats]


def pose_in(placements: Placements, holder: int, corner: Floats, pose_world: RowPose) -> RowPose:
    """The pose within a row, or with `NO_PARENT` from a corner."""
    position, rotation = pose_world
    if holder != NO_PARENT:
        position = position - placements.position[holder]
    if not np.isfinite(position).all():
        raise InputError("the game gives this row or its container no place, so there is no pose to keep")
    if holder == NO_PARENT:
        return position - corner, rotation
    if abs(np.linalg.det(turn := placements.rotation[holder])) < 1e-6:
        raise InputError("its container's quaternion flattens space; mend that first")
    back = np.linalg.inv(turn)
    return back @ position - corner, back @ rotation


def new_turn(rotation: Floats, written_wxyz: Floats) -> Floats | None:
    """The true rotation to write, or None if the quaternion that is written has it already."""
    if np.abs(rotation - (written := engine_matrix(written_wxyz))).max() < 1e-9:
        return None
    wanted = upright(rotation)
    return wanted if np.abs(wanted - upright(written)).max() > 1e-6 else None


def pose_changes(cells: Mapping[str, str], written_position: Floats, written_wxyz: Floats, pose: RowPose) -> Changes:
    """The cells of a line that must change for it to have a pose, whichever way its table writes one."""
    names = next(names for names in (columns.POSITION, columns.LOCATION, columns.POINT) if names[0] in cells)
    changes = _differing(names, pose[0], written_position, POSITION_DECIMALS)
    if (turn := new_turn(pose[1], written_wxyz)) is None:
        return changes
    if names is columns.POSITION:
        return changes | _differing(columns.QUATERNION, as_quaternion(turn, "wxyz"), written_wxyz, QUATERNION_DECIMALS)
    if names is columns.POINT:
        axes = columns.UP + columns.FORWARD
        before = np.array([read_float(cells[name])[0] if cells[name] else np.inf for name in axes])
        return changes | _differing(axes, turn[:, 1:].T.ravel(), before, QUATERNION_DECIMALS)
    if columns.YAW not in cells:
        raise InputError("this table has no yaw column, so its rows cannot be turned")
    before = np.array([yaw_of(engine_matrix(written_wxyz))])
    return changes | _differing([columns.YAW], np.array([yaw_of(turn)]), before, YAW_DECIMALS)


def _differing(names: Sequence[str], numbers: Floats, before: Floats, decimals: int) -> dict[str, str]:
    changes = zip(names, numbers.tolist(), before.tolist(), strict=True)
    return {name: trimmed(new, decimals) for name, new, old in changes if abs(new - old) >= 0.5 * 10**-decimals}
