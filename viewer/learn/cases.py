"""A conversion that someone tried, given as names and text: diagnosed, and placed on the map."""

from dataclasses import dataclass

from viewer.files.errors import InputError
from viewer.files.pasted import read_number, read_numbers
from viewer.games.marks import Mark
from viewer.games.registry import heading_scale, heading_scales
from viewer.geometry.frames import COMPASS, FrameTree
from viewer.geometry.pose import Pose
from viewer.learn.diagnosis import Diagnosis, diagnose_heading, diagnose_point


@dataclass(frozen=True)
class Case:
    """A diagnosis with its `marks`: where the result should be, then the ghost of where it went."""

    diagnosis: Diagnosis
    marks: tuple[Mark, ...]


def examine(
    tree: FrameTree, source: str, target: str, given: str, got: str, around: Pose, tolerance: float | None = None
) -> Case:
    """The case of a conversion between two frames or two heading scales. Headings are drawn from `around`."""
    scales = heading_scales()
    # `compass` is both a frame and a scale, so between two of those the numbers tell.
    both_ways = source in tree and target in tree
    if source in scales and target in scales and not (both_ways and len(read_numbers(given)) > 1):
        read_as, written_as, numbers = (
            heading_scale(source),
            heading_scale(target),
            (read_number(given), read_number(got)),
        )
        diagnosis = diagnose_heading(read_as, written_as, *numbers, tolerance)
        right, ghost = (
            around.facing(float(s.to_bearing(n))) for s, n in zip((read_as, written_as), numbers, strict=True)
        )
        return _case(diagnosis, right, ghost, points=False)
    if any(name in scales and name not in tree for name in (source, target)):
        raise InputError(f"{source} and {target} must be two frames or two heading scales; see `coordscope frames`")
    route, start, end = tree.route(source, target), read_numbers(given), read_numbers(got)
    diagnosis = diagnose_point(route, tree, start, end, tolerance)
    right, ghost = (Pose(tree.transform(COMPASS, name).points(n)) for name, n in ((source, start), (target, end)))
    return _case(diagnosis, right, ghost, points=True)


def _case(diagnosis: Diagnosis, right: Pose, ghost: Pose, *, points: bool) -> Case:
    marks = [Mark(right, "right", "good", is_heading=not points)]
    if not diagnosis.is_correct:
        marks.append(Mark(ghost, "yours", "ghost", is_heading=not points))
    return Case(diagnosis, tuple(marks))
