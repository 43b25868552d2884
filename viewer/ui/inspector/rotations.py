"""The probe's rotation, in the form that the game's files hold or in every form. Each can be typed into."""

from collections.abc import Callable
from typing import NamedTuple, get_args

import numpy as np
from PySide6.QtWidgets import QWidget

from viewer.files.pasted import read_fields
from viewer.games.snapshot import AnySnapshot
from viewer.geometry import rotation
from viewer.geometry.arrays import ORIGIN, Floats, unit
from viewer.geometry.euler import EulerFields
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import joined
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import EulerOrder, RotationForm
from viewer.ui.widgets.controls import Choice, column, holder, label, row, say
from viewer.ui.widgets.number_row import NumberRow

_QUATERNION_TIP = "A unit quaternion, written {}. Type one part, or paste all four; it is normalised."
_MATRIX_TIP = "Acts on column vectors, so its columns are the turned x, y and z axes. Paste nine numbers, row by row."
_CAPTIONS_PX: dict[RotationForm, int] = {"wxyz": 72, "xyzw": 72, "axis-angle": 72, "euler": 0, "matrix": 104}


class _Shown(NamedTuple):
    snapshot: AnySnapshot
    frame: Frame
    form: RotationForm
    fields: EulerFields


class _RotationRow(NumberRow):
    """The probe's rotation in one frame and one form."""

    def __init__(self, place: Callable[[Pose], None], caption_px: int, columns: int = 4) -> None:
        super().__init__(self._typed, caption_px=caption_px, columns=columns)
        self._place = place
        self._shown: _Shown | None = None
        self.read_pasted = self._labelled_angles

    def show_rotation(self, shown: _Shown, matrix: Floats, caption: str = "") -> None:
        self._shown, form, fields = shown, shown.form, shown.fields
        self.typed_unit, self.spells_out = "degrees" * (form == "euler"), "yaw" in fields.names
        match form:
            case "wxyz" | "xyzw":
                tip = _QUATERNION_TIP.format(", ".join(form))
                self.display(caption or f"quat {form}", tip, tuple(form), rotation.as_quaternion(matrix, form), 4)
            case "axis-angle":
                values = np.append(*rotation.as_axis_angle(matrix))
                self.display(form, "A unit axis, and degrees about it", ("x", "y", "z", "°"), values, 3)
            case "euler":
                tip = f"Euler angles in degrees, where R = {fields.product}"
                self.display(caption or "Euler", tip, fields.names, fields.angles(matrix), 2 if self.spells_out else 3)
            case "matrix":
                self.display(form, _MATRIX_TIP, ("",) * 9, matrix.flat, 4)

    def _labelled_angles(self, text: str) -> list[float] | None:
        if self._shown is None or self._shown.form != "euler" or "=" not in text:
            return None
        return read_fields(text, self._shown.fields.names, "degrees")

    def _typed(self, numbers: list[float]) -> None:
        assert self._shown is not None
        snapshot, frame, form, fields = self._shown
        match form:
            case "wxyz" | "xyzw":
                matrix = rotation.from_quaternion(numbers, form)
            case "axis-angle":
                matrix = rotation.turn_about(numbers[:3], numbers[3])
            case "euler":
                matrix = fields.matrix(numbers)
            case "matrix":
                matrix = rotation.from_matrix(np.reshape(numbers, (3, 3)))
        self._place(snapshot.tree.pose_from(frame.name, ORIGIN, matrix).at(snapshot.probe.position))


class OwnRotation(QWidget):
    """The form that the game's files hold. Between two conventions, it is the form that each one's users know."""

    def __init__(self, place: Callable[[Pose], None]) -> None:
        super().__init__()
        self._rows = [_RotationRow(place, 72), _RotationRow(place, 72)]
        self._remark = label(role="dim")
        self.setLayout(column(*self._rows, self._remark, gap_px=2))

    def display(self, snapshot: AnySnapshot) -> None:
        game, inspection = snapshot.coordinates, snapshot.inspection
        names = list(dict.fromkeys(inspection.route)) if game.conventions else [inspection.frames[0]]
        for index, shown in enumerate(self._rows):
            frame, form = snapshot.tree[names[index % len(names)]], game.rotation_form
            if game.conventions:
                form = "euler" if frame.euler else frame.quaternion or form
            matrix = snapshot.tree.rotation_in(frame.name, snapshot.probe) if form and index < len(names) else None
            shown.setVisible(matrix is not None)
            if form and matrix is not None:
                caption = f"{frame.label} {'°' if form == 'euler' else 'quat'}" if game.conventions else ""
                shown.show_rotation(
                    _Shown(snapshot, frame, form, frame.euler or _by_axes(game.euler_order)), matrix, caption
                )
        is_relative = bool(game.rotation_form) and snapshot.tree.is_turned(names[0])
        say(self._remark, f"That rotation is relative to {snapshot.tree[names[0]].label}." * is_relative)


class Rotations(QWidget):
    """Every form, in any of the inspector's frames."""

    def __init__(self, place: Callable[[Pose], None]) -> None:
        super().__init__()
        self._snapshot: AnySnapshot | None = None
        self._frame_index: dict[str, int] = {}
        self._chosen_fields: dict[str, EulerFields] = {}
        self._frame: Choice[int] = Choice(
            "Rotation frame", "The frame that the rotation is written in", {}, self._choose_frame
        )
        tip = "The system's own angles, or an order of the matrix product, whose last letter acts first"
        self._fields: Choice[EulerFields] = Choice("Euler order", tip, {}, self._choose_fields)
        self._fields.setFixedWidth(100)
        self._rows = {
            form: _RotationRow(place, caption_px, 3 if form == "matrix" else 4)
            for form, caption_px in _CAPTIONS_PX.items()
        }
        rows = (row(self._fields, each) if form == "euler" else each for form, each in self._rows.items())
        self._forms, self._remark = holder(column(*rows, gap_px=2)), label(role="dim")
        written_in = label("written in", wrap=False)
        written_in.setFixedWidth(104)
        self.setLayout(column(row(written_in, self._frame, stretch=1), self._forms, self._remark, gap_px=2))

    def display(self, snapshot: AnySnapshot) -> None:
        self._snapshot = snapshot
        frames, game = snapshot.inspection.frames, snapshot.coordinates
        self._frame.offer({snapshot.tree[name].label: index for index, name in enumerate(frames)})
        self._frame.show_value(min(self._frame_index.get(game.key, 0), len(frames) - 1))
        frame = snapshot.tree[frames[self._frame.value]]
        own = {"own Euler": frame.euler} if frame.euler else {}
        self._fields.offer(own | {f"Euler {order}": _by_axes(order) for order in get_args(EulerOrder)})
        fields = self._chosen_fields.get(frame.label) or frame.euler or _by_axes(game.euler_order)
        self._fields.show_value(fields)
        matrix = snapshot.tree.rotation_in(frame.name, snapshot.probe)
        self._forms.setVisible(matrix is not None)
        if matrix is None:
            along = unit(snapshot.tree.transform(frame.name).directions(snapshot.probe.forward)[:2])
            say(self._remark, f"This frame bends angles, so it has only a direction: ({joined(along)}).")
            return
        say(self._remark, "")
        for form, shown in self._rows.items():
            shown.show_rotation(_Shown(snapshot, frame, form, fields), matrix)

    def _choose_frame(self, index: int) -> None:
        if self._snapshot is not None:
            self._frame_index[self._snapshot.coordinates.key] = index
            self.display(self._snapshot)

    def _choose_fields(self, fields: EulerFields) -> None:
        if self._snapshot is not None:
            self._chosen_fields[self._frame.currentText()] = fields
            self.display(self._snapshot)


def _by_axes(order: EulerOrder) -> EulerFields:
    """Angles that are named for their axes, and listed as the product is written."""
    return EulerFields(order, tuple(order.lower()), tuple(f"+{letter}" for letter in order.lower()))
