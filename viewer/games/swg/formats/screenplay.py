"""The placements in a Core3 screenplay: its spawn calls, its cities' tables, and rows that look like either.

Core3 names the height z and north y, but takes them in the order x, z, y: east, height, north, as the engine does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum

from viewer.files.lua.reader import read_script
from viewer.files.lua.script import Script
from viewer.files.lua.values import Boolean, Call, Nil, Number, String, Table, Value, is_computed, numbers_in
from viewer.files.text import TextFile


class Role(Enum):
    MOBILE = "mobile"
    OBJECT = "object"
    NODE = "route point"
    AREA = "active area"


@dataclass(frozen=True)
class Layout:
    """What each value of a call or a row is, in order. Those after the cell may be left off."""

    role: Role
    slots: Sequence[str]

    @classmethod
    def of(cls, role: Role, slots: str) -> "Layout":
        return cls(role, slots.replace("place", "east height north").split())


_QUATERNION = ("qw", "qx", "qy", "qz")
_MOBILE = "template respawn place degrees cell"
#: By a function's name, whether it is a method, and how many arguments it has.
_CALLS = {
    ("spawnMobile", False, 8): Layout.of(Role.MOBILE, f"planet {_MOBILE}"),
    ("spawnMobile", False, 9): Layout.of(Role.MOBILE, f"planet {_MOBILE} flag"),
    ("spawnSceneObject", False, 7): Layout.of(Role.OBJECT, "planet template place cell radians"),
    ("spawnSceneObject", False, 10): Layout.of(Role.OBJECT, "planet template place cell qw qx qy qz"),
    ("spawnActiveArea", False, 7): Layout.of(Role.AREA, "planet template place radius cell"),
    ("spawnChildCreature", True, 7): Layout.of(Role.MOBILE, _MOBILE),
    ("spawnChildCreature", True, 8): Layout.of(Role.MOBILE, f"ignored {_MOBILE}"),
    ("spawnChildSceneObject", True, 9): Layout.of(Role.OBJECT, "template place cell qw qx qy qz"),
}
_CITY_TABLES = {
    "gcwMobs": Layout.of(Role.MOBILE, "template place degrees cell mood flag"),
    "patrolMobiles": Layout.of(Role.MOBILE, "route template place degrees cell mood flag"),
    "stationaryMobiles": Layout.of(Role.MOBILE, "respawn place degrees cell mood"),
}
_TWO_FACTIONS = Layout.of(Role.MOBILE, "template rebel_template place degrees cell mood rebel_mood flag")
_FEWEST_FOR_TWO_FACTIONS = 9
_NODE = Layout.of(Role.NODE, "place cell flag")
_ROW = Layout.of(Role.MOBILE, _MOBILE)
_KEYS = {
    "x": "east",
    "z": "height",
    "y": "north",
    "cellID": "cell",
    "cell": "cell",
    "direction": "degrees",
    "angle": "degrees",
    "rot": "degrees",
    "npcTemplate": "template",
    "template": "template",
    "planet": "planet",
    "planetName": "planet",
}
_PLACE = ("east", "height", "north")
_NUMERIC = frozenset({*_PLACE, "degrees", "cell", "respawn"})
_CITY = "CityScreenPlay"


@dataclass(slots=True, eq=False)
class Spawn:
    """One placement: the call or table that is its `source`, and that one's values by what they are."""

    source: Value
    form: str
    role: Role
    values: dict[str, Value]
    place: list[Number]
    #: Of a route's point: the route's name.
    route: str = ""

    @property
    def cell_id(self) -> int:
        """That of the room that its numbers count in, or 0. An active area's cell only limits who triggers it."""
        cell = self.values.get("cell")
        return int(cell.value) if isinstance(cell, Number) and self.role is not Role.AREA else 0

    @property
    def turn(self) -> list[Number]:
        """Its quaternion or its one angle; nothing if that is random, computed or not given."""
        names = _QUATERNION if "qw" in self.values else ("radians",) if "radians" in self.values else ("degrees",)
        numbers = numbers_in([self.values[name] for name in names]) if names[0] in self.values else None
        return numbers if numbers and not any(number.spread for number in numbers) else []

    def text(self, name: str) -> str:
        return value.value if isinstance(value := self.values.get(name), String) else ""


@dataclass(frozen=True)
class Misfit:
    """A city's row whose `slot` holds the wrong type. It `shifts` if the values have slid into the wrong slots."""

    row: Table
    slot: str
    layout: Layout
    shifts: bool


@dataclass(frozen=True, eq=False)
class Screenplay:
    """Its spawns are in written order. `planet` is that of those which name none, if the file makes it plain."""

    script: Script
    spawns: list[Spawn] = field(default_factory=list)
    computed: list[Value] = field(default_factory=list)
    misfits: list[Misfit] = field(default_factory=list)
    planet: str = ""

    @property
    def is_city(self) -> bool:
        return any(each.base == _CITY for each in self.script.classes.values())


def read_screenplay(text: TextFile) -> Screenplay:
    script = read_script(text, random_functions=("getRandomNumber",))
    found = Screenplay(script, planet=_only_planet(script))
    for call in script.calls:
        if (layout := _layout_of(call)) is not None:
            _take(found, call, call.name, layout.role, dict(zip(layout.slots, call.arguments, strict=True)))
    in_cities: set[Table] = set()
    for table in script.tables:
        if table in in_cities:
            continue
        for row, form, layout, route in _city_rows(script, table):
            in_cities.add(row)
            found.misfits.extend(_misfit(row, layout))
            _take(found, row, form, layout.role, _by_slot(layout, row.items), route)
        if _is_row(table.items):
            _take(found, table, "row", _ROW.role, _by_slot(_ROW, table.items))
        elif (keys := table.fields.keys()) >= {"x", "z", "y"} and ("cellID" in keys or "cell" in keys):
            _take(found, table, "keyed", Role.MOBILE, {_KEYS.get(key, key): each for key, each in table.fields.items()})
    found.spawns.sort(key=lambda spawn: spawn.source.start)
    return found


def _layout_of(call: Call) -> Layout | None:
    """`self:spawnMobile(i)` is a script's own method, and so is any other with a receiver."""
    is_own = call.receiver and not call.is_method
    return None if is_own else _CALLS.get((call.name, call.is_method, len(call.arguments)))


def _take(found: Screenplay, source: Value, form: str, role: Role, values: dict[str, Value], route: str = "") -> None:
    given = [values[name] for name in _PLACE if name in values]
    place, cell = numbers_in(given), values.get("cell")
    is_cell_unknown = cell is not None and (is_computed(cell) or (isinstance(cell, Number) and cell.spread))
    if any(map(is_computed, given)) or (is_cell_unknown and role is not Role.AREA):
        found.computed.append(source)
    elif place is not None and len(place) == len(_PLACE):
        found.spawns.append(Spawn(source, form, role, values, place, route))


def _by_slot(layout: Layout, items: list[Value]) -> dict[str, Value]:
    """Values past the layout's last go by their numbers."""
    extra = {f"value {number}": item for number, item in enumerate(items, 1) if number > len(layout.slots)}
    return dict(zip(layout.slots, items, strict=False)) | extra


def _city_rows(script: Script, table: Table) -> Iterator[tuple[Table, str, Layout, str]]:
    """Each row of one of a city's tables, with its form, layout and route."""
    name = table.names[-1].rpartition(".")[2] if table.names else ""
    if name in _CITY_TABLES:
        for row in _tables_in(table.items):
            has_two = name == "gcwMobs" and len(row.items) >= _FEWEST_FOR_TWO_FACTIONS
            yield row, name, _TWO_FACTIONS if has_two else _CITY_TABLES[name], ""
    elif name == "patrolPoints" and (owner := script.classes.get(table.names[0].partition(".")[0])):
        for route, points in table.fields.items() if owner.base == _CITY else ():
            for row in _tables_in(points.items) if isinstance(points, Table) else ():
                yield row, name, _NODE, route


def _tables_in(items: list[Value]) -> list[Table]:
    return [item for item in items if isinstance(item, Table)]


def _is_row(items: list[Value]) -> bool:
    """Whether values open with a creature's name and exactly six numbers."""
    count = len(_ROW.slots)
    if len(items) < count or not isinstance(name := items[0], String) or name.value.endswith(".iff"):
        return False
    return numbers_in(items[1:count]) is not None and not any(isinstance(item, Number) for item in items[count:][:1])


def _misfit(row: Table, layout: Layout) -> Iterator[Misfit]:
    """The first slot that holds the wrong type, if any; one that shows a shift comes first."""
    wrong = []
    for index, slot in enumerate(layout.slots):
        item = row.items[index] if index < len(row.items) else None
        wanted = Number if slot in _NUMERIC else Boolean if slot == "flag" else String
        if item is None or isinstance(item, Nil):
            if wanted is Number:
                wrong.append(Misfit(row, slot, layout, shifts=slot in _PLACE))
        elif not isinstance(item, wanted) and not is_computed(item):
            wrong.append(Misfit(row, slot, layout, slot in _PLACE or (wanted is String and isinstance(item, Number))))
    return iter(sorted(wrong, key=lambda misfit: not misfit.shifts)[:1])


def _only_planet(script: Script) -> str:
    """The one planet that its classes and calls name, or else the one that it asks `isZoneEnabled` about."""
    named = [each.table.fields.get(key) for each in script.classes.values() for key in ("planet", "planetName")]
    named += [call.arguments[0] for call in script.calls if (form := _layout_of(call)) and form.slots[0] == "planet"]
    enabled = [call.arguments[0] for call in script.calls if call.name == "isZoneEnabled" and call.arguments]
    for values in (named, enabled):
        if len(planets := {value.value for value in values if isinstance(value, String) and value.value}) == 1:
            return planets.pop()
    return ""
