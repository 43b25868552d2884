"""Numbers as text."""

import math
from collections.abc import Iterable


def parsed(word: str) -> float:
    """A number as a program writes it, or NaN. Only Python takes 1_000 for one."""
    try:
        return math.nan if "_" in word else float(word)
    except ValueError:
        return math.nan


def fixed(value: float, decimals: int) -> str:
    """A number with this many decimals, or with an exponent from where a float64 has none left."""
    return f"{value:.6g}" if abs(value) >= 1e16 else f"{value:z.{decimals}f}"


def trimmed(value: float, decimals: int = 3) -> str:
    """A number with at most this many decimals, without trailing zeros."""
    text = fixed(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def exact(value: float) -> str:
    """Every digit that means something: 2048.1 - 2048 prints as 0.1, and 1/65536 in full."""
    short = round(float(value), 6)
    return f"{short if abs(short - value) < 1e-11 else value:z.15g}"


def joined(values: Iterable[float], decimals: int = 3, separator: str = ", ") -> str:
    return separator.join(trimmed(value, decimals) for value in values)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def measured(value: float, unit: str, decimals: int) -> str:
    """A number with its unit. A word takes a plural, as in "3.75 tiles"; a symbol such as m or px does not."""
    number = trimmed(value, decimals)
    return f"{number} {unit}{'s' if unit.isalpha() and len(unit) > 2 and number != '1' else ''}"
