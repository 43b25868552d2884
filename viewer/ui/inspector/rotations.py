"""The probe's rotation in every form at once. Each form can be typed into."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import numpy as np
from PySide6.QtWidgets import QWidget

from viewer.games.base import AnySnapshot
from viewer.geometry import rotation
from viewer.geometry.arrays import Floats, unit
from viewer.geometry.numbers import joined
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import EulerOrder, QuaternionOrder
from viewer.ui.controls import Choice, column, holder, label, row
from viewer.ui.number_row import NumberRow

_QUATERNION_TIP = "A unit quaternion, written {}. Type one part, or paste all four; it is normalised."
_MATRIX_TIP = "Acts on column vectors, so its columns are the turned x, y and z axes. Paste nine numbers, row by row."


class Rotations(QWidget):
    """Until `ready` is set, the forms that need scipy stay empty."""

    def __init__(self, place: Callable[[Pose], None]) -> None:
        super().__init__()
        self.ready = False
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
        self._rows = NumberRow(self._typed_matrix, columns=3)
        self._direction = label(role="dim")
        self._euler_order.setFixedWidth(100)
        forms = column(*self._quaternions.values(), self._axis_angle, row(self._euler_order, self._euler), self._rows)
        forms.setSpacing(2)
        self._forms = holder(forms)
        written_in = label("written in", wrap=False)
        written_in.setFixedWidth(104)
        self.setLayout(column(row(written_in, self._frame, stretch=1), self._forms, self._direction))

    def display(self, snapshot: AnySnapshot) -> None:
        self._snapshot = snapshot
        frames, key = snapshot.inspection.frames, snapshot.game.key
        self._frame.offer({snapshot.tree[name].label: index for index, name in enumerate(frames)})
        self._frame.show_value(min(self._frame_index.get(key, 0), len(frames) - 1))
        self._euler_order.show_value(self._order.get(key, snapshot.game.euler_order))
        name = frames[self._frame.value]
        matrix = snapshot.tree.rotation_in(name, snapshot.probe)
        self._forms.setVisible(matrix is not None)
        self._direction.setVisible(matrix is None)
        if matrix is None:
            along = unit(snapshot.tree.transform(name).directions(snapshot.probe.forward)[:2])
            self._direction.setText(f"This frame bends angles, so it has only a direction: ({joined(along)}).")
        else:
            self._show_forms(matrix)

    def _show_forms(self, matrix: Floats) -> None:
        order = self._euler_order.value
        for parts, shown in self._quaternions.items():
            values = rotation.as_quaternion(matrix, parts) if self.ready else None
            shown.display(f"quat {parts}", _QUATERNION_TIP.format(", ".join(parts)), tuple(parts), values, 4)
        axis_angle = np.append(*rotation.as_axis_angle(matrix)) if self.ready else None
        self._axis_angle.display("axis-angle", "A unit axis, and degrees about it", ("x", "y", "z", "°"), axis_angle, 3)
        product = " · ".join(f"R{letter}" for letter in order.lower())
        euler = rotation.as_euler(matrix, order) if self.ready else None
        self._euler.display("Euler", f"Degrees about each axis, where R = {product}", tuple(order.lower()), euler, 3)
        self._rows.display("matrix", _MATRIX_TIP, ("",) * 9, matrix.flat, 4)

    def _choose_frame(self, index: int) -> None:
        if self._snapshot is not None:
            self._frame_index[self._snapshot.game.key] = index
            self.display(self._snapshot)

    def _choose_order(self, order: EulerOrder) -> None:
        if self._snapshot is not None:
            self._order[self._snapshot.game.key] = order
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
