"""A rotation taken apart into its turns, to be played one after another."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from viewer.geometry.arrays import IDENTITY, Floats, unit
from viewer.geometry.conventions import AXES
from viewer.geometry.euler import EulerFields
from viewer.geometry.rotation import as_axis_angle, turn_about

_LOCKED_WITHIN_DEG = 0.5


@dataclass(frozen=True, eq=False)
class Turn:
    """One ring of a gimbal, as the rings outside it have carried it.

    It has turned `angle_deg` from `start` about `axis`. `letter` names the axis that it had before any turn.
    """

    name: str
    letter: str
    axis: Floats
    start: Floats
    angle_deg: float

    def arc(self, angle_deg: float) -> Floats:
        """Unit vectors from its start through an angle."""
        angles = np.radians(np.linspace(0, angle_deg, 49))[:, None]
        return np.asarray(np.cos(angles) * self.start + np.sin(angles) * np.cross(self.axis, self.start))


@dataclass(frozen=True, eq=False)
class Gimbal:
    """The `turns` of a rotation in the order that they act, and the `matrix` that they have come to."""

    turns: tuple[Turn, ...]
    matrix: Floats

    @classmethod
    def of(cls, matrix: Floats, fields: EulerFields | None, played: float = 1) -> Gimbal:
        """A rotation played from 0 to 1 by these Euler angles. With none it is one turn, as in a quaternion."""
        if fields is None:
            whole = [("", "", *as_axis_angle(matrix))]
        else:
            angles, axes = fields.angles(matrix), fields.axes
            whole = [(fields.names[i], axes[i][1], AXES[axes[i]], angles[i]) for i in fields.outermost_first]
        turns, carried = [], IDENTITY
        for later, (name, letter, axis, angle_deg) in enumerate(whole):
            so_far_deg = angle_deg * float(np.clip(later + 1 - (1 - played) * len(whole), 0, 1))
            start = unit(np.cross(axis, IDENTITY[(np.abs(axis).argmax() + 2) % 3]))
            turns.append(Turn(name, letter, carried @ axis, carried @ start, so_far_deg))
            carried = carried @ turn_about(axis, so_far_deg)
        return cls(tuple(turns[::-1]), carried)

    @property
    def is_locked(self) -> bool:
        """Whether the first and the last of three turns are about one line."""
        return len(self.turns) == 3 and abs(abs(self.turns[1].angle_deg) - 90) < _LOCKED_WITHIN_DEG
