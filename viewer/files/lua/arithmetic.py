"""Constant expressions, worked out so that the one number that changes each of them is still known."""

import math

from viewer.files.lua.values import Number, Value, Worked

OPERATORS = frozenset("+-*/")


def literal(text: str, start: int, stop: int) -> Value:
    """The number written in a span."""
    word = text[start:stop]
    try:
        value = float.fromhex(word) if word[1:2] in ("x", "X") else float(word)
    except (ValueError, OverflowError):  # LuaJIT's 1LL and 2i.
        return Value(start, stop)
    return Number(start, stop, value) if value < math.inf else Value(start, stop)


def negated(text: str, start: int, stop: int, operand: Value) -> Value:
    if type(operand) is Number and operand.start == start + 1:
        return Number(start, stop, -operand.value)
    return scaled(start, stop, operand, -1.0) if isinstance(operand, Number) else Value(start, stop)


def scaled(start: int, stop: int, number: Number, factor: float) -> Value:
    return _following(start, stop, number.value * factor, number.spread * abs(factor), number, factor)


def combined(start: int, stop: int, left: Value, operator: str, operator_at: int, right: Value) -> Value:
    """The result of one of the `OPERATORS`. A sum is changed by its last constant, and a product by its first."""
    if not (isinstance(left, Number) and isinstance(right, Number)):
        return Value(start, stop)
    if operator in "*/":
        if left.spread or right.spread or (operator == "/" and not right.value):
            return Value(start, stop)
        return scaled(start, stop, left, right.value if operator == "*" else 1 / right.value)
    sign = 1.0 if operator == "+" else -1.0
    value, spread = left.value + sign * right.value, left.spread + right.spread
    if type(right) is Number and sign < 0 and math.isfinite(value):
        return Worked(start, stop, value, spread, right, sign, operator_at)
    return _following(start, stop, value, spread, *((right, sign) if literal_of(right) else (left, 1.0)))


def ranged(start: int, stop: int, bounds: list[Number]) -> Value:
    """A whole number drawn from 1 to n, or from a to b."""
    if len(bounds) not in (1, 2) or any(bound.spread for bound in bounds):
        return Value(start, stop)
    low, high = bounds[0].value if len(bounds) == 2 else 1.0, bounds[-1].value
    return Worked(start, stop, low / 2 + high / 2, high / 2 - low / 2) if low <= high else Value(start, stop)


def literal_of(number: Number) -> Number | None:
    """The written number to change so that this one changes."""
    return number.literal if isinstance(number, Worked) else number


def _following(start: int, stop: int, value: float, spread: float, part: Number, factor: float) -> Value:
    scale, minus = (part.scale * factor, part.minus) if isinstance(part, Worked) else (factor, None)
    if not math.isfinite(value + spread + scale):
        return Value(start, stop)
    return Worked(start, stop, value, spread, literal_of(part) if scale else None, scale, minus)
