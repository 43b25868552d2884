"""A Lua file, read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NUMBER
from viewer.files.lua.values import Call, Table, Value
from viewer.files.text import TextFile


@dataclass(frozen=True)
class Class:
    """`name = base:new { ... }`."""

    name: str
    base: str
    table: Table


@dataclass(frozen=True, eq=False)
class Script:
    """All that a file has written in it, at any depth and in written order, whether or not it would run.

    A file with a syntax `error` holds nothing, since Lua would load none of it.
    """

    file: TextFile
    calls: list[Call] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    #: Each variable as it is spelt, such as "object.id", with a value that it is given.
    assignments: list[tuple[str, Value]] = field(default_factory=list)
    classes: dict[str, Class] = field(default_factory=dict)
    error: InputError | None = None

    def source(self, value: Value) -> str:
        return self.file.text[value.start : value.stop]

    def line_of(self, value: Value) -> int:
        """For many values, `file.lines_of` is quicker."""
        return int(self.file.lines_of(value.start))

    def check_size(self, value: Value, numbers: Iterable[float]) -> None:
        """Refuse the file if any of the numbers of a placement that is written here is past the limit."""
        if max(map(abs, numbers)) >= MAX_NUMBER:
            raise InputError("this coordinate is too large to be a position", self.file.path, self.line_of(value))

    def assigned(self, variable: str) -> Value | None:
        """The last value that a variable is given."""
        return next((value for name, value in reversed(self.assignments) if name == variable), None)
