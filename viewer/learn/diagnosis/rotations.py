"""The verdict on a converted rotation. Matrices are compared, never angles, since many angles mean one rotation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple, get_args

import numpy as np

from viewer.geometry.arrays import IDENTITY, Floats
from viewer.geometry.frames import FrameTree, Route
from viewer.geometry.numbers import joined
from viewer.geometry.rotation import EulerOrder
from viewer.geometry.rotation_forms import Notation, RotationRoute
from viewer.learn.diagnosis.digits import Written
from viewer.learn.diagnosis.verdict import (
    Diagnosis,
    Explanation,
    Mistake,
    backwards,
    plain_turns,
    real_pipelines,
    simplest,
)

_LEAST_SLACK, _MOST_SLACK = 2e-5, np.radians(1.6)
# There are thousands of pairs, so one would come within a degree or two by chance.
_MOST_FOR_A_PAIR = np.radians(0.5)
_DEGREES_A_RADIAN = float(np.degrees(1))
_THROUGH_A_MATRIX = "Build the matrix R, take C R C^-1 with C the change of axes, and split that in the target's order"


class _Guess(NamedTuple):
    """The rotation that some mistakes come to, give or take `slack` radians."""

    mistakes: Explanation
    matrix: Floats
    slack: float


def diagnose_rotation(way: RotationRoute, route: Route, tree: FrameTree, given: Written, got: Written) -> Diagnosis:
    right = f"{', '.join(way.wanted.names)} = ({joined(way.converted(given.values), 4)})"
    seen = list(_readings(way.wanted, got, "The result"))
    expected = [*_conversions(way, route, tree, given), *_shortcuts(way, route, given)]
    gaps = np.array([each.matrix for each in expected])[:, None] - np.array([each.matrix for each in seen])
    angles = np.linalg.norm(gaps, axis=(2, 3)) / np.sqrt(2)
    carried, rounding = (np.array([each.slack for each in guesses]) for guesses in (expected, seen))
    # Short numbers that went in are taken as exact first, or 5 5 5 would be the same rotation in every order.
    for share in (0, 1) if given.is_typed else (1,):
        matches = np.argwhere(angles <= np.clip(share * carried[:, None] + rounding, _LEAST_SLACK, _MOST_SLACK))
        fitting = ((expected[i].mistakes + seen[j].mistakes, angles[i, j]) for i, j in matches)
        found = [each for each, angle in fitting if len(each) < 2 or (len(each) == 2 and angle <= _MOST_FOR_A_PAIR)]
        if () in found:
            return Diagnosis(right, is_correct=True)
        if explanations := simplest(found):
            return Diagnosis(right, False, explanations)
    return Diagnosis(right, False)


def _slack(notation: Notation, numbers: Written) -> float:
    """A quaternion's 0 is as exact as its other parts."""
    if notation.form == "euler":
        return float(np.radians(0.51 * numbers.digits.sum()))
    return float(2.04 * numbers.digits.min())


def _readings(notation: Notation, numbers: Written, whose: str) -> Iterator[_Guess]:
    """What numbers mean, and what they come to if a program is wrong about their form."""
    values, label = numbers.values, notation.frame.label
    yield _Guess((), notation.matrix(values), slack := _slack(notation, numbers))
    if notation.form != "euler":
        other = replace(notation, form="xyzw" if notation.form == "wxyz" else "wxyz")
        what = f"{whose} was taken as {other.form}, not {notation.form}"
        yield _Guess((Mistake("quaternion-order", what, "Move w to the other end"),), other.matrix(values), slack)
        return
    fields = notation.fields
    cure = f"{label}'s angles are {', '.join(fields.names)}, and its matrix is {fields.product}"
    for order in sorted(
        set(get_args(EulerOrder)) - {fields.order}, key=lambda each: (each != fields.order[::-1], each)
    ):
        wrong = replace(fields, order=order)
        how = "the reverse" if order == fields.order[::-1] else "another"
        what = f"{whose}'s turns were made in {how} order, as {wrong.product}"
        yield _Guess((Mistake("euler-order", what, cure),), wrong.matrix(values), slack)
    for shift in (1, -1) if "roll" in fields.names else ():
        what = f"{whose}'s angles were listed as {', '.join(np.roll(fields.names, shift))}"
        yield _Guess((Mistake("field-order", what, cure),), fields.matrix(np.roll(values, -shift)), slack)
    against = tuple(index for index, axis in enumerate(fields.axes) if axis[0] == "-")
    for chosen in filter(None, (against, (0,), (1,), (2,))):
        what = f"{whose} has the wrong sign on {' and '.join(fields.names[index] for index in chosen)}"
        signs = 1 - 2 * IDENTITY[list(chosen)].sum(axis=0)
        yield _Guess((Mistake("wrong-sense", what, cure),), fields.matrix(values * signs), slack)
    for factor, words in (
        (_DEGREES_A_RADIAN, "were taken as radians"),
        (1 / _DEGREES_A_RADIAN, "came out 57.3 times wrong"),
    ):
        mistake = Mistake("wrong-unit", f"{whose}'s angles {words}", "Convert between degrees and radians once")
        yield _Guess((mistake,), fields.matrix(values * factor), slack * factor)


def _conversions(way: RotationRoute, route: Route, tree: FrameTree, given: Written) -> Iterator[_Guess]:
    """The input by way of its matrix, with up to two mistakes in reading it, in the axes and in the formula."""
    inverse = "The rotation is the inverse of the right one"
    if np.linalg.det(way.left) < 0:
        inverted = Mistake("reversed-rotation", inverse, "A change of hand also negates a quaternion's x, y and z")
    else:
        inverted = Mistake("reversed-rotation", inverse, "Transpose the matrix, or negate a quaternion's x, y and z")
    what = "The change of axes was applied to one side only, as C R"
    one_sided = Mistake("one-sided", what, "That suits a mesh that was not converted. If it was, take C R C^-1")
    as_radians = Mistake("wrong-unit", "The right degrees were then read as radians", "Convert them to radians")
    for (misread, matrix, slack), (misled, left, right) in product(
        _readings(way.given, given, "The input"), list(_changes_of_axes(way, route, tree))
    ):
        yield _Guess(mistakes := misread + misled, converted := left @ matrix @ right.T, slack)
        if len(mistakes) < 2:
            yield _Guess((*mistakes, inverted), converted.T, slack)
            if np.linalg.det(left) > 0:
                yield _Guess((*mistakes, one_sided), left @ matrix, slack)
        if not misread and way.wanted.form == "euler":
            degrees = way.wanted.numbers(converted)
            yield _Guess((*mistakes, as_radians), way.wanted.matrix(degrees * _DEGREES_A_RADIAN), 0)


def _changes_of_axes(way: RotationRoute, route: Route, tree: FrameTree) -> Iterator[tuple[Explanation, Floats, Floats]]:
    yield (), way.left, way.right
    for mistake, linear in real_pipelines(route):
        yield (mistake,), np.sign(linear), np.sign(linear)
    if "euler" in (way.given.form, way.wanted.form):
        unchanged = Mistake("missing-rotation", "The change of axes was left out", _THROUGH_A_MATRIX)
    else:
        cure = "Convert its x, y and z as a direction, and negate them if the hand changes"
        unchanged = Mistake("copied-unchanged", "The quaternion was copied unchanged", cure)
    yield (unchanged,), IDENTITY, IDENTITY
    yield (backwards(route.source, route.target),), way.left.T, way.right.T
    for mistake, turn in plain_turns(route.target, tree):
        yield (replace(mistake, cure="Use the axes that the mesh went through"),), turn @ way.left, turn @ way.right
        yield (replace(mistake, cure="Turn it back"),), turn @ way.left, way.right
        what = mistake.what.replace("It is", "The model itself is")
        yield (Mistake(mistake.code, what, "Turn the mesh, or the camera, back"),), way.left, turn @ way.right


def _shortcuts(way: RotationRoute, route: Route, given: Written) -> Iterator[_Guess]:
    """Euler angles that were moved to the target's fields without a matrix."""
    if (way.given.form, way.wanted.form) != ("euler", "euler"):
        return
    copied = Mistake("copied-unchanged", "The angles were copied unchanged", _THROUGH_A_MATRIX)
    as_point = Mistake("angles-as-point", "The three angles were converted as if they were a point", _THROUGH_A_MATRIX)
    what = "The angles were only swapped and negated, which does not give this rotation in the target's order"
    shuffled = Mistake("shuffled-fields", what, _THROUGH_A_MATRIX)
    linears = [route.transform.linear, *(linear for _, linear in real_pipelines(route))]
    ways = [(copied, IDENTITY), *((as_point, each) for linear in linears for each in (linear, np.sign(linear)))]
    for order, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        ways.append((shuffled, IDENTITY[list(order)] * signs))
    matrices = way.wanted.matrix([linear @ given.values for _, linear in ways])
    for (mistake, _), matrix in zip(ways, matrices, strict=True):
        yield _Guess((mistake,), matrix, _slack(way.given, given))
