"""How a tool or an engine numbers space, faces and textures."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from typing import Literal, cast, get_args

import numpy as np

from viewer.geometry.arrays import IDENTITY, UP, Floats
from viewer.geometry.euler import EulerFields
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.rotation import EulerOrder, QuaternionOrder
from viewer.geometry.transform import FrameError, Transform

Winding = Literal["cw", "ccw"]
UvOrigin = Literal["top-left", "bottom-left"]

AXES = {
    f"{sign}{letter}": factor * IDENTITY[index] + 0.0
    for index, letter in enumerate("xyz")
    for sign, factor in (("+", 1), ("-", -1))
}
UNIT_NAMES = {1.0: "m", 0.01: "cm", 0.001: "mm", 0.0254: "in", 0.3048: "ft"}
_ANGLES = re.compile(r"(?:\w+[-+][xyz] ){2}\w+[-+][xyz]")
_UNIT_RANGE_M = (1e-6, 1e6)


@dataclass(frozen=True)
class Convention:
    """One system's axes, unit, winding and UV origin; see resources/conventions.toml. None means undefined."""

    name: str
    label: str
    right: str
    up: str
    forward: str
    winding: Winding
    uv: UvOrigin
    unit: float | None = None
    front: str | None = None
    quaternion: QuaternionOrder | None = None
    euler: str | None = None
    angles: str = "x+x y+y z+z"
    has_importer: bool = False
    unverified: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        choices = dict.fromkeys(("right", "up", "forward", "front"), tuple(AXES)) | {
            "winding": get_args(Winding),
            "uv": get_args(UvOrigin),
            "quaternion": get_args(QuaternionOrder),
            "euler": tuple(order.lower() for order in get_args(EulerOrder)),
        }
        for key, allowed in choices.items():
            if (value := getattr(self, key)) not in (None, *allowed):
                raise FrameError(f"{key} is one of {', '.join(allowed)}, not {value!r}")
        if not _ANGLES.fullmatch(self.angles) or len({field[-1] for field in self.angles.split()}) < 3:
            raise FrameError(f"angles is a name and a signed axis for each axis, as in {Convention.angles!r}")
        if len({self.right[1], self.up[1], self.forward[1]}) < 3:
            raise FrameError(
                f"right {self.right}, up {self.up} and forward {self.forward} must be three different axes"
            )
        if self.front is not None and self.front[1] == self.up[1]:
            raise FrameError(f"the model's front, {self.front}, must be level, and up is {self.up}")
        if not _UNIT_RANGE_M[0] <= self.metres <= _UNIT_RANGE_M[1]:
            raise FrameError("unit is the metres in one unit, from {:g} to {:g}".format(*_UNIT_RANGE_M))

    @property
    def metres(self) -> float:
        return 1.0 if self.unit is None else self.unit

    @property
    def axes_from_compass(self) -> Floats:
        """The matrix that gives its axes, for a view that looks north."""
        return np.column_stack([AXES[self.right], AXES[self.forward], AXES[self.up]])

    @property
    def is_right_handed(self) -> bool:
        return bool(np.linalg.det(self.axes_from_compass) > 0)

    @property
    def outward_sign(self) -> int:
        """+1 if (b - a) x (c - a) of a stored triangle points out of the surface, and -1 if it points in."""
        return 1 if self.is_right_handed == (self.winding == "ccw") else -1

    @property
    def hand_words(self) -> str:
        return "right-handed" if self.is_right_handed else "left-handed"

    @property
    def winding_words(self) -> str:
        return "clockwise" if self.winding == "cw" else "anticlockwise"

    @property
    def euler_fields(self) -> EulerFields | None:
        if self.euler is None:
            return None
        names, axes = zip(*((field[:-2], field[-2:]) for field in self.angles.split()), strict=True)
        return EulerFields(cast(EulerOrder, self.euler[::-1].upper()), names, axes)

    def frame(self, *, keep_front: bool = False) -> Frame:
        """Its frame. Those that keep the view agree on what is right, up and ahead.

        Those that keep the front, named NAME.front, agree on where a model's nose points: south, at the viewer.
        """
        name, axes = self.name, self.axes_from_compass
        if keep_front:
            if self.front is None:
                raise FrameError(f"{self.label} does not say where a model's front is, so it can only keep the view")
            tail = -axes.T @ AXES[self.front]
            name, axes = f"{name}.front", axes @ np.column_stack([np.cross(tail, UP), tail, UP])
        link = Transform(name, COMPASS, axes / self.metres)
        unit = UNIT_NAMES.get(self.metres, "unit")
        return Frame(name, link, self.label, unit=unit, euler=self.euler_fields, quaternion=self.quaternion)


def formula(linear: Floats) -> str:
    """What a point becomes under a scaled change of axes, such as "(x, z, -y) * 100"."""
    terms, scale = ("-" * bool(row.sum() < 0) + "xyz"[np.abs(row).argmax()] for row in linear), np.abs(linear).max()
    return f"({', '.join(terms)})" + ("" if scale == 1 else f" * {scale:.6g}")


def conventions_in(toml: str) -> dict[str, Convention]:
    return {
        name: Convention(name, **table | {"unverified": frozenset(table.get("unverified", ()))})
        for name, table in tomllib.loads(toml).items()
    }
