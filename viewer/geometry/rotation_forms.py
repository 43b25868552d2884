"""A rotation as the numbers that one frame writes, and as those of another."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from viewer.geometry import rotation
from viewer.geometry.arrays import Floats
from viewer.geometry.euler import EulerFields
from viewer.geometry.frames import Frame, FrameTree
from viewer.geometry.transform import FrameError

Form = Literal["euler", "wxyz", "xyzw", "matrix"]


@dataclass(frozen=True)
class Notation:
    """One form of a rotation's numbers in one frame. `euler` is the frame's own fields, and `matrix` goes by rows."""

    frame: Frame
    form: Form

    def __post_init__(self) -> None:
        if self.form not in get_args(Form):
            raise FrameError(f"a rotation's form is one of {', '.join(get_args(Form))}, not {self.form!r}")
        if self.form == "euler" and self.frame.euler is None:
            usual = self.frame.quaternion or "xyzw"
            raise FrameError(f"{self.frame.name} has no Euler angles of its own; give its form, such as {usual}")

    @property
    def fields(self) -> EulerFields:
        assert self.frame.euler is not None
        return self.frame.euler

    @property
    def names(self) -> tuple[str, ...]:
        if self.form == "matrix":
            return tuple(f"m{row}{column}" for row in range(3) for column in range(3))
        return self.fields.names if self.form == "euler" else tuple(self.form)

    def matrix(self, numbers: ArrayLike) -> Floats:
        """The matrix of one rotation's numbers, or of an array of them."""
        values = np.atleast_1d(np.asarray(numbers, dtype=np.float64))
        if self.form == "matrix" and values.shape[-2:] == (3, 3):
            values = values.reshape(*values.shape[:-2], 9)
        if values.shape[-1] != len(self.names):
            wanted = f"{len(self.names)} numbers ({' '.join(self.names)})"
            raise FrameError(f"a rotation of {self.frame.name} as {self.form} is {wanted}, not {values.shape[-1]}")
        if not np.isfinite(values).all():
            raise FrameError("a rotation's numbers must be finite")
        match self.form:
            case "euler":
                return self.fields.matrix(values)
            case "matrix":
                return rotation.from_matrix(values.reshape(*values.shape[:-1], 3, 3))
            case order:
                return rotation.from_quaternion(values, order)

    def numbers(self, matrix: Floats) -> Floats:
        match self.form:
            case "euler":
                return self.fields.angles(matrix)
            case "matrix":
                return matrix + 0.0
            case order:
                return rotation.as_quaternion(matrix, order)


class RotationRoute:
    """The way from a rotation's numbers in one frame to those in another. A matrix R becomes `left` R `right`^T.

    The two are one change of axes, except that the turn of a placed frame, such as a car's, is only in `left`.
    """

    def __init__(self, tree: FrameTree, source: str, target: str, given: Form, wanted: Form) -> None:
        left = tree.route(source, target).transform
        right = tree.route(tree.convention_of(source).name, tree.convention_of(target).name).transform
        if not left.keeps_angles:
            raise FrameError(
                f"angles are bent between {source} and {target}, so a rotation in one is none in the other"
            )
        self.left, self.right = left.linear / left.scale, right.linear / right.scale
        self.given, self.wanted = Notation(tree[source], given), Notation(tree[target], wanted)

    def matrix(self, numbers: ArrayLike) -> Floats:
        return self.left @ self.given.matrix(numbers) @ self.right.T

    def converted(self, numbers: ArrayLike) -> Floats:
        return self.wanted.numbers(self.matrix(numbers))
