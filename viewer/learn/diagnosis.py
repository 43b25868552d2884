"""Why is it there? Redoes a conversion with each known mistake, alone and in pairs, to find which explain it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, combinations_with_replacement

import numpy as np

from viewer.geometry.arrays import Floats, triples
from viewer.geometry.frames import FrameTree, Route
from viewer.geometry.headings import HeadingScale
from viewer.geometry.numbers import joined, trimmed
from viewer.learn.mistakes import CODES, Mistake, Step, steps_of

NOTHING_EXPLAINS = "No known mistake, alone or in a pair, gives that result."

_MOST_EXPLANATIONS = 5
_UNITS = {"degrees": 360.0, "radians": 2 * np.pi, "256ths": 256.0}
_FLOAT32 = 2.0**-22

# One mistake, or two that were made together.
Explanation = tuple[Mistake, ...]


@dataclass(frozen=True)
class Diagnosis:
    """A verdict on a result. `right` is the true one as text; `explanations`, if any, come simplest first."""

    right: str
    is_correct: bool
    explanations: Sequence[Explanation] = ()
    caution: str = ""

    def findings(self) -> list[tuple[str, str]]:
        """(code, message) for each mistake named; nothing when nothing explains the result."""
        if self.is_correct:
            return [("correct", f"That is right: the result is {self.right}.")]
        found = []
        for explanation in self.explanations:
            for mistake in explanation:
                partner = "".join(
                    f" It takes a second mistake too: {other.code}." for other in explanation if other is not mistake
                )
                found.append((mistake.code, f"{mistake.what}. {mistake.cure}.{partner}"))
        return found

    def summary(self, frame_label: str) -> str:
        """The likeliest explanation alone."""
        right = f"{frame_label} {self.right}".strip()
        if self.is_correct:
            return f"Right: {right}."
        likeliest = (f"{mistake.what}. {mistake.cure}." for mistake in (self.explanations or [()])[0])
        return " ".join((f"Not right: it is {right}.", *likeliest))

    @property
    def conclusion(self) -> str:
        if self.is_correct:
            return ""
        parts = ("" if self.explanations else NOTHING_EXPLAINS, f"The right result is {self.right}.", self.caution)
        return " ".join(filter(None, parts))


def diagnose_point(
    route: Route, tree: FrameTree, given: Sequence[float], got: Sequence[float], tolerance: float | None = None
) -> Diagnosis:
    """The verdict on a converted point. Without a `tolerance`, the numbers are as exact as their digits.

    With one they are rough, and pairs are not tried: among so many, one would match by chance.
    """
    tries_pairs = tolerance is None
    route.source.check_count(given)
    route.target.check_count(got)
    right = route.trace(given)[-1][: len(got)]
    if tolerance is None:
        gain = float(np.abs(route.transform.linear).sum(axis=1).max())
        carried = min(gain * _rounding(given), max(map(abs, got)) / 1000) if _decimals(given) >= 2 else 0
        tolerance = _rounding(got) + carried
    right_text = f"({joined(right, max(route.target.decimals, 1))})"
    if np.abs(right - got).max() <= tolerance:
        return Diagnosis(right_text, is_correct=True)
    steps, start = steps_of(route, tree), np.append(triples(given), 1)
    found = _simplest(_singles(steps, start, np.array(got), tolerance))
    if tries_pairs and not found:
        found = _simplest(_pairs(steps, start, np.array(got), tolerance))
    return Diagnosis(right_text, False, found)


def diagnose_heading(
    source: HeadingScale, target: HeadingScale, given: float, got: float, tolerance: float | None = None
) -> Diagnosis:
    """The verdict on a converted heading, with `tolerance` in the target's unit."""
    tries_pairs = tolerance is None
    if tolerance is None:
        tolerance = (
            0.5 if target.whole and got % 1 == 0 else max(_rounding([got]), 0.5 * (got % 1 == 0 and abs(got) > 7))
        )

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
    return Diagnosis(right, False, _simplest(found), caution)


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


def _decimals(numbers: Sequence[float]) -> int:
    return max(len(trimmed(number, 9).partition(".")[2]) for number in numbers)


def _rounding(numbers: Sequence[float]) -> float:
    """Half the last digit. Small whole numbers are taken as exact, and nothing as finer than a float32."""
    size = max(map(abs, numbers))
    half_digit = 0.51 * 10.0 ** -_decimals(numbers)
    return max(min(half_digit, size / 1000) if half_digit > 0.1 else half_digit, size * _FLOAT32, 1e-9)


def _through(steps: Sequence[Step]) -> Floats:
    return reduce(lambda so_far, step: step.right @ so_far, steps, np.eye(4))


def _wrong_matrices(step: Step) -> Floats:
    return np.reshape([matrix for _, matrix in step.wrong], (-1, 4, 4))


def _singles(steps: Sequence[Step], start: Floats, got: Floats, tolerance: float) -> Iterator[Explanation]:
    # From the result backwards, so that a slip is named in the frame where the user sees it.
    for index, step in reversed(list(enumerate(steps))):
        results = _through(steps[index + 1 :]) @ _wrong_matrices(step) @ (_through(steps[:index]) @ start)
        for match in np.flatnonzero(np.abs(results[:, : len(got)] - got).max(axis=1) <= tolerance):
            yield (step.wrong[match][0],)


def _pairs(steps: Sequence[Step], start: Floats, got: Floats, tolerance: float) -> Iterator[Explanation]:
    for i, j in reversed(list(combinations_with_replacement(range(len(steps)), 2))):
        if i == j and not steps[i].repeatable:
            continue
        after_first = _through(steps[i + 1 : j]) @ _wrong_matrices(steps[i]) @ (_through(steps[:i]) @ start)
        results = np.einsum("bij,aj->abi", _through(steps[j + 1 :]) @ _wrong_matrices(steps[j]), after_first)
        for a, b in np.argwhere(np.abs(results[..., : len(got)] - got).max(axis=2) <= tolerance):
            pair = steps[i].wrong[a][0], steps[j].wrong[b][0]
            # Two arbitrary factors can be made to fit almost any size.
            if {mistake.code for mistake in pair} != {"wrong-scale"}:
                yield pair


def _simplest(explanations: Iterable[Explanation]) -> list[Explanation]:
    """One explanation for each code or pair of codes, likeliest first."""
    by_codes: dict[tuple[int, ...], Explanation] = {}
    for explanation in explanations:
        by_codes.setdefault(tuple(sorted(CODES.index(mistake.code) for mistake in explanation)), explanation)
    return [by_codes[ranks] for ranks in sorted(by_codes, key=sum)][:_MOST_EXPLANATIONS]
