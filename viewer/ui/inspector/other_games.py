"""The probe in the other games' numbers. Each row leads to its tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from viewer.games.coordinates import Coordinates
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.numbers import trimmed
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import ElidedLabel, button, column, label, row

_SAME_UNIT = "One tile, yalm or metre counts as 1, and all the games share one origin."


class GameRow(QWidget):
    def __init__(self, coordinates: Coordinates, visit: Callable[[], None]) -> None:
        super().__init__()
        self._coordinates = coordinates
        self.position, self.heading = ElidedLabel(), label(role="dim", wrap=False)
        self.link: QPushButton = button("", f"See this spot in {coordinates.title}", visit)
        self.link.setAccessibleName(coordinates.title)
        self.link.setProperty("role", "link")
        lines = column(
            row(label(f"{coordinates.title} ›", "link", wrap=False), self.heading, stretch=0),
            self.position,
            margins_px=(6, 2, 6, 2),
            gap_px=0,
        )
        self.link.setLayout(lines)
        self.setLayout(column(self.link))

    def display(self, snapshot: AnySnapshot) -> None:
        self.link.setFixedHeight(2 * self.fontMetrics().height() + 8)
        frame, scale = snapshot.tree[self._coordinates.world], self._coordinates.heading
        numbers = zip(frame.axes, snapshot.probe_in(frame.name), strict=False)
        self.position.setText("   ".join(f"{axis} {trimmed(value, frame.decimals)}" for axis, value in numbers))
        bearing = snapshot.probe.bearing_deg
        self.heading.setText("" if bearing is None else f"{scale.label} {scale.text(bearing)}")


class OtherGames(QWidget):
    def __init__(self, model: Model, visit: Callable[[AnyTab], None]) -> None:
        super().__init__()
        self.rows = {key: GameRow(tab.coordinates, partial(visit, tab)) for key, tab in model.tabs.items()}
        self.setLayout(column(*self.rows.values(), label(_SAME_UNIT, "dim"), gap_px=2))

    def display(self, snapshot: AnySnapshot) -> None:
        for key, shown in self.rows.items():
            shown.setVisible(key != snapshot.coordinates.key)
            shown.display(snapshot)
