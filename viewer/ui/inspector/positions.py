"""The probe's position, one row a frame."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from viewer.games.inspection import LossyRow
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.pose import Pose
from viewer.geometry.working import axis_words
from viewer.ui.widgets.controls import column
from viewer.ui.widgets.number_row import NumberRow


class RowPool(QWidget):
    """A column of rows that are reused, because making widgets is most of the cost of a click."""

    def __init__(self, make: Callable[[int], NumberRow]) -> None:
        super().__init__()
        self._make = make
        self._rows: list[NumberRow] = []
        self._column = column(gap_px=2)
        self.setLayout(self._column)

    def take(self, count: int) -> list[NumberRow]:
        while len(self._rows) < count:
            self._rows.append(self._make(len(self._rows)))
            self._column.addWidget(self._rows[-1])
        for index, row in enumerate(self._rows):
            row.setVisible(index < count)
        self.setVisible(count > 0)
        return self._rows[:count]


class Positions(QWidget):
    def __init__(self, place: Callable[[Pose], None]) -> None:
        super().__init__()
        self._place = place
        self._snapshot: AnySnapshot | None = None
        self._frames: Sequence[str] = ()
        self._editable = RowPool(lambda index: NumberRow(partial(self._typed, index)))
        self._lossy = RowPool(lambda index: NumberRow(None))
        self.setLayout(column(self._editable, self._lossy, gap_px=2))

    def display(self, snapshot: AnySnapshot, frames: Sequence[str], lossy: Sequence[LossyRow]) -> None:
        self._snapshot, self._frames = snapshot, frames
        for row, name in zip(self._editable.take(len(frames)), frames, strict=True):
            frame = snapshot.tree[name]
            tip = f"{frame.label} ({name}), in {frame.unit}"
            if not frame.placed:
                tip += f": {axis_words(frame, snapshot.tree.transform(name).linear)}"
            row.display(frame.label, tip, frame.axes, snapshot.probe_in(name), frame.decimals, frame.unit)
            row.typed_unit = frame.unit
        for row, made in zip(self._lossy.take(len(lossy)), lossy, strict=True):
            tip = f"Rounding: {made.step.name}. It loses {made.step.loses}, so it cannot be typed into."
            row.display(made.label, tip, made.axes, made.values, made.decimals, "rounded")

    def _typed(self, index: int, numbers: list[float]) -> None:
        if self._snapshot is not None:
            self._place(self._snapshot.probe_at(self._frames[index], numbers))
