"""A conversion that someone tried, given as names and text: diagnosed, and placed on the map."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import field_words, number_words, read_number
from viewer.games.marks import Mark
from viewer.games.registry import heading_scale, heading_scales
from viewer.geometry.arrays import ORIGIN, UP
from viewer.geometry.frames import COMPASS, Frame, FrameTree
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import straightened
from viewer.geometry.rotation_forms import Form, RotationRoute
from viewer.learn.diagnosis.digits import Written
from viewer.learn.diagnosis.headings import diagnose_heading
from viewer.learn.diagnosis.points import diagnose_point
from viewer.learn.diagnosis.rotations import diagnose_rotation
from viewer.learn.diagnosis.verdict import Diagnosis

#: What was converted. Between two heading scales, a `point` is a heading.
Kind = Literal["point", "direction", "euler", "wxyz", "xyzw"]


@dataclass(frozen=True)
class Case:
    """A diagnosis with its `marks`: where the result should be, then the ghost of where it went."""

    diagnosis: Diagnosis
    marks: tuple[Mark, ...]


def examine(
    tree: FrameTree,
    source: str,
    target: str,
    given: str,
    got: str,
    around: Pose,
    tolerance: float | None = None,
    kind: Kind = "point",
) -> Case:
    """The case of a conversion between two frames or two heading scales. All but points are drawn from `around`."""
    scales = heading_scales()
    # `compass` is both a frame and a scale, so between two of those the numbers tell.
    both_ways = source in tree and target in tree
    if kind == "point" and source in scales and target in scales and not (both_ways and len(number_words(given)) > 1):
        return _heading_case(source, target, given, got, around, tolerance)
    if any(name in scales and name not in tree for name in (source, target)):
        wanted = "two frames or two heading scales" if kind == "point" else f"two frames for {kind}"
        raise InputError(f"{source} and {target} must be {wanted}; see `coordscope frames`")
    if kind != "point" and kind != "direction":
        return _rotation_case(tree, source, target, given, got, around, kind)
    route = tree.route(source, target)
    start, end = (Written.of(field_words(text, tree[name].axes)) for name, text in ((source, given), (target, got)))
    diagnosis = diagnose_point(route, tree, start, end, tolerance, is_direction=kind == "direction")
    poses = []
    for name, numbers in ((source, start), (target, end)):
        to_compass = tree.transform(COMPASS, name)
        along = straightened(np.column_stack([ORIGIN, to_compass.directions(numbers.values), UP]))
        poses.append(Pose(to_compass.points(numbers.values)) if kind == "point" else Pose(around.position, along))
    return _case(diagnosis, *poses, points=kind == "point")


def form_in(frame: Frame, kind: Form) -> Form:
    """How a rotation is given in a frame. One with no Euler angles gives its quaternion in their place."""
    return frame.quaternion or "xyzw" if kind == "euler" and frame.euler is None else kind


def _heading_case(source: str, target: str, given: str, got: str, around: Pose, tolerance: float | None) -> Case:
    read_as, written_as, start, end = heading_scale(source), heading_scale(target), read_number(given), read_number(got)
    right, ghost = (around.facing(float(scale.to_bearing(n))) for scale, n in ((read_as, start), (written_as, end)))
    return _case(diagnose_heading(read_as, written_as, start, Written.of([got]), tolerance), right, ghost, points=False)


def _rotation_case(tree: FrameTree, source: str, target: str, given: str, got: str, around: Pose, kind: Form) -> Case:
    way = RotationRoute(tree, source, target, form_in(tree[source], kind), form_in(tree[target], kind))
    start, end = Written.of(field_words(given, way.given.names)), Written.of(field_words(got, way.wanted.names))
    matrices = way.matrix(start.values), way.wanted.matrix(end.values)
    right, ghost = (tree.pose_from(target, ORIGIN, matrix).at(around.position) for matrix in matrices)
    return _case(diagnose_rotation(way, tree.route(source, target), tree, start, end), right, ghost, points=False)


def _case(diagnosis: Diagnosis, right: Pose, ghost: Pose, *, points: bool) -> Case:
    marks = [Mark(right, "right", "good", is_heading=not points)]
    if not diagnosis.is_correct:
        marks.append(Mark(ghost, "yours", "ghost", is_heading=not points))
    return Case(diagnosis, tuple(marks))
