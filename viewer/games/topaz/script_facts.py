"""What the inspector says of a script's row."""

from collections.abc import Iterator, Sequence
from math import dist

from viewer.games.topaz.dial.page import degrees_text, point_of
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.lua.forms import AXES, Form, ScriptPoint
from viewer.games.topaz.paths import seconds
from viewer.geometry.numbers import exact


def script_facts(spawns: Spawns, row: int) -> Iterator[tuple[str, str]]:
    point, rotation = spawns.points[row], int(spawns.rotation[row])
    if listed := point.within:
        yield (
            "list",
            f"{listed.name or 'unnamed'}: {point.number} of {listed.points[-1].number}" + ", in a loop" * listed.closed,
        )
    if spawns.detail[row] != spawns.zone[row]:
        yield "from", spawns.zones.title(int(spawns.detail[row]))
    if point.faces:
        yield "faces", f"{point_of(rotation)}, {degrees_text(rotation)} clockwise from east"
    if point.wait:
        yield "waits", seconds(point.wait.value)
    for axis, near, far in zip(AXES, point.position, point.far, strict=False):
        yield axis, f"from {exact(near)} to {exact(far.value)}"
    if point.radius:
        yield "shape", f"{point.form} of radius {exact(point.radius.value)}" + ", at any height" * (None in point.cells)


def script_notice(spawns: Spawns, row: int) -> str:
    point = spawns.points[row]
    if not spawns.placements.is_placed(row):
        return "(0, 0, 0) is no place: the zone's own script chooses one. The numbers below are the probe's."
    if point.far:
        return "The probe is on its lowest corner. The Move tool drags the corners; arrows move the whole box."
    omitted = " and ".join(axis for axis, cell in zip(AXES, point.cells, strict=True) if not cell)
    if omitted and point.form is Form.PATH:
        return f"It takes {omitted.replace('x and y and', 'x, y and')} from the point before it, and moves with that."
    return ""


def is_inside(area: ScriptPoint, position: Sequence[float]) -> bool:
    """Whether a trigger area fires at a position. Edges count, and corners are taken as they are written."""
    if area.radius:
        step = 2 if area.form is Form.CYLINDER else 1
        return dist(area.position[::step], position[::step]) <= area.radius.value
    return all(near <= at <= far.value for near, at, far in zip(area.position, position, area.far, strict=True))
