"""What the expressions of a script come to. Each value knows its characters, from `start` up to `stop`."""

from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Value:
    """An expression. One of no subclass is computed when the script runs, so what it comes to is not known."""

    start: int
    stop: int


@dataclass(slots=True, eq=False)
class Nil(Value):
    pass


@dataclass(slots=True, eq=False)
class Boolean(Value):
    value: bool


@dataclass(slots=True, eq=False)
class String(Value):
    """Its `value` is what stands between the quotes, escapes and all."""

    value: str


@dataclass(slots=True, eq=False)
class Number(Value):
    """A finite number, with its sign. Of a random one, `value` is the middle of the range and `spread` half of it."""

    value: float
    spread: float = 0.0


@dataclass(slots=True, eq=False)
class Worked(Number):
    """A number that is worked out from constants. It changes by `scale` for each unit that its `literal` does.

    Without a literal it cannot be changed in place. `minus` is where the sign stands that subtracts the literal.
    """

    literal: Number | None = None
    scale: float = 1.0
    minus: int | None = None


@dataclass(slots=True, eq=False)
class Table(Value):
    """A table as it is written: all its `values` in order, of which `items` have no key and `fields` have a name.

    `names` are the variable and the keys that it sits under, outermost first, such as ("entity.paths", "north").
    """

    names: tuple[str, ...]
    #: The name of the function that it is handed to, if any.
    argument_of: str = ""
    values: list[Value] = field(default_factory=list)
    items: list[Value] = field(default_factory=list)
    fields: dict[str, Value] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Call(Value):
    """A call of `name`, `receiver.name` or, if it `is_method`, `receiver:name`. Its result is computed."""

    receiver: str
    name: str
    is_method: bool
    arguments: list[Value]


def is_computed(value: Value) -> bool:
    return type(value) in (Value, Call)


def numbers_in(values: list[Value]) -> list[Number] | None:
    """The values, if every one is a number."""
    numbers = [value for value in values if isinstance(value, Number)]
    return numbers if len(numbers) == len(values) else None
