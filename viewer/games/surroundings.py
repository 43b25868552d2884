"""What is at and around a spot, in words: its ground, and the rows near it."""

import numpy as np

from viewer.games.inspection import Facts
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats, Ints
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
    """Every floor over the probe's spot, the water, and the rows that are near: highest first."""
    if (footing := snapshot.footing) is None:
        return None
    table = snapshot.rows_here
    unit, up = snapshot.tree[table.placements.frame].unit, footing.surface.up
    things = [(float(y), footing.floor_name(storey)) for storey, y in enumerate(footing.column.y)]
    things += [] if footing.water_y is None else [(footing.water_y, "water")]
    for row in _rows_near(table, footing.point, snapshot.inspected.current).tolist():
        position = table.placements.position[row]
        distance = measured(float(np.hypot(*(position - footing.point)[::2])), unit, 1)
        things.append((float(position[1]), f"{table.label[row]}, {distance} away"))
    rows = tuple((f"y {fixed(y, 2)}", name) for y, name in sorted(things, key=lambda thing: -up * thing[0]))
    is_alone = snapshot.inspected.current is None
    return Facts("At this spot", rows, leading=is_alone, topic="At this spot" + " of a row" * (not is_alone))


def _rows_near(table: RowTable, point: Floats, but: int | None) -> Ints:
    xs, _, zs = table.placements.position.T
    rows = near(xs, zs, point[0], point[2], _NEAR)
    return np.asarray(rows[table.shown[rows] & (rows != but)][:_MOST_ROWS])
