"""Frozen dataclasses as the tables of a TOML file, written and checked by the types of their fields."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from viewer.files.errors import quoted
from viewer.files.limits import MAX_NUMBER

#: The way to a value: names of keys, and places in lists.
Key = tuple[str | int, ...]

# TOML has no word for nothing.
_NONE = "none"
_SCALARS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


@dataclass(frozen=True, eq=False)
class Named:
    """In `Annotated`: the value is one of these, and is stored by its name. With `or_table`, any other is spelt out."""

    values: Mapping[str, object]
    or_table: bool = False


@dataclass(frozen=True)
class Within:
    """In `Annotated`: the lowest and the highest that a stored number may be."""

    low: float
    high: float


class RecordError(ValueError):
    """A value that does not fit its field."""

    def __init__(self, key: Key, cause: str) -> None:
        super().__init__(f"{key_text(key)} {cause}".lstrip())
        self.key = key


def key_text(key: Key) -> str:
    return ".".join(part if part.isidentifier() else quoted(part) for part in key if isinstance(part, str))


def field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in fields(record) if field.init}


def stored(value: Any, hint: Any, *, terse: bool = False) -> Any:
    """A value of that type as numbers, text, lists and tables. If `terse`, fields at their defaults are left out."""
    hint, _, rule = _unwrapped(hint)
    if value is None:
        return _NONE
    if isinstance(rule, Named) and (names := [name for name, each in rule.values.items() if each == value]):
        return names[0]
    if is_dataclass(hint):
        usual = {field.name for field in fields(hint) if terse and getattr(value, field.name) == field.default}
        kinds = {name: kind for name, kind in field_types(hint).items() if name not in usual}
        return {name: stored(getattr(value, name), kind, terse=terse) for name, kind in kinds.items()}
    if get_origin(hint) in (tuple, frozenset):
        pairs = zip(value, _item_types(hint, len(value)), strict=True)
        items = [stored(item, kind, terse=terse) for item, kind in pairs]
        return sorted(items) if isinstance(value, frozenset) else items
    return hint(value) if hint in _SCALARS else value


def restored(data: Any, hint: Any, key: Key, unknown: list[Key]) -> Any:
    """The value of that type which `data` stands for, or else `RecordError`. Keys that mean nothing go on `unknown`."""
    hint, may_be_none, rule = _unwrapped(hint)
    if may_be_none and data == _NONE:
        return None
    if isinstance(rule, Named) and not (rule.or_table and isinstance(data, dict)):
        if not isinstance(data, str) or data not in rule.values:
            raise RecordError(key, f"is one of {', '.join(rule.values)}, not {quoted(str(data))}")
        return rule.values[data]
    if hint in _SCALARS:
        return _scalar(data, hint, key, rule or Within(-MAX_NUMBER, MAX_NUMBER))
    if get_origin(hint) in (tuple, frozenset):
        if not isinstance(data, list):
            raise RecordError(key, "must be a list, in [ and ]")
        if len(kinds := _item_types(hint, len(data))) != len(data):
            raise RecordError(key, f"must be a list of {len(kinds)}, not of {len(data)}")
        return get_origin(hint)(restored(data[at], kind, (*key, at), unknown) for at, kind in enumerate(kinds))
    if hint is not Any and not isinstance(data, dict):
        raise RecordError(key, "must be a table of keys and values")
    return _record(data, hint, key, unknown) if is_dataclass(hint) else data


def _record(table: Mapping[str, Any], record: Any, key: Key, unknown: list[Key]) -> Any:
    kinds = field_types(record)
    strange = [name for name in table if name not in kinds]
    for field in fields(record):
        if field.name not in table and field.default is MISSING and field.default_factory is MISSING:
            instead = f"; is {quoted(strange[0])} misspelt?" if strange else ""
            raise RecordError((*key, field.name), f"is missing{instead}")
    unknown += [(*key, name) for name in strange]
    values = {name: restored(table[name], kind, (*key, name), unknown) for name, kind in kinds.items() if name in table}
    try:
        return record(**values)
    except ValueError as error:
        raise RecordError(key, f"cannot be used: {error}") from error


def _scalar(data: Any, kind: type, key: Key, limits: Within) -> Any:
    if type(data) is not kind and (type(data), kind) != (int, float):
        raise RecordError(key, f"must be {_SCALARS[kind]}, not {quoted(str(data))}")
    if kind in (int, float) and not limits.low <= data <= limits.high:
        raise RecordError(key, f"must be from {limits.low:g} to {limits.high:g}, not {quoted(str(data))}")
    return kind(data)


def _unwrapped(hint: Any) -> tuple[Any, bool, Any]:
    """The type itself, whether None will do too, and its `Named` or `Within` if it has one."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and len(parts) == 2 and parts[1] is NoneType:
        inner, _, rule = _unwrapped(parts[0])
        return inner, True, rule
    if origin is Annotated:
        return *_unwrapped(parts[0])[:2], parts[1]
    if origin is Literal:
        return hint, False, Named({str(part): part for part in parts})
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint, False, Named({member.name.lower(): member for member in hint})
    return hint, False, None


def _item_types(hint: Any, count: int) -> tuple[Any, ...]:
    parts = get_args(hint)
    return parts[:1] * count if get_origin(hint) is frozenset or parts[-1] is ... else parts
