"""Splices that change the numbers of a script and nothing else."""

import math

from viewer.files.edits import Splice
from viewer.files.errors import InputError, quoted
from viewer.files.lua.arithmetic import literal_of
from viewer.files.lua.script import Script
from viewer.files.lua.values import Number, Value, Worked
from viewer.geometry.numbers import trimmed


def can_rewrite(value: Value) -> bool:
    return isinstance(value, Number) and literal_of(value) is not None


def rewritten(script: Script, number: Number, value: float, decimals: int = 3) -> list[Splice]:
    """The splices after which `number` comes to `value`, writing at most `decimals`. None if it does so already.

    In `random(10) + 5` the 5 changes, and in `math.rad(90)` the degrees.
    """
    path, text, literal = script.file.path, script.file.text, literal_of(number)
    scale, minus = (number.scale, number.minus) if isinstance(number, Worked) else (1.0, None)
    if literal is None:
        if abs(value - number.value) < 0.5 * 10.0**-decimals:
            return []
        cause = f"{quoted(script.source(number))} has no number of its own to change; edit it in the script"
        raise InputError(cause, path, script.line_of(number))
    wanted = literal.value + (value - number.value) / scale
    if not math.isfinite(wanted):
        raise InputError("the new number is too large to write", path, script.line_of(number))
    word = trimmed(wanted, decimals)
    if word == trimmed(literal.value, decimals):
        return []
    # Two minus signs in a row would start a comment.
    if word.startswith("-") and minus is not None and not text[minus + 1 : literal.start].strip():
        return [Splice(path, minus, minus + 1, "+"), Splice(path, literal.start, literal.stop, word[1:])]
    if word.startswith("-") and text[literal.start - 1] == "-":
        word = f"({word})"
    return [Splice(path, literal.start, literal.stop, word)]
