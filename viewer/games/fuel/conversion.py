"""The one rule that takes a model from any convention to any other, and the ways to get it wrong."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from viewer.geometry.arrays import IDENTITY, Floats, affine
from viewer.geometry.conventions import Convention, formula
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.rotation import as_axis_angle, turn_about

# How far into the playing each step comes. The turn is last, so that it is seen on a model that is otherwise right.
_SCALE_AT, _ORDER_AT, _V_AT, _TURN_FROM = 0.03, 0.1, 0.2, 0.3


class Misstep(Enum):
    """A step of a conversion that is left out or done wrong, to see what comes of it."""

    NO_TURN = auto()
    BARE_SWAP = auto()
    ORDER_KEPT = auto()
    V_KEPT = auto()
    NODES_IGNORED = auto()
    NORMALS_AS_POINTS = auto()


def axes_between(source: Frame, target: Frame) -> Floats:
    """The signed permutation from one convention's frame to another's, without their units."""
    return np.asarray(np.sign(target.link.linear) @ np.sign(source.link.linear).T)


@dataclass(frozen=True, eq=False)
class Conversion:
    """What is done to a model's numbers. `axes` is a signed permutation, except part way through playing."""

    axes: Floats = field(default_factory=lambda: IDENTITY)
    scale: float = 1.0
    reverses: bool = False
    flips_v: bool = False

    @classmethod
    def between(
        cls,
        source: Convention,
        target: Convention,
        *,
        keep_front: bool = False,
        mistakes: frozenset[Misstep] = frozenset(),
    ) -> Conversion:
        axes = axes_between(source.frame(keep_front=keep_front), target.frame(keep_front=keep_front))
        if Misstep.NO_TURN in mistakes:
            axes = IDENTITY
        elif Misstep.BARE_SWAP in mistakes:
            axes = IDENTITY[[0, 2, 1]]
        right = cls.by_axes(source, target, axes)
        return replace(
            right,
            reverses=right.reverses and Misstep.ORDER_KEPT not in mistakes,
            flips_v=right.flips_v and Misstep.V_KEPT not in mistakes,
        )

    @classmethod
    def by_axes(cls, source: Convention, target: Convention, axes: Floats) -> Conversion:
        """The conversion by these axes, which reverses faces exactly when they would arrive inside out."""
        inside_out = bool(source.outward_sign * np.linalg.det(axes) * target.outward_sign < 0)
        return cls(axes, source.metres / target.metres, reverses=inside_out, flips_v=source.uv != target.uv)

    def then(self, later: Conversion) -> Conversion:
        reverses, flips_v = self.reverses != later.reverses, self.flips_v != later.flips_v
        return Conversion(later.axes @ self.axes, later.scale * self.scale, reverses, flips_v)

    @property
    def handedness(self) -> int:
        """-1 if it mirrors the numbers."""
        return -1 if np.linalg.det(self.axes) < 0 else 1

    @property
    def matrix(self) -> Floats:
        return affine(self.scale * self.axes)

    def points(self, points: Floats) -> Floats:
        return self.scale * points @ self.axes.T

    def normals(self, normals: Floats) -> Floats:
        return normals @ self.axes.T

    def tangents(self, tangents: Floats) -> Floats:
        """Converted tangents. As in glTF, w (n x t) points up the picture, so flipping V leaves w alone."""
        return np.concatenate([tangents[..., :3] @ self.axes.T, tangents[..., 3:] * self.handedness], axis=-1)

    def uvs(self, uvs: Floats) -> Floats:
        return np.asarray(uvs * (1, -1) + (0, 1)) if self.flips_v else uvs

    def quaternion_xyzw(self, quat_xyzw: Floats) -> Floats:
        return np.concatenate([self.handedness * self.normals(quat_xyzw[..., :3]), quat_xyzw[..., 3:]], axis=-1)

    def scales(self, scales: Floats) -> Floats:
        return np.asarray(scales @ np.abs(self.axes).T)

    def transform(self, matrix: Floats) -> Floats:
        """A 4x4 transform that does to converted points what this one did to the originals."""
        return np.asarray(self.matrix @ matrix @ np.linalg.inv(self.matrix))

    def played(self, fraction: float) -> Conversion:
        """The conversion part way: nothing done at 0, and everything at 1."""
        if fraction >= 1:
            return self
        share = max(0.0, (fraction - _TURN_FROM) / (1 - _TURN_FROM))
        negated, axis, angle_deg = self._mirror_and_turn()
        axes = turn_about(axis, share * angle_deg) @ np.diag(1 - 2 * share * negated)
        reverses, flips_v = self.reverses and fraction >= _ORDER_AT, self.flips_v and fraction >= _V_AT
        return Conversion(axes, self.scale if fraction >= _SCALE_AT else 1.0, reverses, flips_v)

    def playing_words(self, fraction: float) -> str:
        """What has been done so far."""
        now = self.played(fraction)
        steps = [f"scale by {now.scale:.6g}"] * (now.scale != 1)
        steps += ["reverse faces"] * now.reverses + ["flip V"] * now.flips_v
        if fraction > _TURN_FROM:
            steps += self._axis_steps(min(1.0, (fraction - _TURN_FROM) / (1 - _TURN_FROM)))
        return ", ".join(steps) or "the file's numbers, unchanged"

    @property
    def formula(self) -> str:
        """What a point becomes, such as "(x, z, -y)"."""
        return formula(self.scale * self.axes)

    @property
    def summary(self) -> str:
        faces, v = "reversed" if self.reverses else "kept", "flipped" if self.flips_v else "kept"
        return f"(x, y, z) becomes {self.formula}, index order {faces}, V {v}"

    def _axis_steps(self, share: float) -> list[str]:
        negated, axis, angle_deg = self._mirror_and_turn()
        steps = [f"negate {'XYZ'[negated.argmax()]}"] if negated.any() else []
        if angle_deg:
            sign = np.sign(axis[np.abs(axis).argmax()])
            direction = np.round(sign * axis / np.abs(axis).max())
            about = "XYZ"[direction.argmax()] if np.count_nonzero(direction) == 1 else f"({joined(direction)})"
            steps.append(f"turn {trimmed(sign * share * angle_deg, 0)}° about {about}")
        return steps

    def _mirror_and_turn(self) -> tuple[Floats, Floats, float]:
        """The axis to negate, marked by a 1, and the least turn that is then left."""
        options = IDENTITY[::-1] if self.handedness < 0 else np.zeros((1, 3))
        negated = max(options, key=lambda option: float(np.trace(self.axes * (1 - 2 * option))))
        axis, angle_deg = as_axis_angle(self.axes * (1 - 2 * negated))
        return negated, axis, angle_deg
