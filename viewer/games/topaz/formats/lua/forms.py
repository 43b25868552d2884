"""The forms in which a zone's script places things."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from viewer.files.lua.script import Script
from viewer.files.lua.values import Call, Number, Table, Value, numbers_in
from viewer.games.topaz.formats.spawn_file import SpawnKind

Cells = Sequence[Number | None]


class Form(StrEnum):
    """As `list` names them."""

    PATH = "path"
    SPAWN = "spawn"
    POINT = "point"
    SET_POS = "setPos"
    SET_SPAWN = "setSpawn"
    PATH_TO = "pathTo"
    BOX = "box"
    CYLINDER = "cylinder"
    SPHERE = "sphere"


KIND_OF_FORM = {
    Form.PATH: SpawnKind.NODE,
    Form.SPAWN: SpawnKind.LISTED_SPAWN,
    Form.POINT: SpawnKind.POINT,
    **dict.fromkeys((Form.SET_POS, Form.SET_SPAWN, Form.PATH_TO), SpawnKind.TARGET),
    **dict.fromkeys((Form.BOX, Form.CYLINDER, Form.SPHERE), SpawnKind.AREA),
}
AXES = ("x", "y", "z")

_PATH_NAME = re.compile("path|patrol|route")
_TRIPLE_NAME = re.compile("path|pos(?!s)|loc(?!k)|points|coord")
_ZONE_CONSTANT = re.compile(r"(?:xi|tpz|dsp)\.zone\.(\w+)")
_TARGETS = {form.value: form for form in (Form.SET_POS, Form.SET_SPAWN, Form.PATH_TO)}
# How many numbers follow the id.
_AREAS = {
    "registerCuboidTriggerArea": 6,
    "registerCylindricalTriggerArea": 3,
    "registerSphericalTriggerArea": 4,
    "registerTriggerArea": 6,
    "registerRegion": 6,
}
_NODE_KEYS = frozenset((*AXES, "rotation", "wait"))
_MOST_IN_A_TRIPLE = 2000
_FEWEST_IN_A_FLAT_PATH = 6


@dataclass(slots=True, eq=False)
class PointList:
    """A table of points. A path is `closed` if it is walked as a patrol."""

    table: Table
    name: str
    closed: bool
    points: list["ScriptPoint"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class ScriptPoint:
    """One placement, written as `value`. Its `cells` are the numbers of x, y and z, or None where it has none.

    `number` counts from 1 in its list, or is an area's id. `zone` is a number, a constant's name, "" for the script's
    own, or None if it is computed. A box reaches to `far`.
    """

    form: Form
    value: Value
    cells: Cells
    position: Sequence[float]
    rotation: Number | None = None
    number: int | None = None
    within: PointList | None = None
    zone: int | str | None = ""
    wait: Number | None = None
    radius: Number | None = None
    far: Sequence[Number] = ()

    @property
    def faces(self) -> bool:
        """Without a rotation an entity keeps its own, but `setSpawn` takes 0."""
        return self.rotation is not None or self.form is Form.SET_SPAWN


class Placings:
    """The `points` of a script in written order, what was left out as `computed`, and its `broken` flat paths."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.points: list[ScriptPoint] = []
        self.computed: list[Value] = []
        self.broken: list[Table] = []
        given = (script.source(value) for name, value in script.assignments if name.endswith("spawnPoints"))
        self._spawn_lists = {variable.partition("[")[0] for variable in given}
        self._patrols: set[str] = set()
        for call in script.calls:
            self._read_call(call)
        for table in script.tables:
            # A node is no list itself.
            if table.values and "x" not in table.fields:
                self._read_table(table)
        self.points.sort(key=lambda point: point.value.start)

    def _read_call(self, call: Call) -> None:
        name, arguments, source = call.name, call.arguments, self._script.source
        if name == "updateNMSpawnPoint":
            self._spawn_lists.update(map(source, arguments[1:]))
        elif name == "pathThrough" and len(arguments) > 1 and "PATROL" in source(arguments[1]):
            self._patrols.add(source(arguments[0]))
        elif name == "patrol" and len(arguments) > 1:
            self._patrols.add(source(arguments[1]))
        elif call.is_method and name in _TARGETS and arguments:
            self._read_target(call, _TARGETS[name])
        elif call.is_method and name in _AREAS:
            numbers = numbers_in(arguments[1:])
            if numbers is None or len(numbers) != _AREAS[name]:
                self.computed.append(call)
            else:
                self.points.append(_area(call, numbers))

    def _read_target(self, call: Call, form: Form) -> None:
        arguments = call.arguments
        if not (cells := numbers_in(arguments[:3])) or len(cells) < 3:
            # The start of a path is drawn with the path.
            if not (isinstance(arguments[0], Call) and arguments[0].receiver.endswith(".path")):
                self.computed.append(call)
            return
        point = ScriptPoint(form, call, cells, [cell.value for cell in cells])
        if len(arguments) > 3 and form is not Form.PATH_TO:
            point.rotation = _fixed(arguments[3])
        if len(arguments) > 4 and form is Form.SET_POS:
            number, constant = _fixed(arguments[4]), _ZONE_CONSTANT.fullmatch(self._script.source(arguments[4]))
            point.zone = constant[1] if constant else _whole(number)
        self.points.append(point)

    def _read_table(self, table: Table) -> None:
        if not table.names and not table.argument_of:
            return
        names, variable = " ".join(table.names).lower(), table.names[0] if table.names else ""
        form = Form.POINT
        if _PATH_NAME.search(names) or table.argument_of == "pathThrough":
            form = Form.PATH
        elif "spawn" in names or variable in self._spawn_lists or table.argument_of == "updateNMSpawnPoint":
            form = Form.SPAWN
        name = ".".join(table.names)
        listed = PointList(table, name, name in self._patrols)
        if form is Form.PATH and len(table.items) >= _FEWEST_IN_A_FLAT_PATH and (flat := numbers_in(table.values)):
            points = self._flat(table, flat)
        else:
            points = self._nodes(table, form, takes_triples=bool(_TRIPLE_NAME.search(names)))
        for point in points:
            point.within = listed
            listed.points.append(point)
        self.points += listed.points

    def _flat(self, table: Table, numbers: list[Number]) -> Iterator[ScriptPoint]:
        self.broken += [table] * bool(len(numbers) % 3)
        for number, (x, y, z) in enumerate(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=False), 1):
            yield ScriptPoint(Form.PATH, Value(x.start, z.stop), (x, y, z), (x.value, y.value, z.value), None, number)

    def _nodes(self, table: Table, form: Form, *, takes_triples: bool) -> Iterator[ScriptPoint]:
        """A path's node repeats the coordinates that it omits. Those of the first would be the entity's own."""
        before: list[float | None] = [None] * 3
        for number, node in enumerate(table.values, 1):
            if not isinstance(node, Table):
                continue
            if not (fields := node.fields):
                cells = numbers_in(node.values) if takes_triples and len(node.values) == 3 else None
                if cells and all(abs(cell.value) <= _MOST_IN_A_TRIPLE for cell in cells):
                    yield ScriptPoint(form, node, cells, [cell.value for cell in cells], None, number)
            elif not _NODE_KEYS.isdisjoint(fields) if form is Form.PATH else "x" in fields and "z" in fields:
                written = [fields.get(axis) for axis in AXES]
                before = before if form is Form.PATH else [0.0] * 3
                before = [
                    old if new is None else new.value if isinstance(new, Number) else None
                    for new, old in zip(written, before, strict=True)
                ]
                if len(position := [value for value in before if value is not None]) == 3:
                    own = [cell if isinstance(cell, Number) else None for cell in written]
                    rotation, wait = _fixed(fields.get("rotation") or fields.get("rot")), _fixed(fields.get("wait"))
                    yield ScriptPoint(form, node, own, position, rotation, number, wait=wait)
                elif any(written):
                    self.computed.append(node)


def _area(call: Call, numbers: list[Number]) -> ScriptPoint:
    form, radius, far = Form.CYLINDER, numbers[-1], list[Number]()
    cells: Cells = numbers[:3]
    if len(numbers) == 3:
        cells = numbers[0], None, numbers[1]
    elif len(numbers) == 4:
        form = Form.SPHERE
    elif call.name == "registerCuboidTriggerArea" or any(number.value for number in numbers[3:]):
        form, far = Form.BOX, numbers[3:]
    else:
        # The older calls give a cylinder as x, radius, z and three zeros.
        cells, radius = (numbers[0], None, numbers[2]), numbers[1]
    position, number = [cell.value if cell else 0.0 for cell in cells], _whole(_fixed(call.arguments[0]))
    return ScriptPoint(form, call, cells, position, None, number, radius=None if far else radius, far=far)


def _fixed(value: Value | None) -> Number | None:
    return value if isinstance(value, Number) else None


def _whole(number: Number | None) -> int | None:
    return int(number.value) if number and number.value.is_integer() and 0 <= number.value < 2**32 else None
