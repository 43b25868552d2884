"""A route written out as arithmetic with the real numbers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import IDENTITY, Floats
from viewer.geometry.frames import Frame, FrameTree, Hop, Route, ground_axes
from viewer.geometry.numbers import exact, fixed, joined, trimmed
from viewer.geometry.transform import Transform


@dataclass(frozen=True)
class WorkedHop:
    """A hop's working. `summary` says what it does; `sums` has an (axis, sum, result) for each number."""

    hop: Hop
    summary: str
    sums: tuple[tuple[str, str, str], ...]


def changes_anything(transform: Transform) -> bool:
    return bool(np.abs(transform.offset).max() > 1e-9 or np.abs(transform.linear - IDENTITY).max() > 1e-9)


def work(route: Route, point: ArrayLike) -> list[WorkedHop]:
    stages = route.trace(point)
    return [
        WorkedHop(hop, _summary(hop), _sums(hop, before, after))
        for hop, before, after in zip(route.hops, stages, stages[1:], strict=False)
    ]


def point_text(frame: Frame, point: Floats, decimals: int | None = None) -> str:
    return joined(point[: len(frame.axes)], frame.decimals if decimals is None else decimals)


def ground_text(tree: FrameTree, frame: str, point: Floats) -> str:
    """A `compass` point as a frame's two ground numbers, such as "world x 3.5, z -4.0"."""
    numbers, axes = tree.transform(frame).points(point), tree[frame].axes
    decimals = min(tree[frame].decimals, 2)
    parts = [f"{axes[i]} {fixed(numbers[i], decimals)}" for i in ground_axes(tree, frame) if i < len(axes)]
    return f"{tree[frame].label} {', '.join(parts)}"


def axis_words(frame: Frame, frame_from_compass: Floats) -> str:
    """Where each axis grows, such as "x east, y up, z north"."""
    words = (("east", "west"), ("north", "south"), ("up", "down"))

    def way(row: Floats) -> str:
        return "-".join(words[i][int(row[i] < 0)] for i in (1, 0, 2) if abs(row[i]) > 1e-9)

    return ", ".join(f"{axis} {way(row)}" for axis, row in zip(frame.axes, frame_from_compass, strict=False))


def scale_words(scale: float) -> str:
    return f"multiply by {scale:.6g}" if scale > 1 else f"divide by {1 / scale:.6g}"


def _summary(hop: Hop) -> str:
    transform = hop.transform
    parts = []
    if not transform.keeps_angles:
        parts.append("project")
    else:
        axes = transform.linear / transform.scale
        if np.abs(axes - IDENTITY).max() > 1e-9:
            placed = hop.source.placed or hop.target.placed
            relabel = "relabel the axes" + (" (a mirror)" if transform.mirrors else "")
            parts.append("turn" if placed else relabel)
        if abs(transform.scale - 1) > 1e-3:
            parts.append(scale_words(transform.scale))
    if transform.offset.any():
        parts.append("shift")
    return ", then ".join(parts) or "the same numbers"


def _sums(hop: Hop, before: Floats, after: Floats) -> tuple[tuple[str, str, str], ...]:
    linear, offset = hop.transform.linear, hop.transform.offset
    if not offset.any() and (linear == IDENTITY).all():
        return ()
    sums = []
    for axis, factors, shift, result in zip(hop.target.axes, linear, offset, after, strict=False):
        terms = [
            _product(factor, trimmed(value, hop.source.decimals))
            for factor, value in zip(factors, before, strict=True)
            if abs(factor) > 1e-9
        ]
        if shift:
            terms.append(trimmed(shift, hop.target.decimals))
        text = " + ".join(terms).replace("+ -", "- ")
        sums.append((axis, text, trimmed(result, hop.target.decimals)))
    return tuple(sums)


def _product(factor: float, value: str) -> str:
    factor = abs(factor) if value == "0" else factor  # Never "-0".
    if abs(factor - 1) < 1e-9:
        return value
    value = f"({value})" if value.startswith("-") else value
    if abs(factor + 1) < 1e-9:
        return f"-{value}"
    divisor = 1 / abs(factor)
    if divisor >= 2 and divisor == round(divisor):
        return f"{'-' if factor < 0 else ''}{value}/{exact(divisor)}"
    return f"{trimmed(factor, 5)}×{value}"
