"""The numbers along a picture's edges: which frames have any, and where their ticks fall."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame, FrameTree
from viewer.geometry.numbers import trimmed
from viewer.geometry.shapes import round_length
from viewer.geometry.transform import Transform

_MOST_STEP_PX = 110
_MOST_SLANT = 1e-6
_FINEST_STEP_PER_DISTANCE = 1e-14


@dataclass(frozen=True)
class Scale:
    """One axis of a frame along one edge, from `first` at pixel 0 to `last`, which may be the lower number."""

    axis: str
    first: float
    last: float
    length_px: float

    @cached_property
    def step(self) -> float:
        """The round distance between ticks; 0 so far out that a float64 cannot tell them apart."""
        most = abs(self.last - self.first) * _MOST_STEP_PX / self.length_px
        return round_length(most) if _FINEST_STEP_PER_DISTANCE * abs(self.first) < most < math.inf else 0.0

    @cached_property
    def ticks(self) -> Floats:
        if not self.step:
            return np.empty(0)
        low, high = sorted((self.first / self.step, self.last / self.step))
        return np.arange(math.ceil(low), math.floor(high) + 1, dtype=np.float64) * self.step

    @property
    def ticks_px(self) -> Floats:
        return (self.ticks - self.first) / (self.last - self.first) * self.length_px

    def texts(self, digit_px: float) -> list[str]:
        """The number of each tick. Where they are too long to fit, only every second or fifth tick has one."""
        if not len(self.ticks):
            return []
        decimals = max(0, -math.floor(math.log10(self.step)))
        texts = [trimmed(tick, decimals) if abs(tick) < 1e15 else f"{tick:.15g}" for tick in self.ticks.tolist()]
        step_px = self.length_px * self.step / abs(self.last - self.first)
        every = next((n for n in (1, 2) if n * step_px >= (max(map(len, texts)) + 1) * digit_px), 5)
        return ["" if round(tick / self.step) % every else text for tick, text in zip(self.ticks, texts, strict=True)]


@dataclass(frozen=True)
class Alignment:
    """A frame with one axis along a picture's width and another along its height. `axes` are their indices."""

    frame: Frame
    frame_from_plane: Transform
    axes: tuple[int, int]
    #: What it has in common with the frame that takes its place when the probe moves on, such as the next tile.
    role: object

    def scales(self, lowest: Floats, highest: Floats, size_px: tuple[int, int]) -> tuple[Scale, Scale]:
        """Its scales, from left to right and from top to bottom of a picture that shows this rectangle."""
        first, last = self.frame_from_plane.points([(lowest[0], highest[1]), (highest[0], lowest[1])]).tolist()
        across, down = (
            Scale(self.frame.axes[axis], first[axis], last[axis], float(length_px))
            for axis, length_px in zip(self.axes, size_px, strict=True)
        )
        return across, down


def alignments(tree: FrameTree, names: Sequence[str], plane_from_compass: Transform) -> list[Alignment]:
    """Those of the named frames whose axes lie along the edges of a picture of this plane."""
    found = []
    for frame in (tree[name] for name in names):
        frame_from_plane = tree.transform(frame.name) @ plane_from_compass.inverse()
        weights = np.abs(frame_from_plane.linear[: len(frame.axes)])
        is_along = weights > (1 - _MOST_SLANT) * weights.sum(axis=1, keepdims=True)
        if is_along[:, :2].any(axis=0).all():
            across, down, _ = is_along.argmax(axis=0).tolist()
            role = (len(tree.lineage(frame.name)), frame.cell and frame.cell.size) if frame.placed else frame.name
            found.append(Alignment(frame, frame_from_plane, (across, down), role))
    return found


def preferred(offered: Sequence[Alignment], chosen: Alignment | None, usual: str) -> Alignment | None:
    """The chosen frame, or else one in its role, or else the frame named `usual`, or else the first."""

    def merits(each: Alignment) -> tuple[bool, ...]:
        is_usual = each.frame.name == usual
        return (each.frame.name == chosen.frame.name, each.role == chosen.role, is_usual) if chosen else (is_usual,)

    return max(offered, key=merits, default=None)
