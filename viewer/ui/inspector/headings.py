"""The probe's heading, one row a scale."""

from collections.abc import Callable, Sequence
from functools import partial

from viewer.geometry.headings import HeadingScale
from viewer.geometry.pose import Pose
from viewer.ui.inspector.positions import RowPool
from viewer.ui.widgets.number_row import NumberRow


class Headings(RowPool):
    def __init__(self, place: Callable[[Pose], None]) -> None:
        super().__init__(lambda index: NumberRow(partial(self._typed, index)))
        self._place = place
        self._probe = Pose()
        self._scales: Sequence[HeadingScale] = ()

    def display(self, probe: Pose, scales: Sequence[HeadingScale]) -> None:
        self._probe, self._scales = probe, scales
        bearing = probe.bearing_deg
        for row, scale in zip(self.take(len(scales)), scales, strict=True):
            tip = f"{scale.name}: {scale.description}, {scale.range_text}"
            values = None if bearing is None else [float(scale.from_bearing(bearing))]
            row.display(scale.label, tip, ("",), values, 0 if scale.whole else scale.decimals)
            row.typed_unit = scale.unit
            row.explain("it faces straight up or down" if bearing is None else scale.brief)

    def _typed(self, index: int, numbers: list[float]) -> None:
        self._place(self._probe.facing(float(self._scales[index].to_bearing(numbers[0]))))
