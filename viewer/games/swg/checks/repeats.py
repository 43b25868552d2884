"""Rows that say again what another row says, and so are mended by deleting them."""

import numpy as np

from viewer.games.swg.comparison import SAME_PLACE, SAME_TURN
from viewer.games.swg.document import Scene
from viewer.games.swg.frames import engine_matrix


def is_repeat(scene: Scene, row: int, other: int) -> bool:
    """Whether two rows put one template in one container with one pose. Either may be dropped."""
    assembly, rows, both = scene.assembly, scene.assembly.rows, [row, other]
    if rows.template[row] != rows.template[other] or rows.container[row] != rows.container[other]:
        return False
    if assembly.is_cell[row] and rows.cell_index[row] != rows.cell_index[other]:
        return False
    if not assembly.is_finite(np.array(both)).all():
        return False
    places = rows.position[both] + assembly.corners[assembly.copy_index[both]] * (rows.cell_index[both] == 0)[:, None]
    turns = engine_matrix(rows.quat_wxyz[both])
    return bool(np.ptp(places, axis=0).max() <= SAME_PLACE and np.ptp(turns, axis=0).max() <= SAME_TURN)


def advice(scene: Scene, row: int, kept: int) -> str:
    """What to do with a repeat, naming what only it has."""
    rows = scene.assembly.rows
    own = [
        name
        for name, column in (("scripts", rows.scripts), ("objvars", rows.objvars))
        if column[row] not in ("", "$|", column[kept])
    ]
    if own:
        return f"Delete it, but first copy its {' and '.join(own)} to the other row if they are wanted."
    return "Delete it."
