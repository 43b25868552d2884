"""The verdict on a converted point or direction."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations_with_replacement

import numpy as np

from viewer.geometry.arrays import Bools, Floats, triples
from viewer.geometry.frames import FrameTree, Route
from viewer.geometry.lossy import LossyStep
from viewer.geometry.numbers import joined
from viewer.learn.diagnosis.digits import Written
from viewer.learn.diagnosis.route_mistakes import Step, steps_of
from viewer.learn.diagnosis.verdict import Diagnosis, Explanation, Mistake, simplest

# Guesses are not trusted if one of them would fit an unrelated result more often than this.
_MOST_CHANCE = 0.003
_TOO_FEW_DIGITS = "So few digits can match by chance; try a second point to be sure."


@dataclass(frozen=True, eq=False)
class _Guesses:
    """Where each of some mistakes leads or, with `firsts`, each pair of a first and a last."""

    results: Floats
    lasts: Sequence[Mistake]
    firsts: Sequence[Mistake] = ()

    def explanation(self, index: int) -> Explanation:
        first, last = divmod(index, len(self.lasts))
        return (*self.firsts[first : first + 1], self.lasts[last])


@dataclass(frozen=True, eq=False)
class _Result:
    """What came out, which stands for any point within `tolerance` or, with `tile`, any that the game makes it of."""

    got: Written
    tolerance: Floats
    tile: LossyStep | None = None

    def fits(self, points: Floats) -> Bools:
        points, got = points[..., : len(self.tolerance)], self.got.values
        if self.tile is None:
            return np.asarray((np.abs(points - got) <= self.tolerance).all(axis=-1))
        points = points.round(9)
        floored = np.floor(points) == got
        # A clamp brings every wild guess to a corner, so one number must fit without it.
        return np.asarray(floored.all(axis=-1) | ((self.tile(points) == got).all(axis=-1) & floored.any(axis=-1)))

    def is_exactly(self, points: Floats) -> Bools:
        return _Result(self.got, np.full_like(self.tolerance, self.got.noise)).fits(points)

    def chance(self, guesses: Sequence[_Guesses]) -> float:
        """How likely a result of this size would be to fit one of the guesses, were it unrelated."""
        size = self.got.size + self.tolerance.max()
        gaps = np.vstack([each.results[:, : len(self.tolerance)] for each in guesses]) - self.got.values
        near = np.unique(np.round(gaps[(np.abs(gaps) <= size).all(axis=1)] / self.tolerance / 2) + 0.0, axis=0)
        return len(near) * float(np.prod(self.tolerance / size))

    def explained_by(self, guesses: Sequence[_Guesses], *, is_wary: bool = False) -> list[Explanation]:
        """The exact guesses if there are any, and otherwise those that fit, unless wary of too good a chance."""

        def chosen(test: Callable[[Floats], Bools]) -> list[Explanation]:
            found = (each.explanation(int(i)) for each in guesses for i in np.flatnonzero(test(each.results)))
            # Two arbitrary factors can be made to fit almost any size.
            return simplest(each for each in found if [mistake.code for mistake in each] != ["wrong-scale"] * 2)

        if exact := chosen(self.is_exactly):
            return exact
        found = chosen(self.fits)
        return [] if found and is_wary and self.chance(guesses) > _MOST_CHANCE else found


def diagnose_point(
    route: Route,
    tree: FrameTree,
    given: Written,
    got: Written,
    tolerance: float | None = None,
    *,
    is_direction: bool = False,
) -> Diagnosis:
    """Without a `tolerance`, the numbers are as exact as their digits.

    With one they are rough, and pairs are not tried: among so many, one would match by chance.
    """
    route.source.check_count(given.values)
    route.target.check_count(got.values)
    steps, starts = steps_of(route, tree, is_direction=is_direction), _starts(route, given, is_direction)
    rights = np.array([_through(steps) @ start for start in starts])[:, : len(got.values)]
    carried = (np.abs(route.transform.linear) @ triples(given.rounding))[: len(got.values)]
    right_text = f"({joined(rights[0], max(route.target.decimals, 1 + 3 * is_direction))})"
    if tolerance is not None:
        result = _Result(got, np.full(len(got.values), tolerance))
    elif route.target.whole and got.digits.min() == 1 and not is_direction:
        result, tile = _Result(got, np.full(2, 0.5), route.target.whole), route.target.whole(rights[0].round(9))
        right_text += f", which is tile ({joined(tile)})" * bool((np.abs(tile - rights[0]) > 1e-9).any())
        rights = np.vstack([rights, tile])
    else:
        result = _Result(got, got.rounding + np.minimum(carried, got.size / 1000) * (not given.is_typed))
    if result.fits(rights).any():
        return Diagnosis(right_text, is_correct=True)
    singles = [guesses for start in starts for guesses in _singles(steps, start)]
    if found := result.explained_by(singles):
        is_doubtful = tolerance is None and not any(result.is_exactly(each.results).any() for each in singles)
        is_doubtful = is_doubtful and result.chance(singles) > 10 * _MOST_CHANCE
        return Diagnosis(right_text, False, found, _TOO_FEW_DIGITS * is_doubtful)
    if tolerance is not None:
        return Diagnosis(right_text, False)
    found = result.explained_by([guesses for start in starts for guesses in _pairs(steps, start)], is_wary=True)
    # Only now is the input doubted: 138 may have been 138.3.
    rough = replace(result, tolerance=got.rounding + carried)
    if found or result.tile or route.source.whole or rough.chance(singles) > _MOST_CHANCE:
        return Diagnosis(right_text, False, found)
    if rough.fits(rights).any():
        return Diagnosis(f"{right_text}, as nearly as the input's digits tell", is_correct=True)
    return Diagnosis(right_text, False, rough.explained_by(singles))


def _starts(route: Route, given: Written, is_direction: bool) -> list[Floats]:
    """The input, with a 1 after it. A velocity changes its unit and a normal does not, so a direction has two."""
    values, transform = triples(given.values), route.transform
    scales = [1.0, transform.scale] if is_direction and transform.keeps_angles and transform.scale != 1 else [1.0]
    is_normal = abs(np.linalg.norm(values) - 1) < 0.01
    return [np.append(values / scale, 1) for scale in scales[:: -1 if is_normal else 1]]


def _through(steps: Sequence[Step]) -> Floats:
    return reduce(lambda so_far, step: step.right @ so_far, steps, np.eye(4))


def _singles(steps: Sequence[Step], start: Floats) -> Iterator[_Guesses]:
    # From the result backwards, so that a slip is named in the frame where the user sees it.
    for index, step in reversed(list(enumerate(steps))):
        yield _Guesses(_through(steps[index + 1 :]) @ step.matrices @ (_through(steps[:index]) @ start), step.mistakes)


def _pairs(steps: Sequence[Step], start: Floats) -> Iterator[_Guesses]:
    for i, j in reversed(list(combinations_with_replacement(range(len(steps)), 2))):
        if i != j or steps[i].repeatable:
            after_first = _through(steps[i + 1 : j]) @ steps[i].matrices @ (_through(steps[:i]) @ start)
            results = np.einsum("bij,aj->abi", _through(steps[j + 1 :]) @ steps[j].matrices, after_first)
            yield _Guesses(results.reshape(-1, 4), steps[j].mistakes, steps[i].mistakes)
