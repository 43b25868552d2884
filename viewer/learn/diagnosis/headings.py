"""The verdict on a converted heading."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import trimmed
from viewer.learn.diagnosis.digits import Written
from viewer.learn.diagnosis.verdict import Diagnosis, Explanation, Mistake, simplest

_UNITS = {"degrees": 360.0, "radians": 2 * np.pi, "256ths": 256.0}
# A whole number up to here may be radians, and half of one would match anything.
_LARGEST_EXACT = 7


def diagnose_heading(
    source: HeadingScale, target: HeadingScale, given: float, written: Written, tolerance: float | None = None
) -> Diagnosis:
    """A `tolerance` is in the target's unit. Without one, the result is as exact as its digits."""
    tries_pairs, got = tolerance is None, float(written.values[0])
    if target.whole and got % 1 == 0 and tolerance is None:
        tolerance = 0.5
    elif tolerance is None:
        tolerance = float(written.rounding[0]) if got % 1 or abs(got) > _LARGEST_EXACT else abs(got) / 1000

    def explains(read_as: HeadingScale, written_as: HeadingScale) -> bool:
        error = float(replace(written_as, whole=False).from_bearing(read_as.to_bearing(given))) - got
        in_range = abs(got) <= written_as.per_turn + tolerance or written_as.per_turn == target.per_turn
        return (
            in_range
            and abs((error + written_as.per_turn / 2) % written_as.per_turn - written_as.per_turn / 2)
            <= tolerance + 1e-9
        )

    right = f"{trimmed(float(target.from_bearing(source.to_bearing(given))), target.decimals)} ({target.description})"
    if explains(source, target):
        return Diagnosis(right, is_correct=True)
    singles = [((m,), source, scale) for m, scale in _misread(target, "The result was written")]
    singles += [((m,), scale, target) for m, scale in _misread(source, "The input was read")]
    backwards = Mistake(
        "wrong-direction", f"It was converted from {target.name} to {source.name}", "Convert the other way"
    )
    found: list[Explanation] = [
        mistakes for mistakes, *scales in [*singles, ((backwards,), target, source)] if explains(*scales)
    ]
    if (
        target.whole
        and abs((float(target.from_bearing(source.to_bearing(given))) - got + 1) % target.per_turn - 1) == 1
    ):
        found.append(
            (Mistake("off-by-one", "It is one step off, as when a fraction is cut off", "Round to the nearest step"),)
        )
    if tries_pairs and not found:
        for (first, *one), (second, *other) in combinations(singles, 2):
            scales = (_both(original, a, b) for original, a, b in zip((source, target), one, other, strict=True))
            if first[0].code != second[0].code and explains(*scales):
                found.append(first + second)
    coarse = found and tolerance > target.per_turn / 2000
    caution = "So rough a heading can match by chance; try a second one to be sure." if coarse else ""
    return Diagnosis(right, False, simplest(found), caution)


def _misread(scale: HeadingScale, how: str) -> Iterator[tuple[Mistake, HeadingScale]]:
    cure = f"{scale.name} is in {scale.description}"
    for unit, per_turn in _UNITS.items():
        if unit != scale.unit:
            yield Mistake("wrong-unit", f"{how} in {unit}", cure), replace(scale, unit=unit, per_turn=per_turn)
    wrong = replace(scale, clockwise=not scale.clockwise)
    yield Mistake("wrong-sense", f"{how} as {wrong.description}", cure), wrong
    for turn_deg in (90, 180, 270):
        wrong = replace(scale, zero_bearing_deg=(scale.zero_bearing_deg + turn_deg) % 360)
        yield Mistake("wrong-zero", f"{how} as {wrong.description}", cure), wrong


def _both(original: HeadingScale, one: HeadingScale, other: HeadingScale) -> HeadingScale:
    """The scale with the changes of two others."""
    return replace(one, **{name: value for name, value in vars(other).items() if value != vars(original)[name]})
