"""One tab at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from viewer.games.coordinates import Coordinates
from viewer.games.inspection import Inspection
from viewer.geometry.arrays import ORIGIN, Bools, Floats, Ints
from viewer.geometry.frames import COMPASS, Frame, FrameTree, ground_axes
from viewer.geometry.ground import Footing, Ground
from viewer.geometry.pose import Pose
from viewer.geometry.surface import Surface
from viewer.geometry.transform import Transform
from viewer.rows.document import Document
from viewer.rows.problems import Problem
from viewer.rows.selection import NOTHING, Selection
from viewer.rows.table import RowTable

D = TypeVar("D", bound=Document)
S = TypeVar("S")


class Interpreter(Protocol):
    """What a snapshot asks of its game's `Inspector`."""

    def live_frames(self, snapshot: Any) -> Sequence[Frame]: ...
    def pose_of(self, snapshot: Any, selection: Selection) -> Pose | None: ...
    def inspect(self, snapshot: Any) -> Inspection: ...
    def rows_here(self, snapshot: Any) -> Bools: ...
    def surface(self, snapshot: Any) -> Surface | None: ...
    def support(self, snapshot: Any) -> Surface | None: ...
    def problems(self, snapshot: Any) -> Sequence[Problem]: ...


@dataclass(frozen=True, eq=False)
class Snapshot(Generic[D, S]):
    """A value: every change makes a new snapshot, and every view draws from it.

    `settings` is the game's own frozen record of what its tab's controls say. While `carrying`, the selection is
    being dragged to where the probe is, and its file is not yet changed.
    """

    coordinates: Coordinates
    interpreter: Interpreter
    fixed_tree: FrameTree
    document: D
    settings: S
    probe: Pose
    selection: Selection = NOTHING
    hidden_layers: frozenset[str] = frozenset()
    carrying: bool = False

    @cached_property
    def tree(self) -> FrameTree:
        """The fixed frames of all games, and this game's frames of the moment."""
        return self.fixed_tree.extended(self.interpreter.live_frames(self))

    @property
    def compass_from_world(self) -> Transform:
        """From the frame that the rows are in."""
        return self.fixed_tree.transform(COMPASS, self.document.placements.frame)

    @cached_property
    def inspection(self) -> Inspection:
        return self.interpreter.inspect(self)

    @property
    def problems(self) -> Sequence[Problem]:
        return self.interpreter.problems(self)

    @cached_property
    def rows_here(self) -> RowTable:
        """The rows, with only those shown that share the probe's space and are in no hidden layer."""
        table = self.document.rows
        return table.only(self.interpreter.rows_here(self) & ~table.layer.where(self.hidden_layers.__contains__))

    @cached_property
    def ground(self) -> Ground | None:
        return self._placed(self.interpreter.surface(self))

    @cached_property
    def support(self) -> Ground | None:
        """The ground as the selection meets it: a building, for one, does not stand on its own floors."""
        return self._placed(self.interpreter.support(self))

    def _placed(self, surface: Surface | None) -> Ground | None:
        return Ground(surface, self.compass_from_world.inverse()) if surface else None

    @cached_property
    def footing(self) -> Footing | None:
        """What is under the probe, if there is any ground."""
        return self.support.footing(self.probe.position) if self.support else None

    @property
    def level(self) -> float | None:
        """The y of the storey that maps show: the probe's, where it has a choice of several."""
        return self.footing.level if self.footing else None

    def landed(self, point: Floats) -> Floats:
        """A point of a map, put on the ground that the map shows there."""
        if self.ground is None or self.footing is None:
            return point
        return self.ground.landed(point, None if self.footing.is_on_land else self.level)

    @property
    def row(self) -> int | None:
        """The selection's current row."""
        return self.selection.current

    def pose_of(self, selection: Selection) -> Pose | None:
        return self.interpreter.pose_of(self, selection)

    @cached_property
    def selected_pose(self) -> Pose | None:
        return self.pose_of(self.selection)

    @property
    def inspected(self) -> Selection:
        """The selection, unless the probe has left it."""
        pose = self.selected_pose
        return self.selection if pose is None or self.carrying or pose.coincides(self.probe) else NOTHING

    @property
    def group(self) -> Selection:
        """The selection, if the probe is on it or it is several rows: those are marked wherever the probe goes."""
        return self.selection if len(self.selection.rows) > 1 else self.inspected

    @property
    def unturned_bearing_deg(self) -> float:
        """Where a thing faces that has no rotation in the innermost frame of the probe, such as a room's."""
        return self.tree.pose_from(self.inspection.frames[0], ORIGIN).bearing_deg or 0.0

    def carrier(self, to: Pose) -> Transform:
        """The motion, in the rows' frame, that takes the current row to a pose."""
        start, world = self.selected_pose, self.compass_from_world.inverse()
        assert start is not None
        turn = to.rotation @ start.rotation.T
        return world @ Transform(COMPASS, COMPASS, turn, to.position - turn @ start.position) @ world.inverse()

    def carried(self, rows: Ints, to: Pose) -> tuple[Floats, Floats]:
        """The world positions and rotations of rows, if they go as one body with the current row to a pose."""
        placements, motion = self.document.placements, self.carrier(to)
        return motion.points(placements.position[rows]), motion.linear @ placements.rotation[rows]

    def probe_in(self, frame: str) -> Floats:
        return self.tree.transform(frame).points(self.probe.position)

    def probe_at(self, frame: str, numbers: Sequence[float]) -> Pose:
        """The probe moved to these numbers of a frame. Given two, it keeps its height."""
        point = self.probe_in(frame)
        ground = np.arange(3) if len(numbers) == 3 else ground_axes(self.tree, frame)
        point[ground] = numbers
        return self.probe.at(self.tree.transform(COMPASS, frame).points(point))


AnySnapshot = Snapshot[Any, Any]
