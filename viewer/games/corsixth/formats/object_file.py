"""An object's Lua file, of which the table `object.orientations` is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from viewer.files.errors import InputError, quoted
from viewer.files.lua.reader import read_script
from viewer.files.lua.script import Script
from viewer.files.lua.values import Boolean, Nil, Number, String, Table, Value, is_computed, numbers_in
from viewer.files.text import TextFile
from viewer.games.corsixth.footprint import FIELDS, TILE, USE, Entry, Footprint, unwritten
from viewer.rows.problems import Problem, Severity
from viewer.rows.script_problems import script_problems

_TABLE = ".orientations"
_MOST_IN_A_LIST = 256
_MOST_ORIENTATIONS = 16


@dataclass(frozen=True, eq=False)
class ObjectType:
    """What a file defines. `thob` is the object's type number. `doubts` are what could not be read."""

    script: Script
    id: str
    thob: int | None
    footprints: Sequence[Footprint]
    doubts: Sequence[Problem]


def read_object(file: TextFile) -> ObjectType:
    return _Reader(read_script(file)).read()


class _Reader:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._computed: list[Value] = []
        self._faults: list[Problem] = []
        self._variable = next((n.removesuffix(_TABLE) for n, _ in script.assignments if n.endswith(_TABLE)), "object")
        name = self._assigned("id")
        self._id = name.value if isinstance(name, String) else script.file.path.stem

    def read(self) -> ObjectType:
        thob, footprints = self._assigned("thob"), list(self._footprints())
        number = int(thob.value) if isinstance(thob, Number) and 0 <= thob.value < 2**31 else None
        doubts = script_problems(self._script, self._computed) + self._faults
        return ObjectType(self._script, self._id, number, footprints, doubts)

    def _assigned(self, key: str) -> Value | None:
        return self._script.assigned(f"{self._variable}.{key}")

    def _footprints(self) -> Iterator[Footprint]:
        whole, prefix = self._assigned("orientations"), f"{self._variable}{_TABLE}"
        facings = dict(whole.fields) if isinstance(whole, Table) else {}
        if whole and not isinstance(whole, Table):
            self._leave_out(whole, "orientations", "a table with a key for each direction")
        for name, value in self._script.assignments:
            if name.startswith(f"{prefix}.") and (facing := name.removeprefix(f"{prefix}.")).isidentifier():
                facings[facing] = value
            elif name.startswith((f"{prefix}.", f"{prefix}[")):
                self._computed.append(value)
        if whole:
            self._limit(whole, len(facings), _MOST_ORIENTATIONS, "orientations")
        is_machine = self._assigned("default_strength") is not None
        for facing, table in facings.items():
            if not isinstance(table, Table):
                self._leave_out(table, facing, "a table with a footprint")
            elif (entries := self._entries(table)) is not None:
                yield Footprint.with_defaults(self._id, facing, table, entries, is_machine=is_machine)

    def _entries(self, orientation: Table) -> list[Entry] | None:
        """None if a tile or the use position is computed, since the shift of all the rest follows from those."""
        entries: list[Entry] = []
        for field in FIELDS:
            value, computed_before = orientation.fields.get(field), len(self._computed)
            if field == USE and (value is None or isinstance(value, Nil)):
                entries.append(unwritten(USE))
            elif field == USE and isinstance(value, String) and value.value == "passable":
                entries += self._first_passable(value, entries)
            elif value is not None and not isinstance(value, Nil):
                entries += filter(None, (self._entry(field, each) for each in self._listed(field, value)))
            if field in (TILE, USE) and len(self._computed) > computed_before:
                return None
        return entries

    def _listed(self, field: str, value: Value) -> list[Value]:
        if not (FIELDS[field].may_be_list and isinstance(value, Table)):
            return [value]
        self._limit(value, len(value.items), _MOST_IN_A_LIST, f"entries in {field}")
        return value.items if field == TILE or any(isinstance(item, Table) for item in value.items) else [value]

    def _first_passable(self, word: String, tiles: Sequence[Entry]) -> list[Entry]:
        if tile := next((tile for tile in tiles if not tile.is_solid), None):
            return [Entry(USE, tile.numbers, default='"passable" means the first standing tile')]
        message = 'use_position is "passable", but no tile is only_passable. Mark one so, or give two numbers.'
        self._fault(word, "no-passable-tile", message)
        return []

    def _entry(self, field: str, value: Value) -> Entry | None:
        farthest = FIELDS[field].farthest
        if isinstance(value, Table) and len(numbers := numbers_in(value.items[:2]) or ()) == 2:
            x, y = (number.value + 0.0 for number in numbers)
            if max(abs(x), abs(y)) <= farthest and not any(map(is_computed, value.fields.values())):
                marks = (name for name, flag in value.fields.items() if _is_true(flag))
                return Entry(field, (x, y), value, tuple(marks))
        self._leave_out(value, field, f"two numbers within {farthest}, as in {{1, -1}}")
        return None

    def _leave_out(self, value: Value, name: str, wanted: str) -> None:
        if any(map(is_computed, value.values if isinstance(value, Table) else [value])):
            self._computed.append(value)
        else:
            found = quoted(" ".join(self._script.source(value).split()))
            self._fault(value, "bad-position", f"{name} has {found}, which is left out here. Write {wanted}.")

    def _fault(self, value: Value, code: str, message: str) -> None:
        script = self._script
        self._faults.append(Problem(Severity.ERROR, code, message, script.file.path, script.line_of(value)))

    def _limit(self, value: Value, count: int, most: int, things: str) -> None:
        if count > most:
            cause = f"{count:,} {things} is over the limit of {most}"
            raise InputError(cause, self._script.file.path, self._script.line_of(value))


def _is_true(value: Value) -> bool:
    return value.value if isinstance(value, Boolean) else not isinstance(value, Nil)
