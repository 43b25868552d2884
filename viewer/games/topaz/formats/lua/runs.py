"""A script's points as rows, with the shapes of its paths and areas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from viewer.files.text import TextFile
from viewer.games.topaz.formats.lua.forms import KIND_OF_FORM, Form, ScriptPoint
from viewer.games.topaz.formats.spawn_file import Notation, SpawnKind, SpawnRun
from viewer.games.topaz.zones import COMPUTED_ZONE, ZoneClues
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import exact, joined
from viewer.rows.table import NO_ID, Shape
from viewer.rows.text_column import TextColumn

_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), 0 * _ANGLES, np.sin(_ANGLES)])
#: For each corner of a box seen from above, whether its x and its z are those of the far corner.
BOX_CORNERS = ((False, False), (True, False), (True, True), (False, True))
# These are named after no entity.
_ZONE_SCRIPTS = ("Zone", "globals", "IDs")


class ScriptNotation(Notation):
    radians = False
    has_rotation = True

    def byte(self, rotations: Floats) -> Floats:
        return np.asarray(np.trunc(rotations) % 256)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScriptRun(SpawnRun):
    """A path's line is the shape of its first node."""

    points: Sequence[ScriptPoint]
    label: TextColumn


def runs_of(points: Sequence[ScriptPoint], file: TextFile, zone_name: str, clues: ZoneClues) -> Iterator[ScriptRun]:
    """The rows keep the order in which they are written."""
    owner = zone_name.replace("_", " ") if file.path.stem in _ZONE_SCRIPTS else file.path.stem
    home = clues.provisional(zone_name)
    for kind, same in groupby(points, lambda point: KIND_OF_FORM[point.form]):
        own = list(same)
        numbers = [(*point.position, point.rotation.value if point.rotation else 0) for point in own]
        ids = [NO_ID if point.within or point.number is None else point.number for point in own]
        zones = [home if point.zone == "" else _zone(point.zone, clues) for point in own]
        offsets, zone, identifier = np.array([[point.value.start for point in own], zones, ids], np.int64)
        yield ScriptRun(
            kind,
            ScriptNotation(),
            identifier,
            # A name says nothing of its file, so that a copy of a script compares equal.
            TextColumn.of([(point.within and point.within.name) or point.form.value for point in own]),
            zone,
            np.full(len(own), home),
            np.array(numbers, float),
            file.lines_of(offsets),
            offsets,
            offsets,
            _fields(kind, own),
            {row: shape for row, point in enumerate(own) if (shape := _shape(point))},
            points=own,
            label=TextColumn.of([_label(point, owner, file.path.stem) for point in own]),
        )


def values_of(point: ScriptPoint) -> dict[str, str]:
    """What a point has besides its pose. None of it changes when the point moves."""
    values = {name: exact(number.value) for name, number in (("wait", point.wait), ("radius", point.radius)) if number}
    if point.far:
        values["size"] = joined([far.value - near for far, near in zip(point.far, point.position, strict=True)])
    return values


def record_of(point: ScriptPoint) -> dict[str, object]:
    """What `list` adds for a row of a script."""
    numbers = {name: number.value for name, number in (("wait", point.wait), ("radius", point.radius)) if number}
    index = {"index": point.number} if point.within else {}
    corner = {"far_corner": [number.value for number in point.far]} if point.far else {}
    return {"kind": point.form.value, **index, **numbers, **corner}


def _zone(zone: int | str | None, clues: ZoneClues) -> int:
    return zone if isinstance(zone, int) else clues.provisional(zone or COMPUTED_ZONE)


def _label(point: ScriptPoint, owner: str, stem: str) -> str:
    if listed := point.within:
        owner = listed.name or owner if stem in _ZONE_SCRIPTS else owner
        return f"{owner}, {'spawn' if point.form is Form.SPAWN else 'point'} {point.number}"
    if point.far or point.radius:
        return "area" if point.number is None else f"area {point.number}"
    return f"{point.form} in {stem}.lua" if point.zone == "" else f"{point.form} from {owner}"


def _fields(kind: SpawnKind, points: Sequence[ScriptPoint]) -> dict[str, TextColumn]:
    if kind is SpawnKind.TARGET:
        return {"zone": TextColumn.of([str(point.zone or "") for point in points])}
    values = [values_of(point) if point.wait or kind is SpawnKind.AREA else {} for point in points]
    names = dict.fromkeys(name for each in values for name in each)
    return {name: TextColumn.of([each.get(name, "") for each in values]) for name in names}


def _shape(point: ScriptPoint) -> Shape | None:
    """As it is seen from above."""
    if listed := point.within:
        if listed.points[0] is not point or point.form is not Form.PATH or len(listed.points) < 2:
            return None
        line = np.array([each.position for each in listed.points], float)
        return Shape(listed.name, (line,), listed.closed, is_derived=True)
    if point.radius:
        outline = point.position + point.radius.value * _CIRCLE
    elif point.far:
        (x, y, z), (far_x, _, far_z) = point.position, (number.value for number in point.far)
        outline = np.array(
            [(far_x if is_east else x, y, far_z if is_north else z) for is_east, is_north in BOX_CORNERS]
        )
    else:
        return None
    return Shape(point.form, (outline,), closed=True, is_derived=True)
