"""What is at and around a spot, in words: its ground, and the rows near it."""

import numpy as np

from viewer.games.inspection import Facts
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.ground import Footing
from viewer.geometry.numbers import fixed, measured
from viewer.geometry.picking import near
from viewer.rows.table import RowTable

_NEAR = 5.0
_MOST_ROWS = 8


def ground_readout(snapshot: AnySnapshot, point: Floats) -> str:
    """The ground under the cursor, for a point that is on it."""
    footing = snapshot.ground.footing(point) if snapshot.ground else None
    if footing is None or footing.storey is None:
        return ""
    water = "" if footing.water_y is None else f", under water at y {fixed(footing.water_y, 2)}"
    return f"y {fixed(footing.column.y[footing.storey], 2)} on {footing.floor_name(footing.storey)}{water}"


def at_this_spot(snapshot: AnySnapshot) -> Facts | None:
    """What the game has to say of the probe's spot, and then the things that are there."""
    inspection, footing = snapshot.inspection, snapshot.footing
    if footing is None:
        things = [(_distance(snapshot, row), snapshot.document.described(row)) for row in inspection.nearby]
    else:
        things = _by_height(snapshot, footing)
    if not (rows := (*inspection.spot_facts, *things)):
        return None
    is_alone = snapshot.inspected.current is None
    return Facts("At this spot", rows, leading=is_alone, topic="At this spot" + " of a row" * (not is_alone))


def _by_height(snapshot: AnySnapshot, footing: Footing) -> list[tuple[str, str]]:
    """Every floor over the probe's spot, the water, and the rows that are near: highest first."""
    document = snapshot.document
    things = [(float(y), footing.floor_name(storey)) for storey, y in enumerate(footing.column.y)]
    things += [] if footing.water_y is None else [(footing.water_y, "water")]
    close = _rows_near(snapshot.rows_here, footing.point, snapshot.inspected.current).tolist()
    for row in dict.fromkeys((*close, *snapshot.inspection.nearby)):
        y = float(document.placements.position[row, 1])
        things.append((y, f"{document.described(row)}, {_distance(snapshot, row)} away"))
    things.sort(key=lambda thing: -footing.surface.up * thing[0])
    return [(f"y {fixed(y, 2)}", name) for y, name in things]


def _distance(snapshot: AnySnapshot, row: int) -> str:
    """From the probe, along the ground."""
    placements = snapshot.document.placements
    offset = placements.position[row] - snapshot.probe_in(placements.frame)
    return measured(float(np.hypot(*offset[::2])), snapshot.tree[placements.frame].unit, 1)


def _rows_near(table: RowTable, point: Floats, but: int | None) -> Ints:
    xs, _, zs = table.placements.position.T
    rows = near(xs, zs, point[0], point[2], _NEAR)
    return np.asarray(rows[table.shown[rows] & (rows != but)][:_MOST_ROWS])
