"""The known ways to get a route wrong, each a general change to one of its steps.

A route is cut into steps: the numbers as written in each frame, and each hop's matrix and shift. A mistake
puts another matrix in place of one step's.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import get_args

import numpy as np

from viewer.geometry import rotation
from viewer.geometry.arrays import IDENTITY, ORIGIN, Floats, affine
from viewer.geometry.frames import Frame, FrameTree, GridCell, Hop, Route
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.transform import Transform
from viewer.geometry.working import scale_words
from viewer.learn.diagnosis.verdict import Mistake, backwards, plain_turns, real_pipelines

_TURN_FIRST, _TURN_A_DIRECTION = "Apply it before adding any offset", "Turn a direction as a point, but never shift it"
_FACTORS = {2: "", 10: "", 16: "", 100: " (centimetres)", 256: "", 1000: " (millimetres or kilometres)", 65536: "",
            1 / 0.3048: " (feet)", 1 / 0.0254: " (inches)"}  # fmt: skip


@dataclass
class Step:
    """A step of a conversion, right and wrong, as 4x4 matrices. A `repeatable` one can take two mistakes in turn."""

    right: Floats
    wrong: list[tuple[Mistake, Floats]] = field(default_factory=list)
    repeatable: bool = False

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [mistake for mistake, _ in self.wrong]

    @cached_property
    def matrices(self) -> Floats:
        return np.reshape([matrix for _, matrix in self.wrong], (-1, 4, 4))


def steps_of(route: Route, tree: FrameTree, *, is_direction: bool = False) -> list[Step]:
    steps = [_numbers_step(route.source)]
    for hop in route.hops:
        steps += [*_hop_steps(hop, tree), _numbers_step(hop.target)]
    back, last = route.transform.inverse().matrix, steps[-1]
    if len(route.hops) > 1:
        last.wrong.append((backwards(route.source, route.target), back @ back))
    last.wrong += [(mistake, affine(linear) @ back) for mistake, linear in real_pipelines(route)]
    for step, frame in ((steps[0], route.source), (last, route.target)):
        step.wrong += [(mistake, affine(turn)) for mistake, turn in plain_turns(frame, tree)]
    if route.target.whole:
        rounded = Mistake("off-by-one", "The tile was rounded to the nearest, but the game floors it", "Use the floor")
        last.wrong.insert(0, (rounded, affine(offset=(0.5, 0.5, 0))))
    return _for_directions(steps, route) if is_direction else steps


def _for_directions(steps: list[Step], route: Route) -> list[Step]:
    """The steps without their shifts, and without the mistakes that are only in a shift."""
    unshifted = []
    for step in steps:
        wrong = [
            (
                replace(mistake, cure=_TURN_A_DIRECTION) if mistake.cure == _TURN_FIRST else mistake,
                affine(matrix[:3, :3]),
            )
            for mistake, matrix in step.wrong
        ]
        wrong = [(mistake, matrix) for mistake, matrix in wrong if (matrix[:3, :3] != step.right[:3, :3]).any()]
        unshifted.append(Step(affine(step.right[:3, :3]), wrong, step.repeatable))
    what = f"It was converted as a point, so ({joined(route.transform.offset)}) was added"
    as_point = Mistake("direction-as-point", what, _TURN_A_DIRECTION)
    unshifted[-1].wrong.append((as_point, affine(offset=route.transform.offset)))
    return unshifted


def _inverse(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.inv(matrix), np.float64)


def _numbers_step(frame: Frame) -> Step:
    """Slips in the numbers themselves, while they are in one frame."""
    wrong = []
    axes, where = list(enumerate(frame.axes)), f"in {frame.label}"
    for (i, first), (j, second) in combinations(axes, 2):
        order = [j if k == i else i if k == j else k for k in range(3)]
        mistake = Mistake("swapped-axes", f"{first} and {second} were swapped {where}", "Swap them back")
        wrong.append((mistake, affine(IDENTITY[order])))
    for i, name in axes:
        mistake = Mistake("mirrored-axis", f"{name} has the wrong sign {where}, which is a mirror", f"Negate {name}")
        wrong.append((mistake, affine(IDENTITY - 2 * np.diag(IDENTITY[i]))))
    for count in range(1, len(axes) + 1):
        for chosen in combinations(axes, count):
            names, ones = " and ".join(name for _, name in chosen), IDENTITY[[i for i, _ in chosen]].sum(axis=0)
            for sign, size, cure in ((1, "high", "Subtract"), (-1, "low", "Add")):
                what = f"{names} came out 1 too {size} {where}, as when counting from 0 and from 1 are mixed"
                wrong.append((Mistake("off-by-one", what, f"{cure} 1"), affine(offset=sign * ones)))
    for factor, hint in _FACTORS.items():
        for power, size, cure in ((1, "large", "Divide"), (-1, "small", "Multiply")):
            what = f"The numbers {where} are {factor:.5g} times too {size}{hint}"
            wrong.append((Mistake("wrong-scale", what, f"{cure} by {factor:.5g}"), affine(IDENTITY * factor**power)))
    return Step(np.eye(4), wrong, repeatable=True)


def _hop_steps(hop: Hop, tree: FrameTree) -> list[Step]:
    """A hop's steps. Mistakes are made in the link as its frame writes it, which the hop may run backwards."""
    frame = hop.source if hop.source.parent == hop.target.name else hop.target
    is_window = hop.source.unit == hop.target.unit == "px"
    steps = _window_steps(frame.link) if is_window else _link_steps(frame, hop, tree)
    if frame.link.source != hop.source.name:
        steps = [
            Step(_inverse(step.right), [(mistake, _inverse(matrix)) for mistake, matrix in step.wrong])
            for step in reversed(steps)
        ]
    first, second = steps
    second.wrong.append((backwards(hop.source, hop.target), hop.transform.inverse().matrix @ _inverse(first.right)))
    return steps


def _link_steps(frame: Frame, hop: Hop, tree: FrameTree) -> list[Step]:
    """A link's matrix, and then its shift."""
    link, between = frame.link, f"between {hop.source.label} and {hop.target.label}"
    linears = [*_scale_mistakes(link, hop, between), *_turn_mistakes(link, frame, between)]
    offsets = _offset_mistakes(frame, tree, between)
    return [
        Step(affine(link.linear), [(mistake, affine(matrix)) for mistake, matrix in linears]),
        Step(affine(offset=link.offset), [(mistake, affine(offset=offset)) for mistake, offset in offsets]),
    ]


def _window_steps(link: Transform) -> list[Step]:
    """A game window's scroll, and then its zoom."""
    zoom, offset = link.scale, -link.offset / link.scale
    scroll, zoomed = f"The window's scroll offset, ({joined(offset[:2])}),", f"The window's zoom, {zoom:.5g},"
    cure = "A screen pixel is the window's pixel divided by the zoom, plus the scroll offset"
    scrolls = {"was left out": 0, "has the wrong sign": -1, "was applied twice": 2, "was zoomed too": 1 / zoom}
    zooms = {
        "was left out": affine(),
        "was inverted": affine(IDENTITY / zoom),
        "was left out, and so was its scroll": affine(offset=offset),
    }
    return [
        Step(
            affine(offset=-offset),
            [
                (Mistake("wrong-scroll", f"{scroll} {how}", cure), affine(offset=-n * offset))
                for how, n in scrolls.items()
            ],
        ),
        Step(
            affine(link.linear),
            [
                (Mistake("wrong-zoom", f"{zoomed} {how}", cure), each)
                for how, each in zooms.items()
                if abs(zoom - 1) > 1e-9
            ],
        ),
    ]


def _scale_mistakes(link: Transform, hop: Hop, between: str) -> Iterator[tuple[Mistake, Floats]]:
    if abs(link.scale - 1) < 1e-3:
        return
    if "tile" in (hop.source.unit, hop.target.unit):
        for factor, size in ((2, "twice"), (0.5, "half")):
            what = f"A tile was taken as {size} its size {between}"
            cure = (
                f"One step along an axis is ({joined(link.linear[:2, 0])}), which is half the tile's width and height"
            )
            yield Mistake("wrong-tile-size", what, cure), link.linear * factor
    if link.keeps_angles:
        cure = scale_words(hop.transform.scale).capitalize()
        yield Mistake("wrong-scale", f"The change of unit {between} was left out", cure), link.linear / link.scale
        yield Mistake("wrong-scale", f"The change of unit {between} was inverted", cure), link.linear / link.scale**2


def _turn_mistakes(link: Transform, frame: Frame, between: str) -> Iterator[tuple[Mistake, Floats]]:
    if not link.keeps_angles:
        return
    scale, axes = link.scale, link.linear / link.scale
    turned = bool(np.abs(axes - IDENTITY).max() > 1e-9)
    name = f"The turn of {frame.label}" if frame.placed else f"The change of axes {between}"
    if turned:
        yield Mistake("missing-rotation", f"{name} was left out", _TURN_FIRST), scale * IDENTITY
        cure = "Negate the angle, or transpose the matrix"
        yield Mistake("reversed-rotation", f"{name} was made the wrong way round", cure), scale * axes.T
    if turned and np.allclose(np.abs(axes).max(axis=0), 1):
        what = f"The axes were only swapped {between}, without the change of sign, which is a mirror"
        yield Mistake("swapped-axes", what, "Turn the axes rather than swapping them"), scale * np.abs(axes)
    if link.mirrors or not (turned or frame.placed) or frame.cell:
        return
    axes = rotation.straightened(axes)
    for written, read in (("wxyz", "xyzw"), ("xyzw", "wxyz")):
        misread = rotation.quaternion_formula(rotation.as_quaternion(axes, written), read)  # type: ignore[arg-type]
        what = f"{name} was written as a quaternion {written} and read as {read}"
        yield Mistake("quaternion-order", what, "Move w to the other end"), scale * misread
    if frame.placed and (fields := frame.euler):
        angles, outermost, cure = fields.angles(axes), fields.outermost_first[0], f"Its matrix is {fields.product}"
        what = f"{name} was made by its {fields.names[outermost]} alone"
        yield Mistake("missing-rotation", what, cure), scale * fields.matrix(angles * IDENTITY[outermost])
        for wrong in (replace(fields, order=order) for order in get_args(rotation.EulerOrder) if order != fields.order):
            yield Mistake("euler-order", f"{name} was made as {wrong.product}", cure), scale * wrong.matrix(angles)
    axis, angle_deg = rotation.as_axis_angle(axes)
    for wrong_deg, given, taken in (
        (np.degrees(angle_deg), "degrees", "radians"),
        (np.radians(angle_deg), "radians", "degrees"),
    ):
        what = f"{name} was given in {given} and read as {taken}"
        yield Mistake("wrong-unit", what, f"Convert it to {taken}"), scale * rotation.turn_about(axis, wrong_deg)


def _offset_mistakes(frame: Frame, tree: FrameTree, between: str) -> Iterator[tuple[Mistake, Floats]]:
    offset = frame.link.offset
    numbers = f"({joined(offset[: len(frame.axes)])})"
    name = f"The {'corner' if frame.cell else 'position'} of {frame.label}" if frame.placed else f"The shift {between}"
    if offset.any():
        yield Mistake("missing-offset", f"{name}, {numbers}, was left out", "Apply it once"), ORIGIN
        yield Mistake("doubled-offset", f"{name}, {numbers}, was applied twice", "Apply it once"), 2 * offset
    if frame.cell is not None:
        for code, how, corner in _wrong_corners(frame, frame.cell, tree):
            yield Mistake(code, f"{name} was taken as ({joined(corner)}), {how}", f"It is {numbers}"), corner


def _wrong_corners(frame: Frame, cell: GridCell, tree: FrameTree) -> Iterator[tuple[str, str, Floats]]:
    offset, along = frame.link.offset, IDENTITY[list(cell.axes)]
    for steps in ((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)):
        yield "off-by-one", "which is that of the next tile", offset + cell.size * np.dot(steps, along)
    for rival in tree:
        if rival.cell and rival.parent == frame.parent and rival.cell.index == cell.index and rival is not frame:
            sizes = f"tiles of {trimmed(rival.cell.size)} {frame.unit}, not {trimmed(cell.size)}"
            yield "wrong-tile-size", f"which is that of {rival.label}: {sizes}", rival.link.offset
            yield (
                "wrong-tile-size",
                f"by counting {sizes}",
                offset + (rival.cell.size - cell.size) * np.dot(cell.index, along),
            )
