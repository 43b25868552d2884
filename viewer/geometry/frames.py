"""Named frames, and the tree that hangs them all from `compass`."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry.arrays import IDENTITY, Floats, Ints, triples
from viewer.geometry.euler import EulerFields
from viewer.geometry.lossy import LossyStep
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import QuaternionOrder, straightened
from viewer.geometry.transform import FrameError, Transform

COMPASS = "compass"


@dataclass(frozen=True)
class GridCell:
    """A frame's place in a regular grid: `index` counts from 0, along the two `axes` of its parent."""

    size: float
    index: tuple[int, int]
    axes: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Frame:
    """A way of numbering space.

    `link` joins it to its parent, written in whichever direction is natural; the other is derived.
    A frame with two axis names is still 3D, and carries its third number unseen.
    A `placed` frame is a thing standing in its parent, such as a building, rather than another convention
    for the same space. Rotations in it are relative to that thing.
    `euler` and `quaternion` say how its system writes a rotation, and `whole` how it makes a tile of a point.
    """

    name: str
    link: Transform
    label: str
    axes: tuple[str, ...] = ("x", "y", "z")
    unit: str = "m"
    decimals: int = 3
    placed: bool = False
    cell: GridCell | None = None
    euler: EulerFields | None = None
    quaternion: QuaternionOrder | None = None
    whole: LossyStep | None = None

    def __post_init__(self) -> None:
        if self.name not in (self.link.source, self.link.target):
            raise FrameError(f"{self.name} cannot hang by a link from {self.link.source} to {self.link.target}")

    @property
    def parent(self) -> str:
        return self.link.target if self.link.source == self.name else self.link.source

    def check_count(self, numbers: Sized) -> None:
        if len(numbers) != len(self.axes):
            raise FrameError(f"{self.name} takes {len(self.axes)} numbers ({' '.join(self.axes)}), not {len(numbers)}")

    def link_from(self, source: str) -> Transform:
        return self.link if self.link.source == source else self.link.inverse()

    def renamed(self, name: str) -> Frame:
        link = self.link_from(self.parent)
        return replace(self, name=name, link=Transform(name, link.source, link.linear, link.offset))

    def child(
        self, name: str, label: str, position: ArrayLike, rotation: ArrayLike = IDENTITY, cell: GridCell | None = None
    ) -> Frame:
        """The frame of a thing that stands in this one, with the same axis names, unit and angles."""
        link = Transform(self.name, name, rotation, position)
        return replace(self, name=name, link=link, label=label, placed=True, cell=cell, whole=None)


ROOT = Frame(COMPASS, Transform(COMPASS, COMPASS), "compass", ("east", "north", "up"), "unit")


@dataclass(frozen=True)
class Hop:
    source: Frame
    target: Frame
    transform: Transform


@dataclass(frozen=True)
class Route:
    """The way from one frame to another: up to their nearest common ancestor, then down."""

    source: Frame
    target: Frame
    hops: tuple[Hop, ...]

    @property
    def transform(self) -> Transform:
        start = Transform(self.source.name, self.source.name)
        return reduce(lambda so_far, hop: hop.transform @ so_far, self.hops, start)

    def trace(self, points: ArrayLike) -> list[Floats]:
        """The numbers at the start, and after each hop."""
        stages = [triples(points)]
        for hop in self.hops:
            stages.append(hop.transform.points(stages[-1]))
        return stages


class FrameTree:
    """An immutable set of frames, each given after its parent."""

    def __init__(self, frames: Iterable[Frame] = (), base: FrameTree | None = None) -> None:
        self._frames: dict[str, Frame] = dict(base._frames) if base else {COMPASS: ROOT}
        self._base = base
        self._to_compass = {COMPASS: ROOT.link}
        for frame in frames:
            if frame.name in self._frames:
                raise FrameError(f"there are two frames named {frame.name}")
            if frame.parent not in self._frames:
                raise FrameError(f"{frame.name} hangs from {frame.parent}, which is not in the tree")
            self._frames[frame.name] = frame

    def extended(self, frames: Iterable[Frame]) -> FrameTree:
        return FrameTree(frames, self)

    def __iter__(self) -> Iterator[Frame]:
        return iter(self._frames.values())

    def __contains__(self, name: str) -> bool:
        return name in self._frames

    def __getitem__(self, name: str) -> Frame:
        if name not in self._frames:
            close = difflib.get_close_matches(name.lower(), self._frames, n=1)
            raise FrameError(f"there is no frame {name!r}" + (f"; did you mean {close[0]}?" if close else ""))
        return self._frames[name]

    def lineage(self, name: str) -> list[Frame]:
        """The frame, its parent, and so on up to `compass`."""
        frames = [self[name]]
        while frames[-1] is not ROOT:
            frames.append(self._frames[frames[-1].parent])
        return frames

    def route(self, source: str, target: str) -> Route:
        rising, falling = self.lineage(source), self.lineage(target)
        while rising and falling and rising[-1] is falling[-1]:
            del rising[-1], falling[-1]
        hops = [Hop(frame, self[frame.parent], frame.link_from(frame.name)) for frame in rising]
        hops += [Hop(self[frame.parent], frame, frame.link_from(frame.parent)) for frame in reversed(falling)]
        return Route(self[source], self[target], tuple(hops))

    def transform(self, target: str, source: str = COMPASS) -> Transform:
        """The map `target_from_source`."""
        if COMPASS not in (source, target):
            return self.route(source, target).transform
        name = source if target == COMPASS else target
        if self._base is not None and name in self._base:
            return self._base.transform(target, source)
        unknown = []
        while name not in self._to_compass:
            unknown.append(frame := self[name])
            name = frame.parent
        transform = self._to_compass[name]
        for frame in reversed(unknown):
            transform = self._to_compass[frame.name] = transform @ frame.link_from(frame.name)
        return transform if target == COMPASS else transform.inverse()

    def rotation_in(self, name: str, pose: Pose) -> Floats | None:
        """The pose's rotation as this frame writes it; None in a frame that does not keep angles.

        With axis matrix C that is C R C^T, a rotation even when C mirrors. In a placed frame the left C
        includes the thing's own turn and the right one does not, which gives the rotation relative to it.
        """
        convention = self._convention(name)
        if not convention.keeps_angles:
            return None
        axes = convention.linear / convention.scale
        relative = axes.T @ self.transform(name).linear @ pose.rotation
        return axes @ straightened(relative) @ axes.T

    def is_turned(self, name: str) -> bool:
        """Whether it is a placed frame whose axes are not those of its convention."""
        return not np.allclose(self.transform(name).linear, self._convention(name).linear)

    def pose_from(self, name: str, position: ArrayLike, rotation: ArrayLike = IDENTITY) -> Pose:
        """The pose that has this position and rotation in the named frame."""
        compass_from_frame = self.transform(COMPASS, name)
        matrix = compass_from_frame.linear @ np.asarray(rotation) @ self._convention(name).linear
        return Pose(compass_from_frame.points(position), straightened(matrix))

    def convention_of(self, name: str) -> Frame:
        """The frame itself or, if it is placed, the one that it stands in."""
        return next(frame for frame in self.lineage(name) if not frame.placed)

    def _convention(self, name: str) -> Transform:
        return self.transform(self.convention_of(name).name)


def ground_axes(tree: FrameTree, frame: str) -> Ints:
    """The indices of a frame's two axes that are not its height."""
    return np.delete(np.arange(3), np.abs(tree.transform(frame).linear[:, 2]).argmax())
