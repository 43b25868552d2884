"""The probe's rotation, in the form that the game's files hold or in every form. Each can be typed into."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import numpy as np
from PySide6.QtWidgets import QWidget

from viewer.games.snapshot import AnySnapshot
from viewer.geometry import rotation
from viewer.geometry.arrays import Floats, unit
from viewer.geometry.numbers import joined
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import EulerOrder, QuaternionOrder, RotationForm
from viewer.ui.widgets.controls import Choice, column, holder, label, row, say
from viewer.ui.widgets.number_row import NumberRow

_QUATERNION_TIP = "A unit quaternion, written {}. Type one part, or paste all four; it is normalised."
_MATRIX_TIP = "Acts on column vectors, so its columns are the turned x, y and z axes. Paste nine numbers, row by row."


class Rotations(QWidget):
    def __init__(self, place: Callable[[Pose], None], *, every_form: bool = True) -> None:
        super().__init__()
        self._every_form = every_form
        self._place = place
        self._snapshot: AnySnapshot | None = None
        self._frame_index: dict[str, int] = {}
        self._order: dict[str, EulerOrder] = {}
        self._frame: Choice[int] = Choice(
            "Rotation frame", "The frame that the rotation is written in", {}, self._choose_frame
        )
        orders: dict[str, EulerOrder] = {f"Euler {order}": order for order in get_args(EulerOrder)}
        self._euler_order = Choice(
            "Euler order",
            "The order of the matrix product: the last letter acts first",
            orders,
            self._choose_order,
        )
        self._quaternions = {
            order: NumberRow(partial(self._typed_quaternion, order), caption_px=72)
            for order in get_args(QuaternionOrder)
        }
        self._axis_angle = NumberRow(self._typed_axis_angle, caption_px=72)
        self._euler = NumberRow(self._typed_euler, caption_px=0)
        self._euler.typed_unit = "degrees"
        self._rows = NumberRow(self._typed_matrix, columns=3)
        self._remark = label(role="dim")
        self._euler_order.setFixedWidth(100)
        self._rows_of_forms: dict[RotationForm, QWidget] = {
            "wxyz": self._quaternions["wxyz"],
            "xyzw": self._quaternions["xyzw"],
            "axis-angle": self._axis_angle,
            "euler": holder(row(self._euler_order, self._euler)),
            "matrix": self._rows,
        }
        written_in = label("written in", wrap=False)
        written_in.setFixedWidth(104)
        choice = holder(row(written_in, self._frame, stretch=1))
        self.setLayout(column(choice, *self._rows_of_forms.values(), self._remark, gap_px=2))
        choice.setVisible(every_form)

    def display(self, snapshot: AnySnapshot) -> None:
        self._snapshot = snapshot
        frames, game = snapshot.inspection.frames, snapshot.coordinates
        self._frame.offer({snapshot.tree[name].label: index for index, name in enumerate(frames)})
        self._frame.show_value(min(self._frame_index.get(game.key, 0), len(frames) - 1))
        self._euler_order.show_value(self._order.get(game.key, game.euler_order))
        name = frames[self._frame.value]
        matrix = snapshot.tree.rotation_in(name, snapshot.probe)
        for form, shown in self._rows_of_forms.items():
            is_wanted = matrix is not None and (self._every_form or form == game.rotation_form)
            shown.setVisible(is_wanted)
            if matrix is not None and is_wanted:
                self._show_form(form, matrix)
        remark = ""
        if matrix is None and self._every_form:
            along = unit(snapshot.tree.transform(name).directions(snapshot.probe.forward)[:2])
            remark = f"This frame bends angles, so it has only a direction: ({joined(along)})."
        elif not self._every_form and game.rotation_form and snapshot.tree.is_turned(name):
            remark = f"That rotation is relative to {snapshot.tree[name].label}."
        say(self._remark, remark)

    def _show_form(self, form: RotationForm, matrix: Floats) -> None:
        match form:
            case "wxyz" | "xyzw":
                tip, values = _QUATERNION_TIP.format(", ".join(form)), rotation.as_quaternion(matrix, form)
                self._quaternions[form].display(f"quat {form}", tip, tuple(form), values, 4)
            case "axis-angle":
                values = np.append(*rotation.as_axis_angle(matrix))
                self._axis_angle.display(form, "A unit axis, and degrees about it", ("x", "y", "z", "°"), values, 3)
            case "euler":
                order = self._euler_order.value
                tip = "Degrees about each axis, where R = " + " · ".join(f"R{letter}" for letter in order.lower())
                self._euler.display("Euler", tip, tuple(order.lower()), rotation.as_euler(matrix, order), 3)
            case "matrix":
                self._rows.display(form, _MATRIX_TIP, ("",) * 9, matrix.flat, 4)

    def _choose_frame(self, index: int) -> None:
        if self._snapshot is not None:
            self._frame_index[self._snapshot.coordinates.key] = index
            self.display(self._snapshot)

    def _choose_order(self, order: EulerOrder) -> None:
        if self._snapshot is not None:
            self._order[self._snapshot.coordinates.key] = order
            self.display(self._snapshot)

    def _typed_quaternion(self, order: QuaternionOrder, numbers: list[float]) -> None:
        self._turn_to(rotation.from_quaternion(numbers, order))

    def _typed_axis_angle(self, numbers: list[float]) -> None:
        self._turn_to(rotation.turn_about(numbers[:3], numbers[3]))

    def _typed_euler(self, numbers: list[float]) -> None:
        self._turn_to(rotation.from_euler(numbers, self._euler_order.value))

    def _typed_matrix(self, numbers: list[float]) -> None:
        self._turn_to(rotation.from_matrix(np.reshape(numbers, (3, 3))))

    def _turn_to(self, matrix: Floats) -> None:
        if (snapshot := self._snapshot) is not None:
            frame = snapshot.inspection.frames[self._frame.value]
            self._place(snapshot.tree.pose_from(frame, (0, 0, 0), matrix).at(snapshot.probe.position))
